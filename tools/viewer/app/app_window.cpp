#include "app/app_window.hpp"

#include <GLFW/glfw3.h>
#include <utility>

#include <lucivox/core/error.hpp>

#include "app/clock.hpp"

namespace lucivox::viewer {
namespace {

[[noreturn]] void failWithoutWindow(std::string_view problem) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("{} ({}); `lucivox render` takes the same flags and draws into a PNG without one", problem,
         cause ? cause : "no cause given");
}

AppWindow& ownerOf(GLFWwindow* window) {
    return *static_cast<AppWindow*>(glfwGetWindowUserPointer(window));
}

}  // namespace

AppWindow::AppWindow() {
    if (!glfwInit()) failWithoutWindow("there is no display to open a window on");
    library_ = {nullptr, [](void*) { glfwTerminate(); }};
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "Lucivox");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "lucivox");
    window_ = glfwCreateWindow(640, 480, "Lucivox", nullptr, nullptr);
    if (window_) shared_ = glfwCreateWindow(1, 1, "", nullptr, window_);
    if (!shared_) failWithoutWindow("the display gives no window with OpenGL 3.3");
    glfwMakeContextCurrent(window_);
    listen();
    measure();
}

AppWindow::~AppWindow() = default;

void AppWindow::listen() {
    using enum InputEvent::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        const double density = ownerOf(window).density_;
        ownerOf(window).events.push_back({.kind = Move, .amount = glm::dvec2{x, y} * density});
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        if (!entered) ownerOf(window).events.push_back({Leave});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
        ownerOf(window).events.push_back({.kind = Wheel, .amount = {x, y}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int mods) {
        ownerOf(window).events.push_back({Button, button, 0, action, mods});
    });
    glfwSetKeyCallback(window_,
                       [](GLFWwindow* window, int key, int scancode, int action, int mods) {
                           if (key != GLFW_KEY_UNKNOWN)
                               ownerOf(window).events.push_back({Key, key, scancode, action, mods});
                       });
    glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned letter) {
        ownerOf(window).events.push_back({Letter, static_cast<int>(letter)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        ownerOf(window).dropped.assign(paths, paths + count);
        ownerOf(window).woken_ = true;
    });
    glfwSetWindowCloseCallback(window_, [](GLFWwindow* window) {
        ownerOf(window).closeRequested = true;
        ownerOf(window).woken_ = true;
    });
    glfwSetWindowRefreshCallback(window_,
                                 [](GLFWwindow* window) { ownerOf(window).woken_ = true; });
    glfwSetFramebufferSizeCallback(window_,
                                   [](GLFWwindow* window, int, int) { ownerOf(window).measure(); });
    glfwSetWindowContentScaleCallback(
        window_, [](GLFWwindow* window, float, float) { ownerOf(window).measure(); });
}

void AppWindow::measure() {
    int width = 0;
    glfwGetWindowSize(window_, &width, nullptr);
    glfwGetFramebufferSize(window_, &size_.x, &size_.y);
    density_ = 1.0 * size_.x / std::max(width, 1);
    woken_ = true;
}

void AppWindow::show(glm::ivec2 wanted) {
    const glm::ivec2 inScreenUnits = glm::dvec2{wanted} / density_;
    glfwSetWindowSize(window_, inScreenUnits.x, inScreenUnits.y);
    glfwShowWindow(window_);
    measure();
}

void AppWindow::setTitle(const std::string& title) {
    if (title != std::exchange(title_, title)) glfwSetWindowTitle(window_, title.c_str());
}

void AppWindow::setCursor(int shape) {
    if (shape == std::exchange(cursorShape_, shape)) return;
    glfwDestroyCursor(std::exchange(cursor_, glfwCreateStandardCursor(shape)));
    glfwSetCursor(window_, cursor_);
}

void AppWindow::setVsync(bool on) { glfwSwapInterval(on ? 1 : 0); }

void AppWindow::swap() { glfwSwapBuffers(window_); }

void AppWindow::wait(std::optional<double> seconds) {
    const double end = now() + seconds.value_or(0);
    glfwPollEvents();
    while (!woken_.exchange(false) && events.empty()) {
        if (!seconds) {
            glfwWaitEvents();
        } else if (const double left = end - now(); left > 0) {
            glfwWaitEventsTimeout(left);
        } else {
            return;
        }
    }
}

void AppWindow::wake() {
    if (!woken_.exchange(true)) glfwPostEmptyEvent();
}

std::shared_ptr<void> AppWindow::useSharedContext() {
    glfwMakeContextCurrent(shared_);
    return {nullptr, [](void*) { glfwMakeContextCurrent(nullptr); }};
}

glm::ivec2 AppWindow::desktopSize() {
    glm::ivec2 room{1920, 1080};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
    return room;
}

float AppWindow::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale;
}

}  // namespace lucivox::viewer
