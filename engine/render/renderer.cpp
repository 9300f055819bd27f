#include <lucivox/render/renderer.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <list>

#include <lucivox/core/error.hpp>
#include <lucivox/render/team_drawing.hpp>
#include <lucivox/scene/mip_levels.hpp>

namespace lucivox {
namespace {

/// Enough for a viewer's four panes, one of which is being edited.
constexpr size_t scenesKept = 6;
constexpr int pixelsPerBand = 1 << 23;

/// The R2 sequence, which covers a pixel evenly after any number of passes and starts at its
/// centre.
Float2 jitterOf(int pass) {
    const glm::vec2 offset =
        fract(glm::dvec2{.7548776662466927, .5698402909980532} * double(pass) + .5) - .5;
    return {offset.x, offset.y};
}

}  // namespace

struct Renderer::State {
    Workshop workshop;
    PluginRegistry plugins{workshop.device};
    std::list<PreparedScene> prepared;  ///< the latest first
    std::optional<Canvas> canvas, probe;

    const PreparedScene& prepare(const Scene& scene) {
        check(scene);
        const auto plugin = plugins.find(scene.plugin);
        if (!scene.mipmaps) return prepare(scene, plugin);
        return prepare(atMipLevels(scene, cameraOf(scene, plugin->schema().look)), plugin);
    }

    const PreparedScene& prepare(const Scene& scene,
                                 const std::shared_ptr<const RenderPlugin>& plugin) {
        const auto found = std::ranges::find_if(
            prepared, [&](const auto& one) { return one.serves(scene, *plugin); });
        if (found != prepared.end()) {
            prepared.splice(prepared.begin(), prepared, found);
            return prepared.front();
        }
        // Volumes that have gone give up their memory before new ones need it.
        prepared.remove_if([&](const auto& one) { return !one.isAbout(scene); });
        workshop.resources.trim();
        // The oldest scene's buffers serve again.
        if (prepared.size() >= scenesKept) prepared.pop_back();
        // Where memory runs short, the earlier scenes give way, then their volumes, then bricks.
        SpareParts spare;
        for (const PreparedScene& one : prepared) one.offer(spare);
        for (;;) {
            const uint64_t refusals = workshop.resources.refusals();
            try {
                return prepared.emplace_front(workshop, scene, plugin, spare);
            } catch (const Error&) {
                if (spare.forTables >= .5 || workshop.resources.refusals() == refusals) throw;
            }
            if (spare.volumes.empty()) spare.forTables *= 2;
            if (prepared.empty()) spare.volumes.clear();
            spare.looks.clear();
            prepared.clear();
            workshop.scratch.reset();
        }
    }

    /// The scene that is ready, and where a pass draws it.
    std::tuple<const PreparedScene&, ImageView, Int2> begin(const Scene& scene,
                                                            const Surface& target,
                                                            const Pass& pass) {
        const Int3 size = target.array().size();
        const glm::ivec2 rows = pass.rows.value_or(glm::ivec2{0, size.y});
        if (target.array().format().channels != 4 || rows.x < 0 || rows.y < 1 ||
            rows.x + rows.y > size.y)
            fail("a pass needs a surface of four channels that holds its rows");
        if (pass.sums ? pass.sums->bytes() < sizeof(Float4) * size.x * size.y : pass.index > 0)
            fail("passes after the first need sums, of 16 bytes for each pixel");
        const PreparedScene& ready = prepare(scene);
        return {ready, imageView(scene, ready, target, pass), {size.x, rows.y}};
    }

    /// Draws this member's stripes of the band that starts at row `top`.
    void drawBand(const Scene& scene, int top, int rows, int passes, bool byShares,
                  Progress& progress) {
        const Team* team = workshop.team;
        Pass pass{0, canvas->sums ? &*canvas->sums : nullptr, {0, top}, {{0, rows}}};
        if (byShares) {
            const auto [ready, image, size] = begin(scene, canvas->surface, pass);
            return drawShares(workshop, ready, image, rows, *canvas, progress);
        }
        for (const glm::ivec2 stripe : stripesOf(team, team ? team->rank : 0, rows)) {
            pass.rows = stripe;
            for (pass.index = 0; pass.index < passes; ++pass.index) {
                const auto [ready, image, size] = begin(scene, canvas->surface, pass);
                ready.draw(ready.frame(), image, size, progress);
                workshop.device.synchronize();
            }
        }
    }

    static void check(const Scene& scene) {
        validate(scene);
        for (const Layer& layer : scene.layers)
            if (!layer.volume)
                fail("{}: the layer's volume is not loaded; call loadVolumes()", layer.file);
    }

