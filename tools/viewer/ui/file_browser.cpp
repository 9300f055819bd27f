#include "ui/file_browser.hpp"

#include <algorithm>
#include <utility>

#include <lucivox/core/memory.hpp>
#include <lucivox/io/text.hpp>

#include "ui/fields.hpp"

namespace lucivox::viewer {
namespace {

namespace fs = std::filesystem;

fs::path homeFolder() {
    const char* const home = std::getenv("HOME");
    return home ? home : "/";
}

class FileBrowser : public Dialog {
public:
    FileBrowser(Dialogs& dialogs, FileRequest request)
        : dialogs_{dialogs}, request_{std::move(request)} {
        std::error_code absent;
        const fs::path start = absolute(request_.start.empty() ? "." : request_.start, absent);
        const bool isFolder = is_directory(start, absent);
        enter(isFolder ? start : start.parent_path());
        if (!isFolder && saving()) name_ = start.filename();
    }

    std::optional<Outcome> draw(const std::optional<KeyPress>& key) override {
        drawPlaces();
        bool confirmed = drawList();
        drawName();

        std::vector<const char*> names{saving() ? "Save" : "Open"};
        if (request_.purpose == FileRequest::Purpose::OpenFileOrFolder)
            names.push_back("Open folder");
        const auto pressed = dialogButtons(names, key);
        if (pressed == names.size()) return Outcome{};
        if (pressed == 1) return handOver(typedPath());
        return confirmed || pressed == 0 ? confirm() : std::nullopt;
    }

private:
    struct Item {
        std::string name;
        bool isFolder;
    };

    [[nodiscard]] bool saving() const { return request_.purpose == FileRequest::Purpose::Save; }

    [[nodiscard]] bool suits(const std::string& name) const {
        const std::string lower = lowerCase(name);
        return request_.endings.empty() ||
               std::ranges::any_of(request_.endings,
                                   [&](const auto& end) { return lower.ends_with(end); });
    }

    [[nodiscard]] fs::path typedPath() const {
        if (name_ == "~" || name_.starts_with("~/")) return homeFolder().string() + name_.substr(1);
        return name_.empty() ? folder_ : folder_ / name_;
    }

    void enter(const fs::path& folder) {
        folder_ = (folder.lexically_normal() / "").parent_path();
        items_.clear();
        std::error_code error, ignored;
        for (fs::directory_iterator file{folder_, error};
             !error && file != fs::directory_iterator{}; file.increment(error)) {
            Item item{file->path().filename(), file->is_directory(ignored)};
            if (showsAll_ || (!item.name.starts_with('.') && (item.isFolder || suits(item.name))))
                items_.push_back(std::move(item));
        }
        std::ranges::sort(items_, [](const Item& a, const Item& b) {
            return a.isFolder != b.isFolder ? a.isFolder : naturalLess(a.name, b.name);
        });
        problem_ = error ? error.message() : "";
        focusName_ = true;
    }

    void drawPlaces() {
        std::error_code ignored;
        std::optional<fs::path> next;
        if (iconButton(icons::up, "The folder above", ButtonStyle::Plain))
            next = folder_.parent_path();
        ImGui::SameLine(0, dp(4));
        if (iconButton(icons::home, "Your home folder", ButtonStyle::Plain)) next = homeFolder();
        ImGui::SameLine(0, dp(4));
        if (iconButton(icons::disk, "The folder that Lucivox was started in", ButtonStyle::Plain))
            next = fs::current_path(ignored);

        // As many of the path's last parts as fit, each a way back to that folder.
        std::vector<fs::path> trail;
        float room = roomLeft().x - dp(110);
        for (fs::path part = folder_; part.has_relative_path(); part = part.parent_path()) {
            room -= textSize(part.filename().string()).x + dp(20);
            if (room < 0 && !trail.empty()) break;
            trail.insert(trail.begin(), part);
        }
        for (size_t i = 0; i < trail.size(); ++i) {
            const IdScope scope{i};
            const std::string name = trail[i].filename();
            ImGui::SameLine(0, dp(i == 0 ? 10 : 5));
            label("/", colors::faint);
            ImGui::SameLine(0, dp(5));
            if (ImGui::InvisibleButton("part", {textSize(name).x + 1, ImGui::GetFrameHeight()}))
                next = trail[i];
            paintText(itemCorner() + itemSize() / 2.f, {.5, .5}, name,
                      ImGui::IsItemHovered() || i + 1 == trail.size() ? colors::text : colors::dim);
        }
        if (next) enter(*next);
    }

