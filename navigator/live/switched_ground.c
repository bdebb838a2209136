/* Makes a ground with its doors closed and its travel costs changed. The blocks that those touch
 * are cut again from their cells, and portals are then renewed near them. It needs only
 * cells and fixtures, so it serves a loaded file as well as a scene. */
#include "navigator/live/switched_ground.h"

#include "measure/cells/cut.h"
#include "navigator/ground/storage.h"
#include "navigator/task.h"

/* A shape of a closed door, or of a room. */
typedef struct Part {
    BnVolume volume;
    BnHash change; /* a hash of its shape and state; 0 for a room with its default cost */
} Part;

typedef BN_LIST(const BnVolume *) Volumes;

typedef struct Switching {
    const BnGround *root; /* the unswitched ground, with its fixtures */
    const BnSwitches *switches;
    BN_LIST(Part) parts;
    BnIndex index; /* of the parts */

    const BnGround *base, *earlier; /* of the clip variant that is being made, which is `ground` */
    BnGround *ground;
    BN_LIST(int) pending; /* blocks */
    BnBlock *blocks;
    const bool **inside; /* for each block, the flags of its cells */
} Switching;

static const BnHash no_change;

static void add_parts(Switching *switching, int index, BnWorker *worker) {
    const BnFixture *fixture = &switching->root->fixtures[index];
    double cost = bn_fixture_cost(fixture, switching->switches);
    bool is_room = fixture->kind == BN_FIXTURE_ROOM;
    bool is_default = is_room && cost == fixture->travel_cost;
    for (int i = 0; i < fixture->n_shapes; i++) {
        const BnFixtureShape *shape = &fixture->shapes[i];
        BnElementKind of_door = shape->is_away ? BN_ELEMENT_PLATFORM : BN_ELEMENT_SOLID;
        BnElement element = {is_room ? BN_ELEMENT_ROOM : of_door, shape->n_planes, shape->planes,
                             BN_SOURCE_DETAIL, .travel_cost = cost};
        BnElementVolumes shapes = bn_element_volumes(&element, &switching->root->summary.rules,
                                                     &worker->lasting, &worker->scratch);
        if (!shapes.count) continue;
        BnHash change =
            bn_hash_both(bn_hash((double[]){element.kind, cost}, 2 * sizeof(double)),
                         bn_hash(shape->planes, (size_t)shape->n_planes * sizeof *shape->planes));
        BN_PUSH(&worker->lasting, switching->parts,
                (Part){shapes.volumes[0], is_default ? no_change : change});
    }
}

static void list_parts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    const BnFixture *fixtures = switching->root->fixtures;
    int count = switching->root->n_fixtures;
    bool costs_differ = false;
    for (int i = 0; i < count; i++)
        costs_differ |=
            fixtures[i].kind == BN_FIXTURE_ROOM &&
            bn_fixture_cost(&fixtures[i], switching->switches) != fixtures[i].travel_cost;
    for (int i = 0; i < count; i++)
        if (fixtures[i].kind == BN_FIXTURE_ROOM
                ? costs_differ
                : bn_switch_of(switching->switches, fixtures[i].id).is_closed)
            add_parts(switching, i, worker);
    BnRect *rects = BN_NEW(&worker->lasting, BnRect, switching->parts.count);
    for (int i = 0; i < switching->parts.count; i++)
        rects[i] = bn_box_rect(switching->parts.at[i].volume.bounds);
    switching->index = bn_index_build(rects, switching->parts.count, &worker->lasting);
}

static bool is_changed(const Part *part) {
    return !bn_hashes_equal(part->change, no_change);
}

static BnHash change_at(const Switching *switching, BnRect block) {
    BnHash change = no_change;
    BN_INDEX_EACH (i, &switching->index, block)
        if (is_changed(&switching->parts.at[i]))
            change = bn_hash_both(change, switching->parts.at[i].change);
    return change;
}

/* The volumes to cut a block with. Rooms are included only if a cost there has changed, and then
 * all of them, since the last one wins. */
