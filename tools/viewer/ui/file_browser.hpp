#pragma once

#include <filesystem>

#include "ui/dialogs.hpp"

namespace lucivox::viewer {

struct FileRequest {
    enum class Purpose { Open, OpenFileOrFolder, Save };

    Purpose purpose = Purpose::Open;
    std::string title;
    /// The folder to start in, or a file in it whose name is offered.
    std::filesystem::path start;
    /// In lower case. Other files are listed on request; a saved file is given the first.
    std::vector<std::string> endings;
    std::function<void(const std::filesystem::path&)> take;
};

/// Shows a file browser, which asks before it lets a file be replaced.
void browse(Dialogs& dialogs, FileRequest request);

}  // namespace lucivox::viewer
