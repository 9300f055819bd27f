#include <lucivox/volume/voxels.hpp>

#include <algorithm>
#include <array>

namespace lucivox {
namespace {

constexpr std::array voxelTypeNames{"uint8",  "int8",  "uint16",  "int16",   "uint32", "int32",
                                    "uint64", "int64", "float16", "float32", "float64"};

}  // namespace

std::string_view typeName(VoxelType type) { return voxelTypeNames.at(static_cast<size_t>(type)); }

std::optional<VoxelType> typeNamed(std::string_view name) {
    const auto* found = std::find(voxelTypeNames.begin(), voxelTypeNames.end(), name);
    if (found == voxelTypeNames.end()) return std::nullopt;
    return static_cast<VoxelType>(found - voxelTypeNames.begin());
}

}  // namespace lucivox
