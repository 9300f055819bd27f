#include "every_device.hpp"

#include <cstdlib>

#include <lucivox/core/error.hpp>

namespace lucivox::test {
namespace {

void reportMissingGpu(const char* reason) {
    const char* const required = std::getenv("LUCIVOX_REQUIRE_GPU");
    if (required && std::string_view{required} == "1")
        FAIL() << "LUCIVOX_REQUIRE_GPU is set, but " << reason;
    GTEST_SKIP() << reason;
}

}  // namespace

std::string DeviceChoice::name() const {
    return std::string{instructionSet ? instructionSetName(*instructionSet) : "cuda"};
}

void PrintTo(const DeviceChoice& choice, std::ostream* out) { *out << choice.name(); }

testing::internal::ParamGenerator<DeviceChoice> everyDevice() {
    std::vector<DeviceChoice> choices;
    for (const InstructionSet set : availableInstructionSets()) choices.push_back({set});
    choices.emplace_back();
    return testing::ValuesIn(choices);
}

testing::internal::ParamGenerator<DeviceChoice> everyBackend() {
    return testing::Values(DeviceChoice{availableInstructionSets().back()}, DeviceChoice{});
}

std::string deviceName(const testing::TestParamInfo<DeviceChoice>& info) {
    return info.param.name();
}

std::optional<Device> gpuOrSkip() {
    try {
        return Device::cuda();
    } catch (const Error& error) {
        reportMissingGpu(error.what());
        return std::nullopt;
    }
}

void OnEveryDevice::SetUp() {
    const auto set = GetParam().instructionSet;
    device_ = set ? Device::cpu(set) : gpuOrSkip();
}

}  // namespace lucivox::test
