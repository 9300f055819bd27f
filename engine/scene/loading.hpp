#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// The memory that the whole process should keep volumes within. Any that would take over a
/// quarter of it stays in its file. By default it is what is free.
void setVolumeMemory(std::optional<uint64_t> bytes);
[[nodiscard]] bool isLarge(const VolumeInfo& info);

/// Gives scenes their volumes. It keeps files open, so that going on to the next time step reads
/// only that step. Use it from one thread at a time.
class VolumeLoader {
public:
    /// A team's members leave volumes in their files where they can, and measure them together.
    explicit VolumeLoader(Team* team = nullptr) : team_{team} {}

    /// Reads what each layer lacks for `scene.frame`. A layer that names no channel becomes one
    /// layer for each, or one colour layer. On failure the scene is as it was.
    void load(Scene& scene, Progress& progress = Progress::unwatched());

    /// Whether load() may give a volume that is too large for memory a preview, to be quick.
    bool previews = false;

private:
    struct OpenFile {
        std::string file;
        OpenOptions options;
        std::shared_ptr<VolumeSource> source;
    };

    std::shared_ptr<VolumeSource> source(const Layer& layer, Progress& progress);

    [[nodiscard]] Volume read(const Layer& layer, int frame, Progress& progress);

    Team* team_;
    std::vector<OpenFile> files_;
};

/// `scene` with its volumes loaded.
[[nodiscard]] Scene loadVolumes(Scene scene, Progress& progress = Progress::unwatched());

/// Whether any layer shows a preview. Loading the scene again replaces those.
[[nodiscard]] bool hasPreviews(const Scene& scene);

/// The most time steps that any loaded layer has.
[[nodiscard]] int frameCount(const Scene& scene);

}  // namespace lucivox
