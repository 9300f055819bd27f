#pragma once

#include <glm/ext/vector_int2_sized.hpp>
#include <string>
#include <vector>

#include <lucivox/io/bytes.hpp>
#include <lucivox/volume/voxels.hpp>

#include "data_set.hpp"

namespace lucivox::dicom {

using Index2 = glm::i64vec2;

enum class Photometric { Grey, InvertedGrey, Palette, Rgb, Ybr, Ybr422 };

/// How the samples of a frame are stored.
struct SampleFormat {
    Index2 size{0};
    int samples = 1;
    int bitsAllocated = 0, bitsStored = 0, highBit = 0;
    VoxelType type = VoxelType::U8;
    Photometric photometric = Photometric::Grey;
    bool planar = false;

    /// Once decoded, with a byte for each single bit and colour at full resolution.
    [[nodiscard]] int64_t frameBytes() const {
        return size.x * size.y * samples * static_cast<int64_t>(byteSize(type));
    }
};

struct LookUpTable {
    int64_t firstInput = 0;
    std::vector<uint16_t> outputs;
};

struct Extent {
    uint64_t offset = 0, length = 0;
};

/// Where a file's frames are, and how their samples become numbers.
struct PixelData {
    SampleFormat format;
    int frames = 1;
    std::vector<LookUpTable> tables;  ///< one for each channel, or none

    std::string transferSyntax;
    Bytes inflated;       ///< what offsets refer to, where the file is deflated
    uint64_t offset = 0;  ///< of uncompressed frames
    int swapWidth = 1;    ///< the bytes in each big-endian word
    std::vector<std::vector<Extent>> fragments;  ///< of each compressed frame

    [[nodiscard]] VoxelType type() const { return tables.empty() ? format.type : VoxelType::U16; }
    [[nodiscard]] int channels() const {
        return tables.empty() ? format.samples : static_cast<int>(tables.size());
    }
};

/// The pixel attribute of a data set, of whichever kind; null where it has none.
[[nodiscard]] const Element* findPixels(const DataSet& data);

/// Checks the pixel attributes against each other and the bytes there are. `data` views `bytes`.
[[nodiscard]] PixelData describePixels(const DataSet& data, std::string_view bytes);

}  // namespace lucivox::dicom
