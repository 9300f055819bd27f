#include <lucivox/render/device_volume.hpp>

#include <cmath>
#include <glm/matrix.hpp>

#include <lucivox/render/preparation.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/scene/defaults.hpp>

namespace lucivox {
namespace {

double rawStepOf(VoxelType type) {
    return visitType(type, []<class T>(T) {
        if constexpr (std::is_integral_v<T>)
            return 1 / static_cast<double>(std::numeric_limits<T>::max());
        return 1.0;
    });
}

uint64_t blockCount(Index3 size, int side) {
    return Voxels{.size = BlockSummary::countFor(size, side)}.count();
}

void forEachSlab(const TexelSource& source, Sheet sheet,
                 const std::function<void(const Voxels&, int64_t)>& take) {
    const Index3 size = source.volume().info().size;
    source.volume().forEachSlab([&](int64_t z, int64_t depth) {
        take(source.read(sheet, {0, 0, z}, {size.x, size.y, depth}), z);
    });
}

void uploadSlab(const Texture& texture, const Voxels& slab, int64_t z) {
    uploadBox(texture, {{0, 0, static_cast<int>(z)}, toInt3(slab.size)}, slab, Index3{0});
}

}  // namespace

Texture valueTexture(const Device& device, const Volume& volume) {
    const VolumeInfo& info = volume.info();
    const Voxels values = toFloats(volume.voxels(), -info.intercept / info.slope, info.slope);
    return Texture::fromHost(device, ArrayDesc::plain3D(toInt3(values.size), {}),
                             values.as<float>(),
                             {.filter = Filter::Linear, .coordinates = Coordinates::Normalized});
}

uint64_t DeviceVolume::wholeBytes(const Workshop& workshop, const TexelSource& source) {
    const Index3 size = source.volume().info().size;
    const Int3 limit = workshop.device.limits().volume();
    // A member of a team sees only a part of each image, and so reads only a part of the file.
    if (size.x > limit.x || size.y > limit.y || size.z > limit.z ||
        (workshop.team && source.volume().file()))
        return UINT64_MAX;
    return size.x * size.y * size.z * source.texelBytes() +
           blockCount(size, BlockSummary::sideFor(size)) *
               DeviceBlocks::bytesEach(DeviceBlocks::Held::Whole);
}

DeviceVolume::DeviceVolume(Workshop& workshop, TexelSource source, uint64_t bytes)
    : source_{std::move(source)} {
    using Held = DeviceBlocks::Held;
    const Volume& volume = source_.volume();
    const Index3 size = volume.info().size;
    const uint64_t roomBefore = workshop.resources.room();
    if (source_.kind() == LayerKind::Labels) {
        // Indexed as the transfer table is, whose entry 0 is for no value.
        std::vector<float> values(1);
        values.insert(values.end(), volume.labelIds().begin(), volume.labelIds().end());
        labelIds_ = workshop.buffer("label ids", values);
    }

    if (wholeBytes(workshop, source_) <= bytes) {
        voxels_ = makeSheet(workshop, source_, Sheet::Values, toInt3(size));
        const auto summary = summarise(BlockSummary::sideFor(size), voxels_.get());
        measure(workshop, *summary).apply(Surface{voxels_->array()}, {{}, toInt3(size)});
        blocks_.emplace(workshop, summary, static_cast<float>(rawStep_), Held::Whole);
        if (volume.colors()) colors_ = uploadWhole(workshop, Sheet::Colors);
        return;
    }
    // Larger blocks would change the strides, so they are the last resort.
    const uint64_t mostBlocks = bytes / 8 * 7 / DeviceBlocks::bytesEach(Held::BySlab);
    const auto summary = summarise(BlockSummary::sideFor(size, mostBlocks), nullptr);
    const Stretch stretch = measure(workshop, *summary);
    blocks_.emplace(workshop, summary, static_cast<float>(rawStep_), Held::BySlab);
    // A second map, where it is cheap, lets two views or an edit keep theirs.
    const uint64_t map = 8 * summary->ranges.size(),
                   maps = map + map / 8 + (map < bytes / 8 ? map : 0);
    const uint64_t taken = roomBefore - workshop.resources.room() + maps;
    bricks_.emplace(workshop, source_, stretch, bytes - std::min(bytes, taken));
    voxels_ = bricks_->texture(Sheet::Values);
    if (volume.colors()) colors_ = bricks_->texture(Sheet::Colors);
}

std::shared_ptr<const BlockSummary> DeviceVolume::summarise(int side,
                                                            const Texture* texture) const {
    const VoxelFile* file = source_.volume().file();
    const bool surveyed = file && source_.asStored() && file->blocks->side >= side;
    if (surveyed && !texture) return file->blocks;
    BlockSummariser summariser{source_.volume().info().size, side};
    forEachSlab(source_, Sheet::Values, [&](const Voxels& slab, int64_t z) {
        if (texture) uploadSlab(*texture, slab, z);
        if (!surveyed) summariser.add(slab, z);
    });
    return surveyed ? file->blocks : std::make_shared<BlockSummary>(summariser.finish());
}

std::shared_ptr<const Texture> DeviceVolume::uploadWhole(Workshop& workshop, Sheet sheet) const {
    auto texture = makeSheet(workshop, source_, sheet, toInt3(source_.volume().info().size));
    forEachSlab(source_, sheet,
                [&](const Voxels& slab, int64_t z) { uploadSlab(*texture, slab, z); });
    return texture;
}

Stretch DeviceVolume::measure(Workshop& workshop, const BlockSummary& summary) {
    Stretch stretch;
    rawStep_ = rawStepOf(source_.type());
    if (isInteger(source_.type())) counts_ = summary.range();
    if (counts_ && byteSize(source_.type()) == 2 && source_.kind() == LayerKind::Intensity &&
        workshop.device.backend() == Backend::Cuda) {
        const double largest = std::max({-counts_->x, counts_->y, 1.0});
        stretch = {std::max(static_cast<int>(1 / (rawStep_ * largest)), 1),
                   workshop.kernels.kernel("stretchVoxels")};
        rawStep_ *= stretch.factor;
    }
    const VolumeInfo& info = source_.volume().info();
    const glm::dvec2 stored = source_.storedRange();
    valueRange_ = glm::dvec2{stored.x, stored.y / rawStep_} * info.slope + info.intercept;
    spread_ = summary.typicalSpread(static_cast<float>(rawStep_));
    return stretch;
}

bool DeviceVolume::holds(const Layer& layer) const {
    return &source_.volume() == layer.volume.get() && source_.kind() == kindOf(layer);
}

BrickCache* DeviceVolume::bricksFor(const DeviceRelief& relief) {
    if (!bricks_) return nullptr;
    if (!relief.visibleLabels.empty() && relief.visibleLabels != source_.visibleLabels) {
        source_.visibleLabels = relief.visibleLabels;
        bricks_->reset();
    }
    return &*bricks_;
}

void DeviceVolume::describe(LayerView& view) const {
    view.voxels = voxels_->view();
    view.hasColors = colors_ != nullptr;
    if (colors_) view.colors = colors_->view();
    if (bricks_) view.pages = bricks_->view();
    view.holdsLabels = source_.kind() == LayerKind::Labels;
    if (labelIds_) view.labelIds = labelIds_->pointer<float>();
    view.value = {static_cast<float>(valueRange_.y - valueRange_.x),
                  static_cast<float>(valueRange_.x)};
    view.blocks = blocks_->view();
}

std::shared_ptr<DeviceRelief> DeviceVolume::relief(Workshop& workshop,
                                                   const std::vector<Label>& labels) {
    std::vector<bool> visible(labels.size());
    for (size_t i = 0; i < labels.size(); ++i)
        visible[i] = labels[i].visible && labels[i].opacity > 0;
    if (relief_ && relief_->visibleLabels == visible) return relief_;
    relief_.reset();
    DeviceRelief made{visible, voxels_, 16 / spread_};
    if (!labels.empty()) {
        if (!bricks_) source_.visibleLabels = visible;
        made.field = bricks_ ? bricks_->texture(Sheet::LabelRelief)
                             : uploadWhole(workshop, Sheet::LabelRelief);
        made.scale = 16;
    } else if (counts_ && source_.kind() == LayerKind::Intensity) {
        // Sixteen bits hold every value exactly, and the gradients too, unless outliers dwarf them.
        const double span = std::max(counts_->y - counts_->x, 1.0);
        const double levelsPerCount = std::floor(65534 / span);
        if (levelsPerCount >= 1 && spread_ / rawStep_ > span / 500) {
            made.scale = static_cast<float>(1 / (span * rawStep_));
            made.pack = {levelsPerCount / 32767 / rawStep_,
                         -1 - counts_->x * levelsPerCount / 32767};
        }
    }
    return relief_ = std::make_shared<DeviceRelief>(std::move(made));
}

void DeviceVolume::cacheGradients(Workshop& workshop, DeviceRelief& relief) const {
    const TexelFormat format{relief.pack ? TexelType::I16 : TexelType::F16, 4};
    const Int3 size = relief.field->array().size() + 2 * gradientMargin,
               limit = workshop.device.limits().volume();
    if (size.x > limit.x || size.y > limit.y || size.z > limit.z) return;
    const auto desc = ArrayDesc::plain3D(size, format).withLoadStore();
    // A quarter more, for the device's padding and for what the scene has yet to make.
    if (relief.gradients || bricks_ || !workshop.resources.fits(desc.bytes() / 4 * 5)) return;
    relief.gradients = workshop.texture("gradients", [&] {
        const VolumeInfo& info = source_.volume().info();
        const Surface surface{Array{workshop.device, desc}};
        const glm::dmat3 toTexels = inverse(glm::dmat3{info.indexToWorld} / smallestSpacing(info));
        const glm::vec2 pack = relief.pack.value_or(glm::dvec2{0});
        launch(workshop.kernels.kernel("cacheGradients"), desc.size,
               GradientArguments{relief.field->view(),
                                 surface.view(),
                                 toMatrix3(toTexels * double{relief.scale}),
                                 {pack.x, pack.y}});
        return Texture{surface.array(), SamplerDesc::interpolating(format)};
    });
}

}  // namespace lucivox
