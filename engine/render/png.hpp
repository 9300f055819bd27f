#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>

#include <lucivox/render/image.hpp>

namespace lucivox {

/// Makes an RGBA PNG from bands of rows, so that a huge image need never be whole in memory.
class PngEncoder {
public:
    /// `bits` is 8, for Images, or 16, for DeepImages.
    PngEncoder(glm::ivec2 size, int bits);
    ~PngEncoder();

    /// Stores UTF-8 text under a keyword. Call it before the first rows.
    void addText(std::string_view keyword, std::string_view text);

    void addRows(const Image& band);
    void addRows(const DeepImage& band);

    /// Hands over the file's bytes so far, and forgets them.
    [[nodiscard]] std::string take() { return std::exchange(file_, {}); }

    /// The bytes that have not been taken, once every row is in.
    [[nodiscard]] std::string finish();

private:
    struct Deflater;

    void addRow(const uint8_t* bytes);
    void addChunk(std::string_view type, std::string_view data);

    std::string file_;
    std::vector<uint8_t> above_, filtered_;
    std::unique_ptr<Deflater> deflater_;
};

void writePng(const std::filesystem::path& path, const Image& image);

}  // namespace lucivox
