#version 330 core
// An overlay's triangles where they lie outside the heights that are shown: pale and faint.

in vec3 position;
flat in vec4 paint;
out vec4 pixel;

uniform vec2 heights;

void main() {
    bool is_shown = position.z >= heights.x && position.z <= heights.y;
    pixel = vec4(mix(paint.rgb, vec3(0.7), 0.5), is_shown ? 0.0 : 0.2);
}
