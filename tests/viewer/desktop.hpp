#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <lucivox/render/image.hpp>

#include "support/temporary_folder.hpp"

namespace lucivox::test {

/// Asks until the answer is yes. Throws, naming what was awaited, after a minute or so.
void waitUntil(const std::string& what, const std::function<bool()>& holds);

/// A program that runs beside the test, and is ended with it.
class ChildProcess {
public:
    ChildProcess(const std::vector<std::string>& command, const std::filesystem::path& folder,
                 const std::filesystem::path& output);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Empty while it runs.
    [[nodiscard]] std::optional<int> status();
    /// The processor time of all its threads, in the kernel's ticks.
    [[nodiscard]] int64_t ticks() const;

private:
    int id_ = 0;
    std::optional<int> status_;
};

/// An X server of the test's own, with a folder to work in and a user who has a mouse and keys.
class Desktop {
public:
    Desktop();

    [[nodiscard]] std::filesystem::path file(const std::string& name) const {
        return folder_ / name;
    }

    /// Starts `lucivox view` on the CPU.
    void start(std::vector<std::string> arguments);
    [[nodiscard]] ChildProcess& viewer() { return *viewer_; }
    /// Waits for the viewer to end, and returns its exit status.
    int exitStatus();
    /// All that the viewer has printed.
    [[nodiscard]] std::string output() const;

    void waitForTitle(const std::string& title);
    void resize(glm::ivec2 size) const;

    /// As xdotool names them: "ctrl+s", "Return".
    void press(const std::string& keys) const;
    void type(const std::string& text) const;
    void drag(glm::ivec2 from, glm::ivec2 to, int button = 1) const;
    void doubleClick(glm::ivec2 at) const;
    void turnWheel(glm::ivec2 at, int steps) const;

    /// The screen, whose top left corner is the viewer's.
    [[nodiscard]] Image screen() const;

private:
    [[nodiscard]] std::vector<std::string> onDisplay(std::vector<std::string> command) const;
    void act(const std::string& words) const;

    TemporaryFolder folder_;
    ChildProcess server_;
    std::string display_, window_;
    std::optional<ChildProcess> viewer_;
};

}  // namespace lucivox::test
