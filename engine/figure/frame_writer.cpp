#include <lucivox/figure/frame_writer.hpp>

#include <algorithm>

#include <lucivox/core/parallel.hpp>
#include <lucivox/figure/shot.hpp>
#include <lucivox/figure/video.hpp>

namespace lucivox {

void FrameWriter::write(const Scene& scene, const std::filesystem::path& path,
                        const FigureOptions& options) {
    constexpr int64_t pixelsHeld = 1 << 27;
    const int64_t fit = pixelsHeld / scene.size.x / scene.size.y;
    if (fit < 2 || options.bits != 8 || formatOf(path) != FigureFormat::Png)
        return writeFigure(renderer_, scene, path, options);
    render({renderer_, scene, options.step}, std::min<int64_t>(fit - 1, threadCount()),
           [path](const Shot& shot, const Image& image) {
               Shot::Png png{shot, path, 8};
               png.add(image);
               png.finish();
           });
}

void FrameWriter::write(const Scene& scene, std::optional<Video>& video, std::optional<int> step) {
    // One at a time keeps them in order; ffmpeg has threads of its own.
    render({renderer_, scene, step}, 1,
           [&video](const Shot&, const Image& image) { video->add(image); });
}

void FrameWriter::render(Shot shot, size_t atOnce, Delivery deliver) {
    Image image;
    if (!spare_.empty()) {
        image = std::move(spare_.back());
        spare_.pop_back();
    }
    const Scene scene = shot.framed();
    image.size = scene.size;
    image.pixels.clear();
    renderer_.renderBands(
        scene,
        [&](const Image& band) {
            image.pixels.insert(image.pixels.end(), band.pixels.begin(), band.pixels.end());
        },
        Progress::unwatched());
    if (!renderer_.getsImages()) return;
    waitUntil(atOnce - 1);
    writing_.push_back(std::async(
        std::launch::async,
        [taken = std::move(shot), pixels = std::move(image), to = std::move(deliver)]() mutable {
            // Moved out, so that its volumes go now and not when the future does.
            const Shot own = std::move(taken);
            own.overlay().paint(pixels);
            to(own, pixels);
            return std::move(pixels);
        }));
}

void FrameWriter::waitUntil(size_t unfinished) {
    while (writing_.size() > unfinished) {
        std::future<Image> oldest = std::move(writing_.front());
        writing_.pop_front();
        spare_.push_back(oldest.get());
    }
}

}  // namespace lucivox
