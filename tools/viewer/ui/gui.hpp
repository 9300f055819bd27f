#pragma once

#include <optional>

#include "app/app_window.hpp"
#include "app/clock.hpp"

namespace lucivox::viewer {

/// A key that went down, in GLFW's codes. A letter is the one printed on the key.
struct KeyPress {
    int key = 0, mods = 0;

    bool operator==(const KeyPress&) const = default;
};

/// Dear ImGui's context and back ends. All that differs between its versions is in here.
class Gui {
public:
    /// Without a `scale`, it follows the window's.
    Gui(AppWindow& window, std::optional<float> scale);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    /// Takes some of the window's events, and returns the key among them.
    std::optional<KeyPress> beginFrame();
    /// Draws the widgets over what the window holds.
    void endFrame();

private:
    void followScale();
    std::optional<KeyPress> takeEvents();
    void forward(const InputEvent& event);

    AppWindow& window_;
    std::optional<float> fixedScale_;
    float scale_ = 0;
    double frameStart_ = now();
    std::optional<glm::dvec2> pointer_;
    unsigned buttons_ = 0;
};

/// Asks for another frame within so many seconds. With no such wish, the viewer sleeps.
void redrawWithin(double seconds);

/// Holds input back for the few frames in which a dialog opens or closes and takes the focus, so
/// that what is typed ahead reaches it.
void holdInput();

/// The shortest wait asked for since the last call.
[[nodiscard]] std::optional<double> takeRedrawWish();

}  // namespace lucivox::viewer
