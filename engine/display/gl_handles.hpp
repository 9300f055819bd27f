#pragma once

// For the display library's own use: its public headers need no OpenGL header.

#include <glad/gl.h>

#include <lucivox/core/handle.hpp>

namespace lucivox {

// The loader's entry points are pointers that are set at run time, so each needs a function.
inline void deleteGlTexture(GLuint name) { glDeleteTextures(1, &name); }
inline void deleteGlVertexArray(GLuint name) { glDeleteVertexArrays(1, &name); }
inline void deleteGlShader(GLuint name) { glDeleteShader(name); }
inline void deleteGlProgram(GLuint name) { glDeleteProgram(name); }
inline void deleteGlFence(GLsync fence) { glDeleteSync(fence); }

using GlTexture = Handle<GLuint, deleteGlTexture>;
using GlVertexArray = Handle<GLuint, deleteGlVertexArray>;
using GlShader = Handle<GLuint, deleteGlShader>;
using GlProgram = Handle<GLuint, deleteGlProgram>;
using GlFence = Handle<GLsync, deleteGlFence>;

}  // namespace lucivox
