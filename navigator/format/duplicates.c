/* Compares just the members that a .bnav stores. Patches are looked up in a hash table, and blocks
 * by their position. */
#include "navigator/format/duplicates.h"

#include "navigator/ground/storage.h"

static bool same_point(BnVec2 a, BnVec2 b) {
    return a.x == b.x && a.y == b.y;
}

static bool same_field(BnField a, BnField b) {
    return a.base == b.base && same_point(a.gradient, b.gradient);
}

static bool same_polygon(BnPolygon a, BnPolygon b) {
    if (a.count != b.count) return false;
    for (int i = 0; a.points != b.points && i < a.count; i++)
        if (!same_point(a.points[i], b.points[i])) return false;
    return true;
}

static bool same_width(const BnWidth *a, const BnWidth *b) {
    if (a->kind != b->kind) return false;
    if (a->kind == BN_WIDTH_LINEAR) return same_field(a->linear, b->linear);
    return same_point(a->gap.a, b->gap.a) && same_point(a->gap.b, b->gap.b);
}

static bool same_patch(const BnPatch *a, const BnPatch *b) {
    return same_polygon(a->shape, b->shape) && same_field(a->floor, b->floor) &&
           same_field(a->headroom, b->headroom) && same_width(&a->width, &b->width) &&
           same_field(a->water_depth, b->water_depth) && a->travel_cost == b->travel_cost &&
           a->liquid == b->liquid && a->source == b->source;
}

static bool same_cell(const BnCell *a, const BnCell *b) {
    return same_polygon(a->shape, b->shape) && same_field(a->floor, b->floor) &&
           same_field(a->ceiling, b->ceiling) && same_field(a->water, b->water) &&
           a->face_range.low == b->face_range.low && a->face_range.high == b->face_range.high &&
           a->travel_cost == b->travel_cost && a->source == b->source && a->liquid == b->liquid &&
           a->steep == b->steep && a->platform == b->platform && a->hairline == b->hairline;
}

static bool same_block(const BnBlock *a, const BnBlock *b) {
    if (a->n_cells != b->n_cells || !same_point(a->rect.low, b->rect.low) ||
        !same_point(a->rect.high, b->rect.high))
        return false;
    for (int i = 0; a->cells != b->cells && i < a->n_cells; i++)
        if (!same_cell(&a->cells[i], &b->cells[i])) return false;
    return true;
}

static uint64_t key_of(const BnPatch *patch) {
    BnVec2 a = patch->shape.points[0], b = patch->shape.points[2];
    return (uint64_t)(int64_t)(a.x * 7919 + a.y * 104729 + b.x * 541 + b.y * 17389);
}

BnPatchTable bn_patch_table_new(const BnGround *ground, BnArena *arena) {
    BnPatchTable table = {.patches = ground->patches};
    bn_int_map_reserve(&table.indices, ground->index.count, arena);
    for (int i = 0; i < ground->index.count; i++)
        bn_int_map_add(&table.indices, key_of(&ground->patches[i]), i, arena);
    return table;
}

int bn_find_duplicate_patch(const BnPatchTable *table, const BnPatch *patch) {
    const BnIntMapEntry *entry = bn_int_map_find(&table->indices, key_of(patch));
    while (entry && !same_patch(&table->patches[entry->value], patch))
        entry = bn_int_map_next(&table->indices, entry);
    return entry ? entry->value : -1;
}

int bn_find_duplicate_block(const BnGround *ground, const BnBlock *block, int from) {
    BnVec2 middle = bn_mix2(block->rect.low, block->rect.high, 0.5);
    int found = bn_index_next(&ground->space.index, (BnRect){middle, middle}, from);
    return found >= 0 && same_block(&ground->space.blocks[found].block, block) ? found : -1;
}
