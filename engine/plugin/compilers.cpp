#include <lucivox/plugin/compilers.hpp>

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include <lucivox/core/files.hpp>
#include <lucivox/core/installation.hpp>
#include <lucivox/core/process.hpp>
#include <lucivox/io/text.hpp>
#include <lucivox/plugin/nvrtc.hpp>

namespace lucivox {
namespace {

/// What follows the compiler's name, but for the files.
std::vector<std::string> optionsOf(const CompileJob& job) {
    std::string flags =
        fmt::format("-std=c++20 -DLUCIVOX_VARIANT={} ", static_cast<int>(job.variant));
    if (job.device.backend() == Backend::Cuda) {
        flags += fmt::format("-arch=sm_{} --use_fast_math -default-device",
                             job.device.computeCapability());
    } else if (job.build == PluginBuild::Debug) {
        flags += "-shared -fPIC -fvisibility=hidden -O0 -g -DLUCIVOX_SCALAR=";
    } else {
        constexpr std::array wide{"", LUCIVOX_FLAGS_AVX2, LUCIVOX_FLAGS_AVX512};
        flags += fmt::format("-shared -fPIC -fvisibility=hidden {} {}", LUCIVOX_CPU_KERNEL_FLAGS,
                             wide.at(static_cast<size_t>(*job.device.instructionSet())));
    }
    const auto words = split(flags);
    std::vector<std::string> options{words.begin(), words.end()};
    options.push_back("-I" + includeFolder().string());
    options.push_back("-I" + absolute(job.file).parent_path().string());
    return options;
}

std::vector<std::string> systemCompiler() {
    const char* const chosen = std::getenv("CXX");
    const auto words = split(chosen && !trim(chosen).empty() ? chosen : "c++");
    return {words.begin(), words.end()};
}

/// The text, with a line that gives the compiler the author's name for it.
std::string namedSource(const CompileJob& job) {
    std::string name;
    for (const unsigned char letter : job.file.string())
        name += letter < ' ' || letter == '"' || letter == '\\' ? fmt::format("\\{:03o}", letter)
                                                                : std::string(1, letter);
    std::string_view text = job.text;
    if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
        text.remove_prefix(3);
    return fmt::format("#line 1 \"{}\"\n{}\n", name, text);
}

/// Leads with the first error, placed at the author's own line even where it arose in a header.
[[noreturn]] void failToCompile(const CompileJob& job, const std::string& log) {
    const std::string file = job.file.string();
    const auto lines = split(log, "\n");
    const auto error = std::ranges::find_if(lines, [](auto line) {
        return line.find("error") != line.npos && line.find(": ") != line.npos;
    });
    const auto lineNumberIn = [&](std::string_view line) -> std::optional<int64_t> {
        // g++ writes "file:12:", NVRTC "file(12)" or "line 12 of file".
        const size_t at = line.find(file);
        if (at == line.npos) return {};
        const auto words = line.substr(0, at).ends_with(" of ")
                               ? split(line.substr(line.rfind(" line ", at) + 6))
                               : split(line.substr(at + file.size()), ":() ");
        return words.empty() ? std::nullopt : toInteger(words[0]);
    };
    std::optional<int64_t> number = error == lines.end() ? std::nullopt : lineNumberIn(*error);
    // g++ says where a template was used before the error, and NVRTC after.
    if (job.device.backend() == Backend::Cpu)
        for (auto line = lines.begin(); line != error && !number; ++line)
            number = lineNumberIn(*line);
    for (auto line = error; line != lines.end() && !number; ++line) number = lineNumberIn(*line);

    constexpr size_t linesShown = 40;
    const size_t cause = error == lines.end() ? 0 : std::min(error->find(": error"), error->size());
    fail("{}{}: {}\n\n{}", file, number ? fmt::format(":{}", *number) : "",
         error == lines.end() ? "cannot be compiled"
                              : error->substr(cause < error->size() ? cause + 2 : 0),
         fmt::join(std::span{lines}.first(std::min(lines.size(), linesShown)), "\n"));
}

std::string compileForCpu(const CompileJob& job, const std::filesystem::path& scratch) {
    const auto stem = scratch / fmt::format("build-{}", gettid());
    const std::string source = stem.string() + ".cpp", library = stem.string() + ".so";
    std::vector<std::string> command = systemCompiler();
    std::ranges::copy(optionsOf(job), std::back_inserter(command));
    command.insert(command.end(), {source, "-o", library});
    writeFile(source, namedSource(job));
    const auto tidy = [&](void*) {
        std::remove(source.c_str());
        std::remove(library.c_str());
    };
    const std::unique_ptr<void, decltype(tidy)> guard{&command, tidy};
    const auto result =
        withContext("a plugin for the CPU needs a C++20 compiler (g++ 12 or newer; CXX names it)",
                    [&] { return runProcess(command); });
    if (result.status != 0) failToCompile(job, result.errors);
    return readFile(library);
}

}  // namespace

std::filesystem::path includeFolder() { return installFolder() / "include"; }

std::string describeCompilation(const CompileJob& job) {
    const std::string compiler = job.device.backend() == Backend::Cuda
                                     ? "nvrtc"
                                     : fmt::format("{}", fmt::join(systemCompiler(), " "));
    return fmt::format("{} {} {}", compiler, fmt::join(optionsOf(job), " "),
                       job.build == PluginBuild::Debug ? job.file.string() : "");
}

std::string compilePlugin(const CompileJob& job, const std::filesystem::path& scratch) {
    if (job.device.backend() == Backend::Cpu) return compileForCpu(job, scratch);
    auto [cubin, log] = compileWithNvrtc(namedSource(job), optionsOf(job));
    if (cubin.empty()) failToCompile(job, log);
    return cubin;
}

}  // namespace lucivox
