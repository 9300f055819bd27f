#include "app/background_jobs.hpp"

#include "app/clock.hpp"

namespace lucivox::viewer {

void BackgroundJobs::add(std::string title, Work work) {
    Job& job = *waiting_.emplace_back(std::make_unique<Job>());
    job.title = std::move(title);
    job.work = std::move(work);
    startNext();
}

void BackgroundJobs::startNext() {
    if (running_ || waiting_.empty()) return;
    running_ = std::move(waiting_.front());
    waiting_.pop_front();
    running_->startTime = now();
    running_->thread = std::jthread{[this, &job = *running_] {
        try {
            job.finish = job.work(job.progress);
        } catch (...) {
            job.finish = [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
        }
        job.ended = true;
        wake_();
    }};
}

void BackgroundJobs::poll() {
    if (!running_ || !running_->ended) return;
    const std::unique_ptr<Job> job = std::move(running_);
    startNext();
    if (!job->cancelled) job->finish();
}

void BackgroundJobs::cancel() {
    waiting_.clear();
    if (!running_) return;
    running_->cancelled = true;
    running_->progress.cancel();
}

}  // namespace lucivox::viewer
