/* Floods the connected components of each block's air instead of single cells. Components are found
 * again, and seeds located again, only near blocks that have changed. */
#include "navigator/build/incremental_flood.h"

#include "base/int_map.h"
#include "measure/flood/flood.h"
#include "measure/portals/locate.h"

static bool is_clear_of(const BnIndex *changes, BnRect rect) {
    return !bn_index_meets(changes, bn_rect_grown(rect, BN_POCKET_RADIUS));
}

static BnPockets *gather_pockets(BnVariantBuild *build, const BnIndex *changes, BnWorker *worker) {
    BnGround *ground = build->ground;
    BnPockets *pockets = BN_NEW(&worker->scratch, BnPockets, ground->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        BnBlockWork *work = &ground->work[i];
        const BnBlockWork *before = build->before[i];
        if (before && before->pockets && is_clear_of(changes, ground->space.blocks[i].block.rect)) {
            work->pockets = bn_entry_ref(before->pockets);
        } else {
            work->pockets = bn_entry_new((BnHash){0});
            work->pockets->pockets =
                bn_find_pockets(&ground->space, i, &work->pockets->arena, &worker->scratch);
        }
        pockets[i] = work->pockets->pockets;
    }
    for (int i = 0; i < ground->n_work; i++)
        if (!build->before[i] || build->before[i]->pockets != ground->work[i].pockets)
            bn_thin_exits(&ground->space, pockets, i, &worker->scratch);
    return pockets;
}

/* For each unchanged block of the earlier ground: how far the indices of its cells have shifted. */
static int *find_shifts(const BnVariantBuild *build, BnArena *scratch) {
    const BnGround *ground = build->ground, *earlier = build->earlier;
    int *shifts = BN_NEW0(scratch, int, earlier->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        if (!build->before[i] || !bn_has_same_cells(build->before[i], &ground->work[i])) continue;
        ptrdiff_t old = build->before[i] - earlier->work;
        shifts[old] = ground->space.blocks[i].first_cell - earlier->space.blocks[old].first_cell;
    }
    return shifts;
}

static bool same_point(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static uint64_t key_of(BnVec3 point) {
    return bn_checksum(&point, sizeof point);
}

/* The index of this seed among the earlier ground's, or -1. Seeds mostly keep their order, so it
 * tries `guess` before it fills and searches `by_place`. */
static int find_earlier_seed(const BnGround *earlier, BnVec3 seed, int guess, BnIntMap *by_place,
                             BnArena *scratch) {
    if (guess < earlier->n_seeds && same_point(earlier->seeds[guess], seed)) return guess;
    for (int i = by_place->count; i < earlier->n_seeds; i++)
        bn_int_map_add(by_place, key_of(earlier->seeds[i]), i, scratch);
    const BnIntMapEntry *entry = bn_int_map_find(by_place, key_of(seed));
    return entry && same_point(earlier->seeds[entry->value], seed) ? entry->value : -1;
}

static void locate_seeds(BnVariantBuild *build, const BnIndex *changes, const BnVec3 *seeds,
                         int n_seeds, BnWorker *worker) {
    BnGround *ground = build->ground;
    const BnGround *earlier = build->earlier;
    const int *shifts = find_shifts(build, &worker->scratch);
    int *cells = BN_NEW(&worker->results, int, n_seeds);
    BnIntMap by_place = {0};
    for (int i = 0, guess = 0; i < n_seeds; i++, guess++) {
        int known = is_clear_of(changes, (BnRect){bn_xy(seeds[i]), bn_xy(seeds[i])})
                        ? find_earlier_seed(earlier, seeds[i], guess, &by_place, &worker->scratch)
                        : -1;
        if (known < 0) {
            cells[i] = bn_space_locate_in_air(&ground->space, seeds[i]);
            continue;
        }
        int old = earlier->seed_cells[guess = known];
        cells[i] = old < 0 ? old : old + shifts[earlier->space.block_of_cell[old]];
    }
    ground->seeds = BN_COPY(&worker->results, seeds, n_seeds);
    ground->seed_cells = cells;
    ground->n_seeds = n_seeds;
}

BnIncrementalFlood bn_flood_incrementally(BnVariantBuild *build, const BnVec3 *seeds, int n_seeds,
                                          const BnIndex *absent, BnWorker *worker) {
    const BnGround *ground = build->ground;
    if (!build->earlier || !n_seeds) return (BnIncrementalFlood){0};
    BnIndex changes = bn_find_changed_blocks(build, bn_has_same_cells, &worker->scratch);
    locate_seeds(build, &changes, seeds, n_seeds, worker);
    BnPocketFlood flood = {&ground->space, NULL, ground->seed_cells, n_seeds, absent, false};
    bool any_in_air = false;
    for (int i = 0; i < n_seeds; i++) {
        any_in_air |= ground->seed_cells[i] >= 0;
        flood.leaks |=
            ground->seed_cells[i] < 0 && bn_is_beyond_all(&ground->space, absent, seeds[i]);
    }
    if (!any_in_air && !flood.leaks && !absent->count) return (BnIncrementalFlood){0};
    flood.pockets = gather_pockets(build, &changes, worker);
    bool *inside = BN_NEW(&worker->results, bool, ground->space.n_cells);
    bool is_decided = bn_flood_pockets(&flood, inside, &worker->scratch);
    return (BnIncrementalFlood){is_decided ? inside : NULL, flood.leaks};
}
