#include <lucivox/io/png_file.hpp>

#include <png.h>

#include <lucivox/core/error.hpp>

namespace lucivox {

struct PngFile::Decoder {
    Bytes file;
    size_t position = 0;
    // libpng's handler must not return; an exception unwinds it as its own longjmp would.
    png_structp png = png_create_read_struct(
        PNG_LIBPNG_VER_STRING, nullptr,
        [](png_structp, const char* cause) {
            fail("is a damaged or truncated PNG file: {}", cause);
        },
        [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);

    explicit Decoder(Bytes bytes) : file{std::move(bytes)} {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    static void read(png_structp png, png_bytep out, size_t count) {
        auto& self = *static_cast<Decoder*>(png_get_io_ptr(png));
        if (count > self.file.size - self.position) png_error(png, "it ends too soon");
        self.position += self.file.text().copy(reinterpret_cast<char*>(out), count, self.position);
    }
};

PngFile::PngFile(Bytes file) : decoder_{std::make_unique<Decoder>(std::move(file))} {
    const auto [png, info] = std::pair{decoder_->png, decoder_->info};
    if (!info) throw std::bad_alloc{};
    png_set_read_fn(png, decoder_.get(), Decoder::read);
    png_set_user_limits(png, 1 << 24, 1 << 24);
    png_set_chunk_malloc_max(png, 64 << 20);
    png_set_chunk_cache_max(png, 16);  // each text may expand to that size
    png_read_info(png, info);
    width = png_get_image_width(png, info);
    height = png_get_image_height(png, info);
    samples = png_get_channels(png, info);
    bits = png_get_bit_depth(png, info);

    png_colorp colors = nullptr;
    int count = 0;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE)
        png_get_PLTE(png, info, &colors, &count);
    for (const png_color& color : std::span(colors, count))
        palette.push_back({color.red, color.green, color.blue});
    png_textp found = nullptr;
    count = png_get_text(png, info, &found, nullptr);
    for (const png_text& text : std::span(found, count)) texts.emplace(text.key, text.text);
}

PngFile::~PngFile() = default;

void PngFile::decode(std::byte* out) {
    png_structp png = decoder_->png;
    if (bits == 16 && std::endian::native == std::endian::little) png_set_swap(png);
    const size_t rowBytes = png_get_rowbytes(png, decoder_->info);
    for (int pass = png_set_interlace_handling(png); pass > 0; --pass)
        for (size_t row = 0; row < height; ++row)
            png_read_row(png, reinterpret_cast<png_bytep>(out + row * rowBytes), nullptr);
}

}  // namespace lucivox
