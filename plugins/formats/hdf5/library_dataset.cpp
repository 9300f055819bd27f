#include <algorithm>
#include <array>
#include <filesystem>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

#include "library.hpp"

namespace lucivox::hdf5 {
namespace {

constexpr int64_t opaqueBoxBytes = 16 << 20;

/// The numbers are those in the HDF Group's register of filters.
std::optional<ChunkFilter> knownFilter(H5Z_filter_t id, std::span<const unsigned> settings,
                                       size_t width) {
    using enum ChunkFilter::Kind;
    const auto setting = [&](size_t i) { return i < settings.size() ? settings[i] : 0; };
    switch (id) {
        case H5Z_FILTER_DEFLATE: return ChunkFilter{Deflate};
        case H5Z_FILTER_SHUFFLE: return ChunkFilter{Shuffle, setting(0) > 0 ? setting(0) : width};
        case H5Z_FILTER_FLETCHER32: return ChunkFilter{Fletcher32};
        case 32000: return ChunkFilter{Lzf};
        case 32001: return ChunkFilter{Blosc};
        case 32004: return ChunkFilter{Lz4Blocks};
        case 32008:
            if (setting(4) != 0 && setting(4) != 2) return std::nullopt;
            return ChunkFilter{setting(4) == 2 ? BitShuffleLz4 : BitShuffle, width, setting(3)};
        case 32015: return ChunkFilter{Zstd};
        default: return std::nullopt;
    }
}

/// False if any filter is one that only the library can undo.
bool describeFilters(hid_t creation, Storage& storage) {
    const int count = H5Pget_nfilters(creation);
    for (int i = 0; i < count; ++i) {
        std::array<unsigned, 8> settings{};
        std::array<char, 64> name{};
        size_t given = settings.size();
        const H5Z_filter_t id = H5Pget_filter2(creation, i, nullptr, &given, settings.data(),
                                               name.size() - 1, name.data(), nullptr);
        check(id);
        if (const auto filter = knownFilter(id, settings, byteSize(storage.type)))
            storage.filters.push_back(*filter);
        else if (H5Zfilter_avail(id) <= 0)
            fail("needs HDF5 filter {} ({}); install its plugin in HDF5_PLUGIN_PATH", id,
                 excerpt(name.data()));
    }
    return std::ssize(storage.filters) == count;
}

Extents convenientBox(const Extents& shape, int64_t width) {
    Extents box = shape;
    int64_t room = opaqueBoxBytes / width;
    for (size_t i = box.size(); i-- > 0; room /= box[i])
        box[i] = std::clamp<int64_t>(box[i], 1, room);
    return box;
}

/// The library would read a missing source as the fill value, without a word.
void requireVirtualSources(hid_t creation, const std::filesystem::path& file) {
    size_t count = 0;
    check(H5Pget_virtual_count(creation, &count));
    for (size_t i = 0; i < count; ++i) {
        const std::filesystem::path source = nameFrom([&](char* out, size_t size) {
            return H5Pget_virtual_filename(creation, i, out, size);
        });
        const bool numbered = source.native().find('%') != std::string::npos;
        if (std::error_code ignored; !numbered && !exists(file.parent_path() / source, ignored) &&
                                     !exists(file.parent_path() / source.filename(), ignored) &&
                                     !exists(source, ignored))
            fail("needs the file {}, which is missing", excerpt(source.native()));
    }
}

/// Chunks that were never written are allowed, so only a great excess shows a damaged shape.
void requireSomeData(const Storage& storage) {
    auto bytes = static_cast<int64_t>(byteSize(storage.type));
    int64_t chunks = 1;
    for (size_t i = 0; i < storage.shape.size(); ++i) {
        const int64_t along = (checkedProduct(storage.shape[i]) - 1) / storage.chunk[i] + 1;
        chunks = checkedProduct(chunks, along);
        bytes = checkedProduct(bytes, along, storage.chunk[i]);
    }
    const auto stored = static_cast<int64_t>(std::filesystem::file_size(storage.file));
    constexpr int64_t alwaysAllowed = 256 << 20, largestRatio = 1 << 15;
    if (bytes > alwaysAllowed + stored * largestRatio || chunks > 4096 + stored)
        fail("claims {} in {} chunks, but the file has only {}", formatBytes(bytes), chunks,
             formatBytes(stored));
}

}  // namespace

OpenDataset::OpenDataset(hid_t file, const std::string& path) {
    const Id access = own(H5Pcreate(H5P_DATASET_ACCESS));
    // Room for the chunks behind a virtual dataset's box.
    check(H5Pset_chunk_cache(access.get(), 10'007, 8 * opaqueBoxBytes, 1));
    dataset_ = own(H5Dopen2(file, path.c_str(), access.get()));
    creation_ = own(H5Dget_create_plist(dataset_.get()));
    storage_.shape = shapeOf(own(H5Dget_space(dataset_.get())).get());
    storage_.file =
        nameFrom([&](char* out, size_t size) { return H5Fget_name(dataset_.get(), out, size); });
    describeType();
    describeLayout();
}

void OpenDataset::describeType() {
    memoryType_ = own(H5Dget_type(dataset_.get()));
    const bool isEnum = H5Tget_class(memoryType_.get()) == H5T_ENUM;
    const Id number = own(isEnum ? H5Tget_super(memoryType_.get()) : H5Tcopy(memoryType_.get()));
    const size_t width = H5Tget_size(number.get());
    const int level = std::has_single_bit(width) ? std::countr_zero(width) : 4;
    const bool isFloat = H5Tget_class(number.get()) == H5T_FLOAT;
    constexpr std::array<size_t, 4> ieeeBias{0, 15, 127, 1023};

    converted_ = level > 3 || H5Tget_precision(number.get()) != 8 * width ||
                 (isFloat && (level == 0 || H5Tget_ebias(number.get()) != ieeeBias.at(level)));
    using enum VoxelType;
    if (converted_) {
        const bool narrow = H5Tget_precision(number.get()) <= 24;
        storage_.type = narrow ? F32 : F64;
        memoryType_ = own(H5Tcopy(narrow ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE));
        return;
    }
    const auto types = isFloat                                  ? std::array{U8, F16, F32, F64}
                       : H5Tget_sign(number.get()) == H5T_SGN_2 ? std::array{I8, I16, I32, I64}
                                                                : std::array{U8, U16, U32, U64};
    storage_.type = types.at(level);
    storage_.order =
        H5Tget_order(number.get()) == H5T_ORDER_BE ? std::endian::big : std::endian::little;
}

void OpenDataset::describeLayout() {
    const hid_t creation = creation_.get();
    const H5D_layout_t layout = H5Pget_layout(creation);
    storage_.chunk = convenientBox(storage_.shape, static_cast<int64_t>(byteSize(storage_.type)));
    if (layout == H5D_CHUNKED) {
        std::array<hsize_t, H5S_MAX_RANK> lengths{};
        if (H5Pget_chunk(creation, lengths.size(), lengths.data()) != std::ssize(storage_.shape))
            fail("is damaged: its chunks have another rank than its dataset");
        storage_.chunk.assign(lengths.begin(), lengths.begin() + storage_.shape.size());
        if (std::ranges::count(storage_.chunk, 0) > 0) fail("is damaged: its chunks are empty");
        unsigned edgeOptions = 0;
        check(H5Pget_chunk_opts(creation, &edgeOptions));
        if (describeFilters(creation, storage_) && !converted_ && edgeOptions == 0)
            storage_.kind = Storage::Kind::Chunked;
        else
            storage_.filters.clear();
    } else if (const haddr_t offset = H5Dget_offset(dataset_.get());
               offset != HADDR_UNDEF && !converted_) {
        H5D_space_status_t status{};
        check(H5Dget_space_status(dataset_.get(), &status));
        if (status != H5D_SPACE_STATUS_NOT_ALLOCATED && H5Pget_external_count(creation) == 0)
            storage_.kind = Storage::Kind::Contiguous;
        storage_.offset = offset;
    }
    if (layout == H5D_VIRTUAL)
        requireVirtualSources(creation, storage_.file);
    else if (H5Pget_external_count(creation) == 0)
        requireSomeData(storage_);
}

ChunkHead OpenDataset::readChunk(const Extents& position, std::span<std::byte> out) const {
    std::vector<hsize_t> start(position.size());
    uint64_t decoded = byteSize(storage_.type);
    for (size_t i = 0; i < start.size(); ++i) {
        start[i] = position[i] * storage_.chunk[i];
        decoded *= storage_.chunk[i];
    }
    hsize_t stored = 0;
    // Where this fails the chunk is missing or damaged, and the library knows what to do with each.
    if (storage_.kind != Storage::Kind::Chunked ||
        H5Dget_chunk_storage_size(dataset_.get(), start.data(), &stored) < 0 || stored == 0) {
        readBox(start, out.data());
        return {decoded, ~0U};
    }
    if (stored > out.size())
        fail("is damaged: a chunk of {} bytes is stored in {}", decoded, stored);
    ChunkHead head{stored};
#if H5_VERSION_GE(2, 0, 0)
    size_t room = out.size();
    check(H5Dread_chunk2(dataset_.get(), H5P_DEFAULT, start.data(), &head.skippedFilters,
                         out.data(), &room));
#else
    check(
        H5Dread_chunk(dataset_.get(), H5P_DEFAULT, start.data(), &head.skippedFilters, out.data()));
#endif
    return head;
}

void OpenDataset::readBox(const std::vector<hsize_t>& start, std::byte* out) const {
    const std::vector<hsize_t> whole(storage_.chunk.begin(), storage_.chunk.end()),
        corner(whole.size());
    std::vector<hsize_t> count = whole;
    for (size_t i = 0; i < count.size(); ++i)
        count[i] = std::min<hsize_t>(whole[i], storage_.shape[i] - start[i]);
    const Id inFile = own(H5Dget_space(dataset_.get()));
    const Id inMemory =
        own(H5Screate_simple(static_cast<int>(whole.size()), whole.data(), nullptr));
    check(H5Sselect_hyperslab(inFile.get(), H5S_SELECT_SET, start.data(), nullptr, count.data(),
                              nullptr));
    check(H5Sselect_hyperslab(inMemory.get(), H5S_SELECT_SET, corner.data(), nullptr, count.data(),
                              nullptr));
    // With no fill value, the library leaves what was never written untouched.
    std::fill_n(out, H5Sget_simple_extent_npoints(inMemory.get()) * byteSize(storage_.type),
                std::byte{});
    check(
        H5Dread(dataset_.get(), memoryType_.get(), inMemory.get(), inFile.get(), H5P_DEFAULT, out));
}

}  // namespace lucivox::hdf5
