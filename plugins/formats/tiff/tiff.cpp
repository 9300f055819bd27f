#include <lucivox/core/memory.hpp>
#include <lucivox/core/parallel.hpp>
#include <lucivox/io/format_plugin.hpp>

#include "png_page.hpp"
#include "slice_folder.hpp"
#include "tiff_file.hpp"

namespace lucivox::tiff {
namespace {

class TiffSource final : public VolumeSource {
public:
    explicit TiffSource(const OpenRequest& request)
        : opened_{request.path},
          stack_{request.files.empty() ? openStack(request.path, request.options.dataset)
                                       : openSliceFolder(request)} {}

    [[nodiscard]] const VolumeInfo& info() const override { return stack_.info; }
    [[nodiscard]] Access access() const override { return Access::Slices; }

    Voxels read(const Selection& selection, Progress& progress) override {
        const Index3 first = selection.first, size = selection.size;
        const int channel = selection.channel, frame = selection.frame;
        const Window window{first.x, first.y, size.x, size.y, channel % stack_.format.samples};
        const int64_t sliceBytes = size.x * size.y * byteSize(stack_.format.type);
        const Plane* const planes =
            &stack_.planes[stack_.planeIndex(first.z, channel / stack_.format.samples, frame)];
        auto memory = allocateBytes(sliceBytes * size.z);
        progress.begin("Reading", size.z);
        parallelFor(size.z, [&](int64_t z) {
            const Plane& plane = planes[z];
            const auto readIt = [&] { readPlane(plane, window, memory.get() + z * sliceBytes); };
            if (plane.file >= 0) {
                const auto& path = stack_.files[plane.file];
                path == opened_ ? readIt() : withContext(path.filename().native(), readIt);
            }
            progress.advance();
        });
        return {stack_.format.type, size, std::move(memory)};
    }

private:
    void readPlane(const Plane& plane, const Window& window, std::byte* out) const {
        const auto file = openFile(stack_.files[plane.file]);
        if (plane.directory == 0) {
            readPngWindow(file->mapped(), stack_.format, window, out);
            return;
        }
        TiffFile tiff{file, plane.directory};
        Page page = tiff.page();
        if (page.format != stack_.format) fail("has changed since it was opened");
        page.skip = plane.skip;
        tiff.readWindow(page, window, out);
    }

    std::filesystem::path opened_;
    Stack stack_;
};

std::unique_ptr<VolumeSource> openTiff(const OpenRequest& request) {
    return std::make_unique<TiffSource>(request);
}

}  // namespace
}  // namespace lucivox::tiff

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::tiff::openTiff};
