#include <lucivox/display/presenter.hpp>

#include <algorithm>
#include <array>

#include <lucivox/core/error.hpp>
#include <lucivox/display/gl_handles.hpp>

namespace lucivox {

namespace embedded {
std::string_view presentVertexShader();
std::string_view presentFragmentShader();
}  // namespace embedded

namespace {

void attachShader(const GlProgram& program, GLenum stage, std::string_view source) {
    const GlShader shader{glCreateShader(stage)};
    const char* const text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader.get(), 1, &text, &length);
    glCompileShader(shader.get());
    glAttachShader(program.get(), shader.get());
}

GlProgram linkProgram() {
    GlProgram program{glCreateProgram()};
    attachShader(program, GL_VERTEX_SHADER, embedded::presentVertexShader());
    attachShader(program, GL_FRAGMENT_SHADER, embedded::presentFragmentShader());
    glLinkProgram(program.get());
    GLint linked = 0;
    glGetProgramiv(program.get(), GL_LINK_STATUS, &linked);
    if (linked) return program;
    std::array<char, 2048> log{};
    glGetProgramInfoLog(program.get(), log.size(), nullptr, log.data());
    fail("OpenGL cannot build the display's shaders: {}", log.data());
}

}  // namespace

struct Presenter::State {
    GlProgram program;
    GlVertexArray noVertices;  ///< the core profile draws nothing without one
};

Presenter::Presenter(GlFunction (*find)(const char*)) {
    if (gladLoadGL(find) < GLAD_MAKE_VERSION(3, 3)) fail("the display needs OpenGL 3.3 or newer");
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    state_ = std::make_unique<State>(State{linkProgram(), GlVertexArray{vertices}});
    glDisable(GL_DITHER);
}

Presenter::~Presenter() = default;

void Presenter::clear(glm::ivec2 windowSize, glm::vec3 color) {
    windowSize_ = windowSize;
    glClearColor(color.x, color.y, color.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void Presenter::draw(const FrameTexture& frame, const PixelRect& place, float squareSize) const {
    const GLuint program = state_->program.get();
    glViewport(place.corner.x, windowSize_.y - place.corner.y - place.size.y, place.size.x,
               place.size.y);
    glUseProgram(program);
    glUniform2f(glGetUniformLocation(program, "shownSize"), place.size.x, place.size.y);
    glUniform1f(glGetUniformLocation(program, "squareSize"), squareSize);
    glBindVertexArray(state_->noVertices.get());
    frame.read([] { glDrawArrays(GL_TRIANGLES, 0, 3); });
}

Image Presenter::capture() const {
    Image image{windowSize_};
    glReadPixels(0, 0, image.size.x, image.size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    for (int top = 0, bottom = image.size.y - 1; top < bottom; ++top, --bottom)
        std::swap_ranges(&image.at(0, top), &image.at(0, top) + image.size.x, &image.at(0, bottom));
    for (auto& pixel : image.pixels) pixel.w = 255;
    return image;
}

void Presenter::finish() { glFinish(); }

}  // namespace lucivox
