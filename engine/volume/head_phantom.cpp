#include <lucivox/volume/head_phantom.hpp>

#include <algorithm>
#include <cmath>
#include <glm/ext/matrix_transform.hpp>
#include <random>

namespace lucivox {
namespace {

using glm::vec3;

constexpr int halfWidth = 96, depth = 240, height = 264;
constexpr vec3 rightCorner{.5f, -114, -140};
constexpr vec3 vaultCentre{0, -6, 42}, vaultRadii{69, 91, 66};

void sculptCranium(Sculpture& bone) {
    bone.addEllipsoid(vaultCentre, vaultRadii, 1);
    bone.addEllipsoid({0, 40, 42}, {52, 45, 48}, 6);            // forehead
    bone.addEllipsoid({0, -28, 8}, {54, 56, 34}, 10);           // base
    bone.addEllipsoid({0, 52, -2}, {46, 30, 30}, 10);           // middle of the face
    bone.addEllipsoid({0, 62, -34}, {27, 27, 17}, 12);          // upper jaw
    bone.addTube({{{50, -12, 0}, 12}, {{50, -6, -25}, 5}}, 8);  // mastoid
    bone.carveEllipsoid({68, 38, 2}, {21, 24, 36}, 10);         // temple
    bone.addTube({{{0, 79, 21}, 7}, {{26, 77, 26}, 6.5}, {{45, 68, 21}, 5}}, 5);  // brow
    bone.addTube({{{45, 68, 21}, 4.5}, {{50, 64, 6}, 4}, {{49, 63, -12}, 8}, {{30, 72, -15}, 6}},
                 4);
    bone.addTube({{{50, 58, -14}, 6}, {{61, 38, -11}, 3.5}, {{62, 18, -8}, 3}, {{56, 0, -2}, 4}},
                 3);
    bone.addTube({{{0, 80, 14}, 6}, {{0, 90, -4}, 5.5}}, 6);  // nose
    bone.carveEllipsoid({27, 76, 6}, {17.5, 26, 15.5}, 4);    // eye socket
    bone.carveTube({{{27, 66, 6}, 14}, {{18, 40, 6}, 4}}, 4);
    bone.carveEllipsoid({0, 88, -12}, {6, 32, 9}, 2);  // nasal opening
    bone.carveEllipsoid({5, 86, -22}, {7.5, 32, 7.5}, 4);
    bone.carveEllipsoid({36, 76, -33}, {11, 15, 10}, 8);  // under the cheek
    bone.carveTube({{{25, 82, -19}, 1.8}, {{25, 68, -16}, 1.5}}, 1);
    bone.carveTube({{{66, 2, -9}, 5}, {{40, 2, -9}, 3}}, 2);  // ear canal
    bone.carveEllipsoid({0, 58, -52}, {18, 22, 12}, 3);       // palate
    bone.carveEllipsoid(vaultCentre + vec3{0, 0, 3}, vaultRadii - vec3{7, 9, 9}, 1);
    bone.carveEllipsoid({0, -28, 10}, {46, 49, 29}, 6);
}

void sculptJaw(Sculpture& bone) {
    bone.addTube({{{51, 15, -15}, 5}, {{48, 17, -36}, 3.5}, {{45, 21, -66}, 4}}, 2);
    bone.addTube({{{47, 42, -20}, 1.5}, {{44, 38, -40}, 3}, {{38, 46, -62}, 4}}, 7);
    bone.addTube({{{47, 26, -38}, 3}, {{42, 32, -66}, 3.5}}, 9);
    bone.addTube({{{45, 21, -67}, 4}, {{34, 50, -79}, 6}, {{19, 73, -86}, 6.5}, {{0, 82, -88}, 7}},
                 5);
    bone.addTube(
        {{{33, 44, -68}, 5.5}, {{26, 62, -71}, 5.5}, {{16, 76, -73}, 5}, {{0, 80, -74}, 5}}, 7);
    bone.carveTube({{{29, 74, -78}, 1.6}, {{24, 66, -78}, 1.3}}, 1);
}

void sculptTeeth(Sculpture& teeth, Sculpture& bone) {
    // Along the right upper arch: x, y and radius.
    constexpr vec3 arch[]{{4, 85, 3.6},    {11, 83, 3.1}, {16.5, 79, 3.4},  {20.5, 72.5, 3.5},
                          {23, 65.5, 3.5}, {25, 57, 4.7}, {26.5, 47.5, 4.6}};
    for (const vec3 tooth : arch) {
        const float r = tooth.z;
        const vec3 upper{tooth.x, tooth.y, 0}, lower{tooth.x * .97f, tooth.y - 2, 0};
        teeth.addTube({{upper + vec3{0, -1, -45}, r * .75f}, {upper + vec3{0, 0, -53}, r}}, .3f);
        teeth.addTube({{lower + vec3{0, -1, -68}, r * .7f}, {lower + vec3{0, 0, -61}, r * .95f}},
                      .3f);
        bone.addTube({{upper + vec3{-.5f, -3, -34}, r * .8f}, {upper + vec3{0, -1, -44}, r}}, 2);
    }
}

void sculptSpine(Sculpture& bone) {
    for (int i = 0; i < 7; ++i) {
        const auto level = static_cast<float>(i);
        const vec3 at{0, 2 + 7 * std::sin(level * .5f), -32 - 17 * level};
        bone.addTube({{at + vec3{0, 0, 0}, 6.5f}, {at + vec3{6, -1, 0}, 6.5f}}, 2);
        bone.addTube({{at + vec3{8, 0, 1}, 3.5}, {at + vec3{26, -1, -2}, 3}}, 2);
        bone.addTube({{at + vec3{19, -11, 4}, 5}, {at + vec3{19, -14, -4}, 5}}, 3);
        bone.addTube({{at + vec3{17, -13, 0}, 4},
                      {at + vec3{0, -27, -3}, 3.5},
                      {at + vec3{0, -40 - level * 2, -10}, 3}},
                     2);
    }
}

/// Grows a branching artery over the vault, from `at` in the direction `heading`.
void growArtery(Sculpture& vessels, vec3 at, vec3 heading, float radius, std::minstd_rand& random) {
    const auto wobble = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    for (float turn = 0; radius > .75f && at.x > 5 && at.y < 62 && at.z > 8; radius *= .975f) {
        const vec3 out = normalize((at - vaultCentre) / (vaultRadii * vaultRadii));
        turn = .5f * turn + .4f * wobble();
        heading = normalize(heading - out * dot(heading, out) + cross(out, heading) * turn);
        const vec3 shell = vaultRadii + radius + 1.5f;
        const vec3 next =
            vaultCentre + normalize((at + heading * 4.f - vaultCentre) / shell) * shell;
        vessels.addTube({{at, radius}, {next, radius}}, .1f);
        at = next;
        if (wobble() > .72f)
            growArtery(vessels, at, heading + cross(out, heading) * (turn > 0 ? -1.f : 1.f),
                       radius * .75f, random);
    }
}

void sculptVessels(Sculpture& vessels) {
    vessels.addTube({{{27, 20, -145}, 4.2},
                     {{30, 17, -110}, 4},
                     {{33, 12, -84}, 4.4},
                     {{31, 6, -55}, 3},
                     {{28, 8, -15}, 2.8}},
                    .5f);
    vessels.addTube({{{33, 12, -84}, 3},
                     {{44, 8, -58}, 2.6},
                     {{56, 6, -32}, 2.3},
                     {{67, 10, -12}, 2.1},
                     {{69, 10, 4}, 2},
                     {{68, 11, 18}, 2}},
                    .5f);
    vessels.addTube({{{36, 11, -77}, 2},
                     {{37, 32, -84}, 1.8},
                     {{42, 46, -82}, 1.7},
                     {{40, 58, -68}, 1.6},
                     {{36, 70, -52}, 1.5},
                     {{27, 79, -38}, 1.3},
                     {{17, 84, -22}, 1.2},
                     {{10, 87, -2}, 1}},
                    .5f);
    vessels.addTube(
        {{{40, 8, -145}, 5.5}, {{41, 0, -90}, 5}, {{37, -6, -50}, 4.5}, {{33, -10, -18}, 4}}, .5f);
    std::minstd_rand random{7};
    for (const vec3 heading : {vec3{0, .9f, 1}, vec3{0, -.1f, 1}, vec3{0, -1, .6f}})
        growArtery(vessels, {68, 11, 18}, heading, 1.9f, random);
}

void sculptSkin(Sculpture& skin) {
    skin.addEllipsoid(vaultCentre, vaultRadii + 8.f, 1);
    skin.addEllipsoid({0, 42, 36}, {58, 50, 58}, 8);
    skin.addEllipsoid({0, 36, -22}, {69, 54, 64}, 14);
    skin.addEllipsoid({0, 66, -72}, {32, 29, 29}, 14);
    skin.addTube({{{0, -14, -10}, 60}, {{0, -8, -100}, 53}, {{0, -12, -170}, 62}}, 10);
    skin.carveEllipsoid({29, 98, 8}, {17, 13, 9}, 10);
    skin.addEllipsoid({28, 73, 6}, {14, 13, 10}, 3);
    skin.addTube({{{0, 85, 14}, 6}, {{0, 105, -20}, 8}, {{10, 94, -25}, 7}}, 6);
    skin.addTube({{{0, 94, -50}, 5}, {{21, 85, -55}, 3}, {{0, 93, -60}, 5}}, 2);
    skin.addEllipsoid({76, -4, -2}, {6, 15, 27}, 3);
    skin.carveEllipsoid({82, 0, -4}, {6, 9, 17}, 3);
}

/// Partial-volume weight of a solid whose surface is `distance` away.
float coverage(float distance) {
    const float t = std::clamp(.5f - distance / 3.4f, 0.f, 1.f);
    return t * t * (3 - 2 * t);
}

}  // namespace

HeadPhantom::HeadPhantom() {
    sculptSkin(skin_);
    brain_.addEllipsoid(vaultCentre + vec3{0, 0, 3}, vaultRadii - vec3{10, 12, 12}, 1);
    brain_.addEllipsoid({0, -28, 10}, {43, 46, 26}, 4);
    ventricles_.addTube(
        {{{9, 28, 42}, 4}, {{11, 0, 52}, 6}, {{19, -30, 44}, 6}, {{22, -50, 36}, 2}}, 2);
    sculptCranium(bone_);
    sculptJaw(bone_);
    sculptTeeth(teeth_, bone_);
    sculptSpine(bone_);
    sculptVessels(vessels_);
}

VolumeInfo HeadPhantom::info() {
    return {
        .size = {2 * halfWidth, depth, height},
        .type = VoxelType::I16,
        .indexToWorld = translate(glm::dmat4{1}, glm::dvec3{rightCorner - vec3{halfWidth, 0, 0}}),
        .space = WorldSpace::Ras,
        .spacingKnown = true,
        .lengthUnit = "mm",
        .valueUnit = "HU",
        .content = Content::Ct};
}

void HeadPhantom::fillSlice(int64_t z, int16_t* slice) const {
    const std::pair<const Sculpture&, float> tissues[]{{skin_, 20},      {brain_, 42},
                                                       {ventricles_, 4}, {vessels_, 225},
                                                       {bone_, 1300},    {teeth_, 2400}};
    std::vector<float> half(halfWidth * depth, -1000);
    for (const auto& [solid, hounsfield] : tissues) {
        const auto distances = solid.slice(rightCorner + vec3{0, 0, z}, halfWidth, depth);
        for (size_t i = 0; i < half.size(); ++i) {
            // Thick bone is spongy within its shell.
            const float marrow = &solid == &bone_ ? .6f * coverage(distances[i] + 2.5f) : 0;
            half[i] += (hounsfield * (1 - marrow) - half[i]) * coverage(distances[i]);
        }
    }
    for (int y = 0; y < depth; ++y) {
        int16_t* middle = slice + (2 * y + 1) * halfWidth;
        for (int x = 0; x < halfWidth; ++x)
            middle[x] = middle[-1 - x] = static_cast<int16_t>(half[y * halfWidth + x]);
    }
}

}  // namespace lucivox
