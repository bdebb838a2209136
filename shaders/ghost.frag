#version 330 core
// An overlay's triangles where they lie outside the heights that are shown: faint, and of one colour.

in vec3 position;
out vec4 pixel;

uniform vec2 heights;

void main() {
    bool is_shown = position.z >= heights.x && position.z <= heights.y;
    pixel = vec4(0.62, 0.68, 0.8, is_shown ? 0.0 : 0.16);
}
