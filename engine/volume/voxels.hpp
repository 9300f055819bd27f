#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/ext/vector_int3_sized.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace lucivox {

/// Voxel counts or indices along the stored axes, fastest first.
using Index3 = glm::i64vec3;

enum class VoxelType { U8, I8, U16, I16, U32, I32, U64, I64, F16, F32, F64 };

using Half = _Float16;

/// Calls `visit(T{})` with the C++ type T of a voxel type.
template <class Visit>
decltype(auto) visitType(VoxelType type, Visit&& visit) {
    // NOLINTBEGIN(bugprone-branch-clone): the branches differ in type
    switch (type) {
        case VoxelType::U8: return visit(uint8_t{});
        case VoxelType::I8: return visit(int8_t{});
        case VoxelType::U16: return visit(uint16_t{});
        case VoxelType::I16: return visit(int16_t{});
        case VoxelType::U32: return visit(uint32_t{});
        case VoxelType::I32: return visit(int32_t{});
        case VoxelType::U64: return visit(uint64_t{});
        case VoxelType::I64: return visit(int64_t{});
        case VoxelType::F16: return visit(Half{});
        case VoxelType::F32: return visit(float{});
        default: return visit(double{});
    }
    // NOLINTEND(bugprone-branch-clone)
}

[[nodiscard]] inline size_t byteSize(VoxelType type) {
    return visitType(type, [](auto voxel) { return sizeof voxel; });
}
[[nodiscard]] inline bool isInteger(VoxelType type) { return type < VoxelType::F16; }

/// NumPy's name, such as "uint16".
[[nodiscard]] std::string_view typeName(VoxelType type);
[[nodiscard]] std::optional<VoxelType> typeNamed(std::string_view name);

/// A box of stored numbers: one channel, x fastest, no padding, aligned, in this machine's byte
/// order. Copies share the memory, which never changes once a Voxels refers to it.
struct Voxels {
    VoxelType type = VoxelType::U8;
    Index3 size{0};
    std::shared_ptr<const std::byte> data;

    [[nodiscard]] int64_t count() const { return size.x * size.y * size.z; }
    [[nodiscard]] uint64_t bytes() const { return count() * byteSize(type); }

    template <class T>
    [[nodiscard]] std::span<const T> as() const {
        return {reinterpret_cast<const T*>(data.get()), static_cast<size_t>(count())};
    }
};

}  // namespace lucivox
