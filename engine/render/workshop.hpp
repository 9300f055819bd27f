#pragma once

#include <fmt/format.h>

#include <lucivox/core/installation.hpp>
#include <lucivox/core/team.hpp>
#include <lucivox/texture/manager.hpp>
#include <lucivox/texture/module.hpp>

namespace lucivox {

/// What everything that prepares a scene works with: a device, its memory, the engine's kernels.
struct Workshop {
    Device device;
    ResourceManager resources;
    KernelModule kernels = device.load(kernelFolder() / "preparation");
    std::shared_ptr<const Buffer> scratch;
    uint64_t made = 0;
    Team* team = nullptr;  ///< that draws each image together

    /// Counts against the budget for as long as it is held. `what` names it in reports and errors.
    [[nodiscard]] std::shared_ptr<const Texture> texture(std::string_view what,
                                                         const std::function<Texture()>& make) {
        return resources.texture(newKey(what), make);
    }

    template <class Source>
    [[nodiscard]] std::shared_ptr<const Buffer> buffer(std::string_view what,
                                                       const Source& bytesOrData) {
        return resources.buffer(newKey(what), [&] { return Buffer{device, bytesOrData}; });
    }

private:
    std::string newKey(std::string_view what) { return fmt::format("{} #{}", what, ++made); }
};

}  // namespace lucivox
