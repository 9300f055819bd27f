#include <lucivox/texture/buffer.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {

Buffer::Buffer(const Device& device, uint64_t bytes) : device_{device}, bytes_{bytes} {
    device.driver().beforeAllocation(bytes);
    memory_ = device.driver().allocate(bytes);
}

Buffer::Buffer(Device device, std::shared_ptr<void> memory, uint64_t bytes)
    : device_{std::move(device)}, memory_{std::move(memory)}, bytes_{bytes} {}

Buffer Buffer::borrow(const Device& device, void* pointer, uint64_t bytes) {
    return {device, borrowed(pointer), bytes};
}

Buffer Buffer::part(uint64_t offset, uint64_t bytes) const {
    if (offset > bytes_ || bytes > bytes_ - offset)
        fail("{} bytes at offset {} reach past the end of a buffer of {} bytes", bytes, offset,
             bytes_);
    return {device_, {memory_, pointer() + offset}, bytes};
}

void Buffer::upload(const void* from, uint64_t bytes, uint64_t offset, const Stream* stream) const {
    device_.driver().copy(CopyKind::FromHost, part(offset, bytes).pointer(), from, bytes, stream);
}

void Buffer::download(void* to, uint64_t bytes, uint64_t offset, const Stream* stream) const {
    device_.driver().copy(CopyKind::ToHost, to, part(offset, bytes).pointer(), bytes, stream);
}

void Buffer::copyFrom(const Buffer& source, const Stream* stream) const {
    requireSameMemory(device_, source.device());
    device_.driver().copy(CopyKind::FromDevice, part(0, source.bytes()).pointer(), source.pointer(),
                          source.bytes(), stream);
}

void Buffer::fillPattern(std::span<const std::byte> pattern) const {
    if ((bytes_ | reinterpret_cast<uintptr_t>(pointer())) % pattern.size() != 0)
        fail("to be filled with {0}-byte values, a buffer must start and end at multiples of {0}",
             pattern.size());
    if (bytes_ > 0) device_.driver().fill(pointer(), bytes_, pattern);
}

}  // namespace lucivox
