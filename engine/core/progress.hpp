#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>
#include <string>

namespace lucivox {

/// Thrown out of a job whose Progress was cancelled.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// Shared by a long job, which reports, and whoever watches or cancels it. Safe on any thread.
class Progress {
public:
    struct State {
        std::string stage;
        double fraction = 0;
    };

    /// Starts a stage of `total` units of work, such as bytes or slices.
    void begin(std::string stage, int64_t total) {
        const std::scoped_lock lock{mutex_};
        stage_ = std::move(stage);
        total_ = total;
        done_ = 0;
    }

    /// Throws Cancelled after cancel().
    void advance(int64_t units = 1) {
        done_ += units;
        if (cancelled_) throw Cancelled{};
    }

    void cancel() { cancelled_ = true; }

    [[nodiscard]] State state() const {
        const std::scoped_lock lock{mutex_};
        const int64_t done = done_;
        return {stage_, done < total_ ? static_cast<double>(done) / total_ : 1.0};
    }

    /// For callers who neither watch nor cancel.
    static Progress& unwatched() {
        static Progress progress;
        return progress;
    }

private:
    mutable std::mutex mutex_;
    std::string stage_;
    int64_t total_ = 0;
    std::atomic<int64_t> done_ = 0;
    std::atomic<bool> cancelled_ = false;
};

}  // namespace lucivox
