#pragma once

// One lane's texture reads on the CPU. The model of the texture unit is in the library, so that
// no kernel has to compile it.

#include <lucivox/kernels/texture/places.hpp>
#include <lucivox/kernels/texture/views.hpp>

namespace lucivox::detail {

template <class Place>
LUCIVOX_KERNEL TextureQuery queryAt(TextureQuery::Form form, const Place& place) {
    if constexpr (requires { place.layer; }) {
        TextureQuery query = queryAt(form, place.at);
        query.layer = place.layer;
        return query;
    } else if constexpr (requires { place.direction; }) {
        return {.form = form, .at = place.direction};
    } else {
        return {.form = form, .at = padded(place)};
    }
}

template <class Number>
struct TextureReads {
    using Form = TextureQuery::Form;
    const TextureView& texture;

    LUCIVOX_KERNEL TexelBits ask(const TextureQuery& query) const {
        const auto* model = reinterpret_cast<const CpuTexture*>(texture.handle);
        return model ? model->read(*model, query) : TexelBits{};
    }

    template <class Index>
    LUCIVOX_KERNEL TexelBits fetch(const Index& at) const {
        return ask({.form = Form::Fetch, .index = padded(at)});
    }

    template <class Place>
    LUCIVOX_KERNEL TexelBits sample(const Place& place) const {
        return ask(queryAt(Form::Sample, place));
    }

    template <class Place>
    LUCIVOX_KERNEL TexelBits level(const Place& place, float lod) const {
        TextureQuery query = queryAt(Form::Level, place);
        query.level = lod;
        return ask(query);
    }

    template <class Place>
    LUCIVOX_KERNEL TexelBits gradient(const Place& place, Float3 dx, Float3 dy) const {
        TextureQuery query = queryAt(Form::Gradient, place);
        query.dx = dx;
        query.dy = dy;
        return ask(query);
    }

    LUCIVOX_KERNEL TexelBits gather(Float2 at, int channel) const {
        return ask({.form = Form::Gather, .at = padded(at), .channel = channel});
    }
};

}  // namespace lucivox::detail
