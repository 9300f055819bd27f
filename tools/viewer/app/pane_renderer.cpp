#include "app/pane_renderer.hpp"

#include <algorithm>
#include <utility>

#include "app/clock.hpp"

namespace lucivox::viewer {

void PaneRenderer::draft(Scene scene, double seconds) {
    scene_ = scene;
    canvas_.reset();
    frame_.passes = 0;
    frame_.error.clear();
    try {
        frame_.passCount = renderer_->passCount(scene);
        const glm::ivec2 size = scene.size;
        // Preparing an edited scene comes out of the draft's time, but is no part of a pixel's
        // cost.
        const double start = now();
        renderer_->prepare(scene);
        seconds = std::max(seconds - (now() - start), seconds / 3);
        scene.size = pacing_.draftSize(size, seconds);
        if (scene.size == size) {
            drawRows(size.y);
            return;
        }
        auto texture = spareTexture(scene.size);
        frame_.seconds = draw(*texture, scene, {});
        pacing_.record(1.0 * scene.size.x * scene.size.y, frame_.seconds);
        texture->publish();
        frame_.texture = std::move(texture);
        frame_.detail = 1.0 * scene.size.y / size.y;
    } catch (const std::exception& error) {
        frame_.error = error.what();
    }
}

bool PaneRenderer::refine(double seconds) {
    try {
        return drawRows(pacing_.rowsWithin(scene_->size.x, seconds));
    } catch (const std::exception& error) {
        frame_.error = error.what();
        return true;
    }
}

void PaneRenderer::clear() {
    scene_.reset();
    canvas_.reset();
    sums_.reset();
    frame_ = {};
}

bool PaneRenderer::drawRows(int rows) {
    const glm::ivec2 size = scene_->size;
    if (!canvas_) {
        canvas_ = spareTexture(size);
        nextRow_ = 0;
        passSeconds_ = 0;
    }
    const bool summed = frame_.passCount > 1;
    if (const uint64_t bytes = sizeof(Float4) * size.x * size.y;
        summed && (!sums_ || sums_->bytes() != bytes))
        sums_.emplace(renderer_->device(), bytes);

    rows = std::min(rows, size.y - nextRow_);
    passSeconds_ += draw(*canvas_, *scene_,
                         {frame_.passes, summed ? &*sums_ : nullptr, {0, 0}, {{nextRow_, rows}}});
    nextRow_ += rows;
    if (nextRow_ < size.y) return false;

    pacing_.record(1.0 * size.x * size.y, passSeconds_);
    canvas_->publish();
    frame_.texture = std::exchange(canvas_, nullptr);
    frame_.detail = 1;
    frame_.seconds = passSeconds_;
    ++frame_.passes;
    return true;
}

double PaneRenderer::draw(FrameTexture& target, const Scene& scene, const Pass& pass) {
    double seconds = 0;
    target.write([&](const Surface& surface) {
        const double start = now();
        renderer_->draw(scene, surface, pass);
        renderer_->device().synchronize();
        seconds = now() - start;
    });
    return seconds;
}

std::shared_ptr<FrameTexture> PaneRenderer::spareTexture(glm::ivec2 size) {
    constexpr size_t mostKept = 6;
    const auto isSpare = [](const auto& texture) { return texture.use_count() == 1; };
    const auto found = std::ranges::find_if(textures_, [&](const auto& texture) {
        return isSpare(texture) && texture->size() == size;
    });
    if (found != textures_.end()) {
        std::rotate(found, found + 1, textures_.end());
        return textures_.back();
    }
    if (const auto oldest = std::ranges::find_if(textures_, isSpare);
        textures_.size() >= mostKept && oldest != textures_.end())
        textures_.erase(oldest);
    return textures_.emplace_back(std::make_shared<FrameTexture>(renderer_->device(), size, path_));
}

}  // namespace lucivox::viewer
