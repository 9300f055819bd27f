#pragma once

#include <lucivox/scene/scene.hpp>

namespace lucivox {

/// Gives scenes their volumes. It keeps files open, so that going on to the next time step reads
/// only that step. Use it from one thread at a time.
class VolumeLoader {
public:
    /// Reads what each layer lacks for `scene.frame`. A layer that names no channel becomes one
    /// layer for each, or one colour layer. On failure the scene is as it was.
    void load(Scene& scene, Progress& progress = Progress::unwatched());

private:
    struct OpenFile {
        std::string file;
        OpenOptions options;
        std::unique_ptr<VolumeSource> source;
    };

    VolumeSource& source(const Layer& layer, Progress& progress);

    std::vector<OpenFile> files_;
};

/// `scene` with its volumes loaded.
[[nodiscard]] Scene loadVolumes(Scene scene, Progress& progress = Progress::unwatched());

/// The most time steps that any loaded layer has.
[[nodiscard]] int frameCount(const Scene& scene);

}  // namespace lucivox
