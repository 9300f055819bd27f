#pragma once

#include <array>

#include <lucivox/texture/sampler.hpp>

namespace lucivox {

// The hardware keeps the border as a texel of the texture's format. Rounding it here, to the
// nearest, gives both back ends the same one.

/// The numbers that the border texel stores.
[[nodiscard]] std::array<double, 4> storedBorder(const SamplerDesc& sampler, TexelFormat format);

/// The colour that they stand for.
[[nodiscard]] std::array<double, 4> roundedBorder(const SamplerDesc& sampler, TexelFormat format);

}  // namespace lucivox
