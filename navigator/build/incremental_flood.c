/* Floods the connected components of each block's air instead of single cells. Components are found
 * again, and seeds located again, only near blocks that have changed. */
#include "navigator/build/incremental_flood.h"

#include "measure/portals/locate.h"

static bool has_same_cells(const BnBlockWork *before, const BnBlockWork *work) {
    return bn_hashes_equal(before->cut->key, work->cut->key);
}

static bool is_clear_of(const BnIndex *changes, BnRect rect) {
    return !bn_index_meets(changes, bn_rect_grown(rect, BN_POCKET_RADIUS));
}

static BnPockets *gather_pockets(BnVariantBuild *build, const BnIndex *changes, BnWorker *worker) {
    BnGround *ground = build->ground;
    BnPockets *pockets = BN_NEW(&worker->scratch, BnPockets, ground->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        BnBlockWork *work = &ground->work[i];
        const BnBlockWork *before = build->before[i];
        if (before && before->pockets && is_clear_of(changes, work->cut->block.rect)) {
            work->pockets = bn_entry_ref(before->pockets);
        } else {
            work->pockets = bn_entry_new((BnHash){0});
            work->pockets->pockets =
                bn_find_pockets(&ground->space, i, &work->pockets->arena, &worker->scratch);
        }
        pockets[i] = work->pockets->pockets;
    }
    return pockets;
}

/* For each unchanged block of the earlier ground: how far the indices of its cells have shifted. */
static int *find_shifts(const BnVariantBuild *build, BnArena *scratch) {
    const BnGround *ground = build->ground, *earlier = build->earlier;
    int *shifts = BN_NEW0(scratch, int, earlier->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        if (!build->before[i] || !has_same_cells(build->before[i], &ground->work[i])) continue;
        ptrdiff_t old = build->before[i] - earlier->work;
        shifts[old] = ground->space.blocks[i].first_cell - earlier->space.blocks[old].first_cell;
    }
    return shifts;
}

static bool same_point(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* False if a seed lies outside all blocks, or if none is in the air. */
static bool locate_seeds(BnVariantBuild *build, const BnIndex *changes, const BnVec3 *seeds,
                         int n_seeds, BnWorker *worker) {
    BnGround *ground = build->ground;
    const BnGround *earlier = build->earlier;
    const int *shifts = find_shifts(build, &worker->scratch);
    int *cells = BN_NEW(&worker->results, int, n_seeds);
    bool any_in_air = false;
    for (int i = 0; i < n_seeds; i++) {
        BnRect point_rect = {bn_xy(seeds[i]), bn_xy(seeds[i])};
        if (i < earlier->n_seeds && same_point(earlier->seeds[i], seeds[i]) &&
            is_clear_of(changes, point_rect)) {
            int old = earlier->seed_cells[i];
            cells[i] = old < 0 ? old : old + shifts[earlier->space.block_of_cell[old]];
        } else {
            cells[i] = bn_space_locate_in_air(&ground->space, seeds[i]);
            if (cells[i] < 0 && bn_index_next(&ground->space.index, point_rect, 0) < 0)
                return false;
        }
        any_in_air |= cells[i] >= 0;
    }
    ground->seeds = BN_COPY(&worker->results, seeds, n_seeds);
    ground->seed_cells = cells;
    ground->n_seeds = n_seeds;
    return any_in_air;
}

bool *bn_flood_incrementally(BnVariantBuild *build, const BnVec3 *seeds, int n_seeds,
                             BnWorker *worker) {
    const BnGround *ground = build->ground, *earlier = build->earlier;
    if (!earlier || earlier->summary.leak || build->resident->absent->len) return NULL;
    BnIndex changes = bn_find_changed_blocks(build, has_same_cells, &worker->scratch);
    if (!locate_seeds(build, &changes, seeds, n_seeds, worker)) return NULL;
    bool *inside = BN_NEW(&worker->results, bool, ground->space.n_cells);
    return bn_flood_pockets(&ground->space, gather_pockets(build, &changes, worker),
                            ground->seed_cells, n_seeds, inside, &worker->scratch)
               ? inside
               : NULL;
}
