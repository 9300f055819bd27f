#include <lucivox/plugin.hpp>

using namespace lucivox;

struct Montage {
    static constexpr Look look = Look::Section;

    int columns = 4, rows = 4;
    float first = 0, last = 1;

    static constexpr auto describe() {
        return Schema{"montage",
                      "A contact sheet of evenly spaced slices that face the camera",
                      param("columns", &Montage::columns, "Slices across").range(1, 64),
                      param("rows", &Montage::rows, "Slices down").range(1, 64),
                      param("first", &Montage::first, "Where the slices start, from the near side")
                          .range(0, 1),
                      param("last", &Montage::last, "Where they end").range(0, 1)};
    }

    LUCIVOX_KERNEL Color trace(const auto& view) const {
        // Each tile is the whole image, shrunk.
        const ImageView& image = view.image;
        const float shrink = toReal(max(columns, rows));
        const auto place = [&](Int pixel, float jitter, int size, int tiles) {
            const Real along = (toReal(pixel) + (.5f + jitter)) * (toReal(tiles) / toReal(size));
            const Real tile = floor(along);
            return Real2{tile,
                         toReal(size) * (.5f + (along - tile - .5f) * (shrink / toReal(tiles)))};
        };
        const Real2 across = place(view.x, image.jitter.x, image.size.x, columns);
        const Real2 down = place(view.y, image.jitter.y, image.size.y, rows);
        const Real share =
            mix(first, last, (down.x * toReal(columns) + across.x + .5f) / toReal(columns * rows));

        const Float3 forward = image.camera.forward;
        const float reach = dot(perAxis([](float x) { return abs(x); }, forward), view.frame.reach);
        const auto tile = view.along(cameraRay(image, across.y, down.y));
        const Real distance = ((2.f * share - 1.f) * reach - dot(forward, tile.line.origin)) /
                              dot(forward, tile.line.direction);
        const Span span = tile.span();
        return select(span.enter <= distance && distance <= span.leave,
                      tile.sectionAt(distance, shrink), Color{});
    }
};

LUCIVOX_PLUGIN(Montage);
