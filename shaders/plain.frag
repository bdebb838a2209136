#version 330 core
// One colour, unlit.

flat in vec4 paint;
out vec4 pixel;

uniform float opacity;

void main() {
    pixel = vec4(paint.rgb, paint.a * opacity);
}
