#define LUCIVOX_SCALAR
#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/texture/half.hpp>
#include <lucivox/texture/mip_reduction.hpp>
#include <lucivox/texture/srgb.hpp>

using namespace lucivox;

namespace {

/// The source texels under one smaller texel, along one axis. Lengths are in units of 1 / `to`
/// source texels, so that they are whole numbers for odd sizes too.
struct Coverage {
    int index, from, to;

    LUCIVOX_KERNEL int first() const { return index * from / to; }
    LUCIVOX_KERNEL int last() const { return ((index + 1) * from - 1) / to; }
    LUCIVOX_KERNEL double overlap(int source) const {
        return min((source + 1) * to, (index + 1) * from) - max(source * to, index * from);
    }
};

LUCIVOX_KERNEL long long offsetOf(Int3 at, Int3 size, int channels) {
    return ((static_cast<long long>(at.z) * size.y + at.y) * size.x + at.x) * channels;
}

template <class Stored, class Decode, class Encode>
LUCIVOX_KERNEL void average(const MipReduction& job, Int3 at, int channel, Decode decode,
                            Encode encode) {
    const Coverage xs{at.x, job.fromSize.x, job.toSize.x}, ys{at.y, job.fromSize.y, job.toSize.y},
        zs{at.z, job.fromSize.z, job.toSize.z};
    const Stored* const from = static_cast<const Stored*>(job.from) + channel;
    double sum = 0;
    for (int z = zs.first(); z <= zs.last(); ++z)
        for (int y = ys.first(); y <= ys.last(); ++y)
            for (int x = xs.first(); x <= xs.last(); ++x)
                sum += xs.overlap(x) * ys.overlap(y) * zs.overlap(z) *
                       decode(from[offsetOf({x, y, z}, job.fromSize, job.channels)]);
    static_cast<Stored*>(job.to)[offsetOf(at, job.toSize, job.channels) + channel] =
        static_cast<Stored>(encode(sum / (double(xs.from) * ys.from * zs.from)));
}

/// Ties go to the even number, so that a chain of levels does not drift upwards.
LUCIVOX_KERNEL double nearestWhole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

template <class Stored>
LUCIVOX_KERNEL void averageNumbers(const MipReduction& job, Int3 at, int channel) {
    average<Stored>(
        job, at, channel, [](Stored value) { return value; },
        [](double mean) { return isSame<Stored, float> ? mean : nearestWhole(mean); });
}

LUCIVOX_KERNEL void averageChannel(const MipReduction& job, Int3 at, int channel) {
    if (channel < job.srgbChannels)
        return average<Byte>(
            job, at, channel, [](Byte code) { return srgbToLight(code / 255.f); },
            [](double light) { return nearestWhole(255 * lightToSrgb(float(light))); });
    switch (job.type) {
        case TexelType::U8: return averageNumbers<Byte>(job, at, channel);
        case TexelType::I8: return averageNumbers<signed char>(job, at, channel);
        case TexelType::U16: return averageNumbers<unsigned short>(job, at, channel);
        case TexelType::I16: return averageNumbers<short>(job, at, channel);
        case TexelType::U32: return averageNumbers<unsigned>(job, at, channel);
        case TexelType::I32: return averageNumbers<int>(job, at, channel);
        case TexelType::F32: return averageNumbers<float>(job, at, channel);
        case TexelType::F16:
            return average<unsigned short>(
                job, at, channel, [](int bits) { return fromHalfBits(bits); },
                [](double mean) { return toHalfBits(float(mean)); });
    }
}

}  // namespace

LUCIVOX_KERNEL void reduceLevel(const MipReduction& job, Int3 at) {
    for (int channel = 0; channel < job.channels; ++channel) averageChannel(job, at, channel);
}
LUCIVOX_EXPORT(reduceLevel);
