#pragma once

#include <glm/ext/vector_double4.hpp>
#include <glm/ext/vector_int2.hpp>
#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <lucivox/io/open_volume.hpp>
#include <lucivox/scene/camera.hpp>
#include <lucivox/scene/transfer_function.hpp>
#include <lucivox/volume/volume.hpp>

// A Scene is a plain value. Whatever is left empty gets a default from the data (defaults.hpp).

namespace lucivox {

inline constexpr size_t maxLayers = 16, maxClipPlanes = 6, maxLights = 3;
inline constexpr int maxImageSide = 32768, maxFilmFrames = 1'000'000;

enum class LayerKind { Intensity, Labels };
inline std::vector<std::string> choices(LayerKind) { return {"intensity", "labels"}; }

/// A ramp through a colour map: the look of slices, and of projections with no transfer function.
struct Window {
    std::optional<glm::dvec2> range;  ///< the values at the ramp's ends
    std::string colormap;
    double opacity = 1;

    bool operator==(const Window&) const = default;
};

/// How one id of a label map is drawn. Ids that are not listed get a colour of their own.
struct Label {
    int64_t id = 0;
    std::string name;
    std::optional<glm::dvec3> color;
    double opacity = 1;
    bool visible = true;

    bool operator==(const Label&) const = default;
};

/// Removes the side that the normal points to.
struct ClipPlane {
    glm::dvec3 point{0}, normal{0, 0, 1};

    bool operator==(const ClipPlane&) const = default;
};

/// Along the world's axes.
struct Box {
    glm::dvec3 min{0}, max{0};

    bool operator==(const Box&) const = default;
};

struct Clip {
    std::optional<Box> box;  ///< keeps what is inside
    std::vector<ClipPlane> planes;

    bool operator==(const Clip&) const = default;
};

struct Layer {
    std::string file;  ///< a path, or "sample:NAME"; empty for a volume made in memory
    OpenOptions open;
    std::optional<int> channel;  ///< where empty, loading makes one layer of each channel
    std::string name;
    bool visible = true;
    std::optional<LayerKind> kind;

    TransferFunction transfer;
    Window window;
    /// Scales the layer's opacity. In 3D, an intensity's extinction is scaled by its cube, which
    /// spreads the visible change over the range from 0 to 1.
    std::optional<double> opacity;
    /// Opacity rises from nothing to full between these gradient lengths (value per world length).
    std::optional<glm::dvec2> gradientOpacity;
    /// Ramps run evenly in the logarithm of the value, between points that are above zero.
    bool log = false;
    std::string valueUnit;  ///< for the colour bar, in place of the file's

    std::vector<Label> labels;
    bool outline = false;  ///< labels as outlines in slices

    Clip clip;
    /// The index of a label layer: this one is drawn only where that has a visible label.
    std::optional<int> mask;

    /// Set by loadVolumes(), or by hand; never saved.
    std::shared_ptr<const Volume> volume;

    bool operator==(const Layer&) const = default;
};

/// A distant light. Scenes without one are lit from the camera.
struct Light {
    glm::dvec3 direction{0, 0, 1};  ///< towards the light, in the world
    glm::dvec3 color{1};

    bool operator==(const Light&) const = default;
};

struct Lighting {
    std::vector<Light> lights;
    bool shadows = false;  ///< from the lights
    double occlusion = 0;  ///< how much nearby matter dims the light, 0 to 1

    bool operator==(const Lighting&) const = default;
};

/// A plugin parameter as given. Text is also how any value arrives from the command line.
using ParameterValue = std::variant<bool, double, std::string, std::vector<double>>;
using ParameterValues = std::map<std::string, ParameterValue>;

/// What a figure has drawn over its image. The renderer leaves this to figure/figure.hpp.
struct Annotations {
    bool scaleBar = false;
    std::optional<double> scaleLength;  ///< in the world; where empty, a round one
    bool colorBar = false;              ///< one for each layer; a legend for labels
    bool orientation = false;           ///< the world's axes, in a corner
    bool letters = false;               ///< the direction that each edge of the image faces
    bool time = false;
    std::optional<double> stepSeconds;  ///< between time steps, in place of the file's
    std::string caption;
    std::optional<glm::dvec3> color;  ///< where empty, it stands out from the background
    double size = 1;                  ///< scales text and lines

    bool operator==(const Annotations&) const = default;
};

/// The members of a Framing that a film can change.
struct CameraKey {
    std::optional<glm::dvec3> position, target, up;
    std::optional<double> fov, azimuth, elevation, zoom;

    bool operator==(const CameraKey&) const = default;
};

/// The members of a Layer that a film can change.
struct LayerKey {
    std::optional<double> opacity;
    std::optional<glm::dvec2> range;
    std::optional<Clip> clip;

    bool operator==(const LayerKey&) const = default;
};

/// Values that a film reaches at one of its frames. Each moves between the keys that give it.
struct KeyFrame {
    int at = 0;
    bool ease = false;  ///< whether the move to this key starts and stops gently
    CameraKey camera;
    ParameterValues params;
    std::optional<int> frame;  ///< the time step
    std::vector<LayerKey> layers;

    bool operator==(const KeyFrame&) const = default;
};

struct Film {
    std::optional<int> frames;  ///< where empty, as many as the keys or time steps need
    double fps = 30;
    bool orbit = false;       ///< one turn about the camera's up
    bool timeSeries = false;  ///< every time step in turn
    std::vector<KeyFrame> keys;

    bool operator==(const Film&) const = default;

    [[nodiscard]] bool moves() const { return orbit || timeSeries || !keys.empty(); }
};

struct Scene {
    std::vector<Layer> layers;
    int frame = 0;  ///< the time step; a layer with fewer shows its last

    std::string plugin = "dvr";
    ParameterValues params;

    Framing camera;
    Lighting lighting;

    glm::ivec2 size{1024, 1024};
    glm::dvec4 background{0, 0, 0, 1};  ///< straight alpha
    std::optional<int> samples;         ///< rays for each pixel; where empty, the plugin's choice

    Annotations annotations;
    Film film;
    bool mipmaps = false;  ///< whether a view smaller than the data samples a coarser level of it

    bool operator==(const Scene&) const = default;
};

/// Fails, naming the key as the scene file has it, where a value is out of its range.
void validate(const Scene& scene);

}  // namespace lucivox
