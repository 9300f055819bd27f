#include "nrrd_header.hpp"

#include <algorithm>
#include <cstdlib>
#include <mutex>

#include <lucivox/io/data_files.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

/// Kept from Teem, which would hand the pattern to sprintf. A LIST takes the lines in `rest`.
std::vector<std::string> nrrdDataFiles(std::string_view value, std::string_view& rest) {
    const auto words = split(value);
    if (words.empty()) fail("its \"data file\" is empty");
    if (lowerCase(words[0]) == "list" && words.size() <= 2) {
        std::vector<std::string> names;
        while (!rest.empty())
            if (const auto name = trim(takeLine(rest)); !name.empty()) names.emplace_back(name);
        if (names.empty()) fail("its LIST of data files is empty");
        return names;
    }
    if (words.size() < 4 || words[0].find('%') == std::string_view::npos)
        return {std::string{value}};
    const auto number = [&](size_t word) { return parseInteger("data file", words[word]); };
    return numberedNames(words[0], number(1), number(2), number(3));
}

/// Teem's report is a stack of lines, "[nrrd] function: message", with the cause last.
std::string teemCause() {
    const Handle<char*, free> report{biffGetDone(NRRD)};
    const auto lines = split(report.get(), "\n");
    const auto cause = lines.empty() ? "" : lines.back();
    return std::string{cause.substr(std::min(cause.find(": ") + 2, cause.size()))};
}

void interpretFields(const std::string& fields, NrrdHeader& header) {
    static std::mutex teemErrors;  // they are kept in a global
    const std::scoped_lock lock{teemErrors};
    header.storage.get()->skipData = AIR_TRUE;
    if (nrrdStringRead(header.array.get(), fields.c_str(), header.storage.get()) != 0)
        fail("its header is not valid NRRD: {}", teemCause());
}

}  // namespace

NrrdHeader parseNrrdHeader(std::string_view file) {
    auto rest = withoutBom(file.substr(0, maxHeaderBytes));
    if (!takeLine(rest).starts_with("NRRD00")) fail("does not start with a NRRD signature");
    NrrdHeader header;
    std::string fields = "NRRD0005\n";
    while (!rest.empty()) {
        const auto line = trim(takeLine(rest));
        if (line.empty() && header.dataFiles.empty()) break;
        if (line.empty() || line.starts_with('#')) continue;
        const size_t colon = line.find(':');
        if (const size_t mark = line.find(":="); mark < line.find(": ")) {
            const auto key = trim(line.substr(0, mark));
            if (key == "modality") header.modality = lowerCase(trim(line.substr(mark + 2)));
            if (key == "Segment0_ID") header.segmentation = true;
            if (key.starts_with("Segment"))
                header.segmentKeys.emplace(key, trim(line.substr(mark + 2)));
            continue;
        }
        if (colon == std::string_view::npos)
            fail("expected \"field: value\" in its header, but found {}", excerpt(line));
        const auto name = lowerCase(trim(line.substr(0, colon)));
        const auto value = trim(line.substr(colon + 1));
        constexpr size_t longestField = 900;  // Teem's messages quote fields in fixed buffers
        if (name == "data file" || name == "datafile")
            header.dataFiles = nrrdDataFiles(value, rest);
        else if (name == "content" || name == "labels")
            continue;  // free text, which may name a patient
        else if (line.size() > longestField)
            fail("its field {} is longer than {} bytes", excerpt(name), longestField);
        else
            fields += fmt::format("{}: {}\n", name, value);
    }
    if (rest.empty() && file.size() > maxHeaderBytes) fail("its header is longer than 16 MiB");
    header.length = rest.data() - file.data();
    interpretFields(fields, header);
    return header;
}

}  // namespace lucivox
