/* Makes a ground with its doors closed and its travel costs changed. The blocks that those touch
 * are cut again from their cells, and portals and patches are then renewed near them. It needs only
 * cells and fixtures, so it serves a loaded file as well as a scene. */
#include "navigator/live/switched_ground.h"

#include "measure/cells/cut.h"
#include "navigator/build/width_pool.h"
#include "navigator/ground/storage.h"

/* A shape of a closed door, or of a room. */
typedef struct Part {
    BnVolume volume;
    BnHash
        change; /* a hash of how it differs from its default; 0 for a room with its default cost */
} Part;

typedef BN_LIST(const BnVolume *) Volumes;

typedef struct Switching {
    const BnGround *root; /* the unswitched ground, with its fixtures */
    const BnSwitches *switches;
    BN_LIST(Part) parts;
    BnIndex index; /* of the parts */

    const BnGround *base, *earlier; /* of the clip variant that is being made, which is `ground` */
    BnGround *ground;
    bool differs_from_plain, differs_from_earlier; /* in any clip variant */
    BnWidthPool *width_pool;
    BN_LIST(int) pending; /* blocks */
    BN_LIST(BnRect) changes;
    BnBlock *blocks;
    const int *
        *origins; /* for each block that is cut again: the base cell that each cell came from */
} Switching;

static const BnHash no_change;

static void add_parts(Switching *switching, int index, BnWorker *worker) {
    const BnFixture *fixture = &switching->root->fixtures[index];
    double cost = bn_fixture_cost(fixture, switching->switches);
    bool is_room = fixture->kind == BN_FIXTURE_ROOM;
    BnHash change = is_room && cost == fixture->travel_cost
                        ? no_change
                        : bn_hash((double[]){index, cost}, 2 * sizeof(double));
    for (int i = 0; i < fixture->n_shapes; i++) {
        const BnFixtureShape *shape = &fixture->shapes[i];
        BnElementKind of_door = shape->is_away ? BN_ELEMENT_PLATFORM : BN_ELEMENT_SOLID;
        BnElement element = {is_room ? BN_ELEMENT_ROOM : of_door, shape->n_planes, shape->planes,
                             BN_SOURCE_DETAIL, .travel_cost = cost};
        BnElementVolumes shapes = bn_element_volumes(&element, &switching->root->summary.rules,
                                                     &worker->lasting, &worker->scratch);
        if (shapes.count)
            BN_PUSH(&worker->lasting, switching->parts, (Part){shapes.volumes[0], change});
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

static BnBlockWork work_of(const BnGround *ground, int block) {
    return block < ground->n_work ? ground->work[block] : (BnBlockWork){0};
}

static BnEntry *ref_or_null(BnEntry *entry) {
    return entry ? bn_entry_ref(entry) : NULL;
}

static BnArena *start_entry(BnEntry **slot) {
    *slot = bn_entry_new(no_change);
    return &(*slot)->arena;
}

static void compare_variants(Switching *switching, const BnGround *base, const BnGround *earlier) {
    for (int i = 0; i < base->space.n_blocks; i++) {
        BnHash change = change_at(switching, base->space.blocks[i].block.rect);
        switching->differs_from_plain |= !bn_hashes_equal(change, no_change);
        switching->differs_from_earlier |= !bn_hashes_equal(change, work_of(earlier, i).switched);
    }
}

static bool is_cut_again(const Switching *switching, int block) {
    return !bn_hashes_equal(switching->ground->work[block].switched,
                            work_of(switching->earlier, block).switched);
}

static void schedule_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    switching->blocks = BN_NEW(&worker->lasting, BnBlock, ground->n_work);
    switching->origins = BN_NEW0(&worker->lasting, const int *, ground->n_work);
    switching->pending.count = switching->changes.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnRect rect = switching->base->space.blocks[i].block.rect;
        ground->work[i].switched = change_at(switching, rect);
        if (is_cut_again(switching, i)) {
            BN_PUSH(&worker->lasting, switching->pending, i);
            BN_PUSH(&worker->lasting, switching->changes, rect);
        } else {
            switching->blocks[i] = switching->earlier->space.blocks[i].block;
            ground->work[i].cut = ref_or_null(work_of(switching->earlier, i).cut);
        }
    }
}

static void cut_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->pending.at[job];
    BnBlock base = switching->base->space.blocks[index].block;
    Volumes volumes = volumes_at(switching, base.rect, &worker->scratch);
    BnArena *arena = start_entry(&switching->ground->work[index].cut);
    switching->blocks[index] = bn_recut_block(base, volumes.at, volumes.count,
                                              &switching->origins[index], arena, &worker->scratch);
}

static const bool *inherit_inside(const Switching *switching, BnArena *arena) {
    const BnSpace *space = &switching->ground->space;
    bool *inside = BN_NEW(arena, bool, space->n_cells);
    for (int i = 0; i < space->n_blocks; i++) {
        const int *origins = switching->origins[i];
        const BnGround *from = is_cut_again(switching, i) ? switching->base : switching->earlier;
        const bool *known = from->inside + from->space.blocks[i].first_cell;
        for (int k = 0; k < space->blocks[i].block.n_cells; k++)
            inside[space->blocks[i].first_cell + k] = known[origins ? origins[k] : k];
    }
    return inside;
}

