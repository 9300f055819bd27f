#pragma once

#include "app/workspace.hpp"

namespace lucivox::viewer {

/// Drives the open scene through an orbit and then through transfer-function edits, as a user who
/// waits for each picture would, and times each from the change to the end of its buffer swap.
class Benchmark {
public:
    explicit Benchmark(int frames) : frames_{frames} {}

    /// Call it after each swap, with what that showed. Returns true once it is over.
    bool advance(Workspace& work, const Pictures& shown, double swapSeconds);

    /// The results, as a JSON object.
    [[nodiscard]] std::string report(const Workspace& work) const;

private:
    struct Timing {
        double seconds, drawSeconds, swapSeconds, detail;
    };

    void change(Workspace& work);

    int frames_;
    std::optional<double> changedAt_;
    Camera camera_;
    TransferFunction transfer_;
    std::vector<Timing> timings_;  ///< the orbit's, then the edits'
};

}  // namespace lucivox::viewer
