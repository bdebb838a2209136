#version 330 core
// The triangles of addons' overlays: unlit, with a BnMarking pattern that is projected from above
// and fades with distance.

in vec3 position;
flat in vec4 paint;
flat in int marks;
out vec4 pixel;

const int STRIPES = 1, DOTS = 2, DASHES = 3;
const float PERIOD = 16.0;

float grid_line(vec2 at);

// Signed distance in periods; negative inside a mark.
float distance_to_mark(vec2 xy) {
    vec2 cell = abs(fract(xy) - 0.5);
    if (marks == STRIPES) return 0.7 * abs(fract(xy.x + xy.y) - 0.5) - 0.12;
    if (marks == DOTS) return length(cell) - 0.2;
    if (marks == DASHES) return max(cell.x - 0.3, cell.y - 0.06);
    return 1.0;
}

void main() {
    vec2 xy = position.xy / PERIOD;
    vec2 per_pixel = fwidth(xy);
    float blur = max(per_pixel.x, per_pixel.y) + 1e-6;
    float mark = clamp(0.5 - distance_to_mark(xy) / blur, 0.0, 1.0);
    mark *= clamp(2.0 - 5.0 * blur, 0.0, 1.0);
    pixel = vec4(paint.rgb * (1.0 - max(0.32 * mark, 0.1 * grid_line(position.xy))), paint.a);
}
