#pragma once

#include <lucivox/core/error.hpp>
#include <lucivox/render/renderer.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_file.hpp>

namespace lucivox::baseline {

/// A volume or scene that every renderer can draw, with its defaults worked out.
struct Job {
    Scene scene;
    bool peak = false, lit = false;
    TransferFunction transfer;  ///< of stored numbers
    Camera camera;

    explicit Job(const std::string& input) : scene{loadVolumes(sceneFromInputs({input}))} {
        peak = scene.plugin == "mip";
        if (scene.layers.size() != 1 || !(peak || scene.plugin == "dvr") ||
            kindOf(scene.layers[0]) != LayerKind::Intensity || scene.layers[0].clip != Clip{} ||
            scene.lighting != Lighting{} || !BlockSummary::takes(volume().info().type))
            fail(
                "{}: the other renderers take one plain layer of 8 or 16 bits or floats, as dvr or "
                "mip",
                input);
        const auto shading = scene.params.find("shading");
        lit = !peak && (shading == scene.params.end() || shading->second != ParameterValue{false});
        const Look look = peak ? Look::Projection : Look::Matter;
        const VolumeInfo& info = volume().info();
        transfer = transferOf(scene, 0, look)
                       .remapped({info.intercept, info.intercept + info.slope}, {0, 1});
        camera = cameraOf(scene, look);
    }

    [[nodiscard]] const Volume& volume() const { return *scene.layers[0].volume; }
};

}  // namespace lucivox::baseline
