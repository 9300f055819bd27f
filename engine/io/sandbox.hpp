#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lucivox {

/// Runs a library that may abort, spin or allocate wildly on a damaged file in child processes,
/// where each of those becomes an Error. Threads that call at once each get a child of their own,
/// so a library with a global lock also runs on every core.
class Sandbox {
public:
    /// Runs in a forked copy of this process, on one thread, without the memory of allocateBytes.
    /// Returns the length of its reply. What it keeps between calls stays in that child.
    using Service = std::function<size_t(std::string_view request, std::span<std::byte> reply)>;
    using Receiver = std::function<void(std::span<const std::byte> reply)>;

    Sandbox(std::string library, uint64_t longestReply, Service service);
    ~Sandbox();

    /// Hands the service's reply to `receive`, or throws its Error. `bytes` is how much data the
    /// request works through; it sets the limit on processor time.
    void call(std::string_view request, uint64_t bytes, const Receiver& receive);

    /// For a service that has made progress through a bounded job: restarts its time limit.
    static void renewTime();

private:
    class Child;

    std::string library_;
    uint64_t longestReply_;
    Service service_;
    std::mutex mutex_;
    std::vector<std::unique_ptr<Child>> idle_;
};

}  // namespace lucivox
