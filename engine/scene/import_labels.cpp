#include <lucivox/scene/import_labels.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>

#include <lucivox/io/text.hpp>
#include <lucivox/scene/import_json.hpp>
#include <lucivox/scene/settings_file.hpp>

namespace lucivox {
namespace {

using Words = std::span<const std::string_view>;

double shareOf(std::string_view what, std::string_view word, double most) {
    const double value = parseNumber(what, word);
    if (!(value >= 0 && value <= most))
        fail("{}: is {}, but must be from 0 to {}", what, value, most);
    return value / most;
}

/// Spreadsheets write 3 as "3.0".
int64_t wholeNumberIn(std::string_view what, std::string_view word) {
    const auto number = toNumber(word);
    const bool whole = number && *number == std::floor(*number) && std::abs(*number) < 0x1p53;
    return whole ? static_cast<int64_t>(*number) : parseInteger(what, word);
}

/// Whole numbers only: a colour from 0 to 1 would otherwise pass for black.
glm::dvec3 colorOfBytes(std::string_view red, std::string_view green, std::string_view blue) {
    const auto part = [](std::string_view what, std::string_view word) {
        (void)wholeNumberIn(what, word);
        return shareOf(what, word, 255);
    };
    return {part("red", red), part("green", green), part("blue", blue)};
}

/// A colour, or a spreadsheet's error such as #N/A or #REF!, starts a row and not a comment.
bool isComment(std::string_view line) {
    const auto first = line.substr(0, line.find_first_of(" \t,;"));
    const bool error = first == "#N/A" || first.ends_with('!') || first.ends_with('?');
    const bool color =
        first.size() == 7 && line.find_first_of("\t,;") == 7 &&
        first.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string_view::npos;
    return line.starts_with('#') && !color && !(error && first.size() > 3);
}

/// Calls `take` with each line that is neither empty nor a comment.
void forEachRow(std::string_view text, const auto& take) {
    for (size_t number = 1; !text.empty(); ++number) {
        const auto line = takeLine(text);
        if (!trim(line).empty() && !isComment(trim(line)))
            withContext(fmt::format("line {}", number), [&] { take(line); });
    }
}

/// IDX R G B A VIS MSH "LABEL"
Label itkSnapRow(std::string_view line) {
    const size_t open = line.find('"'), close = line.rfind('"');
    const auto words = split(line.substr(0, open));
    if (words.size() != 7 || open == close)
        fail("expected seven numbers and a name in quotes, found {}", excerpt(line));
    return {.id = wholeNumberIn("the id", words[0]),
            .name = printable(line.substr(open + 1, close - open - 1)),
            .color = colorOfBytes(words[1], words[2], words[3]),
            .opacity = shareOf("the opacity", words[4], 1),
            .visible = shareOf("the visibility", words[5], 1) != 0};
}

/// The opacity is the last column as written, or negative where there is none.
Label sixColumnRow(std::string_view line) {
    const auto words = split(line.substr(0, std::min(line.find(" # "), line.find("\t#"))));
    size_t first = 2;
    while (first < words.size() && !toNumber(words[first])) ++first;
    // A seventh column is FreeSurfer's tissue type.
    if (words.size() < first + 3 || words.size() > first + 5)
        fail("expected an id, a name and R G B A, found {}", excerpt(line));
    return {.id = wholeNumberIn("the id", words[0]),
            .name = printable(fmt::to_string(fmt::join(Words{words}.subspan(1, first - 1), " "))),
            .color = colorOfBytes(words[first], words[first + 1], words[first + 2]),
            .opacity = words.size() > first + 3 ? shareOf("A", words[first + 3], 255) : -1};
}

LabelDialect dialectOf(std::string_view text, const std::vector<Label>& rows) {
    const std::string start = lowerCase(text.substr(0, 1000));
    const auto mentions = [&](const char* words) { return start.find(words) != std::string::npos; };
    const auto allHave = [&](double last) {
        return std::ranges::all_of(rows, [&](const Label& row) {
            return row.id == 0 || row.opacity < 0 || row.opacity == last;
        });
    };
    if (mentions("# color table file")) return LabelDialect::Slicer;
    if (allHave(0)) return LabelDialect::FreeSurfer;
    if (allHave(1)) return LabelDialect::Slicer;
    if (mentions("freesurfer") || mentions("label name:")) return LabelDialect::FreeSurfer;
    fail(
        "its last column may be opacity, as Slicer writes it, or transparency, as FreeSurfer does; "
        "say which with --label-format slicer or freesurfer");
}

std::vector<Label> parseSixColumns(std::string_view text, std::optional<LabelDialect> dialect) {
    std::vector<Label> labels;
    forEachRow(text, [&](std::string_view line) { labels.push_back(sixColumnRow(line)); });
    const bool slicer = (dialect ? *dialect : dialectOf(text, labels)) == LabelDialect::Slicer;
    for (Label& label : labels) {
        label.opacity = label.opacity < 0 ? 1 : slicer ? label.opacity : 1 - label.opacity;
        if (slicer) std::ranges::replace(label.name, '_', ' ');
    }
    return labels;
}

/// RFC 4180, within one line.
std::vector<std::string> cellsOf(std::string_view line, char separator) {
    std::vector<std::string> cells(1);
    bool quoted = false;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"' && (quoted || trim(cells.back()).empty())) {
            if (quoted && line.substr(i + 1).starts_with('"')) {
                cells.back() += line[++i];
            } else {
                quoted = !quoted;
            }
        } else if (line[i] == separator && !quoted) {
            cells.emplace_back();
        } else {
            cells.back() += line[i];
        }
    }
    if (quoted) fail("a quote is not closed on its line");
    for (std::string& cell : cells) cell = std::string{trim(cell)};
    return cells;
}

