#include "model/session_file.hpp"

#include <glm/geometric.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_fields.hpp>
#include <lucivox/scene/scene_file.hpp>

namespace lucivox::viewer {

void fields(auto& field, SlicePlane& plane) {
    field("back", plane.back);
    field("up", plane.up);
    field("centre", plane.centre);
}

void fields(auto& field, Slices& slices) {
    field("crosshair", slices.crosshair);
    field("axial", slices.planes[0]);
    field("coronal", slices.planes[1]);
    field("sagittal", slices.planes[2]);
    field("span", slices.span);
    field("params", slices.params);
}

void fields(auto& field, SavedPanes& panes) {
    field("layout", panes.layout);
    field("slice", panes.loneSlice);
    field("slices", panes.slices);
}

namespace {

void checkPanes(const SavedPanes& panes) {
    if (panes.loneSlice < 0 || panes.loneSlice >= static_cast<int>(sliceCount))
        fail("viewer.slice: is {}, but must be 0, 1 or 2", panes.loneSlice);
    if (!panes.slices) return;
    const double span = panes.slices->span;
    if (!(span > 1e-100 && span < 1e100)) fail("viewer.slices.span: {} is not a length", span);
    for (size_t i = 0; i < sliceCount; ++i) {
        const SlicePlane& plane = panes.slices->planes.at(i);
        if (!(std::abs(length(plane.back) - 1) < 1e-3))
            fail("viewer.slices: each back must be of length 1");
        withContext("viewer.slices", [&] { (void)panes.slices->lens(i, {1, 1}).camera.axes(); });
    }
}

Session assemble(Scene scene, const SavedPanes& panes, Progress& progress) {
    VolumeLoader loader;
    loader.previews = true;
    loader.load(scene, progress);
    Session session{.scene = std::move(scene),
                    .layout = panes.layout,
                    .loneSlice = static_cast<size_t>(panes.loneSlice)};
    session.slices = panes.slices ? *panes.slices : Slices::across(session.scene);
    return session;
}

}  // namespace

void writeSession(const Session& session, glm::ivec2 size, const std::filesystem::path& path) {
    const auto described = [&](const Scene& scene) {
        validate(scene);
        return json::parse(formatScene(scene, path.parent_path()));
    };
    json::Json root = described(session.sceneOf(session.mainPane(), size));
    root["viewer"] = json::write(
        SavedPanes{session.layout, static_cast<int>(session.loneSlice), session.slices});
    if (session.mainPane() != volumePane) root["viewer"]["volume"] = described(session.scene);
    writeFile(path, json::pretty(root));
}

SavedPanes readPanes(const std::filesystem::path& path) {
    return withContext(path.string(), [&] {
        SavedPanes panes;
        json::Json root = json::parse(readFile(path));
        if (!root.contains("viewer")) return panes;
        json::Json& saved = root["viewer"];
        if (saved.contains("volume")) {
            panes.volumeScene = withContext("viewer.volume", [&] {
                return parseScene(saved["volume"].dump(), path.parent_path());
            });
            saved.erase("volume");
        }
        json::read(saved, panes, "viewer");
        checkPanes(panes);
        return panes;
    });
}

Session loadSession(const Scene& scene, const SavedPanes& panes, Progress& progress) {
    if (!panes.volumeScene) return assemble(scene, panes, progress);
    const auto files = [](const Scene& one) {
        std::vector<std::string> names;
        names.reserve(one.layers.size());
        for (const Layer& layer : one.layers) names.push_back(layer.file);
        return names;
    };
    if (panes.layout == Layout::Slice && files(*panes.volumeScene) == files(scene)) {
        Session session = assemble(*panes.volumeScene, panes, progress);
        if (formatScene(session.sceneOf(session.loneSlice, scene.size), ".") ==
            formatScene(scene, "."))
            return session;
    }
    return assemble(scene, {}, progress);
}

}  // namespace lucivox::viewer
