#include <lucivox/io/byte_stream.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace lucivox {
namespace {

/// Copies go through pread, which unlike the mapping leaves no pages resident in this process.
class FileStream final : public ByteStream {
public:
    // Without O_NONBLOCK, opening a pipe would wait for a writer.
    explicit FileStream(const std::filesystem::path& path)
        : file_{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)} {
        if (file_ < 0) fail("{}", std::strerror(errno));
        struct stat status{};
        if (fstat(file_, &status) != 0 || !S_ISREG(status.st_mode)) {
            close(file_);
            fail("is not a regular file");
        }
        size_ = status.st_size;
    }
    FileStream(const FileStream&) = delete;
    FileStream& operator=(const FileStream&) = delete;
    ~FileStream() override { close(file_); }

    [[nodiscard]] uint64_t sizeLimit() const override { return size_; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& /*progress*/) override {
        size_t done = 0;
        while (done < out.size() && offset + done < size_) {
            const auto count =
                pread(file_, &out[done], out.size() - done, static_cast<off_t>(offset + done));
            if (count == 0) break;
            if (count > 0) done += count;
            if (count < 0 && errno != EINTR) fail("cannot read: {}", std::strerror(errno));
        }
        return done;
    }

    /// A mapping of its own for each caller, so its pages leave memory when the caller is done.
    Bytes mapped() override {
        if (size_ == 0) return Bytes::own("");
        void* const base = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file_, 0);
        if (base == MAP_FAILED) fail("cannot map: {}", std::strerror(errno));
        const auto unmap = [base, size = size_](const std::byte*) { munmap(base, size); };
        return {{static_cast<const std::byte*>(base), unmap}, size_};
    }

private:
    int file_;
    uint64_t size_ = 0;
};

class MemoryStream final : public ByteStream {
public:
    explicit MemoryStream(Bytes bytes) : bytes_{std::move(bytes)} {}

    [[nodiscard]] uint64_t sizeLimit() const override { return bytes_.size; }
    Bytes mapped() override { return bytes_; }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& /*progress*/) override {
        if (offset >= bytes_.size) return 0;
        const size_t count = std::min(out.size(), bytes_.size - offset);
        std::copy_n(bytes_.data.get() + offset, count, out.data());
        return count;
    }

private:
    Bytes bytes_;
};

}  // namespace

void ByteStream::read(uint64_t offset, std::span<std::byte> out, Progress& progress) {
    if (readSome(offset, out, progress) < out.size())
        fail("is truncated: the data ends before byte {}", offset + out.size());
}

std::string ByteStream::head(size_t count) {
    std::string bytes(std::min(count, sizeLimit()), '\0');
    bytes.resize(readSome(0, std::as_writable_bytes(std::span{bytes}), Progress::unwatched()));
    return bytes;
}

Stream openFile(const std::filesystem::path& path) { return std::make_shared<FileStream>(path); }

Stream memoryStream(Bytes bytes) { return std::make_shared<MemoryStream>(std::move(bytes)); }

}  // namespace lucivox
