#version 330 core
// The grid plane, on which boxes are drawn where there is no floor, or which lies behind an
// orthographic view. It fades towards its edge.

in vec2 xy, from_middle;
out vec4 pixel;

float grid_line(vec2 at);

void main() {
    float fade = max(1.0 - length(from_middle), 0.0);
    pixel = vec4(0.66, 0.72, 0.86, 0.3 * fade * grid_line(xy));
}
