#include <lucivox/core/error.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/texture/array.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/mip_reduction.hpp>
#include <lucivox/texture/rules.hpp>
#include <lucivox/texture/srgb.hpp>

namespace lucivox {
namespace {

std::shared_ptr<void> ownedMipmaps(const Device& device, void* handle) {
    return {handle, [device](void* mipmaps) { device.driver().destroyMipmaps(mipmaps); }};
}

}  // namespace

MipmappedArray::MipmappedArray(const Device& device, const ArrayDesc& desc,
                               std::optional<int> levels)
    : device_{device}, desc_{desc}, levels_{levels.value_or(desc.maxLevels())} {
    requireValidMipmaps(desc, levels_, device.limits());
    device.driver().beforeAllocation(bytes());
    const auto create = [&] { return device.driver().createMipmaps(desc, levels_); };
    handle_ = ownedMipmaps(device, withContext(desc.name(), create));
}

MipmappedArray::MipmappedArray(Device device, std::shared_ptr<void> handle)
    : device_{std::move(device)}, handle_{std::move(handle)} {
    if (!handle_) fail("cannot wrap a null mipmapped array");
    DeviceDriver& driver = device_.driver();
    desc_ = Array::borrow(device_, driver.mipLevel(handle_.get(), 0)).desc();
    while (levels_ < desc_.maxLevels() && driver.mipLevel(handle_.get(), levels_)) ++levels_;
}

MipmappedArray MipmappedArray::borrow(const Device& device, void* handle) {
    return {device, borrowed(handle)};
}

MipmappedArray MipmappedArray::adopt(const Device& device, void* handle) {
    MipmappedArray array = borrow(device, handle);
    array.handle_ = ownedMipmaps(device, handle);
    return array;
}

Array MipmappedArray::level(int index) const {
    if (index < 0 || index >= levels_)
        fail("a mipmapped array with levels 0 to {} has no level {}", levels_ - 1, index);
    return {device_, desc_.level(index), {handle_, device_.driver().mipLevel(handle(), index)}};
}

uint64_t MipmappedArray::bytes() const {
    uint64_t total = 0;
    for (int index = 0; index < levels_; ++index) total += desc_.level(index).bytes();
    return total;
}

// Working in buffers serves every kind of array with one kernel, and needs no load/store flag.
void MipmappedArray::generateLevels(TexelEncoding encoding) const {
    const TexelFormat format = desc_.format;
    const bool srgb = encoding == TexelEncoding::Srgb;
    if (srgb && format.type != TexelType::U8)
        fail("sRGB needs uint8 channels, not {}", format.name());
    if (levels_ == 1) return;

    const Kernel reduce = device_.load(kernelFolder() / "mipmaps").kernel("reduceLevel");
    Buffer larger{device_, desc_.bytes()}, smaller{device_, desc_.level(1).bytes()};
    level(0).copyTo(larger);
    for (int index = 1; index < levels_; ++index) {
        const Array target = level(index);
        launch(reduce, target.size(),
               MipReduction{larger.pointer(), smaller.pointer(), desc_.level(index - 1).size,
                            target.size(), format.type, format.channels,
                            srgb ? srgbChannelCount(format.channels) : 0});
        target.copyFrom(smaller);
        std::swap(larger, smaller);
    }
    device_.synchronize();
}

}  // namespace lucivox
