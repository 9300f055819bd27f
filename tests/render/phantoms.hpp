#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <glm/ext/matrix_transform.hpp>

#include <lucivox/render/image_error.hpp>
#include <lucivox/render/renderer.hpp>

#include "devices/every_device.hpp"

namespace lucivox::test {

using glm::dvec3;
using Field = std::function<double(dvec3)>;

/// A grid of `size` voxels, centred on the world's origin, whose axes are the columns of `axes`.
struct Grid {
    Index3 size{32};
    glm::dmat3 axes{1};
    VoxelType type = VoxelType::F32;

    /// `field` takes world positions.
    [[nodiscard]] std::shared_ptr<const Volume> sample(const Field& field) const;
};

inline glm::dmat3 spacings(dvec3 spacing) { return scale(glm::dmat4{1}, spacing); }

/// 1 inside, falling evenly to 0 over `edge` about the radius.
Field ball(dvec3 centre, double radius, double edge = 2);

/// On a grid of even width: 1 in every `period`th voxel along x, and 0 between.
inline Field walls(int period) {
    return [=](dvec3 p) { return std::lround(p.x + 5000.5) % period == 0; };
}

/// One colour, with an opacity that rises from nothing at 0 to `opacity` at 1.
inline TransferFunction ramp(double opacity, dvec3 color = dvec3{1}) {
    return {{{0, color}}, {{0, 0}, {1, opacity}}};
}

/// Black at 0 and white at 1, opaque throughout.
inline TransferFunction grey() { return {{{0, dvec3{0}}, {1, dvec3{1}}}, {{0, 1}}}; }

/// Orthographic, from the direction `from`, with `height` of the world in the image.
Framing squareOn(dvec3 from, double height, dvec3 up = {0, 0, 1});

/// Unshaded, 64 pixels square, from the front.
Scene sceneOf(std::shared_ptr<const Volume> volume, TransferFunction transfer, double height = 64);
Scene withPlugin(Scene scene, const std::string& plugin, ParameterValues params = {});

template <class Pixel>
Pixel middleOf(const ImageOf<Pixel>& image) {
    return image.at(image.size.x / 2, image.size.y / 2);
}

/// The mean position of the image's light, in pixels from its top left corner.
glm::dvec2 centroid(const FloatImage& image);

/// A suite whose tests each get a renderer on every device.
class RendererTest : public OnEveryDevice {
protected:
    Renderer& renderer() {
        if (!renderer_) renderer_.emplace(device());
        return *renderer_;
    }
    Image render(const Scene& scene) { return renderer().render(scene); }
    FloatImage floats(const Scene& scene) { return renderer().renderFloat(scene); }
    /// The largest difference of any pixel, in steps of eight bits. Neither image may be black.
    int difference(const Scene& a, const Scene& b);

private:
    std::optional<Renderer> renderer_;
};

inline constexpr double oneStep = 1.0 / 255;

}  // namespace lucivox::test
