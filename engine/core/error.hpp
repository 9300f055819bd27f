#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lucivox {

/// The one exception that the library throws. Its text is written for the user.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error{fmt::format(format, std::forward<Args>(args)...)};
}

/// Runs `work`, and puts "`where`: " in front of any Error that it throws.
template <class Work>
decltype(auto) withContext(std::string_view where, Work&& work) {
    try {
        return std::forward<Work>(work)();
    } catch (const Error& error) {
        fail("{}: {}", where, error.what());
    }
}

/// The end of a message about an unknown name: `did you mean "x"?`, or else the choices.
[[nodiscard]] std::string suggest(std::string_view unknown, const std::vector<std::string>& known);

/// The place of `name` among `known`, whatever its letter case. Fails with a suggestion.
[[nodiscard]] size_t choose(std::string_view name, const std::vector<std::string>& known);

}  // namespace lucivox
