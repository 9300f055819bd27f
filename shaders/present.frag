#version 330 core

uniform sampler2D frame;   // straight alpha
uniform vec2 shownSize;    // the viewport's, in pixels
uniform float squareSize;  // of the chequerboard that shows through transparency

in vec2 place;
out vec4 color;

void main() {
    vec2 size = vec2(textureSize(frame, 0));
    // A finished frame reaches the screen bit for bit. A draft is filtered, and one made for a
    // pane of another shape keeps its proportions until the next arrives.
    vec2 fitted = vec2(0.5 + (place.x - 0.5) * (shownSize.x * size.y) / (shownSize.y * size.x), place.y);
    vec4 pixel = size == shownSize ? texelFetch(frame, ivec2(place * size), 0) : texture(frame, fitted);

    ivec2 square = ivec2(place * shownSize / squareSize);
    vec3 behind = vec3(((square.x + square.y) & 1) == 0 ? 0.16 : 0.22);
    color = vec4(mix(behind, pixel.rgb, pixel.a), 1.0);
}
