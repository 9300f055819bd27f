#pragma once

// What the host hands to render kernels. Kernels work in scene space: the world, moved to the
// scene's centre and divided by the smallest spacing, so that floats suit data of any scale.

#include <lucivox/kernels/plugin_info.hpp>
#include <lucivox/kernels/texture/views.hpp>
#include <lucivox/kernels/vectors.hpp>

namespace lucivox {

inline constexpr int mostLayers = 16, mostLights = 3;
inline constexpr int mostClipPlanes = 12;  // six, and a box

/// `x * scale + offset`.
struct Linear {
    float scale = 1, offset = 0;

    template <class T>
    LUCIVOX_KERNEL T operator()(T x) const {
        return x * scale + offset;
    }
};

/// By columns.
struct Matrix3 {
    Float3 x, y, z;

    template <class T>
    LUCIVOX_KERNEL Vec3<T> operator()(const Vec3<T>& v) const {
        return x * v.x + y * v.y + z * v.z;
    }

    template <class T>
    LUCIVOX_KERNEL Vec3<T> transposed(const Vec3<T>& v) const {
        return {dot(x, v), dot(y, v), dot(z, v)};
    }
};

/// A transfer function as a table. "Raw" values are what the voxel texture returns.
struct TransferView {
    /// Entry 0 is clear and stands for NaN. In an entry, extinction is max(0, x + y * fraction); z
    /// and w are red and blue, whose low 12 bits hold green and opacity.
    const Float4* entries;
    /// Sums over the entries before: x counts ends with extinction, y adds up the change in
    /// emitted light, z the change in its slope, and w the change in extinction.
    const Float4* sums;
    Linear place;  ///< raw value to entry and fraction
    float lastPlace;

    /// Where even spacing would miss a narrow feature: ascending raw values, `place.scale` entries
    /// apart. Otherwise null.
    const float* knots;
    int knotCount;
};

/// Summaries of blocks of voxels. Block b covers the texel coordinates from b * side - 0.5 on.
struct BlocksView {
    Int3 count;      ///< whole groups
    float perTexel;  ///< 1 / side
    Int3 groupCount;
    const Float2* groupRanges;  ///< null where nothing may be skipped

    /// For each of the 8 octants that a ray can head into, a code for each block (march_map.hpp).
    const Byte* map;
};

/// Where the bricks of a volume are (pages.hpp). Like a block, brick b starts at b * side - 0.5.
struct PagesView {
    /// For each brick: texel coordinates times w, plus xyz, are those in the textures. Below 1, w
    /// means a coarse stand-in. Null where the textures hold the whole volume.
    const Float4* table;
    Byte* wanted;  ///< set when any stand-in is read; then the same for each brick
    Int3 count;
    float perTexel;  ///< 1 / side
};

enum class GradientCache { None, Alone, WithValues };
/// The cache has this many more texels on every side, as gradients fade past the outer centres.
inline constexpr int gradientMargin = 1;

struct LayerView {
    int index;              ///< among the frame's layers
    TextureView voxels;     ///< labels are numbered from 0 here, and not interpolated
    TextureView relief;     ///< what gradients are taken of: the voxels, unless those are labels
    TextureView gradients;  ///< of the relief, in scene space, where there is a cache
    TextureView colors;     ///< where hasColors
    PagesView pages;
    GradientCache cache;
    Linear unpack;  ///< the cache's fourth channel to a raw value
    bool hasColors, holdsLabels, outline;
    bool simple;  ///< whether the Staged variant can sample it

    Matrix3 toTexels;
    Float3 texelOrigin;  ///< where the scene's origin is; voxel i's centre is at i + 0.5
    Float3 size;

    Linear value;  ///< raw value to the data's units
    Linear level;  ///< raw value to 0 and 1 at the transfer function's ends
    const float* labelIds;
    float mean, deviation;  ///< in the data's units; set for plugins with `wantsStatistics`
    float reliefScale;      ///< brings a difference of raw values near 1, so that it can be squared
    float slopeScale;       ///< turns such a gradient into data units per world length
    Linear gradientOpacity;  ///< of that gradient's length; the scale is 0 where there is none
    float surfaceLevel;      ///< where the opacity first reaches half of its largest
    float clearLevel;        ///< up to which there is no opacity; -huge where there always is
    float opacity;           ///< the layer's own, which the transfer table already holds
    float tolerance;         ///< a difference in level that cannot be seen; 0 at a fixed step

    TransferView transfer;
    BlocksView blocks;

    const LayerView* mask;  ///< or null
    int planeCount;
    Float4 planes[mostClipPlanes];  ///< each keeps dot(xyz, p) <= w
};

/// Something that changes evenly across the image.
struct AcrossImage {
    Float3 centre, perColumn, perRow;
};

struct CameraView {
    AcrossImage origin, direction;
    float start;  ///< where rays begin, as a multiple of `direction` from `origin`
    Linear end;   ///< the distance at which rays end, by column; only picking sets one
    Float3 target, right, up, forward;
};

struct LightingView {
    int lightCount;  ///< with none, the first colour is that of a light at the camera
    Float3 directions[mostLights], colors[mostLights];
    /// Beside the lights: the strength of a matt one at the camera, which casts no shadow.
    float fill;

