#include "file.hpp"

#include <algorithm>

#include <lucivox/core/parallel.hpp>
#include <lucivox/filters/pipeline.hpp>
#include <lucivox/io/array_source.hpp>
#include <lucivox/io/sizes.hpp>

#include "library.hpp"
#include "message.hpp"

namespace lucivox::hdf5 {
namespace {

constexpr uint64_t usualAnswerBytes = 64 << 20;
constexpr int64_t batchBytes = 4 << 20;

/// The sandbox's side: it opens the file when first asked, and keeps the last dataset open.
class Answerer {
public:
    explicit Answerer(std::filesystem::path path) : path_{std::move(path)} {}

    size_t answer(std::string_view request, std::span<std::byte> reply) {
        if (!file_) openFile();
        MessageReader in{request};
        const auto question = in.take<Question>();
        const auto object = in.take<std::string>();
        if (question == Question::Chunks) return readChunks(dataset(object), in, reply);

        MessageWriter out;
        if (question == Question::Listing) {
            out(listArrays(file_.get()));
        } else if (question == Question::Storage) {
            out(dataset(object).storage());
        } else {
            const Id opened{std::max<hid_t>(H5Oopen(file_.get(), object.c_str(), H5P_DEFAULT), 0)};
            if (question == Question::Attributes)
                out(opened ? readAttributes(opened.get()) : Attributes{});
            else
                out(opened ? readValues(opened.get()) : Value{});
        }
        if (out.bytes.size() > reply.size()) fail("has more than 64 MiB of names and attributes");
        std::memcpy(reply.data(), out.bytes.data(), out.bytes.size());
        return out.bytes.size();
    }

private:
    void openFile() {
        H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
        const Id access = own(H5Pcreate(H5P_FILE_ACCESS));
        // Locks fail on network drives, and on a file that is still being written.
        check(H5Pset_file_locking(access.get(), false, true));
        file_ = own(H5Fopen(path_.c_str(), H5F_ACC_RDONLY, access.get()));
    }

    const OpenDataset& dataset(const std::string& path) {
        if (path != datasetPath_ || !dataset_) dataset_.emplace(file_.get(), path);
        datasetPath_ = path;
        return *dataset_;
    }

    static size_t readChunks(const OpenDataset& from, MessageReader& positions,
                             std::span<std::byte> reply) {
        const size_t room = positions.take<size_t>();
        size_t length = 0;
        while (!positions.bytes.empty()) {
            const ChunkHead head = from.readChunk(positions.take<Extents>(),
                                                  reply.subspan(length + sizeof head, room));
            std::memcpy(&reply[length], &head, sizeof head);
            length += sizeof head + head.length;
        }
        return length;
    }

    std::filesystem::path path_;
    Id file_;
    std::string datasetPath_;
    std::optional<OpenDataset> dataset_;
};

MessageReader readerOf(std::span<const std::byte> reply) {
    return {{reinterpret_cast<const char*>(reply.data()), reply.size()}};
}

Voxels readContiguous(const Storage& storage, const ArrayAxes& axes, const Selection& selection,
                      Progress& progress) {
    ArrayLayout layout{.offset = checkedProduct(storage.offset), .order = storage.order};
    const std::array steps{&layout.step.x, &layout.step.y, &layout.step.z, &layout.channelStep,
                           &layout.frameStep};
    auto stride = static_cast<int64_t>(byteSize(storage.type));
    for (size_t i = storage.shape.size(); i-- > 0;
         stride = checkedProduct(stride, storage.shape[i]))
        if (const auto* axis = std::ranges::find(axes, i); axis != axes.end())
            *steps.at(axis - axes.begin()) = stride;
    for (size_t axis = 0; axis < 3; ++axis)
        if (axes.at(axis) < 0) *steps.at(axis) = stride;
    const auto file = openFile(storage.file);
    requireBytes(file->sizeLimit(), storage.offset, stride);
    return readArray(*file, layout, storage.type, selection, progress);
}

}  // namespace

File::File(const std::filesystem::path& path) : path_{absolute(path)} {}

Sandbox& File::sandbox(uint64_t longestAnswer) {
    if (longestAnswer > longestAnswer_) {
        longestAnswer_ = std::max(longestAnswer, usualAnswerBytes);
        sandbox_ = std::make_unique<Sandbox>(
            "the HDF5 library", longestAnswer_,
            std::bind_front(&Answerer::answer, std::make_shared<Answerer>(path_)));
    }
    return *sandbox_;
}

template <class Answer>
Answer File::ask(Question question, const std::string& object) {
    MessageWriter request;
    request(question, object);
    Answer answer;
    sandbox(usualAnswerBytes).call(request.bytes, 0, [&](std::span<const std::byte> reply) {
        readerOf(reply)(answer);
    });
    return answer;
}

std::vector<Entry> File::arrays() { return ask<std::vector<Entry>>(Question::Listing, "/"); }

Attributes File::attributes(const std::string& object) {
    return ask<Attributes>(Question::Attributes, object);
}

Value File::values(const std::string& dataset) { return ask<Value>(Question::Values, dataset); }

const Storage& File::storage(const std::string& dataset) {
    if (!storages_.contains(dataset))
        storages_.emplace(dataset, ask<Storage>(Question::Storage, dataset));
    return storages_.at(dataset);
}

Voxels File::read(const std::string& dataset, const ArrayAxes& axes, const Selection& selection,
                  Progress& progress) {
    const Storage& stored = storage(dataset);
    if (stored.kind == Storage::Kind::Contiguous)
        return readContiguous(stored, axes, selection, progress);
    return readChunks(
        dataset, {.type = stored.type, .order = stored.order, .chunk = stored.chunk, .axes = axes},
        selection, progress);
}

Voxels File::readChunks(const std::string& dataset, const ChunkGrid& grid,
                        const Selection& selection, Progress& progress) {
    const int64_t chunkBytes = grid.chunkBytes();
    const size_t room = roomForFiltered(chunkBytes);
    const int64_t batch = std::clamp<int64_t>(batchBytes / chunkBytes, 1, 1024);
    Sandbox& library = sandbox(batch * (room + sizeof(ChunkHead)));
    ChunkGather gather{grid, selection};
    FilterPipeline pipeline{storage(dataset).filters, chunkBytes};

    progress.begin("Reading", gather.chunkCount());
    parallelFor((gather.chunkCount() + batch - 1) / batch, [&](int64_t index) {
        const int64_t first = index * batch, end = std::min(first + batch, gather.chunkCount());
        MessageWriter request;
        request(Question::Chunks, dataset, room);
        for (int64_t chunk = first; chunk < end; ++chunk) request(gather.position(chunk));
        // The library's own work is rarely more than a read, and then far faster than a codec's.
        library.call(request.bytes, (end - first) * chunkBytes / 16, [&](auto reply) {
            auto in = readerOf(reply);
            for (int64_t chunk = first; chunk < end; ++chunk) {
                const auto head = in.template take<ChunkHead>();
                pipeline.put(gather, chunk, std::as_bytes(std::span{in.takeBytes(head.length)}),
                             head.skippedFilters);
            }
        });
        progress.advance(end - first);
    });
    return gather.voxels();
}

}  // namespace lucivox::hdf5
