#include <lucivox/io/datasets.hpp>
#include <lucivox/io/format_plugin.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/stored_info.hpp>

#include "array.hpp"
#include "image.hpp"

namespace lucivox::zarr {
namespace {

class ZarrSource final : public VolumeSource {
public:
    explicit ZarrSource(const OpenRequest& request) {
        const auto path = absolute(request.path);
        const auto images = findImages(is_directory(path) ? path : path.parent_path());
        if (images.empty()) fail("holds no Zarr array of two or more dimensions");
        std::vector<DatasetChoice> choices;
        for (const Image& image : images) {
            int64_t numbers = 1;
            for (const int64_t length : integersMember(image.node.array, "shape"))
                numbers = checkedProduct(numbers, length);
            choices.push_back({image.name, numbers});
        }
        const Image& image = images[chooseDataset(choices, wantedName(request, images), info_)];
        array_ = describeStorage(image.node);
        info_.type = array_.grid.type;
        array_.grid.axes = describeImage(image, array_.shape, info_);
        if (const Json& own = member(image.node.attributes, "lucivox"); !own.is_null())
            withContext("attribute lucivox", [&] { applyStoredInfo(own.dump(), info_); });
    }

    [[nodiscard]] const VolumeInfo& info() const override { return info_; }
    [[nodiscard]] Access access() const override { return Access::Chunks; }

    Voxels read(const Selection& selection, Progress& progress) override {
        return readChunks(array_, selection, progress);
    }

private:
    /// An image's name stands for its finest level, which is also no choice worth a note.
    static std::string wantedName(const OpenRequest& request, const std::vector<Image>& images) {
        const std::string& wanted = request.options.dataset;
        if (wanted.empty() && images[0].group && images[0].group == images.back().group)
            return images[0].name;
        for (const Image& image : images)
            if (image.group && image.name.starts_with(wanted + '/')) return image.name;
        return wanted;
    }

    VolumeInfo info_;
    Array array_;
};

std::unique_ptr<VolumeSource> openZarr(const OpenRequest& request) {
    return std::make_unique<ZarrSource>(request);
}

}  // namespace
}  // namespace lucivox::zarr

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::zarr::openZarr};
