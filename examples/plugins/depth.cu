// Owns the whole ray, in plain scalar code. Write it to an .npy file to get depths as numbers.
#define LUCIVOX_SCALAR
#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Depth {
    float threshold = .3f;

    static constexpr auto describe() {
        return Schema{
            "depth", "How near the first bright sample is, from 0 at the back to 1",
            param("threshold", &Depth::threshold, "The level that stops a ray").range(0, 1)};
    }

    LUCIVOX_KERNEL Color trace(const auto& view) const {
        const Span span = view.span();
        for (int i = 0;; ++i) {
            const float distance = span.enter + toReal(i) * view.frame.step;
            if (distance >= span.leave) return {};
            if (view.sampleAt(distance).brightness() <= threshold) continue;
            const float nearness = .5f - .5f * distance / length(view.frame.reach);
            return {{nearness, nearness, nearness}, 1};
        }
    }
};

LUCIVOX_PLUGIN(Depth);
