#include <lucivox/texture/manager.hpp>

#include <algorithm>
#include <map>

#include <lucivox/core/error.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/texture/driver.hpp>
#include <lucivox/texture/rules.hpp>

namespace lucivox {
namespace {

/// An address or handle, and its bytes.
using Allocation = std::pair<const void*, uint64_t>;

Allocation allocationOf(const Buffer& buffer) { return {buffer.pointer(), buffer.bytes()}; }
Allocation allocationOf(const auto& array) { return {array.handle(), array.bytes()}; }
Allocation allocationOf(const Texture& texture) {
    return std::visit([](const auto& source) { return allocationOf(source); },
                      texture.resource().source());
}

std::string descriptionOf(const Buffer& /*buffer*/) { return "buffer"; }
std::string descriptionOf(const Texture& texture) {
    constexpr std::array kinds{"", "mipmapped ", "buffer read as a ", "buffer read as a "};
    return kinds.at(size_t(texture.resource().kind())) + texture.resource().shape().name();
}

std::string contentKey(const ArrayDesc& desc, std::span<const std::byte> data,
                       const SamplerDesc& sampler) {
    const auto& [address, filter, read, coordinates, border, srgb, mipFilter, levelBias, minLevel,
                 maxLevel, maxAnisotropy, seamless] = sampler;
    const std::string settings =
        fmt::format("{} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {} {}", desc.loadStore,
                    desc.gather, int(address[0]), int(address[1]), int(address[2]), int(filter),
                    int(read), int(coordinates), border[0], border[1], border[2], border[3], srgb,
                    int(mipFilter), levelBias, minLevel, maxLevel, maxAnisotropy, seamless);
    const std::hash<std::string_view> hash;
    return fmt::format("{} {:016x} {:016x}", desc.name(), hash(settings),
                       hash({reinterpret_cast<const char*>(data.data()), data.size()}));
}

/// Has a device announce its allocations, for as long as this lives.
class AllocationWatch {
public:
    AllocationWatch(const Device& device, std::function<void(uint64_t)> listener)
        : hook_{device.driver().beforeAllocation},
          previous_{std::exchange(hook_, std::move(listener))} {}
    AllocationWatch(const AllocationWatch&) = delete;
    AllocationWatch& operator=(const AllocationWatch&) = delete;
    ~AllocationWatch() { hook_ = std::move(previous_); }

private:
    std::function<void(uint64_t)>& hook_;
    std::function<void(uint64_t)> previous_;
};

}  // namespace

std::string ResourceReport::text() const {
    std::string lines =
        fmt::format("{} of {} used; {} hits, {} misses, {} evictions\n", formatBytes(bytes),
                    formatBytes(budget), hits, misses, evictions);
    for (const Entry& entry : entries)
        lines += fmt::format("{:>10}  {:6}  {}: {}\n", formatBytes(entry.bytes),
                             entry.inUse ? "in use" : "idle", entry.key, entry.description);
    return lines;
}

bool ResourceManager::Entry::inUse() const {
    return std::visit([](const auto& pointer) { return pointer.use_count() > 1; }, object);
}

ResourceManager::ResourceManager(Device device, std::optional<uint64_t> budget)
    : device_{std::move(device)}, budget_{budget ? *budget : device_.freeMemory() / 10 * 9} {}

template <class Object>
std::shared_ptr<const Object> ResourceManager::obtain(const std::string& key,
                                                      const std::function<Object()>& make) {
    std::erase_if(entries_, [](const Entry& entry) { return !entry.key && !entry.inUse(); });
    if (const auto found = std::ranges::find(entries_, key, &Entry::key); found != entries_.end()) {
        const auto* object = std::get_if<std::shared_ptr<const Object>>(&found->object);
        if (!object) fail("the key \"{}\" cannot name both a texture and a buffer", key);
        entries_.splice(entries_.begin(), entries_, found);
        ++hits_;
        return *object;
    }

    ++misses_;
    const auto reserve = [&](uint64_t bytes) { withContext(key, [&] { makeRoom(bytes); }); };
    const AllocationWatch watch{device_, reserve};
    auto object = std::make_shared<const Object>(make());
    requireSameMemory(device_, object->device());
    const Allocation allocation = allocationOf(*object);
    const bool counted = std::ranges::any_of(entries_, [&](const Entry& entry) {
        return entry.memory == allocation.first && entry.bytes >= allocation.second;
    });
    if (!counted) reserve(allocation.second);
    entries_.push_front({key, object, allocation.first, allocation.second});
    return object;
}

std::shared_ptr<const Texture> ResourceManager::texture(const std::string& key,
                                                        const std::function<Texture()>& make) {
    return obtain(key, make);
}

std::shared_ptr<const Buffer> ResourceManager::buffer(const std::string& key,
                                                      const std::function<Buffer()>& make) {
    return obtain(key, make);
}

std::shared_ptr<const Texture> ResourceManager::texture(const ArrayDesc& desc,
                                                        std::span<const std::byte> data,
                                                        const SamplerDesc& sampler) {
    return texture(contentKey(desc, data, sampler),
                   [&] { return Texture::fromHost(device_, desc, data, sampler); });
}

bool ResourceManager::contains(const std::string& key) const {
    return std::ranges::find(entries_, key, &Entry::key) != entries_.end();
}

uint64_t ResourceManager::bytesWhere(bool (*counts)(const Entry&)) const {
    std::map<const void*, uint64_t> allocations;
    for (const Entry& entry : entries_)
        if (counts(entry))
            allocations[entry.memory] = std::max(allocations[entry.memory], entry.bytes);
    uint64_t total = 0;
    for (const auto& [memory, bytes] : allocations) total += bytes;
    return total;
}

uint64_t ResourceManager::usedBytes() const {
    return bytesWhere([](const Entry&) { return true; });
}

uint64_t ResourceManager::heldBytes() const {
    return bytesWhere([](const Entry& entry) { return entry.inUse(); });
}

uint64_t ResourceManager::room() const { return budget_ - heldBytes(); }

void ResourceManager::evictDownTo(uint64_t bytes) {
    for (auto entry = entries_.end(); entry != entries_.begin() && usedBytes() > bytes;) {
        if ((--entry)->inUse()) continue;
        entry = entries_.erase(entry);
        ++evictions_;
    }
}

void ResourceManager::makeRoom(uint64_t bytes) {
    if (!fits(bytes)) {
        ++refusals_;
        fail("needs {}, but the memory budget is {}, of which {} is in use", formatBytes(bytes),
             formatBytes(budget_), formatBytes(heldBytes()));
    }
    evictDownTo(budget_ - bytes);
}

void ResourceManager::trim() { evictDownTo(0); }

void ResourceManager::forget(const std::string& key) {
    const auto found = std::ranges::find(entries_, key, &Entry::key);
    if (found == entries_.end()) return;
    found->key.reset();
    if (!found->inUse()) entries_.erase(found);
}

void ResourceManager::setBudget(uint64_t bytes) {
    if (heldBytes() > bytes)
        fail("cannot lower the memory budget to {} while {} is in use", formatBytes(bytes),
             formatBytes(heldBytes()));
    budget_ = bytes;
    evictDownTo(bytes);
}

ResourceReport ResourceManager::report() const {
    ResourceReport report{{}, usedBytes(), budget_, hits_, misses_, evictions_};
    for (const Entry& entry : entries_)
        report.entries.push_back(
            {entry.key.value_or("(forgotten)"),
             std::visit([](const auto& object) { return descriptionOf(*object); }, entry.object),
             entry.bytes, entry.inUse()});
    return report;
}

}  // namespace lucivox
