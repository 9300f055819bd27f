#pragma once

#include <lucivox/scene/scene.hpp>
#include <lucivox/texture/format.hpp>

namespace lucivox {

/// The textures that a volume may have, all on the same grid.
enum class Sheet { Values, Colors, LabelRelief };

/// Turns any part of a volume into texels that the hardware can filter. Labels are numbered, and
/// wide types become floats, moved and scaled only where a float would lose their detail.
class TexelSource {
public:
    TexelSource(std::shared_ptr<const Volume> volume, LayerKind kind);

    [[nodiscard]] const Volume& volume() const { return *volume_; }
    [[nodiscard]] LayerKind kind() const { return kind_; }
    [[nodiscard]] std::vector<Sheet> sheets() const;
    [[nodiscard]] TexelFormat format(Sheet sheet) const;
    /// For one voxel, in all sheets.
    [[nodiscard]] uint64_t texelBytes() const;

    /// Of the values.
    [[nodiscard]] VoxelType type() const { return type_; }
    /// Whether those are the volume's own numbers.
    [[nodiscard]] bool asStored() const;
    /// The stored numbers that the values 0 and 1 stand for.
    [[nodiscard]] glm::dvec2 storedRange() const { return {origin_, origin_ + unit_}; }

    /// Beyond the volume's edges, the outermost voxels repeat.
    [[nodiscard]] Voxels read(Sheet sheet, Index3 first, Index3 size) const;
    /// See Volume::thinnedBy().
    [[nodiscard]] Voxels readThinned(Sheet sheet, int64_t step) const;

    /// By their numbers. Only those have a surface in the relief.
    std::vector<bool> visibleLabels;

private:
    [[nodiscard]] Voxels converted(Sheet sheet, const Voxels& stored) const;

    std::shared_ptr<const Volume> volume_;
    LayerKind kind_;
    VoxelType type_;
    double origin_ = 0, unit_ = 1;
};

/// `(stored - origin) * scale`.
[[nodiscard]] Voxels toFloats(const Voxels& source, double origin, double scale);

}  // namespace lucivox
