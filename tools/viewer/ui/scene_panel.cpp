#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>

#include "ui/fields.hpp"
#include "ui/side_panel.hpp"

namespace lucivox::viewer {
namespace {

float iconButtonsWidth(int count) {
    return static_cast<float>(count) * (ImGui::GetFrameHeight() + dp(4));
}

void drawBoxRows(Context& ui, Clip& clip, const Box& bounds) {
    bool on = clip.box.has_value();
    row("Box", "Keeps what is inside. Drag its faces in the 3D view");
    if (toggle("box", on)) clip.box = on ? std::optional{bounds} : std::nullopt;
    const VolumeInfo& info = ui.work.session().info();
    for (int axis = 0; on && axis < 3; ++axis) {
        const IdScope scope{static_cast<size_t>(axis)};
        constexpr std::array patient{"Left to right", "Back to front", "Foot to head"},
            plain{"X", "Y", "Z"};
        const glm::dvec2 whole{bounds.min[axis], bounds.max[axis]};
        glm::dvec2 range{clip.box->min[axis], clip.box->max[axis]};
        if (row((info.space == WorldSpace::Ras ? patient : plain).at(axis), {}, range != whole))
            range = whole;
        rangeSlider("range", range, {whole.x, whole.y, info.lengthUnit});
        clip.box->min[axis] = range.x;
        clip.box->max[axis] = range.y;
    }
}

/// Returns whether the plane is to go.
bool drawPlaneRows(Context& ui, ClipPlane& plane, size_t index, const Box& bounds) {
    const IdScope scope{index + 3};
    const glm::dvec3 normal = normalize(plane.normal);
    const glm::dvec2 ends = extentAlong(bounds, normal);
    const double before = dot(normal, plane.point);
    double depth = before;
    row(fmt::format("Plane {}", index + 1), "Where the plane lies along its normal");
    ImGui::SetNextItemWidth(roomLeft().x - iconButtonsWidth(2));
    if (slider("depth", depth, {ends.x, ends.y, ui.work.session().info().lengthUnit}))
        plane.point += normal * (depth - before);
    ImGui::SameLine(0, dp(2));
    if (iconButton(icons::flip, "Keep the other side")) plane.normal = -plane.normal;
    ImGui::SameLine(0, dp(2));
    const bool removed = iconButton(icons::trash, "Remove the plane");

    row("Normal", "Turns the plane square to an axis, or to the camera");
    const glm::dvec3 back = -ui.work.session().camera().axes().forward;
    const std::array<glm::dvec3, 4> normals{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, back}};
    const auto current = std::ranges::find_if(
        normals, [&](const glm::dvec3& one) { return std::abs(dot(one, normal)) > 1 - 1e-9; });
    if (const auto picked = segments("normal", {"X", "Y", "Z", "View"}, current - normals.begin()))
        plane.normal = normals.at(*picked) * (dot(normals.at(*picked), back) < 0 ? -1.0 : 1.0);
    return removed;
}

/// A ball, seen as the camera sees it, on which a dot is dragged. Past its rim is its far side.
void directionBall(glm::dvec3& direction, const Camera::Axes& axes, const glm::dvec3& color) {
    const float radius = dp(29);
    ImGui::InvisibleButton("direction", Point{2 * radius});
    tooltip(
        "Where the light stands, as the camera sees it. Drag past the inner ring for a back light");
    const Point centre = itemCorner() + radius;
    const double quarter = std::acos(0.0), radiansPerPixel = 1.7 * quarter / radius;
    if (ImGui::IsItemActive()) {
        const glm::dvec2 away = mousePlace() - centre;
        const double angle = std::min(length(away), double{radius}) * radiansPerPixel;
        const glm::dvec2 side = angle > 0 ? normalize(away) * std::sin(angle) : away;
        direction = axes.right * side.x - axes.up * side.y - axes.forward * std::cos(angle);
    }
    const glm::dvec3 unit = normalize(direction);
    const glm::dvec2 side{dot(unit, axes.right), -dot(unit, axes.up)};
    const double reach =
        std::acos(std::clamp(-dot(unit, axes.forward), -1.0, 1.0)) / radiansPerPixel;
    painter().AddCircleFilled(centre, radius, colors::field);
    painter().AddCircleFilled(centre, static_cast<float>(quarter / radiansPerPixel), rgb(0x3B3F48));
    const Point offset{side * std::min(reach, double{radius}) / std::max(length(side), 1e-9)};
    painter().AddCircleFilled(centre + offset, dp(5), packed(color));
}

/// Returns whether the light is to go.
bool drawLightRows(Light& light, size_t index, const Camera::Axes& axes) {
    const IdScope scope{index};
    double strength = std::max({light.color.x, light.color.y, light.color.z, 1e-3});
    glm::dvec3 tint = light.color / strength;
    row(fmt::format("Light {}", index + 1));
    directionBall(light.direction, axes, tint);
    ImGui::SameLine();
    ImGui::BeginGroup();
    ImGui::SetNextItemWidth(roomLeft().x - iconButtonsWidth(1));
    bool edited = colorField("color", tint);
    ImGui::SameLine(0, dp(2));
    const bool removed = iconButton(icons::trash, "Remove the light");
    ImGui::SetNextItemWidth(roomLeft().x);
    edited |= slider("strength", strength, {.01, 3});
    tooltip("Strength");
    ImGui::EndGroup();
    if (edited) light.color = tint * strength;
    return removed;
}

}  // namespace

