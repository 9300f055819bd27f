// usage: lucivox-export-job INPUT FRAMES VOXELS.raw
// Writes a scene's voxels, and prints the rest as JSON, for the renderers that peers.py drives.
// Its world has voxel 0 at the origin and the stored axes for its own.

#include <glm/matrix.hpp>
#include <nlohmann/json.hpp>

#include <lucivox/core/files.hpp>

#include "job.hpp"

using namespace lucivox;

int main(int count, char** arguments) try {
    if (count != 4) fail("usage: lucivox-export-job INPUT FRAMES VOXELS.raw");
    const baseline::Job job{arguments[1]};
    const VolumeInfo& info = job.volume().info();
    const Voxels& voxels = job.volume().voxels();
    writeFile(arguments[3], {reinterpret_cast<const char*>(voxels.data.get()), voxels.bytes()});

    const auto triple = [](const auto& v) { return nlohmann::json{v.x, v.y, v.z}; };
    const auto placed = [&](const glm::dvec3& v, double isPoint) {
        return triple(glm::dvec3{inverse(info.indexToWorld) * glm::dvec4{v, isPoint}} *
                      info.spacing());
    };
    nlohmann::json json{{"voxels", arguments[3]},
                        {"type", typeName(info.type)},
                        {"size", triple(info.size)},
                        {"spacing", triple(info.spacing())},
                        {"peak", job.peak},
                        {"lit", job.lit},
                        {"unit", job.transfer.unit},
                        {"target", placed(job.camera.target, 1)},
                        {"up", placed(job.camera.up, 0)},
                        {"fov", job.camera.fov},
                        {"image", {job.scene.size.x, job.scene.size.y}}};
    for (const auto& [value, color] : job.transfer.color)
        json["color"].push_back({value, color.x, color.y, color.z});
    for (const auto& [value, opacity] : job.transfer.opacity)
        json["opacity"].push_back({value, opacity});
    const int frames = std::stoi(arguments[2]);
    for (int frame = 0; frame < frames; ++frame)
        json["eyes"].push_back(placed(job.camera.orbited(1.0 * frame / frames).position, 1));
    fmt::print("{}\n", json.dump());
} catch (const std::exception& error) {
    fmt::print(stderr, "lucivox-export-job: {}\n", error.what());
    return 1;
}
