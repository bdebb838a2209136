#include "navigator/layout.h"

/* u. A power of two beyond BN_MAX_COORDINATE, so that borders fall on mappers' grids. */
#define WORLD_RADIUS 0x1p20

/* u. Blocks reach this far past every volume, so that air beside one always has a cell. */
#define MARGIN 1.0

/* A block in which no more volumes have a corner is not divided. */
enum { FEW_CORNERS = 8 };

typedef struct Divider {
    BnLayout layout;
    const BnRect *volumes;
    double tile_size;
    BnArena *arena;
} Divider;

static bool has_corner_in(const BnRect *box, BnRect rect) {
    return (box->low.x >= rect.low.x || box->high.x <= rect.high.x) &&
           (box->low.y >= rect.low.y || box->high.y <= rect.high.y);
}

static bool is_crowded(const Divider *divider, const BnBlockPlan *block) {
    int n_corners = 0;
    for (int i = 0; i < block->n_volumes && n_corners <= FEW_CORNERS; i++)
        n_corners += has_corner_in(&divider->volumes[block->volumes[i]], block->rect);
    return n_corners > FEW_CORNERS;
}

static BnBlockPlan quarter_of(const Divider *divider, const BnBlockPlan *whole, int which) {
    BnVec2 middle = bn_mix2(whole->rect.low, whole->rect.high, 0.5);
    BnBlockPlan quarter = {.rect = whole->rect};
    *(which & 1 ? &quarter.rect.low.x : &quarter.rect.high.x) = middle.x;
    *(which & 2 ? &quarter.rect.low.y : &quarter.rect.high.y) = middle.y;
    BnRect near = bn_rect_grown(quarter.rect, MARGIN);
    BN_LIST(int) volumes = {0};
    for (int i = 0; i < whole->n_volumes; i++)
        if (bn_rects_meet(divider->volumes[whole->volumes[i]], near))
            BN_PUSH(divider->arena, volumes, whole->volumes[i]);
    quarter.volumes = volumes.at;
    quarter.n_volumes = volumes.count;
    return quarter;
}

static void divide(Divider *divider, BnBlockPlan block, bool in_tile) {
    if (!block.n_volumes) return;
    BnLayout *layout = &divider->layout;
    double size = block.rect.high.x - block.rect.low.x;
    bool divided = size > BN_BLOCK_SIZE && is_crowded(divider, &block);
    if (!in_tile && (size <= divider->tile_size || !divided)) {
        BN_PUSH(divider->arena, layout->tile_starts, layout->blocks.count);
        in_tile = true;
    }
    if (!divided) BN_PUSH(divider->arena, layout->blocks, block);
    for (int which = 0; divided && which < 4; which++)
        divide(divider, quarter_of(divider, &block, which), in_tile);
}

BnLayout bn_layout(const BnRect *volumes, int n_volumes, double tile_size, BnArena *arena) {
    Divider divider = {.volumes = volumes, .tile_size = tile_size, .arena = arena};
    BnRect world = bn_rect_grown((BnRect){{0, 0}, {0, 0}}, WORLD_RADIUS);
    int *all = BN_NEW(arena, int, n_volumes);
    for (int i = 0; i < n_volumes; i++) all[i] = i;
    divide(&divider, (BnBlockPlan){world, all, n_volumes}, false);
    BN_PUSH(arena, divider.layout.tile_starts, divider.layout.blocks.count);
    return divider.layout;
}
