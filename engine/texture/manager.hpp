#pragma once

#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <lucivox/texture/texture.hpp>

namespace lucivox {

struct ResourceReport {
    struct Entry {
        std::string key;
        std::string description;
        uint64_t bytes = 0;
        bool inUse = false;
    };

    std::vector<Entry> entries;  ///< most recently used first
    uint64_t bytes = 0, budget = 0;
    uint64_t hits = 0, misses = 0, evictions = 0;

    /// A line of totals, and one for each entry.
    [[nodiscard]] std::string text() const;
};

/// Shares textures and buffers by key, and keeps their bytes within a budget by dropping the least
/// recently used of those that nobody holds. An entry is held while the pointer that was returned
/// for it lives. Memory that several entries share counts once. For one thread at a time.
class ResourceManager {
public:
    /// By default the budget is nine tenths of the device's free memory.
    explicit ResourceManager(Device device, std::optional<uint64_t> budget = {});

    /// What is kept under `key`, or else what `make` returns. Room is made before each of its
    /// allocations, and it may ask the manager for other things. Fails if the result cannot fit.
    [[nodiscard]] std::shared_ptr<const Texture> texture(const std::string& key,
                                                         const std::function<Texture()>& make);
    [[nodiscard]] std::shared_ptr<const Buffer> buffer(const std::string& key,
                                                       const std::function<Buffer()>& make);

    /// A texture of unpadded host data, keyed by its descriptors and a 64-bit hash of the data.
    [[nodiscard]] std::shared_ptr<const Texture> texture(const ArrayDesc& desc,
                                                         std::span<const std::byte> data,
                                                         const SamplerDesc& sampler = {});

    [[nodiscard]] bool contains(const std::string& key) const;

    /// Whether so many more bytes would be within the budget, once all that is idle had gone.
    [[nodiscard]] bool fits(uint64_t bytes) const { return bytes <= room(); }
    /// The most that fits.
    [[nodiscard]] uint64_t room() const;

    /// Evicts until so many more bytes are within the budget. Fails, evicting nothing, if they
    /// do not fit.
    void makeRoom(uint64_t bytes);
    /// Evicts all that nobody holds.
    void trim();
    /// Forgets a key, as when its data has changed. Holders keep what they have, and it counts
    /// until they let go.
    void forget(const std::string& key);

    [[nodiscard]] uint64_t budget() const { return budget_; }
    /// Fails if more than this is held.
    void setBudget(uint64_t bytes);
    [[nodiscard]] uint64_t usedBytes() const;
    /// The part of that which cannot be evicted.
    [[nodiscard]] uint64_t heldBytes() const;
    /// How often it has failed for want of room.
    [[nodiscard]] uint64_t refusals() const { return refusals_; }
    [[nodiscard]] ResourceReport report() const;
    [[nodiscard]] const Device& device() const { return device_; }

private:
    struct Entry {
        std::optional<std::string> key;  ///< empty once forgotten
        std::variant<std::shared_ptr<const Texture>, std::shared_ptr<const Buffer>> object;
        const void* memory = nullptr;  ///< the same for entries that share it
        uint64_t bytes = 0;

        [[nodiscard]] bool inUse() const;
    };

    template <class Object>
    std::shared_ptr<const Object> obtain(const std::string& key,
                                         const std::function<Object()>& make);
    [[nodiscard]] uint64_t bytesWhere(bool (*counts)(const Entry&)) const;
    void evictDownTo(uint64_t bytes);

    Device device_;
    uint64_t budget_;
    std::list<Entry> entries_;  ///< most recently used first
    uint64_t hits_ = 0, misses_ = 0, evictions_ = 0, refusals_ = 0;
};

}  // namespace lucivox