    /// Where hasShade: what reaches a point of each light (x, y, z) and of the surroundings (w).
    bool hasShade;
    TextureView shade;
    float shadeScale;  ///< its texels for each unit of scene space
    Float3 shadeOrigin;
};

struct FrameView {
    int layerCount;
    const LayerView* layers;
    LayerView first;  ///< a copy of layers[0], which a GPU reads faster from here
    LightingView lighting;

    float step;           ///< the shortest step
    float longestStride;  ///< in steps; 1 where the step is fixed
    float trustedSteps;   ///< the least distance for which a block's stride holds
    float stepsPerCode;   ///< turns a march map's code into a stride
    float voxelSize;      ///< the world length of one unit
    Float3 centre;        ///< the world position of the origin
    Float3 reach;         ///< how far the layers extend from there along each axis

    /// In the variants that take any layer: rays take only their steps between these texel z
    /// coordinates.
    Float2 share{-3e38f, 3e38f};

    /// Likewise, where not null: counts the samples that marching takes.
    unsigned long long* tally;
};

/// For a plugin whose image is a grid of panels (panels.hpp): those of one row that a launch takes.
struct PanelsView {
    Int2 count{1, 1};  ///< across and down the image
    float shrink = 1;  ///< a panel shows the camera's view, made this many times smaller
    Int2 first;        ///< the column and row of the one in layer 0
    int endColumn;     ///< the surface's column at which the launch ends
    int fineness = 1;  ///< texels for each pixel, along each axis
    bool drawn;        ///< whether the layers are filled, and to be laid out
    SurfaceView surface;
    TextureView layers;
};

/// The first pixel whose centre lies in a panel, along an axis of the image.
LUCIVOX_KERNEL int panelStart(int panel, int panels, int pixels) {
    return (2 * panel * pixels + panels - 1) / (2 * panels);
}

struct ImageView {
    CameraView camera;
    Int2 size, corner;  ///< of the whole image, and where the surface lies in it
    Float4 background;  ///< premultiplied
    SurfaceView target;
    Int2 first;  ///< where in the surface the grid starts

    /// Where not null: premultiplied colours, summed over the passes so far, `sumPitch` a row.
    Float4* sums;
    int sumPitch;
    int pass;
    Float2 jitter;  ///< this pass's offset from the pixels' centres
    PanelsView panels;
};

struct RenderArguments {
    FrameView frame;
    ImageView image;
    ParameterBlock plugin;
};

/// Each plugin is compiled once for each, so that a scene pays only for what it uses. The CPU has
/// no Shadowed or Staged, as Paged costs it no more.
enum class Variant {
    Plain,     ///< one layer of intensities, lit from the camera, with nothing added
    Shadowed,  ///< the same with a shade volume and at most one light
    Staged,    ///< the same with any lights, or clipping
    Paged,     ///< the same in bricks
    Single,    ///< any one layer, as matter
    Many,      ///< any layers
};

template <Variant Kind>
inline constexpr bool takesClipping = Kind >= Variant::Staged;

/// Whether a variant takes labels, colours, masks, gradient opacity and uneven tables.
template <Variant Kind>
inline constexpr bool takesAnyLayer = Kind >= Variant::Single;

/// Some of a layer's blocks: the layers from `firstLayer` on along z, and one more either side.
struct BlockSlab {
    int firstLayer;
    int firstHeld;           ///< the index of the block that the arrays start with
    const Float2* ranges;    ///< the lowest and highest value; reversed where none is finite
    const float* roughness;  ///< the largest second difference; huge where values are missing
    float toRaw;
};

struct ClassifyArguments {
    LayerView layer;
    BlockSlab slab;
    bool skipping;
    bool steadySteps;
    bool masked;
    Byte* codes;
    ParameterBlock plugin;
};

struct DescribeArguments {
    PluginInfo* info;
};

/// What a plugin asks of the engine, with given parameters.
struct Needs {
    bool gradients;
    Int2 panels;  ///< across and down; zero where it has none
};

struct NeedsArguments {
    Needs* needs;
    ParameterBlock plugin;
};

/// The largest optical depth that a cell of the obstruction grid can hold.
inline constexpr float deepestCell = 4;

struct ObstructArguments {
    FrameView frame;
    Int3 first;  ///< where in the target the grid starts
    SurfaceView target;
    ParameterBlock plugin;
};

struct PrepareArguments {
    FrameView frame;
    Int3 first;  ///< where in the target the grid starts
    SurfaceView target;
    Int3 size;
    bool cubemap;
    int offset;  ///< of the plugin's member that will hold this texture
    ParameterBlock plugin;
};

}  // namespace lucivox
