#include <lucivox/render/texel_source.hpp>

#include <cmath>
#include <glm/common.hpp>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/volume/labels.hpp>

namespace lucivox {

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

TexelSource::TexelSource(std::shared_ptr<const Volume> volume, LayerKind kind)
    : volume_{std::move(volume)}, kind_{kind}, type_{volume_->info().type} {
    if (kind == LayerKind::Labels) {
        visibleLabels.resize(volume_->labelIds().size());
        type_ = typeOfNumbers(visibleLabels.size());
    } else if (!BlockSummary::takes(type_)) {
        const VolumeInfo& info = volume_->info();
        const Statistics& statistics = volume_->statistics();
        const double middle = (statistics.quantile(.5) - info.intercept) / info.slope;
        double spread = statistics.quantile(.99) - statistics.quantile(.01);
        if (spread == 0) spread = statistics.max - statistics.min;
        spread /= std::abs(info.slope);
        if (std::abs(middle) > 256 * spread) origin_ = middle;
        if (spread > 0 && std::abs(std::ilogb(spread)) > 40) unit_ = std::exp2(std::ilogb(spread));
        type_ = VoxelType::F32;
    }
}

bool TexelSource::asStored() const {
    return kind_ == LayerKind::Intensity && type_ == volume_->info().type;
}

std::vector<Sheet> TexelSource::sheets() const {
    std::vector sheets{Sheet::Values};
    if (volume_->colors()) sheets.push_back(Sheet::Colors);
    if (kind_ == LayerKind::Labels) sheets.push_back(Sheet::LabelRelief);
    return sheets;
}

TexelFormat TexelSource::format(Sheet sheet) const {
    if (sheet != Sheet::Values) return {TexelType::U8, sheet == Sheet::Colors ? 4 : 1};
    return visitType(type_, []<class T>(T) { return TexelFormat::of<T>(); });
}

uint64_t TexelSource::texelBytes() const {
    uint64_t bytes = 0;
    for (const Sheet sheet : sheets()) bytes += format(sheet).bytes();
    return bytes;
}

Voxels TexelSource::converted(Sheet sheet, const Voxels& stored) const {
    if (kind_ == LayerKind::Intensity)
        return asStored() ? stored : toFloats(stored, origin_, 1 / unit_);
    const Voxels numbered = numberLabels(stored, volume_->labelIds());
    return sheet == Sheet::Values ? numbered : labelRelief(numbered, visibleLabels);
}

Voxels TexelSource::read(Sheet sheet, Index3 first, Index3 size) const {
    if (sheet == Sheet::Colors) return gatherVoxels(*volume_->colors(), first, size);
    const int64_t halo = sheet == Sheet::LabelRelief ? 1 : 0;
    const Index3 from = max(first - halo, Index3{0});
    const Index3 to = min(first + size + halo, volume_->info().size);
    return gatherVoxels(converted(sheet, volume_->region(from, to - from)), first - from, size);
}

Voxels TexelSource::readThinned(Sheet sheet, int64_t step) const {
    if (sheet != Sheet::Colors) return converted(sheet, volume_->thinnedBy(step));
    return gatherVoxels(*volume_->colors(), Index3{0}, thinned(volume_->info().size, step), step);
}

}  // namespace lucivox
