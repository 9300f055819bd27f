#include <fmt/ranges.h>

#include <map>

#include <lucivox/core/parallel.hpp>
#include <lucivox/filters/pipeline.hpp>
#include <lucivox/io/byte_stream.hpp>
#include <lucivox/io/sizes.hpp>

#include "array.hpp"

namespace lucivox::zarr {
namespace {

constexpr uint64_t indexEntryBytes = 16;

Bytes readPart(ByteStream& file, uint64_t offset, uint64_t length) {
    // Mapping costs more than copying a small part, but spares reading all of a large one.
    if (constexpr uint64_t large = 4 << 20; length > large)
        return file.mapped().slice(offset, length);
    requireBytes(file.sizeLimit(), offset, length);
    std::shared_ptr<std::byte[]> memory{new std::byte[length]};
    file.read(offset, {memory.get(), length});
    return {{memory, memory.get()}, length};
}

Bytes readIndex(ByteStream& file, const Sharding& sharding) {
    int64_t length = indexEntryBytes;
    for (const int64_t chunks : sharding.chunks) length = checkedProduct(length, chunks);
    if (sharding.checksummed) length += sizeof(uint32_t);
    requireBytes(file.sizeLimit(), 0, length);
    auto index = readPart(file, sharding.indexFirst ? 0 : file.sizeLimit() - length, length);
    if (sharding.checksummed)
        index.size = undoFilter({ChunkFilter::Kind::Crc32c}, index.span(), {}).size();
    return index;
}

/// Finds stored chunks, on any thread, reading each shard's index once.
class ChunkFinder {
public:
    explicit ChunkFinder(const Array& array) : array_{array} {}

    /// The name of the file that holds the chunk.
    [[nodiscard]] std::string key(Extents position) const {
        for (size_t i = 0; array_.sharding && i < position.size(); ++i)
            position[i] /= array_.sharding->chunks[i];
        return fmt::format("{}{}", array_.keyPrefix,
                           fmt::join(position, std::string_view{&array_.keySeparator, 1}));
    }

    /// Nothing where the chunk was never written.
    std::optional<Bytes> find(const std::string& key, const Extents& position) {
        const auto path = array_.folder / key;
        if (!exists(symlink_status(path))) return std::nullopt;
        const auto file = openFile(path);
        if (!array_.sharding) return readPart(*file, 0, file->sizeLimit());

        const Sharding& sharding = *array_.sharding;
        const Bytes index = indexOf(key, *file);
        uint64_t entry = 0;
        for (size_t i = 0; i < position.size(); ++i)
            entry = entry * sharding.chunks[i] + position[i] % sharding.chunks[i];
        const auto field = [&](uint64_t at) {
            return loadNumber<uint64_t>(index.text(), entry * indexEntryBytes + at,
                                        sharding.indexOrder);
        };
        if (field(0) == UINT64_MAX && field(8) == UINT64_MAX) return std::nullopt;
        return readPart(*file, field(0), field(8));
    }

private:
    Bytes indexOf(const std::string& key, ByteStream& file) {
        const std::scoped_lock lock{mutex_};
        Bytes& index = indexes_[key];
        if (!index.data) index = readIndex(file, *array_.sharding);
        return index;
    }

    const Array& array_;
    std::mutex mutex_;
    std::map<std::string, Bytes> indexes_;
};

}  // namespace

Voxels readChunks(const Array& array, const Selection& selection, Progress& progress) {
    ChunkGather gather{array.grid, selection};
    FilterPipeline pipeline{array.filters, array.grid.chunkBytes()};
    ChunkFinder finder{array};
    progress.begin("Reading", gather.chunkCount());
    parallelFor(gather.chunkCount(), [&](int64_t chunk) {
        const Extents position = gather.position(chunk);
        const auto key = finder.key(position);
        withContext("chunk " + key, [&] {
            if (const auto stored = finder.find(key, position))
                pipeline.put(gather, chunk, stored->span());
            else
                gather.fill(chunk, std::span{array.fill}.first(byteSize(array.grid.type)));
        });
        progress.advance();
    });
    return gather.voxels();
}

}  // namespace lucivox::zarr
