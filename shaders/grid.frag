#version 330 core
// Antialiased grid lines, linked into every program. Lines fade out before they crowd together.

uniform float grid;

float lines_every(float spacing, vec2 at) {
    vec2 cells = at / spacing;
    vec2 per_pixel = fwidth(cells) + 1e-6;
    vec2 pixels_off = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    vec2 line = max(1.0 - pixels_off, 0.0) * max(1.0 - 5.0 * per_pixel, 0.0);
    return max(line.x, line.y);
}

// The line's strength here, from 0 to 1. Every 64 units there is a stronger line, for scale.
float grid_line(vec2 at) {
    return max(0.6 * lines_every(grid, at), lines_every(max(grid, 64.0), at));
}
