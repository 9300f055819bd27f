#include <lucivox/render/plugin_textures.hpp>

#include <cstring>

#include <lucivox/core/error.hpp>
#include <lucivox/render/device_volume.hpp>
#include <lucivox/scene/scene_file.hpp>

namespace lucivox {
namespace {

/// A single zero where no file is named.
Volume readNamed(const ParameterSpec& spec, const ParameterValues& values) {
    const auto given = values.find(spec.name);
    const auto text =
        given == values.end() ? "" : std::get<std::string>(spec.checked(given->second));
    if (text.empty()) return Volume{copyVoxels("", VoxelType::U8, Index3{1})};
    const auto source = openVolume(text.substr(filePrefix.size()));
    return Volume{source->read(Selection::whole(source->info()), Progress::unwatched()),
                  source->info()};
}

}  // namespace

std::vector<std::shared_ptr<const Texture>> makePluginTextures(
    Workshop& workshop, const RenderPlugin& plugin, const ParameterValues& values,
    const Paging& paging, const FrameView& frame, ParameterBlock& arguments) {
    std::vector<std::shared_ptr<const Texture>> textures;
    const auto bind = [&](int offset, const std::function<Texture()>& make) {
        const TextureView view =
            textures.emplace_back(workshop.texture("plugin texture", make))->view();
        std::memcpy(arguments.bytes + offset, &view, sizeof view);
    };
    if (frame.layerCount == 0) return textures;
    for (const ParameterSpec& spec : plugin.schema().parameters)
        if (spec.type == ParameterType::Texture)
            bind(*spec.offset, [&] {
                return withContext("params." + spec.name, [&] {
                    return valueTexture(workshop.device, readNamed(spec, values));
                });
            });
    for (const ParameterInfo& entry : plugin.schema().prepared)
        bind(entry.offset, [&] {
            const Int3 size = entry.size.x > 0 ? entry.size : convert<int>(frame.first.size);
            const bool cubemap = entry.type == ParameterType::PreparedCubemap;
            const ArrayDesc desc{
                cubemap ? ArrayKind::Cubemap : ArrayKind::Plain3D, size, {TexelType::F32, 4}};
            const Surface surface{Array{workshop.device, desc.withLoadStore()}};
            paging.run({{}, size}, [&](const Paging::Part& part) {
                launch(plugin.kernel("prepare"), part.size,
                       PrepareArguments{frame, part.first, surface.view(), size, cubemap,
                                        entry.offset, arguments});
            });
            return Texture{surface.array(),
                           {.filter = Filter::Linear, .coordinates = Coordinates::Normalized}};
        });
    return textures;
}

}  // namespace lucivox
