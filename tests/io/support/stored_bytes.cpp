#include "stored_bytes.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>

namespace lucivox::test {

std::string deflated(std::string_view bytes, Deflate wrapper, int level) {
    constexpr std::array windowBits{-15, 15, 31};
    z_stream stream{};
    deflateInit2(&stream, level, Z_DEFLATED, windowBits.at(static_cast<size_t>(wrapper)), 8,
                 Z_DEFAULT_STRATEGY);
    std::string compressed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = bytes.size();
    stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
    stream.avail_out = compressed.size();
    deflate(&stream, Z_FINISH);
    compressed.resize(stream.total_out);
    deflateEnd(&stream);
    return compressed;
}

std::string storedRamp(VoxelType type, int count, std::endian order, int first) {
    std::string bytes;
    visitType(type, [&]<class T>(T) {
        for (int i = 0; i < count; ++i) {
            auto word = std::bit_cast<std::array<char, sizeof(T)>>(static_cast<T>(first + i));
            if (order != std::endian::native) std::ranges::reverse(word);
            bytes.append(word.data(), word.size());
        }
    });
    return bytes;
}

std::vector<double> ramp(int count, double first, double step) {
    std::vector<double> values(count);
    for (int i = 0; i < count; ++i) values[i] = first + i * step;
    return values;
}

std::vector<double> realValues(VolumeSource& source, const Selection& selection) {
    const auto voxels = source.read(selection, Progress::unwatched());
    std::vector<double> values;
    visitType(voxels.type, [&]<class T>(T) {
        for (const T stored : voxels.as<T>())
            values.push_back(static_cast<double>(stored) * source.info().slope +
                             source.info().intercept);
    });
    return values;
}

std::vector<double> realValues(VolumeSource& source, int channel, int frame) {
    return realValues(source, Selection::whole(source.info(), channel, frame));
}

}  // namespace lucivox::test
