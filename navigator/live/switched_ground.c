/* Makes a ground with its doors closed and its travel costs changed. The blocks that those touch
 * are cut again from their cells, and portals and patches are then renewed near them. It needs only
 * cells and fixtures, so it serves a loaded file as well as a scene. */
#include "measure/cells/cut.h"
#include "navigator/build/width_pool.h"
#include "navigator/ground/storage.h"
#include "navigator/live/switches.h"

/* A shape of a closed door, or of a room. */
typedef struct Part {
    BnVolume volume;
    BnHash
        change; /* a hash of how it differs from its default; 0 for a room with its default cost */
} Part;

typedef BN_LIST(const BnVolume *) Volumes;

typedef struct Switching {
    const BnGround *whole; /* the unswitched ground, with its fixtures */
    const BnSwitches *switches;
    BN_LIST(Part) parts;
    BnIndex index; /* of the parts */

    const BnGround *plain, *earlier; /* of the clip variant that is being made, which is `ground` */
    BnGround *ground;
    bool differs_from_plain, differs_from_earlier; /* in any clip variant */
    BnSurveyors *surveyors;
    BN_LIST(int) due; /* blocks */
    BN_LIST(BnRect) changes;
    BnBlock *blocks;
    const int *
        *origins; /* for each block that is cut again: the base cell that each cell came from */
} Switching;

static const BnHash no_change;

static void add_parts(Switching *switching, int index, BnWorker *worker) {
    const BnFixture *fixture = &switching->whole->fixtures[index];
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
        BnElementVolumes shapes = bn_element_volumes(&element, &switching->whole->summary.rules,
                                                     &worker->lasting, &worker->scratch);
        if (shapes.count)
            BN_PUSH(&worker->lasting, switching->parts, (Part){shapes.volumes[0], change});
    }
}

static void list_parts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    const BnFixture *fixtures = switching->whole->fixtures;
    int count = switching->whole->n_fixtures;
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

static BnEntry *borrow(BnEntry *entry) {
    return entry ? bn_entry_ref(entry) : NULL;
}

static BnArena *start_entry(BnEntry **place) {
    *place = bn_entry_new(no_change);
    return &(*place)->arena;
}

static void compare_views(Switching *switching, const BnGround *plain, const BnGround *earlier) {
    for (int i = 0; i < plain->space.n_blocks; i++) {
        BnHash change = change_at(switching, plain->space.blocks[i].block.rect);
        switching->differs_from_plain |= !bn_hashes_equal(change, no_change);
        switching->differs_from_earlier |= !bn_hashes_equal(change, work_of(earlier, i).switched);
    }
}

static bool is_cut_again(const Switching *switching, int block) {
    return !bn_hashes_equal(switching->ground->work[block].switched,
                            work_of(switching->earlier, block).switched);
}

static void plan_cuts(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    switching->blocks = BN_NEW(&worker->lasting, BnBlock, ground->n_work);
    switching->origins = BN_NEW0(&worker->lasting, const int *, ground->n_work);
    switching->due.count = switching->changes.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnRect rect = switching->plain->space.blocks[i].block.rect;
        ground->work[i].switched = change_at(switching, rect);
        if (is_cut_again(switching, i)) {
            BN_PUSH(&worker->lasting, switching->due, i);
            BN_PUSH(&worker->lasting, switching->changes, rect);
        } else {
            switching->blocks[i] = switching->earlier->space.blocks[i].block;
            ground->work[i].cut = borrow(work_of(switching->earlier, i).cut);
        }
    }
}

static void cut_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->due.at[job];
    BnBlock plain = switching->plain->space.blocks[index].block;
    Volumes volumes = volumes_at(switching, plain.rect, &worker->scratch);
    BnArena *arena = start_entry(&switching->ground->work[index].cut);
    switching->blocks[index] = bn_recut_block(plain, volumes.at, volumes.count,
                                              &switching->origins[index], arena, &worker->scratch);
}

static const bool *inherit_inside(const Switching *switching, BnArena *arena) {
    const BnSpace *space = &switching->ground->space;
    bool *inside = BN_NEW(arena, bool, space->n_cells);
    for (int i = 0; i < space->n_blocks; i++) {
        const int *origins = switching->origins[i];
        const BnGround *from = is_cut_again(switching, i) ? switching->plain : switching->earlier;
        const bool *known = from->inside + from->space.blocks[i].first_cell;
        for (int k = 0; k < space->blocks[i].block.n_cells; k++)
            inside[space->blocks[i].first_cell + k] = known[origins ? origins[k] : k];
    }
    return inside;
}

