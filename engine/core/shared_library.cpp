#include <lucivox/core/shared_library.hpp>

#include <dlfcn.h>

#include <lucivox/core/error.hpp>

namespace lucivox {

SharedLibrary::SharedLibrary(const std::filesystem::path& path) {
    void* const handle = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (!handle) fail("cannot load {}", dlerror());
    handle_ = {handle, dlclose};
}

void* SharedLibrary::address(const char* name) const { return dlsym(handle_.get(), name); }

}  // namespace lucivox