    static ImageView imageView(const Scene& scene, const PreparedScene& ready,
                               const Surface& target, const Pass& pass) {
        const glm::vec4 background{glm::dvec3{scene.background} * scene.background.w,
                                   scene.background.w};
        return {
            .camera = ready.space().cameraView(cameraOf(scene, ready.schema().look), scene.size),
            .size = {scene.size.x, scene.size.y},
            .corner = {pass.corner.x, pass.corner.y},
            .background = {background.x, background.y, background.z, background.w},
            .target = target.view(),
            .first = {0, pass.rows ? pass.rows->x : 0},
            .sums = pass.sums ? pass.sums->pointer<Float4>() : nullptr,
            .sumPitch = target.array().size().x,
            .pass = pass.index,
            .jitter = jitterOf(pass.index)};
    }

    template <class Pixel>
    void renderBands(Renderer& renderer, Scene scene, TexelType type, Progress& progress,
                     const auto& take) {
        constexpr bool wantsSums = std::is_same_v<Pixel, glm::vec4>;
        scene.camera = Framing::exactly(renderer.camera(scene));
        const int passes = renderer.passCount(scene);
        const glm::ivec2 size{scene.size.x, std::min(scene.size.y, pixelsPerBand / scene.size.x)};
        const bool byShares = workshop.team && renderer.whyTiles(scene).empty();
        const bool summed = wantsSums || passes > 1 || byShares;
        if (!canvas || !canvas->suits(size, type, summed))
            canvas.emplace(workshop.device, size, type, summed);
        const int sharers = workshop.team && !byShares ? workshop.team->size : 1;
        progress.begin("Rendering", int64_t{passes} * scene.size.x * scene.size.y / sharers);
        for (int top = 0; top < scene.size.y; top += size.y) {
            const int rows = std::min(size.y, scene.size.y - top);
            drawBand(scene, top, rows, passes, byShares, progress);
            ImageOf<Pixel> band{{size.x, rows}};
            if constexpr (wantsSums) {
                canvas->sums->download(band.pixels.data(), band.pixels.size() * sizeof(Pixel));
                for (Pixel& pixel : band.pixels) pixel /= passes;
            } else {
                canvas->surface.array().download(band.pixels.data(),
                                                 {.region = {{{}, {size.x, rows, 1}}}});
            }
            if (workshop.team)
                gatherStripes(*workshop.team, std::as_writable_bytes(std::span{band.pixels}), rows);
            if (renderer.getsImages()) take(std::move(band));
        }
    }

