#pragma once

// For suites that run on every device:
//     using Blur = test::OnEveryDevice;
//     INSTANTIATE_TEST_SUITE_P(, Blur, test::everyDevice(), test::deviceName);
//     TEST_P(Blur, KeepsTheMean) { ... device() ... }

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <vector>

#include <lucivox/texture/device.hpp>

namespace lucivox::test {

struct DeviceChoice {
    std::optional<InstructionSet> instructionSet;  ///< empty for CUDA

    /// "cuda", "baseline", "avx2" or "avx512".
    [[nodiscard]] std::string name() const;
};

void PrintTo(const DeviceChoice& choice, std::ostream* out);

/// Each instruction set that this machine has, and CUDA.
[[nodiscard]] testing::internal::ParamGenerator<DeviceChoice> everyDevice();
/// The widest instruction set, and CUDA: for what does not depend on the lanes.
[[nodiscard]] testing::internal::ParamGenerator<DeviceChoice> everyBackend();
[[nodiscard]] std::string deviceName(const testing::TestParamInfo<DeviceChoice>& info);

/// Opens the GPU. Without one, marks the running test as skipped, or as failed where
/// LUCIVOX_REQUIRE_GPU is 1, and gives nothing. From SetUp(), that keeps the test from running.
[[nodiscard]] std::optional<Device> gpuOrSkip();

class OnEveryDevice : public testing::TestWithParam<DeviceChoice> {
protected:
    void SetUp() override;
    [[nodiscard]] const Device& device() const { return *device_; }

private:
    std::optional<Device> device_;
};

}  // namespace lucivox::test
