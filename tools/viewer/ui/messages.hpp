#pragma once

// What appears over the view for a while, or in its place.

#include "ui/actions.hpp"
#include "ui/imgui.hpp"

namespace lucivox::viewer {

/// Notices, and the progress of a job, stacked upwards from a bottom right corner.
void drawToasts(Context& ui, Point corner);

/// A lasting error, across the top of a pane.
void paintBanner(Point corner, float width, std::string_view title, std::string_view text);

/// The view when nothing is open. It fills the current Region.
void drawWelcome(Context& ui, Actions& actions);

}  // namespace lucivox::viewer
