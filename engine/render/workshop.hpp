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
    uint64_t texturesMade = 0;
    Team* team = nullptr;  ///< that draws each image together

    /// Counts against the budget for as long as it is held. `what` names it in reports and errors.
    [[nodiscard]] std::shared_ptr<const Texture> texture(std::string_view what,
                                                         const std::function<Texture()>& make) {
        return resources.texture(fmt::format("{} #{}", what, ++texturesMade), make);
    }

    /// With undefined contents. It may be one that nobody holds any longer, as a GPU takes longer
    /// to allocate than to fill it.
    [[nodiscard]] std::shared_ptr<const Buffer> buffer(std::string_view what, uint64_t bytes) {
        for (int copy = 1;; ++copy) {
            auto found = resources.buffer(fmt::format("{} of {} bytes #{}", what, bytes, copy),
                                          [&] { return Buffer{device, bytes}; });
            if (found.use_count() == 2) return found;  // the manager's, and this
        }
    }

    [[nodiscard]] std::shared_ptr<const Buffer> buffer(std::string_view what,
                                                       const ContiguousData auto& data) {
        auto filled = buffer(what, std::span{data}.size_bytes());
        filled->upload(data);
        return filled;
    }
};

}  // namespace lucivox
