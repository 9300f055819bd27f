#include "machine_options.hpp"

#include <cmath>

#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/scene/loading.hpp>

#include "terminal_progress.hpp"

namespace lucivox::cli {
namespace {

std::optional<uint64_t> parseMemory(const std::string& text) {
    if (text.empty()) return {};
    const size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::string suffix = lowerCase(trim(text.substr(digits)));
    const size_t power = suffix.empty() ? 0 : std::string_view{"bkmgt"}.find(suffix[0]);
    const auto amount = toNumber(text.substr(0, digits));
    const bool known = suffix.size() < 2 || suffix.substr(1) == "b" || suffix.substr(1) == "ib";
    if (!amount || *amount <= 0 || power == std::string_view::npos || !known)
        fail("--memory {}: expected a size such as 512M or 8G", text);
    return static_cast<uint64_t>(std::min(std::ldexp(*amount, 10 * static_cast<int>(power)), 1e18));
}

}  // namespace

void declareLimitFlags(Command& command, MachineOptions& options, const std::string& memoryHelp) {
    command.text("--memory", options.memory, "SIZE", memoryHelp);
    command.number("--threads", options.threads, 1, 4096, "CPU threads; all by default");
}

uint64_t applyLimits(const MachineOptions& options) {
    setThreadCount(options.threads.value_or(0));
    auto memory = parseMemory(options.memory);
    if (!memory && options.team) memory = availableMemory() / options.team->localSize;
    setVolumeMemory(memory);
    return memory ? *memory : availableMemory();
}

Renderer startRenderer(const MachineOptions& options) {
    const Backend backend = withContext("--backend", [&] { return parseBackend(options.backend); });
    const auto memory = parseMemory(options.memory);
    const Team* team = options.team;
    if (!team) return Renderer{Device::open(backend), memory};
    const int devices = backend == Backend::Cpu ? 1 : std::max(Device::gpuCount(), 1);
    const Device device = Device::open(backend, team->localRank % devices);
    const int sharers = (team->localSize - 1) / devices + 1;
    return Renderer{device, memory ? *memory : Renderer::defaultMemory(device) / sharers};
}

void printBackend(const Renderer& renderer) {
    const Device& device = renderer.device();
    printMessage(
        fmt::format("back end {} ({}){}", backendName(device.backend()), device.name(),
                    device.whyNotCuda().empty() ? "" : "; no CUDA: " + device.whyNotCuda()));
}

}  // namespace lucivox::cli
