#include <gmock/gmock.h>

#include <glm/geometric.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/figure/annotations.hpp>
#include <lucivox/scene/defaults.hpp>
#include <lucivox/scene/framing.hpp>
#include <lucivox/scene/loading.hpp>
#include <lucivox/scene/scene_file.hpp>

#include "model/clip_handles.hpp"
#include "model/document.hpp"
#include "model/pacing.hpp"
#include "model/readout.hpp"
#include "model/scene_edits.hpp"
#include "model/session_file.hpp"
#include "model/transfer_edits.hpp"
#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::viewer {
namespace {

const Camera obliqueCamera{{30, -50, 20}, {1, 2, 3}, {0, 0, 1}};

Session sessionOf(Scene scene) {
    Session session{loadVolumes(std::move(scene))};
    session.slices = Slices::across(session.scene);
    session.setCamera(obliqueCamera);
    return session;
}

Session sampleSession() { return sessionOf({.layers = {{.file = "sample:marschner-lobb"}}}); }

/// A patient of 4 x 5 x 6 voxels of 1 x 2 x 3 mm, each of which holds its place in memory.
Session patientSession() {
    std::vector<float> values(120);
    for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i) + .5f;
    VolumeInfo info{.space = WorldSpace::Ras, .lengthUnit = "mm", .valueUnit = "Gy"};
    info.indexToWorld[1][1] = 2;
    info.indexToWorld[2][2] = 3;
    const auto volume =
        std::make_shared<Volume>(copyVoxels(values.data(), VoxelType::F32, {4, 5, 6}), info);
    return sessionOf({.layers = {{.volume = volume}}});
}

TEST(CameraMoves, ZoomingKeepsThePointUnderThePointer) {
    for (const Projection projection : {Projection::Perspective, Projection::Orthographic}) {
        Lens lens{obliqueCamera, {640, 480}};
        lens.camera.projection = projection;
        const glm::dvec2 pixel{100, 400};
        const Lens after{zoomed(lens, pixel, 2, 10), lens.size};
        EXPECT_NEAR(distance(*after.project(lens.pointAt(pixel)), pixel), 0, 1e-9);
        EXPECT_NEAR(after.pixelLength(), lens.pixelLength() / 2, 1e-12);
    }
}

TEST(CameraMoves, TheSceneFollowsThePointer) {
    const Lens lens{obliqueCamera, {640, 480}};
    const glm::dvec2 centre = lens.size / 2.0, drag{20, 10};
    const auto seenBy = [&](const Camera& camera, const glm::dvec3& point) {
        return *Lens{camera, lens.size}.project(point);
    };
    EXPECT_NEAR(distance(seenBy(shifted(obliqueCamera, lens.worldMove(drag)), obliqueCamera.target),
                         centre + drag),
                0, 1e-9);

    const glm::dvec3 front = obliqueCamera.target - obliqueCamera.axes().forward;
    const glm::dvec2 moved = seenBy(turned(obliqueCamera, trackball(lens, drag)), front) - centre;
    EXPECT_NEAR(dot(normalize(moved), normalize(drag)), 1, 1e-9);

    const glm::dvec2 from = centre + glm::dvec2{50, 0}, to = centre + glm::dvec2{0, 50};
    EXPECT_NEAR(
        distance(seenBy(turned(obliqueCamera, twist(lens, centre, from, to)), lens.pointAt(from)),
                 to),
        0, 1e-9);
}

TEST(SlicePanes, ShowAPatientAsRadiologistsSeeOne) {
    const Session session = patientSession();
    std::vector<std::string> rightAndUp;
    for (size_t plane = 0; plane < sliceCount; ++plane) {
        const Camera::Axes axes = session.lens(plane, {100, 100}).camera.axes();
        rightAndUp.push_back(directionName(axes.right, WorldSpace::Ras) +
                             directionName(axes.up, WorldSpace::Ras));
    }
    EXPECT_THAT(rightAndUp, testing::ElementsAre("LA", "LS", "PS"));
}

