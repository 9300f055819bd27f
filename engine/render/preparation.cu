// Kernels that run when a volume or its look changes, not for each frame.

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/march_map.hpp>
#include <lucivox/kernels/surface.hpp>
#include <lucivox/kernels/voxel_fetch.hpp>
#include <lucivox/render/preparation.hpp>

using namespace lucivox;

LUCIVOX_KERNEL Byte lesser(Byte a, Byte b) { return a < b ? a : b; }

/// Eight empty cubes of side m, `offset` apart, make one of side m + offset, if m >= offset.
/// The first pass also shortens each stride to that of the blocks which it may run into.
LUCIVOX_KERNEL void spreadCodes(const SpreadArguments& job, Int3 at) {
    const Int3 count = job.count;
    const int octant = at.z / count.z, z = at.z % count.z;
    const auto ahead = [&](int axis) {
        return (octant >> axis & 1) != 0 ? -job.offset : job.offset;
    };
    const int nextY = clamp(at.y + ahead(1), 0, count.y - 1),
              nextZ = clamp(z + ahead(2), 0, count.z - 1);
    const Byte beyondRow =
        static_cast<unsigned>(at.x + ahead(0)) < static_cast<unsigned>(count.x) ? 0 : 255;
    const auto row = [&](int y, int slice) {
        return job.from + ((job.first ? slice : slice + octant * count.z) * count.y + y) *
                              static_cast<long long>(count.x);
    };
    const auto pair = [&](const Byte* codes) {
        return lesser(codes[at.x], (codes + ahead(0))[at.x] | beyondRow);
    };
    const Byte least = lesser(lesser(pair(row(at.y, z)), pair(row(nextY, z))),
                              lesser(pair(row(at.y, nextZ)), pair(row(nextY, nextZ))));
    const Byte own = row(at.y, z)[at.x], grown = least + job.offset;
    const Byte firstOnly = job.first ? emptyCode : 0, enough = emptyCode + job.offset;
    const Byte kept = own < firstOnly ? least : own;
    (job.to + (at.z * count.y + at.y) * static_cast<long long>(count.x))[at.x] =
        least >= enough && grown > kept ? grown : kept;
}
LUCIVOX_EXPORT(spreadCodes);

LUCIVOX_KERNEL void cacheGradients(const GradientArguments& job, GridLanes at) {
    const Real3 centre = Real3{toReal(at.x), toReal(at.y), toReal(at.z)} + .5f;
    Real3 gradient = job.toTexels.transposed(fetchDifferences(job.relief, centre, at.inside));
    // What would overflow half precision keeps its direction.
    gradient *= 6e4f / max(largest(perAxis([](Real x) { return abs(x); }, gradient)), 6e4f);
    storeColor(job.gradients, Vec3<Int>{at.x, at.y, at.z},
               Real4{gradient.x, gradient.y, gradient.z, 0.f}, at.inside);
}
LUCIVOX_EXPORT(cacheGradients);
