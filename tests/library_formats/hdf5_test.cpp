#include <hdf5.h>

#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>

#include "formats/format_test.hpp"

namespace lucivox::test {
namespace {

class Hdf5 : public FormatTest {
protected:
    using Id = Handle<hid_t, H5Idec_ref>;
    using Shape = std::vector<hsize_t>;

    static Id spaceOf(const Shape& shape) {
        return Id{H5Screate_simple(static_cast<int>(shape.size()), shape.data(), nullptr)};
    }

    /// Counts up from `first`. With `chunk`, it is shuffled, deflated and checksummed.
    void addRamp(const std::string& path, const Shape& shape, int first = 0,
                 const Shape& chunk = {}, hid_t type = H5T_STD_U16BE) {
        const Id creation{H5Pcreate(H5P_DATASET_CREATE)};
        if (!chunk.empty()) {
            H5Pset_chunk(creation.get(), static_cast<int>(chunk.size()), chunk.data());
            H5Pset_shuffle(creation.get());
            H5Pset_deflate(creation.get(), 1);
            H5Pset_fletcher32(creation.get());
        }
        H5Pset_create_intermediate_group(links_.get(), 1);
        const Id space = spaceOf(shape);
        const Id dataset{H5Dcreate2(file_.get(), path.c_str(), type, space.get(), links_.get(),
                                    creation.get(), H5P_DEFAULT)};
        const auto values =
            ramp(static_cast<int>(H5Sget_simple_extent_npoints(space.get())), first);
        H5Dwrite(dataset.get(), H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data());
    }

    void annotate(const std::string& object, const char* name, hid_t type, const Shape& shape,
                  const void* data) {
        const Id attribute{H5Acreate_by_name(file_.get(), object.c_str(), name, type,
                                             spaceOf(shape).get(), H5P_DEFAULT, H5P_DEFAULT,
                                             H5P_DEFAULT)};
        H5Awrite(attribute.get(), type, data);
    }

    /// As an array of letters, which is how Imaris writes it.
    void annotate(const std::string& object, const char* name, std::string_view text) {
        annotate(object, name, H5T_C_S1, {text.size()}, text.data());
    }

    std::string bytes() {
        H5Fflush(file_.get(), H5F_SCOPE_GLOBAL);
        return readFile(folder / "draft");
    }

private:
    Id file_{H5Fcreate((folder / "draft").c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)};
    Id links_{H5Pcreate(H5P_LINK_CREATE)};
};

TEST_F(Hdf5, ChunkedAndContiguousDatasetsAgreeAndTheImageComesBeforeItsLabels) {
    addRamp("/labels", {2, 3, 4});
    addRamp("/raw", {2, 3, 4}, 0, {1, 2, 3});
    annotate("/raw", "element_size_um", H5T_NATIVE_DOUBLE, {3}, std::array{0.3, 0.2, 0.1}.data());
    const auto raw = open("a.h5", bytes()),
               labels = openVolume(folder / "a.h5", {.dataset = "labels"});
    EXPECT_TRUE(placedAt(*raw, axisAligned({0.1, 0.2, 0.3})));
    EXPECT_EQ(labels->info().content, Content::Labels);
    for (const auto* source : {&raw, &labels}) {
        EXPECT_EQ(realValues(**source), ramp(24));
        EXPECT_THAT(realValues(**source, {{2, 1, 1}, {2, 2, 1}}),
                    testing::ElementsAre(18, 19, 22, 23));
    }
}

TEST_F(Hdf5, IlastikAxisTagsAreFollowedWithoutMirroring) {
    addRamp("/exported", {2, 3, 4, 5}, 0, {2, 2, 2, 2});
    annotate("/exported", "axistags",
             R"({"axes":[{"key":"x"},{"key":"y"},{"key":"z"},{"key":"c"}]})");
    const auto source = open("a.h5", bytes());
    EXPECT_EQ(realValues(*source, 4), ramp(24, 4, 5));
    EXPECT_TRUE(placedAt(*source, affine({0, 0, 1, 0, 1, 0, 1, 0, 0})));
}

TEST_F(Hdf5, NexusAxesPlaceTheSignal) {
    addRamp("/entry/data", {2, 3, 4});
    addRamp("/entry/z", {2}, 7);
    annotate("/entry", "axes", "z:.:.");
    EXPECT_TRUE(placedAt(*open("a.nxs", bytes()), axisAligned({1, 1, 1}, {0, 0, 7})));
}

TEST_F(Hdf5, ImarisPaddingIsCutOffAndItsChannelsAreJoined) {
    for (const int channel : {0, 1}) {
        const auto group =
            fmt::format("/DataSet/ResolutionLevel 0/TimePoint 0/Channel {}", channel);
        addRamp(group + "/Data", {4, 3, 4}, 100 * channel, {2, 3, 4});
        annotate(group, "ImageSizeZ", "2");
    }
    addRamp("/DataSetInfo/Image/unused", {1});
    annotate("/DataSetInfo/Image", "ExtMin2", "10");
    annotate("/DataSetInfo/Image", "ExtMax2", "16");
    const auto source = open("a.ims", bytes());
    EXPECT_EQ(realValues(*source, 1), ramp(24, 100));
    EXPECT_TRUE(placedAt(*source, axisAligned({1, 1, 3}, {0, 0, 11.5})));
}

TEST_F(Hdf5, BigDataViewerIsUnsignedAndTakesItsVoxelSizeFromTheXml) {
    addRamp("/t00000/s00/0/cells", {2, 3, 4}, 0, {}, H5T_STD_I16LE);
    addRamp("/t00001/s00/0/cells", {2, 3, 4}, -24, {}, H5T_STD_I16LE);
    write("a.h5", bytes());
    const auto source = open(
        "a.xml",
        "<SpimData><SequenceDescription><ImageLoader><hdf5>a.h5</hdf5></ImageLoader><ViewSetups>"
        "<ViewSetup><id>0</id><voxelSize><unit>um</unit><size>2 2 6</size></voxelSize></ViewSetup>"
        R"(</ViewSetups></SequenceDescription><ViewRegistrations><ViewRegistration setup="0">)"
        "<ViewTransform><affine>1 0 0 5 0 1 0 0 0 0 3 0</affine></ViewTransform>"
        "</ViewRegistration></ViewRegistrations></SpimData>");
    EXPECT_EQ(realValues(*source, 0, 1), ramp(24, 65536 - 24));
    EXPECT_TRUE(placedAt(*source, axisAligned({2, 2, 6}, {10, 0, 0})));
}

TEST_F(Hdf5, DamagedFilesAreRefused) {
    addRamp("/raw", {2, 3, 4}, 0, {2, 3, 4});
    const auto intact = bytes();
    for (const size_t length : {size_t{8}, size_t{100}, intact.size() / 2, intact.size() - 1})
        EXPECT_THAT(reading("a.h5", intact.substr(0, length)), failsWith("a.h5", "damaged"));
    EXPECT_THAT(reading("a.h5", replaced(intact, "\x78\x01", "\x78\x02")), failsWith("checksum"));
}

}  // namespace
}  // namespace lucivox::test