static void schedule_portals(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    ground->space = bn_space_of(switching->blocks, ground->n_work, &worker->results);
    ground->inside = inherit_inside(switching, &worker->results);
    switching->pending.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnSpaceBlock *block = &ground->space.blocks[i];
        bool is_pending = false;
        for (int k = 0; k < block->n_neighbours; k++)
            is_pending |= is_cut_again(switching, block->neighbours[k]);
        if (is_pending) {
            BN_PUSH(&worker->lasting, switching->pending, i);
        } else {
            block->portals = switching->earlier->space.blocks[i].portals;
            ground->work[i].portals = ref_or_null(work_of(switching->earlier, i).portals);
        }
    }
}

static void connect_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->pending.at[job];
    BnSpace *space = &switching->ground->space;
    BnArena *arena = start_entry(&switching->ground->work[index].portals);
    space->blocks[index].portals = bn_space_find_portals(space, index, arena, &worker->scratch);
}

/* A file does not store what its patches depend on, so its first switch measures the width of every
 * block. */
static void schedule_patches(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    BnIndex changes =
        bn_index_build(switching->changes.at, switching->changes.count, &worker->scratch);
    switching->pending.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnEntry *before = work_of(switching->earlier, i).patches;
        if (before && !is_cut_again(switching, i) &&
            !bn_index_meets(&changes, before->patches.dependency_rect))
            ground->work[i].patches = bn_entry_ref(before);
        else
            BN_PUSH(&worker->lasting, switching->pending, i);
    }
    bn_width_pool_set_ground(switching->width_pool, ground, worker);
}

static void make_block_patches(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->pending.at[job];
    BnBlockWork *work = &switching->ground->work[index];
    BnArena *arena = start_entry(&work->patches);
    work->patches->patches = bn_make_patches(bn_width_pool_context(switching->width_pool, worker),
                                             index, switching->ground->inside, arena);
}

static BnGround *switch_variant(Switching *switching, const BnGround *base, const BnGround *earlier,
                                BnParallel *parallel) {
    BnGround *ground = switching->ground = bn_ground_new();
    ground->summary = base->summary;
    ground->entity_links = base->entity_links;
    ground->n_entity_links = base->n_entity_links;
    ground->n_work = base->space.n_blocks;
    ground->work = g_new0(BnBlockWork, ground->n_work);
    switching->base = base;
    switching->earlier = earlier;
    switching->width_pool = bn_width_pool_new(parallel->n_workers, false);
    BnJob *const stages[][2] = {{schedule_cuts, cut_block},
                                {schedule_portals, connect_block},
                                {schedule_patches, make_block_patches}};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        bn_parallel_for(parallel, stages[i][0], switching, 1, 0);
        bn_parallel_for(parallel, stages[i][1], switching, switching->pending.count, 0);
    }
    bn_width_pool_free(switching->width_pool);
    for (int i = 0; i < parallel->n_workers; i++)
        bn_arena_adopt(&ground->arena, &parallel->workers[i].results);
    return ground;
}

static BnGround *switch_variants(Switching *switching, BnGround *base, BnGround *earlier,
                                 BnParallel *parallel) {
    bn_parallel_for(parallel, list_parts, switching, 1, 0);
    compare_variants(switching, base, earlier);
    for (int set = 0; set < BN_N_CLIP_SETS; set++)
        if (base->variants[set])
            compare_variants(switching, base->variants[set], earlier->variants[set]);
    if (!switching->differs_from_plain) return bn_ground_ref(base);
    if (!switching->differs_from_earlier) return bn_ground_ref(earlier);
    BnGround *ground = switch_variant(switching, base, earlier, parallel);
    ground->base = bn_ground_ref(base);
    ground->fixtures = base->fixtures;
    ground->n_fixtures = base->n_fixtures;
    ground->unsuited = base->unsuited;
    memcpy(ground->variant_of, base->variant_of, sizeof ground->variant_of);
    for (int set = 0; set < BN_N_CLIP_SETS; set++)
        if (base->variants[set])
            ground->variants[set] =
                switch_variant(switching, base->variants[set], earlier->variants[set], parallel);
    return ground;
}

BnGround *bn_ground_switched(BnGround *base, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error) {
    BnParallel parallel;
    bn_parallel_init(&parallel, threads, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    Switching switching = {.root = base, .switches = switches};
    g_autoptr(BnGround) ground =
        switch_variants(&switching, base, earlier ? earlier : base, &parallel);
    bool done = bn_check_measuring(&parallel, error) && bn_ground_finish(ground, error);
    bn_parallel_clear(&parallel);
    return done ? g_steal_pointer(&ground) : NULL;
}
