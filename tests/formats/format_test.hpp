#pragma once

#include <gmock/gmock.h>

#include <algorithm>

#include <lucivox/io/geometry.hpp>
#include <lucivox/io/open_volume.hpp>

#include "io/support/stored_bytes.hpp"
#include "support/errors.hpp"
#include "support/temporary_folder.hpp"

namespace lucivox::test {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// Writes small files and opens them as a user would. Most hold 4 x 3 x 2 voxels, from 0 to 23.
class FormatTest : public testing::Test {
protected:
    /// With LUCIVOX_FUZZ_SEEDS naming a folder, a copy of each file goes there too.
    std::filesystem::path write(const std::string& name, const std::string& bytes);

    std::unique_ptr<VolumeSource> open(const std::string& name, const std::string& bytes,
                                       const OpenOptions& options = {});

    /// For failsWith(): opens a file and reads all of it.
    std::function<void()> reading(const std::string& name, const std::string& bytes,
                                  const OpenOptions& options = {});

    /// Every shorter start of an intact file must be refused, by name.
    void expectTruncationsRefused(const std::string& name, const std::string& bytes);

    TemporaryFolder folder;
};

/// A header of fixed size, filled in by byte offset.
struct BinaryHeader {
    std::string bytes;
    std::endian order = std::endian::little;

    template <class T>
    BinaryHeader& set(size_t offset, std::initializer_list<T> values) {
        for (const T value : values) {
            const auto at = bytes.begin() + static_cast<ptrdiff_t>(offset);
            std::memcpy(&*at, &value, sizeof value);
            if (order != std::endian::native) std::reverse(at, at + sizeof value);
            offset += sizeof value;
        }
        return *this;
    }
};

/// Compares to 1e-4, which allows for headers in single precision.
testing::AssertionResult placedAt(const VolumeSource& source, const glm::dmat4& indexToWorld);

/// `text` with every `from` changed. There must be one.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// As an editor on Windows might leave a header: a byte order mark, blanks and CRLF.
std::string savedOnWindows(const std::string& text);

}  // namespace lucivox::test
