/* Flood fills the cells by breadth-first search from the seeds. If it reaches the void, the
 * search's parent links give the trail of the leak, as in a map compiler's point file. */
#include "measure/flood/flood.h"

#include "base/work.h"
#include "measure/flood/airflow.h"
#include "measure/portals/locate.h"

/* u. How far a leak's trail is drawn beyond the hole, and above the floors on its way. */
#define TRAIL_MARGIN 32.0

/* An entry in the search's queue. */
typedef struct Step {
    int cell;
    int before;             /* the step that led here, or -1 - the seed's index */
    const BnPortal *portal; /* of that step's cell */
} Step;

typedef struct Flooder {
    const BnSpace *space;
    bool *inside;
    Step *steps;
    int n_steps;
    BnBeamLog *log;
    int current; /* the step that is being expanded */
} Flooder;

static void enqueue(Flooder *flooder, Step step) {
    if (flooder->inside[step.cell]) return;
    flooder->inside[step.cell] = true;
    flooder->steps[flooder->n_steps++] = step;
}

static void visit(void *user, int to, const BnPortal *portal) {
    Flooder *flooder = user;
    if (flooder->inside[to]) return;
    if (bn_space_cell(flooder->space, to)->hairline)
        flooder->inside[to] = true;
    else
        enqueue(flooder, (Step){to, flooder->current, portal});
}

static void spread(Flooder *flooder, int from) {
    bn_spend_ticks(20);
    flooder->current = from;
    bn_follow_air(flooder->space, flooder->steps[from].cell, flooder->log, visit, flooder);
}

/* The middle of the portal by which a step was made, and the heights that are open there. */
static BnVec2 crossing(const Flooder *flooder, Step step, BnRange *open) {
    const BnCell *from = bn_space_cell(flooder->space, flooder->steps[step.before].cell);
    const BnCell *to = bn_space_cell(flooder->space, step.cell);
    BnSegment portal = bn_portal_segment(from, step.portal);
    BnVec2 at = bn_mix2(portal.a, portal.b, 0.5);
    *open = (BnRange){bn_max(bn_field_at(from->floor, at), bn_field_at(to->floor, at)),
                      bn_min(bn_field_at(from->ceiling, at), bn_field_at(to->ceiling, at))};
    return at;
}

/* For a seed right under a hole or over one: the range from the lowest floor to the highest ceiling
 * beside its cell, which is about where the missing brush was. */
static BnRange heights_beside(const BnSpace *space, int cell, double z) {
    BnRange heights = {z, z};
    BnCellPortals portals = bn_space_portals(space, cell);
    for (int i = 0; i < portals.count; i++) {
        const BnCell *beside = bn_space_cell(space, bn_space_beyond(space, cell, &portals.at[i]));
        BnVec2 at = bn_portal_segment(bn_space_cell(space, cell), &portals.at[i]).a;
        double floor = bn_cell_has_abyss(beside) ? z : bn_field_at(beside->floor, at);
        double ceiling = bn_cell_has_sky(beside) ? floor : bn_field_at(beside->ceiling, at);
        heights = bn_range_hull(heights, (BnRange){floor, ceiling});
    }
    return heights;
}

/* Makes the trail from a seed to the step `last`. Each leg lies within one convex cell, so the
 * trail passes through no solid. */
static void trace_leak(const Flooder *flooder, int last, const BnVec3 *seeds, BnArena *arena,
                       BnFlood *flood) {
    int n_portals = 0, first = last;
    for (; flooder->steps[first].before >= 0; first = flooder->steps[first].before) n_portals++;
    flood->leaking_seed = -1 - flooder->steps[first].before;
    BnVec3 *trail = BN_NEW(arena, BnVec3, n_portals + 3);
    trail[0] = seeds[flood->leaking_seed];
    BnRange open, last_open = heights_beside(flooder->space, flooder->steps[last].cell, trail[0].z);
    for (int i = n_portals, at = last; i > 0; i--, at = flooder->steps[at].before) {
        BnVec2 point = crossing(flooder, flooder->steps[at], &open);
        trail[i] = bn_with_z(point, bn_min(open.low + TRAIL_MARGIN, bn_range_middle(open)));
        if (at == last) last_open = open;
    }
    const BnCell *cell = bn_space_cell(flooder->space, flooder->steps[last].cell);
    BnVec2 entry = bn_xy(trail[n_portals]), centre = bn_polygon_centre(cell->shape);
    double fraction = n_portals ? bn_min(1, TRAIL_MARGIN / bn_distance2(entry, centre)) : 0;
    BnVec2 exit = bn_mix2(entry, centre, fraction);
    bool upwards = bn_cell_has_sky(cell);
    flood->hole = bn_with_z(exit, upwards ? last_open.high : last_open.low);
    /* Open both above and below, so the air left through a wall. */
    if (upwards && bn_cell_has_abyss(cell)) flood->hole = trail[n_portals];
    trail[n_portals + 1] = flood->hole;
    trail[n_portals + 2] = bn_with_z(exit, flood->hole.z + (upwards ? 1 : -1) * TRAIL_MARGIN);
    flood->trail = trail;
    flood->n_trail = n_portals + 3;
}

