#version 330 core
// The grid plane: a square along two of the world's axes, made from gl_VertexID with no attributes.

uniform mat4 world_to_clip;
uniform vec4 plane; // xyz is its centre, and w half its side
uniform vec3 across, along;

out vec2 xy, from_middle;

void main() {
    from_middle = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec3 at = plane.xyz + (across * from_middle.x + along * from_middle.y) * plane.w;
    xy = vec2(dot(at, across), dot(at, along));
    gl_Position = world_to_clip * vec4(at, 1.0);
}
