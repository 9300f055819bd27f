#include <algorithm>
#include <set>

#include <lucivox/io/text.hpp>

#include "image.hpp"

namespace lucivox::zarr {
namespace {

namespace fs = std::filesystem;

class ImageSearch {
public:
    explicit ImageSearch(fs::path root) : root_{std::move(root)} {}

    /// A link may lead back to a folder that has been seen.
    void visit(const fs::path& folder) {
        if (!isNew(folder)) return;
        auto node = readNode(folder);
        if (!node) return;
        if (!node->array.is_null()) {
            add({.node = std::move(*node)});
            return;
        }
        addLevels(std::make_shared<const Node>(std::move(*node)));

        std::vector<std::string> children;
        for (const auto& entry : fs::directory_iterator{folder})
            if (entry.is_directory()) children.push_back(entry.path().filename());
        std::ranges::sort(children, naturalLess);
        for (const auto& child : children) visit(folder / child);
    }

    /// With `only`, just the level in that folder.
    void addLevels(const std::shared_ptr<const Node>& group, const fs::path& only = {}) {
        for (const Json& multiscale : member(group->attributes, "multiscales")) {
            const Json& levels = member(multiscale, "datasets");
            for (const Json& level : levels) {
                const fs::path path = fs::path{textMember(level, "path")}.relative_path();
                if (std::ranges::count(path, "..") > 0)
                    fail("the level {} lies outside its image", excerpt(path.native()));
                const auto folder = group->folder / path;
                if (!only.empty() && folder != only) continue;
                auto node = readNode(folder);
                // Coarse levels are often left out of a copy, but the finest is the image.
                if ((!node || node->array.is_null()) && &level == &levels.front())
                    fail("its finest level, {}, is missing", excerpt(path.native()));
                if (!node || !isNew(folder)) continue;
                add({.node = std::move(*node),
                     .group = group,
                     .multiscale = &multiscale,
                     .level = &level,
                     .labels = group->attributes.contains("image-label") ||
                               group->folder.parent_path().filename() == "labels"});
            }
        }
    }

    std::vector<Image> take() {
        std::ranges::move(labels_, std::back_inserter(images_));
        return std::move(images_);
    }

private:
    bool isNew(const fs::path& folder) {
        if (constexpr size_t most = 100'000; seen_.size() == most)
            fail("holds more than {} groups and arrays", most);
        return seen_.insert(canonical(folder)).second;
    }

    void add(Image image) {
        if (image.node.array.is_null() || integersMember(image.node.array, "shape").size() < 2)
            return;
        image.name = image.node.folder == root_ ? "/" : image.node.folder.lexically_relative(root_);
        auto& list = image.labels ? labels_ : images_;
        list.push_back(std::move(image));
    }

    fs::path root_;
    std::set<fs::path> seen_;
    std::vector<Image> images_, labels_;
};

}  // namespace

std::vector<Image> findImages(const fs::path& folder) {
    const auto root = canonical(folder);
    ImageSearch search{root};
    // One level of a pyramid, opened by itself, keeps the geometry that its group gives it.
    if (const auto node = readNode(root); node && !node->array.is_null())
        if (auto group = readNode(root.parent_path()))
            search.addLevels(std::make_shared<const Node>(std::move(*group)), root);
    search.visit(root);
    return search.take();
}

}  // namespace lucivox::zarr
