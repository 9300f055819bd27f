#include <lucivox/core/parallel.hpp>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>

#ifdef LUCIVOX_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace lucivox {
namespace {

/// Tells ThreadSanitizer, which cannot see into TBB, that work passes between threads at `point`.
void handOver([[maybe_unused]] void* point) {
#ifdef LUCIVOX_TSAN
    __tsan_release(point);
#endif
}

void takeOver([[maybe_unused]] void* point) {
#ifdef LUCIVOX_TSAN
    __tsan_acquire(point);
#endif
}

}  // namespace

void parallelFor(int64_t count, const std::function<void(int64_t)>& work) {
    if (count == 1) {
        work(0);
        return;
    }
    // Items start in order, so neighbouring ones share the cache and files are read forwards.
    std::atomic<int64_t> next = 0;
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto drain = [&](int64_t) {
        takeOver(&next);
        try {
            for (int64_t item = next++; item < count; item = next++) work(item);
        } catch (...) {
            next = count;
            if (!failed.test_and_set()) failure = std::current_exception();
        }
        handOver(&failure);
    };
    handOver(&next);
    // Isolated, so that a caller who holds a lock never picks up a task that wants the same one.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(int64_t{0}, std::min<int64_t>(count, threadCount()), drain,
                          tbb::simple_partitioner{});
    });
    takeOver(&failure);
    if (failure) std::rethrow_exception(failure);
}

void setThreadCount(int count) {
    static std::optional<tbb::global_control> limit;
    limit.reset();
    if (count > 0) limit.emplace(tbb::global_control::max_allowed_parallelism, count);
}

int threadCount() {
    const auto allowed =
        tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return std::min(static_cast<int>(allowed), tbb::this_task_arena::max_concurrency());
}

}  // namespace lucivox
