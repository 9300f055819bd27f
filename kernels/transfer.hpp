#pragma once

#include <lucivox/kernels/frame.hpp>
#include <lucivox/kernels/lanes.hpp>

namespace lucivox {

/// Premultiplied: `rgb` is the light that reaches the eye, `alpha` the share of the background
/// hidden.
struct Color {
    Real3 rgb;
    Real alpha = 0.f;
};

/// `front` laid over `back`.
LUCIVOX_KERNEL Color over(const Color& front, const Color& back) {
    const Real clear = 1.f - front.alpha;
    return {front.rgb + back.rgb * clear, front.alpha + back.alpha * clear};
}

/// What a transfer function makes of a value.
template <class T>
struct MatterOf {
    Vec3<T> color;
    T opacity{};     ///< as the transfer function gives it
    T extinction{};  ///< per voxel: a length d lets exp(-extinction * d) through
};
using Matter = MatterOf<Real>;

/// The table entry of a raw value, with its fraction. NaN gives 0.
template <Variant Kind, class T>
LUCIVOX_KERNEL T placeOf(const TransferView& transfer, T raw) {
    T place = transfer.place(raw);
    if (takesAnyLayer<Kind> && transfer.knots) {
        auto below = toInt(T(0.f));
        for (int span = transfer.knotCount - 1; span > 1; span -= span / 2)
            below = select(lookUp(transfer.knots, below + span / 2) < raw, below + span / 2, below);
        const T from = lookUp(transfer.knots, below), to = lookUp(transfer.knots, below + 1);
        place = transfer.place(toReal(below) + (raw - from) / (to - from));
    }
    return select(isNan(raw), T(0.f), clamp(place, 1.f, transfer.lastPlace));
}

template <class T>
LUCIVOX_KERNEL MatterOf<T> matterAt(const TransferView& transfer, T place) {
    const auto split = splitWhole(place);
    const auto entry = lookUp(transfer.entries, split.index);
    const auto lowBits = [&](T packed) {
        return toReal(bitCast<decltype(split.index)>(packed) & 4095) * (1.f / 4095);
    };
    return {{entry.z, lowBits(entry.z), entry.w},
            lowBits(entry.w),
            max(entry.x + entry.y * (place - split.whole), T(0.f))};
}

}  // namespace lucivox
