#include <lucivox/scene/settings_file.hpp>

#include <lucivox/core/files.hpp>
#include <lucivox/io/text.hpp>

namespace lucivox {

std::string readSettingsFile(const std::filesystem::path& path) {
    constexpr uintmax_t largest = 64 << 20;
    if (std::error_code absent; file_size(path, absent) > largest && !absent)
        fail("{}: is over 64 MiB, too large for a scene, preset or label table", path.string());
    std::string text{withoutBom(readFile(path))};
    if (text.find('\0') != std::string::npos)
        fail("{}: is not text in UTF-8; if it is UTF-16, save it again as UTF-8", path.string());
    return text;
}

bool looksLikeJson(std::string_view text) { return trim(text).find_first_of("{[/") == 0; }

}  // namespace lucivox
