#version 330 core
// Places lines, and drops the edges of faces that look away, as OpenGL does for the faces.

layout(location = 0) in vec3 at;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec3 normal;

uniform mat4 world_to_clip;
uniform vec4 eye; // a point, or with w = 0 the way to an eye that is infinitely far off
uniform vec2 heights; // the lowest and the highest that are drawn

flat out vec4 paint;

void main() {
    bool looks_away = dot(normal, eye.xyz - at * eye.w) < 0.0;
    paint = colour;
    gl_Position = world_to_clip * vec4(at, 1.0);
    gl_ClipDistance[0] = looks_away ? -1e9 : heights.y - at.z;
    gl_ClipDistance[1] = at.z - heights.x;
}
