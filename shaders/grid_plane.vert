#version 330 core
// The grid plane: a horizontal square, made from gl_VertexID with no attributes.

uniform mat4 world_to_clip;
uniform vec4 sheet; // xyz is its centre, and w half its side

out vec2 plan, from_middle;

void main() {
    from_middle = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    plan = sheet.xy + from_middle * sheet.w;
    gl_Position = world_to_clip * vec4(plan, sheet.z, 1.0);
}
