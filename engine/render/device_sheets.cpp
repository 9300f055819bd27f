#include <lucivox/render/device_sheets.hpp>

#include <lucivox/render/preparation.hpp>

namespace lucivox {

std::shared_ptr<const Texture> makeSheet(Workshop& workshop, const TexelSource& source, Sheet sheet,
                                         Int3 size) {
    constexpr std::array names{"voxels", "colours", "label surfaces"};
    const TexelFormat format = source.format(sheet);
    return workshop.texture(names.at(static_cast<size_t>(sheet)), [&] {
        return Texture{Array{workshop.device, ArrayDesc::plain3D(size, format).withLoadStore()},
                       SamplerDesc::interpolating(format)};
    });
}

void uploadBox(const Texture& texture, const TexelRegion& place, const Voxels& voxels,
               Index3 first) {
    const uint64_t width = byteSize(voxels.type), row = width * voxels.size.x,
                   slice = row * voxels.size.y;
    texture.array().upload(voxels.data.get() + first.z * slice + first.y * row + first.x * width,
                           {place, row, slice});
}

void Stretch::apply(const Surface& values, const TexelRegion& place) const {
    if (factor > 1)
        launch(*kernel, place.size, StretchArguments{values.view(), place.first, factor});
}

}  // namespace lucivox
