#include <lucivox/cuda/transfers.hpp>

#include <algorithm>

#include <lucivox/core/parallel.hpp>
#include <lucivox/cuda/api.hpp>

namespace lucivox {
namespace {

constexpr uint64_t stageBytes = 16 << 20;
constexpr uint64_t leastStagedCopy = 2 << 20;
/// Pinning the stages takes about as long as staging saves on so many bytes.
constexpr uint64_t bytesThatRepayPinning = 128 << 20;

cudaMemcpyKind directionOf(CopyKind kind) {
    if (kind == CopyKind::FromHost) return cudaMemcpyHostToDevice;
    return kind == CopyKind::ToHost ? cudaMemcpyDeviceToHost : cudaMemcpyDeviceToDevice;
}

/// The part of a copy that starts `offset` texels into its region.
ArrayCopy partOfCopy(ArrayCopy copy, Int3 offset, Int3 size) {
    copy.region = {copy.region.first + offset, size};
    copy.memory.data += offset.z * copy.memory.slicePitch + offset.y * copy.memory.rowPitch;
    return copy;
}

void enqueueCopy(const ArrayCopy& copy, cudaStream_t stream) {
    const auto [first, size] = copy.region;
    const auto [data, rowPitch, slicePitch] = copy.memory;
    if (size.z > 1 && slicePitch % rowPitch != 0) {
        // CUDA counts a slice's pitch in rows.
        for (int z = 0; z < size.z; ++z)
            enqueueCopy(partOfCopy(copy, {0, 0, z}, {size.x, size.y, 1}), stream);
        return;
    }
    cudaMemcpy3DParms plan{};
    (copy.fillsArray() ? plan.dstArray : plan.srcArray) = static_cast<cudaArray_t>(copy.array);
    (copy.fillsArray() ? plan.dstPos : plan.srcPos) = {size_t(first.x), size_t(first.y),
                                                       size_t(first.z)};
    (copy.fillsArray() ? plan.srcPtr : plan.dstPtr) =
        cudaPitchedPtr{data, rowPitch, copy.rowBytes(), slicePitch / rowPitch};
    plan.extent = {size_t(size.x), size_t(size.y), size_t(size.z)};
    plan.kind = directionOf(copy.kind);
    checkCuda(cudaMemcpy3DAsync(&plan, stream), "copying an array's texels");
}

/// Runs of whole slices, or of rows where a slice is larger than a stage.
std::vector<ArrayCopy> stageSizedParts(const ArrayCopy& copy) {
    const Int3 size = copy.region.size;
    const int rowsThatFit = int(stageBytes / copy.rowBytes());
    const int rows = std::min(rowsThatFit, size.y), slices = std::max(rowsThatFit / size.y, 1);
    std::vector<ArrayCopy> parts;
    for (int z = 0; z < size.z; z += slices)
        for (int y = 0; y < size.y; y += rows)
            parts.push_back(
                partOfCopy(copy, {0, y, z},
                           {size.x, std::min(rows, size.y - y), std::min(slices, size.z - z)}));
    return parts;
}

void finishHostCopy(CopyKind kind, const Stream* stream) {
    if (!stream && directionOf(kind) != cudaMemcpyDeviceToDevice)
        checkCuda(cudaStreamSynchronize(nullptr), "waiting for a copy");
}

}  // namespace

bool CudaTransfers::shouldStage(CopyKind kind, const void* host, uint64_t bytes,
                                const Stream* stream) {
    if (stream || directionOf(kind) == cudaMemcpyDeviceToDevice || bytes < leastStagedCopy ||
        threadCount() == 1)
        return false;
    cudaPointerAttributes attributes{};
    checkCuda(cudaPointerGetAttributes(&attributes, host), "examining host memory");
    if (attributes.type != cudaMemoryTypeUnregistered) return false;
    pageableBytes_ += bytes;
    return pageableBytes_ >= bytesThatRepayPinning;
}

void CudaTransfers::pipeline(CopyKind kind, size_t pieces, const Step& onHost,
                             const Step& onDevice) {
    const auto stageFor = [&](size_t piece) -> Stage& {
        Stage& stage = stages_[piece % stages_.size()];
        if (!stage.idle) {
            void* memory = nullptr;
            checkCuda(cudaMallocHost(&memory, stageBytes), "pinning host memory");
            stage.memory = decltype(stage.memory){memory};
            cudaEvent_t event = nullptr;
            checkCuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming), "making an event");
            stage.idle = decltype(stage.idle){event};
        }
        return stage;
    };
    const auto hostStep = [&](size_t piece) {
        const Stage& stage = stageFor(piece);
        checkCuda(cudaEventSynchronize(stage.idle.get()), "waiting for a copy");
        onHost(piece, static_cast<std::byte*>(stage.memory.get()));
    };
    const auto deviceStep = [&](size_t piece) {
        const Stage& stage = stageFor(piece);
        onDevice(piece, static_cast<std::byte*>(stage.memory.get()));
        checkCuda(cudaEventRecord(stage.idle.get()), "marking the end of a copy");
    };

    // An upload's device step follows its host step; a download's runs one piece ahead.
    const size_t ahead = kind == CopyKind::ToHost ? 1 : 0;
    if (ahead == 1) deviceStep(0);
    for (size_t piece = 0; piece < pieces; ++piece) {
        if (ahead == 0) hostStep(piece);
        if (piece + ahead < pieces) deviceStep(piece + ahead);
        if (ahead == 1) hostStep(piece);
    }
    finishHostCopy(kind, nullptr);
}

