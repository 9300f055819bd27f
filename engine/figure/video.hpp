#pragma once

#include <unistd.h>

#include <future>

#include <lucivox/core/handle.hpp>
#include <lucivox/core/pending_file.hpp>
#include <lucivox/core/process.hpp>
#include <lucivox/render/image.hpp>

namespace lucivox {

/// An H.264 .mp4 that ffmpeg encodes. Without finish(), no file appears.
class Video {
public:
    Video(const std::filesystem::path& path, glm::ivec2 size, double fps);

    /// Waits while ffmpeg is behind. Alpha is dropped.
    void add(const Image& frame);
    void finish();

private:
    /// Ends ffmpeg's input, and fails unless it then ends well.
    void awaitEncoder();

    std::filesystem::path path_;
    PendingFile file_;
    std::future<ProcessResult> encoder_;
    Handle<int, close> frames_;  ///< last, so that it closes before encoder_ waits
};

}  // namespace lucivox
