#pragma once

#include <functional>
#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <string_view>

#include <lucivox/render/image.hpp>

namespace lucivox {

/// The look that all of a figure's marks share.
struct Pen {
    double em = 16;  ///< the size of text in pixels, which every other length follows
    glm::vec3 ink{1};
    glm::vec3 halo{0};  ///< around the ink, to keep it legible over the data
};

/// Marks over an image, kept as shapes so that they can be painted on any band of its rows.
/// Places are in pixels from the top left corner. Later marks cover earlier ones.
class Overlay {
public:
    enum class Align { Left, Centre, Right };

    struct TextStyle {
        Align align = Align::Left;
        double size = 1;        ///< in ems
        double widest = 1e9;    ///< in pixels; longer text is made smaller
        bool engraved = false;  ///< dark and without a halo, for a light shape
    };

    explicit Overlay(const Pen& pen = {}) : pen_{pen} {}

    [[nodiscard]] const Pen& pen() const { return pen_; }
    [[nodiscard]] bool empty() const { return marks_.empty(); }

    /// `place.y` is the middle of the capital letters.
    void text(std::string_view words, glm::dvec2 place, const TextStyle& style);

    /// Goes under a box of the same corner and size.
    void halo(glm::ivec2 corner, glm::ivec2 size);

    /// Fills whole pixels. The colours are for its columns, from the left.
    void box(glm::ivec2 corner, glm::ivec2 size, std::vector<glm::vec3> colors);

    /// A line with round ends, which is a disc where they meet.
    void stroke(glm::dvec2 from, glm::dvec2 to, double radius, const glm::vec3& color);

    /// `top` is the image's row at which the band starts.
    void paint(Image& band, int top = 0) const;
    void paint(DeepImage& band, int top = 0) const;

private:
    struct Mark {
        glm::ivec2 first, end;
        std::function<glm::vec4(glm::ivec2)> colorAt;  ///< straight alpha
    };

    template <class Pixel>
    void paintMarks(ImageOf<Pixel>& band, int top) const;
    [[nodiscard]] int haloWidth() const;

    Pen pen_;
    std::vector<Mark> marks_;
};

}  // namespace lucivox
