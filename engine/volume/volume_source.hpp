#pragma once

#include <lucivox/core/progress.hpp>
#include <lucivox/volume/volume_info.hpp>

namespace lucivox {

/// A box of voxels in one channel and one frame.
struct Selection {
    Index3 first{0};
    Index3 size{0};
    int channel = 0;
    int frame = 0;

    static Selection whole(const VolumeInfo& info, int channel = 0, int frame = 0) {
        return {.size = info.size, .channel = channel, .frame = frame};
    }
};

/// How small a part of a volume can be read without paying for much more.
enum class Access {
    Whole,
    Slices,    ///< a few whole slices at a time, in order
    Chunks,    ///< any large box
    Anywhere,  ///< any box, and long rows best
};

/// An opened volume: its header is read, and its voxels are read when asked for.
class VolumeSource {
public:
    virtual ~VolumeSource() = default;

    [[nodiscard]] virtual const VolumeInfo& info() const = 0;

    /// Stored numbers, of `info().type`. One call at a time; a call may use every core.
    [[nodiscard]] virtual Voxels read(const Selection& selection, Progress& progress) = 0;

    [[nodiscard]] virtual Access access() const { return Access::Whole; }
};

}  // namespace lucivox
