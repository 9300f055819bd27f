#pragma once

#include <algorithm>
#include <deque>
#include <future>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// Calls `take(i, future)` for each i in turn, where the future holds what `make(i)` gave or
/// threw. Meanwhile up to `depth()` later calls of `make` run on other threads.
void readAhead(int count, auto depth, auto make, auto take) {
    std::deque<std::future<decltype(make(0))>> ahead;
    int started = 0;
    const auto refill = [&] {
        while (started < count && std::ssize(ahead) < depth())
            ahead.push_back(std::async(std::launch::async, make, started++));
    };
    refill();
    for (int index = 0; index < count; ++index) {
        auto ready = std::move(ahead.front());
        ahead.pop_front();
        ready.wait();
        refill();
        take(index, ready);
    }
}

/// How many files as large as a loaded scene's are worth reading at once, and fit in memory.
[[nodiscard]] inline int filesAtOnce(const Scene& scene) {
    uint64_t bytes = 1;
    for (const Layer& layer : scene.layers) {
        if (layer.volume->file()) return 1;
        bytes += layer.volume->voxels().bytes();
    }
    return static_cast<int>(std::clamp<uint64_t>(availableMemory() / 8 / bytes, 1,
                                                 std::clamp(threadCount() / 2, 1, 8)));
}

}  // namespace lucivox
