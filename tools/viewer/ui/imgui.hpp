#pragma once

// Dear ImGui, with its points made interchangeable with glm's. Include it only through this file.

#include <glm/common.hpp>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/geometric.hpp>

#define IM_VEC2_CLASS_EXTRA                                    \
    ImVec2(const glm::vec2& point) : x{point.x}, y{point.y} {} \
    operator glm::vec2() const { return {x, y}; }

#include <imgui.h>
#include <imgui_stdlib.h>

namespace lucivox::viewer {

/// A place or size on the screen, in framebuffer pixels.
using Point = glm::vec2;

[[nodiscard]] inline Point cursorPlace() { return ImGui::GetCursorScreenPos(); }
[[nodiscard]] inline Point roomLeft() { return ImGui::GetContentRegionAvail(); }
[[nodiscard]] inline Point mousePlace() { return ImGui::GetIO().MousePos; }
[[nodiscard]] inline Point mouseMove() { return ImGui::GetIO().MouseDelta; }
[[nodiscard]] inline Point itemCorner() { return ImGui::GetItemRectMin(); }
[[nodiscard]] inline Point itemSize() { return ImGui::GetItemRectSize(); }
[[nodiscard]] inline Point screenSize() { return ImGui::GetIO().DisplaySize; }
[[nodiscard]] inline ImDrawList& painter() { return *ImGui::GetWindowDrawList(); }

}  // namespace lucivox::viewer
