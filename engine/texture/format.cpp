#include <lucivox/texture/format.hpp>

#include <array>

#include <lucivox/core/error.hpp>

namespace lucivox {
namespace {

struct ChannelFacts {
    ChannelKind kind;
    int bits;
};

/// In the order of TexelType.
constexpr std::array<ChannelFacts, 8> channelFacts{{{ChannelKind::Unsigned, 8},
                                                    {ChannelKind::Signed, 8},
                                                    {ChannelKind::Unsigned, 16},
                                                    {ChannelKind::Signed, 16},
                                                    {ChannelKind::Unsigned, 32},
                                                    {ChannelKind::Signed, 32},
                                                    {ChannelKind::Float, 16},
                                                    {ChannelKind::Float, 32}}};

std::string channelName(ChannelKind kind, int bits) {
    return fmt::format("{}{}", std::array{"uint", "int", "float"}.at(size_t(kind)), bits);
}

}  // namespace

TexelFormat TexelFormat::fromBits(int x, int y, int z, int w, ChannelKind kind) {
    const int channels = w != 0 ? 4 : z != 0 ? 3 : y != 0 ? 2 : 1;
    if ((channels > 1 && y != x) || (channels > 2 && z != x) || (channels > 3 && w != x))
        fail("a texel's channels must have one width, but these have {}, {}, {} and {} bits", x, y,
             z, w);
    for (size_t type = 0; type < channelFacts.size(); ++type)
        if (channelFacts[type].kind == kind && channelFacts[type].bits == x)
            return TexelFormat{TexelType(type), channels}.checked();
    fail("no texture holds {}: integers have 8, 16 or 32 bits, and floats 16 or 32",
         channelName(kind, x));
}

ChannelKind TexelFormat::kind() const { return channelFacts.at(size_t(type)).kind; }

int TexelFormat::channelBytes() const { return channelFacts.at(size_t(type)).bits / 8; }

double TexelFormat::largestInteger() const {
    return double((1LL << (8 * channelBytes() - int{kind() == ChannelKind::Signed})) - 1);
}

std::string TexelFormat::name() const {
    const std::string channel = channelName(kind(), 8 * channelBytes());
    return channels == 1 ? channel : fmt::format("{}x{}", channel, channels);
}

TexelFormat TexelFormat::checked() const {
    if (channels != 1 && channels != 2 && channels != 4)
        fail("a texel has 1, 2 or 4 channels, not {}{}", channels,
             channels == 3 ? "; pad it to 4" : "");
    return *this;
}

}  // namespace lucivox
