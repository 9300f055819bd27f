#pragma once

#include "ui/context.hpp"
#include "ui/value_plot.hpp"

namespace lucivox::viewer {

/// Edits the selected layer's transfer function, over its histogram. It fills the current Region.
class TransferEditor {
public:
    explicit TransferEditor(Context& ui) : ui_{ui} {}

    void draw();

private:
    /// One of the opacity points, or of the colour points.
    struct Grip {
        bool isColor = false;
        size_t index = 0;

        bool operator==(const Grip&) const = default;
    };

    /// What is in effect. Judging it from the data is too slow for every frame.
    const TransferFunction& current();

    void drawHeader(TransferFunction& transfer);
    void drawPresets(TransferFunction& transfer);
    void drawInspector(TransferFunction& transfer);
    void respond(TransferFunction& transfer);
    void addPoint(TransferFunction& transfer);
    void remove(TransferFunction& transfer, Grip grip);
    void paintCurve(const TransferFunction& transfer) const;
    void paintGrips(const TransferFunction& transfer) const;

    [[nodiscard]] float yOf(double opacity) const;
    [[nodiscard]] double opacityAt(float y) const;
    [[nodiscard]] float barTop() const { return plot_.corner().y + plot_.size().y + dp(6); }
    [[nodiscard]] Point placeOf(const TransferFunction& transfer, Grip grip) const;
    [[nodiscard]] std::vector<Grip> gripsOf(const TransferFunction& transfer) const;

    Context& ui_;
    ValuePlot plot_;
    bool fineScale_ = false;
    std::optional<Grip> chosen_, pointed_;
    Point grabOffset_{0};

    TransferFunction current_;
    std::vector<Layer> currentFor_;
    std::pair<size_t, Look> currentAs_;
};

/// Edits the selected layer's window, over its histogram. It fills the current Region.
class WindowEditor {
public:
    explicit WindowEditor(Context& ui) : ui_{ui} {}

    void draw();

private:
    void drawHeader(glm::dvec2& range);

    Context& ui_;
    ValuePlot plot_;
    glm::vec2 heldEnds_{0};  ///< 1 for each end that a drag moves
    std::string rampName_;
    std::vector<ColorPoint> ramp_;
};

/// Lists the selected layer's labels. It fills the current Region.
void drawLabelTable(Context& ui, std::string& search);

}  // namespace lucivox::viewer
