#version 330 core
// An overlay's triangles where they lie outside the heights that are shown: pale and faint.

flat in vec4 paint;
out vec4 pixel;

void main() {
    pixel = vec4(mix(paint.rgb, vec3(0.7), 0.5), 0.2);
}
