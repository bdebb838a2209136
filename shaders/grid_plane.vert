#version 330 core
// The grid plane: a horizontal square, made from gl_VertexID with no attributes.

uniform mat4 world_to_clip;
uniform vec4 plane; // xyz is its centre, and w half its side

out vec2 xy, from_middle;

void main() {
    from_middle = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    xy = plane.xy + from_middle * plane.w;
    gl_Position = world_to_clip * vec4(xy, plane.z, 1.0);
}
