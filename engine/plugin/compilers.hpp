#pragma once

#include <lucivox/plugin/plugin_source.hpp>

namespace lucivox {

struct CompileJob {
    Device device;
    std::filesystem::path file;  ///< for messages, and for what it includes
    std::string text;
    Variant variant;
    PluginBuild build;
};

[[nodiscard]] std::filesystem::path includeFolder();

/// The compiler and its options: all besides the sources that decides the result.
[[nodiscard]] std::string describeCompilation(const CompileJob& job);

/// The bytes of the module, from NVRTC for a GPU and from the system's compiler for the CPU.
[[nodiscard]] std::string compilePlugin(const CompileJob& job,
                                        const std::filesystem::path& scratch);

}  // namespace lucivox
