#pragma once

#include <lucivox/display/presenter.hpp>

#include "ui/actions.hpp"
#include "ui/panes.hpp"
#include "ui/transfer_editor.hpp"

namespace lucivox::viewer {

/// Lays the window out, and has each part drawn.
class Screen {
public:
    explicit Screen(Context& ui);

    void draw(AppWindow& window);

    /// Where each pane's image belongs; empty for those that are hidden.
    [[nodiscard]] const std::array<std::optional<PixelRect>, paneCount>& places() const {
        return places_;
    }

    /// What the bars and panels take from the window's size.
    [[nodiscard]] glm::ivec2 marginSize() const;

private:
    /// Draws the panels and the time bar, and returns the rectangle that they leave for the view.
    PixelRect drawPanels();
    void drawView(const PixelRect& view);
    void drawBars();
    /// Does what was asked for during the frame.
    void finishFrame(AppWindow& window);
    void placePanes(const PixelRect& view);
    void drawSidePanel();
    void drawBottomPanel();

    Context& ui_;
    Actions actions_;
    std::array<std::unique_ptr<Pane>, paneCount> panes_;
    std::array<std::optional<PixelRect>, paneCount> places_;
    TransferEditor transferEditor_;
    WindowEditor windowEditor_;
    std::string labelSearch_;
    float sidePoints_ = 320, bottomPoints_ = 220;
};

}  // namespace lucivox::viewer
