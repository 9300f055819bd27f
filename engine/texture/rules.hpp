#pragma once

// Refusals, for whatever CUDA rejects or silently changes. Each fails with the rule that is broken.

#include <string_view>

#include <lucivox/texture/resource.hpp>
#include <lucivox/texture/sampler.hpp>

namespace lucivox {

void requireValidArray(const ArrayDesc& desc, const DeviceLimits& limits);
void requireValidMipmaps(const ArrayDesc& desc, int levels, const DeviceLimits& limits);
void requireValidSampler(const SamplerDesc& sampler, const ResourceDesc& resource);
void requireValidSurface(const ResourceDesc& resource);

/// `what` names the thing that has the size.
void requireWithin(Int3 size, Int3 limit, std::string_view what);
void requireSameMemory(const Device& user, const Device& owner);

}  // namespace lucivox
