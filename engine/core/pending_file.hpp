#pragma once

#include <filesystem>
#include <fstream>
#include <string_view>

namespace lucivox {

/// A file that is written under a temporary name, and takes its own only on commit().
/// Pipes and devices are written in place.
class PendingFile {
public:
    explicit PendingFile(std::filesystem::path path);
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile();

    void append(std::string_view bytes);

    /// For another program to write to, in place of append().
    [[nodiscard]] const std::filesystem::path& temporaryPath() const { return temporary_; }

    void commit();

private:
    void check(bool succeeded) const;

    std::filesystem::path path_, target_, temporary_;
    std::ofstream stream_;
};

}  // namespace lucivox
