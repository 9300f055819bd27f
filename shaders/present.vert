#version 330 core

// From 0 to 1 across the viewport, with y down, as the frame's rows run.
out vec2 place;

// One triangle that covers the viewport.
void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
