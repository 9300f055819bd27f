#include <lucivox/figure/video.hpp>

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <cstring>

#include <lucivox/io/text.hpp>

namespace lucivox {

Video::Video(const std::filesystem::path& path, glm::ivec2 size, double fps)
    : path_{path}, file_{path} {
    // A socket, unlike a pipe, can report that its reader has gone without raising a signal.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        fail("cannot connect to ffmpeg: {}", std::strerror(errno));
    frames_ = Handle<int, close>{ends[0]};

    // Players want even sides, and guess at the colours unless they are told.
    const std::string options = fmt::format(
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgb0 -s {}x{} -framerate {} -i pipe:0 "
        "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p "
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
        "-c:v libx264 -preset fast -crf 17 -movflags +faststart -f mp4",
        size.x, size.y, fps);
    const auto words = split(options);
    std::vector<std::string> command{words.begin(), words.end()};
    command.push_back("file:" + file_.temporaryPath().string());
    encoder_ = std::async(std::launch::async, [command, end = ends[1]] {
        const Handle<int, close> input{end};
        return runProcess(command, ".", input.get());
    });
}

void Video::add(const Image& frame) {
    std::string_view bytes{reinterpret_cast<const char*>(frame.pixels.data()),
                           4 * frame.pixels.size()};
    while (!bytes.empty()) {
        const ssize_t sent = send(frames_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent >= 0) {
            bytes.remove_prefix(sent);
        } else if (errno != EINTR) {
            awaitEncoder();
            fail("{}: ffmpeg stopped before the last frame", path_.string());
        }
    }
}

void Video::awaitEncoder() {
    shutdown(frames_.get(), SHUT_WR);
    ProcessResult result;
    try {
        result = encoder_.get();
    } catch (const Error& error) {
        fail("{}: {}; install ffmpeg, or write numbered PNGs, as in frame-%04d.png", path_.string(),
             error.what());
    }
    if (result.status != 0)
        fail("{}: ffmpeg ended with status {}: {}", path_.string(), result.status,
             trim(result.errors));
}

void Video::finish() {
    awaitEncoder();
    file_.commit();
}

}  // namespace lucivox
