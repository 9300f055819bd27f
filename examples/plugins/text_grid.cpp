// A reader. The manifest beside it says which files are its own.
#include <fstream>

#include <lucivox/io/array_source.hpp>
#include <lucivox/io/format_plugin.hpp>

using namespace lucivox;

static std::unique_ptr<VolumeSource> openGrid(const OpenRequest& request) {
    std::ifstream file{request.path, std::ios::binary};
    std::string signature;
    VolumeInfo info{.type = VoxelType::U8};
    if (!(file >> signature >> info.size.x >> info.size.y >> info.size.z))
        fail("its first line is not \"GRID X Y Z\"");
    const int64_t start = 1 + file.tellg();
    return arraySource(info, openFile(request.path), ArrayLayout::packed(info, "xyzct", start));
}

const FormatPlugin lucivoxFormat{.open = openGrid};
