#pragma once

#include <filesystem>

#include <lucivox/io/chunk_grid.hpp>
#include <lucivox/io/sandbox.hpp>

#include "questions.hpp"

namespace lucivox::hdf5 {

/// An HDF5 file. The library crashes or spins on some damaged ones and has a global lock, so it
/// runs in a sandbox.
class File {
public:
    explicit File(const std::filesystem::path& path);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

    /// A link that leads nowhere is listed with no shape.
    [[nodiscard]] std::vector<Entry> arrays();

    /// These two give nothing where there is no such object.
    [[nodiscard]] Attributes attributes(const std::string& object);
    [[nodiscard]] Value values(const std::string& dataset);

    [[nodiscard]] const Storage& storage(const std::string& dataset);

    [[nodiscard]] Voxels read(const std::string& dataset, const ArrayAxes& axes,
                              const Selection& selection, Progress& progress);

private:
    template <class Answer>
    Answer ask(Question question, const std::string& object);

    Voxels readChunks(const std::string& dataset, const ChunkGrid& grid, const Selection& selection,
                      Progress& progress);

    /// Starts afresh where answers may be longer than before.
    Sandbox& sandbox(uint64_t longestAnswer);

    std::filesystem::path path_;
    std::unique_ptr<Sandbox> sandbox_;
    uint64_t longestAnswer_ = 0;
    std::map<std::string, Storage> storages_;
};

}  // namespace lucivox::hdf5
