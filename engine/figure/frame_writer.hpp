#pragma once

#include <deque>
#include <future>

#include <lucivox/figure/figure.hpp>

namespace lucivox {

class Shot;
class Video;

/// Renders figures one after another, while other threads annotate, compress and write the
/// earlier ones. It holds a bounded number of them. A failure to write surfaces in a later call.
class FrameWriter {
public:
    explicit FrameWriter(Renderer& renderer) : renderer_{renderer} {}

    /// Gives the same file as writeFigure().
    void write(const Scene& scene, const std::filesystem::path& path, const FigureOptions& options);
    /// Only a renderer that gets images needs the video.
    void write(const Scene& scene, std::optional<Video>& video, std::optional<int> step);

    /// Waits until every frame is written.
    void finish() { waitUntil(0); }

private:
    using Delivery = std::function<void(const Shot&, const Image&)>;

    void render(Shot shot, size_t atOnce, Delivery deliver);
    void waitUntil(size_t unfinished);

    Renderer& renderer_;
    std::vector<Image> spare_;  ///< reused, as fresh memory costs more than a GPU's frame does
    std::deque<std::future<Image>> writing_;
};

}  // namespace lucivox
