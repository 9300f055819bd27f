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
        frame_.shrink = renderer_->panelShrink(scene);
        seconds = std::max(seconds - (now() - start), seconds / 3);
        scene.size = pacing_.draftSize(size, seconds);
        auto texture = spareTexture(scene.size);
        const bool whole = scene.size == size;
        frame_.seconds = timed(*texture, [&](const Surface& surface) {
            frame_.coarse = !renderer_->sketch(scene, surface, {.sums = whole ? sums() : nullptr});
        });
        pacing_.record(1.0 * scene.size.x * scene.size.y, frame_.seconds);
        texture->publish();
        frame_.texture = std::move(texture);
        frame_.detail = 1.0 * scene.size.y / size.y;
        if (whole && !frame_.coarse) frame_.passes = 1;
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
    rows = std::min(rows, size.y - nextRow_);
    passSeconds_ += timed(*canvas_, [&](const Surface& surface) {
        renderer_->draw(*scene_, surface, {frame_.passes, sums(), {0, 0}, {{nextRow_, rows}}});
    });
    nextRow_ += rows;
    if (nextRow_ < size.y) return false;

    // Time spent reading bricks says nothing of the next draft's.
    if (!std::exchange(frame_.coarse, false)) pacing_.record(1.0 * size.x * size.y, passSeconds_);
    canvas_->publish();
    frame_.texture = std::exchange(canvas_, nullptr);
    frame_.detail = 1;
    frame_.seconds = passSeconds_;
    ++frame_.passes;
    return true;
}

const Buffer* PaneRenderer::sums() {
    if (frame_.passCount == 1) return nullptr;
    const uint64_t bytes = sizeof(Float4) * scene_->size.x * scene_->size.y;
    if (!sums_ || sums_->bytes() != bytes) sums_.emplace(renderer_->device(), bytes);
    return &*sums_;
}

double PaneRenderer::timed(FrameTexture& target, const std::function<void(const Surface&)>& draw) {
    double seconds = 0;
    target.write([&](const Surface& surface) {
        const double start = now();
        draw(surface);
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
