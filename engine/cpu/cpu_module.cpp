#include <lucivox/cpu/cpu_module.hpp>

#include <algorithm>
#include <mutex>

#include <lucivox/core/parallel.hpp>
#include <lucivox/core/shared_library.hpp>
#include <lucivox/kernels/launch.hpp>

namespace lucivox {
namespace {

int partsOf(int length, int part) { return (length + part - 1) / part; }

/// Cuts z, then y, then x, until there are enough parts to keep every thread busy to the end.
Int3 rowPartSize(Int3 grid) {
    int wanted = 16 * threadCount();
    const auto cut = [&](int length, int multiple) {
        const int part = partsOf(partsOf(length, wanted), multiple) * multiple;
        wanted = std::max(1, wanted / partsOf(length, part));
        return part;
    };
    const int depth = cut(grid.z, 1);
    const int height = cut(grid.y, 4);
    return {cut(grid.x, 256), height, depth};
}

void runGrid(CpuKernel* kernel, Int3 grid, const void* arguments, GridSplit split) {
    const Int3 size = split == GridSplit::ImageTiles ? Int3{32, 16, 1} : rowPartSize(grid);
    const int64_t columns = partsOf(grid.x, size.x), rows = partsOf(grid.y, size.y);
    parallelFor(columns * rows * partsOf(grid.z, size.z), [&](int64_t index) {
        const Int3 first = size * Int3{int(index % columns), int(index / columns % rows),
                                       int(index / columns / rows)};
        const GridPart part{
            first, perAxis([](int a, int b) { return std::min(a, b); }, first + size, grid)};
        kernel(arguments, &part);
    });
}

/// Every load of one file shares its variables, so a module's slots are set only while it runs.
class SlotBindings {
public:
    explicit SlotBindings(const std::map<std::string, SlotState>& slots) : slots_{slots} {
        for (const auto& [name, slot] : slots_) viewIn(slot) = slot.view();
    }
    ~SlotBindings() {
        for (const auto& [name, slot] : slots_) viewIn(slot) = {};
    }

private:
    static TextureView& viewIn(const SlotState& slot) {
        return *static_cast<TextureView*>(slot.address);
    }

    static inline std::mutex turn;
    std::scoped_lock<std::mutex> lock_{turn};
    const std::map<std::string, SlotState>& slots_;
};

class CpuModule final : public LoadedModule {
public:
    CpuModule(const Device& owner, const std::filesystem::path& path)
        : LoadedModule{owner, path}, library_{path} {}

    void* findFunction(const std::string& symbol) const override {
        return library_.find<void>(symbol.c_str());
    }

    void* findSlot(const std::string& name) const override {
        return findFunction("lucivox_slot_" + name);
    }

    void publish(const SlotState& /*slot*/) override { usesSlots_ = true; }

    void launch(void* function, Int3 grid, const void* arguments,
                const LaunchOptions& options) override {
        std::optional<SlotBindings> bindings;
        if (usesSlots_) bindings.emplace(slots);
        runGrid(reinterpret_cast<CpuKernel*>(function), grid, arguments, options.split);
    }

private:
    SharedLibrary library_;
    bool usesSlots_ = false;
};

}  // namespace

std::shared_ptr<LoadedModule> loadCpuModule(const Device& device,
                                            const std::filesystem::path& file) {
    return std::make_shared<CpuModule>(device, file);
}

}  // namespace lucivox
