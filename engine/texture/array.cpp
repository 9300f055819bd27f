#include <lucivox/texture/array.hpp>

#include <algorithm>
#include <bit>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {
namespace {

std::shared_ptr<void> ownedArray(const Device& device, void* handle) {
    return {handle, [device](void* array) { device.driver().destroyArray(array); }};
}

ArrayCopy plannedCopy(const Array& array, CopyKind kind, const void* memory,
                      const CopyOptions& options) {
    const Int3 whole = array.size();
    const TexelRegion region = options.region.value_or(TexelRegion{{}, whole});
    const auto [first, size] = region;
    for (const auto axis : {&Int3::x, &Int3::y, &Int3::z})
        if (first.*axis < 0 || size.*axis < 1 || size.*axis > whole.*axis - first.*axis)
            fail("a region of {}x{}x{} at ({}, {}, {}) is empty or not inside a {}", size.x, size.y,
                 size.z, first.x, first.y, first.z, array.desc().name());

    ArrayCopy copy{kind, array.handle(), region, array.format().bytes(), {}};
    const uint64_t rowPitch = options.rowPitch != 0 ? options.rowPitch : copy.rowBytes();
    const uint64_t slicePitch = options.slicePitch != 0 ? options.slicePitch : rowPitch * size.y;
    if (rowPitch < copy.rowBytes())
        fail("a row pitch of {} bytes is less than a row's {}", rowPitch, copy.rowBytes());
    if (slicePitch < rowPitch * size.y)
        fail("a slice pitch of {} bytes is less than a slice's {}", slicePitch, rowPitch * size.y);
    copy.memory = {static_cast<std::byte*>(const_cast<void*>(memory)), rowPitch, slicePitch};
    return copy;
}

void runCopy(const Array& array, CopyKind kind, const void* memory, const CopyOptions& options) {
    if (!memory) fail("cannot copy a {} from or to a null pointer", array.desc().name());
    array.device().driver().copy(plannedCopy(array, kind, memory, options), options.stream);
}

}  // namespace

int ArrayDesc::dimensions() const {
    if (kind == ArrayKind::Plain1D || kind == ArrayKind::Layered1D) return 1;
    return kind == ArrayKind::Plain3D ? 3 : 2;
}

bool ArrayDesc::isLayered() const {
    return kind >= ArrayKind::Layered1D && kind != ArrayKind::Cubemap;
}

int ArrayDesc::layers() const {
    return kind == ArrayKind::Plain3D ? 1 : size.z / (isCubemap() ? 6 : 1);
}

uint64_t ArrayDesc::bytes() const { return uint64_t(size.x) * size.y * size.z * format.bytes(); }

int ArrayDesc::maxLevels() const {
    return std::bit_width(unsigned(std::max({size.x, size.y, dimensions() == 3 ? size.z : 1})));
}

ArrayDesc ArrayDesc::level(int index) const {
    const auto halved = [index](int length) { return std::max(length >> index, 1); };
    ArrayDesc smaller = *this;
    smaller.size = {halved(size.x), halved(size.y), dimensions() == 3 ? halved(size.z) : size.z};
    return smaller;
}

std::string ArrayDesc::name() const {
    constexpr std::array kinds{"1D array",         "2D array", "3D array",       "layered 1D array",
                               "layered 2D array", "cubemap",  "layered cubemap"};
    return fmt::format("{}x{}x{} {} {}", size.x, size.y, size.z, format.name(),
                       kinds.at(size_t(kind)));
}

Array::Array(const Device& device, const ArrayDesc& desc) : device_{device}, desc_{desc} {
    requireValidArray(desc, device.limits());
    device.driver().beforeAllocation(desc.bytes());
    handle_ = ownedArray(
        device, withContext(desc.name(), [&] { return device.driver().createArray(desc); }));
}

Array::Array(Device device, const ArrayDesc& desc, std::shared_ptr<void> handle)
    : device_{std::move(device)}, desc_{desc}, handle_{std::move(handle)} {}

Array Array::borrow(const Device& device, void* handle) {
    if (!handle) fail("cannot wrap a null array");
    return {device, device.driver().describeArray(handle), borrowed(handle)};
}

Array Array::adopt(const Device& device, void* handle) {
    Array array = borrow(device, handle);
    array.handle_ = ownedArray(device, handle);
    return array;
}

void Array::requireRoom(uint64_t bytes, const CopyOptions& options) const {
    const ArrayCopy copy = plannedCopy(*this, CopyKind::FromHost, nullptr, options);
    const Int3 size = copy.region.size;
    const uint64_t needed = (size.z - 1) * copy.memory.slicePitch +
                            (size.y - 1) * copy.memory.rowPitch + copy.rowBytes();
    if (bytes < needed)
        fail("copying {}x{}x{} {} texels needs {} bytes, but the memory has {}", size.x, size.y,
             size.z, format().name(), needed, bytes);
}

void Array::upload(const void* from, const CopyOptions& options) const {
    runCopy(*this, CopyKind::FromHost, from, options);
}

void Array::download(void* to, const CopyOptions& options) const {
    runCopy(*this, CopyKind::ToHost, to, options);
}

void Array::copyFrom(const Buffer& from, const CopyOptions& options) const {
    requireSameMemory(device_, from.device());
    requireRoom(from.bytes(), options);
    runCopy(*this, CopyKind::FromDevice, from.pointer(), options);
}

void Array::copyTo(const Buffer& to, const CopyOptions& options) const {
    requireSameMemory(device_, to.device());
    requireRoom(to.bytes(), options);
    runCopy(*this, CopyKind::ToDevice, to.pointer(), options);
}

}  // namespace lucivox
