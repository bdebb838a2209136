/* A ground's lifetime and summary, and point and ray queries on its patches. */
#include "navigator/ground/storage.h"

#include "measure/portals/locate.h"

BnGround *bn_ground_new(void) {
    BnGround *ground = g_atomic_rc_box_new0(BnGround);
    g_mutex_init(&ground->finishing);
    return ground;
}

static BnGround *derive_variant(const BnGround *base) {
    BnGround *ground = bn_ground_new();
    ground->summary = base->summary;
    ground->space = base->space;
    ground->inside = base->inside;
    ground->entity_links = base->entity_links;
    ground->n_entity_links = base->n_entity_links;
    ground->n_work = base->space.n_blocks;
    ground->work = g_new0(BnBlockWork, ground->n_work);
    return ground;
}

BnGround *bn_ground_derive(BnGround *base) {
    BnGround *ground = derive_variant(base);
    ground->base = bn_ground_ref(base);
    ground->fixtures = base->fixtures;
    ground->n_fixtures = base->n_fixtures;
    ground->unsuited = base->unsuited;
    memcpy(ground->variant_of, base->variant_of, sizeof ground->variant_of);
    for (int i = 0; i < BN_N_CLIP_SETS; i++)
        if (base->variants[i]) ground->variants[i] = derive_variant(base->variants[i]);
    return ground;
}

BnGround *bn_ground_ref(BnGround *ground) {
    return g_atomic_rc_box_acquire(ground);
}

static void clear(void *data) {
    BnGround *ground = data;
    bn_arena_free(&ground->arena);
    for (int i = 0; i < ground->n_work; i++) {
        bn_entry_unref(ground->work[i].cut);
        bn_entry_unref(ground->work[i].portals);
        bn_entry_unref(ground->work[i].patches);
        bn_entry_unref(ground->work[i].pockets);
    }
    g_free(ground->work);
    g_mutex_clear(&ground->finishing);
    for (int i = 0; i < BN_N_CLIP_SETS; i++) bn_ground_unref(ground->variants[i]);
    bn_ground_unref(ground->base);
    if (ground->input) ground->free_input(ground->input);
}

void bn_ground_unref(BnGround *ground) {
    if (ground) g_atomic_rc_box_release_full(ground, clear);
}

BnHash bn_ground_cells_key(const BnGround *ground, int block) {
    if (block < ground->n_work && ground->work[block].cut) return ground->work[block].cut->key;
    const BnBlock *own = &ground->space.blocks[block].block;
    return bn_hash_both(bn_hash(&own->rect, sizeof own->rect), (BnHash){(uintptr_t)own->cells, 0});
}

BnHash bn_ground_flooded_key(const BnGround *ground, int block) {
    const BnSpaceBlock *own = &ground->space.blocks[block];
    return bn_hash_both(bn_ground_cells_key(ground, block),
                        bn_hash(ground->inside + own->first_cell, (size_t)own->block.n_cells));
}

void bn_summary_add_patch(BnGroundSummary *summary, const BnPatch *patch) {
    BnRect rect = bn_polygon_rect(patch->shape);
    BnRange heights = bn_polygon_range(patch->shape, patch->floor);
    summary->area += bn_polygon_area(patch->shape);
    summary->bounds = bn_box_union(summary->bounds, (BnBox){bn_with_z(rect.low, heights.low),
                                                            bn_with_z(rect.high, heights.high)});
}

void bn_ground_index_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena) {
    BnRect *rects = BN_NEW(arena, BnRect, count);
    for (int i = 0; i < count; i++)
        rects[i] = bn_rect_grown(bn_polygon_rect(patches[i].shape), BN_TOL_SHARED);
    ground->patches = patches;
    ground->index = bn_index_build(rects, count, arena);
    ground->is_finished = true;
}

void bn_ground_set_patches(BnGround *ground, const BnPatch *patches, int count, BnArena *arena) {
    BnGroundSummary *summary = &ground->summary;
    summary->n_patches = (size_t)count;
    summary->area = 0;
    summary->bounds = BN_BOX_EMPTY;
    for (int i = 0; i < count; i++) bn_summary_add_patch(summary, &patches[i]);
    bn_ground_index_patches(ground, patches, count, arena);
}

