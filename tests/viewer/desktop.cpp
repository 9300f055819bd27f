#include "desktop.hpp"

#include <endian.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/core/process.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox::test {

void waitUntil(const std::string& what, const std::function<bool()>& holds) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 90s;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) fail("gave up waiting for {}", what);
        std::this_thread::sleep_for(100ms);
    }
}

ChildProcess::ChildProcess(const std::vector<std::string>& command,
                           const std::filesystem::path& folder,
                           const std::filesystem::path& output) {
    std::vector<char*> words(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
    writeFile(output, "");
    id_ = fork();
    if (id_ < 0) fail("cannot start {}", command[0]);
    if (id_ > 0) return;
    // A test that is killed leaves no window or server behind.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const int file = open(output.c_str(), O_WRONLY | O_APPEND);
    dup2(file, STDOUT_FILENO);
    dup2(file, STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
    _exit(127);
}

ChildProcess::~ChildProcess() {
    if (status()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

std::optional<int> ChildProcess::status() {
    if (int code = 0; !status_ && waitpid(id_, &code, WNOHANG) == id_)
        status_ = WIFEXITED(code) ? WEXITSTATUS(code) : 128 + WTERMSIG(code);
    return status_;
}

int64_t ChildProcess::ticks() const {
    const std::string line = readFile(fmt::format("/proc/{}/stat", id_));
    const auto fields = split(line);
    return parseInteger("utime", fields.at(13)) + parseInteger("stime", fields.at(14));
}

Desktop::Desktop()
    : server_{{"Xvfb", "-displayfd", "1", "-screen", "0", "1200x800x24", "-fbdir", ".", "-nocursor",
               "-nolisten", "tcp", "-noreset"},
              folder_.path(),
              file("server.log")} {
    waitUntil("Xvfb", [&] {
        const std::string log = readFile(file("server.log"));
        if (server_.status()) fail("Xvfb (in the package xvfb) did not start: {}", log);
        for (const auto line : split(log, "\n"))
            if (log.ends_with('\n') && toInteger(line)) display_ = line;
        return !display_.empty();
    });
}

std::vector<std::string> Desktop::onDisplay(std::vector<std::string> command) const {
    // Mesa's driver leaks when it is unloaded.
    command.insert(
        command.begin(),
        {"env", "-u", "WAYLAND_DISPLAY", "ASAN_OPTIONS=detect_leaks=0", "DISPLAY=:" + display_,
         "XDG_CONFIG_HOME=" + file("config").string(), "XDG_CACHE_HOME=" + file("cache").string()});
    return command;
}

void Desktop::start(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {installFolder() / "bin/lucivox", "view", "--backend", "cpu"});
    viewer_.emplace(onDisplay(arguments), folder_.path(), file("viewer.log"));
}

int Desktop::exitStatus() {
    waitUntil("the viewer to end", [&] { return viewer_->status().has_value(); });
    return *viewer_->status();
}

std::string Desktop::output() const { return readFile(file("viewer.log")); }

void Desktop::waitForTitle(const std::string& title) {
    waitUntil("the title " + title, [&] {
        if (viewer_->status()) fail("the viewer has ended: {}", output());
        window_ =
            trim(runProcess(onDisplay({"xdotool", "search", "--onlyvisible", "--class", "Lucivox"}))
                     .output);
        return !window_.empty() &&
               trim(runProcess(onDisplay({"xdotool", "getwindowname", window_})).output) == title;
    });
}

void Desktop::act(const std::string& words) const {
    std::vector<std::string> command{"xdotool"};
    for (const auto word : split(words)) command.emplace_back(word);
    if (const ProcessResult result = runProcess(onDisplay(command)); result.status != 0)
        fail("xdotool {}: {}", words, result.errors);
}

void Desktop::resize(glm::ivec2 size) const {
    act(fmt::format("windowsize {} {} {}", window_, size.x, size.y));
}

void Desktop::press(const std::string& keys) const { act("key " + keys); }

void Desktop::type(const std::string& text) const { act("type " + text); }

void Desktop::drag(glm::ivec2 from, glm::ivec2 to, int button) const {
    act(fmt::format("mousemove {} {} mousedown {} mousemove {} {} mouseup {}", from.x, from.y,
                    button, to.x, to.y, button));
}

void Desktop::doubleClick(glm::ivec2 at) const {
    act(fmt::format("mousemove {} {} click --delay 0 --repeat 2 1", at.x, at.y));
}

void Desktop::turnWheel(glm::ivec2 at, int steps) const {
    act(fmt::format("mousemove {} {} click --delay 0 --repeat {} {}", at.x, at.y, std::abs(steps),
                    steps > 0 ? 4 : 5));
}

Image Desktop::screen() const {
    // The server keeps its screen in this file, in xwd's format.
    const std::string dump = readFile(file("Xvfb_screen0"));
    const auto field = [&](size_t index) {
        uint32_t value = 0;
        std::memcpy(&value, &dump.at(4 * index), sizeof value);
        return be32toh(value);
    };
    Image image{{field(4), field(5)}};
    const size_t paletteBytes = size_t{12} * field(19);
    std::memcpy(image.pixels.data(), &dump.at(field(0) + paletteBytes), 4 * image.pixels.size());
    for (auto& pixel : image.pixels) pixel = {pixel.z, pixel.y, pixel.x, 255};
    return image;
}

}  // namespace lucivox::test
