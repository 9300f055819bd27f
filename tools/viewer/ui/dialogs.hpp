#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/gui.hpp"

namespace lucivox::viewer {

/// The content of a modal window.
class Dialog {
public:
    virtual ~Dialog() = default;

    /// What to do once the window has closed; it may be empty, and may open another dialog.
    using Outcome = std::function<void()>;

    /// Draws it, and returns an outcome to close it.
    virtual std::optional<Outcome> draw(const std::optional<KeyPress>& key) = 0;
};

/// Shows dialogs one at a time. Escape closes the one that is showing.
class Dialogs {
public:
    struct Answer {
        const char* text;
        Dialog::Outcome outcome;
    };

    void show(std::string title, float widthPoints, std::unique_ptr<Dialog> dialog);

    /// The first answer is the one that Enter gives. Cancel is added.
    void ask(std::string title, std::string question, std::vector<Answer> answers);

    [[nodiscard]] bool showing() const { return !queue_.empty(); }

    /// Returns the outcome of a dialog that has closed.
    [[nodiscard]] Dialog::Outcome draw(const std::optional<KeyPress>& key);

private:
    struct Shown {
        std::string title;
        float widthPoints;
        std::unique_ptr<Dialog> dialog;
        std::optional<double> since;
    };

    std::deque<Shown> queue_;
};

/// A dialog's last line: buttons at the right, the first of them the primary one, then Cancel.
/// Returns the place of the one that was pressed; Cancel's is the number of `names`.
std::optional<size_t> dialogButtons(const std::vector<const char*>& names,
                                    const std::optional<KeyPress>& key);

}  // namespace lucivox::viewer
