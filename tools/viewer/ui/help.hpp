#pragma once

#include "ui/actions.hpp"

namespace lucivox::viewer {

/// Lists what the mouse does, and every action that has a key.
void showHelp(Context& ui, const Actions& actions);

void showAbout(Context& ui);

/// What draws and how, with the reason for each second choice: a sentence to a line.
[[nodiscard]] std::string describe(const Machine& machine);

}  // namespace lucivox::viewer
