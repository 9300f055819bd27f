#include "ui/gui.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cfloat>
#include <utility>

#include "ui/theme.hpp"
// These come after the viewer's own way into imgui.h.
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace lucivox::viewer {
namespace {

constexpr int mouseButtons = 3;

std::optional<double> redrawWish;
int framesHeld = 0;

/// GLFW's codes are places on a US keyboard, but shortcuts go by what the keys say.
int printedKey(const InputEvent& event) {
    const char* const name = glfwGetKeyName(event.code, event.scancode);
    return name && name[0] >= 'a' && name[0] <= 'z' ? GLFW_KEY_A + name[0] - 'a' : event.code;
}

/// Whether widgets would miss the event if another followed it in the same frame.
bool needsOwnFrame(const InputEvent& event) {
    if (event.kind != InputEvent::Kind::Key) return event.kind == InputEvent::Kind::Button;
    const bool printable = event.code < GLFW_KEY_ESCAPE;
    const bool typed = ImGui::GetIO().WantTextInput && (event.mods & GLFW_MOD_CONTROL) == 0;
    return !printable || (event.action != GLFW_RELEASE && !typed);
}

/// Newer back ends ask which modifiers are down now, and not which were at a queued event.
void followModifiers([[maybe_unused]] const InputEvent& event) {
#if IMGUI_VERSION_NUM >= 18900
    const auto follow = [&](ImGuiKey modifier, int bit, int left, int right) {
        const bool own = event.code == left || event.code == right;
        ImGui::GetIO().AddKeyEvent(modifier,
                                   own ? event.action != GLFW_RELEASE : (event.mods & bit) != 0);
    };
    follow(ImGuiMod_Ctrl, GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
    follow(ImGuiMod_Shift, GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
#endif
}

int glfwShapeOf(ImGuiMouseCursor cursor) {
    switch (cursor) {
        case ImGuiMouseCursor_TextInput: return GLFW_IBEAM_CURSOR;
        case ImGuiMouseCursor_ResizeEW: return GLFW_HRESIZE_CURSOR;
        case ImGuiMouseCursor_ResizeNS: return GLFW_VRESIZE_CURSOR;
        case ImGuiMouseCursor_ResizeAll:
        case ImGuiMouseCursor_Hand: return GLFW_HAND_CURSOR;
        default: return GLFW_ARROW_CURSOR;
    }
}

}  // namespace

Gui::Gui(AppWindow& window, std::optional<float> scale) : window_{window}, fixedScale_{scale} {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.MouseDoubleClickTime = .4f;
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTextCursorBlink = false;  // a blinking caret would never let the viewer sleep
    io.KeyRepeatDelay = .5f;
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    followScale();
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Gui::followScale() {
    const float scale = fixedScale_.value_or(window_.contentScale());
    if (scale == std::exchange(scale_, scale)) return;
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    applyTheme(scale);
    ImGui_ImplOpenGL3_CreateDeviceObjects();
}

std::optional<KeyPress> Gui::beginFrame() {
    followScale();
    ImGui_ImplOpenGL3_NewFrame();
    const std::optional<KeyPress> key = takeEvents();

    // Everything is laid out in the framebuffer's own pixels, so that panes are exact at any scale.
    // The GLFW back end's own NewFrame() would wait for the display server several times.
    ImGuiIO& io = ImGui::GetIO();
    const double before = std::exchange(frameStart_, now());
    io.DeltaTime = static_cast<float>(std::max(frameStart_ - before, 1e-6));
    io.DisplaySize = Point{window_.size()};
    io.DisplayFramebufferScale = {1, 1};
    const Point pointer = pointer_ ? Point{*pointer_} : Point{-FLT_MAX};
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer.x, pointer.y);
    for (int i = 0; i < mouseButtons; ++i) io.AddMouseButtonEvent(i, (buttons_ >> i & 1) != 0);
#else
    io.MousePos = pointer;
    for (int i = 0; i < mouseButtons; ++i) io.MouseDown[i] = (buttons_ >> i & 1) != 0;
#endif
    ImGui::NewFrame();
    return key;
}

std::optional<KeyPress> Gui::takeEvents() {
    if (framesHeld > 0) {
        --framesHeld;
        redrawWithin(0);
        return {};
    }
    // However slow frames are, each click and key is seen, and seen where it happened.
    auto& events = window_.events;
    std::optional<InputEvent::Kind> run;
    while (!events.empty()) {
        const InputEvent event = events.front();
        const bool alone = needsOwnFrame(event);
        const auto kind =
            event.kind == InputEvent::Kind::Key ? InputEvent::Kind::Letter : event.kind;
        if (run && (alone || kind != run)) break;
        events.pop_front();
        // A held key must not pile up work that outlasts it.
        if (event.action == GLFW_REPEAT && events.size() > 1) continue;
        forward(event);
        run = kind;
        // Widgets answer an event in one frame, and settle in the next.
        redrawWithin(0);
        if (!alone) continue;
        if (event.kind != InputEvent::Kind::Key || event.action == GLFW_RELEASE) break;
        return KeyPress{printedKey(event),
                        event.mods & (GLFW_MOD_SHIFT | GLFW_MOD_CONTROL | GLFW_MOD_ALT)};
    }
    return {};
}

void Gui::forward(const InputEvent& event) {
    using enum InputEvent::Kind;
    GLFWwindow* const window = window_.handle();
    switch (event.kind) {
        case Move: pointer_ = event.amount; break;
        case Leave:
            if (buttons_ == 0) pointer_.reset();
            break;
        case Wheel: ImGui_ImplGlfw_ScrollCallback(window, event.amount.x, event.amount.y); break;
        case Button:
            buttons_ = (buttons_ & ~(1U << event.code)) | unsigned{event.action == GLFW_PRESS}
                                                              << event.code;
            break;
        case Key:
            ImGui_ImplGlfw_KeyCallback(window, event.code, event.scancode, event.action,
                                       event.mods);
            followModifiers(event);
            break;
        case Letter: ImGui_ImplGlfw_CharCallback(window, event.code); break;
    }
}

void Gui::endFrame() {
    window_.setCursor(glfwShapeOf(ImGui::GetMouseCursor()));
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void redrawWithin(double seconds) { redrawWish = std::min(seconds, redrawWish.value_or(seconds)); }

void holdInput() {
    framesHeld = 4;
    ImGui::GetIO().ClearInputKeys();  // or one whose release is held back would seem to repeat
    redrawWithin(0);
}

std::optional<double> takeRedrawWish() { return std::exchange(redrawWish, std::nullopt); }

}  // namespace lucivox::viewer
