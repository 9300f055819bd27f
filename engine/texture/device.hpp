#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

class DeviceDriver;
class KernelModule;

enum class Backend { Auto, Cuda, Cpu };

/// Avx2 and Avx512 are the x86-64-v3 and x86-64-v4 levels.
enum class InstructionSet { Baseline, Avx2, Avx512 };

/// "auto", "cuda" or "cpu".
[[nodiscard]] std::string_view backendName(Backend backend);
[[nodiscard]] Backend parseBackend(std::string_view name);

/// "baseline", "avx2" or "avx512", as in the names of kernel modules.
[[nodiscard]] std::string_view instructionSetName(InstructionSet set);
[[nodiscard]] InstructionSet parseInstructionSet(std::string_view name);

/// Those that this machine can run, widest last.
[[nodiscard]] std::vector<InstructionSet> availableInstructionSets();

/// Largest sizes, in texels; z counts slices, layers or faces. The initial values are those
/// of every GPU since compute capability 7.5. The CPU keeps to them too.
struct DeviceLimits {
    /// Indexed by ArrayKind.
    using PerKind = std::array<Int3, 7>;

    PerKind texture{{{131072, 1, 1},
                     {131072, 65536, 1},
                     {16384, 16384, 16384},
                     {32768, 1, 2048},
                     {32768, 32768, 2048},
                     {32768, 32768, 6},
                     {32768, 32768, 2046}}};
    int surface1D = 32768;
    int mipmapped1D = 32768;
    Int3 mipmapped2D{32768, 32768, 1};
    Int3 gather{32768, 32768, 1};
    Int3 pitched{131072, 65000, 1};
    int linear = 1 << 28;
    int pitchBytes = 2097120;
    int addressAlignment = 512;  ///< of a buffer that a texture reads, in bytes
    int pitchAlignment = 32;     ///< in bytes

    /// The largest 3D array.
    [[nodiscard]] Int3 volume() const { return texture[2]; }
};

/// A GPU, or the CPU's cores. Copies refer to the same device, and whatever is made on it keeps it
/// open. Any thread may use it, one at a time. Work runs in the order given, unless on a Stream.
class Device {
public:
    /// Auto takes CUDA where a GPU works, and otherwise the CPU. `ordinal` is the GPU's.
    [[nodiscard]] static Device open(Backend backend = Backend::Auto, int ordinal = 0);
    /// 0 where CUDA does not work.
    [[nodiscard]] static int gpuCount();
    [[nodiscard]] static Device cuda(int ordinal = 0);
    /// By default the set that LUCIVOX_ISA names, or else the widest that this machine has.
    [[nodiscard]] static Device cpu(std::optional<InstructionSet> set = {});

    /// Cuda or Cpu.
    [[nodiscard]] Backend backend() const;
    /// For example "NVIDIA H100 80GB HBM3" or "CPU, AVX-512, 16 threads".
    [[nodiscard]] std::string name() const;
    /// Why Auto fell back to the CPU; otherwise empty.
    [[nodiscard]] const std::string& whyNotCuda() const;

    /// Empty on CUDA.
    [[nodiscard]] std::optional<InstructionSet> instructionSet() const;
    /// CUDA's number for the device; -1 on the CPU.
    [[nodiscard]] int ordinal() const;
    /// For example 90 for sm_90; 0 on the CPU.
    [[nodiscard]] int computeCapability() const;
    /// The CUcontext, which is the device's primary one; null on the CPU.
    [[nodiscard]] void* context() const;

    [[nodiscard]] uint64_t freeMemory() const;
    [[nodiscard]] uint64_t totalMemory() const;
    [[nodiscard]] const DeviceLimits& limits() const;

    /// Waits for all work, and reports a kernel that failed.
    void synchronize() const;

    /// Loads `stem`.fatbin (which may be a cubin) on CUDA, or `stem`.<instruction set>.so.
    [[nodiscard]] KernelModule load(const std::filesystem::path& stem) const;
    /// The file that load() reads.
    [[nodiscard]] std::filesystem::path moduleFile(const std::filesystem::path& stem) const;

    /// For the library's own use.
    [[nodiscard]] DeviceDriver& driver() const { return *driver_; }

    bool operator==(const Device&) const = default;

private:
    explicit Device(std::shared_ptr<DeviceDriver> driver) : driver_{std::move(driver)} {}

    std::shared_ptr<DeviceDriver> driver_;
};

/// A queue of copies and launches that may overlap those of other streams. Work given without a
/// stream waits for it, and it for that. On the CPU all work is done before its call returns.
class Stream {
public:
    explicit Stream(const Device& device);
    /// A cudaStream_t that the caller keeps alive.
    [[nodiscard]] static Stream borrow(const Device& device, void* handle);

    void synchronize() const;
    [[nodiscard]] void* handle() const { return handle_.get(); }

private:
    Stream(Device device, std::shared_ptr<void> handle);

    Device device_;
    std::shared_ptr<void> handle_;
};

}  // namespace lucivox
