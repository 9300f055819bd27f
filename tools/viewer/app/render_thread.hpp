#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <future>
#include <thread>

#include "app/pane_renderer.hpp"
#include "model/session.hpp"

namespace lucivox::viewer {

class AppWindow;

/// What draws, and how its pictures reach the screen.
struct Machine {
    Backend backend = Backend::Cpu;
    std::string deviceName, whyNotCuda;
    DisplayPath path = DisplayPath::Upload;
    std::string whyNoInterop;
};

/// What the render thread has to show.
struct Pictures {
    std::array<PaneFrame, paneCount> panes;
    bool current = true;               ///< whether each pane shows the scene last asked of it
    std::optional<glm::dvec3> picked;  ///< the answer to the latest pick() that has one
    uint64_t memory = 0;               ///< that the renderer holds on the device

    [[nodiscard]] bool finished() const;
};

/// Owns the renderer, and draws panes on a thread and an OpenGL context of its own. Requests never
/// wait, and a newer one for a pane replaces an older. Each new picture wakes the window.
class RenderThread {
public:
    /// Without a `path`, it takes interop where that works.
    RenderThread(Renderer renderer, AppWindow& window, std::optional<DisplayPath> path);
    ~RenderThread();

    /// Does nothing where the pane was last asked for the same. An empty scene hides the pane.
    void show(size_t pane, const std::optional<Scene>& scene);
    /// Draws every pane again, as after a plugin has changed.
    void redraw();

    /// Asks what the 3D pane shows at a pixel.
    void pick(std::optional<glm::dvec2> pixel);

    /// Runs a task between two drawing steps.
    std::future<void> run(std::function<void(Renderer&)> task);

    /// Waits for at most `patience` seconds for every pane to show its latest scene.
    [[nodiscard]] Pictures pictures(double patience = 0);

    [[nodiscard]] const Machine& machine() const { return machine_; }
    [[nodiscard]] const Device& device() const { return renderer_.device(); }

private:
    struct Request {
        std::optional<Scene> scene;
        bool waiting = false;
    };
    using Lock = std::unique_lock<std::mutex>;

    void serve(const std::stop_token& stop);
    /// Each does one step, if it has one to do, and unlocks meanwhile.
    bool runTask(Lock& lock);
    bool drawDrafts(Lock& lock);
    bool answerPick(Lock& lock);
    bool refinePane(Lock& lock);
    void announce();
    void nudge();

    AppWindow& window_;
    Machine machine_;

    // The thread's own.
    Renderer renderer_;
    std::vector<PaneRenderer> panes_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool hasWork_ = false, drafting_ = false;
    std::array<Request, paneCount> requests_;
    std::optional<glm::dvec2> pickAt_;
    bool pickWaiting_ = false;
    std::deque<std::packaged_task<void(Renderer&)>> tasks_;
    Pictures pictures_;

    std::jthread thread_;
};

}  // namespace lucivox::viewer
