#include <lucivox/render/conformance.hpp>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/render/image_error.hpp>

namespace lucivox {
namespace {

struct Trial {
    std::string name;
    Scene scene;
};

template <class T>
std::shared_ptr<const Volume> generate(VoxelType type, double spacing, auto field) {
    constexpr int side = 48;
    std::vector<T> values(side * side * side);
    for (int i = 0; i < std::ssize(values); ++i)
        values[i] =
            field(glm::dvec3{i % side, i / side % side, i / side / side} - (side - 1) / 2.0);
    const VolumeInfo info{.indexToWorld = scale(glm::dmat4{1}, glm::dvec3{spacing})};
    return std::make_shared<Volume>(copyVoxels(values.data(), type, Index3{side}), info);
}

/// Two soft balls in empty space.
double blobs(glm::dvec3 p) {
    const auto ball = [&](glm::dvec3 centre, double radius) {
        return std::max(1 - distance(p, centre) / radius, 0.0);
    };
    return 1000 * (ball({-6, 2, 1}, 14) + .7 * ball({11, -5, -2}, 9));
}

std::vector<Trial> trialsFor(const std::string& plugin) {
    const TransferFunction transfer{{{0, {.2, .1, .6}}, {500, {1, .5, .1}}, {1000, {1, 1, 1}}},
                                    {{50, 0}, {1000, .6}}};
    const Layer whole{.transfer = transfer, .volume = generate<uint16_t>(VoxelType::U16, 1, blobs)};
    const Layer gappy{.transfer = transfer,
                      .clip = {.planes = {{{24, 24, 32}, {.2, .3, 1}}}},
                      .volume = generate<float>(VoxelType::F32, 1, [](glm::dvec3 p) {
                          return p.x > 12 ? NAN : blobs(p);
                      })};
    const Layer labels{.kind = LayerKind::Labels,
                       .volume = generate<uint8_t>(VoxelType::U8, .75, [](glm::dvec3 p) {
                           return length(p) > 12 ? 0 : p.y > 0 ? 3 : 7;
                       })};
    const auto scene = [&](std::vector<Layer> layers) {
        return Scene{.layers = std::move(layers), .plugin = plugin, .size = {97, 71}};
    };
    return {{"one layer", scene({whole})},
            {"a clipped layer with NaNs", scene({gappy})},
            {"a layer with labels", scene({whole, labels})}};
}

/// The values at the edges of what a parameter allows.
std::vector<ParameterValue> extremesOf(const ParameterSpec& spec) {
    if (spec.type == ParameterType::Switch) return {true, false};
    if (spec.type == ParameterType::Choice) return {spec.choices.begin(), spec.choices.end()};
    std::vector<ParameterValue> values;
    const bool single = spec.type == ParameterType::Number || spec.type == ParameterType::Integer;
    for (const auto& end : {spec.min, spec.max})
        if (end) values.push_back(single ? ParameterValue{*end} : std::vector<double>(3, *end));
    return values;
}

void requireFinite(Renderer& renderer, Scene scene) {
    scene.samples = std::min(renderer.passCount(scene), 4);
    const FloatImage image = renderer.renderFloat(scene);
    const auto bad = std::ranges::find_if(
        image.pixels, [](glm::vec4 p) { return !std::isfinite(p.x + p.y + p.z + p.w); });
    if (const auto at = bad - image.pixels.begin(); bad != image.pixels.end())
        fail("pixel {},{} is not a finite number", at % image.size.x, at / image.size.x);
}

void requireWithin(const Image& a, const Image& b, int steps) {
    if (const int largest = compareImages(a, b).largest; largest > steps)
        fail("pixels differ by up to {} of 255", largest);
}

}  // namespace

std::vector<CheckResult> checkPlugin(const std::string& plugin, Renderer& cpu, Renderer* gpu) {
    const std::vector<Trial> trials = trialsFor(plugin);
    std::vector<CheckResult> results;
    const auto check = [&](const std::string& claim,
                           const std::function<void(Renderer&, const Scene&)>& test) {
        CheckResult& result = results.emplace_back(CheckResult{claim});
        try {
            for (Renderer* renderer : {&cpu, gpu})
                for (const Trial& trial : renderer ? std::span{trials} : std::span<const Trial>{})
                    withContext(fmt::format("{}, on {}", trial.name,
                                            backendName(renderer->device().backend())),
                                [&] { test(*renderer, trial.scene); });
        } catch (const Error& error) {
            result = {claim, CheckResult::Verdict::Failed, error.what()};
        }
    };

    check("Output is finite", requireFinite);
    check("Something is drawn", [](Renderer& renderer, Scene scene) {
        // The smallest value along a ray is the background, so that must show too.
        scene.layers[0].transfer.opacity.front().opacity = .2;
        if (compareImages(renderer.render(scene), Image{scene.size}).largest == 0)
            fail("the image is black");
    });
    check("A second run gives the same image", [](Renderer& renderer, const Scene& scene) {
        requireWithin(renderer.render(scene), renderer.render(scene), 0);
    });
    check("Skipping changes nothing", [](Renderer& renderer, Scene scene) {
        scene.params["step"] = .5;
        const Image skipped = renderer.render(scene);
        scene.params["skipping"] = false;
        requireWithin(skipped, renderer.render(scene), 1);
    });
    check("Output is finite at the ends of each parameter's range",
          [&](Renderer& renderer, const Scene& scene) {
              for (const ParameterSpec& spec : renderer.plugins().find(plugin)->schema().parameters)
                  for (const ParameterValue& value :
                       spec.offset ? extremesOf(spec) : std::vector<ParameterValue>{}) {
                      Scene varied = scene;
                      varied.params[spec.name] = value;
                      withContext(spec.name + "=" + formatValue(value),
                                  [&] { requireFinite(renderer, varied); });
                  }
          });
    check("CUDA agrees with the CPU", [&](Renderer& renderer, const Scene& scene) {
        if (&renderer == &cpu) return;
        // Paths that scatter part ways at the first rounding, and leave their noise.
        const double wanted = cpu.passCount(scene) > 1 ? 25 : 40;
        const double decibels = compareImages(cpu.render(scene), renderer.render(scene)).decibels;
        if (decibels < wanted) fail("they agree to {:.1f} dB, not {}", decibels, wanted);
    });
    if (!gpu)
        results.back() = {results.back().claim, CheckResult::Verdict::Skipped, "there is no GPU"};
    return results;
}

}  // namespace lucivox
