#include <lucivox/texture/device.hpp>

#include <algorithm>
#include <cstdlib>

#include <lucivox/core/error.hpp>
#include <lucivox/texture/driver.hpp>

namespace lucivox {
namespace {

using ChoiceNames = std::array<std::string_view, 3>;
constexpr ChoiceNames backendNames{"auto", "cuda", "cpu"};
constexpr ChoiceNames instructionSetNames{"baseline", "avx2", "avx512"};

InstructionSet defaultInstructionSet() {
    const char* const forced = std::getenv("LUCIVOX_ISA");
    if (!forced || *forced == '\0') return availableInstructionSets().back();
    return withContext("LUCIVOX_ISA", [&] { return parseInstructionSet(forced); });
}

}  // namespace

#ifndef LUCIVOX_HAS_CUDA
int countCudaDevices() { return 0; }

std::shared_ptr<DeviceDriver> openCudaDriver(int /*ordinal*/) {
    fail("this copy of Lucivox was built without a CUDA toolkit");
}
#endif

std::string_view backendName(Backend backend) { return backendNames.at(size_t(backend)); }

Backend parseBackend(std::string_view name) {
    return Backend(choose(name, {backendNames.begin(), backendNames.end()}));
}

std::string_view instructionSetName(InstructionSet set) {
    return instructionSetNames.at(size_t(set));
}

InstructionSet parseInstructionSet(std::string_view name) {
    return InstructionSet(choose(name, {instructionSetNames.begin(), instructionSetNames.end()}));
}

std::vector<InstructionSet> availableInstructionSets() {
    std::vector sets{InstructionSet::Baseline};
#ifdef __x86_64__
    if (__builtin_cpu_supports("x86-64-v3")) sets.push_back(InstructionSet::Avx2);
    if (__builtin_cpu_supports("x86-64-v4")) sets.push_back(InstructionSet::Avx512);
#endif
    return sets;
}

int Device::gpuCount() { return countCudaDevices(); }

Device Device::open(Backend backend, int ordinal) {
    if (backend == Backend::Cuda) return cuda(ordinal);
    if (backend == Backend::Cpu) return cpu();
    try {
        return Device{openCudaDriver(ordinal)};
    } catch (const Error& error) {
        Device device = cpu();
        device.driver_->whyNotCuda = error.what();
        return device;
    }
}

Device Device::cuda(int ordinal) {
    return Device{withContext("cannot use CUDA", [&] { return openCudaDriver(ordinal); })};
}

Device Device::cpu(std::optional<InstructionSet> set) {
    const InstructionSet chosen = set ? *set : defaultInstructionSet();
    const InstructionSet widest = availableInstructionSets().back();
    if (chosen > widest)
        fail("this processor cannot run {}; its widest instruction set is {}",
             instructionSetName(chosen), instructionSetName(widest));
    return Device{openCpuDriver(chosen)};
}

Backend Device::backend() const { return driver_->instructionSet ? Backend::Cpu : Backend::Cuda; }
std::string Device::name() const { return driver_->name(); }
const std::string& Device::whyNotCuda() const { return driver_->whyNotCuda; }
std::optional<InstructionSet> Device::instructionSet() const { return driver_->instructionSet; }
int Device::ordinal() const { return driver_->ordinal; }
int Device::computeCapability() const { return driver_->computeCapability; }
void* Device::context() const { return driver_->context; }
uint64_t Device::freeMemory() const { return driver_->freeMemory(); }
uint64_t Device::totalMemory() const { return driver_->totalMemory(); }
const DeviceLimits& Device::limits() const { return driver_->limits; }
void Device::synchronize() const { driver_->synchronize(nullptr); }

std::filesystem::path Device::moduleFile(const std::filesystem::path& stem) const {
    const auto set = instructionSet();
    return stem.string() + (set ? fmt::format(".{}.so", instructionSetName(*set)) : ".fatbin");
}

KernelModule Device::load(const std::filesystem::path& stem) const {
    const auto file = std::filesystem::absolute(moduleFile(stem));
    if (!exists(file)) fail("{}: there is no such kernel module", file.string());
    return KernelModule{driver_->load(*this, file)};
}

Stream::Stream(const Device& device) : Stream{device, device.driver().createStream()} {}

Stream::Stream(Device device, std::shared_ptr<void> handle)
    : device_{std::move(device)}, handle_{std::move(handle)} {}

Stream Stream::borrow(const Device& device, void* handle) { return {device, borrowed(handle)}; }

void Stream::synchronize() const { device_.driver().synchronize(this); }

}  // namespace lucivox
