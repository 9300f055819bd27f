#include "terminal_progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <lucivox/io/text.hpp>

#include <chrono>
#include <condition_variable>
#include <csignal>

namespace lucivox::cli {
namespace {

constexpr std::string_view wipeLine = "\r\x1b[K";

void drawUntilStopped(const std::stop_token& stop, const Progress& progress) {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::unique_lock lock{mutex};
    const auto stoppedWithin = [&](int milliseconds) {
        return wake.wait_for(lock, stop, std::chrono::milliseconds{milliseconds},
                             [&] { return stop.stop_requested(); });
    };
    if (stoppedWithin(1000)) return;
    constexpr int width = 30;
    for (bool stopped = false; !stopped; stopped = stoppedWithin(100)) {
        const auto [stage, fraction] = progress.state();
        if (stage.empty()) continue;
        const std::string bar(static_cast<size_t>(fraction * width), '#');
        fmt::print(stderr, "{}{} [{:<{}}] {:3.0f}%", wipeLine, stage, bar, width, 100 * fraction);
    }
    fmt::print(stderr, "{}", wipeLine);
}

}  // namespace

TerminalProgress::TerminalProgress(const Progress& progress) {
    if (isatty(STDERR_FILENO) != 0) watcher_ = std::jthread{drawUntilStopped, std::cref(progress)};
}

Progress& interruptibleProgress() {
    static Progress progress;
    struct sigaction action{};
    action.sa_handler = [](int) { progress.cancel(); };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    for (const int signal : {SIGINT, SIGTERM}) {
        struct sigaction before{};
        sigaction(signal, nullptr, &before);
        if (before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
    }
    return progress;
}

void printNotes(std::string_view source, const std::vector<std::string>& notes) {
    for (const std::string& note : notes)
        printMessage(fmt::format("{}: {}", printable(source), note));
}

void printMessage(std::string_view message) {
    fmt::print(stderr, "{}lucivox: {}\n", isatty(STDERR_FILENO) != 0 ? wipeLine : "", message);
}

}  // namespace lucivox::cli
