#pragma once

#include <utility>

namespace lucivox {

/// Sole owner of a resource from a C API. `Raw{}` means empty.
template <class Raw, auto Destroy>
class Handle {
public:
    Handle() = default;
    explicit Handle(Raw raw) noexcept : raw_{raw} {}
    Handle(Handle&& other) noexcept : raw_{other.release()} {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(raw_, other.raw_);
        return *this;
    }
    ~Handle() {
        if (*this) Destroy(raw_);
    }

    explicit operator bool() const noexcept { return raw_ != Raw{}; }
    [[nodiscard]] Raw get() const noexcept { return raw_; }
    [[nodiscard]] Raw release() noexcept { return std::exchange(raw_, Raw{}); }

private:
    Raw raw_{};
};

}  // namespace lucivox
