#pragma once

#include <lucivox/render/renderer.hpp>

#include "command_line.hpp"

namespace lucivox::cli {

/// What to work with, as typed.
struct MachineOptions {
    std::string backend = "auto", memory;
    std::optional<int> threads;
    Team* team = nullptr;  ///< where this process is one of several
};

/// --memory and --threads.
void declareLimitFlags(Command& command, MachineOptions& options, const std::string& memoryHelp);

/// Sets the process's threads, and the memory that its volumes keep within, which it returns.
uint64_t applyLimits(const MachineOptions& options);

/// On the device, and within the memory, that the flags ask for. The members of a team on one
/// machine take its GPUs in turn.
[[nodiscard]] Renderer startRenderer(const MachineOptions& options);

/// On standard error.
void printBackend(const Renderer& renderer);

}  // namespace lucivox::cli
