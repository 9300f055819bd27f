#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Slice {
    enum class Filter { Nearest, Linear, Cubic };
    enum class Slab { Max, Min, Mean };

    static constexpr Look look = Look::Section;

    Float3 normal;
    float offset = 0;
    float thickness = 0;
    Slab slab = Slab::Max;
    Filter filter = Filter::Linear;

    static constexpr auto describe() {
        return Schema{
            "slice",
            "A plane through the camera's target, thin or as a slab",
            param("normal", &Slice::normal, "The plane's normal; 0,0,0 faces the camera"),
            param("offset", &Slice::offset, "Moves the plane along its normal").unit("length"),
            param("thickness", &Slice::thickness, "The slab's thickness")
                .range(0, huge)
                .unit("length"),
            param("slab", &Slice::slab, "What a slab shows of its values").choices("max|min|mean"),
            param("filter", &Slice::filter, "How values between voxels are found")
                .choices("nearest|linear|cubic")};
    }

    LUCIVOX_KERNEL Real reconstruct(const VoxelField& field, const Real3& at) const {
        if (filter == Filter::Nearest) return field.nearest(at);
        return filter == Filter::Cubic ? field.cubic(at) : field.linear(at);
    }

    LUCIVOX_KERNEL Color trace(const auto& view) const {
        const CameraView& camera = view.image.camera;
        const Float3 across = dot(normal, normal) > 0 ? normalize(normal) : -camera.forward;
        const Real pace = safeReciprocal(dot(across, view.line.direction));
        const Real middle =
            (dot(across, camera.target - view.line.origin) + offset / view.frame.voxelSize) * pace;
        const Real reach = abs(pace) * (.5f * thickness / view.frame.voxelSize);
        const Span span = view.span();
        const Real from = max(middle - reach, span.enter), to = min(middle + reach, span.leave);
        const Mask hit = view.active && from <= to;
        if (!anyLane(hit)) return {};
        if (thickness > 0 && !view.layer.holdsLabels)
            return select(hit, throughSlab(view, from, to, hit), Color{});
        return select(hit, view.sectionAt(clamp(middle, from, to)), Color{});
    }

    LUCIVOX_KERNEL Color throughSlab(const auto& view, Real from, Real to, Mask hit) const {
        const Real count = ceil((to - from) / view.frame.step + 1e-3f),
                   stride = (to - from) / count;
        Real best = -huge, sum = 0.f, found = 0.f;
        Color color;
        for (float i = 0; anyLane(hit && i < count); ++i) {
            const auto sample = view.sampleAt(from + stride * (i + .5f));
            const Mask counts = hit && i < count && !isNan(sample.level());
            sum += select(counts, sample.level(), Real(0.f));
            found += select(counts, 1.f, 0.f);
            const Real rank = slab == Slab::Min ? -sample.level() : sample.level();
            const Mask better = counts && rank > best;
            if (slab == Slab::Mean || !anyLane(better)) continue;
            best = select(better, rank, best);
            color = select(better, sample.color(), color);
        }
        return slab == Slab::Mean ? view.colormap(sum / found) : color;
    }
};

LUCIVOX_PLUGIN(Slice);
