#pragma once

#include <filesystem>
#include <memory>

namespace lucivox {

/// A library loaded at run time. Copies share it; the last one unloads it.
class SharedLibrary {
public:
    /// A bare file name is looked up as the dynamic linker would.
    explicit SharedLibrary(const std::filesystem::path& path);

    /// Null where the library has no such symbol.
    template <class Symbol>
    [[nodiscard]] Symbol* find(const char* name) const {
        return reinterpret_cast<Symbol*>(address(name));
    }

private:
    [[nodiscard]] void* address(const char* name) const;

    std::shared_ptr<void> handle_;
};

}  // namespace lucivox
