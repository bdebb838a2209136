#version 330 core
// The level's opaque faces: lit from above, with a faint grid that gives the scale.

in vec3 place;
flat in vec4 paint;
flat in vec3 facing;
out vec4 pixel;

const float GRID = 64.0;
const vec3 SUN = vec3(-0.45, -0.25, 0.86);

float grid_line() {
    vec3 size = abs(facing);
    vec2 cells = (size.z > 0.7 ? place.xy : size.x > size.y ? place.yz : place.xz) / GRID;
    vec2 per_pixel = fwidth(cells) + 1e-6;
    vec2 pixels_off = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    vec2 line = max(1.0 - pixels_off, 0.0) * max(1.0 - 8.0 * per_pixel, 0.0);
    return max(line.x, line.y);
}

void main() {
    float light = 0.55 + 0.33 * dot(facing, SUN) + 0.16 * facing.z * facing.z;
    pixel = vec4(paint.rgb * light * (1.0 - 0.16 * grid_line()), 1.0);
}
