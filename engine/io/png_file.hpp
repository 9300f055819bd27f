#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include <lucivox/io/bytes.hpp>

namespace lucivox {

/// A PNG file whose chunks before the pixels have been read. Fails where it is damaged.
class PngFile {
public:
    explicit PngFile(Bytes file);
    PngFile(const PngFile&) = delete;
    PngFile& operator=(const PngFile&) = delete;
    ~PngFile();

    uint32_t width = 0, height = 0;
    int samples = 1, bits = 8;                    ///< for each pixel; of each sample
    std::vector<std::array<uint8_t, 3>> palette;  ///< empty unless the pixels are its indices
    std::map<std::string, std::string> texts;

    /// Fills rows of whole bytes with the samples as stored, those of 16 bits in this machine's
    /// byte order. Call it once.
    void decode(std::byte* out);

private:
    struct Decoder;
    std::unique_ptr<Decoder> decoder_;
};

}  // namespace lucivox