    /// Returns whether an item was double-clicked.
    bool drawList() {
        bool confirmed = false;
        ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::canvas);
        ImGui::BeginChild("files", {0, std::clamp(screenSize().y - dp(240), dp(60), dp(340))});
        ImGui::PopStyleColor();
        ImGui::Dummy(dp(0, 2));
        ImGui::Indent(dp(32));
        if (items_.empty()) label("No such files here", colors::faint);
        ImGuiListClipper visible;
        visible.Begin(static_cast<int>(items_.size()));
        while (visible.Step()) {
            for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
                const IdScope scope{static_cast<size_t>(i)};
                const Item& item = items_[i];
                std::error_code unknown;
                const uint64_t bytes = item.isFolder ? 0 : file_size(folder_ / item.name, unknown);
                const Point corner = cursorPlace();
                if (entry(item.name, item.name == name_,
                          item.isFolder || unknown ? "" : formatBytes(bytes) + "   ",
                          ImGuiSelectableFlags_AllowDoubleClick |
                              ImGuiSelectableFlags_DontClosePopups)) {
                    confirmed = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
                    if (confirmed && item.isFolder && saving()) keptName_ = name_;
                    if (confirmed || !item.isFolder || !saving()) name_ = item.name;
                }
                paintText(corner + dp(-17, 10), {.5, .5},
                          item.isFolder ? icons::folder : icons::file,
                          item.isFolder ? colors::accent : colors::dim);
            }
        }
        ImGui::EndChild();
        return confirmed;
    }

    void drawName() {
        if (std::exchange(focusName_, false)) {
            ImGui::SetKeyboardFocusHere();
            holdInput();
        }
        ImGui::SetNextItemWidth(roomLeft().x - dp(108));
        ImGui::InputTextWithHint("##name", "A name, or a whole path", &name_,
                                 ImGuiInputTextFlags_AutoSelectAll);
        ImGui::SameLine(0, dp(14));
        label("All files", colors::dim);
        alignRight(dp(32));
        if (toggle("all", showsAll_)) enter(folder_);
        paragraph(problem_, colors::failure);
    }

    std::optional<Outcome> confirm() {
        fs::path path = typedPath();
        std::error_code absent;
        focusName_ = true;
        if (is_directory(path, absent)) {
            name_ = std::exchange(keptName_, "");
            enter(path);
            return {};
        }
        if (!saving() && exists(path, absent)) return handOver(path);
        if (!saving() || !is_directory(path.parent_path(), absent)) {
            problem_ =
                fmt::format("There is no {}", (saving() ? path.parent_path() : path).string());
            return {};
        }
        if (!suits(path.filename())) path += request_.endings.front();
        if (!exists(path, absent)) return handOver(path);
        return [&dialogs = dialogs_, path, replace = handOver(path)] {
            dialogs.ask("Replace the file?", fmt::format("{} already exists.", path.string()),
                        {{"Replace", replace}});
        };
    }

    [[nodiscard]] Outcome handOver(const fs::path& path) const {
        return [take = request_.take, path] { take(path); };
    }

    Dialogs& dialogs_;
    FileRequest request_;
    fs::path folder_;
    std::vector<Item> items_;
    std::string name_, problem_;
    std::string keptName_;  ///< what is to be saved, while a folder's name stands in the field
    bool showsAll_ = false, focusName_ = true;
};

}  // namespace

void browse(Dialogs& dialogs, FileRequest request) {
    std::string title = request.title;
    dialogs.show(std::move(title), 680, std::make_unique<FileBrowser>(dialogs, std::move(request)));
}

}  // namespace lucivox::viewer
