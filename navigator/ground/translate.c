/* Copies every patch of every clip variant, and shifts its outline and its linear fields. */
#include "navigator/ground/translate.h"

#include "navigator/ground/storage.h"
#include "navigator/task.h"

typedef struct Move {
    const BnGround *from;
    BnGround *to;
    BnVec3 offset;
} Move;

static BnField moved_field(BnField field, BnVec2 by) {
    return bn_field_plus(field, -bn_dot2(field.gradient, by));
}

static BnPatch moved_patch(BnPatch patch, BnVec3 offset, BnArena *arena) {
    BnVec2 by = bn_xy(offset), *points = BN_NEW(arena, BnVec2, patch.shape.count);
    for (int i = 0; i < patch.shape.count; i++) points[i] = bn_add2(patch.shape.points[i], by);
    patch.shape.points = points;
    patch.floor = bn_field_plus(moved_field(patch.floor, by), offset.z);
    patch.headroom = moved_field(patch.headroom, by);
    patch.water_depth = moved_field(patch.water_depth, by);
    BnWidth *width = &patch.width;
    if (width->kind == BN_WIDTH_LINEAR)
        width->linear = moved_field(width->linear, by);
    else
        width->gap = (BnSegment){bn_add2(width->gap.a, by), bn_add2(width->gap.b, by)};
    return patch;
}

static void move_variant(const BnGround *from, BnGround *to, BnVec3 offset, BnArena *arena) {
    int count = from->index.count;
    BnPatch *patches = BN_NEW(arena, BnPatch, count);
    for (int i = 0; i < count; i++) patches[i] = moved_patch(from->patches[i], offset, arena);
    bn_ground_set_patches(to, patches, count, arena);
}

static void move_variants(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    const Move *move = context;
    move_variant(move->from, move->to, move->offset, arena);
    memcpy(move->to->variant_of, move->from->variant_of, sizeof move->to->variant_of);
    for (int set = 0; set < BN_N_CLIP_SETS; set++) {
        if (!move->from->variants[set]) continue;
        move->to->variants[set] = bn_ground_new();
        move_variant(move->from->variants[set], move->to->variants[set], move->offset, arena);
    }
}

BnGround *bn_ground_translated(const BnGround *ground, BnVec3 offset, GError **error) {
    g_autoptr(BnGround) moved = bn_ground_new();
    bool done = bn_run_task(move_variants, &(Move){ground, moved, offset}, &moved->arena, error);
    return done ? g_steal_pointer(&moved) : NULL;
}
