#include <lucivox/core/memory.hpp>

#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

constexpr uint64_t hugePage = 2 << 20;
constexpr uint64_t unlimited = std::numeric_limits<uint64_t>::max();

/// The number after the word `key` in a kernel file, or its first number where `key` is empty.
std::optional<uint64_t> kernelNumber(const std::filesystem::path& path, std::string_view key = {}) {
    std::ifstream file{path};
    for (std::string word; word != key && file >> word;) {
    }
    uint64_t number = 0;
    return file >> number ? std::optional{number} : std::nullopt;
}

/// The least room left in this process's cgroup (v2) and those above it. Cached files give way.
uint64_t cgroupRoom() {
    std::ifstream groups{"/proc/self/cgroup"};
    std::string line;
    while (std::getline(groups, line) && !line.starts_with("0::")) {
    }
    if (!groups) return unlimited;
    uint64_t room = unlimited;
    std::filesystem::path folder = "/sys/fs";
    for (const auto& part : std::filesystem::path{"cgroup" + line.substr(3)}) {
        folder /= part;
        if (const auto limit = kernelNumber(folder / "memory.max")) {
            const uint64_t used = kernelNumber(folder / "memory.stat", "anon").value_or(0);
            room = std::min(room, *limit - std::min(*limit, used));
        }
    }
    return room;
}

}  // namespace

std::shared_ptr<std::byte> allocateBytes(uint64_t bytes) {
    if (bytes > 16 * hugePage && bytes > availableMemory())
        fail("needs {} of memory, but only {} is free", formatBytes(bytes),
             formatBytes(availableMemory()));
    const bool huge = bytes >= hugePage;
    size_t room = std::max<uint64_t>(bytes, 1) + (huge ? hugePage : 0);
    const size_t mapped = room;
    void* const base =
        mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base == MAP_FAILED) fail("cannot allocate {} of memory", formatBytes(bytes));
    // A sandboxed reader's process would otherwise keep freed volumes alive.
    madvise(base, mapped, MADV_DONTFORK);
    void* start = base;
    if (huge) madvise(std::align(hugePage, bytes, start, room), bytes, MADV_HUGEPAGE);
    return {static_cast<std::byte*>(start), [base, mapped](std::byte*) { munmap(base, mapped); }};
}

uint64_t availableMemory() {
    const auto kibibytes = kernelNumber("/proc/meminfo", "MemAvailable:");
    return std::min(kibibytes ? *kibibytes * 1024 : unlimited, cgroupRoom());
}

std::string formatBytes(uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} bytes", bytes);
    constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    double amount = static_cast<double>(bytes) / 1024;
    for (; amount >= 999.5; ++unit) amount /= 1024;
    return fmt::format("{:.3g} {}", amount, units.at(unit));
}

}  // namespace lucivox
