#include "ui/dialogs.hpp"

#include <GLFW/glfw3.h>
#include <algorithm>

#include "app/clock.hpp"
#include "ui/widgets.hpp"

namespace lucivox::viewer {
namespace {

class Question : public Dialog {
public:
    Question(std::string text, std::vector<Dialogs::Answer> answers)
        : text_{std::move(text)}, answers_{std::move(answers)} {}

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        paragraph(text_);
        std::vector<const char*> names(answers_.size());
        std::ranges::transform(answers_, names.begin(), &Dialogs::Answer::text);
        const auto pressed = dialogButtons(names, key);
        if (!pressed) return {};
        return *pressed < answers_.size() ? answers_[*pressed].outcome : Outcome{};
    }

private:
    std::string text_;
    std::vector<Dialogs::Answer> answers_;
};

}  // namespace

void Dialogs::show(std::string title, float widthPoints, std::unique_ptr<Dialog> dialog) {
    queue_.push_back({std::move(title), widthPoints, std::move(dialog)});
    holdInput();
}

void Dialogs::ask(std::string title, std::string question, std::vector<Answer> answers) {
    show(std::move(title), 440,
         std::make_unique<Question>(std::move(question), std::move(answers)));
}

Dialog::Outcome Dialogs::draw(const std::optional<KeyPress>& key) {
    if (queue_.empty()) return {};
    Shown& shown = queue_.front();
    // The key that opened it is not meant for it.
    const std::optional<KeyPress> ownKey = shown.since ? key : std::nullopt;
    if (!shown.since) shown.since = now();
    constexpr double fadeSeconds = .25;
    if (now() < *shown.since + fadeSeconds) redrawWithin(0);

    ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos(screenSize() / 2.f, ImGuiCond_Always, {.5, .5});
    ImGui::SetNextWindowSize({std::min(dp(shown.widthPoints), screenSize().x - dp(16)), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(20, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(8));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleColor(ImGuiCol_PopupBg, colors::panel);
    const bool open = ImGui::BeginPopupModal(
        "dialog", nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    if (!open) return {};

    label(shown.title, colors::text, Typeface::Bold);
    std::optional<Dialog::Outcome> outcome = shown.dialog->draw(ownKey);
    if (ownKey == KeyPress{GLFW_KEY_ESCAPE}) outcome.emplace();
    if (outcome) {
        ImGui::CloseCurrentPopup();
        queue_.pop_front();
        holdInput();
    }
    ImGui::EndPopup();
    return outcome.value_or(Dialog::Outcome{});
}

std::optional<size_t> dialogButtons(const std::vector<const char*>& names,
                                    const std::optional<KeyPress>& key) {
    const auto widthOf = [](const char* name) {
        return std::max(dp(88), textSize(name).x + dp(24));
    };
    const char* const last = names.empty() ? "Close" : "Cancel";
    float total = widthOf(last);
    for (const char* name : names) total += widthOf(name) + ImGui::GetStyle().ItemSpacing.x;
    ImGui::Dummy(dp(0, 4));
    ImGui::Dummy({0, 0});
    alignRight(total);

    std::optional<size_t> pressed;
    if (button(last, ButtonStyle::Plain, widthOf(last))) pressed = names.size();
    for (size_t i = names.size(); i-- > 0;) {
        ImGui::SameLine();
        if (button(names[i], i == 0 ? ButtonStyle::Primary : ButtonStyle::Plain, widthOf(names[i])))
            pressed = i;
    }
    if (key == KeyPress{GLFW_KEY_ENTER} || key == KeyPress{GLFW_KEY_KP_ENTER}) pressed = 0;
    return pressed;
}

}  // namespace lucivox::viewer
