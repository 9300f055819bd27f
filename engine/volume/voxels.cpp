#include <lucivox/volume/voxels.hpp>

#include <array>

namespace lucivox {

std::string_view typeName(VoxelType type) {
    constexpr std::array names{"uint8",  "int8",  "uint16",  "int16",   "uint32", "int32",
                               "uint64", "int64", "float16", "float32", "float64"};
    return names.at(static_cast<size_t>(type));
}

}  // namespace lucivox
