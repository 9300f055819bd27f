#include <lucivox/plugin/nvrtc.hpp>

#include <cstdlib>

#include <lucivox/core/error.hpp>
#include <lucivox/core/shared_library.hpp>

// NVRTC's few functions are declared where they are called, so that a build with no toolkit's
// headers has the same code.

namespace lucivox {
namespace {

SharedLibrary loadNvrtc() {
    std::vector<std::filesystem::path> folders{"", "/usr/local/cuda/lib64"};
    if (const char* home = std::getenv("CUDA_HOME"); home && home[0] == '/')
        folders.insert(folders.begin(), std::filesystem::path{home} / "lib64");
    for (const auto& folder : folders)
        for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12"}) {
            try {
                return SharedLibrary{folder / name};
            } catch (const Error&) {  // NOLINT(bugprone-empty-catch): on to the next place
            }
        }
    fail(
        "a plugin for CUDA needs NVRTC (libnvrtc.so.12 or .13), from the CUDA toolkit; set "
        "CUDA_HOME to where that is, or use --backend cpu");
}

template <class... Arguments>
int callNvrtc(const char* name, Arguments... arguments) {
    // Never unloaded: its exit handlers would outlive it.
    static const auto& library = *new SharedLibrary{loadNvrtc()};
    return library.find<int(Arguments...)>(name)(arguments...);
}

std::string textOf(void* program, const char* sizeFunction, const char* function) {
    size_t size = 0;
    callNvrtc(sizeFunction, program, &size);
    std::string text(size, 0);
    callNvrtc(function, program, text.data());
    return text;
}

}  // namespace

NvrtcResult compileWithNvrtc(const std::string& source, const std::vector<std::string>& options) {
    void* program = nullptr;
    if (callNvrtc("nvrtcCreateProgram", &program, source.c_str(), "plugin", 0, nullptr, nullptr) !=
        0)
        fail("cannot start NVRTC");
    std::vector<const char*> words(options.size());
    for (size_t i = 0; i < options.size(); ++i) words[i] = options[i].c_str();
    const int status =
        callNvrtc("nvrtcCompileProgram", program, static_cast<int>(words.size()), words.data());
    NvrtcResult result{status == 0 ? textOf(program, "nvrtcGetCUBINSize", "nvrtcGetCUBIN") : "",
                       textOf(program, "nvrtcGetProgramLogSize", "nvrtcGetProgramLog")};
    callNvrtc("nvrtcDestroyProgram", &program);
    return result;
}

}  // namespace lucivox
