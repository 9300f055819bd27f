

#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/render/png.hpp>

#include "phantoms.hpp"
#include "support/png_reader.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

using Output = RendererTest;
INSTANTIATE_TEST_SUITE_P(, Output, everyDevice(), deviceName);

/// Through a file, and another library's decoder.
Image savedAndRead(const Image& image) {
    const TemporaryFolder folder;
    writePng(folder / "a.png", image);
    return readPng(folder / "a.png");
}

Scene orangeBall() {
    return sceneOf(Grid{}.sample(ball(dvec3{0}, 10, 8)), ramp(.15, {1, .5, .1}), 36);
}

TEST_P(Output, ATransparentPngLaidOverABackgroundMatchesADirectRender) {
    Scene scene = orangeBall();
    scene.size = {1001, 777};
    scene.background = {0, 1, 0, 0};
    const Image clear = savedAndRead(render(scene));
    ASSERT_EQ(clear.size, scene.size);
    for (const double shade : {0.0, 1.0}) {
        scene.background = {dvec3{shade}, 1};
        Image laid = clear;
        for (glm::u8vec4& pixel : laid.pixels)
            pixel = {mix(dvec3{255 * shade}, dvec3{pixel}, pixel.w / 255.0) + .5, 255};
        EXPECT_LE(compareImages(laid, render(scene)).largest, 2);
    }
    // Straight alpha: the colour is the same at the faintest edge as in the middle.
    for (const glm::u8vec4 pixel : clear.pixels)
        if (pixel.w > 0) {
            ASSERT_NEAR(pixel.y, 127.5, 1);
        }
}

TEST_P(Output, AHighlightThatOutshinesItsAlphaRaisesIt) {
    Scene scene = withPlugin(orangeBall(), "dvr", {{"specular", 2.0}, {"shininess", 1.0}});
    scene.layers[0].transfer.opacity[1].opacity = .03;
    const Image onBlack = render(scene);
    const float alpha = middleOf(floats(scene)).w;
    scene.background = glm::dvec4{0};
    const Image clear = render(scene);
    EXPECT_GT(middleOf(clear).w, 255 * alpha + 20);
    EXPECT_LE(compareImages(clear, onBlack).largest, 1);
}

TEST_P(Output, PartsOfAnImageJoinWithNoSeam) {
    for (const Scene& scene :
         {orangeBall(), withPlugin(orangeBall(), "montage", {{"rows", 3.0}})}) {
        const Image whole = render(scene);
        const Surface surface{
            Array{device(), ArrayDesc::plain2D({21, 19}, {TexelType::U8, 4}).withLoadStore()}};
        renderer().draw(scene, surface, {.corner = {13, 17}, .rows = {{0, 7}}});
        renderer().draw(scene, surface, {.corner = {13, 17}, .rows = {{7, 12}}});
        const auto part = surface.array().download<glm::u8vec4>();
        for (int i = 0; i < 21 * 19; ++i)
            ASSERT_EQ(part[i], whole.at(13 + i % 21, 17 + i / 21)) << scene.plugin;
    }
}

TEST_P(Output, SupersamplingGivesAnEdgePixelItsCoveredShare) {
    Scene scene =
        sceneOf(Grid{Index3{8}, glm::dmat3{1.0625}}.sample([](dvec3) { return 1; }), ramp(1));
    scene.samples = 64;
    EXPECT_NEAR(floats(scene).at(36, 32).w, .25, .03);
}

TEST_P(Output, AnEditThatIsUndoneGivesTheFirstImageAgain) {
    const Scene first = orangeBall();
    const Image before = render(first);
    Scene edited = first;
    for (int i = 1; i < 9; ++i) {
        edited.layers[0].transfer.opacity[0].value = i / 10.0;
        EXPECT_NE(render(edited), before);
    }
    EXPECT_EQ(render(first), before);
}

}  // namespace
}  // namespace lucivox::test
