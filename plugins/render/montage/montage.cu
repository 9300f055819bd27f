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

    LUCIVOX_KERNEL Int2 panels() const { return {columns, rows}; }

    LUCIVOX_KERNEL Color trace(const auto& view) const {
        const float share = mix(first, last, (toReal(view.panel) + .5f) / toReal(columns * rows));
        const Float3 forward = view.image.camera.forward;
        const float reach = dot(perAxis([](float x) { return abs(x); }, forward), view.frame.reach);
        const Real distance = ((2.f * share - 1.f) * reach - dot(forward, view.line.origin)) /
                              dot(forward, view.line.direction);
        const Span span = view.span();
        const Mask hit = span.enter <= distance && distance <= span.leave;
        return anyLane(hit) ? select(hit, view.sectionAt(distance), Color{}) : Color{};
    }
};

LUCIVOX_PLUGIN(Montage);
