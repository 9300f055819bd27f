#include <lucivox/io/byte_stream.hpp>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <mutex>
#include <vector>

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
    MemoryStream(uint64_t size, std::function<Bytes()> decode)
        : size_{size}, decode_{std::move(decode)} {}

    [[nodiscard]] uint64_t sizeLimit() const override { return size_; }

    Bytes mapped() override {
        const std::scoped_lock lock{mutex_};
        if (!bytes_.data) bytes_ = decode_();
        return bytes_;
    }

    size_t readSome(uint64_t offset, std::span<std::byte> out, Progress& /*progress*/) override {
        const auto bytes = mapped();
        if (offset >= bytes.size) return 0;
        const size_t count = std::min(out.size(), bytes.size - offset);
        std::copy_n(bytes.data.get() + offset, count, out.data());
        return count;
    }

private:
    uint64_t size_;
    std::function<Bytes()> decode_;
    std::mutex mutex_;
    Bytes bytes_;
};

}  // namespace

void ByteStream::read(uint64_t offset, std::span<std::byte> out, Progress& progress) {
    if (readSome(offset, out, progress) < out.size())
        fail("is truncated: the data ends before byte {}", offset + out.size());
}

uint64_t ByteStream::countBytes(uint64_t most) {
    if (!sequential()) return std::min(sizeLimit(), most);
    std::vector<std::byte> piece(256 << 10);
    uint64_t total = 0;
    for (size_t count = 1; count > 0 && total < most; total += count)
        count = readSome(total, piece, Progress::unwatched());
    return std::min(total, most);
}

std::string ByteStream::head(size_t count) {
    std::string bytes(std::min(count, sizeLimit()), '\0');
    bytes.resize(readSome(0, std::as_writable_bytes(std::span{bytes}), Progress::unwatched()));
    return bytes;
}

SharedStream openFile(const std::filesystem::path& path) {
    return std::make_shared<FileStream>(path);
}

SharedStream memoryStream(Bytes bytes) {
    const uint64_t size = bytes.size;
    return lazyStream(size, [held = std::move(bytes)] { return held; });
}

SharedStream lazyStream(uint64_t size, std::function<Bytes()> decode) {
    return std::make_shared<MemoryStream>(size, std::move(decode));
}

}  // namespace lucivox
