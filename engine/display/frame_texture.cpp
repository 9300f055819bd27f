#include <lucivox/display/frame_texture.hpp>

#include <optional>

#include <lucivox/core/error.hpp>
#include <lucivox/display/gl_handles.hpp>
#include <lucivox/display/interop.hpp>

namespace lucivox {
namespace {

GlTexture makeTexture(glm::ivec2 size) {
    GLuint name = 0;
    glGenTextures(1, &name);
    GlTexture texture{name};
    glBindTexture(GL_TEXTURE_2D, name);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_LINEAR);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    if (const GLenum error = glGetError())
        fail("cannot make a {}x{} OpenGL texture: error {:#x}", size.x, size.y, error);
    return texture;
}

}  // namespace

struct FrameTexture::State {
    GlTexture texture;
    GlFence lastRead;
    /// One of these two. The registration ends before the texture does.
    std::optional<InteropImage> interop;
    std::optional<Surface> staging;
};

std::string whyNoInterop(const Device& device) {
    try {
        FrameTexture{device, {16, 16}, DisplayPath::Interop}.write([](const Surface&) {});
        return {};
    } catch (const Error& error) {
        return error.what();
    }
}

FrameTexture::FrameTexture(const Device& device, glm::ivec2 size, DisplayPath path)
    : size_{size}, state_{new State{makeTexture(size)}} {
    if (path == DisplayPath::Interop) {
        state_->interop.emplace(device, state_->texture.get());
    } else {
        state_->staging.emplace(Array{
            device, ArrayDesc::plain2D({size.x, size.y}, {TexelType::U8, 4}).withLoadStore()});
    }
}

FrameTexture::~FrameTexture() = default;

void FrameTexture::write(const std::function<void(const Surface&)>& draw) {
    constexpr GLuint64 patience = 1'000'000'000;  // nanoseconds
    if (const GlFence fence = std::move(state_->lastRead))
        glClientWaitSync(fence.get(), 0, patience);
    if (state_->interop) {
        state_->interop->write(draw);
    } else {
        draw(*state_->staging);
        state_->staging->device().synchronize();
    }
}

void FrameTexture::publish() {
    if (state_->staging) {
        const auto pixels = state_->staging->array().download<uint32_t>();
        glBindTexture(GL_TEXTURE_2D, state_->texture.get());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_BYTE,
                        pixels.data());
        glBindTexture(GL_TEXTURE_2D, 0);
    }
    glFinish();
}

void FrameTexture::read(const std::function<void()>& draw) const {
    glBindTexture(GL_TEXTURE_2D, state_->texture.get());
    draw();
    glBindTexture(GL_TEXTURE_2D, 0);
    state_->lastRead = GlFence{glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)};
}

}  // namespace lucivox
