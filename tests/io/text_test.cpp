#include <gmock/gmock.h>

#include <algorithm>

#include <lucivox/io/data_files.hpp>
#include <lucivox/io/datasets.hpp>
#include <lucivox/io/geometry.hpp>
#include <lucivox/io/text.hpp>

#include "support/errors.hpp"

namespace lucivox::test {
namespace {

using testing::ElementsAre;

TEST(NaturalLess, OrdersNumbersByValue) {
    std::vector<std::string> names{"z10", "Z9", "z002", "z", "z99999999999999999999999", "a11"};
    std::ranges::sort(names, naturalLess);
    EXPECT_THAT(names, ElementsAre("a11", "z", "z002", "Z9", "z10", "z99999999999999999999999"));
}

TEST(Printable, RemovesTerminalControlsAndKeepsAccents) {
    EXPECT_EQ(printable("\x1b[2Jcrâne \xc2\x9b€\n"), "?[2Jcrâne ?€?");
}

TEST(Units, AreKnownByTheirUsualSpellings) {
    for (const auto* micron : {"um", "Microns", "micrometer", "μm", "\\u00B5m"})
        EXPECT_EQ(unitSymbol(micron), "µm") << micron;
    EXPECT_EQ(unitSymbol("pixels"), "");
    EXPECT_EQ(unitSymbol("parsec"), "parsec");
    EXPECT_EQ(millimetresPer("ms"), std::nullopt);
    EXPECT_EQ(secondsPer("ms"), 1e-3);
}

TEST(IsUsableAffine, JudgesShapeAndNotScale) {
    EXPECT_TRUE(isUsableAffine(axisAligned({1e-12, -1e-12, 1e9})));
    EXPECT_FALSE(isUsableAffine(affine({1, 0, 0, 0, 1, 0, 1, 1, 0})));
    EXPECT_FALSE(isUsableAffine(axisAligned({1, 1, 1}, {0, HUGE_VAL, 0})));
}

TEST(NumberedNames, FollowsPrintfForOneIntegerAndRefusesAnythingElse) {
    EXPECT_THAT(numberedNames("s%03d.raw", 10, 5, -4), ElementsAre("s010.raw", "s006.raw"));
    EXPECT_THAT(numberedNames("{}%d", 9, 10, 1), ElementsAre("{}9", "{}10"));
    for (const auto* pattern : {"%s", "%n", "%d%d", "%999999d", "%"})
        EXPECT_THAT([&] { (void)numberedNames(pattern, 1, 2, 1); }, failsWith("one number"))
            << pattern;
    EXPECT_THAT([] { (void)numberedNames("%d", 1, 2'000'000'000, 1); }, failsWith("100000 files"));
}

TEST(ChooseDataset, TakesTheLargestAndSaysSoUnlessOneIsNamed) {
    const std::vector<DatasetChoice> choices{{"/mask", 8}, {"/raw", 64}, {"/copy", 64}};
    VolumeInfo info;
    EXPECT_EQ(chooseDataset(choices, "Mask", info), 0);
    EXPECT_THAT(info.notes, testing::IsEmpty());
    EXPECT_EQ(chooseDataset(choices, "", info), 1);
    EXPECT_THAT(info.notes, ElementsAre(testing::HasSubstr("\"/raw\", the largest of 3")));
    EXPECT_THAT([&] { (void)chooseDataset(choices, "/rav", info); },
                failsWith("did you mean \"/raw\""));
}

}  // namespace
}  // namespace lucivox::test
