#include <lucivox/core/files.hpp>

#include "formats/format_test.hpp"

namespace lucivox::test {
namespace {

class Zarr : public FormatTest {
protected:
    void store(const std::string& key, const std::string& bytes) {
        create_directories((folder / key).parent_path());
        writeFile(folder / key, bytes);
    }

    std::function<void()> readingStore() {
        return [this] { realValues(*openVolume(folder.path())); };
    }

    static std::string slice(int first) {
        return storedRamp(VoxelType::U16, 12, std::endian::big, first);
    }

    const std::string version2 =
        R"({"shape":[2,3,4],"chunks":[1,3,4],"dtype":">u2","fill_value":7,"compressor":{"id":"zlib"}})";
    const std::string sharded = R"({"node_type":"array","shape":[2,3,4],"data_type":"uint16",
        "chunk_grid":{"name":"regular","configuration":{"chunk_shape":[2,3,4]}},"fill_value":7,
        "codecs":[{"name":"sharding_indexed","configuration":{"chunk_shape":[1,3,4],
        "codecs":[{"name":"bytes","configuration":{"endian":"big"}}],"index_codecs":["bytes"]}}]})";
};

TEST_F(Zarr, AMissingChunkHoldsTheFillValueAndARegionReadsOnlyItsOwnChunks) {
    store(".zarray", version2);
    store("1.0.0", deflated(slice(12), Deflate::Zlib));
    const auto source = openVolume(folder.path());
    EXPECT_THAT(realValues(*source, {{1, 2, 0}, {2, 1, 2}}), testing::ElementsAre(7, 7, 21, 22));
    store("0.0.0", "damaged");
    EXPECT_EQ(realValues(*source, {{0, 0, 1}, {4, 3, 1}}), ramp(12, 12));
    EXPECT_THAT(readingStore(), failsWith("chunk 0.0.0", "damaged"));
}

TEST_F(Zarr, FortranOrderIsTransposed) {
    store(".zarray", replaced(version2, R"("compressor":{"id":"zlib"})", R"("order":"F")"));
    store("0.0.0", slice(0));
    EXPECT_EQ(realValues(*openVolume(folder.path()), {{0, 1, 0}, {4, 1, 1}}), ramp(4, 1, 3));
}

TEST_F(Zarr, AShardedOmeImageKeepsItsTransformsAndChannel) {
    store("zarr.json", R"({"node_type":"group","attributes":{"ome":{"multiscales":[{
        "axes":[{"name":"z","unit":"nanometer"},{"name":"y","unit":"micrometer"},
                {"name":"x","unit":"micrometer"}],
        "coordinateTransformations":[{"type":"scale","scale":[1,1,2]}],
        "datasets":[{"path":"0","coordinateTransformations":[{"type":"scale","scale":[300,0.1,0.1]},
                     {"type":"translation","translation":[0,0,5]}]}]}],
        "omero":{"channels":[{"label":"GFP","color":"00FF00","window":{"max":NaN}}]}}}})");
    store("0/zarr.json", sharded);
    const auto index = BinaryHeader{std::string(32, '\0')}.set<uint64_t>(0, {24, 24, 0, 24}).bytes;
    store("0/c/0/0/0", slice(12) + slice(0) + index);
    for (const auto& path : {folder.path(), folder / "0", folder / "zarr.json"}) {
        const auto source = openVolume(path);
        EXPECT_EQ(realValues(*source), ramp(24));
        EXPECT_TRUE(placedAt(*source, axisAligned({0.2, 0.1, 0.3}, {10, 0, 0})));
        EXPECT_EQ(source->info().channelInfo.at(0).name, "GFP");
        EXPECT_EQ(source->info().channelInfo.at(0).color, glm::dvec3(0, 1, 0));
    }
    store("0/c/0/0/0", index);
    EXPECT_THAT(readingStore(), failsWith("truncated"));
}

TEST_F(Zarr, BombsAndDamagedMetadataAreRefused) {
    store("0.0.0", deflated(std::string(1 << 20, '\0'), Deflate::Zlib));
    for (const auto& [metadata, cause] : std::vector<std::pair<std::string, std::string>>{
             {version2, "expands"},
             {version2.substr(0, 30), "JSON"},
             {replaced(version2, "[1,3,4]", "[0,3,4]"), "chunks"},
             {replaced(version2, "[2,3,4]", "[2000000,3000,4]"), "only 1"},
             {replaced(version2, "zlib", "pickle"), "pickle"}}) {
        store(".zarray", metadata);
        EXPECT_THAT(readingStore(), failsWith(cause));
    }
}

}  // namespace
}  // namespace lucivox::test
