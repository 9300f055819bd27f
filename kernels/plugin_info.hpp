#pragma once

// What a compiled plugin tells the host about itself. It holds no pointer, so that it reads the
// same from a CPU library and from a GPU.

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

/// Goes up whenever a compiled plugin would no longer fit the engine.
inline constexpr int renderInterfaceVersion = 2;

/// The kind of picture that a plugin makes, which sets the default colours and camera.
enum class Look {
    Matter,      ///< opacity is per length; all layers are mixed at each sample
    Projection,  ///< each layer gives a colour for the whole ray, and the colours add
    Section,     ///< as a projection, but seen square on and through the layer's window
};

enum class ParameterType {
    Number,
    Integer,
    Switch,
    Choice,
    Vector,
    Color,
    List,
    Texture,
    Prepared,
    PreparedCubemap
};

/// A parameter that takes any few numbers.
struct NumberList {
    static constexpr int most = 8;

    int count = 0;
    float values[most]{};
};

template <int Capacity>
struct Text {
    char letters[Capacity]{};

    constexpr Text() = default;
    template <int Length>
    constexpr Text(const char (&text)[Length]) {
        static_assert(Length <= Capacity, "this text is too long");
        for (int i = 0; i < Length; ++i) letters[i] = text[i];
    }
};

using ShortText = Text<48>;
using LongText = Text<200>;

struct ParameterInfo {
    ShortText name;
    LongText help;
    ShortText unit;
    LongText choices;  ///< with | between them
    ParameterType type{};
    int offset = 0;  ///< in the plugin's struct
    float min = -3e38f, max = 3e38f;
    Int3 size;  ///< of a prepared texture; zero for that of the first layer
};

/// The bytes of a plugin's struct.
struct alignas(16) ParameterBlock {
    Byte bytes[256];

    bool operator==(const ParameterBlock&) const = default;
};

struct PluginInfo {
    static constexpr int mostParameters = 24;

    int version = renderInterfaceVersion;  ///< first in every version
    ShortText name;
    LongText summary;
    Look look{};
    bool usesMap = false;  ///< whether it has a use for a march map

    bool walked = false;  ///< whether the engine walks its rays
    bool wantsStatistics = false;
    bool partsLayOver = false;
    int samples = 1;  ///< rays for each pixel, by default
    int parameterCount = 0;
    ParameterInfo parameters[mostParameters];
    ParameterBlock defaults{};
};

}  // namespace lucivox
