#include <lucivox/figure/timeline.hpp>

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <set>

#include <lucivox/core/error.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/layer_edits.hpp>
#include <lucivox/scene/log_scale.hpp>

namespace lucivox {
namespace {

/// The part of one value's journey that a frame lies on.
template <class Value>
struct Leg {
    Value from, to;
    double share = 0;
    int fromFrame = 0, toFrame = 0;

    [[nodiscard]] Value straight() const { return glm::mix(from, to, share); }
};

/// `valueIn` gives a key's value, if it has one. Before the first, the value leaves from `start`.
template <class Value>
Leg<Value> legAt(const std::vector<KeyFrame>& keys, int frame, const Value& start, auto valueIn) {
    Leg<Value> leg{start, start};
    for (const KeyFrame& key : keys) {
        const std::optional<Value> value = valueIn(key);
        if (!value) continue;
        leg.to = *value;
        leg.toFrame = key.at;
        if (key.at > frame) {
            const double share =
                static_cast<double>(frame - leg.fromFrame) / (key.at - leg.fromFrame);
            leg.share = key.ease ? glm::smoothstep(0.0, 1.0, share) : share;
            break;
        }
        leg.from = *value;
        leg.fromFrame = key.at;
    }
    return leg;
}

/// From one offset of the eye to another, round `up` and not through the target.
glm::dvec3 swung(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& up, double share) {
    const glm::dvec3 axis = normalize(up);
    const auto level = [&](const glm::dvec3& arm) { return arm - axis * dot(arm, axis); };
    const auto rise = [&](const glm::dvec3& arm) {
        return std::atan2(dot(arm, axis), length(level(arm)));
    };
    const auto atPole = [&](const glm::dvec3& arm) {
        return length(level(arm)) <= 1e-9 * length(arm);
    };
    if (atPole(from) && atPole(to)) return glm::mix(from, to, share);
    const glm::dvec3 x = normalize(level(atPole(from) ? to : from)), y = cross(axis, x);
    const double turn = atPole(to) ? 0 : share * std::atan2(dot(to, y), dot(to, x));
    const double tilt = std::lerp(rise(from), rise(to), share);
    return ((x * std::cos(turn) + y * std::sin(turn)) * std::cos(tilt) + axis * std::sin(tilt)) *
           valueAlong({length(from), length(to)}, share, true);
}

/// Switches, names and lists of another length change when their key is reached.
ParameterValue blended(const Leg<ParameterValue>& leg, ParameterType type) {
    ParameterValue value = leg.from;
    if (leg.from.index() != leg.to.index()) return value;
    if (auto* number = std::get_if<double>(&value)) {
        *number = std::lerp(*number, std::get<double>(leg.to), leg.share);
        if (type == ParameterType::Integer) *number = std::round(*number);
    } else if (auto* numbers = std::get_if<std::vector<double>>(&value)) {
        const auto& to = std::get<std::vector<double>>(leg.to);
        if (to.size() != numbers->size()) return value;
        for (size_t i = 0; i < to.size(); ++i)
            (*numbers)[i] = std::lerp((*numbers)[i], to[i], leg.share);
    }
    return value;
}

/// `clip`, with whatever only `other` has added just outside the volume.
Clip completedBy(Clip clip, const Clip& other, const Box& bounds) {
    if (!clip.box && other.box) clip.box = bounds;
    for (size_t i = clip.planes.size(); i < other.planes.size(); ++i) {
        const glm::dvec3 normal = other.planes[i].normal;
        clip.planes.push_back({glm::mix(bounds.min, bounds.max, step(0.0, normal)), normal});
    }
    return clip;
}

Clip blended(const Leg<Clip>& leg, const Box& bounds) {
    if (leg.share == 0) return leg.from;
    Clip clip = completedBy(leg.from, leg.to, bounds);
    const Clip to = completedBy(leg.to, leg.from, bounds);
    const auto move = [&](glm::dvec3& value, const glm::dvec3& goal) {
        value = glm::mix(value, goal, leg.share);
    };
    if (clip.box) {
        move(clip.box->min, to.box->min);
        move(clip.box->max, to.box->max);
    }
    for (size_t i = 0; i < clip.planes.size(); ++i) {
        move(clip.planes[i].point, to.planes[i].point);
        move(clip.planes[i].normal, to.planes[i].normal);
    }
    return clip;
}

/// Spells out every default that the data decides.
void pinDefaults(Scene& scene, Look look) {
    const Scene judged = scene;
    for (size_t i = 0; i < scene.layers.size(); ++i) {
        Layer& layer = scene.layers[i];
        layer.kind = kindOf(layer);
        layer.opacity = opacityOf(judged, i, look);
        if (layer.kind == LayerKind::Labels) continue;
        layer.transfer = transferOf(judged, i, look);
        layer.window = {};
    }
}

}  // namespace

Timeline::Timeline(Renderer& renderer, Scene scene, int steps)
    : scene_{std::move(scene)},
      schema_{renderer.plugins().find(scene_.plugin)->schema()},
      steps_{steps} {
    validate(scene_);
    film_ = std::exchange(scene_.film, {});
    changesStep_ = film_.timeSeries;
    for (size_t i = 0; i < film_.keys.size(); ++i) {
        KeyFrame& key = film_.keys[i];
        withContext(fmt::format("film.keys[{}]", i), [&] {
            for (auto& [name, value] : key.params) value = schema_.parameter(name).checked(value);
            if (key.layers.size() > scene_.layers.size())
                fail("has {} layers, but the scene has {}", key.layers.size(),
                     scene_.layers.size());
            if (key.frame >= steps) fail("frame is {}, but the last is {}", *key.frame, steps - 1);
        });
        keysTurn_ = keysTurn_ || key.camera.azimuth || key.camera.elevation;
        changesStep_ = changesStep_ || key.frame;
    }
    constexpr int framesInAnOrbit = 120;
    if (film_.timeSeries) frames_ = steps;
    if (!film_.keys.empty()) frames_ = std::max(frames_, film_.keys.back().at + 1);
    frames_ = film_.frames.value_or(film_.orbit && frames_ == 1 ? framesInAnOrbit : frames_);

    Scene start = scene_;
    start.camera.zoom = 1;
    if (keysTurn_) start.camera.azimuth = start.camera.elevation = 0;
    // With a target, the whole volume is framed, and not just what is visible in this time step.
    if (const Box box = boundsOf(start); changesStep_ && !start.camera.target)
        start.camera.target = (box.min + box.max) / 2.0;
    camera_ = renderer.camera(start, film_.orbit || keysTurn_ ? Motion::Orbit : Motion::Still);
}

int Timeline::stepAt(int frame) const {
    if (std::ranges::none_of(film_.keys, [](const KeyFrame& key) { return key.frame.has_value(); }))
        return film_.timeSeries ? static_cast<int>(int64_t{frame} * steps_ / frames_)
                                : scene_.frame;
    const auto leg = legAt<double>(film_.keys, frame, scene_.frame,
                                   [](const KeyFrame& key) { return key.frame; });
    return static_cast<int>(std::lround(leg.straight()));
}

Camera Timeline::cameraAt(int frame) const {
    const auto leg = [&]<class Value>(std::optional<Value> CameraKey::* member, const Value& start,
                                      int at) {
        return legAt(film_.keys, at, start,
                     [&](const KeyFrame& key) { return key.camera.*member; });
    };
    const auto targetAt = [&](int at) {
        return leg(&CameraKey::target, camera_.target, at).straight();
    };
    const auto upAt = [&](int at) { return leg(&CameraKey::up, camera_.up, at).straight(); };
    const auto eye = leg(&CameraKey::position, camera_.position, frame);
    Camera camera{eye.from, targetAt(frame), upAt(frame),
                  leg(&CameraKey::fov, camera_.fov, frame).straight(), camera_.projection};
    if (eye.share > 0)
        camera.position =
            camera.target + swung(eye.from - targetAt(eye.fromFrame),
                                  eye.to - targetAt(eye.toFrame), upAt(eye.fromFrame), eye.share);
    if (film_.orbit) camera = camera.orbited(static_cast<double>(frame) / frames_);
    const Framing& given = scene_.camera;
    if (keysTurn_)
        camera = camera.turned(leg(&CameraKey::azimuth, given.azimuth, frame).straight(),
                               leg(&CameraKey::elevation, given.elevation, frame).straight());
    const auto zoom = leg(&CameraKey::zoom, given.zoom, frame);
    return camera.zoomed(valueAlong({zoom.from, zoom.to}, zoom.share, true));
}

void Timeline::moveParameters(Scene& scene, int frame) const {
    std::set<std::string> names;
    for (const KeyFrame& key : film_.keys)
        for (const auto& entry : key.params) names.insert(entry.first);
    for (const std::string& name : names) {
        const ParameterSpec& spec = schema_.parameter(name);
        const ParameterValue start =
            scene.params.contains(name) ? spec.checked(scene.params[name]) : spec.initial;
        const auto leg = legAt(film_.keys, frame, start, [&](const KeyFrame& key) {
            return key.params.contains(name) ? std::optional{key.params.at(name)} : std::nullopt;
        });
        scene.params[name] = blended(leg, spec.type);
    }
}

void Timeline::moveLayer(Scene& scene, size_t index, int frame) const {
    const auto keyOf = [&](const KeyFrame& key) {
        return index < key.layers.size() ? key.layers[index] : LayerKey{};
    };
    const auto isKeyed = [&](auto member) {
        return std::ranges::any_of(
            film_.keys, [&](const KeyFrame& key) { return (keyOf(key).*member).has_value(); });
    };
    const auto leg = [&](auto member, const auto& start) {
        return legAt(film_.keys, frame, start,
                     [&](const KeyFrame& key) { return keyOf(key).*member; });
    };
    Layer& layer = scene.layers[index];
    if (isKeyed(&LayerKey::opacity))
        layer.opacity = leg(&LayerKey::opacity, opacityOf(scene_, index, schema_.look)).straight();
    if (isKeyed(&LayerKey::range))
        setRange(layer, leg(&LayerKey::range, rangeOf(scene_, index, schema_.look)).straight());
    if (isKeyed(&LayerKey::clip))
        layer.clip = blended(leg(&LayerKey::clip, layer.clip), boundsOf(layer.volume->info()));
}

Scene Timeline::sceneAt(int frame) const {
    Scene scene = scene_;
    scene.camera = Framing::exactly(cameraAt(frame));
    moveParameters(scene, frame);
    for (size_t i = 0; i < scene.layers.size(); ++i) moveLayer(scene, i, frame);
    if (changesStep_) pinDefaults(scene, schema_.look);
    return scene;
}

}  // namespace lucivox
