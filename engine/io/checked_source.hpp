#pragma once

#include <functional>

#include <lucivox/io/open_volume.hpp>

namespace lucivox {

/// Fails unless the size, channels and frames are within the limits in sizes.hpp.
void checkSizes(const VolumeInfo& info);

/// Runs `open`, and wraps its source in the checks and finishing that every format shares (see
/// FormatPlugin). Errors, now and from later reads, start with `name`.
[[nodiscard]] std::unique_ptr<VolumeSource> checkedSource(
    std::string name, const OpenOptions& options,
    const std::function<std::unique_ptr<VolumeSource>(std::string& format)>& open);

}  // namespace lucivox
