#pragma once

#include <string>
#include <type_traits>

#include <lucivox/kernels/texture/views.hpp>

namespace lucivox {

enum class ChannelKind { Unsigned, Signed, Float };

/// What one texel holds: 1, 2 or 4 channels of one type.
struct TexelFormat {
    TexelType type = TexelType::F32;
    int channels = 1;

    /// From the width of each channel, zero for those left out, as in cudaCreateChannelDesc.
    [[nodiscard]] static TexelFormat fromBits(int x, int y, int z, int w, ChannelKind kind);

    /// From a number type (_Float16 for half), or a struct of members x, y, z, w of one, such as
    /// Float4, CUDA's uchar2 or glm's vectors.
    template <class T>
    [[nodiscard]] static TexelFormat of() {
        if constexpr (requires(T texel) { texel.x; }) {
            using Channel = decltype(T::x);
            return TexelFormat{of<Channel>().type, sizeof(T) / sizeof(Channel)}.checked();
        } else {
            return fromBits(8 * sizeof(T), 0, 0, 0,
                            !std::is_integral_v<T> ? ChannelKind::Float
                            : std::is_signed_v<T>  ? ChannelKind::Signed
                                                   : ChannelKind::Unsigned);
        }
    }

    [[nodiscard]] ChannelKind kind() const;
    [[nodiscard]] int channelBytes() const;
    [[nodiscard]] int bytes() const { return channels * channelBytes(); }

    /// Whether the hardware can read it as floats in [0, 1] or [-1, 1].
    [[nodiscard]] bool isNormalizable() const { return type <= TexelType::I16; }

    /// The most that a channel of an integer type holds.
    [[nodiscard]] double largestInteger() const;

    /// For example "uint16" or "float32x4".
    [[nodiscard]] std::string name() const;

    /// Itself; fails where no texture can have this many channels.
    TexelFormat checked() const;

    bool operator==(const TexelFormat&) const = default;
};

}  // namespace lucivox
