#include <lucivox/render/prepared_scene.hpp>

#include <algorithm>
#include <glm/geometric.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/kernels/march_map.hpp>
#include <lucivox/render/plugin_textures.hpp>
#include <lucivox/render/shade_volume.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/presets.hpp>

namespace lucivox {
namespace {

constexpr double defaultStep = .5;
constexpr double mostSteps = 1 << 21;

/// The indices of the visible layers, then of the hidden ones that mask them.
std::vector<size_t> layersNeeded(const Scene& scene) {
    std::vector<size_t> needed;
    for (size_t i = 0; i < scene.layers.size(); ++i)
        if (scene.layers[i].visible) needed.push_back(i);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        if (!layer.visible || !layer.mask) continue;
        if (kindOf(scene.layers[*layer.mask]) != LayerKind::Labels)
            fail("layers[{}].mask: layer {} is not a label map; set its kind to \"labels\"", i,
                 *layer.mask);
        if (std::ranges::count(needed, *layer.mask) == 0) needed.push_back(*layer.mask);
    }
    return needed;
}

/// The mean and the standard deviation.
glm::dvec2 momentsOf(const Statistics& statistics) {
    double squares = 0;
    for (const double value : statistics.sample) squares += std::pow(value - statistics.mean, 2);
    return {statistics.mean, std::sqrt(squares / std::max<double>(statistics.sample.size(), 1))};
}

}  // namespace

PreparedScene::PreparedScene(Workshop& workshop, const Scene& scene,
                             std::shared_ptr<const RenderPlugin> plugin,
                             const std::list<PreparedScene>& earlier)
    : layers_{scene.layers},
      params_{scene.params},
      lighting_{scene.lighting},
      plugin_{std::move(plugin)},
      settings_{schema().settings(params_)},
      arguments_{settings_.block},
      space_{scene} {
    const double step = settings_.step.value_or(defaultStep);
    if (2 * space_.radius / step > mostSteps)
        fail(
            "the scene is {:.3g} of its smallest spacing across, but the limit is {} steps; is a "
            "voxel size wrong?",
            2 * space_.radius, mostSteps);

    const std::vector<size_t> needed = layersNeeded(scene);
    for (const size_t index : needed)
        parts_.push_back(prepareLayer(workshop, scene, index, earlier));
    // Optional caches come last, and so give way to what is needed.
    const bool cached =
        workshop.device.backend() == Backend::Cuda && plugin_->usesGradients(settings_.block);
    for (const Part& part : parts_)
        if (cached) part.look->recipe().volume->cacheGradients(workshop, *part.relief);

    std::vector<LayerView> views(std::max<size_t>(needed.size(), 1));
    views_ = workshop.buffer("layers", uint64_t{views.size() * sizeof(LayerView)});
    for (size_t i = 0; i < needed.size(); ++i) {
        const Layer& layer = layers_[needed[i]];
        views[i] = viewOf(layer, parts_[i]);
        views[i].index = static_cast<int>(i);
        if (!cached) views[i].cache = GradientCache::None;
        if (layer.mask)
            views[i].mask = views_->pointer<LayerView>() +
                            (std::ranges::find(needed, *layer.mask) - needed.begin());
    }
    views_->upload(views);

    frame_ = {.layerCount = static_cast<int>(std::ranges::count_if(layers_, &Layer::visible)),
              .layers = views_->pointer<LayerView>(),
              .first = views[0],
              .lighting = lightingView(scene),
              .step = static_cast<float>(step),
              .longestStride = static_cast<float>(settings_.step ? 1 : longestStride / step),
              .trustedSteps = static_cast<float>(longestStride / step),
              .stepsPerCode = static_cast<float>(1 / (strideCodesPerVoxel * step)),
              .voxelSize = static_cast<float>(space_.voxelSize),
              .centre = toFloat3(space_.centre),
              .reach = toFloat3(space_.reach)};
    textures_ = makePluginTextures(workshop, *plugin_, params_, frame_, arguments_);
    // A plugin that owns its rays casts its own shadows.
    if (schema().look == Look::Matter && schema().walked &&
        (lighting_.shadows || lighting_.occlusion > 0))
        textures_.push_back(makeShadeVolume(workshop, *plugin_, arguments_, lighting_, frame_));
    kernel_ = plugin_->renderKernel(variant());
}

