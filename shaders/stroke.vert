#version 330 core
// Expands one BnStroke, given as an instance, into a screen-space quad of four vertices.

layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 colour;
layout(location = 3) in float width;
layout(location = 4) in float style;

uniform mat4 world_to_clip;
uniform vec4 eye; // its position or, with w = 0, the direction to an orthographic eye
uniform vec2 heights; // only what lies between these heights is drawn
uniform vec2 screen; // pixels

noperspective out vec2 position; // pixels along the stroke from its start, and across it
flat out vec2 size; // the stroke's length and half its width, in pixels
flat out vec4 paint;
flat out int shape;

const float NEAREST = 0.5; // u in front of the eye
const float LIFT = 24.0; // pixels

// A wide stroke on a floor would be half buried, so its depth is that of a point nearer the eye.
float lifted_depth(vec3 at, float w) {
    vec3 across = vec3(world_to_clip[0][0], world_to_clip[1][0], world_to_clip[2][0]);
    float pixel = 2.0 * w / (screen.x * length(across));
    vec4 lifted = world_to_clip * vec4(at + normalize(eye.xyz - at * eye.w) * pixel * LIFT, 1.0);
    return lifted.z / lifted.w;
}

void main() {
    vec3 ends[2] = vec3[](from, to);
    vec2 w = vec2((world_to_clip * vec4(from, 1.0)).w, (world_to_clip * vec4(to, 1.0)).w);
    bool is_behind = max(w[0], w[1]) <= NEAREST;
    vec2 pixels[2];
    for (int i = 0; i < 2; i++) {
        if (w[i] < NEAREST && !is_behind) ends[i] = mix(from, to, (NEAREST - w[0]) / (w[1] - w[0]));
        vec4 clip = world_to_clip * vec4(ends[i], 1.0);
        pixels[i] = clip.xy / clip.w * screen / 2.0;
    }
    size = vec2(distance(pixels[0], pixels[1]), width / 2.0);
    paint = colour;
    shape = int(style);

    int end = gl_VertexID / 2;
    float margin = size.y + 1.0;
    vec2 along = size.x > 1e-3 ? (pixels[1] - pixels[0]) / size.x : vec2(0.0, -1.0);
    vec2 offset = margin * (2.0 * vec2(end, gl_VertexID % 2) - 1.0);
    position = offset + vec2(end * size.x, 0.0);
    vec2 pixel = pixels[end] + offset.x * along + offset.y * vec2(-along.y, along.x);
    float end_w = max(w[end], NEAREST);
    gl_Position = vec4(pixel * 2.0 / screen, lifted_depth(ends[end], end_w), 1.0);
    gl_ClipDistance[0] = is_behind ? -1.0 : heights.y - ends[end].z;
    gl_ClipDistance[1] = ends[end].z - heights.x;
}
