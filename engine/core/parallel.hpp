#pragma once

#include <cstdint>
#include <functional>

namespace lucivox {

/// Calls `work(i)` for every i in [0, count) on all cores. Calls may nest; the first exception
/// ends the loop and reaches the caller. Each item should be worth several microseconds.
void parallelFor(int64_t count, const std::function<void(int64_t)>& work);

/// Limits the threads of the whole process; 0 means every core.
void setThreadCount(int count);
[[nodiscard]] int threadCount();

}  // namespace lucivox
