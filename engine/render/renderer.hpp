#pragma once

#include <functional>
#include <memory>

#include <lucivox/core/team.hpp>
#include <lucivox/plugin/render_plugin.hpp>
#include <lucivox/render/image.hpp>
#include <lucivox/scene/framing.hpp>
#include <lucivox/texture/manager.hpp>

namespace lucivox {

/// One launch that fills a surface, or some of its rows, with part of a scene's image.
struct Pass {
    /// Passes after the first take other rays through each pixel, and need `sums`.
    int index = 0;
    /// 16 bytes for each of the surface's pixels. The surface then shows the mean of the passes.
    const Buffer* sums = nullptr;
    glm::ivec2 corner{0};            ///< where the surface lies in the image
    std::optional<glm::ivec2> rows;  ///< the surface's first row to draw, and how many
};

/// Turns scenes into images on one device. It keeps what it prepared for the last few scenes and
/// redoes only what changed. Layers need their volumes loaded. For one thread at a time.
class Renderer {
public:
    /// `memory` limits what it keeps on the device; by default that is defaultMemory().
    explicit Renderer(const Device& device = Device::open(), std::optional<uint64_t> memory = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Most of what is free; on the CPU, less what the volumes' own copies need.
    [[nodiscard]] static uint64_t defaultMemory(const Device& device);

    /// From now on the team draws each image of the render calls together, and only its first
    /// member gets the result. Null ends that.
    void shareImages(Team* team);
    [[nodiscard]] bool getsImages() const;
    /// Why a team cannot split a scene's volume, and so splits its image; empty where it can.
    [[nodiscard]] std::string whyTiles(const Scene& scene);

    [[nodiscard]] Image render(const Scene& scene, Progress& progress = Progress::unwatched());
    [[nodiscard]] FloatImage renderFloat(const Scene& scene,
                                         Progress& progress = Progress::unwatched());

    /// Hands over the image in bands of whole rows, from the top, so that its size costs no memory.
    void renderBands(const Scene& scene, const std::function<void(const Image&)>& take,
                     Progress& progress);
    void renderDeepBands(const Scene& scene, const std::function<void(const DeepImage&)>& take,
                         Progress& progress);

    /// Draws into a 2D surface of four channels. On CUDA it may return before the work is done.
    void draw(const Scene& scene, const Surface& target, const Pass& pass = {});
    /// As a first pass, but it waits for no file. Returns false where a volume that is too large to
    /// hold showed at a coarse level.
    [[nodiscard]] bool sketch(const Scene& scene, const Surface& target, const Pass& pass = {});

    /// Does now, and waits for, the work that the scene's first draw() would begin with.
    void prepare(const Scene& scene);
    /// The same, and loads all of a large volume that any camera may see, if that fits. It pays
    /// before many frames.
    void preload(const Scene& scene, Progress& progress = Progress::unwatched());

    /// How many samples the engine's marcher takes in one pass over the image.
    [[nodiscard]] uint64_t countSamples(const Scene& scene);

    /// How many passes make the finished image.
    [[nodiscard]] int passCount(const Scene& scene);

    /// How many times smaller than the camera's view the plugin's panels show it; 1 without panels.
    [[nodiscard]] int panelShrink(const Scene& scene);

    /// The camera that the scene is drawn with. See cameraOf() for its cost.
    [[nodiscard]] Camera camera(const Scene& scene, Motion motion = Motion::Still);

    /// The world position of what shows at a point of the image, in pixels from its top left.
    /// Nothing for a plugin with panels.
    [[nodiscard]] std::optional<glm::dvec3> pick(const Scene& scene, glm::dvec2 point);

    [[nodiscard]] const Device& device() const;
    [[nodiscard]] PluginRegistry& plugins();
    [[nodiscard]] const ResourceManager& resources() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lucivox