/// The heading of a table with named columns.
struct Heading {
    char separator = ',';
    std::map<std::string, size_t> columns;  ///< by lower-case letters alone

    static std::optional<Heading> on(std::string_view line) {
        if (std::ranges::count(line, '"') % 2 != 0) return {};
        for (const char mark : {',', ';', '\t', '|'}) {
            Heading heading{mark};
            const auto cells = cellsOf(line, mark);
            for (size_t i = 0; i < cells.size(); ++i) {
                std::string name = lowerCase(cells[i]);
                std::erase_if(name, [](char letter) { return letter < 'a' || letter > 'z'; });
                heading.columns.emplace(name == "index" ? "labelvalue" : name, i);
            }
            if (cells.size() > 1 && heading.columns.contains("labelvalue")) return heading;
        }
        return {};
    }

    [[nodiscard]] Label label(const std::vector<std::string>& cells) const {
        const auto cell = [&](const char* name) -> std::string {
            const auto column = columns.find(name);
            return column != columns.end() && column->second < cells.size() ? cells[column->second]
                                                                            : "";
        };
        Label label{wholeNumberIn("LabelValue", cell("labelvalue")), printable(cell("name"))};
        if (columns.contains("colorr"))
            label.color = colorOfBytes(cell("colorr"), cell("colorg"), cell("colorb"));
        if (cell("color").starts_with('#')) label.color = parseColor(cell("color"));
        if (!cell("colora").empty()) label.opacity = shareOf("Color_A", cell("colora"), 255);
        return label;
    }
};

/// Nothing, where no line is a heading. Titles above it, empty rows and repeats of it are passed.
std::optional<std::vector<Label>> parseNamedColumns(std::string_view text) {
    std::optional<Heading> heading;
    std::vector<Label> labels;
    forEachRow(text, [&](std::string_view line) {
        if (auto found = Heading::on(line)) {
            heading = std::move(found);
        } else if (heading) {
            const auto cells = cellsOf(line, heading->separator);
            if (!std::ranges::all_of(cells, &std::string::empty))
                labels.push_back(heading->label(cells));
        }
    });
    return heading ? std::optional{labels} : std::nullopt;
}

std::vector<Label> parseLabelTable(std::string_view text, std::optional<LabelDialect> dialect) {
    if (looksLikeJson(text)) return parseJsonLabels(text);
    if (auto labels = parseNamedColumns(text)) return *labels;
    bool quotesNames = false;
    forEachRow(text, [&](std::string_view line) {
        const size_t quote = line.find('"');
        quotesNames |= quote != std::string_view::npos && split(line.substr(0, quote)).size() == 7;
    });
    if (!quotesNames) return parseSixColumns(text, dialect);
    std::vector<Label> labels;
    forEachRow(text, [&](std::string_view line) { labels.push_back(itkSnapRow(line)); });
    return labels;
}

}  // namespace

std::vector<Label> readLabelTable(const std::filesystem::path& path,
                                  std::optional<LabelDialect> dialect) {
    const std::string text = readSettingsFile(path);
    auto labels = withContext(path.string(), [&] { return parseLabelTable(text, dialect); });
    if (labels.empty()) fail("{}: holds no labels", path.string());
    return labels;
}

}  // namespace lucivox
