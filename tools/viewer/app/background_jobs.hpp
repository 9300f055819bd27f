#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <thread>

#include <lucivox/core/progress.hpp>

namespace lucivox::viewer {

/// Runs slow work on another thread, one job after another, and ends each on the owner's.
class BackgroundJobs {
public:
    /// What a job leaves for the owner's thread to do with its result.
    using Finish = std::function<void()>;
    using Work = std::function<Finish(Progress&)>;

    /// `wake` is called, on the other thread, when poll() has something to do.
    explicit BackgroundJobs(std::function<void()> wake) : wake_{std::move(wake)} {}
    ~BackgroundJobs() { cancel(); }

    void add(std::string title, Work work);

    /// Finishes a job that has ended, or throws what it threw, and starts the next.
    void poll();

    /// Drops every job. The running one stops at its next chance, and is never finished.
    void cancel();

    [[nodiscard]] bool busy() const { return running_ != nullptr; }
    /// These three are for while it is busy.
    [[nodiscard]] const std::string& title() const { return running_->title; }
    [[nodiscard]] Progress::State progress() const { return running_->progress.state(); }
    [[nodiscard]] double startTime() const { return running_->startTime; }

private:
    struct Job {
        std::string title;
        Work work;
        Progress progress;
        Finish finish;
        double startTime = 0;
        bool cancelled = false;
        std::atomic<bool> ended = false;
        std::jthread thread;
    };

    void startNext();

    std::function<void()> wake_;
    std::deque<std::unique_ptr<Job>> waiting_;
    std::unique_ptr<Job> running_;
};

}  // namespace lucivox::viewer