void drawClippingSection(Context& ui) {
    Clip clip = ui.work.layer().clip;
    if (!section("Clipping", Fold::Closed)) return;
    const IdScope scope{"clipping"};
    const Box bounds = boundsOf(ui.work.scene());
    drawBoxRows(ui, clip, bounds);
    for (size_t i = 0; i < clip.planes.size(); ++i)
        if (drawPlaneRows(ui, clip.planes[i], i, bounds))
            clip.planes.erase(clip.planes.begin() + static_cast<ptrdiff_t>(i));

    row(clip.planes.empty() ? "Planes" : "");
    ImGui::BeginDisabled(clip.planes.size() >= maxClipPlanes);
    if (button("Add a plane", ButtonStyle::Plain, roomLeft().x))
        clip.planes.push_back(
            {(bounds.min + bounds.max) / 2.0, -ui.work.session().camera().axes().forward});
    ImGui::EndDisabled();
    if (clip != ui.work.layer().clip) ui.setClip(clip);

    row("Handles", "Shows the box and planes in the 3D view");
    toggle("handles", ui.showsClipHandles);
    if (ui.work.scene().layers.size() == 1) return;
    row("Applies to", "Which layers the next change cuts");
    if (const auto picked =
            segments("scope", {"This layer", "All layers"}, ui.clipsAllLayers ? 1 : 0))
        ui.clipsAllLayers = *picked == 1;
}

void drawLightingSection(Context& ui) {
    if (!section("Lighting", Fold::Closed)) return;
    const IdScope scope{"lighting"};
    Lighting& lighting = ui.work.scene().lighting;
    std::vector<Light>& lights = lighting.lights;
    const Camera::Axes axes = ui.work.session().camera().axes();
    const auto addLight = [&] {
        // A key, a fill and a rim light: right, up and towards the eye, then the strength.
        constexpr std::array<glm::dvec4, maxLights> rig{
            {{-.6, .7, .6, 1}, {.8, 0, .6, .4}, {.4, .6, -.7, .6}}};
        const glm::dvec4 next = rig.at(lights.size());
        lights.push_back({normalize(axes.right * next.x + axes.up * next.y - axes.forward * next.z),
                          glm::dvec3{next.w}});
    };
    for (size_t i = 0; i < lights.size(); ++i)
        if (drawLightRows(lights[i], i, axes))
            lights.erase(lights.begin() + static_cast<ptrdiff_t>(i));
    row(lights.empty() ? "Lights" : "", "With none, the light comes from the camera");
    ImGui::BeginDisabled(lights.size() >= maxLights);
    if (button("Add a light", ButtonStyle::Plain, roomLeft().x)) addLight();
    ImGui::EndDisabled();

    row("Shadows", "Cast by the lights");
    if (toggle("shadows", lighting.shadows) && lighting.shadows && lights.empty()) addLight();
    if (row("Occlusion", "How much nearby matter dims the light", lighting.occlusion != 0))
        lighting.occlusion = 0;
    slider("occlusion", lighting.occlusion, {0, 1});
}

void drawCameraSection(Context& ui) {
    if (!section("Camera and background", Fold::Closed)) return;
    const IdScope scope{"camera"};
    Session& session = ui.work.session();
    Camera camera = session.camera();
    row("Projection");
    if (const auto picked = segments("projection", {"Perspective", "Orthographic"},
                                     static_cast<size_t>(camera.projection)))
        camera.projection = static_cast<Projection>(*picked);
    double fov = camera.fov;
    ImGui::BeginDisabled(camera.projection == Projection::Orthographic);
    if (row("Field of view", "From the top of the image to its bottom", fov != Camera{}.fov))
        fov = Camera{}.fov;
    slider("fov", fov, {5, 120, "°"});
    ImGui::EndDisabled();
    session.setCamera(fov == camera.fov ? camera : withFov(camera, fov));

    glm::dvec4& background = session.scene.background;
    if (row("Background", {}, background != Scene{}.background)) background = Scene{}.background;
    if (glm::dvec3 color{background}; colorField("background", color))
        background = {color, background.w};
    row("Its opacity", "A clear background shows as a chequerboard, and is exported clear");
    slider("alpha", background.w, {0, 1});
}

}  // namespace lucivox::viewer
