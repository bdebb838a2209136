#version 330 core
// Draws a BnStrokeStyle in its quad, antialiased by a signed distance function.

noperspective in vec2 position;
flat in vec2 size;
flat in vec4 paint;
flat in int shape;
out vec4 pixel;

uniform float opacity;

const int DOTTED = 1, ARROWHEAD = 2;
const float DOT_SPACING = 9.0; // pixels

// In pixels; negative inside the shape.
float distance_to_shape() {
    if (shape == ARROWHEAD) { // an equilateral triangle about the end
        float ahead = position.x - size.x;
        return max(-ahead, 0.5 * ahead + 0.866 * abs(position.y)) - size.y / 2.0;
    }
    float nearest = clamp(position.x, 0.0, size.x);
    if (shape == DOTTED) {
        float spacing = max(size.x, 1e-3) / max(round(size.x / DOT_SPACING), 1.0);
        nearest = round(nearest / spacing) * spacing;
    }
    return distance(position, vec2(nearest, 0.0)) - size.y;
}

void main() {
    float cover = clamp(0.5 - distance_to_shape(), 0.0, 1.0);
    pixel = vec4(paint.rgb, paint.a * opacity * cover);
}
