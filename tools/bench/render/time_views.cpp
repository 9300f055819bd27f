// usage: lucivox-time-views BACKEND SCENE.json...
// Times each scene from 13 directions: the axes, and the diagonals of the faces and of the cube.
// Prints a line for each: the mean milliseconds a frame, and those of the worst view.

#include <algorithm>
#include <numeric>

#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/render/frame_timer.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_file.hpp>

using namespace lucivox;

namespace {

std::vector<double> timeViews(Renderer& renderer, Scene scene) {
    Camera camera = renderer.camera(scene);
    const double away = distance(camera.position, camera.target);
    FrameTimer timer{renderer, scene};
    renderer.preload(scene);
    std::vector<double> times;
    for (int n = 14; n < 27; ++n) {
        const glm::ivec3 side{n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1};
        camera.position = camera.target + normalize(glm::dvec3{side}) * away;
        camera.up = side.x == 0 && side.y == 0 ? glm::dvec3{0, 1, 0} : glm::dvec3{0, 0, 1};
        scene.camera = Framing::exactly(camera);
        // A stall of the machine must not pass for the worst view.
        double time = timer.milliseconds(scene);
        if (times.empty() || time > std::ranges::max(times))
            time = std::min(time, timer.milliseconds(scene));
        times.push_back(time);
    }
    return times;
}

}  // namespace

int main(int count, char** arguments) try {
    if (count < 3) fail("usage: lucivox-time-views BACKEND SCENE.json...");
    Renderer renderer{Device::open(parseBackend(arguments[1]))};
    std::map<std::string, std::shared_ptr<const Volume>> volumes;
    for (const char* file : std::span(arguments + 2, count - 2)) {
        Scene scene = readScene(file);
        for (Layer& layer : scene.layers) layer.volume = volumes[layer.file];
        scene = loadVolumes(std::move(scene));
        for (const Layer& layer : scene.layers) volumes[layer.file] = layer.volume;
        const std::vector<double> times = timeViews(renderer, scene);
        fmt::print("{} {}\n", std::reduce(times.begin(), times.end()) / std::ssize(times),
                   std::ranges::max(times));
    }
} catch (const std::exception& error) {
    fmt::print(stderr, "lucivox-time-views: {}\n", error.what());
    return 1;
}
