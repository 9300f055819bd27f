#pragma once

#include <bit>
#include <map>

#include <lucivox/filters/filter.hpp>
#include <lucivox/io/array_axes.hpp>

namespace lucivox::hdf5 {

/// What the reader asks of the HDF5 library, which runs in another process. Each request is a
/// Question and an object's path; their answers are below.
enum class Question { Listing, Attributes, Values, Storage, Chunks };

/// An array of numbers in the file.
struct Entry {
    std::string path;
    Extents shape;

    void fields(auto& visit) { visit(path, shape); }
};

/// What an attribute or a small dataset holds. References are given as paths.
struct Value {
    std::vector<std::string> texts;
    std::vector<double> numbers;

    void fields(auto& visit) { visit(texts, numbers); }
};

using Attributes = std::map<std::string, Value>;

struct Storage {
    enum class Kind {
        Contiguous,  ///< at `offset` in `file`
        Chunked,     ///< through `filters`, which the reader can undo faster than the library
        Opaque,      ///< only the library can read it; `chunk` is then a convenient box
    };

    Kind kind = Kind::Opaque;
    VoxelType type = VoxelType::U8;
    std::endian order = std::endian::native;
    Extents shape, chunk;
    std::vector<ChunkFilter> filters;
    std::string file;
    uint64_t offset = 0;

    void fields(auto& visit) { visit(kind, type, order, shape, chunk, filters, file, offset); }
};

/// Comes before each chunk in the answer to Chunks, whose request lists their grid positions.
struct ChunkHead {
    uint64_t length = 0;
    uint32_t skippedFilters = 0;
};

}  // namespace lucivox::hdf5
