#include <lucivox/render/transfer_table.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/common.hpp>

namespace lucivox {
namespace {

constexpr int mostEvenEntries = 16384;

/// One entry: extinction is max(0, a line from `start` to `end`).
struct Piece {
    double start = 0, end = 0;
    glm::dvec3 color{0};
    double opacity = 0;
};

template <int N>
double largestOf(const glm::vec<N, double>& values) {
    double largest = 0;
    for (int i = 0; i < N; ++i) largest = std::max(largest, std::abs(values[i]));
    return largest;
}

double extinctionOf(double opacity, double voxelsPerUnit) {
    constexpr double solid = 1e4;
    return opacity >= 1 ? solid : std::min(-std::log1p(-opacity) / voxelsPerUnit, solid);
}

/// A float near `coarse` whose low 12 bits hold `fine`. Both are from 0 to 1.
float packTwo(double coarse, double fine) {
    const auto low = static_cast<uint32_t>(std::lround(fine * 4095));
    const auto bits = std::bit_cast<uint32_t>(static_cast<float>(std::max(coarse, 1e-6)));
    return std::bit_cast<float>(((bits + 2048 - low) & ~4095U) | low);
}

/// Packs the entries after the one for NaN, and sums up how they change.
void finish(TransferTable& table, const std::vector<Piece>& pieces) {
    // Beyond this, matter is opaque within a step, and the sums would lose their small terms.
    const auto capped = [](double extinction) { return std::clamp(extinction, 0.0, 4.0); };
    const auto light = [&](size_t i) {
        const Piece& piece = pieces[std::min(i, pieces.size() - 1)];
        return glm::dvec4{piece.color, 1} * capped(piece.start);
    };
    table.entries.assign(1, {0, 0, packTwo(0, 0), packTwo(0, 0)});
    table.sums.assign(2, {});
    glm::dvec4 sums{0}, slopeBefore{0};
    for (size_t i = 0; i < pieces.size(); ++i) {
        const Piece& piece = pieces[i];
        table.entries.push_back(
            {static_cast<float>(piece.start), static_cast<float>(piece.end - piece.start),
             packTwo(piece.color.x, piece.color.y), packTwo(piece.color.z, piece.opacity)});
        const glm::dvec4 slope = light(i + 1) - light(i);
        sums += glm::dvec4{piece.end > 0 || light(i + 1).w > 0, largestOf(slope),
                           largestOf(table.knots.empty() ? slope - slopeBefore : slope),
                           std::abs(slope.w)};
        slopeBefore = slope;
        const glm::vec4 rounded{sums};
        table.sums.push_back({rounded.x, rounded.y, rounded.z, rounded.w});
    }
}

/// Calls `visit(width, change)` for each pair of neighbouring points.
void forEachRamp(const TransferFunction& transfer, auto visitColor, auto visitOpacity) {
    const auto& color = transfer.color;
    const auto& opacity = transfer.opacity;
    for (size_t i = 1; i < color.size(); ++i)
        visitColor(color[i].value - color[i - 1].value,
                   largestOf(color[i].color - color[i - 1].color));
    for (size_t i = 1; i < opacity.size(); ++i)
        visitOpacity(opacity[i].value - opacity[i - 1].value,
                     std::abs(opacity[i].opacity - opacity[i - 1].opacity));
}

/// How many evenly spaced entries keep colours within half a step of eight bits, and follow the
/// curve of extinction along each ramp.
double entriesWanted(const TransferFunction& transfer, double span) {
    double wanted = 0;
    const auto need = [&](double width, double entries) {
        if (width > 0) wanted = std::max(wanted, entries * span / width);
    };
    forEachRamp(
        transfer, [&](double width, double change) { need(width, 512 * change); },
        [&](double width, double change) {
            need(width, change > 0 ? std::max(128.0, 256 * change) : 0);
        });
    return wanted;
}

double steepestSlope(const TransferFunction& transfer) {
    double color = 0, opacity = 0;
    const auto track = [](double& steepest) {
        return [&](double width, double change) {
            if (change > 0) steepest = std::max(steepest, change / width);
        };
    };
    forEachRamp(transfer, track(color), track(opacity));
    return color + opacity;
}

/// The value at which the opacity first rises to half of its largest.
double halfOpaqueAt(const TransferFunction& transfer) {
    const auto& points = transfer.opacity;
    const double half = std::ranges::max(points, {}, &OpacityPoint::opacity).opacity / 2;
    const auto rise = std::ranges::adjacent_find(points, [&](const auto& a, const auto& b) {
        return a.opacity < half && b.opacity >= half;
    });
    if (rise == points.end()) return (transfer.range().x + transfer.range().y) / 2;
    return glm::mix(rise[0].value, rise[1].value,
                    (half - rise[0].opacity) / (rise[1].opacity - rise[0].opacity));
}

/// Every point's value as a float, ascending. A jump gets a knot just after it too.
std::vector<float> knotsOf(const TransferFunction& transfer) {
    std::vector<float> knots;
    const auto add = [&](const auto& points) {
        for (size_t i = 0; i < points.size(); ++i) {
            const auto value = static_cast<float>(std::clamp(points[i].value, -1e38, 1e38));
            const bool jump = i > 0 && points[i].value == points[i - 1].value;
            knots.push_back(jump ? value + std::max(std::abs(value) * 1e-6f, 1e-35f) : value);
        }
    };
    add(transfer.color);
    add(transfer.opacity);
    std::ranges::sort(knots);
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    return knots;
}

/// The entry for the values from `from` to `to`. Values that the transfer function makes clear, a
/// flat background above all, stay exactly clear however a fetch rounds them.
Piece pieceOf(const TransferFunction& transfer, double from, double to, const TableUnits& units) {
    const double width = to - from, inset = width * 1e-4;
    const auto extinction = [&](double value) {
        return extinctionOf(transfer.opacityAt(value), transfer.unit / units.voxelSize) *
               std::pow(units.opacity, 3);
    };
    const double middle = from + width / 2;
    Piece piece{extinction(from + inset), extinction(to - inset), transfer.colorAt(middle),
                transfer.opacityAt(middle) * units.opacity};

    const double slop = std::max(.01 * width, 2.5e-7 * std::abs(middle));
    double firstClear = piece.start == 0 ? from : HUGE_VAL,
           lastClear = piece.end == 0 ? to : -HUGE_VAL;
    auto point = std::ranges::lower_bound(transfer.opacity, from - slop, {}, &OpacityPoint::value);
    for (; point != transfer.opacity.end() && point->value <= to + slop; ++point) {
        // A ramp that is over before the entry begins, or starts after it, is a neighbour's.
        const bool rose = point + 1 != transfer.opacity.end() && point[1].value <= from + inset;
        const bool falls = point != transfer.opacity.begin() && point[-1].value >= to - inset;
        if (point->opacity > 0 || (rose && point[1].value > point->value) ||
            (falls && point[-1].value < point->value))
            continue;
        firstClear = std::min(firstClear, point->value);
        lastClear = std::max(lastClear, point->value);
    }
    if (firstClear > lastClear) return piece;
    firstClear -= slop;
    lastClear += slop;
    if (firstClear <= from && lastClear < to - slop) {
        piece.start = piece.end * (from - lastClear) / (to - lastClear);
    } else if (lastClear >= to && firstClear > from + slop) {
        piece.end = piece.start * (firstClear - to) / (firstClear - from);
    } else {
        piece.start = piece.end = 0;
    }
    return piece;
}

}  // namespace

TransferTable tabulate(const TransferFunction& transfer, const TableUnits& units, Look look) {
    glm::dvec2 range = clamp(transfer.range(), -1e38, 1e38);
    const double narrowest = std::max(std::abs(range.x) * 1e-6, 1e-30);
    range.y = std::max(range.y, range.x + narrowest);
    const double span = range.y - range.x;
    TransferTable table;
    table.level = {static_cast<float>(1 / span), static_cast<float>(-range.x / span)};
    table.tolerance = static_cast<float>(std::min(1 / (255 * span * steepestSlope(transfer)), 1.0));

    table.surfaceLevel = static_cast<float>((halfOpaqueAt(transfer) - range.x) / span);

    // Entry 1 is for values below the range and entry 2 is its first.
    std::vector<double> ends;
    if (const double wanted = entriesWanted(transfer, span); wanted <= 8 * mostEvenEntries) {
        const int count = std::clamp(static_cast<int>(wanted), look == Look::Matter ? 512 : 4096,
                                     mostEvenEntries);
        for (int i = 0; i <= count; ++i) ends.push_back(range.x + span * i / count);
        table.place = {static_cast<float>(count / span),
                       static_cast<float>(2 - range.x * count / span)};
    } else {
        table.knots = knotsOf(transfer);
        const int each = std::clamp(static_cast<int>(65536 / table.knots.size()), 2, 512);
        for (size_t knot = 1; knot < table.knots.size(); ++knot)
            for (int i = 0; i < each; ++i)
                ends.push_back(
                    glm::mix<double>(table.knots[knot - 1], table.knots[knot], 1.0 * i / each));
        ends.push_back(table.knots.back());
        table.place = {static_cast<float>(each), 2};
    }

    std::vector<Piece> pieces{
        pieceOf(transfer, ends.front() - 2 * span, ends.front() - span, units)};
    for (size_t i = 1; i < ends.size(); ++i)
        pieces.push_back(pieceOf(transfer, ends[i - 1], ends[i], units));
    pieces.push_back(pieceOf(transfer, ends.back() + span, ends.back() + 2 * span, units));
    finish(table, pieces);
    const auto seen =
        std::ranges::find_if(pieces, [](const Piece& one) { return one.opacity > 0; });
    if (const size_t clear = seen - pieces.begin(); clear > 0)
        table.clearLevel =
            static_cast<float>((ends[std::min(clear, ends.size()) - 1] - range.x) / span);
    return table;
}

TransferTable tabulate(const std::vector<Label>& labels, double rawStep, double unit,
                       const TableUnits& units) {
    std::vector<Piece> pieces;
    for (const Label& label : labels) {
        const double opacity = label.visible ? label.opacity * units.opacity : 0;
        const double extinction = extinctionOf(opacity, unit / units.voxelSize);
        pieces.push_back({extinction, extinction, *label.color, opacity});
    }
    TransferTable table{.place = {static_cast<float>(1 / rawStep), 1.5f}, .level = {0, 1}};
    finish(table, pieces);
    return table;
}

}  // namespace lucivox
