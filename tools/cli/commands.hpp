#pragma once

#include "command_line.hpp"

namespace lucivox::cli {

void addRender(Command& root);
void addView(Command& root);
void addInfo(Command& root);
void addConvert(Command& root);
void addReference(Command& root);
void addBench(Command& root);
void addPlugins(Command& root);
void addAuthorCommands(Command& root);
void addPresets(Command& root);
void addScene(Command& root);

/// All of those, with `render` first.
void addCommands(Command& root);

}  // namespace lucivox::cli
