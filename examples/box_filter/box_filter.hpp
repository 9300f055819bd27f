#pragma once

#include <lucivox/kernels/texture/views.hpp>

struct BoxFilter {
    lucivox::TextureView input;
    lucivox::SurfaceView output;
    int radius;
};
