#include <lucivox/core/process.hpp>

#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include <lucivox/core/error.hpp>
#include <lucivox/core/files.hpp>
#include <lucivox/core/handle.hpp>

namespace lucivox {

ProcessResult runProcess(const std::vector<std::string>& command,
                         const std::filesystem::path& folder, int input) {
    // Files in memory, unlike pipes, never fill up and stall the child.
    const Handle<int, close> output{memfd_create("output", MFD_CLOEXEC)};
    const Handle<int, close> errors{memfd_create("errors", MFD_CLOEXEC)};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const Handle<posix_spawn_file_actions_t*, posix_spawn_file_actions_destroy> owner{&actions};
    if (input != STDIN_FILENO) posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

    std::vector<char*> words(command.size() + 1);
    for (size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());
    pid_t child = 0;
    if (const int cause = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ))
        fail("cannot run {}: {}", command[0], std::strerror(cause));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    const auto text = [](int file) { return readFile(fmt::format("/proc/self/fd/{}", file)); };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), text(output.get()),
            text(errors.get())};
}

}  // namespace lucivox
