#pragma once

#include <glm/ext/vector_float3.hpp>
#include <initializer_list>
#include <vector>

#include <lucivox/volume/voxels.hpp>

namespace lucivox {

/// A solid made by adding and carving away smooth shapes, for generated volumes.
class Sculpture {
public:
    struct Ball {
        glm::vec3 centre;
        float radius;
    };

    /// `blend` is the width of the fillet where the shape meets what is already there.
    void addEllipsoid(glm::vec3 centre, glm::vec3 radii, float blend);
    void carveEllipsoid(glm::vec3 centre, glm::vec3 radii, float blend);
    /// A tube through the balls, in order.
    void addTube(std::initializer_list<Ball> path, float blend);
    void carveTube(std::initializer_list<Ball> path, float blend);

    /// Signed distances, negative inside, on a grid of unit spacing that starts at `corner` and
    /// runs along +x and +y. They are exact only near the surface.
    [[nodiscard]] std::vector<float> slice(glm::vec3 corner, int width, int height) const;

private:
    struct Shape {
        Ball from, to;
        glm::vec3 radii;  ///< of an ellipsoid at `from`; zero for a tube
        float blend;
        float sign;  ///< 1 adds, -1 carves

        void apply(glm::vec3 start, int count, float* distances) const;
    };

    void pushTube(std::initializer_list<Ball> path, float blend, float sign);

    std::vector<Shape> shapes_;
};

}  // namespace lucivox
