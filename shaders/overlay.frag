#version 330 core
// The triangles of addons' overlays: unlit, with a BnMarking pattern that is projected from above.
// The pattern doubles in size as it recedes, so that it reads at any distance.

in vec3 position;
flat in vec4 paint;
flat in int marks;
out vec4 pixel;

const int STRIPES = 1, DOTS = 2, DASHES = 3, CROSSHATCH = 4, BARS = 5, CHEVRONS = 6, WAVES = 7;
const float LEAST_PERIOD = 16.0; // map units
const float LEAST_PIXELS = 7.0;  // in a period

float grid_line(vec2 at);

float distance_to_line(float across) {
    return abs(fract(across) - 0.5);
}

// Signed distance in periods; negative inside a mark.
float distance_to_mark(vec2 xy) {
    vec2 cell = abs(fract(xy) - 0.5);
    if (marks == STRIPES) return 0.7 * distance_to_line(xy.x + xy.y) - 0.12;
    if (marks == DOTS) return length(cell) - 0.2;
    if (marks == DASHES) return max(cell.x - 0.3, cell.y - 0.08);
    if (marks == CROSSHATCH)
        return 0.7 * min(distance_to_line(xy.x + xy.y), distance_to_line(xy.x - xy.y)) - 0.06;
    if (marks == BARS) return cell.x - 0.13;
    if (marks == CHEVRONS) return 0.7 * distance_to_line(xy.y + cell.x) - 0.09;
    if (marks == WAVES) return distance_to_line(xy.y + 0.15 * sin(6.2832 * xy.x)) - 0.12;
    return 1.0;
}

void main() {
    vec2 per_pixel = fwidth(position.xy);
    float blur = max(per_pixel.x, per_pixel.y) + 1e-6;
    float period = max(LEAST_PERIOD, exp2(ceil(log2(LEAST_PIXELS * blur))));
    float mark = clamp(0.5 - distance_to_mark(position.xy / period) * period / blur, 0.0, 1.0);
    float ink = float(dot(paint.rgb, vec3(0.3, 0.59, 0.11)) < 0.3); // light marks on dark paint
    vec3 colour = paint.rgb * (1.0 - 0.1 * grid_line(position.xy));
    pixel = vec4(mix(colour, vec3(ink), 0.4 * mark), paint.a);
}
