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

std::shared_ptr<DeviceVolume> volumeFor(const Layer& layer, const SpareParts& spare) {
    const auto found =
        std::ranges::find_if(spare.volumes, [&](const auto& one) { return one->holds(layer); });
    return found == spare.volumes.end() ? nullptr : *found;
}

/// Projections pass it over: the gradient at a ray's peak is a matter of chance, and would speckle.
bool fadesByGradient(const Layer& layer, Look look) {
    return layer.gradientOpacity && look != Look::Projection;
}

/// See takesAnyLayer.
bool hasExtras(const LayerView& layer) {
    return layer.hasColors || layer.holdsLabels || layer.mask || layer.transfer.knots ||
           layer.gradientOpacity.scale != 0;
}

/// The mean and the standard deviation.
glm::dvec2 momentsOf(const Statistics& statistics) {
    double squares = 0;
    for (const double value : statistics.sample) squares += std::pow(value - statistics.mean, 2);
    return {statistics.mean, std::sqrt(squares / std::max<double>(statistics.sample.size(), 1))};
}

}  // namespace

PreparedScene::PreparedScene(Workshop& workshop, const Scene& scene,
                             std::shared_ptr<const RenderPlugin> plugin, SpareParts spare)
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

    const Needs needs = plugin_->needs(settings_.block);
    if (needs.panels.x > 0) panels_.emplace(workshop.device, needs.panels);

    const std::vector<size_t> needed = layersNeeded(scene);
    prepareVolumes(workshop, needed, spare);
    for (const size_t index : needed) parts_.push_back(prepareLayer(workshop, scene, index, spare));
    // Optional caches come last, and so give way to what is needed.
    const auto cached = [&](size_t i) {
        return workshop.device.backend() == Backend::Cuda &&
               (needs.gradients || fadesByGradient(layers_[needed[i]], schema().look));
    };
    for (size_t i = 0; i < needed.size(); ++i)
        if (cached(i)) parts_[i].look->recipe().volume->cacheGradients(workshop, *parts_[i].relief);

    std::vector<LayerView> views(std::max<size_t>(needed.size(), 1));
    views_ = workshop.buffer("layers", uint64_t{views.size() * sizeof(LayerView)});
    for (size_t i = 0; i < needed.size(); ++i) {
        const Layer& layer = layers_[needed[i]];
        views[i] = viewOf(layer, parts_[i]);
        views[i].index = static_cast<int>(i);
        if (!cached(i)) views[i].cache = GradientCache::None;
        if (layer.mask)
            views[i].mask = views_->pointer<LayerView>() +
                            (std::ranges::find(needed, *layer.mask) - needed.begin());
        views[i].simple = !hasExtras(views[i]) && !views[i].pages.table;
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
    textures_ = makePluginTextures(workshop, *plugin_, params_, paging(), frame_, arguments_);
    if (castsShade())
        textures_.push_back(
            makeShadeVolume(workshop, *plugin_, arguments_, lighting_, paging(), frame_));
    kernel_ = plugin_->renderKernel(variant(workshop.device.backend()));
}

bool PreparedScene::castsShade() const {
    // A plugin that owns its rays casts its own shadows.
    return schema().look == Look::Matter && schema().walked &&
           (lighting_.shadows || lighting_.occlusion > 0);
}

void PreparedScene::offer(SpareParts& spare) const {
    for (const Part& part : parts_) {
        spare.looks.push_back(part.look);
        spare.volumes.push_back(part.look->recipe().volume);
    }
}

void PreparedScene::prepareVolumes(Workshop& workshop, const std::vector<size_t>& needed,
                                   SpareParts& spare) const {
    struct Missing {
        const Layer* layer;
        TexelSource source;
        uint64_t bytes;
    };
    std::vector<Missing> missing;
    for (const size_t index : needed) {
        const Layer& layer = layers_[index];
        const auto alike = [&](const Missing& other) {
            return other.layer->volume == layer.volume && other.source.kind() == kindOf(layer);
        };
        if (volumeFor(layer, spare) || std::ranges::any_of(missing, alike)) continue;
        auto source =
            withContext(nameOf(layer), [&] { return TexelSource{layer.volume, kindOf(layer)}; });
        const uint64_t bytes = DeviceVolume::wholeBytes(workshop, source);
        missing.push_back({&layer, std::move(source), bytes});
    }

    // The smallest first, each with an even share of what is left, so that the largest get the
    // rest.
    std::ranges::sort(missing, {}, &Missing::bytes);
    uint64_t room = workshop.resources.room();
    const uint64_t forTables =
        std::min<uint64_t>(room * spare.forTables, (4 << 20) * needed.size());
    room -= castsShade() ? std::min(room / 4 * 3, forTables + shadeVolumeBytes(lighting_))
                         : std::min(room / 2, forTables);
    size_t left = missing.size();
    for (Missing& one : missing) {
        const uint64_t bytes = std::min(one.bytes, room / left--);
        room -= bytes;
        spare.volumes.push_back(withContext(nameOf(*one.layer), [&] {
            return std::make_shared<DeviceVolume>(workshop, std::move(one.source), bytes);
        }));
    }
}

