#include "ui/messages.hpp"

#include <algorithm>
#include <cmath>

#include <lucivox/core/error.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/volume/samples.hpp>

#include "app/clock.hpp"

#include "ui/file_commands.hpp"
#include "ui/widgets.hpp"

namespace lucivox::viewer {
namespace {

constexpr float toastPoints = 380;

/// Draws a card whose bottom right is at `corner`, and moves that above it.
void toast(const std::string& id, Point& corner, const std::function<void()>& content) {
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, {1, 1});
    ImGui::SetNextWindowSize({dp(toastPoints), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, dp(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, dp(12, 10));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::raised);
    ImGui::Begin(id.c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    if (ImGui::IsWindowAppearing()) redrawWithin(0);
    content();
    corner.y -= ImGui::GetWindowHeight() + dp(8);
    ImGui::End();
}

void drawProgress(BackgroundJobs& jobs) {
    const Progress::State state = jobs.progress();
    label(fitted(jobs.title(), roomLeft().x - dp(76)));
    alignRight(dp(68));
    if (button("Cancel", ButtonStyle::Plain, dp(68))) jobs.cancel();

    // Work that gives no count shows a moving stripe.
    const bool counted = state.fraction < 1;
    const auto sweep = static_cast<float>(std::fmod(now() / 1.5, 1.0)) * 1.25f;
    const float from = counted ? 0 : std::max(sweep - .25f, 0.f);
    const float to = counted ? static_cast<float>(state.fraction) : std::min(sweep, 1.f);
    const Point corner = cursorPlace(), size{roomLeft().x, dp(4)};
    painter().AddRectFilled(corner, corner + size, colors::hover, dp(2));
    painter().AddRectFilled(corner + size * Point{from, 0}, corner + size * Point{to, 1},
                            colors::accent, dp(2));
    ImGui::Dummy(size);
}

/// Returns whether it was dismissed.
bool drawNotice(const Notice& notice) {
    constexpr std::array symbols{icons::check, icons::info, icons::warning};
    constexpr std::array tints{colors::good, colors::accent, colors::failure};
    const auto kind = static_cast<size_t>(notice.kind);
    paragraph(symbols.at(kind), tints.at(kind));
    ImGui::SameLine();
    paragraph(notice.text.substr(0, 1200), colors::text, roomLeft().x - dp(26));
    alignRight(dp(16));
    paragraph(icons::cross, ImGui::IsWindowHovered() ? colors::text : colors::faint, dp(40));
    return ImGui::IsWindowHovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
}

void linkList(const char* heading, const std::vector<std::string>& inputs, float width, Context& ui,
              Actions& actions) {
    constexpr size_t most = 5;
    ImGui::BeginChild(heading, {width, dp(170)});
    label(heading, colors::dim, Typeface::Bold);
    for (size_t i = 0; i < std::min(inputs.size(), most); ++i) {
        const IdScope scope{i};
        const std::filesystem::path path{inputs[i]};
        const std::string name =
            isSample(inputs[i]) ? inputs[i].substr(samplePrefix.size()) : path.filename().string();
        if (entry(name, false, path.parent_path().string()))
            actions.request([&ui, input = inputs[i]] { openInputs(ui, {input}); });
    }
    if (inputs.empty()) label("Nothing yet", colors::faint);
    ImGui::EndChild();
}

}  // namespace

void drawToasts(Context& ui, Point corner) {
    corner -= dp(14, 14);
    BackgroundJobs& jobs = ui.work.jobs;
    if (jobs.busy()) {
        // A job that is over at once never flashes a card.
        redrawWithin(.1);
        if (now() > jobs.startTime() + .15) toast("progress", corner, [&] { drawProgress(jobs); });
    }

    constexpr std::array lifetimes{3.0, 10.0, 20.0};
    constexpr ptrdiff_t most = 4;
    std::vector<Notice>& notices = ui.work.notices;
    notices.erase(notices.begin(), notices.end() - std::min(std::ssize(notices), most));
    std::erase_if(notices, [&](const Notice& notice) {
        const double left = notice.time + lifetimes.at(static_cast<size_t>(notice.kind)) - now();
        if (left <= 0) return true;
        redrawWithin(left);
        bool dismissed = false;
        toast(fmt::format("notice{}", notice.time), corner,
              [&] { dismissed = drawNotice(notice); });
        return dismissed;
    });
}

void paintBanner(Point corner, float width, std::string_view title, std::string_view text) {
    // The first lines say what matters, and the picture must stay in sight.
    std::string_view rest = text.substr(0, 800);
    for (int line = 0; line < 6; ++line) takeLine(rest);
    text = trim(text.substr(0, std::min<size_t>(text.size(), 800) - rest.size()));
    const Point padding = dp(12, 10), start = corner + dp(10, 10);
    const float inner = std::max(width - dp(20) - 2 * padding.x, dp(40));
    const float height =
        ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, inner).y;
    const Point end = start + Point{inner, height + dp(22)} + 2.f * padding;
    painter().AddRectFilled(start, end, rgb(0x2A1718, 240), dp(6));
    painter().AddRect(start, end, faded(colors::failure, 110), dp(6));
    paintText(start + padding, {0, 0}, fmt::format("{}  {}", icons::warning, title),
              colors::failure, Typeface::Bold);
    painter().AddText(ImGui::GetFont(), ImGui::GetFontSize(), start + padding + dp(0, 22),
                      colors::text, text.data(), text.data() + text.size(), inner);
}

void drawWelcome(Context& ui, Actions& actions) {
    if (ui.work.jobs.busy()) return;
    const Point room = roomLeft(), size{std::min(dp(620), room.x - dp(24)), dp(270)};
    const Point corner = cursorPlace() + max(round((room - size - dp(0, 190)) / 2.f), dp(8));
    const Point top = corner + Point{size.x / 2, 0};
    painter().AddRectFilled(corner, corner + size, colors::panel, dp(10));
    painter().AddRect(corner, corner + size, colors::line, dp(10));
    paintText(top + dp(0, 64), {.5, .5}, icons::cube, colors::accent, Typeface::Emblem);
    paintText(top + dp(0, 126), {.5, .5}, "Drop a volume here", colors::text, Typeface::Title);
    paintText(top + dp(0, 158), {.5, .5}, "A file, a folder of slices, or a saved scene",
              colors::dim);
    ImGui::SetCursorScreenPos(top + dp(-66, 196));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, dp(8, 8));
    if (button("Open…", ButtonStyle::Primary, dp(132))) actions.request(actions.named("Open…"));
    ImGui::PopStyleVar();

    ImGui::SetCursorScreenPos(corner + Point{dp(16), size.y + dp(18)});
    linkList("Samples", sampleNames(), size.x * .3f, ui, actions);
    ImGui::SameLine(0, dp(24));
    linkList("Recent", ui.work.recent.paths(), size.x * .7f - dp(56), ui, actions);
}

}  // namespace lucivox::viewer
