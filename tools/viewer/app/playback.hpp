#pragma once

#include <lucivox/scene/loading.hpp>

#include "app/background_jobs.hpp"
#include "model/document.hpp"

namespace lucivox::viewer {

/// Brings a document to the time step that is wanted, reading in the background, and plays.
class Playback {
public:
    explicit Playback(std::function<void()> wake) : jobs_{std::move(wake)} {}

    bool playing = false;
    double stepsPerSecond = 10;

    /// Starts afresh for another document.
    void reset(int frame);
    void seek(int frame);
    [[nodiscard]] int wanted() const { return wanted_; }

    /// `shown` says whether the last step has reached the screen; playing never outruns that.
    /// Returns the seconds until it must be called again. Throws where a step cannot be read.
    std::optional<double> update(Document& document, Look look, bool shown);

private:
    void load(Document& document, Look look);

    int wanted_ = 0;
    bool failed_ = false;
    double nextStepAt_ = 0;
    std::shared_ptr<VolumeLoader> loader_;
    BackgroundJobs jobs_;
};

}  // namespace lucivox::viewer
