#pragma once

#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/vector_double3.hpp>
#include <optional>
#include <string>
#include <vector>

#include <lucivox/volume/voxels.hpp>

namespace lucivox {

enum class WorldSpace {
    Unoriented,  ///< the file gives no orientation: the stored axes are the world's
    File,        ///< the file's own axes and length unit
    Ras,         ///< millimetres towards the patient's right, front and head
};

/// What the file says that its numbers are. It guides the default look.
enum class Content { Unknown, Ct, Mr, Microscopy, DensityMap, Labels, Color };
inline std::vector<std::string> choices(Content) {
    return {"unknown", "ct", "mr", "microscopy", "density_map", "labels", "color"};
}

/// What a label map's own file says about one of its ids.
struct LabelInfo {
    int64_t id = 0;
    std::string name;
    std::optional<glm::dvec3> color;  ///< 0 to 1
};

struct ChannelInfo {
    std::string name;
    std::optional<glm::dvec3> color;  ///< 0 to 1
    std::vector<LabelInfo> labels;
};

/// Everything about a volume but its voxels. It never holds a patient's name or identifier.
struct VolumeInfo {
    Index3 size{0};
    int channels = 1;
    int frames = 1;
    VoxelType type = VoxelType::U8;

    glm::dmat4 indexToWorld{1};  ///< for voxel centres; may shear and mirror
    WorldSpace space = WorldSpace::Unoriented;
    bool spacingKnown = false;
    std::string lengthUnit;  ///< "mm", "µm", "nm", "Å", or empty

    double slope = 1, intercept = 0;  ///< real value = stored * slope + intercept
    std::string valueUnit;            ///< such as "HU" or "Gy"
    Content content = Content::Unknown;
    bool lowIsBright = false;  ///< a negative, such as DICOM's MONOCHROME1: dense matter is low

    std::vector<ChannelInfo> channelInfo;  ///< empty, or one for each channel
    std::optional<double> frameSeconds;

    bool isPreview = false;  ///< a coarse stand-in for the volume that the file holds

    std::string format;                 ///< the reader's name
    std::string dataset;                ///< the one opened, where the file holds several
    std::vector<std::string> datasets;  ///< all of them
    std::vector<std::string> notes;     ///< what the user should be told, a sentence each

    /// The world length of one index step along each stored axis.
    [[nodiscard]] glm::dvec3 spacing() const;
};

}  // namespace lucivox
