#include <cstdlib>
#include <numeric>
#include <thread>

#include <lucivox/core/files.hpp>

#include "probing.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(DeviceChoosing, AutoTakesCudaOrSaysWhyNot) {
    const Device device = Device::open();
    if (device.backend() == Backend::Cuda) {
        EXPECT_EQ(device.whyNotCuda(), "");
        EXPECT_NE(device.context(), nullptr);
    } else {
        EXPECT_NE(device.whyNotCuda(), "");
        EXPECT_THAT([] { return Device::open(Backend::Cuda); },
                    failsWith("cannot use CUDA", device.whyNotCuda()));
    }
    EXPECT_THAT([] { return Device::cuda(999); }, failsWith("cannot use CUDA"));
}

TEST(DeviceChoosing, TheEnvironmentForcesAnInstructionSetUnlessTheCallerNamesOne) {
    const InstructionSet widest = availableInstructionSets().back();
    setenv("LUCIVOX_ISA", "baseline", 1);
    EXPECT_THAT(Device::cpu().name(), HasSubstr("CPU, baseline"));
    EXPECT_EQ(Device::cpu(widest).instructionSet(), widest);
    setenv("LUCIVOX_ISA", "avx51", 1);
    EXPECT_THAT([] { return Device::cpu(); }, failsWith("LUCIVOX_ISA", "avx512"));
    unsetenv("LUCIVOX_ISA");
    EXPECT_EQ(Device::cpu().instructionSet(), widest);
    EXPECT_THAT([] { return parseBackend("cdua"); }, failsWith("cdua", "did you mean", "cuda"));
}

using Devices = Probing;
INSTANTIATE_TEST_SUITE_P(, Devices, everyBackend(), deviceName);

TEST_P(Devices, ReportMemoryAndRefuseMoreThanTheyHave) {
    EXPECT_GT(device().freeMemory(), 0U);
    EXPECT_LE(device().freeMemory(), device().totalMemory());
    EXPECT_THAT([&] { return Buffer(device(), 2 * device().totalMemory()); },
                failsWith("of memory, but only"));
}

TEST_P(Devices, RunEveryPointOfAGridOnce) {
    for (const Int3 size : {Int3{1, 1, 1}, {70001, 1, 1}, {3, 70001, 1}, {67, 35, 3}, {2, 3, 301}})
        for (const GridSplit split : {GridSplit::Rows, GridSplit::ImageTiles}) {
            const Buffer counts{device(), sizeof(int) * size.x * size.y * size.z};
            counts.zero();
            launch(kernel("countPoints"), size, GridCount{size, counts.pointer<int>()}, {split});
            EXPECT_THAT(counts.download<int>(), Each(1));
        }
}

TEST_P(Devices, SkipEmptyGridsAndRefuseOversizedOnes) {
    EXPECT_NO_THROW(launch(kernel("countPoints"), {0, 5, 1}, GridCount{}));
    EXPECT_THAT([&] { launch(kernel("countPoints"), {1, 1 << 21, 1}, GridCount{}); },
                failsWith("the largest is", "524280"));
}

TEST_P(Devices, NameAMissingModuleOrKernel) {
    EXPECT_THAT([&] { return device().load("nowhere"); }, failsWith("nowhere", "no such"));
    EXPECT_FALSE(prober().kernels().findKernel("blur"));
    EXPECT_THAT([&] { return kernel("blur"); }, failsWith("LUCIVOX_EXPORT(blur)"));

    const TemporaryFolder folder;
    writeFile(device().moduleFile(folder / "broken"), std::string(4096, 'x'));
    EXPECT_THAT([&] { return device().load(folder / "broken"); }, failsWith("broken"));
}

TEST_P(Devices, WorkFromAnotherThreadAndOnStreams) {
    const Buffer counts{device(), sizeof(int)};
    const Kernel count = device().load(probeModulePath()).kernel("countPoints");
    int value = 40;
    std::thread{[&] {
        const Stream stream{device()};
        counts.upload(&value, sizeof value, 0, &stream);
        launch(count, {1, 1, 1}, GridCount{{1, 1, 1}, counts.pointer<int>()}, {.stream = &stream});
        counts.download(&value, sizeof value, 0, &stream);
        stream.synchronize();
    }}.join();
    EXPECT_EQ(value, 41);
}

TEST_P(Devices, FillAndCopyRangesOfBuffers) {
    const Buffer buffer{device(), std::vector<uint16_t>{1, 2, 3, 4, 5, 6}};
    buffer.part(2, 4).fill(uint16_t{0x1234});
    buffer.upload(std::array<uint16_t, 1>{9}, 8);
    buffer.part(10, 2).copyFrom(buffer.part(0, 2));
    EXPECT_THAT(buffer.download<uint16_t>(), ElementsAre(1, 0x1234, 0x1234, 4, 9, 1));
    EXPECT_THAT([&] { buffer.upload(std::array<int, 2>{}, 8); }, failsWith("past the end"));
    EXPECT_THAT([&] { buffer.part(2, 4).fill(1.f); }, failsWith("multiples of 4"));
    EXPECT_EQ(buffer.hostPointer() != nullptr, device().backend() == Backend::Cpu);

    const Buffer floats{device(), 4 * 5000};
    floats.fill(1.5f);
    EXPECT_THAT(floats.download<float>(), Each(1.5f));
}

TEST_P(Devices, CopyBuffersLargeEnoughToBeStaged) {
    std::vector<int> values((35 << 20) + 3);
    std::iota(values.begin(), values.end(), 0);
    EXPECT_TRUE(Buffer(device(), values).download<int>() == values);
}

}  // namespace
}  // namespace lucivox::test
