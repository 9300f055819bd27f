#pragma once

#include "app/workspace.hpp"
#include "model/clip_handles.hpp"
#include "ui/dialogs.hpp"
#include "ui/gui.hpp"

namespace lucivox::viewer {

/// What the left button does in a pane.
enum class Tool { Navigate, Window, Ruler };

/// What all parts of the screen share.
struct Context {
    explicit Context(Workspace& workspace) : work{workspace} {}

    Workspace& work;
    Dialogs dialogs;

    Tool tool = Tool::Navigate;
    bool showsPanels = true, showsOverlays = true, showsClipHandles = true;
    bool clipsAllLayers = true;
    std::vector<Segment> rulers;
    bool quit = false;

    // Of this frame.
    Pictures pictures;
    std::optional<KeyPress> key;
    std::optional<glm::dvec3> pointed;  ///< the world position under the pointer
    std::optional<size_t> pointedPane;

    /// For the selected layer, or for all.
    void setClip(const Clip& clip) {
        for (Layer& layer : work.scene().layers)
            if (clipsAllLayers || &layer == &work.layer()) layer.clip = clip;
    }
};

}  // namespace lucivox::viewer
