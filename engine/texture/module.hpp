#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <lucivox/texture/device.hpp>

namespace lucivox {

class LoadedModule;

/// How the CPU shares a grid among its threads.
enum class GridSplit {
    Rows,        ///< long runs along x, for even work
    ImageTiles,  ///< tiles of 32 x 16, for work that differs from pixel to pixel
};

struct LaunchOptions {
    GridSplit split = GridSplit::Rows;
    const Stream* stream = nullptr;
};

/// A function that a module exports with LUCIVOX_EXPORT. It keeps its module loaded.
class Kernel {
public:
    /// `arguments` points at the kernel's argument struct. Prefer the typed launch().
    void launchUntyped(Int3 grid, const void* arguments, const LaunchOptions& options = {}) const;

private:
    friend class KernelModule;
    Kernel(std::shared_ptr<LoadedModule> loaded, void* function)
        : module_{std::move(loaded)}, function_{function} {}

    std::shared_ptr<LoadedModule> module_;
    void* function_;
};

/// Runs a kernel at every point of a grid of up to 2^30 x 524280 x 65535. On CUDA it returns at
/// once; the arguments are copied.
template <class Arguments>
void launch(const Kernel& kernel, Int3 grid, const Arguments& arguments,
            const LaunchOptions& options = {}) {
    static_assert(std::is_trivially_copyable_v<Arguments> && !std::is_pointer_v<Arguments>);
    static_assert(sizeof(Arguments) + sizeof(Int3) <= 4096, "CUDA's limit on kernel arguments");
    kernel.launchUntyped(grid, &arguments, options);
}

/// Compiled kernels, from Device::load(). Copies share them.
class KernelModule {
public:
    [[nodiscard]] Kernel kernel(std::string_view name) const;
    [[nodiscard]] std::optional<Kernel> findKernel(std::string_view name) const;

    [[nodiscard]] const Device& device() const;

private:
    friend class Device;
    friend class TextureSlot;
    explicit KernelModule(std::shared_ptr<LoadedModule> loaded) : module_{std::move(loaded)} {}

    std::shared_ptr<LoadedModule> module_;
};

}  // namespace lucivox
