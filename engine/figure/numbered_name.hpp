#pragma once

#include <filesystem>
#include <string>

namespace lucivox {

/// The names of a film's frames, counted from 0.
struct NumberedName {
    std::string before, after;
    int digits = 4;

    /// Whether the file's name has a place for a number: %d, or with a width as in %04d.
    [[nodiscard]] static bool hasPlace(const std::filesystem::path& pattern);

    /// With no such place, "x.png" gives "x-0000.png". Any other % is part of the name.
    [[nodiscard]] static NumberedName from(const std::filesystem::path& pattern);

    [[nodiscard]] std::filesystem::path operator()(int frame) const;
};

}  // namespace lucivox
