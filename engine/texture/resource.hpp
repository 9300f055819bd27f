#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include <lucivox/texture/array.hpp>

namespace lucivox {

enum class ResourceKind { Array, MipmappedArray, Linear, Pitched };

/// The memory that a texture or surface reads, which it keeps alive.
class ResourceDesc {
public:
    using Source = std::variant<Array, MipmappedArray, Buffer>;

    [[nodiscard]] static ResourceDesc array(const Array& array);
    [[nodiscard]] static ResourceDesc mipmapped(const MipmappedArray& array);
    /// For fetchTexel() alone. By default all of the buffer's whole texels.
    [[nodiscard]] static ResourceDesc linear(const Buffer& buffer, TexelFormat format,
                                             std::optional<uint64_t> bytes = {});
    /// A 2D image whose rows are `pitch` bytes apart.
    [[nodiscard]] static ResourceDesc pitched(const Buffer& buffer, TexelFormat format, Int2 size,
                                              uint64_t pitch);

    [[nodiscard]] ResourceKind kind() const { return kind_; }
    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Device& device() const;
    [[nodiscard]] TexelFormat format() const { return shape_.format; }
    [[nodiscard]] int channels() const { return shape_.format.channels; }

    /// Empty but for a linear resource.
    [[nodiscard]] std::optional<uint64_t> sizeBytes() const;
    /// Empty but for a pitched resource.
    [[nodiscard]] std::optional<int> width() const;
    [[nodiscard]] std::optional<int> height() const;
    [[nodiscard]] std::optional<uint64_t> pitch() const { return pitch_; }

    /// What a kernel sees of any kind: level 0, or a buffer as a 1D or 2D array.
    [[nodiscard]] const ArrayDesc& shape() const { return shape_; }

private:
    ResourceDesc(ResourceKind kind, Source source, const ArrayDesc& shape,
                 std::optional<uint64_t> pitch = {});

    ResourceKind kind_;
    Source source_;
    ArrayDesc shape_;
    std::optional<uint64_t> pitch_;
};

/// The least pitch that a pitched resource of this width may have.
[[nodiscard]] uint64_t alignedPitch(const Device& device, TexelFormat format, int width);

}  // namespace lucivox