TEST(SlicePanes, ScrollThroughVoxelCentresAndStopAtTheLast) {
    Session session = patientSession();
    const Box bounds = boundsOf(session.scene);
    session.slices.crosshair.z = 7;
    session.slices.scroll(0, 1, session.info(), bounds);
    EXPECT_DOUBLE_EQ(session.slices.crosshair.z, 3);
    session.slices.scroll(0, -100, session.info(), bounds);
    EXPECT_DOUBLE_EQ(session.slices.crosshair.z, 15);
}

TEST(SlicePanes, NeedNoRedrawingForChangesThatTheyDoNotShow) {
    Session session = patientSession();
    const Scene before = session.sceneOf(0, {64, 48});
    session.slices.crosshair += glm::dvec3{.3, .7, 0};
    setTransfer(session.scene, 0, Look::Matter, {{{0, glm::dvec3{1}}}, {{0, 0}, {9, 1}}});
    session.scene.layers[0].clip.planes.emplace_back();
    EXPECT_EQ(session.sceneOf(0, {64, 48}), before);
}

TEST(SlicePanes, TiltAboutTheCrosshairAndAlignAgain) {
    Session session = patientSession();
    const Slices before = session.slices;
    session.slices.tilt(1, {{0, 0, 1}, .5});
    const Lens lens = session.lens(1, {100, 100});
    EXPECT_NEAR(distance(lens.pointAt(*lens.project(before.crosshair)), before.crosshair), 0, 1e-9);
    EXPECT_EQ(directionName(session.slices.planes[1].back, WorldSpace::Ras), "AL");
    session.slices.align(glm::dmat3{1}, WorldSpace::Ras);
    EXPECT_EQ(session.slices.planes[1].back, before.planes[1].back);
}

TEST(Readouts, GiveTheNearestVoxelInRealUnits) {
    const Scene scene = patientSession().scene;
    const Readout readout = readoutAt(scene, 0, {1.4, 4.9, 8});
    EXPECT_EQ(readout.position, "1.4, 4.9, 8.0 mm");
    EXPECT_EQ(readout.index, "1, 2, 3");
    EXPECT_THAT(readout.values, testing::ElementsAre("69.5 Gy"));
    EXPECT_THAT(readoutAt(scene, 0, {-.6, 0, 0}).values, testing::IsEmpty());
}

TEST(Documents, UndoEditsButNotLookingAround) {
    Document document{sampleSession()};
    Session& session = document.session;
    session.scene.layers[0].opacity = .5;
    session.scene.layers[0].opacity = .4;
    document.commit();
    session.setCamera(obliqueCamera.orbited(.25));
    document.commit();
    EXPECT_TRUE(document.modified());

    document.undo();
    EXPECT_FALSE(session.scene.layers[0].opacity || document.modified() || document.canUndo());
    EXPECT_EQ(session.camera(), obliqueCamera.orbited(.25));
    document.redo();
    EXPECT_EQ(session.scene.layers[0].opacity, .4);

    document.undo();
    session.scene.layers[0].visible = false;
    document.commit();
    EXPECT_FALSE(document.canRedo());
}

TEST(LayerEdits, ANewWindowLeavesMatterAsItLooked) {
    Scene scene = sessionOf({.layers = {{.file = "sample:marschner-lobb"},
                                        {.file = "sample:marschner-lobb"}}})
                      .scene;
    const TransferFunction transfer = transferOf(scene, 0, Look::Matter);
    const double opacity = opacityOf(scene, 0, Look::Matter);
    setWindow(scene, 0, Look::Matter, {glm::dvec2{.4, .6}});
    EXPECT_EQ(transferOf(scene, 0, Look::Matter), transfer);
    EXPECT_EQ(opacityOf(scene, 0, Look::Matter), opacity);

    PluginSchema projection;
    projection.look = Look::Projection;
    setPlugin(scene, Look::Matter, projection);
    EXPECT_EQ(transferOf(scene, 0, Look::Projection).range(), glm::dvec2(.4, .6));
}