static void plan_portals(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    ground->space = bn_space_of(switching->blocks, ground->n_work, &worker->results);
    ground->inside = inherit_inside(switching, &worker->results);
    switching->due.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnSpaceBlock *block = &ground->space.blocks[i];
        bool is_due = false;
        for (int k = 0; k < block->n_neighbours; k++)
            is_due |= is_cut_again(switching, block->neighbours[k]);
        if (is_due) {
            BN_PUSH(&worker->lasting, switching->due, i);
        } else {
            block->portals = switching->earlier->space.blocks[i].portals;
            ground->work[i].portals = borrow(work_of(switching->earlier, i).portals);
        }
    }
}

static void connect_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->due.at[job];
    BnSpace *space = &switching->ground->space;
    BnArena *arena = start_entry(&switching->ground->work[index].portals);
    space->blocks[index].portals = bn_space_find_portals(space, index, arena, &worker->scratch);
}

/* A file does not store what its patches depend on, so its first switch measures the width of every
 * block. */
static void plan_patches(void *context, int job G_GNUC_UNUSED, BnWorker *worker) {
    Switching *switching = context;
    BnGround *ground = switching->ground;
    BnIndex changes =
        bn_index_build(switching->changes.at, switching->changes.count, &worker->scratch);
    switching->due.count = 0;
    for (int i = 0; i < ground->n_work; i++) {
        BnEntry *before = work_of(switching->earlier, i).patches;
        if (before && !is_cut_again(switching, i) &&
            !bn_index_meets(&changes, before->patches.dependency_rect))
            ground->work[i].patches = bn_entry_ref(before);
        else
            BN_PUSH(&worker->lasting, switching->due, i);
    }
    bn_surveyors_turn_to(switching->surveyors, ground, worker);
}

static void survey_block(void *context, int job, BnWorker *worker) {
    Switching *switching = context;
    int index = switching->due.at[job];
    BnBlockWork *work = &switching->ground->work[index];
    BnArena *arena = start_entry(&work->patches);
    work->patches->patches = bn_make_patches(bn_surveyor_of(switching->surveyors, worker), index,
                                             switching->ground->inside, arena);
}

static BnGround *switch_view(Switching *switching, const BnGround *plain, const BnGround *earlier,
                             BnParallel *parallel) {
    BnGround *ground = switching->ground = bn_ground_new();
    ground->summary = plain->summary;
    ground->rides = plain->rides;
    ground->n_rides = plain->n_rides;
    ground->n_work = plain->space.n_blocks;
    ground->work = g_new0(BnBlockWork, ground->n_work);
    switching->plain = plain;
    switching->earlier = earlier;
    switching->surveyors = bn_surveyors_new(parallel->n_workers, false);
    BnJob *const stages[][2] = {
        {plan_cuts, cut_block}, {plan_portals, connect_block}, {plan_patches, survey_block}};
    for (size_t i = 0; i < G_N_ELEMENTS(stages); i++) {
        bn_parallel_for(parallel, stages[i][0], switching, 1, 0);
        bn_parallel_for(parallel, stages[i][1], switching, switching->due.count, 0);
    }
    bn_surveyors_free(switching->surveyors);
    for (int i = 0; i < parallel->n_workers; i++)
        bn_arena_adopt(&ground->arena, &parallel->workers[i].results);
    return ground;
}

static BnGround *switch_views(Switching *switching, BnGround *plain, BnGround *earlier,
                              BnParallel *parallel) {
    bn_parallel_for(parallel, list_parts, switching, 1, 0);
    compare_views(switching, plain, earlier);
    for (int set = 0; set < BN_N_CLIP_SETS; set++)
        if (plain->views[set]) compare_views(switching, plain->views[set], earlier->views[set]);
    if (!switching->differs_from_plain) return bn_ground_ref(plain);
    if (!switching->differs_from_earlier) return bn_ground_ref(earlier);
    BnGround *ground = switch_view(switching, plain, earlier, parallel);
    ground->plain = bn_ground_ref(plain);
    ground->fixtures = plain->fixtures;
    ground->n_fixtures = plain->n_fixtures;
    ground->unsuited = plain->unsuited;
    memcpy(ground->view_of, plain->view_of, sizeof ground->view_of);
    for (int set = 0; set < BN_N_CLIP_SETS; set++)
        if (plain->views[set])
            ground->views[set] =
                switch_view(switching, plain->views[set], earlier->views[set], parallel);
    return ground;
}

BnGround *bn_ground_switched(BnGround *plain, BnGround *earlier, const BnSwitches *switches,
                             int threads, GError **error) {
    BnParallel parallel;
    bn_parallel_init(&parallel, threads, BN_NEVER_CANCEL, BN_NO_PROGRESS);
    Switching switching = {.whole = plain, .switches = switches};
    g_autoptr(BnGround) ground =
        switch_views(&switching, plain, earlier ? earlier : plain, &parallel);
    bool done = bn_check_measuring(&parallel, error) && bn_ground_finish(ground, error);
    bn_parallel_clear(&parallel);
    return done ? g_steal_pointer(&ground) : NULL;
}
