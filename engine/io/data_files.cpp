#include <lucivox/io/data_files.hpp>

#include <algorithm>
#include <cstdlib>

#include <lucivox/io/paths.hpp>
#include <lucivox/io/sizes.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {
namespace {

class JoinedFiles final : public ByteStream {
public:
    JoinedFiles(std::vector<std::filesystem::path> paths, int64_t bytesEach, LocateData locate)
        : paths_{std::move(paths)}, bytesEach_{bytesEach}, locate_{std::move(locate)} {}

    [[nodiscard]] uint64_t sizeLimit() const override { return paths_.size() * bytesEach_; }
    [[nodiscard]] bool sequential() const override { return true; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& progress) override {
        size_t done = 0;
        while (done < out.size() && offset + done < sizeLimit()) {
            const size_t file = (offset + done) / bytesEach_, at = (offset + done) % bytesEach_;
            const auto part = out.subspan(done, std::min(out.size() - done, bytesEach_ - at));
            const auto& data = open(file);
            withContext(describe(file), [&] {
                data.stream->read(data.offset + at, part, progress);
                if (std::cmp_equal(at + part.size(), bytesEach_))
                    data.stream->finish(data.offset + bytesEach_);
            });
            done += part.size();
        }
        return done;
    }

    const StreamAt& open(size_t file) {
        if (current_.stream && file == currentFile_) return current_;
        current_ = withContext(describe(file), [&] {
            auto data = locate_(openFile(paths_[file]), bytesEach_);
            requireBytes(data.stream->sizeLimit(), data.offset, bytesEach_);
            return data;
        });
        currentFile_ = file;
        return current_;
    }

private:
    [[nodiscard]] std::string describe(size_t file) const {
        return "its data file " + paths_[file].string();
    }

    std::vector<std::filesystem::path> paths_;
    int64_t bytesEach_;
    LocateData locate_;
    StreamAt current_;
    size_t currentFile_ = 0;
};

}  // namespace

std::vector<std::string> numberedNames(std::string_view pattern, int64_t first, int64_t last,
                                       int64_t step) {
    const size_t percent = pattern.find('%');
    const size_t letter = pattern.find_first_not_of("0123456789.", percent + 1);
    const auto flags = pattern.substr(percent + 1, letter - percent - 1);
    const auto width =
        flags.empty() ? 0 : toInteger(flags.substr(flags.find('.') + 1)).value_or(-1);
    constexpr size_t longestPattern = 1024;
    if (percent == std::string_view::npos || percent != pattern.rfind('%') ||
        letter == std::string_view::npos || pattern.size() > longestPattern || width < 0 ||
        width > 32 || std::string_view{"diu"}.find(pattern[letter]) == std::string_view::npos)
        fail("the file pattern {} must have one number in it, such as %03d", excerpt(pattern));

    constexpr int64_t mostFiles = 100'000;
    const auto fitsInt = [](int64_t number) { return std::in_range<int>(number); };
    if (!fitsInt(first) || !fitsInt(last) || !fitsInt(step) || step == 0 ||
        (last - first) * (step > 0 ? 1 : -1) < 0 || (last - first) / step >= mostFiles)
        fail("cannot number from 1 to {} files from {} to {} in steps of {}", mostFiles, first,
             last, step);
    const bool zeros = flags.starts_with('0') || flags.find('.') != std::string_view::npos;
    std::vector<std::string> names;
    for (int64_t i = 0; i <= (last - first) / step; ++i) {
        const int64_t number = first + i * step;
        names.push_back(fmt::format(
            "{}{}{}", pattern.substr(0, percent),
            zeros ? fmt::format("{:0{}}", number, width) : fmt::format("{:{}}", number, width),
            pattern.substr(letter + 1)));
    }
    return names;
}

int64_t offsetOfLast(ByteStream& stream, int64_t bytes) {
    requireBytes(stream.sizeLimit(), 0, bytes);
    const uint64_t most = stream.sequential() ? bytes + maxHeaderBytes : UINT64_MAX;
    const uint64_t size = stream.countBytes(most);
    if (size == most) fail("has 16 MiB or more of compressed data before its voxels");
    requireBytes(size, 0, bytes);
    return static_cast<int64_t>(size) - bytes;
}

StreamAt openDataFiles(const std::filesystem::path& header, const std::vector<std::string>& names,
                       int64_t bytes, LocateData locate) {
    std::vector<std::filesystem::path> paths;
    for (std::string name : names) {
        std::ranges::replace(name, '\\', '/');  // written on Windows
        const auto path = findFile(header.parent_path() / name);
        if (!path) fail("its data file {} is missing", (header.parent_path() / name).string());
        paths.push_back(*path);
    }
    if (names.empty() || bytes % std::ssize(names) != 0)
        fail("names {} data files, which cannot share {} bytes evenly", names.size(), bytes);
    const auto joined = std::make_shared<JoinedFiles>(std::move(paths), bytes / std::ssize(names),
                                                      std::move(locate));
    if (names.size() == 1) return joined->open(0);
    for (size_t file = 0; file < names.size(); ++file) joined->open(file);
    return {joined};
}

}  // namespace lucivox
