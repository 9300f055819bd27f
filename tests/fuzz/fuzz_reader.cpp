// Opens its input as a file with the extension in LUCIVOX_FUZZ_EXTENSION, and reads from it.
// A line "--FILE name" starts another file beside it, for formats that have several.

#include <algorithm>
#include <cstdlib>
#include <glm/common.hpp>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/recognise.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/volume/statistics.hpp>

#include "support/temporary_folder.hpp"

namespace lucivox::test {
namespace {

void unpackFiles(std::string_view input, const TemporaryFolder& folder, std::string name) {
    constexpr std::string_view separator = "\n--FILE ";
    for (int files = 0; files < 16; ++files) {
        const size_t end = input.find(separator);
        if (end != 0) {
            std::error_code ignored;
            create_directories((folder / name).parent_path(), ignored);
            writeFile(folder / name, input.substr(0, end));
        }
        if (end == std::string_view::npos) return;
        input.remove_prefix(end + separator.size());
        name = printable(takeLine(input).substr(0, 64));
        if (name.empty() || name.starts_with('/') || name.find("..") != std::string::npos) return;
    }
}

/// The last corner, then the first, so that a stream is made to go back.
void readCorners(VolumeSource& source) {
    const auto& info = source.info();
    const Index3 size = min(info.size, Index3{48});
    for (const Selection& part :
         {Selection{info.size - size, size, info.channels - 1, info.frames - 1},
          Selection{.size = size}})
        (void)measure(source.read(part, Progress::unwatched()), info);
}

}  // namespace
}  // namespace lucivox::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace lucivox;
    static const auto formats = readFormatManifests();
    setThreadCount(1);
    const char* const extension = std::getenv("LUCIVOX_FUZZ_EXTENSION");
    const auto name = fmt::format("input{}", extension ? extension : "");
    const test::TemporaryFolder folder;
    try {
        test::unpackFiles({data, size}, folder, name);
        test::readCorners(*openAmong(formats, folder / name, {}, Progress::unwatched()));
    } catch (const Error& error) {
        // The engine would otherwise pass off a reader's huge allocation as a bad file.
        if (std::string_view{error.what()}.ends_with("out of memory")) std::abort();
    }
    return 0;
}
