#pragma once

#include <atomic>
#include <deque>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_int2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct GLFWcursor;
struct GLFWwindow;

namespace lucivox::viewer {

/// Something that the user did, in GLFW's codes.
struct InputEvent {
    enum class Kind { Move, Leave, Wheel, Button, Key, Letter };

    Kind kind;
    int code = 0, scancode = 0, action = 0, mods = 0;
    glm::dvec2 amount{0};  ///< the pointer's place in framebuffer pixels, or the wheel's turn
};

/// The desktop window, with a current OpenGL 3.3 context. It starts hidden.
class AppWindow {
public:
    /// Fails, and points to `lucivox render`, where there is no display.
    AppWindow();
    AppWindow(const AppWindow&) = delete;
    AppWindow& operator=(const AppWindow&) = delete;
    ~AppWindow();

    void show(glm::ivec2 size);
    void setTitle(const std::string& title);
    /// One of GLFW's standard shapes.
    void setCursor(int shape);
    void setVsync(bool on);
    void swap();

    /// Sleeps until the user acts or wake() is called, for at most `seconds`.
    void wait(std::optional<double> seconds);
    /// Safe on any thread.
    void wake();

    /// Makes a second context, which shares the window's textures, current on the calling thread
    /// for as long as the result lives.
    [[nodiscard]] std::shared_ptr<void> useSharedContext();

    /// In pixels; zero while the window is minimised.
    [[nodiscard]] glm::ivec2 size() const { return size_; }
    /// The room on the desktop, in pixels.
    [[nodiscard]] static glm::ivec2 desktopSize();
    [[nodiscard]] float contentScale() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_; }

    // What has happened since the owner last emptied these.
    std::deque<InputEvent> events;
    std::vector<std::string> dropped;
    bool closeRequested = false;

private:
    void listen();
    /// Each question is a round trip to the display server, so the answers are kept.
    void measure();

    std::shared_ptr<void> library_;
    GLFWwindow *window_ = nullptr, *shared_ = nullptr;
    std::string title_;
    int cursorShape_ = 0;
    GLFWcursor* cursor_ = nullptr;
    glm::ivec2 size_{0};
    double density_ = 1;  ///< pixels for each of the desktop's units
    std::atomic<bool> woken_ = false;
};

}  // namespace lucivox::viewer
