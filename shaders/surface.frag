#version 330 core
// The level's opaque faces: lit from above, with the grid.

in vec3 position;
flat in vec4 paint;
flat in vec3 facing;
out vec4 pixel;

const vec3 SUN = vec3(-0.45, -0.25, 0.86);

float grid_line(vec2 at);

void main() {
    vec3 size = abs(facing);
    vec2 on_face = size.z > 0.7 ? position.xy : size.x > size.y ? position.yz : position.xz;
    float light = 0.55 + 0.33 * dot(facing, SUN) + 0.16 * facing.z * facing.z;
    pixel = vec4(paint.rgb * light * (1.0 - 0.2 * grid_line(on_face)), 1.0);
}