TEST(LayerEdits, MasksFollowTheirLayers) {
    Scene scene{.layers = {{.name = "a"}, {.name = "b", .mask = 2}, {.name = "labels"}}};
    swapLayers(scene, 1, 2);
    EXPECT_EQ(scene.layers[2].mask, 1);
    removeLayer(scene, 0);
    EXPECT_EQ(scene.layers[1].mask, 0);
    removeLayer(scene, 0);
    EXPECT_FALSE(scene.layers[0].mask);
}

TEST(TransferEdits, PointsStayInOrderAndTwoRemain) {
    std::vector<OpacityPoint> points{{0, 0}, {10, 1}};
    EXPECT_EQ(insertPoint(points, {4, .5}), 1);
    movePoint(points, 1, 99);
    EXPECT_EQ(points[1].value, 10);
    removePoint(points, 0);
    removePoint(points, 0);
    EXPECT_EQ(points, (std::vector<OpacityPoint>{{10, .5}, {10, 1}}));
}

TEST(ClipHandles, ABoxFaceFollowsThePointerAsFarAsTheOppositeOne) {
    const Lens lens{{{0, -50, 0}, {0, 0, 0}, {0, 0, 1}, 30, Projection::Orthographic}, {400, 400}};
    const Box bounds{glm::dvec3{-5}, glm::dvec3{5}};
    Clip clip{bounds};
    dragClipHandle(clip, clipHandles(clip, 1)[1], lens, {-20, 7}, bounds);
    EXPECT_NEAR(clip.box->max.x, 5 - 20 * lens.pixelLength(), 1e-9);
    dragClipHandle(clip, clipHandles(clip, 1)[1], lens, {-2000, 0}, bounds);
    EXPECT_EQ(clip.box->max.x, -5);
    EXPECT_EQ(sectionOf(bounds, {{0, 0, 0}, {1, 1, 1}}).size(), 6);
}

TEST(Drafts, AreAsLargeAsTheirTimeAllows) {
    Pacing pacing;
    pacing.record(1e6, .5);
    const glm::ivec2 draft = pacing.draftSize({1000, 1000}, .025);
    EXPECT_THAT(draft.x * draft.y, testing::AllOf(testing::Le(50'000), testing::Gt(25'000)));
    pacing.record(1e6, .001);
    EXPECT_EQ(pacing.draftSize({1000, 1000}, .025), glm::ivec2(1000));
}

class SessionFiles : public testing::Test {
protected:
    SessionFiles() {
        session.layout = Layout::Slice;
        session.loneSlice = 2;
        session.slices.tilt(2, {{0, 1, 0}, .3});
        session.scene.params["shading"] = false;
        writeSession(session, {300, 200}, path);
    }

    Session reopened() {
        return loadSession(readScene(path), readPanes(path), Progress::unwatched());
    }

    test::TemporaryFolder folder;
    std::filesystem::path path = folder / "session.json";
    Session session = sampleSession();
};

TEST_F(SessionFiles, ASavedSliceKeepsThe3dViewToo) {
    EXPECT_EQ(readScene(path).plugin, "slice");
    const Session again = reopened();
    EXPECT_EQ(again.mainPane(), 2);
    EXPECT_EQ(again.slices, session.slices);
    EXPECT_EQ(formatScene(again.scene, "."), formatScene(session.scene, "."));
}

TEST_F(SessionFiles, AnEditByHandWinsOverTheSavedPanes) {
    writeFile(path, R"({"samples": 7,)" + readFile(path).substr(1));
    EXPECT_EQ(reopened().scene.samples, 7);
}

TEST_F(SessionFiles, UnsoundPanesAreRefused) {
    writeFile(path, R"({"viewer": {"slice": 3}})");
    EXPECT_THAT([&] { (void)readPanes(path); }, test::failsWith("session.json", "viewer.slice"));
}

}  // namespace
}  // namespace lucivox::viewer
