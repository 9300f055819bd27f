#pragma once

// What the File menu does, with the questions that go with it.

#include "ui/context.hpp"

namespace lucivox::viewer {

/// Runs `then`, once the user has saved or given up any changes.
void afterSettlingChanges(Context& ui, const std::function<void()>& then);

/// Replaces the scene.
void openInputs(Context& ui, const std::vector<std::string>& given);
/// A scene replaces the open one; volumes are added to it.
void openDropped(Context& ui, const std::vector<std::string>& inputs);

void browseToOpen(Context& ui);
void browseToAdd(Context& ui);

/// `then` runs once the file is written.
void saveScene(Context& ui, const std::function<void()>& then = {});
void saveSceneAs(Context& ui, const std::function<void()>& then = {});

void showExportDialog(Context& ui);

/// Where the scene or its first layer lies; empty for the current folder.
[[nodiscard]] std::filesystem::path workFolder(Workspace& work);

/// The scene file's name, or else the first layer's.
[[nodiscard]] std::string documentName(Workspace& work);

}  // namespace lucivox::viewer
