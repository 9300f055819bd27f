#pragma once

#include <filesystem>
#include <functional>

#include "model/session.hpp"

namespace lucivox::viewer {

/// A session with its history. Edits go straight to `session`; commit() ends an undo step. Looking
/// around (camera, slices, layout, time step) is neither undone nor counted as a change.
class Document {
public:
    Document() = default;
    /// `file` is the scene file that it came from, if any.
    explicit Document(Session opened, std::filesystem::path file = {});

    Session session;

    /// Makes all edits since the last call one undo step.
    void commit();
    void undo();
    void redo();
    [[nodiscard]] bool canUndo() const;
    [[nodiscard]] bool canRedo() const { return !redone_.empty(); }

    /// Changes the scene, and its past and future alike: for what is no edit of the user's.
    void amend(const std::function<void(Scene&)>& change);

    [[nodiscard]] bool modified() const;
    void markSaved(std::filesystem::path file);
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }

private:
    /// `other`, seen as the session now sees its own scene.
    [[nodiscard]] Scene inThisView(Scene other) const;
    void step(std::vector<Scene>& from, std::vector<Scene>& to);

    Scene committed_, saved_;
    std::vector<Scene> undone_, redone_;  ///< what undo() and redo() bring back, the nearest last
    std::filesystem::path file_;
};

}  // namespace lucivox::viewer
