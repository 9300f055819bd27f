#pragma once

#include <lucivox/io/data_files.hpp>

namespace lucivox {

/// How a VTK XML file stores its binary arrays.
struct VtkEncoding {
    enum class Compressor { None, Zlib, Lz4, Lzma };

    std::endian order = std::endian::little;
    size_t countWidth = 4;  ///< of the numbers before each array
    Compressor compressor = Compressor::None;
    bool base64 = false;
};

/// The `bytes` of an array stored at `offset`. Only the blocks that are read are decoded.
[[nodiscard]] StreamAt vtkArrayData(SharedStream stored, int64_t offset,
                                    const VtkEncoding& encoding, int64_t bytes);

}  // namespace lucivox
