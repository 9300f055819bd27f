#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/texture/interpolation.hpp>

#include "probe.hpp"

using namespace lucivox;
using namespace lucivox::test;

namespace {

using Form = TextureQuery::Form;

template <class Texel, class Place, class Change>
LUCIVOX_KERNEL Texel sampleAs(const TextureView& texture, const TextureQuery& query, Place place,
                              Change dx, Change dy) {
    if (query.form == Form::Level) return sampleLevel<Texel>(texture, place, query.level);
    if (query.form == Form::Gradient) return sampleGradient<Texel>(texture, place, dx, dy);
    return sampleTexture<Texel>(texture, place);
}

template <class Number>
LUCIVOX_KERNEL Vec4<Number> answer(const TextureProbe& probe, const TextureQuery& query) {
    using Texel = Vec4<Number>;
    const TextureView& texture = probe.texture;
    const auto flat = [](auto v) { return Vec2{v.x, v.y}; };
    const auto line = [&](auto place) {
        return sampleAs<Texel>(texture, query, place, query.dx.x, query.dy.x);
    };
    const auto plane = [&](auto place) {
        return sampleAs<Texel>(texture, query, place, flat(query.dx), flat(query.dy));
    };
    const auto space = [&](auto place) {
        return sampleAs<Texel>(texture, query, place, query.dx, query.dy);
    };
    if (query.form == Form::Gather)
        return gatherTexels<Number>(texture, flat(query.at), query.channel);
    if (query.form == Form::Fetch) {
        if (probe.shape == ProbeShape::Line) return fetchTexel<Texel>(texture, query.index.x);
        if (probe.shape == ProbeShape::Plane) return fetchTexel<Texel>(texture, flat(query.index));
        return fetchTexel<Texel>(texture, query.index);
    }
    switch (probe.shape) {
        case ProbeShape::Line: return line(query.at.x);
        case ProbeShape::Plane: return plane(flat(query.at));
        case ProbeShape::Box: return space(query.at);
        case ProbeShape::LayeredLine: return line(inLayer(query.at.x, query.layer));
        case ProbeShape::LayeredPlane: return plane(inLayer(flat(query.at), query.layer));
        case ProbeShape::Cube: return space(towards(query.at));
        default: return space(inLayer(towards(query.at), query.layer));
    }
}

template <class Texel, Boundary Edge>
LUCIVOX_KERNEL void touchAs(const SurfaceProbe& probe, int index) {
    Texel& texel = *reinterpret_cast<Texel*>(probe.texels + index);
    const auto touch = [&](auto place) {
        if (probe.stores) {
            storeTexel<Texel, Edge>(probe.surface, place, texel);
        } else {
            texel = loadTexel<Texel, Edge>(probe.surface, place);
        }
    };
    const Int3 at = probe.places[index];
    switch (probe.shape) {
        case ProbeShape::Line: return touch(at.x);
        case ProbeShape::Plane: return touch(Int2{at.x, at.y});
        case ProbeShape::Box: return touch(at);
        case ProbeShape::LayeredLine: return touch(inLayer(at.x, at.z));
        default: return touch(inLayer(Int2{at.x, at.y}, at.z));
    }
}

template <Boundary Edge>
LUCIVOX_KERNEL void touchWith(const SurfaceProbe& probe, int index) {
    switch (probe.texelBytes) {
        case 1: return touchAs<Byte, Edge>(probe, index);
        case 2: return touchAs<short, Edge>(probe, index);
        case 4: return touchAs<int, Edge>(probe, index);
        case 8: return touchAs<Int2, Edge>(probe, index);
        default: return touchAs<TexelBits, Edge>(probe, index);
    }
}

}  // namespace

LUCIVOX_KERNEL void readTexture(const TextureProbe& probe, Int3 at) {
    const TextureQuery& query = probe.queries[at.x];
    probe.results[at.x] = probe.floats ? bitCast<TexelBits>(answer<float>(probe, query))
                                       : answer<unsigned>(probe, query);
}
LUCIVOX_EXPORT(readTexture);

LUCIVOX_KERNEL void interpolate(const InterpolationProbe& probe, Int3 at) {
    const auto both = [&](auto place) {
        probe.exact[at.x] = sampleExact<Float4>(probe.texture, place);
        probe.cubic[at.x] = sampleCubic<Float4>(probe.texture, place);
    };
    const Float3 place = probe.places[at.x];
    if (probe.dimensions == 1) both(place.x);
    if (probe.dimensions == 2) both(Float2{place.x, place.y});
    if (probe.dimensions == 3) both(place);
}
LUCIVOX_EXPORT(interpolate);

LUCIVOX_KERNEL void touchSurface(const SurfaceProbe& probe, Int3 at) {
    if (probe.boundary == Boundary::Trap) touchWith<Boundary::Trap>(probe, at.x);
    if (probe.boundary == Boundary::Clamp) touchWith<Boundary::Clamp>(probe, at.x);
    if (probe.boundary == Boundary::Zero) touchWith<Boundary::Zero>(probe, at.x);
}
LUCIVOX_EXPORT(touchSurface);

LUCIVOX_KERNEL void paint(const Paint& job, GridLanes at) {
    const Real4 color{toReal(at.x) / 8.f, toReal(at.y) / 8.f, at.z - 1.f, 1.f / 3};
    const Mask active = at.inside && at.x != at.y;
    if (job.isVolume) {
        storeColor(job.surface, Vec3<Int>{at.x, at.y, at.z}, color, active);
    } else {
        storeColor(job.surface, Vec2{at.x, at.y}, color, active);
    }
}
LUCIVOX_EXPORT(paint);

LUCIVOX_KERNEL void copyPackets(const PacketCopy& job, GridLanes at) {
    const Vec3<Int> index{at.x, at.y, at.z};
    const Real3 centre = Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + .5f;
    const Real4 texel = sampleTexture<Float4>(job.from, centre);
    const Real4 mixed{texel.y, texel.x, texel.z + fetchTexel(job.from, index),
                      texel.w + sampleExact(job.from, centre) +
                          loadTexel<float, Boundary::Zero>(job.addend, index)};
    storeTexel<Float4>(job.to, index, mixed, at.inside);
}
LUCIVOX_EXPORT(copyPackets);

LUCIVOX_KERNEL void convertHalves(const HalfConversions& job, Int3 at) {
    const Int halves = toHalfBits(Real(job.numbers[at.x]));
    job.halves[at.x] = laneOf(halves, laneCount - 1);
    job.back[at.x] = laneOf(fromHalfBits(halves), 0);
}
LUCIVOX_EXPORT(convertHalves);

LUCIVOX_KERNEL void countPoints(const GridCount& job, Int3 at) {
    ++job.counts[(at.z * job.size.y + at.y) * job.size.x + at.x];
}
LUCIVOX_EXPORT(countPoints);

LUCIVOX_TEXTURE(lookUpTable);

LUCIVOX_KERNEL void readSlot(const SlotProbe& probe, Int3 at) {
    const Float2 place = probe.places[at.x];
    probe.results[at.x] =
        probe.fetches ? fetchTexel(lookUpTable, toInt(place.x)) : sampleTexture(lookUpTable, place);
}
LUCIVOX_EXPORT(readSlot);
