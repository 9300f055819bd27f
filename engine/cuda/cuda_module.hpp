#pragma once

#include <lucivox/texture/driver.hpp>

namespace lucivox {

[[nodiscard]] std::shared_ptr<LoadedModule> loadCudaModule(const Device& device,
                                                           const std::filesystem::path& file);

}  // namespace lucivox
