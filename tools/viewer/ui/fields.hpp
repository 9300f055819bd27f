#pragma once

// Controls for values. Each takes the width set for the next item, and says whether it was edited.

#include <limits>

#include <lucivox/scene/transfer_function.hpp>

#include "ui/widgets.hpp"

namespace lucivox::viewer {

struct NumberStyle {
    double min = -1e30, max = 1e30;
    std::string unit;
    double speed = .01;  ///< for each pixel of a drag
    bool logarithmic = false;
    std::string text;  ///< shown in place of the number
};

/// A bar from `min` to `max`. Ctrl+click types a value.
bool slider(const char* id, double& value, const NumberStyle& style);
bool slider(const char* id, int& value, const NumberStyle& style);

/// Dragged sideways, or clicked and typed.
bool numberField(const char* id, double& value, const NumberStyle& style);
bool numberFields(const char* id, double* values, int count, const NumberStyle& style);

/// Two handles between `min` and `max`. Dragging between them moves both.
bool rangeSlider(const char* id, glm::dvec2& range, const NumberStyle& style);

bool toggle(const char* id, bool& on);

/// A swatch that opens a picker.
bool colorField(const char* id, glm::dvec3& color);
bool colorPicker(glm::dvec3& color);

/// Counts as edited on Enter, or when the focus leaves it.
bool textField(const char* id, std::string& text, const char* hint = "");

/// Paints colour points, from the first to the last, across a rectangle.
void paintRamp(Point corner, Point size, const std::vector<ColorPoint>& points);

/// Lists the colour maps with their swatches, and returns the name of one that is picked.
std::optional<std::string> colormapField(const char* id, const std::vector<ColorPoint>& shown);

}  // namespace lucivox::viewer
