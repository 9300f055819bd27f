#pragma once

#include <hdf5.h>

#include <lucivox/core/handle.hpp>

#include "questions.hpp"

// Everything here calls the HDF5 library, and so runs only in the sandbox.
namespace lucivox::hdf5 {

using Id = Handle<hid_t, H5Idec_ref>;

/// These fail with the library's own account of what went wrong.
void check(int64_t status);
[[nodiscard]] Id own(hid_t id);

/// Calls one of the library's functions that give a name's length, and then the name.
std::string nameFrom(const auto& get) {
    const ssize_t length = get(nullptr, 0);
    check(length);
    std::string name(length, '\0');
    get(name.data(), name.size() + 1);
    return name;
}

[[nodiscard]] Extents shapeOf(hid_t space);
[[nodiscard]] bool holdsNumbers(hid_t type);

/// The arrays of numbers below a group, through links of every kind.
[[nodiscard]] std::vector<Entry> listArrays(hid_t file);
[[nodiscard]] Attributes readAttributes(hid_t object);

/// Nothing for a dataset of more than a million values.
[[nodiscard]] Value readValues(hid_t dataset);

/// A dataset that is open for reading chunks.
class OpenDataset {
public:
    OpenDataset(hid_t file, const std::string& path);

    [[nodiscard]] const Storage& storage() const { return storage_; }

    /// Puts a chunk at the front of `out`, which has room for it both stored and decoded.
    ChunkHead readChunk(const Extents& position, std::span<std::byte> out) const;

private:
    void describeType();
    void describeLayout();
    void readBox(const std::vector<hsize_t>& start, std::byte* out) const;

    Id dataset_, memoryType_, creation_;
    Storage storage_;
    bool converted_ = false;
};

}  // namespace lucivox::hdf5
