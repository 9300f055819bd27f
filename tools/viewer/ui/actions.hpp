#pragma once

#include "ui/context.hpp"

namespace lucivox::viewer {

/// Something that a menu, a key and a button can all do.
struct Action {
    const char* menu;  ///< null for one that only has a key
    const char* name;
    KeyPress key;
    std::function<void()> run;
    /// Empty for an action that only needs a scene to be open.
    std::function<bool()> enabled;
    /// Empty for an action that has no state.
    std::function<bool()> checked;
    bool startsGroup = false;

    /// As in "Ctrl+Shift+S".
    [[nodiscard]] std::string keyName() const;
};

/// Every action, in the order of the menus.
class Actions {
public:
    explicit Actions(Context& ui);

    [[nodiscard]] const std::vector<Action>& all() const { return all_; }
    [[nodiscard]] const Action& named(std::string_view name) const;
    [[nodiscard]] bool allows(const Action& action) const;

    /// Keeps the action for finishFrame(), so that no panel sees the scene change under it.
    void request(const Action& action) { requested_ = action.run; }
    void request(std::function<void()> work) { requested_ = std::move(work); }

    /// Runs what was requested, or else what this frame's key stands for.
    void finishFrame();

private:
    void addFileActions();
    void addViewActions();
    void addNavigationActions();

    Context& ui_;
    std::vector<Action> all_;
    std::function<void()> requested_;
};

}  // namespace lucivox::viewer
