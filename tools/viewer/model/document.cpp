#include "model/document.hpp"

#include <utility>

namespace lucivox::viewer {

Document::Document(Session opened, std::filesystem::path file)
    : session{std::move(opened)},
      committed_{session.scene},
      saved_{session.scene},
      file_{std::move(file)} {}

Scene Document::inThisView(Scene other) const {
    other.camera = session.scene.camera;
    other.size = session.scene.size;
    other.frame = session.scene.frame;
    return other;
}

void Document::commit() {
    constexpr size_t mostSteps = 200;
    if (inThisView(committed_) == session.scene) return;
    undone_.push_back(std::exchange(committed_, session.scene));
    if (undone_.size() > mostSteps) undone_.erase(undone_.begin());
    redone_.clear();
}

void Document::step(std::vector<Scene>& from, std::vector<Scene>& to) {
    commit();
    if (from.empty()) return;
    to.push_back(std::exchange(committed_, std::move(from.back())));
    from.pop_back();
    session.scene = inThisView(committed_);
}

void Document::undo() { step(undone_, redone_); }
void Document::redo() { step(redone_, undone_); }

bool Document::canUndo() const {
    return !undone_.empty() || inThisView(committed_) != session.scene;
}

void Document::amend(const std::function<void(Scene&)>& change) {
    for (Scene* scene : {&session.scene, &committed_, &saved_}) change(*scene);
    for (auto* scenes : {&undone_, &redone_})
        for (Scene& scene : *scenes) change(scene);
}

bool Document::modified() const { return inThisView(saved_) != session.scene; }

void Document::markSaved(std::filesystem::path file) {
    saved_ = session.scene;
    file_ = std::move(file);
}

}  // namespace lucivox::viewer