    template <class Pixel>
    ImageOf<Pixel> renderWhole(Renderer& renderer, const Scene& scene, Progress& progress) {
        ImageOf<Pixel> image;
        renderBands<Pixel>(renderer, scene, TexelType::U8, progress, [&](ImageOf<Pixel> band) {
            if (image.pixels.empty()) {
                image = std::move(band);
            } else {
                image.pixels.insert(image.pixels.end(), band.pixels.begin(), band.pixels.end());
            }
        });
        if (renderer.getsImages()) image.size = scene.size;
        return image;
    }
};

Renderer::Renderer(const Device& device, std::optional<uint64_t> memory)
    : state_{
          new State{{device, ResourceManager{device, memory ? *memory : defaultMemory(device)}}}} {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

uint64_t Renderer::defaultMemory(const Device& device) {
    return device.freeMemory() / 10 * (device.backend() == Backend::Cuda ? 9 : 6);
}

void Renderer::shareImages(Team* team) { state_->workshop.team = team; }

bool Renderer::getsImages() const {
    return !state_->workshop.team || state_->workshop.team->rank == 0;
}

std::string Renderer::whyTiles(const Scene& scene) {
    const PluginSchema& schema = plugins().find(scene.plugin)->schema();
    if (!schema.partsLayOver || schema.look != Look::Matter)
        return fmt::format("{} cannot merge two parts of a ray", schema.name);
    if (scene.lighting.shadows || scene.lighting.occlusion > 0)
        return "shadows and occlusion need the whole volume";
    if (scene.layers.size() > 1 || !scene.layers.at(0).visible) return "the scene is not one layer";
    if (passCount(scene) > 1) return "each pixel has several rays";
    if (!schema.settings(scene.params).step)
        return "adaptive steps depend on the whole ray (--set step=0.5 fixes them)";
    return {};
}

const Device& Renderer::device() const { return state_->workshop.device; }
PluginRegistry& Renderer::plugins() { return state_->plugins; }
const ResourceManager& Renderer::resources() const { return state_->workshop.resources; }

Camera Renderer::camera(const Scene& scene, Motion motion) {
    State::check(scene);
    return cameraOf(scene, plugins().find(scene.plugin)->schema().look, motion);
}

void Renderer::prepare(const Scene& scene) {
    state_->prepare(scene);
    device().synchronize();
}

int Renderer::passCount(const Scene& scene) {
    return scene.samples.value_or(plugins().find(scene.plugin)->schema().samples);
}

int Renderer::panelShrink(const Scene& scene) {
    const auto& panels = state_->prepare(scene).panels();
    return panels ? panels->shrink() : 1;
}

void Renderer::preload(const Scene& scene, Progress& progress) {
    const PreparedScene& ready = state_->prepare(scene);
    if (!state_->workshop.team) ready.preload(progress);
}

void Renderer::draw(const Scene& scene, const Surface& target, const Pass& pass) {
    const auto [ready, image, size] = state_->begin(scene, target, pass);
    ready.draw(ready.frame(), image, size, Progress::unwatched());
}

bool Renderer::sketch(const Scene& scene, const Surface& target, const Pass& pass) {
    const auto [ready, image, size] = state_->begin(scene, target, pass);
    return ready.sketch(image, size);
}

uint64_t Renderer::countSamples(const Scene& scene) {
    const PreparedScene& ready = state_->prepare(scene);
    // Writes outside a surface are dropped, so one pixel will do.
    const Canvas canvas{device(), {1, 1}, TexelType::U8, false};
    const Buffer tally{device(), std::vector<uint64_t>{0}};
    FrameView frame = ready.frame();
    frame.tally = tally.pointer<unsigned long long>();
    ready.draw(frame, State::imageView(scene, ready, canvas.surface, {}),
               {scene.size.x, scene.size.y}, Progress::unwatched());
    return tally.download<uint64_t>()[0];
}

Image Renderer::render(const Scene& scene, Progress& progress) {
    return state_->renderWhole<glm::u8vec4>(*this, scene, progress);
}

FloatImage Renderer::renderFloat(const Scene& scene, Progress& progress) {
    return state_->renderWhole<glm::vec4>(*this, scene, progress);
}

void Renderer::renderBands(const Scene& scene, const std::function<void(const Image&)>& take,
                           Progress& progress) {
    state_->renderBands<glm::u8vec4>(*this, scene, TexelType::U8, progress, take);
}

void Renderer::renderDeepBands(const Scene& scene,
                               const std::function<void(const DeepImage&)>& take,
                               Progress& progress) {
    state_->renderBands<glm::u16vec4>(*this, scene, TexelType::U16, progress, take);
}

std::optional<glm::dvec3> Renderer::pick(const Scene& scene, glm::dvec2 point) {
    // Draws the one ray many times, cut off ever further along, and finds where its colour arrives.
    constexpr int cuts = 64;
    const PreparedScene& ready = state_->prepare(scene);
    if (ready.panels()) return {};
    if (!state_->probe) state_->probe.emplace(device(), glm::ivec2{cuts, 1}, TexelType::U8, true);
    const Canvas& probe = *state_->probe;
    ImageView image = State::imageView(scene, ready, probe.surface, {.sums = &*probe.sums});
    const glm::vec2 offset = point - glm::dvec2{scene.size} / 2.0;
    const auto fix = [&](AcrossImage& across) {
        const auto vector = [](Float3 v) { return glm::vec3{v.x, v.y, v.z}; };
        const glm::vec3 here = vector(across.centre) + vector(across.perColumn) * offset.x +
                               vector(across.perRow) * offset.y;
        across = {toFloat3(here)};
        return glm::dvec3{here};
    };
    const glm::dvec3 origin = fix(image.camera.origin),
                     direction = normalize(fix(image.camera.direction));

    double from = -dot(origin, direction) - ready.space().radius - 1,
           length = 2 * ready.space().radius + 2;
    std::optional<glm::vec4> whole;
    while (length > .25) {
        length /= cuts;
        image.camera.end = {static_cast<float>(length), static_cast<float>(from + length / 2)};
        ready.draw(ready.frame(), image, {cuts, 1}, Progress::unwatched());
        const auto colors = probe.sums->download<glm::vec4>();
        if (!whole) whole = colors.back();
        if (!(whole->w > .02f)) return {};
        const auto arrived = [&](const glm::vec4& color) {
            return ready.schema().look == Look::Matter ? color.w >= whole->w / 2
                                                       : distance(color, *whole) < .02f;
        };
        from +=
            length * static_cast<double>(std::find_if(colors.begin(), colors.end() - 1, arrived) -
                                         colors.begin());
    }
    return ready.space().toWorld(origin + direction * (from + length));
}

}  // namespace lucivox
