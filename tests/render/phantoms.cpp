#include "phantoms.hpp"

#include <glm/gtc/constants.hpp>

namespace lucivox::test {

std::shared_ptr<const Volume> Grid::sample(const Field& field) const {
    VolumeInfo info{.indexToWorld = axes};
    info.indexToWorld[3] = {axes * (1.0 - dvec3{size}) / 2.0, 1};
    return visitType(type, [&]<class T>(T) {
        std::vector<T> values;
        for (int64_t z = 0; z < size.z; ++z)
            for (int64_t y = 0; y < size.y; ++y)
                for (int64_t x = 0; x < size.x; ++x) {
                    const double value = field(info.indexToWorld * glm::dvec4{x, y, z, 1});
                    values.push_back(static_cast<T>(isInteger(type) ? std::round(value) : value));
                }
        return std::make_shared<const Volume>(copyVoxels(values.data(), type, size), info);
    });
}

Field ball(dvec3 centre, double radius, double edge) {
    return
        [=](dvec3 p) { return std::clamp(.5 + (radius - distance(p, centre)) / edge, 0.0, 1.0); };
}

Framing squareOn(dvec3 from, double height, dvec3 up) {
    return Framing::exactly(
        {normalize(from) * height / 2.0, dvec3{0}, up, 90, Projection::Orthographic});
}

Scene sceneOf(std::shared_ptr<const Volume> volume, TransferFunction transfer, double height) {
    return {.layers = {{.transfer = std::move(transfer), .volume = std::move(volume)}},
            .params = {{"shading", false}},
            .camera = squareOn({0, 1, 0}, height),
            .size = {64, 64}};
}

Scene withPlugin(Scene scene, const std::string& plugin, ParameterValues params) {
    scene.plugin = plugin;
    scene.params = std::move(params);
    return scene;
}

glm::dvec2 centroid(const FloatImage& image) {
    dvec3 sum{0};
    for (int y = 0; y < image.size.y; ++y)
        for (int x = 0; x < image.size.x; ++x)
            sum += dvec3{x + .5, y + .5, 1} * double{image.at(x, y).x};
    return sum / sum.z;
}

int RendererTest::difference(const Scene& a, const Scene& b) {
    const Image first = render(a);
    EXPECT_GT(compareImages(first, Image{a.size}).largest, 20) << "the image is black";
    return compareImages(first, render(b)).largest;
}

}  // namespace lucivox::test
