#pragma once

#include <chrono>

namespace lucivox::viewer {

/// Seconds on a steady clock.
[[nodiscard]] inline double now() {
    return std::chrono::duration<double>{std::chrono::steady_clock::now().time_since_epoch()}
        .count();
}

}  // namespace lucivox::viewer
