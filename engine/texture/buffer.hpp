#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <lucivox/texture/device.hpp>

namespace lucivox {

/// A vector, array, span or the like.
template <class T>
concept ContiguousData = requires(const T& range) { std::span{range}; };

/// Linear memory on a device. Copies share it. On the CPU it is host memory, and 64 bytes after
/// its end are readable.
class Buffer {
public:
    /// The contents start undefined.
    Buffer(const Device& device, uint64_t bytes);

    template <ContiguousData Range>
    Buffer(const Device& device, const Range& data) : Buffer{device, std::span{data}.size_bytes()} {
        upload(data);
    }

    /// Device memory that the caller keeps alive.
    [[nodiscard]] static Buffer borrow(const Device& device, void* pointer, uint64_t bytes);

    /// A range of this buffer, which keeps all of it alive.
    [[nodiscard]] Buffer part(uint64_t offset, uint64_t bytes) const;

    /// Offsets and sizes are in bytes. Without a stream, the host memory is free for other use on
    /// return; with one, after the stream's synchronize().
    void upload(const void* from, uint64_t bytes, uint64_t offset = 0,
                const Stream* stream = nullptr) const;
    void download(void* to, uint64_t bytes, uint64_t offset = 0,
                  const Stream* stream = nullptr) const;
    /// All of `source`, to the start of this.
    void copyFrom(const Buffer& source, const Stream* stream = nullptr) const;

    template <ContiguousData Range>
    void upload(const Range& data, uint64_t offset = 0) const {
        upload(std::span{data}.data(), std::span{data}.size_bytes(), offset);
    }

    template <class T>
    [[nodiscard]] std::vector<T> download() const {
        std::vector<T> values(bytes_ / sizeof(T));
        download(values.data(), values.size() * sizeof(T));
        return values;
    }

    /// Repeats a value of 1, 2 or 4 bytes.
    template <class T>
    void fill(T value) const {
        static_assert(sizeof(T) == 1 || sizeof(T) == 2 || sizeof(T) == 4);
        fillPattern(std::as_bytes(std::span{&value, 1}));
    }
    void zero() const { fill(std::byte{}); }

    /// For a kernel's arguments.
    template <class T = std::byte>
    [[nodiscard]] T* pointer() const {
        return static_cast<T*>(memory_.get());
    }
    /// The same on the CPU; null on CUDA.
    template <class T = std::byte>
    [[nodiscard]] T* hostPointer() const {
        return device_.backend() == Backend::Cpu ? pointer<T>() : nullptr;
    }

    [[nodiscard]] uint64_t bytes() const { return bytes_; }
    [[nodiscard]] const Device& device() const { return device_; }

private:
    Buffer(Device device, std::shared_ptr<void> memory, uint64_t bytes);
    void fillPattern(std::span<const std::byte> pattern) const;

    Device device_;
    std::shared_ptr<void> memory_;
    uint64_t bytes_;
};

}  // namespace lucivox
