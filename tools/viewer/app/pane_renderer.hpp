#pragma once

#include <lucivox/display/frame_texture.hpp>
#include <lucivox/render/renderer.hpp>

#include "model/pacing.hpp"

namespace lucivox::viewer {

/// The best picture of a pane so far.
struct PaneFrame {
    std::shared_ptr<const FrameTexture> texture;  ///< null until there is one
    double detail = 0;                            ///< its height, as a share of the pane's
    bool coarse = false;                          ///< a large volume shows at a coarse level
    int passes = 0, passCount = 1;                ///< at full detail
    int shrink = 1;                               ///< of the view, in a plugin's panels
    double seconds = 0;                           ///< to draw it, or its last pass
    std::string error;                            ///< why the latest scene cannot be drawn

    [[nodiscard]] bool finished() const { return passes >= passCount || !error.empty(); }
};

/// Draws one pane in short steps: first a draft that fits a time limit, then the full image in
/// bands of rows, pass after pass. It may be given a new scene between any two steps.
class PaneRenderer {
public:
    PaneRenderer(Renderer& renderer, DisplayPath path) : renderer_{&renderer}, path_{path} {}

    void draft(Scene scene, double seconds);
    /// Does about `seconds` of what remains, and says whether frame() has changed.
    bool refine(double seconds);
    /// Lets go of the scene and its picture.
    void clear();

    [[nodiscard]] bool finished() const { return !scene_ || frame_.finished(); }
    [[nodiscard]] const PaneFrame& frame() const { return frame_; }

private:
    bool drawRows(int rows);
    /// Returns the seconds that it took.
    double timed(FrameTexture& target, const std::function<void(const Surface&)>& draw);
    /// Null where one pass is all.
    const Buffer* sums();
    /// One that nobody is showing.
    std::shared_ptr<FrameTexture> spareTexture(glm::ivec2 size);

    Renderer* renderer_;
    DisplayPath path_;
    Pacing pacing_;
    std::optional<Scene> scene_;
    PaneFrame frame_;

    /// Every texture stays here until nobody else holds it, so that this thread destroys it.
    std::vector<std::shared_ptr<FrameTexture>> textures_;
    std::optional<Buffer> sums_;

    /// The pass that is under way.
    std::shared_ptr<FrameTexture> canvas_;
    int nextRow_ = 0;
    double passSeconds_ = 0;
};

}  // namespace lucivox::viewer
