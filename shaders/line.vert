#version 330 core
// Transforms lines, and culls the edges of back faces, as OpenGL culls the faces themselves.

layout(location = 0) in vec3 at;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec3 normal;
layout(location = 3) in float marking;

uniform mat4 world_to_clip;
uniform vec4 eye; // its position or, with w = 0, the direction to an orthographic eye
uniform vec2 heights; // only what lies between these heights is drawn
uniform int hidden_kinds; // a bit for each value of `marking` that is not drawn

flat out vec4 paint;

void main() {
    bool looks_away = dot(normal, eye.xyz - at * eye.w) < 0.0;
    bool is_hidden = (hidden_kinds >> int(marking) & 1) != 0;
    paint = colour;
    gl_Position = world_to_clip * vec4(at, 1.0);
    gl_ClipDistance[0] = looks_away || is_hidden ? -1e9 : heights.y - at.z;
    gl_ClipDistance[1] = at.z - heights.x;
}
