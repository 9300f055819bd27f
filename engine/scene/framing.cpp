#include <lucivox/scene/framing.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <lucivox/core/parallel.hpp>
#include <lucivox/scene/defaults.hpp>

namespace lucivox {
namespace {

using Points = std::vector<glm::dvec3>;

constexpr double margin = 1.08;
constexpr double infinite = std::numeric_limits<double>::infinity();

/// Adds the world corners of the voxels from `first` to `last`.
void addCorners(Points& points, const VolumeInfo& info, glm::dvec3 first, glm::dvec3 last) {
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 high{corner & 1, corner >> 1 & 1, corner >> 2};
        points.emplace_back(info.indexToWorld * glm::dvec4{mix(first - .5, last + .5, high), 1});
    }
}

Box boxAround(const Points& points) {
    Box box{glm::dvec3{infinite}, glm::dvec3{-infinite}};
    for (const glm::dvec3& point : points) box = {min(box.min, point), max(box.max, point)};
    return box;
}

Points cornersOf(const Scene& scene) {
    const bool anyVisible = std::ranges::any_of(scene.layers, &Layer::visible);
    Points points;
    for (const Layer& layer : scene.layers) {
        const VolumeInfo& info = layer.volume->info();
        if (layer.visible || !anyVisible)
            addCorners(points, info, glm::dvec3{0}, glm::dvec3{info.size} - 1.0);
    }
    return points;
}

/// The real value up to which a layer is clear, or nearly so.
double clearUpTo(const Scene& scene, size_t index, Look look) {
    if (kindOf(scene.layers[index]) == LayerKind::Labels) return 0;
    const TransferFunction transfer = transferOf(scene, index, look);
    // A projection's lowest values are its background, whatever their opacity.
    if (look != Look::Matter) return glm::mix(transfer.range().x, transfer.range().y, .05);
    const auto& points = transfer.opacity;
    const auto shown =
        std::ranges::find_if(points, [](const auto& point) { return point.opacity > 0; });
    if (shown == points.begin() || shown == points.end()) return -infinite;
    return glm::mix((shown - 1)->value, shown->value, .05);
}

/// Adds the two ends of the visible part of each row of voxels: their hull is that of all.
void addVisibleEnds(Points& points, const Volume& volume, double threshold) {
    const VolumeInfo& info = volume.info();
    const int64_t step = overviewStep(info.size);
    const Voxels voxels = volume.thinnedBy(step);
    const Index3 size = voxels.size;
    std::vector<Points> slices(size.z);
    visitType(info.type, [&]<class T>(T) {
        const auto shown = [&](T stored) {
            return static_cast<double>(stored) * info.slope + info.intercept > threshold;
        };
        parallelFor(size.z, [&](int64_t z) {
            for (int64_t y = 0; y < size.y; ++y) {
                const auto row = voxels.as<T>().subspan((z * size.y + y) * size.x, size.x);
                const auto first = std::find_if(row.begin(), row.end(), shown);
                if (first == row.end()) continue;
                const auto last = std::find_if(row.rbegin(), row.rend(), shown).base() - 1;
                for (const auto end : {first, last})
                    slices[z].emplace_back(info.indexToWorld *
                                           glm::dvec4{Index3{end - row.begin(), y, z} * step, 1});
            }
        });
    });
    for (const Points& slice : slices) points.insert(points.end(), slice.begin(), slice.end());
}

/// What a first look at a scene should hold: its visible matter, unless that moves or is a speck.
Points subjectOf(const Scene& scene, Look look) {
    Points points, corners = cornersOf(scene);
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        const Layer& layer = scene.layers[i];
        if (!layer.visible) continue;
        if (layer.volume->info().frames > 1) return corners;
        addVisibleEnds(points, *layer.volume, clearUpTo(scene, i, look));
    }
    const auto diagonal = [](const Box& box) { return distance(box.min, box.max); };
    constexpr size_t fewest = 200;
    return points.size() < fewest || diagonal(boxAround(points)) < diagonal(boxAround(corners)) / 8
               ? corners
               : points;
}

struct Stance {
    glm::dvec3 back, up;  ///< from the target to the eye, and the image's up
};

