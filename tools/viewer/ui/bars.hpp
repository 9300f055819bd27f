#pragma once

// The strips along the window's edges. Each fills the current Region.

#include "ui/actions.hpp"

namespace lucivox::viewer {

/// Menus and tools. Its Region needs a menu bar.
void drawTopBar(Context& ui, Actions& actions);
void drawTimeBar(Context& ui, Actions& actions);
void drawStatusBar(Context& ui);

}  // namespace lucivox::viewer