PreparedScene::Part PreparedScene::prepareLayer(Workshop& workshop, const Scene& scene,
                                                size_t index,
                                                const std::list<PreparedScene>& earlier) const {
    const Layer& layer = scene.layers[index];
    const Look look = schema().look;
    const auto reusable = [&](auto suits) {
        std::shared_ptr<const DeviceLook> found;
        const auto search = [&](const PreparedScene& other) {
            for (const Part& part : other.parts_)
                if (suits(part.look->recipe())) found = part.look;
        };
        search(*this);
        std::ranges::for_each(earlier, search);
        return found;
    };

    LookRecipe recipe{.plugin = plugin_,
                      .settings = settings_,
                      .opacity = layer.visible ? opacityOf(scene, index, look) : 1,
                      .voxelSize = space_.voxelSize,
                      .steadySteps = layer.mask || layer.gradientOpacity || layer.volume->colors()};
    const auto sibling =
        reusable([&](const LookRecipe& other) { return other.volume->holds(layer); });
    recipe.volume = sibling ? sibling->recipe().volume : withContext(nameOf(layer), [&] {
        return std::make_shared<DeviceVolume>(workshop, layer.volume, kindOf(layer));
    });
    if (schema().wantsStatistics) recipe.moments = momentsOf(layer.volume->statistics());
    if (kindOf(layer) == LayerKind::Labels) {
        recipe.labels = labelsOf(layer);
        recipe.labelUnit = typicalLength(layer.volume->info()) / 20;
    } else {
        recipe.transfer = transferOf(scene, index, look);
    }

    Part part{reusable([&](const LookRecipe& other) { return other == recipe; })};
    // Only matter is lit, so flat looks spare labels the work of finding their surfaces.
    part.relief = recipe.volume->relief(
        workshop, look == Look::Matter ? recipe.labels : std::vector<Label>{});
    if (!part.look) part.look = std::make_shared<DeviceLook>(workshop, std::move(recipe));
    return part;
}

LayerView PreparedScene::viewOf(const Layer& layer, const Part& part) const {
    LayerView view = part.look->view();
    space_.place(layer, view);
    view.outline = layer.outline && view.holdsLabels;
    view.relief = part.relief->field->view();
    if (part.relief->gradients) {
        view.gradients = part.relief->gradients->view();
        view.cache = part.relief->pack ? GradientCache::WithValues : GradientCache::Alone;
        const glm::dvec2 pack = part.relief->pack.value_or(glm::dvec2{1, 0});
        view.unpack = {static_cast<float>(1 / pack.x), static_cast<float>(-pack.y / pack.x)};
    }
    const double spacing = smallestSpacing(layer.volume->info());
    view.reliefScale = static_cast<float>(part.relief->scale * spacing / space_.voxelSize);
    const glm::dvec2 values = part.look->recipe().volume->valueRange();
    const double slopeScale = (values.y - values.x) / (2 * spacing * part.relief->scale);
    view.slopeScale = static_cast<float>(slopeScale);
    view.gradientOpacity = {0, 1};
    if (const auto& ramp = layer.gradientOpacity) {
        const double width =
            std::max(ramp->y - ramp->x, 1e-6 * ramp->y + 1e-20 * std::abs(slopeScale));
        view.gradientOpacity = {static_cast<float>(std::abs(slopeScale) / width),
                                static_cast<float>(-ramp->x / width)};
    }
    return view;
}

Variant PreparedScene::generalVariant() const {
    return frame_.layerCount == 1 && schema().look == Look::Matter ? Variant::Single
                                                                   : Variant::Many;
}

Variant PreparedScene::variant() const {
    if (frame_.layerCount != 1) return generalVariant();
    const LayerView& layer = frame_.first;
    const bool extras = layer.hasColors || layer.holdsLabels || layer.mask ||
                        layer.planeCount > 0 || layer.transfer.knots ||
                        layer.gradientOpacity.scale != 0 || lighting_ != Lighting{};
    return extras ? generalVariant() : Variant::Plain;
}

bool PreparedScene::serves(const Scene& scene, const RenderPlugin& plugin) const {
    return plugin_.get() == &plugin && params_ == scene.params && lighting_ == scene.lighting &&
           layers_ == scene.layers;
}

bool PreparedScene::isAbout(const Scene& scene) const {
    return std::ranges::all_of(layers_, [&](const Layer& layer) {
        return std::ranges::count(scene.layers, layer.volume, &Layer::volume) > 0;
    });
}

void PreparedScene::draw(const ImageView& image, Int2 size) const {
    launch(*kernel_, {size.x, size.y, 1}, RenderArguments{frame_, image, arguments_},
           {GridSplit::ImageTiles});
}

void PreparedScene::drawCounting(const ImageView& image, Int2 size, const Buffer& tally) const {
    RenderArguments arguments{frame_, image, arguments_};
    arguments.frame.tally = tally.pointer<unsigned long long>();
    launch(plugin_->renderKernel(generalVariant()), {size.x, size.y, 1}, arguments,
           {GridSplit::ImageTiles});
}

}  // namespace lucivox