Stance defaultStance(const Scene& scene, Look look) {
    const VolumeInfo& info = scene.layers.front().volume->info();
    const bool patient = info.space == WorldSpace::Ras;
    const Box box = boundsOf(scene);
    const glm::dvec3 extent = box.max - box.min;
    // Axial slices as radiologists see them; any other as an image viewer does, with y down.
    const glm::dvec3 imageUp{0, patient ? 1 : -1, 0};
    if (look == Look::Section) return {{0, 0, -1}, imageUp};
    if (extent.z < .35 * std::min(extent.x, extent.y))
        return {normalize(glm::dvec3{.2, -.4 * imageUp.y, -1}), imageUp};
    return {normalize(glm::dvec3{patient ? -.55 : .55, patient ? 1 : -1, patient ? .2 : .45}),
            {0, 0, 1}};
}

Stance stanceOf(const Scene& scene, Look look) {
    if (!scene.camera.view) return defaultStance(scene, look);
    const glm::dvec3 back = directionOf(*scene.camera.view);
    return {back, back.z == 0 ? glm::dvec3{0, 0, 1} : glm::dvec3{0, 1, 0}};
}

/// How far back from its target the camera must stand for every point to be in the image.
double distanceToFit(const Camera& camera, const Points& points, double aspect) {
    const auto [right, up, forward] = camera.axes();
    const double slope = std::tan(glm::radians(camera.fov) / 2) / margin;
    const double depthWeight = camera.projection == Projection::Perspective ? 1 : 0;
    double distance = 0;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 p = point - camera.target;
        const double across = std::max(std::abs(dot(p, right)) / aspect, std::abs(dot(p, up)));
        distance = std::max(distance, across / slope - depthWeight * dot(p, forward));
    }
    return distance;
}

}  // namespace

Box boundsOf(const VolumeInfo& info) {
    Points points;
    addCorners(points, info, glm::dvec3{0}, glm::dvec3{info.size} - 1.0);
    return boxAround(points);
}

Box boundsOf(const Scene& scene) { return boxAround(cornersOf(scene)); }

glm::dvec3 keyLightDirection(const Scene& scene) {
    const auto [back, up] = defaultStance(scene, Look::Matter);
    return normalize(back * .7 + up * .55 + cross(back, up) * .55);
}

Camera cameraOf(const Scene& scene, Look look, Motion motion) {
    const Framing& given = scene.camera;
    Camera camera{.fov = given.fov,
                  .projection = given.projection.value_or(
                      look == Look::Section ? Projection::Orthographic : Projection::Perspective)};
    if (given.position && given.target && given.up) {
        camera.position = *given.position;
        camera.target = *given.target;
        camera.up = *given.up;
        return camera.turned(given.azimuth, given.elevation).zoomed(given.zoom);
    }
    const bool free = look != Look::Section && !given.position && !given.target && !given.view;
    const Points points = free ? subjectOf(scene, look) : cornersOf(scene);
    const Box box = boxAround(points);
    const Stance stance = stanceOf(scene, look);
    camera.target = given.target.value_or((box.min + box.max) / 2.0);
    camera.position =
        given.position.value_or(camera.target + stance.back * distance(box.min, box.max));
    const glm::dvec3 back = normalize(camera.position - camera.target);
    const glm::dvec3 upright = given.position ? glm::dvec3{0, 0, 1} : stance.up;
    camera.up =
        given.up.value_or(std::abs(dot(back, upright)) > .999 ? glm::dvec3{0, 1, 0} : upright);
    camera = camera.turned(given.azimuth, given.elevation);
    if (given.position) return camera.zoomed(given.zoom);

    const double aspect = static_cast<double>(scene.size.x) / scene.size.y;
    const int stops = motion == Motion::Orbit ? 24 : 1;
    double away = 0;
    for (int stop = 0; stop < stops; ++stop)
        away = std::max(
            away, distanceToFit(camera.orbited(static_cast<double>(stop) / stops), points, aspect));
    camera.position = camera.target - camera.axes().forward * away;
    return camera.zoomed(given.zoom);
}

Camera fittedCamera(const Scene& scene, Look look, Camera camera) {
    const Points points = look == Look::Section ? cornersOf(scene) : subjectOf(scene, look);
    const Box box = boxAround(points);
    const glm::dvec3 back = -camera.axes().forward;
    camera.target = (box.min + box.max) / 2.0;
    camera.position = camera.target + back * distance(box.min, box.max);
    const double aspect = static_cast<double>(scene.size.x) / scene.size.y;
    camera.position = camera.target + back * distanceToFit(camera, points, aspect);
    return camera;
}

}  // namespace lucivox
