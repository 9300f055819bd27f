#include "box_filter.hpp"

#include <lucivox/kernels/export.hpp>
#include <lucivox/kernels/surface.hpp>
#include <lucivox/kernels/texture.hpp>

using namespace lucivox;

LUCIVOX_KERNEL void boxSum(const BoxFilter& filter, Int3 at) {
    float sum = 0;
    for (int y = at.y - filter.radius; y <= at.y + filter.radius; ++y)
        for (int x = at.x - filter.radius; x <= at.x + filter.radius; ++x)
            sum += sampleTexture(filter.input, Float2{x + .5f, y + .5f});
    storeTexel<float>(filter.output, Int2{at.x, at.y}, sum);
}
LUCIVOX_EXPORT(boxSum);
