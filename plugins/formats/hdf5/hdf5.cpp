#include <algorithm>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/byte_stream.hpp>
#include <lucivox/io/format_plugin.hpp>

#include "layouts.hpp"

namespace lucivox::hdf5 {
namespace {

bool isBigDataViewerXml(const std::filesystem::path& path) {
    return openFile(path)->head(512).find("<SpimData") != std::string::npos;
}

class Hdf5Source final : public VolumeSource {
public:
    Hdf5Source(const std::filesystem::path& data, const std::filesystem::path& xml,
               std::string_view wanted)
        : file_{data} {
        const auto arrays = file_.arrays();
        auto known = imarisLayout(file_, arrays, wanted);
        if (!known) known = bigDataViewerLayout(file_, arrays, wanted, xml);
        layout_ = known ? std::move(*known) : datasetLayout(file_, arrays, wanted);
        const auto& first = *std::ranges::find_if_not(layout_.datasets, &std::string::empty);
        storedType_ = file_.storage(first).type;
        const bool relabel = layout_.unsignedAsSigned && storedType_ == VoxelType::I16;
        layout_.info.type = relabel ? VoxelType::U16 : storedType_;
    }

    [[nodiscard]] const VolumeInfo& info() const override { return layout_.info; }
    [[nodiscard]] Access access() const override { return Access::Chunks; }

    Voxels read(const Selection& selection, Progress& progress) override {
        const VolumeInfo& info = layout_.info;
        const size_t part =
            static_cast<size_t>(selection.frame) * info.channels + selection.channel;
        const std::string& dataset = layout_.datasets[layout_.datasets.size() == 1 ? 0 : part];
        Voxels voxels{info.type, selection.size};
        if (dataset.empty()) {
            voxels.data = allocateBytes(voxels.bytes());
            return voxels;
        }
        return withContext(dataset, [&] {
            requireLikeTheFirst(file_.storage(dataset));
            voxels.data = file_.read(dataset, layout_.axes, selection, progress).data;
            return voxels;
        });
    }

private:
    void requireLikeTheFirst(const Storage& storage) const {
        bool fits = storage.type == storedType_ &&
                    (layout_.datasets.size() == 1 || storage.shape.size() == 3);
        for (int axis = 0; fits && axis < 3; ++axis)
            fits = layout_.axes[axis] < 0 ||
                   storage.shape.at(layout_.axes[axis]) >= layout_.info.size[axis];
        if (!fits) fail("is of another size or type than the first channel and time step");
    }

    File file_;
    Layout layout_;
    VoxelType storedType_{};
};

std::unique_ptr<VolumeSource> openHdf5(const OpenRequest& request) {
    const std::string& wanted = request.options.dataset;
    if (isBigDataViewerXml(request.path))
        return std::make_unique<Hdf5Source>(bigDataViewerData(request.path), request.path, wanted);
    return std::make_unique<Hdf5Source>(
        request.path, std::filesystem::path{request.path}.replace_extension(".xml"), wanted);
}

}  // namespace
}  // namespace lucivox::hdf5

const lucivox::FormatPlugin lucivoxFormat{.open = lucivox::hdf5::openHdf5};