static Volumes volumes_at(const Switching *switching, BnRect block, BnArena *scratch) {
    const Part *parts = switching->parts.at;
    bool costs_differ = false;
    BN_INDEX_EACH (i, &switching->index, block)
        costs_differ |= parts[i].volume.kind == BN_ELEMENT_ROOM && is_changed(&parts[i]);
    Volumes volumes = {0};
    BN_INDEX_EACH (i, &switching->index, block)
        if (costs_differ || parts[i].volume.kind != BN_ELEMENT_ROOM)
            BN_PUSH(scratch, volumes, &parts[i].volume);
    return volumes;
}

static bool touches_a_block(const Switching *switching) {
    for (const Part *part = switching->parts.at;
         part < switching->parts.at + switching->parts.count; part++)
        if (is_changed(part) &&
            bn_index_meets(&switching->root->space.index, bn_box_rect(part->volume.bounds)))
            return true;
    return false;
}

/* The block of the earlier ground that lies where this one does, or -1. */
static int earlier_block(const Switching *switching, int block) {
    const BnGround *earlier = switching->earlier;
    return earlier && earlier->n_work
               ? bn_space_find_block(&earlier->space,
                                     switching->base->space.blocks[block].block.rect, block)
               : -1;
}

/* Takes an entry of the earlier ground if it has this key. Otherwise starts one, and lists the
 * block as pending. */
static bool reuse_entry(Switching *switching, int block, BnEntry **slot, BnEntry *before,
                        BnHash key, BnWorker *worker) {
    bool is_same = before && bn_hashes_equal(before->key, key);
    *slot = is_same ? bn_entry_ref(before) : bn_entry_new(key);
    if (!is_same) BN_PUSH(&worker->lasting, switching->pending, block);
    return is_same;
}

static void take_cells(Switching *switching, int block, const BnGround *from, int index) {
    switching->blocks[block] = from->space.blocks[index].block;
    switching->inside[block] = from->inside + from->space.blocks[index].first_cell;
}

static void schedule_cut(Switching *switching, int block, BnWorker *worker) {
    const BnGround *base = switching->base, *earlier = switching->earlier;
    BnEntry **slot = &switching->ground->work[block].cut;
    BnHash change = change_at(switching, base->space.blocks[block].block.rect);
    take_cells(switching, block, base, block);
    if (bn_hashes_equal(change, no_change)) {
        if (base->n_work && base->work[block].cut) *slot = bn_entry_ref(base->work[block].cut);
        return;
    }
    int old = earlier_block(switching, block);
    BnHash key = bn_hash_both(bn_ground_flooded_key(base, block), change);
    if (reuse_entry(switching, block, slot, old < 0 ? NULL : earlier->work[old].cut, key, worker))
        take_cells(switching, block, earlier, old);
}

static void schedule_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    int count = switching->ground->n_work;
    switching->blocks = BN_NEW(&worker->lasting, BnBlock, count);
    switching->inside = BN_NEW(&worker->lasting, const bool *, count);
    switching->pending.count = 0;
    for (int i = 0; i < count; i++) schedule_cut(switching, i, worker);
}

static void cut_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->pending.at[job];
    BnEntry *cut = switching->ground->work[index].cut;
    BnBlock base = switching->blocks[index];
    Volumes volumes = volumes_at(switching, base.rect, &worker->scratch);
    const int *origins;
    cut->block =
        bn_recut_block(base, volumes.at, volumes.count, &origins, &cut->arena, &worker->scratch);
    bool *inside = BN_NEW(&worker->lasting, bool, cut->block.n_cells);
    for (int i = 0; i < cut->block.n_cells; i++) inside[i] = switching->inside[index][origins[i]];
    switching->blocks[index] = cut->block;
    switching->inside[index] = inside;
}

