#include <lucivox/texture/module.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/kernels/launch.hpp>
#include <lucivox/texture/driver.hpp>

namespace lucivox {

void Kernel::launchUntyped(Int3 grid, const void* arguments, const LaunchOptions& options) const {
    constexpr Int3 most{1 << 30, 65535 * cudaBlockHeight, 65535};
    if (grid.x < 0 || grid.y < 0 || grid.z < 0 || grid.x > most.x || grid.y > most.y ||
        grid.z > most.z)
        fail("cannot launch a grid of {}x{}x{}: the largest is {}x{}x{}", grid.x, grid.y, grid.z,
             most.x, most.y, most.z);
    if (grid.x > 0 && grid.y > 0 && grid.z > 0)
        module_->launch(function_, grid, arguments, options);
}

std::optional<Kernel> KernelModule::findKernel(std::string_view name) const {
    void* const function = module_->findFunction(fmt::format("lucivox_{}", name));
    return function ? std::optional{Kernel{module_, function}} : std::nullopt;
}

Kernel KernelModule::kernel(std::string_view name) const {
    if (auto found = findKernel(name)) return *std::move(found);
    fail("{0}: has no kernel \"{1}\"; is LUCIVOX_EXPORT({1}) missing?", module_->file.string(),
         name);
}

const Device& KernelModule::device() const { return module_->device; }

}  // namespace lucivox
