#pragma once

#include <string_view>

#include <lucivox/volume/volume_source.hpp>

namespace lucivox {

inline constexpr std::string_view samplePrefix = "sample:";

/// Whether an input names a generated volume and not a file.
[[nodiscard]] inline bool isSample(std::string_view input) {
    return input.starts_with(samplePrefix);
}

/// Each with its prefix, such as "sample:head".
[[nodiscard]] std::vector<std::string> sampleNames();

[[nodiscard]] std::unique_ptr<VolumeSource> openSample(std::string_view input);

}  // namespace lucivox
