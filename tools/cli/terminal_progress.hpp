#pragma once

#include <thread>
#include <vector>

#include <lucivox/core/progress.hpp>

namespace lucivox::cli {

/// While it lives, draws a job's progress on standard error, if that is a terminal and the job has
/// taken more than a second. It wipes its line when it goes.
class TerminalProgress {
public:
    explicit TerminalProgress(const Progress& progress);

private:
    std::jthread watcher_;
};

/// The first interrupt cancels this, so the job unwinds and removes its temporary files. A second
/// ends it at once.
[[nodiscard]] Progress& interruptibleProgress();

/// A line on standard error, in place of any progress bar there.
void printMessage(std::string_view message);
/// What a reader or an import had to say about `source`, a line each.
void printNotes(std::string_view source, const std::vector<std::string>& notes);

}  // namespace lucivox::cli
