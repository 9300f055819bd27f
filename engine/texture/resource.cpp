#include <lucivox/texture/resource.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {
namespace {

void requireTextureMemory(const Buffer& buffer, uint64_t bytes) {
    if (bytes > buffer.bytes())
        fail("a resource of {} bytes is larger than its buffer of {}", bytes, buffer.bytes());
    const int alignment = buffer.device().limits().addressAlignment;
    if (reinterpret_cast<uintptr_t>(buffer.pointer()) % alignment != 0)
        fail("a texture's buffer must start at an address aligned to {} bytes", alignment);
}

}  // namespace

ResourceDesc::ResourceDesc(ResourceKind kind, Source source, const ArrayDesc& shape,
                           std::optional<uint64_t> pitch)
    : kind_{kind}, source_{std::move(source)}, shape_{shape}, pitch_{pitch} {}

ResourceDesc ResourceDesc::array(const Array& array) {
    return {ResourceKind::Array, array, array.desc()};
}

ResourceDesc ResourceDesc::mipmapped(const MipmappedArray& array) {
    return {ResourceKind::MipmappedArray, array, array.desc()};
}

ResourceDesc ResourceDesc::linear(const Buffer& buffer, TexelFormat format,
                                  std::optional<uint64_t> bytes) {
    const uint64_t texels = bytes.value_or(buffer.bytes()) / format.checked().bytes();
    if (texels == 0 || (bytes && *bytes % format.bytes() != 0))
        fail("a linear resource must hold a whole number of {} texels, at least one, not {} bytes",
             format.name(), bytes.value_or(buffer.bytes()));
    const uint64_t limit = buffer.device().limits().linear;
    if (texels > limit)
        fail("a linear resource of {} texels is past the device's limit of {}", texels, limit);
    requireTextureMemory(buffer, texels * format.bytes());
    return {ResourceKind::Linear, buffer, ArrayDesc::plain1D(int(texels), format)};
}

ResourceDesc ResourceDesc::pitched(const Buffer& buffer, TexelFormat format, Int2 size,
                                   uint64_t pitch) {
    const DeviceLimits& limits = buffer.device().limits();
    const ArrayDesc shape = ArrayDesc::plain2D(size, format.checked());
    requireWithin(shape.size, limits.pitched,
                  fmt::format("{}x{} pitched resource", size.x, size.y));
    const uint64_t rowBytes = uint64_t(size.x) * format.bytes();
    if (pitch < rowBytes) fail("a pitch of {} bytes is less than a row's {}", pitch, rowBytes);
    if (pitch % limits.pitchAlignment != 0)
        fail("a pitch must be a multiple of {} bytes, not {}; use alignedPitch()",
             limits.pitchAlignment, pitch);
    if (pitch > uint64_t(limits.pitchBytes))
        fail("a pitch of {} bytes is past the device's limit of {}", pitch, limits.pitchBytes);
    requireTextureMemory(buffer, pitch * size.y);
    return {ResourceKind::Pitched, buffer, shape, pitch};
}

const Device& ResourceDesc::device() const {
    return std::visit([](const auto& source) -> const Device& { return source.device(); }, source_);
}

std::optional<uint64_t> ResourceDesc::sizeBytes() const {
    return kind_ == ResourceKind::Linear ? std::optional{shape_.bytes()} : std::nullopt;
}

std::optional<int> ResourceDesc::width() const {
    return pitch_ ? std::optional{shape_.size.x} : std::nullopt;
}

std::optional<int> ResourceDesc::height() const {
    return pitch_ ? std::optional{shape_.size.y} : std::nullopt;
}

uint64_t alignedPitch(const Device& device, TexelFormat format, int width) {
    const uint64_t alignment = device.limits().pitchAlignment;
    return (uint64_t(width) * format.bytes() + alignment - 1) / alignment * alignment;
}

}  // namespace lucivox