PreparedScene::Part PreparedScene::prepareLayer(Workshop& workshop, const Scene& scene,
                                                size_t index, SpareParts& spare) const {
    const Layer& layer = scene.layers[index];
    const Look look = schema().look;
    LookRecipe recipe{
        .volume = volumeFor(layer, spare),
        .plugin = plugin_,
        .settings = settings_,
        .opacity = layer.visible ? opacityOf(scene, index, look) : 1,
        .voxelSize = space_.voxelSize,
        .addsToOthers = look == Look::Projection && scene.layers.size() > 1,
        .steadySteps = layer.mask || fadesByGradient(layer, look) || layer.volume->colors(),
        .masked = layer.mask.has_value()};
    if (schema().wantsStatistics) recipe.moments = momentsOf(layer.volume->statistics());
    if (kindOf(layer) == LayerKind::Labels) {
        recipe.labels = labelsOf(layer);
        recipe.labelUnit = typicalLength(layer.volume->info()) / 20;
    } else {
        recipe.transfer = transferOf(scene, index, look);
    }

    const auto found = std::ranges::find(spare.looks, recipe, &DeviceLook::recipe);
    Part part{found == spare.looks.end() ? nullptr : *found};
    // Only matter is lit, so flat looks spare labels the work of finding their surfaces.
    part.relief = recipe.volume->relief(
        workshop, look == Look::Matter ? recipe.labels : std::vector<Label>{});
    if (!part.look)
        part.look =
            spare.looks.emplace_back(std::make_shared<DeviceLook>(workshop, std::move(recipe)));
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
    if (fadesByGradient(layer, schema().look)) {
        const auto& ramp = layer.gradientOpacity;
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

Variant PreparedScene::variant(Backend backend) const {
    const LayerView& layer = frame_.first;
    if (frame_.layerCount != 1 || hasExtras(layer)) return generalVariant();
    if (layer.pages.table) return Variant::Paged;
    if (layer.planeCount == 0 && lighting_ == Lighting{}) return Variant::Plain;
    if (backend == Backend::Cpu) return Variant::Paged;
    return layer.planeCount == 0 && castsShade() && lighting_.lights.size() < 2 ? Variant::Shadowed
                                                                                : Variant::Staged;
}

bool PreparedScene::serves(const Scene& scene, const RenderPlugin& plugin) const {
    return plugin_.get() == &plugin && params_ == scene.params && lighting_ == scene.lighting &&
           layers_ == scene.layers;
}

bool PreparedScene::isAbout(const Scene& scene) const {
    return std::ranges::all_of(layers_, [&](const Layer& layer) {
        return std::ranges::any_of(scene.layers, [&](const Layer& other) {
            return other.volume->serial() == layer.volume->serial();
        });
    });
}

Paging PreparedScene::paging() const {
    Paging paging;
    for (const Part& part : parts_) {
        BrickCache* cache = part.look->recipe().volume->bricksFor(*part.relief);
        if (cache && std::ranges::count(paging.caches, cache) == 0) paging.caches.push_back(cache);
    }
    return paging;
}

void PreparedScene::launchPart(const Kernel& kernel, FrameView frame, ImageView image,
                               const Paging::Part& part) const {
    image.first = {image.first.x + part.first.x, image.first.y + part.first.y};
    // Each pass shortens adaptive steps by another share, so that their rings average out.
    if (!settings_.step)
        frame.step *= static_cast<float>(1 - std::fmod(image.pass * .618034, 1) / 5);
    const auto run = [&](const ImageView& drawn, Int3 grid) {
        launch(kernel, grid, RenderArguments{frame, drawn, arguments_}, {GridSplit::ImageTiles});
    };
    if (panels_) return panels_->draw(image, {part.size.x, part.size.y}, run);
    run(image, part.size);
}

void PreparedScene::draw(const FrameView& frame, const ImageView& image, Int2 size,
                         Progress& progress) const {
    const bool asPrepared =
        !frame.tally && frame.share.x == frame_.share.x && frame.share.y == frame_.share.y;
    const Kernel kernel = asPrepared ? *kernel_ : plugin_->renderKernel(generalVariant());
    const Paging pages = paging();
    // What adds to sums or counts must run only once, so it is first tried without them.
    const bool rehearsed = !pages.caches.empty() && (frame.tally || image.pass > 0);
    FrameView triedFrame = frame;
    ImageView triedImage = image;
    if (rehearsed) {
        triedFrame.tally = nullptr;
        triedImage.sums = nullptr;
    }
    pages.run(
        {{}, {size.x, size.y, 1}},
        [&](const Paging::Part& part) { launchPart(kernel, triedFrame, triedImage, part); },
        progress,
        [&](const Paging::Part& part) {
            if (rehearsed) launchPart(kernel, frame, image, part);
            progress.advance(int64_t{part.size.x} * part.size.y);
        });
}

bool PreparedScene::sketch(const ImageView& image, Int2 size) const {
    const Paging pages = paging();
    launchPart(*kernel_, frame_, image, {{}, {size.x, size.y, 1}});
    return !pages.missed();
}

void PreparedScene::preload(Progress& progress) const {
    for (const Part& part : parts_) {
        BrickCache* cache = part.look->recipe().volume->bricksFor(*part.relief);
        if (!cache) continue;
        std::vector<int> bricks = part.look->bricksInSight(*cache);
        std::erase_if(bricks, [&](int brick) { return cache->holds(brick); });
        if (bricks.size() <= cache->unused()) cache->load(std::move(bricks), progress);
    }
}

}  // namespace lucivox
