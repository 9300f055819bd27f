#include <lucivox/core/pending_file.hpp>

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>

#include <lucivox/core/error.hpp>

namespace lucivox {

PendingFile::PendingFile(std::filesystem::path path)
    : path_{std::move(path)}, target_{path_}, temporary_{path_} {
    // Renaming would replace a pipe, a device or a link instead of writing to it.
    if (std::error_code ignored; !is_other(status(path_, ignored))) {
        static std::atomic<int> serial = 0;
        if (is_symlink(path_, ignored)) target_ = weakly_canonical(path_);
        temporary_ = target_.parent_path() / fmt::format(".lucivox-{}-{}.part", getpid(), serial++);
    }
    stream_.open(temporary_, std::ios::binary);
    check(stream_.good());
}

PendingFile::~PendingFile() {
    if (std::error_code ignored; temporary_ != target_) remove(temporary_, ignored);
}

void PendingFile::append(std::string_view bytes) {
    check(stream_.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).good());
}

void PendingFile::commit() {
    stream_.close();
    check(stream_.good() &&
          (temporary_ == target_ || std::rename(temporary_.c_str(), target_.c_str()) == 0));
    temporary_ = target_;
}

void PendingFile::check(bool succeeded) const {
    if (!succeeded) fail("{}: cannot write: {}", path_.string(), std::strerror(errno));
}

}  // namespace lucivox
