#include <lucivox/render/png.hpp>

#include <arpa/inet.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>

#include <array>
#include <bit>
#include <span>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>

// The PNG libraries deflate with zlib, which takes ten times as long as a frame does to render.

namespace lucivox {
namespace {

std::string bigEndian(uint32_t number) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(htonl(number));
    return {bytes.begin(), bytes.end()};
}

}  // namespace

struct PngEncoder::Deflater {
    isal_zstream stream{};
    std::vector<uint8_t> scratch = std::vector<uint8_t>(ISAL_DEF_LVL2_DEFAULT);
    std::string output = std::string(1 << 18, 0);

    Deflater() {
        isal_deflate_init(&stream);
        stream.level = 2;
        stream.level_buf = scratch.data();
        stream.level_buf_size = scratch.size();
        stream.gzip_flag = IGZIP_ZLIB;
    }

    /// Takes all of `input`, and hands `emit` each full buffer and, at the end, the last.
    void run(std::span<uint8_t> input, auto emit) {
        stream.next_in = input.data();
        stream.avail_in = input.size();
        while (stream.end_of_stream ? stream.internal_state.state != ZSTATE_END
                                    : stream.avail_in > 0) {
            if (stream.avail_out == 0) {
                stream.next_out = reinterpret_cast<uint8_t*>(output.data());
                stream.avail_out = output.size();
            }
            if (isal_deflate(&stream) != COMP_OK) fail("cannot compress the image");
            if (stream.avail_out == 0 || stream.internal_state.state == ZSTATE_END)
                emit(std::string_view{output}.substr(0, output.size() - stream.avail_out));
        }
    }
};

PngEncoder::PngEncoder(glm::ivec2 size, int bits)
    : file_{"\x89PNG\r\n\x1a\n"},
      above_(static_cast<size_t>(size.x) * bits / 2),
      filtered_(above_.size() + 1),
      deflater_{std::make_unique<Deflater>()} {
    constexpr char rgba = 6;
    addChunk("IHDR", bigEndian(size.x) + bigEndian(size.y) +
                         std::string{static_cast<char>(bits), rgba, 0, 0, 0});
}

PngEncoder::~PngEncoder() = default;

void PngEncoder::addText(std::string_view keyword, std::string_view text) {
    // Not compressed, and with no language or translated keyword.
    addChunk("iTXt", std::string{keyword}.append(5, 0).append(text));
}

void PngEncoder::addRows(const Image& band) {
    for (int y = 0; y < band.size.y; ++y) addRow(&band.at(0, y).x);
}

void PngEncoder::addRows(const DeepImage& band) {
    std::vector<uint16_t> row(above_.size() / 2);
    for (int y = 0; y < band.size.y; ++y) {
        const uint16_t* samples = &band.at(0, y).x;
        for (size_t i = 0; i < row.size(); ++i) row[i] = htons(samples[i]);
        addRow(reinterpret_cast<const uint8_t*>(row.data()));
    }
}

void PngEncoder::addRow(const uint8_t* bytes) {
    constexpr uint8_t upFilter = 2;
    filtered_[0] = upFilter;
    uint8_t* const differences = &filtered_[1];
    const uint8_t* const above = above_.data();
    const size_t count = above_.size();
#pragma omp simd
    for (size_t i = 0; i < count; ++i) differences[i] = bytes[i] - above[i];
    above_.assign(bytes, bytes + count);
    deflater_->run(filtered_, [&](std::string_view data) { addChunk("IDAT", data); });
}

void PngEncoder::addChunk(std::string_view type, std::string_view data) {
    file_ += bigEndian(data.size());
    const size_t start = file_.size();
    file_.append(type).append(data);
    file_ += bigEndian(
        crc32_gzip_refl(0, reinterpret_cast<const uint8_t*>(&file_[start]), file_.size() - start));
}

std::string PngEncoder::finish() {
    deflater_->stream.end_of_stream = 1;
    deflater_->run({}, [&](std::string_view data) { addChunk("IDAT", data); });
    addChunk("IEND", {});
    return std::move(file_);
}

void writePng(const std::filesystem::path& path, const Image& image) {
    PngEncoder encoder{image.size, 8};
    encoder.addRows(image);
    writeFile(path, encoder.finish());
}

}  // namespace lucivox