const BnGround *bn_ground_for(const BnGround *ground, unsigned passes_clip) {
    unsigned variant = ground->variant_of[passes_clip % BN_N_CLIP_SETS];
    return variant ? ground->variants[variant] : ground;
}

bool bn_ground_suits(const BnGround *ground, unsigned passes_clip) {
    return !(ground->unsuited & 1U << passes_clip % BN_N_CLIP_SETS);
}

const BnGroundSummary *bn_ground_summary(const BnGround *ground) {
    return &ground->summary;
}

const BnPatch *bn_ground_patch(const BnGround *ground, size_t index) {
    return &ground->patches[index];
}

int bn_ground_n_fixtures(const BnGround *ground) {
    return ground->n_fixtures;
}

const BnFixture *bn_ground_fixture(const BnGround *ground, int index) {
    return &ground->fixtures[index];
}

int bn_ground_n_entity_links(const BnGround *ground) {
    return ground->n_entity_links;
}

const BnEntityLink *bn_ground_entity_link(const BnGround *ground, int index) {
    return &ground->entity_links[index];
}

static BnVec3 beside_crack(const BnGround *ground, BnVec3 at) {
    return bn_with_z(bn_space_beside_crack(&ground->space, ground->inside, at), at.z);
}

BnPatchSearch bn_patch_search_start(const BnGround *ground, BnVec3 at) {
    return (BnPatchSearch){.at = beside_crack(ground, at), .z = -INFINITY};
}

void bn_patch_search_offer(BnPatchSearch *search, const BnPatch *patch) {
    double z = bn_field_at(patch->floor, bn_xy(search->at));
    if (!bn_at_most(z, search->at.z) || !bn_at_least(z, search->z)) return;
    double outside = bn_polygon_outside(patch->shape, bn_xy(search->at));
    /* At one height, the patch that really holds the point wins over one that nearly does. */
    if (outside > BN_TOL_FLUSH ||
        (search->best && bn_at_most(z, search->z) && outside >= search->outside))
        return;
    *search = (BnPatchSearch){search->at, patch, z, outside};
}

const BnPatch *bn_ground_probe(const BnGround *ground, BnVec3 at) {
    BnPatchSearch search = bn_patch_search_start(ground, at);
    BnRect point_rect = {bn_xy(search.at), bn_xy(search.at)};
    BN_INDEX_EACH (i, &ground->index, point_rect)
        bn_patch_search_offer(&search, &ground->patches[i]);
    return search.best;
}

double bn_ground_height_under(const BnGround *ground, BnVec3 at) {
    at = beside_crack(ground, at);
    double highest = -INFINITY;
    BnRect point_rect = bn_rect_grown((BnRect){bn_xy(at), bn_xy(at)}, BN_TOL_FLUSH);
    BN_INDEX_EACH (index, &ground->space.index, point_rect) {
        const BnSpaceBlock *block = &ground->space.blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            double z = bn_field_at(cell->floor, bn_xy(at));
            if (z > highest && bn_at_most(z, at.z) && ground->inside[block->first_cell + i] &&
                bn_cell_is_ground(cell) && bn_rects_meet(point_rect, cell->rect) &&
                bn_polygon_outside(cell->shape, bn_xy(at)) <= BN_TOL_FLUSH)
                highest = z;
        }
    }
    return highest;
}

const BnPatch *bn_ground_pick(const BnGround *ground, BnVec3 from, BnVec3 direction, double low,
                              double high, BnVec3 *hit) {
    const BnPatch *best = NULL;
    double nearest = INFINITY;
    for (int i = 0; i < ground->index.count; i++) {
        const BnPatch *patch = &ground->patches[i];
        double above = from.z - bn_field_at(patch->floor, bn_xy(from));
        double descent = bn_dot2(patch->floor.gradient, bn_xy(direction)) - direction.z;
        if (above < 0 || descent <= 0 || above >= nearest * descent) continue;
        BnVec3 at = bn_along3(from, direction, above / descent);
        if (at.z < low || at.z > high ||
            !bn_rects_meet(ground->index.levels[0][i], (BnRect){bn_xy(at), bn_xy(at)}) ||
            bn_polygon_outside(patch->shape, bn_xy(at)) > BN_TOL_FLUSH)
            continue;
        best = patch;
        nearest = above / descent;
        *hit = at;
    }
    return best;
}
