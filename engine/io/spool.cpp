#include <lucivox/io/spool.hpp>

#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include <lucivox/core/error.hpp>
#include <lucivox/core/handle.hpp>
#include <lucivox/core/memory.hpp>
#include <lucivox/io/array_source.hpp>
#include <lucivox/volume/regions.hpp>

namespace lucivox {

std::unique_ptr<VolumeSource> spool(VolumeSource& source, int channel, int frame, uint64_t memory,
                                    Progress& progress) {
    VolumeInfo info = source.info();
    const uint64_t bytes = Voxels{info.type, info.size}.bytes();
    // /tmp is often memory, which is what is short.
    const char* chosen = std::getenv("TMPDIR");
    const std::string folder = chosen && *chosen ? chosen : "/var/tmp";
    const auto check = [&](bool succeeded) {
        if (!succeeded)
            fail(
                "the volume is too large for memory, and its {} cannot be unpacked into {}: {}; "
                "TMPDIR names another folder",
                formatBytes(bytes), folder, std::strerror(errno));
    };

    std::string path = folder + "/lucivox-XXXXXX";
    const int descriptor = mkstemp(path.data());
    check(descriptor >= 0);
    const Handle<int, close> file{descriptor};
    unlink(path.c_str());

    const int64_t depth = slabDepth(source, memory / 2);
    Progress ofOneRead;
    progress.begin("Unpacking", info.size.z);
    for (auto part = Selection::whole(info, channel, frame); part.first.z < info.size.z;
         part.first.z += depth) {
        part.size.z = std::min(depth, info.size.z - part.first.z);
        const Voxels slab = source.read(part, ofOneRead);
        for (uint64_t done = 0; done < slab.bytes();) {
            const auto count = write(descriptor, slab.data.get() + done, slab.bytes() - done);
            check(count > 0);
            done += count;
        }
        progress.advance(part.size.z);
    }
    info.channels = info.frames = 1;
    const auto layout = ArrayLayout::packed(info, "xyzct", 0, std::endian::native);
    return arraySource(std::move(info), openFile(fmt::format("/proc/self/fd/{}", descriptor)),
                       layout);
}

}  // namespace lucivox
