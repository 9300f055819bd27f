#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace lucivox::test {

/// Attributes by tag, each with its value representation and bytes.
struct DicomWriter {
    std::map<uint32_t, std::pair<std::string, std::string>> attributes;

    /// An axial CT slice of 4 x 3 pixels, from `first` upwards, of a patient with a name.
    static DicomWriter slice(double z, int first);

    DicomWriter& set(uint32_t tag, const std::string& vr, std::string value);
    DicomWriter& word(uint32_t tag, uint16_t value);
    DicomWriter& sequence(uint32_t tag, const std::vector<DicomWriter>& items);

    /// Little-endian.
    [[nodiscard]] std::string dataSet(bool explicitVr = true) const;
    [[nodiscard]] std::string file(const std::string& syntax = "1.2.840.10008.1.2.1") const;
};

/// The same image after GDCM has compressed it.
std::string recompressed(const std::string& file, const std::string& syntax);

}  // namespace lucivox::test
