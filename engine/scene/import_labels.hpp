#pragma once

#include <filesystem>

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// Both write rows of "id name R G B A". Slicer's A is opacity; FreeSurfer's is transparency.
enum class LabelDialect { Slicer, FreeSurfer };
inline std::vector<std::string> choices(LabelDialect) { return {"slicer", "freesurfer"}; }

/// Reads a label table of Slicer (.ctbl, .txt, .csv), FreeSurfer, ITK-SNAP, BIDS (.tsv) or
/// ParaView. The content tells which. It fails where it needs a `dialect` and has none.
[[nodiscard]] std::vector<Label> readLabelTable(const std::filesystem::path& path,
                                                std::optional<LabelDialect> dialect = {});

}  // namespace lucivox