/* Floods every void cell. They are all connected, around the map's edge if not otherwise. */
static void flood_the_void(Flooder *flooder) {
    for (int i = 0; i < flooder->space->n_cells; i++) {
        const BnCell *cell = bn_space_cell(flooder->space, i);
        if (bn_cell_is_void(cell)) enqueue(flooder, (Step){.cell = i});
    }
}

static void spread_from(Flooder *flooder, int first) {
    for (int i = first; i < flooder->n_steps; i++) spread(flooder, i);
}

/* Floods the air that touches an absent tile, unless a separate flood from the void gets there. */
static void flood_from_absent(Flooder *flooder, const BnIndex *absent, BnArena *scratch) {
    const BnSpace *space = flooder->space;
    Flooder outside = {space, BN_NEW0(scratch, bool, space->n_cells),
                       BN_NEW(scratch, Step, space->n_cells), .log = flooder->log};
    flood_the_void(&outside);
    spread_from(&outside, 0);
    int first = flooder->n_steps;
    for (int i = 0; i < space->n_cells; i++) {
        const BnCell *cell = bn_space_cell(space, i);
        if (!outside.inside[i] && !cell->hairline && bn_index_next(absent, cell->rect, 0) >= 0)
            enqueue(flooder, (Step){.cell = i});
    }
    spread_from(flooder, first);
}

static Flooder flooder_of(const BnSpace *space, BnArena *arena, BnArena *scratch) {
    return (Flooder){space, BN_NEW0(arena, bool, space->n_cells),
                     BN_NEW(scratch, Step, space->n_cells), .log = BN_NEW(scratch, BnBeamLog, 1)};
}

bool bn_is_beyond_all(const BnSpace *space, const BnIndex *absent, BnVec3 point) {
    BnRect point_rect = {bn_xy(point), bn_xy(point)};
    return !bn_index_meets(&space->index, point_rect) && !bn_index_meets(absent, point_rect);
}

static BnFlood enqueue_seeds(Flooder *flooder, const BnVec3 *seeds, int n_seeds,
                             const BnIndex *absent, BnArena *arena) {
    BnFlood flood = {.inside = flooder->inside, .leaking_seed = -1};
    for (int i = 0; i < n_seeds; i++) {
        int cell = bn_space_locate_in_air(flooder->space, seeds[i]);
        bool beyond_all = cell < 0 && bn_is_beyond_all(flooder->space, absent, seeds[i]);
        flood.n_seeds_in_air += cell >= 0 || beyond_all;
        if (cell >= 0) enqueue(flooder, (Step){cell, -1 - i, NULL});
        if (beyond_all && flood.leaking_seed < 0) {
            BnVec3 trail[] = {seeds[i], bn_add3(seeds[i], (BnVec3){0, 0, TRAIL_MARGIN})};
            flood = (BnFlood){flood.inside, flood.n_seeds_in_air, i, BN_COPY(arena, trail, 2), 2,
                              seeds[i]};
        }
    }
    return flood;
}

/* Spreads until the flood has a leak, or has filled all that it can. Returns the next step. */
static int spread_to_leak(Flooder *flooder, const BnVec3 *seeds, BnArena *arena, BnFlood *flood) {
    int next = 0;
    for (; flood->leaking_seed < 0 && next < flooder->n_steps; next++) {
        if (bn_cell_is_void(bn_space_cell(flooder->space, flooder->steps[next].cell)))
            trace_leak(flooder, next, seeds, arena, flood);
        spread(flooder, next);
    }
    return next;
}

BnFlood bn_flood(const BnSpace *space, const BnVec3 *seeds, int n_seeds, const BnIndex *absent,
                 BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Flooder flooder = flooder_of(space, arena, scratch);
    BnFlood flood = enqueue_seeds(&flooder, seeds, n_seeds, absent, arena);
    if (!n_seeds || (!flood.n_seeds_in_air && !absent->count))
        memset(flooder.inside, true, (size_t)space->n_cells);
    int next = spread_to_leak(&flooder, seeds, arena, &flood);
    if (flood.leaking_seed >= 0) flood_the_void(&flooder);
    spread_from(&flooder, next);
    if (n_seeds && absent->count) flood_from_absent(&flooder, absent, scratch);
    for (int i = 0; i < space->n_blocks; i++) bn_flood_platforms(space, i, flooder.inside);
    bn_arena_rewind(scratch, mark);
    return flood;
}

BnFlood bn_find_leak(const BnSpace *space, const BnVec3 *seeds, int n_seeds, const BnIndex *absent,
                     BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Flooder flooder = flooder_of(space, scratch, scratch);
    BnFlood flood = enqueue_seeds(&flooder, seeds, n_seeds, absent, arena);
    spread_to_leak(&flooder, seeds, arena, &flood);
    bn_arena_rewind(scratch, mark);
    flood.inside = NULL;
    return flood;
}
