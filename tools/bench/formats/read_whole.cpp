// What a renderer does before its first frame: all of a volume in memory, and its statistics.

#include <lucivox/core/error.hpp>
#include <lucivox/io/open_volume.hpp>
#include <lucivox/volume/statistics.hpp>

int main(int argc, char** argv) try {
    using namespace lucivox;
    if (argc != 2) fail("usage: lucivox-read-whole FILE");
    const auto source = openVolume(argv[1]);
    const auto voxels = source->read(Selection::whole(source->info()), Progress::unwatched());
    const auto found = measure(voxels, source->info());
    fmt::print("{{\"min\": {}, \"max\": {}, \"mean\": {}}}\n", found.min, found.max, found.mean);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
