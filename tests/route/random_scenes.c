/* Furnishes the square room with random pillars, pits, beams, costs, water, stairs or a ramp. */
#include "tests/route/random_scenes.h"

#define HEIGHT 256.0
#define GRID 16.0
#define GALLERY 80.0

static double on_grid_between(GRand *random, double least, double most) {
    return GRID * g_rand_int_range(random, (int)(least / GRID), (int)(most / GRID) + 1);
}

Outline random_outline(GRand *random, bool on_grid, double longest) {
    BnVec2 at, size, along = {1, 0};
    at.x = on_grid_between(random, 0, SIDE - GRID);
    at.y = on_grid_between(random, 0, SIDE - GRID);
    size.x = on_grid_between(random, GRID, longest);
    size.y = on_grid_between(random, GRID, longest);
    if (!on_grid) {
        double angle = g_rand_double_range(random, 0, 2 * BN_PI);
        along = (BnVec2){cos(angle), sin(angle)};
    }
    BnVec2 next = bn_along2(at, along, size.x), up = bn_scale2(bn_left2(along), size.y);
    return (Outline){{at, next, bn_add2(next, up), bn_add2(at, up)}};
}

void add_outline(Stage *stage, BnElement element, Outline outline, double low, double high) {
    add_prism(stage, element, (BnPolygon){outline.at, N_CORNERS}, bn_field_constant(low),
              bn_field_constant(high));
}

Stage square_room_new(int placement) {
    Stage stage = stage_new(BN_SCENE_CARVED, placement);
    add_box(&stage, ROOM, 0, 0, 0, SIDE, SIDE, HEIGHT);
    return stage;
}

/* What keeps outlines that stick out of the room from widening it. */
static void add_walls(Stage *stage) {
    const double out = 256;
    add_box(stage, OBSTACLE, -out, -out, -HEIGHT, 0, SIDE + out, HEIGHT);
    add_box(stage, OBSTACLE, SIDE, -out, -HEIGHT, SIDE + out, SIDE + out, HEIGHT);
    add_box(stage, OBSTACLE, 0, -out, -HEIGHT, SIDE, 0, HEIGHT);
    add_box(stage, OBSTACLE, 0, SIDE, -HEIGHT, SIDE, SIDE + out, HEIGHT);
}

static void add_pillars(Stage *stage, GRand *random, int count) {
    for (int i = 0; i < count; i++)
        add_outline(stage, OBSTACLE, random_outline(random, i % 2, 80), -HEIGHT, HEIGHT);
}

/* On the grid, so that no two leave a crack. The shallowest are a step down. */
static void add_pits(Stage *stage, GRand *random) {
    for (int i = 0; i < 6; i++)
        add_outline(stage, ROOM, random_outline(random, true, 112), -16.0 * (1 + i % 3), 0);
}

static void add_beams(Stage *stage, GRand *random) {
    for (int i = 0; i < 6; i++)
        add_outline(stage, OBSTACLE, random_outline(random, i % 2, 128), 24 + 16 * (i % 3), HEIGHT);
}

static void add_costs(Stage *stage, GRand *random) {
    for (int i = 0; i < 5; i++) {
        BnElement room = {BN_ELEMENT_ROOM, .travel_cost = g_rand_double_range(random, 0.3, 4)};
        add_outline(stage, room, random_outline(random, i % 2, 176), 0, HEIGHT);
    }
}

static void add_water(Stage *stage, GRand *random) {
    for (int i = 0; i < 5; i++)
        add_outline(stage, LIQUID(BN_LIQUID_WATER), random_outline(random, i % 2, 144), 0,
                    i < 3 ? 20 : 40);
}

static void add_gallery(Stage *stage, GRand *random, bool by_ramp) {
    const double foot = 64, head = 224;
    double left = on_grid_between(random, 0, 208), right = left + on_grid_between(random, 64, 112);
    add_box(stage, DETAIL, 0, head, GALLERY - 8, SIDE, SIDE, GALLERY);
    if (by_ramp) {
        add_ramp(stage, DETAIL, (BnRect){{left, foot}, {right, head}}, -8, 0, GALLERY);
        return;
    }
    double tread = g_rand_double_range(random, 10, 32);
    for (int k = 1; k <= 4; k++)
        add_box(stage, DETAIL, left, head - tread * (5 - k), 0, right, head, GALLERY * k / 5);
}

void furnish(Stage *stage, Theme theme, GRand *random) {
    add_walls(stage);
    add_pillars(stage, random, theme == THEME_PILLARS ? 10 : 2);
    if (theme == THEME_PITS) add_pits(stage, random);
    if (theme == THEME_BEAMS) add_beams(stage, random);
    if (theme == THEME_COSTS) add_costs(stage, random);
    if (theme == THEME_WATER) add_water(stage, random);
    if (theme >= THEME_STAIRS) add_gallery(stage, random, theme == THEME_RAMP);
}