static void join_blocks(Switching *switching, BnArena *arena, BnArena *scratch) {
    BnGround *ground = switching->ground;
    ground->space =
        bn_space_after(&switching->base->space, switching->blocks, ground->n_work, arena, scratch);
    bool *inside = BN_NEW(arena, bool, ground->space.n_cells);
    ground->inside = inside;
    for (int i = 0; i < ground->n_work; i++)
        for (int k = 0; k < switching->blocks[i].n_cells; k++) *inside++ = switching->inside[i][k];
}

static bool is_beside_a_change(const Switching *switching, const BnSpaceBlock *block) {
    for (const int *other = block->neighbours; other < block->neighbours + block->n_neighbours;
         other++)
        if (!bn_hashes_equal(bn_ground_cells_key(switching->ground, *other),
                             bn_ground_cells_key(switching->base, *other)))
            return true;
    return false;
}

static void schedule_connection(Switching *switching, int index, BnWorker *worker) {
    BnGround *ground = switching->ground;
    BnSpaceBlock *block = &ground->space.blocks[index];
    block->portals = switching->base->space.blocks[index].portals;
    if (!is_beside_a_change(switching, block)) return;
    BnHash key = no_change;
    for (int i = 0; i < block->n_neighbours; i++)
        key = bn_hash_both(key, bn_ground_cells_key(ground, block->neighbours[i]));
    int old = earlier_block(switching, index);
    BnEntry *before = old < 0 ? NULL : switching->earlier->work[old].portals;
    if (reuse_entry(switching, index, &ground->work[index].portals, before, key, worker))
        block->portals = ground->work[index].portals->portals;
}

static void schedule_portals(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    join_blocks(switching, &worker->results, &worker->scratch);
    switching->pending.count = 0;
    for (int i = 0; i < switching->ground->n_work; i++) schedule_connection(switching, i, worker);
}

static void connect_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->pending.at[job];
    BnSpace *space = &switching->ground->space;
    BnEntry *entry = switching->ground->work[index].portals;
    entry->portals = bn_space_find_portals(space, index, NULL, &entry->arena, &worker->scratch);
    space->blocks[index].portals = entry->portals;
}

static void switch_variant(Switching *switching, BnParallel *parallel) {
    switching->ground->lacks_patches = true;
    bn_parallel_for(parallel, schedule_cuts, switching, 1, 0);
    bn_parallel_for(parallel, cut_block, switching, switching->pending.count, 0);
    bn_parallel_for(parallel, schedule_portals, switching, 1, 0);
    bn_parallel_for(parallel, connect_block, switching, switching->pending.count, 0);
    for (int i = 0; i < parallel->n_workers; i++)
        bn_arena_adopt(&switching->ground->arena, &parallel->workers[i].results);
}

/* Each clip variant reuses blocks from its earlier self, or else from the first variant. */
static BnGround *switch_variants(Switching *switching, BnGround *base, BnGround *earlier,
                                 BnParallel *parallel) {
    BnGround *ground = bn_ground_derive(base);
    for (int i = 0; i < BN_N_CLIP_SETS; i++) {
        if (i && !base->variants[i]) continue;
        switching->base = bn_ground_variant(base, i);
        switching->ground = bn_ground_variant(ground, i);
        switching->earlier = earlier ? bn_ground_variant(earlier, i) : NULL;
        if (i && !switching->earlier) switching->earlier = ground;
        switch_variant(switching, parallel);
    }
    return ground;
}

BnGround *bn_ground_switched(BnGround *base, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error) {
    BnParallel parallel;
    bn_parallel_init(&parallel, threads, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    Switching switching = {.root = base, .switches = switches};
    bn_parallel_for(&parallel, list_parts, &switching, 1, 0);
    bool is_touched = touches_a_block(&switching);
    if (is_touched && !bn_ground_unpack_variants(base, NULL)) parallel.out_of_memory = true;
    g_autoptr(BnGround) ground = is_touched && !bn_parallel_failed(&parallel)
                                     ? switch_variants(&switching, base, earlier, &parallel)
                                     : bn_ground_ref(base);
    bool done = bn_check_measuring(&parallel, error);
    bn_parallel_clear(&parallel);
    return done ? g_steal_pointer(&ground) : NULL;
}