void CudaTransfers::copy(CopyKind kind, void* to, const void* from, uint64_t bytes,
                         const Stream* stream) {
    const auto enqueue = [&](void* target, const void* source, uint64_t length) {
        checkCuda(cudaMemcpyAsync(target, source, length, directionOf(kind), nativeStream(stream)),
                  "copying a buffer");
    };
    const bool uploads = kind == CopyKind::FromHost;
    if (!shouldStage(kind, uploads ? from : to, bytes, stream)) {
        enqueue(to, from, bytes);
        return finishHostCopy(kind, stream);
    }
    const auto step = [&](bool intoStage, auto move) {
        return [=](size_t piece, std::byte* stage) {
            const uint64_t offset = piece * stageBytes;
            move(intoStage ? stage : static_cast<std::byte*>(to) + offset,
                 intoStage ? static_cast<std::byte*>(const_cast<void*>(from)) + offset : stage,
                 std::min(stageBytes, bytes - offset));
        };
    };
    const auto onCores = [](std::byte* target, std::byte* source, uint64_t length) {
        copyRows({target}, {source}, length);
    };
    pipeline(kind, (bytes + stageBytes - 1) / stageBytes, step(uploads, onCores),
             step(!uploads, enqueue));
}

void CudaTransfers::copy(const ArrayCopy& copy, const Stream* stream) {
    const uint64_t rowBytes = copy.rowBytes();
    const Int3 whole = copy.region.size;
    if (!shouldStage(copy.kind, copy.memory.data, rowBytes * whole.y * whole.z, stream)) {
        enqueueCopy(copy, nativeStream(stream));
        return finishHostCopy(copy.kind, stream);
    }
    const std::vector<ArrayCopy> parts = stageSizedParts(copy);
    const auto throughStage = [&](size_t piece, std::byte* stage) {
        ArrayCopy part = parts[piece];
        part.memory = {stage, rowBytes, rowBytes * part.region.size.y};
        return part;
    };
    const auto onHost = [&](size_t piece, std::byte* stage) {
        const PitchedBytes host = parts[piece].memory, staged = throughStage(piece, stage).memory;
        const Int3 size = parts[piece].region.size;
        copyRows(copy.fillsArray() ? staged : host, copy.fillsArray() ? host : staged, rowBytes,
                 size.y, size.z);
    };
    pipeline(copy.kind, parts.size(), onHost, [&](size_t piece, std::byte* stage) {
        enqueueCopy(throughStage(piece, stage), nullptr);
    });
}

}  // namespace lucivox
