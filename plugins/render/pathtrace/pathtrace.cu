#include <lucivox/plugin.hpp>

using namespace lucivox;

/// Flies until the optical depth runs out, and notes what it has then run into.
struct Flight {
    static constexpr int run = 1;

    float surfaces;

    struct Ray {
        Real depth;  ///< left to go; negative once it has scattered
        Real pick;   ///< a random number, which chooses among the layers
        Real distance = 0.f, extinction = 0.f;
        Real3 albedo, normal;
    };

    LUCIVOX_KERNEL Ray add(Ray ray, const auto& sample) const {
        const Real extinction = sample.unlit().extinction;
        ray.depth -= extinction * sample.length();
        if (!anyLane(sample.active() && ray.depth < 0.f)) return ray;
        ray.distance = sample.distance() + .5f * sample.length() + ray.depth / extinction;
        ray.extinction = extinction;
        Real passed = 0.f;
        sample.forEachLayer([&](const auto& layer) {
            const Matter matter = layer.unlit();
            const Mask here = layer.active() && matter.extinction > 0.f,
                       chosen = here && passed <= ray.pick * extinction;
            ray.albedo = select(chosen, matter.color, ray.albedo);
            if (surfaces > 0) ray.normal = select(chosen, layer.normal(), ray.normal);
            passed += select(here, matter.extinction, Real(0.f));
        });
        return ray;
    }

    LUCIVOX_KERNEL Mask done(const Ray& ray) const { return ray.depth < 0.f; }
};

struct PathTrace {
    static constexpr Look look = Look::Matter;
    static constexpr int samples = 64;
    static constexpr float gamma = 2.2f;

    int bounces = 6;
    float surfaces = 1, exposure = 1, softbox = 1;
    Float3 sky{.78f, .85f, 1}, ground{.34f, .3f, .28f};
    TextureView surroundings;

    static constexpr auto describe() {
        return Schema{
            "pathtrace",
            "Light that scatters many times: slow, and lifelike",
            param("bounces", &PathTrace::bounces, "How often light may scatter").range(1, 1000),
            param("surfaces", &PathTrace::surfaces,
                  "How far dense matter reflects as a matt surface")
                .range(0, 1),
            param("exposure", &PathTrace::exposure, "Multiplies the light before tone mapping")
                .range(0, 16),
            param("sky", &PathTrace::sky, "The light from above").color(),
            param("ground", &PathTrace::ground, "The light from below").color(),
            param("softbox", &PathTrace::softbox, "A broad lamp above the camera's left shoulder")
                .range(0, 10),
            preparedCubemap(&PathTrace::surroundings, 32)};
    }

    /// The surroundings turn with the camera: x is right, y is up, and z is towards the viewer.
    LUCIVOX_KERNEL Real4 prepare(const Preparation& at) const {
        const Real3 direction = normalize(at.place);
        const Real lamp =
            5 * softbox * exp(7.f * (dot(direction, normalize(Float3{-.6f, .6f, .55f})) - 1.f));
        const Real3 light =
            linear(mix(ground, sky, saturate(.5f + direction.y))) + Float3{1, .94f, .85f} * lamp;
        return {light.x, light.y, light.z, 0.f};
    }

    LUCIVOX_KERNEL Color trace(const auto& view) const {
        const LightingView& lighting = view.frame.lighting;
        Random random = view.random();
        const auto fly = [&](const Line& line, Mask active) {
            return view.along(line, active)
                .march(Flight{surfaces}, Flight::Ray{-log(1.f - random.next()), random.next()});
        };
        Color result;
        Real3 carried{1.f, 1.f, 1.f};
        Line line = view.line;
        Mask going = view.active;
        for (int bounce = 0; anyLane(going); ++bounce) {
            const Flight::Ray event = fly(line, going);
            const Mask scatters = going && event.depth < 0.f, escapes = going && !scatters;
            if (bounce == 0) result.alpha = select(scatters, 1.f, 0.f);
            if (bounce > 0 && anyLane(escapes))
                result.rgb += select(escapes, carried * lightFrom(view, line.direction), Real3{});
            going = scatters && bounce < bounces;

            const Mask surface = dot(event.normal, event.normal) > .5f &&
                                 random.next() < surfaces * saturate(4.f * event.extinction);
            const Real3 normal = select(surface, event.normal, Real3{});
            const Real3 origin = line.at(event.distance) + normal * 1.5f;
            carried *= linear(event.albedo);
            for (int i = 0; i < lighting.lightCount && anyLane(going); ++i) {
                const Real3 towards = normalize(lighting.directions[i] + random.direction() * .05f);
                const Real share = select(surface, max(dot(normal, towards), 0.f), Real(.25f));
                const Mask sees =
                    going && fly({origin, towards}, going && share > 0.f).depth >= 0.f;
                result.rgb += select(sees, carried * lighting.colors[i] * share, Real3{});
            }
            // A sphere about the normal's tip gives the cosine's distribution.
            line = {origin, normalize(normal * 1.001f + random.direction())};
            const Real survival = min(2.f * largest(carried), 1.f);
            going = going && random.next() < survival;
            carried *= 1.f / max(survival, 1e-6f);
        }
        return result;
    }

    LUCIVOX_KERNEL Real3 lightFrom(const auto& view, const Real3& direction) const {
        const CameraView& camera = view.image.camera;
        const Real3 turned{dot(direction, camera.right), dot(direction, camera.up),
                           -dot(direction, camera.forward)};
        const Real4 light = sampleTexture<Float4>(surroundings, towards(turned));
        return {light.x, light.y, light.z};
    }

    LUCIVOX_KERNEL static Real3 linear(const Real3& color) {
        return perAxis([](Real x) { return pow(max(x, 0.f), Real(gamma)); }, color);
    }

    /// Tone mapping: highlights roll off instead of clipping.
    LUCIVOX_KERNEL Color develop(const Color& mean) const {
        const Real3 light = mean.rgb * (1.5f * exposure / max(mean.alpha, 1e-6f));
        return {
            perAxis([](Real x) { return pow(1.f - exp(-x), Real(1 / gamma)); }, light) * mean.alpha,
            mean.alpha};
    }

    LUCIVOX_KERNEL bool ignores(const Block& block) const { return block.clear; }
    LUCIVOX_KERNEL bool usesGradients() const { return surfaces > 0; }
    LUCIVOX_KERNEL float stride(const Block& block) const { return strideFor(block.unevenness); }
};

LUCIVOX_PLUGIN(PathTrace);
