#version 330 core
// Transforms triangles. The attributes are those of BnVertex in host/render/render_mesh.h.

layout(location = 0) in vec3 at;
layout(location = 1) in vec4 colour;
layout(location = 2) in vec3 normal;
layout(location = 3) in float marking;

uniform mat4 world_to_clip;
uniform vec2 heights; // only what lies between these heights is drawn
uniform int hidden_kinds; // a bit for each value of `marking` that is not drawn

out vec3 position;
flat out vec4 paint;
flat out vec3 facing;
flat out int marks;

void main() {
    position = at;
    paint = colour;
    facing = normal;
    marks = int(marking);
    gl_Position = world_to_clip * vec4(at, 1.0);
    gl_ClipDistance[0] = (hidden_kinds >> marks & 1) != 0 ? -1e9 : heights.y - at.z;
    gl_ClipDistance[1] = at.z - heights.x;
}
