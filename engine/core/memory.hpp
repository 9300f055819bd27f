#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

namespace lucivox {

/// Zeroed, page-aligned host memory, on huge pages when it is large. Pages cost nothing until
/// they are touched. Fails with a message when the machine has not that much to spare.
[[nodiscard]] std::shared_ptr<std::byte> allocateBytes(uint64_t bytes);

/// Host memory that this process could still use, within its cgroup's limit.
[[nodiscard]] uint64_t availableMemory();

/// For example "1.5 GiB".
[[nodiscard]] std::string formatBytes(uint64_t bytes);

}  // namespace lucivox
