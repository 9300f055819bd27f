#include <lucivox/render/device_volume.hpp>

#include <cmath>
#include <glm/matrix.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/render/preparation.hpp>
#include <lucivox/render/scene_space.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/volume/labels.hpp>

namespace lucivox {
namespace {

/// Voxels that the hardware can filter, and the stored numbers that their 0 and 1 stand for.
struct Filterable {
    Voxels voxels;
    glm::dvec2 stored{0, 1};
};

/// `(stored - origin) * scale`.
Voxels toFloats(const Voxels& source, double origin, double scale) {
    const auto bytes = allocateBytes(source.count() * sizeof(float));
    const int64_t slice = source.size.x * source.size.y;
    visitType(source.type, [&]<class T>(T) {
        parallelFor(source.size.z, [&](int64_t z) {
            const T* from = source.as<T>().data() + z * slice;
            float* to = reinterpret_cast<float*>(bytes.get()) + z * slice;
            for (int64_t i = 0; i < slice; ++i)
                to[i] = (static_cast<double>(from[i]) - origin) * scale;
        });
    });
    return {VoxelType::F32, source.size, bytes};
}

/// Wide types become floats, moved and scaled only where a float would lose their detail.
Filterable filterable(const Volume& volume) {
    const Voxels& source = volume.voxels();
    if (byteSize(source.type) <= 2 || source.type == VoxelType::F32) return {source};
    const VolumeInfo& info = volume.info();
    const Statistics& statistics = volume.statistics();
    const double middle = (statistics.quantile(.5) - info.intercept) / info.slope;
    double spread = (statistics.quantile(.99) - statistics.quantile(.01)) / std::abs(info.slope);
    if (spread == 0) spread = (statistics.max - statistics.min) / std::abs(info.slope);
    const double origin = std::abs(middle) > 256 * spread ? middle : 0;
    const double unit =
        spread > 0 && std::abs(std::ilogb(spread)) > 40 ? std::exp2(std::ilogb(spread)) : 1;

    return {toFloats(source, origin, 1 / unit), {origin, origin + unit}};
}

double rawStepOf(VoxelType type) {
    return visitType(type, []<class T>(T) {
        if constexpr (std::is_integral_v<T>)
            return 1 / static_cast<double>(std::numeric_limits<T>::max());
        return 1.0;
    });
}

std::shared_ptr<const Texture> upload(Workshop& workshop, std::string_view what,
                                      const Voxels& voxels, TexelFormat format) {
    return workshop.texture(what, [&] {
        return Texture::fromHost(
            workshop.device, ArrayDesc::plain3D(toInt3(voxels.size), format).withLoadStore(),
            static_cast<const void*>(voxels.data.get()), SamplerDesc::interpolating(format));
    });
}

std::shared_ptr<const Texture> upload(Workshop& workshop, std::string_view what,
                                      const Voxels& voxels) {
    return upload(workshop, what, voxels,
                  visitType(voxels.type, []<class T>(T) { return TexelFormat::of<T>(); }));
}

}  // namespace

Texture valueTexture(const Device& device, const Volume& volume) {
    const VolumeInfo& info = volume.info();
    const Voxels values = toFloats(volume.voxels(), -info.intercept / info.slope, info.slope);
    return Texture::fromHost(device, ArrayDesc::plain3D(toInt3(values.size), {}),
                             values.as<float>(),
                             {.filter = Filter::Linear, .coordinates = Coordinates::Normalized});
}

DeviceVolume::DeviceVolume(Workshop& workshop, std::shared_ptr<const Volume> volume, LayerKind kind)
    : volume_{std::move(volume)}, kind_{kind} {
    Filterable data;
    if (kind == LayerKind::Labels) {
        const auto& ids = volume_->labelIds();
        data.voxels = numbered_ = numberLabels(volume_->voxels(), ids);
        // Indexed as the transfer table is, whose entry 0 is for no value.
        std::vector<float> values(1);
        values.insert(values.end(), ids.begin(), ids.end());
        labelIds_ = workshop.buffer("label ids", values);
    } else {
        data = filterable(*volume_);
    }
    voxels_ = upload(workshop, "voxels", data.voxels);
    if (volume_->colors())
        colors_ = upload(workshop, "colours", *volume_->colors(), {TexelType::U8, 4});

    BlockSummary summary = summariseBlocks(data.voxels);
    rawStep_ = rawStepOf(data.voxels.type);
    if (isInteger(data.voxels.type)) {
        counts_ = summary.range();
        if (byteSize(data.voxels.type) == 2 && kind == LayerKind::Intensity) stretch(workshop);
        summary.scale(static_cast<float>(rawStep_));
    }
    const VolumeInfo& info = volume_->info();
    valueRange_ = glm::dvec2{data.stored.x, data.stored.y / rawStep_} * info.slope + info.intercept;
    spread_ = summary.typicalSpread();
    ranges_ = workshop.buffer("block ranges", summary.ranges);
    roughness_ = workshop.buffer("block roughness", summary.roughness);
    groupRanges_ = workshop.buffer("group ranges", summary.groupRanges);
    blocks_ = {.count = toInt3(summary.count),
               .perTexel = 1.f / summary.side,
               .ranges = ranges_->pointer<Float2>(),
               .roughness = roughness_->pointer<float>(),
               .groupCount = toInt3(summary.groupCount),
               .groupRanges = groupRanges_->pointer<Float2>()};
}

void DeviceVolume::stretch(Workshop& workshop) {
    const double largest = std::max({-counts_->x, counts_->y, 1.0});
    const int factor = static_cast<int>(1 / (rawStep_ * largest));
    if (workshop.device.backend() != Backend::Cuda || factor < 2) return;
    const Surface surface{voxels_->array()};
    launch(workshop.kernels.kernel("stretchVoxels"), surface.array().size(),
           StretchArguments{surface.view(), factor});
    rawStep_ *= factor;
}

bool DeviceVolume::holds(const Layer& layer) const {
    return volume_ == layer.volume && kind_ == kindOf(layer);
}

void DeviceVolume::describe(LayerView& view) const {
    view.voxels = voxels_->view();
    view.hasColors = colors_ != nullptr;
    if (colors_) view.colors = colors_->view();
    view.holdsLabels = kind_ == LayerKind::Labels;
    if (labelIds_) view.labelIds = labelIds_->pointer<float>();
    view.value = {static_cast<float>(valueRange_.y - valueRange_.x),
                  static_cast<float>(valueRange_.x)};
    view.blocks = blocks_;
}

std::shared_ptr<DeviceRelief> DeviceVolume::relief(Workshop& workshop,
                                                   const std::vector<Label>& labels) {
    std::vector<bool> visible(labels.size());
    for (size_t i = 0; i < labels.size(); ++i)
        visible[i] = labels[i].visible && labels[i].opacity > 0;
    if (relief_ && relief_->visibleLabels == visible) return relief_;
    relief_ = std::make_shared<DeviceRelief>(DeviceRelief{visible, voxels_, 16 / spread_});
    if (!labels.empty()) {
        relief_->field = upload(workshop, "label surfaces", labelRelief(numbered_, visible));
        relief_->scale = 16;
    } else if (counts_ && kind_ == LayerKind::Intensity) {
        // Sixteen bits hold every value exactly, and the gradients too, unless outliers dwarf them.
        const double span = std::max(counts_->y - counts_->x, 1.0);
        const double levelsPerCount = std::floor(65534 / span);
        if (levelsPerCount >= 1 && spread_ / rawStep_ > span / 500) {
            relief_->scale = static_cast<float>(1 / (span * rawStep_));
            relief_->pack = {levelsPerCount / 32767 / rawStep_,
                             -1 - counts_->x * levelsPerCount / 32767};
        }
    }
    return relief_;
}

void DeviceVolume::cacheGradients(Workshop& workshop, DeviceRelief& relief) const {
    const TexelFormat format{relief.pack ? TexelType::I16 : TexelType::F16, 4};
    const auto desc = ArrayDesc::plain3D(relief.field->array().size(), format).withLoadStore();
    // A quarter more, for the device's padding and for what the scene has yet to make.
    if (relief.gradients || !workshop.resources.fits(desc.bytes() / 4 * 5)) return;
    relief.gradients = workshop.texture("gradients", [&] {
        const VolumeInfo& info = volume_->info();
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
