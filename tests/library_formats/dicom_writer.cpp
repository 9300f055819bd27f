#include "dicom_writer.hpp"

#include <fmt/format.h>
#include <gdcmImageChangeTransferSyntax.h>
#include <gdcmImageReader.h>
#include <gdcmImageWriter.h>
#include <gtest/gtest.h>

#include <sstream>

#include "io/support/stored_bytes.hpp"

namespace lucivox::test {
namespace {

std::string littleEndian(uint32_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
    return text;
}

}  // namespace

DicomWriter DicomWriter::slice(double z, int first) {
    return DicomWriter{}
        .set(0x0008'0016, "UI", "1.2.840.10008.5.1.4.1.1.2")
        .set(0x0008'0018, "UI", fmt::format("1.2.3.4.{}", first))
        .set(0x0008'0060, "CS", "CT")
        .set(0x0008'103e, "LO", "Head of Quixote")
        .set(0x0010'0010, "PN", "Quixote^Alonso")
        .set(0x0010'0020, "LO", "ID16051615")
        .set(0x0018'0050, "DS", "7")
        .set(0x0020'000e, "UI", "1.2.3.987654")
        .set(0x0020'0011, "IS", "3")
        .set(0x0020'0032, "DS", fmt::format("10\\20\\{}", z))
        .set(0x0020'0037, "DS", R"(1\0\0\0\1\0)")
        .word(0x0028'0002, 1)
        .set(0x0028'0004, "CS", "MONOCHROME2")
        .word(0x0028'0010, 3)
        .word(0x0028'0011, 4)
        .set(0x0028'0030, "DS", "0.5\\0.25")
        .word(0x0028'0100, 16)
        .word(0x0028'0101, 16)
        .word(0x0028'0102, 15)
        .word(0x0028'0103, 0)
        .set(0x7fe0'0010, "OW", storedRamp(VoxelType::U16, 12, std::endian::little, first));
}

DicomWriter& DicomWriter::set(uint32_t tag, const std::string& vr, std::string value) {
    if (value.size() % 2 != 0) value += vr == "UI" ? '\0' : ' ';
    attributes[tag] = {vr, std::move(value)};
    return *this;
}

DicomWriter& DicomWriter::word(uint32_t tag, uint16_t value) {
    return set(tag, "US", littleEndian(value, 2));
}

DicomWriter& DicomWriter::sequence(uint32_t tag, const std::vector<DicomWriter>& items) {
    std::string bytes;
    for (const auto& item : items)
        bytes += littleEndian(0xe000'fffe, 4) + littleEndian(~0U, 4) + item.dataSet() +
                 littleEndian(0xe00d'fffe, 4) + littleEndian(0, 4);
    return set(tag, "SQ", bytes);
}

std::string DicomWriter::dataSet(bool explicitVr) const {
    std::string bytes;
    for (const auto& [tag, attribute] : attributes) {
        const auto& [vr, value] = attribute;
        const bool wide = vr[0] == 'O' || vr == "SQ";
        bytes += littleEndian(tag >> 16, 2) + littleEndian(tag, 2);
        if (explicitVr) bytes += vr + littleEndian(0, wide ? 2 : 0);
        bytes += littleEndian(value.size(), explicitVr && !wide ? 2 : 4) + value;
    }
    return bytes;
}

std::string DicomWriter::file(const std::string& syntax) const {
    const auto meta = DicomWriter{}
                          .set(0x0002'0002, "UI", attributes.at(0x0008'0016).second)
                          .set(0x0002'0010, "UI", syntax);
    const auto body = syntax.ends_with(".99") ? deflated(dataSet(), Deflate::Bare) : dataSet();
    return std::string(128, '\0') + "DICM" + meta.dataSet() + body;
}

std::string recompressed(const std::string& file, const std::string& syntax) {
    gdcm::Trace::WarningOff();
    std::istringstream in{file};
    gdcm::ImageReader reader;
    reader.SetStream(in);
    EXPECT_TRUE(reader.Read());
    gdcm::ImageChangeTransferSyntax change;
    change.SetTransferSyntax(gdcm::TransferSyntax::GetTSType(syntax.c_str()));
    change.SetInput(reader.GetImage());
    EXPECT_TRUE(change.Change());
    std::ostringstream out;
    gdcm::ImageWriter writer;
    writer.SetStream(out);
    writer.SetFile(reader.GetFile());
    writer.SetImage(change.GetOutput());
    EXPECT_TRUE(writer.Write());
    return out.str();
}

}  // namespace lucivox::test
