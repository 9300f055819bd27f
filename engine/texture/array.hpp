#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <lucivox/texture/buffer.hpp>
#include <lucivox/texture/format.hpp>

namespace lucivox {

enum class ArrayKind { Plain1D, Plain2D, Plain3D, Layered1D, Layered2D, Cubemap, LayeredCubemap };

struct ArrayDesc {
    ArrayKind kind = ArrayKind::Plain2D;
    /// In texels, 1 on unused axes. z counts slices, layers, or faces (+x, -x, +y, -y, +z, -z for
    /// each layer).
    Int3 size{1, 1, 1};
    TexelFormat format;
    bool loadStore = false;  ///< a Surface may be made on it
    bool gather = false;     ///< gatherTexels() may read it; for Plain2D only

    static ArrayDesc plain1D(int width, TexelFormat format) {
        return {ArrayKind::Plain1D, {width, 1, 1}, format};
    }
    static ArrayDesc plain2D(Int2 size, TexelFormat format) {
        return {ArrayKind::Plain2D, {size.x, size.y, 1}, format};
    }
    static ArrayDesc plain3D(Int3 size, TexelFormat format) {
        return {ArrayKind::Plain3D, size, format};
    }
    static ArrayDesc layered1D(int width, int layers, TexelFormat format) {
        return {ArrayKind::Layered1D, {width, 1, layers}, format};
    }
    static ArrayDesc layered2D(Int2 size, int layers, TexelFormat format) {
        return {ArrayKind::Layered2D, {size.x, size.y, layers}, format};
    }
    static ArrayDesc cubemap(int width, TexelFormat format) {
        return {ArrayKind::Cubemap, {width, width, 6}, format};
    }
    static ArrayDesc layeredCubemap(int width, int layers, TexelFormat format) {
        return {ArrayKind::LayeredCubemap, {width, width, 6 * layers}, format};
    }

    [[nodiscard]] ArrayDesc withLoadStore() const { return {kind, size, format, true, gather}; }
    [[nodiscard]] ArrayDesc withGather() const { return {kind, size, format, loadStore, true}; }

    /// The number of axes that are filtered: 2 for a cubemap.
    [[nodiscard]] int dimensions() const;
    [[nodiscard]] bool isCubemap() const { return kind >= ArrayKind::Cubemap; }
    [[nodiscard]] bool isLayered() const;
    /// 1 where it is not layered.
    [[nodiscard]] int layers() const;
    /// Of the texels, without the padding that a back end adds.
    [[nodiscard]] uint64_t bytes() const;

    /// The length of a full mip chain.
    [[nodiscard]] int maxLevels() const;
    /// Each level halves the filtered axes, rounding down, as far as 1.
    [[nodiscard]] ArrayDesc level(int index) const;

    /// For example "256x256x128 uint16 3D array".
    [[nodiscard]] std::string name() const;
};

struct TexelRegion {
    Int3 first;
    Int3 size{1, 1, 1};
};

/// Which texels a copy moves, and how they lie in the linear memory, which starts at the first.
struct CopyOptions {
    std::optional<TexelRegion> region;      ///< by default the whole array
    uint64_t rowPitch = 0, slicePitch = 0;  ///< in bytes; 0 means no padding
    /// Host memory must stay as it is until this stream's synchronize().
    const Stream* stream = nullptr;
};

/// Texels in the layout that the device samples best. Copies share them.
class Array {
public:
    /// The contents start undefined.
    Array(const Device& device, const ArrayDesc& desc);

    /// A cudaArray_t that the caller keeps alive, such as a mapped OpenGL texture.
    [[nodiscard]] static Array borrow(const Device& device, void* handle);
    /// The same, but the last copy of the result frees it.
    [[nodiscard]] static Array adopt(const Device& device, void* handle);

    void upload(const void* from, const CopyOptions& options = {}) const;
    void download(void* to, const CopyOptions& options = {}) const;
    void copyFrom(const Buffer& from, const CopyOptions& options = {}) const;
    void copyTo(const Buffer& to, const CopyOptions& options = {}) const;

    /// Checks that `data` is long enough.
    template <ContiguousData Range>
    void upload(const Range& data, const CopyOptions& options = {}) const {
        requireRoom(std::span{data}.size_bytes(), options);
        upload(static_cast<const void*>(std::span{data}.data()), options);
    }

    template <class T>
    [[nodiscard]] std::vector<T> download() const {
        std::vector<T> values((bytes() + sizeof(T) - 1) / sizeof(T));
        download(values.data());
        return values;
    }

    [[nodiscard]] const ArrayDesc& desc() const { return desc_; }
    [[nodiscard]] Int3 size() const { return desc_.size; }
    [[nodiscard]] TexelFormat format() const { return desc_.format; }
    [[nodiscard]] uint64_t bytes() const { return desc_.bytes(); }
    [[nodiscard]] const Device& device() const { return device_; }
    /// The cudaArray_t.
    [[nodiscard]] void* handle() const { return handle_.get(); }

private:
    friend class MipmappedArray;
    Array(Device device, const ArrayDesc& desc, std::shared_ptr<void> handle);
    void requireRoom(uint64_t bytes, const CopyOptions& options) const;

    Device device_;
    ArrayDesc desc_;
    std::shared_ptr<void> handle_;
};

/// How the stored numbers relate to the quantity that a mip level averages.
enum class TexelEncoding { Linear, Srgb };

/// An array with ever smaller copies of itself. Copies share the texels.
class MipmappedArray {
public:
    /// `desc` describes level 0. By default the chain goes down to one texel.
    MipmappedArray(const Device& device, const ArrayDesc& desc, std::optional<int> levels = {});

    /// As for Array, from a cudaMipmappedArray_t.
    [[nodiscard]] static MipmappedArray borrow(const Device& device, void* handle);
    [[nodiscard]] static MipmappedArray adopt(const Device& device, void* handle);

    /// It keeps the whole chain alive.
    [[nodiscard]] Array level(int index) const;

    /// Fills each level after the first, on the device: a texel is the mean over the area that it
    /// covers in the level before. Needs about 1.5 times level 0's memory while it runs.
    void generateLevels(TexelEncoding encoding = TexelEncoding::Linear) const;

    [[nodiscard]] int levelCount() const { return levels_; }
    [[nodiscard]] const ArrayDesc& desc() const { return desc_; }
    /// Of all levels.
    [[nodiscard]] uint64_t bytes() const;
    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] void* handle() const { return handle_.get(); }

private:
    MipmappedArray(Device device, std::shared_ptr<void> handle);

    Device device_;
    ArrayDesc desc_;
    int levels_ = 0;
    std::shared_ptr<void> handle_;
};

}  // namespace lucivox
