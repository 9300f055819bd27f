#include <lucivox/convert/convert.hpp>

#include <blosc.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <glm/common.hpp>

#include <lucivox/convert/ome_metadata.hpp>
#include <lucivox/core/error.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/open_volume.hpp>
#include <lucivox/io/spool.hpp>
#include <lucivox/volume/volume.hpp>

namespace lucivox {
namespace {

namespace fs = std::filesystem;

/// A folder under a temporary name, which goes with all in it unless it has been renamed.
class PendingFolder {
public:
    explicit PendingFolder(const fs::path& target)
        : path{fs::path{target}.replace_filename(
              fmt::format(".{}.{}.part", target.filename().string(), getpid()))} {
        if (std::error_code error; !create_directory(path, error))
            fail("{}: cannot be written: {}", target.string(), error.message());
    }
    PendingFolder(const PendingFolder&) = delete;
    PendingFolder& operator=(const PendingFolder&) = delete;
    ~PendingFolder() {
        std::error_code ignored;
        remove_all(path, ignored);
    }

    const fs::path path;
};

/// A chunk of zeros is left out: that is the arrays' fill value.
void writeChunk(const fs::path& file, const Voxels& chunk) {
    const auto bytes = std::span{chunk.data.get(), chunk.bytes()};
    if (std::ranges::all_of(bytes, [](std::byte one) { return one == std::byte{}; })) return;
    std::string packed(bytes.size() + BLOSC_MAX_OVERHEAD, '\0');
    packed.resize(blosc_compress_ctx(5, BLOSC_SHUFFLE, byteSize(chunk.type), bytes.size(),
                                     bytes.data(), packed.data(), packed.size(), "lz4", 0, 1));
    create_directories(file.parent_path());
    std::ofstream stream{file, std::ios::binary};
    if (!(stream << packed << std::flush))
        fail("{}: cannot be written: {}", file.string(), std::strerror(errno));
}

/// The whole chunks to work on at once: long rows first, as those are the cheapest to read.
Index3 boxWithin(const PyramidLevel& level, uint64_t bytes) {
    const Index3 chunk = chunkShape(level.info.size);
    Index3 box = chunk;
    for (int axis = 0; axis < 3; ++axis) {
        const uint64_t times = bytes / Voxels{level.info.type, box * level.factor}.bytes();
        box[axis] *= std::clamp<int64_t>(times, 1, (level.info.size[axis] - 1) / chunk[axis] + 1);
    }
    return box;
}

/// Calls `visit(first)` for each box of a grid that covers `size`, x fastest.
void forEachBox(Index3 size, Index3 box, const std::function<void(Index3)>& visit) {
    for (int64_t z = 0; z < size.z; z += box.z)
        for (int64_t y = 0; y < size.y; y += box.y)
            for (int64_t x = 0; x < size.x; x += box.x) visit({x, y, z});
}

class Converter {
public:
    Converter(const VolumeInfo& info, fs::path folder, uint64_t memory, Progress& progress)
        : levels{pyramidOf(info, 128)},
          folder_{std::move(folder)},
          memory_{memory},
          progress_{progress},
          labels_(info.channels) {}

    /// Each level is made from the one before, read back.
    void run(VolumeSource& source) {
        writeOmeMetadata(folder_, levels, 0, 0);
        writeLevel(0, source);
        for (size_t level = 1; level < levels.size(); ++level)
            writeLevel(level, *openVolume(folder_ / std::to_string(level - 1)));
        const Statistics stored = tally_.statistics({});
        writeOmeMetadata(folder_, levels, stored.min, stored.max);
    }

    const std::vector<PyramidLevel> levels;

private:
    void writeLevel(size_t level, VolumeSource& from) {
        const VolumeInfo& info = levels[level].info;
        constexpr uint64_t ample = 1 << 30;
        const Index3 box =
            boxWithin(levels[level], from.access() == Access::Whole ? UINT64_MAX / 2
                                                                    : std::min(memory_ / 3, ample));
        const bool spooled =
            from.access() == Access::Slices && (box.x < info.size.x || box.y < info.size.y);
        for (int frame = 0; frame < info.frames; ++frame)
            for (int channel = 0; channel < info.channels; ++channel) {
                const auto copy =
                    spooled ? spool(from, channel, frame, memory_, progress_) : nullptr;
                progress_.begin(
                    fmt::format("Level {}, part {} of {}", level,
                                frame * info.channels + channel + 1, info.frames * info.channels),
                    info.size.x * info.size.y * info.size.z);
                forEachBox(info.size, box, [&](Index3 first) {
                    const Index3 start = first * levels[level].factor;
                    const Index3 size = min(box * levels[level].factor, from.info().size - start);
                    Progress ofOneRead;
                    writeBox(level, {first, {}, channel, frame},
                             copy ? copy->read({start, size}, ofOneRead)
                                  : from.read({start, size, channel, frame}, ofOneRead));
                });
            }
    }

    void writeBox(size_t level, const Selection& place, const Voxels& read) {
        if (level == 0) {
            tally_.add(read);
            // A mean of ids would invent labels, so one part that looks like labels decides.
            labels_[place.channel] =
                labels_[place.channel] || Volume{read, levels[0].info}.holdsLabels();
        }
        const Voxels voxels = shrink(read, levels[level].factor, labels_[place.channel]);
        const Index3 chunk = chunkShape(levels[level].info.size);
        std::vector<Index3> corners;
        forEachBox(voxels.size, chunk, [&](Index3 corner) { corners.push_back(corner); });
        parallelFor(std::ssize(corners), [&](int64_t i) {
            const Index3 at = (place.first + corners[i]) / chunk;
            writeChunk(folder_ / fmt::format("{}/{}/{}/{}/{}/{}", level, place.frame, place.channel,
                                             at.z, at.y, at.x),
                       gatherVoxels(voxels, corners[i], chunk));
            progress_.advance(Voxels{.size = min(chunk, voxels.size - corners[i])}.count());
        });
    }

    fs::path folder_;
    uint64_t memory_;
    Progress& progress_;
    std::vector<bool> labels_;    ///< for each channel
    Tally tally_{INT64_MAX / 2};  ///< only its range is used
};

}  // namespace

int convertToOmeZarr(VolumeSource& source, const fs::path& folder, uint64_t memory,
                     Progress& progress) {
    const fs::path target = (folder / "").parent_path();
    if (exists(symlink_status(target)))
        fail("{}: exists already; remove it, or choose another name", target.string());
    const PendingFolder pending{target};
    Converter converter{source.info(), pending.path, memory, progress};
    converter.run(source);
    rename(pending.path, target);
    return static_cast<int>(converter.levels.size());
}

}  // namespace lucivox
