/* Makes a block's patches in three steps. It collects the necks of every site that faces the block
 * (measure/width/neck.h). It carves those out of each cell, and gives each remaining part the one
 * width of a disc rolled from it (measure/width/disc.h). Last, it merges equal neighbours.
 * The other measurements come straight from the cell, in add_patch. */
#include "measure/width/make_patches.h"

#include "measure/floor/wall.h"
#include "measure/width/disc.h"
#include "measure/width/neck.h"

/* A part of a cell that no neck has taken so far. */
typedef struct Remainder {
    BnPolygon shape;
    BnRect rect;
} Remainder;

typedef BN_LIST(Remainder) Remainders;

typedef struct PatchMaker {
    BnWidthContext *context;
    const BnSpace *space;
    const bool *inside;
    int block;
    BnRect rect, near; /* the block, and the same grown by half of `max_width` */
    BnNecksOnCells necks;
    /* The necks of the block's cell i are by_cell[first[i]] up to by_cell[first[i + 1]]. */
    const BnNeck **by_cell;
    int *first;
    double *open_widths; /* for each cell of the block that is_open; 0 until it is known */
    Remainders remaining, spare;
    BnPolygons rest;
    BN_LIST(BnPatch) patches;
} PatchMaker;

static bool is_measured(const PatchMaker *maker, int cell) {
    return maker->inside[cell] && bn_cell_is_ground(bn_space_cell(maker->space, cell));
}

static bool is_near(const PatchMaker *maker, BnVec2 point) {
    return bn_rects_meet(maker->near, (BnRect){point, point});
}

/* How far the block extends from a point in a direction. */
static double extent(const PatchMaker *maker, BnVec2 from, BnVec2 direction) {
    BnVec2 low = bn_sub2(maker->rect.low, from), high = bn_sub2(maker->rect.high, from);
    return bn_max(low.x * direction.x, high.x * direction.x) +
           bn_max(low.y * direction.y, high.y * direction.y);
}

/* Whether any of the block lies in a direction from a point, with a margin for a neck, whose far
 * side may lean that way. */
static bool lies_towards(const PatchMaker *maker, BnVec2 from, BnVec2 direction) {
    double radius = maker->context->floor->rules.max_width / 2;
    return extent(maker, from, direction) >= -radius * sin(bn_radians(BN_OPPOSITE_WITHIN / 2));
}

static bool is_own(const PatchMaker *maker, const BnWall *wall) {
    return bn_floor_block(maker->context->floor, wall->cell) == maker->block;
}

/* Whether a wall's discs can reach the block. Ends outside the near area are not looked at, so that
 * the block does not depend on them. */
static bool run_faces_block(const PatchMaker *maker, const BnWall *wall) {
    if (is_own(maker, wall)) return true;
    BnVec2 a = wall->segment.a, b = wall->segment.b, onward = bn_wall_direction(wall);
    return bn_rects_meet(bn_segment_rect(wall->segment), maker->near) &&
           extent(maker, a, wall->inward) >= 0 &&
           (!is_near(maker, a) || lies_towards(maker, a, onward)) &&
           (!is_near(maker, b) || lies_towards(maker, b, bn_scale2(onward, -1)));
}

/* The same for the corner between a wall and `other`, which may be NULL. Its discs lie past the end
 * of the wall before it, and short of the one after it. */
static bool corner_faces_block(const PatchMaker *maker, const BnWall *wall, const BnWall *other,
                               bool last_end) {
    if (is_own(maker, wall)) return true;
    BnVec2 corner = last_end ? wall->segment.b : wall->segment.a;
    double sign = last_end ? 1 : -1;
    if (!is_near(maker, corner) ||
        !lies_towards(maker, corner, bn_scale2(bn_wall_direction(wall), sign)))
        return false;
    return !other ||
           (lies_towards(maker, corner, bn_scale2(bn_wall_direction(other), -sign)) &&
            lies_towards(maker, corner, bn_scale2(bn_add2(wall->inward, other->inward), 0.5)));
}

/* Whether find_necks takes the sites of a wall, which may be NULL, if they face the block. */
static bool is_taken(const PatchMaker *maker, BnWall *wall) {
    return wall && is_measured(maker, bn_floor_index_of(maker->context->floor, wall->cell)) &&
           !bn_wall_ends(maker->context, wall)->is_crack_mouth;
}

/* A wall's site, or NULL if it has no neck in the block. */
static BnSite *site_with_necks(const PatchMaker *maker, BnWall *wall, BnSiteKind kind) {
    BnSite *site = bn_site(maker->context, wall, kind);
    bn_depend_on_rect(maker->context, site->dependency_rect);
    return bn_rects_meet(site->necks, maker->rect) ? site : NULL;
}

/* Of the walls in a run, only the first that faces the block collects its necks. */
static void find_necks_of_run(PatchMaker *maker, BnWall *wall, BnWall *before) {
    BnSite *site = site_with_necks(maker, wall, BN_SITE_RUN);
    if (!site) return;
    if (site->n_cells_at_site > 1 && is_taken(maker, before) && run_faces_block(maker, before) &&
        bn_site(maker->context, before, BN_SITE_RUN) == site)
        return;
    bn_find_necks(maker->context, site, maker->block, &maker->necks);
}

static void find_necks_of_corner(PatchMaker *maker, BnWall *wall, BnSiteKind kind) {
    BnSite *site = site_with_necks(maker, wall, kind);
    if (site) bn_find_necks(maker->context, site, maker->block, &maker->necks);
}

/* Every point of a neck lies in front of one of its two sides, within half of `max_width`, so sites
 * that do not face the block need not be computed. A corner is left to the wall that ends there. */
static void find_necks_of_wall(PatchMaker *maker, BnWall *wall) {
    if (!bn_rects_meet(bn_segment_rect(wall->segment), maker->near)) return;
    const BnWallEnds *ends = bn_wall_ends(maker->context, wall);
    if (ends->is_crack_mouth) return;
    BnWall *before = ends->before;
    if (run_faces_block(maker, wall)) find_necks_of_run(maker, wall, before);
    if (ends->first_is_reflex && corner_faces_block(maker, wall, before, false) &&
        !(is_taken(maker, before) && bn_wall_ends(maker->context, before)->after == wall))
        find_necks_of_corner(maker, wall, BN_SITE_FIRST_END);
    if (ends->last_is_reflex && corner_faces_block(maker, wall, ends->after, true))
        find_necks_of_corner(maker, wall, BN_SITE_LAST_END);
}

static void find_necks(PatchMaker *maker) {
    BN_INDEX_EACH (index, &maker->space->index, maker->near) {
        const BnSpaceBlock *block = &maker->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            if (!maker->inside[block->first_cell + i] || !bn_cell_is_ground(cell) ||
                !bn_rects_meet(cell->rect, maker->near))
                continue;
            const BnBorder *border = bn_border(
                maker->context, bn_floor_id_of(maker->context->floor, block->first_cell + i));
            for (int k = 0; k < border->n_walls; k++) find_necks_of_wall(maker, &border->walls[k]);
        }
    }
}

static void add_patch(PatchMaker *maker, const BnCell *cell, BnPolygon shape, BnWidth width) {
    BnPatch patch = {.floor = cell->floor,
                     .headroom = bn_cell_has_sky(cell) ? bn_field_constant(INFINITY)
                                                       : bn_field_sub(cell->ceiling, cell->floor),
                     .width = width,
                     .water_depth = bn_field_sub(cell->water, cell->floor),
                     .travel_cost = cell->travel_cost,
                     .liquid = cell->liquid,
                     .source = cell->source};
    while (shape.count) {
        patch.shape = bn_polygon_take_part(&shape, maker->context->scratch);
        BN_PUSH(maker->context->scratch, maker->patches, patch);
    }
}

static Remainder remainder_of(BnPolygon shape) {
    return (Remainder){shape, bn_polygon_rect(shape)};
}

/* Carves a neck out of the cell's remaining parts, and makes patches of what it covers. */
static void take_neck(PatchMaker *maker, const BnCell *cell, const BnNeck *neck) {
    BnArena *scratch = maker->context->scratch;
    maker->spare.count = 0;
    for (const Remainder *remaining = maker->remaining.at;
         remaining < maker->remaining.at + maker->remaining.count; remaining++) {
        BnPolygon part = {0};
        maker->rest.count = 0;
        if (bn_rects_overlap(remaining->rect, neck->bounds))
            part = bn_polygon_carve(remaining->shape, neck->lines, neck->n_lines, BN_TOL_EDGE,
                                    scratch, &maker->rest);
        if (part.count)
            add_patch(maker, cell, part, neck->width);
        else
            BN_PUSH(scratch, maker->spare, *remaining);
        for (int i = 0; i < maker->rest.count; i++)
            BN_PUSH(scratch, maker->spare, remainder_of(maker->rest.at[i]));
    }
    Remainders old = maker->remaining;
    maker->remaining = maker->spare;
    maker->spare = old;
}

static void make_cell_patches(PatchMaker *maker, int index, const BnNeck **necks, int n_necks) {
    const BnCell *cell = bn_space_cell(maker->space, index);
    /* Narrowest first, which decides where necks overlap because the floor branches. */
    for (int i = 1; i < n_necks; i++) {
        const BnNeck *neck = necks[i];
        int k = i;
        for (; k > 0 && necks[k - 1]->min_width > neck->min_width; k--) necks[k] = necks[k - 1];
        necks[k] = neck;
    }
    maker->remaining.count = 0;
    BN_PUSH(maker->context->scratch, maker->remaining, (Remainder){cell->shape, cell->rect});
    for (int i = 0; i < n_necks && maker->remaining.count; i++) take_neck(maker, cell, necks[i]);
    for (int i = 0; i < maker->remaining.count; i++) {
        BnPolygon shape = maker->remaining.at[i].shape;
        double width = bn_disc_width(maker->context, bn_floor_id_of(maker->context->floor, index),
                                     shape, necks, n_necks);
        add_patch(maker, cell, shape, bn_width_constant(width));
    }
}

/* The memoised patches of one cell, with the necks that cut them. */
typedef struct CellPatches {
    BnDependencies *dependencies;
    BnRect dependency_rect;
    const BnNeck **necks;
    const BnPatch *patches;
    int n_necks, count;
} CellPatches;

static CellPatches *make_and_keep(PatchMaker *maker, int index, const BnNeck **necks, int n_necks) {
    BnWidthContext *context = maker->context;
    CellPatches kept = {.necks = BN_COPY(context->arena, necks, n_necks), .n_necks = n_necks};
    BnRect outer = context->dependency_rect;
    context->dependency_rect = BN_RECT_EMPTY;
    BnRecorderMark recording = bn_begin_dependencies(context);
    int first = maker->patches.count;
    make_cell_patches(maker, index, necks, n_necks);
    kept.dependencies = bn_end_dependencies(context, recording);
    kept.dependency_rect = context->dependency_rect;
    kept.count = maker->patches.count - first;
    kept.patches =
        bn_polygons_pack(maker->patches.at + first, kept.count, sizeof(BnPatch), context->arena);
    bn_depend_on_rect(context, outer);
    return BN_COPY(context->arena, &kept, 1);
}

/* Reuses a cell's memoised patches if they are valid and its necks are the same, and otherwise
 * makes them again. */
static void reuse_cell_patches(PatchMaker *maker, int index, const BnNeck **necks, int n_necks) {
    BnWidthContext *context = maker->context;
    void *_Atomic *slot = &context->floor->memo->patches[bn_floor_id_of(context->floor, index)];
    const CellPatches *known = bn_memo_lookup(context, slot);
    if (!known || known->n_necks != n_necks ||
        memcmp(known->necks, necks, (size_t)n_necks * sizeof *necks) != 0) {
        *slot = make_and_keep(maker, index, necks, n_necks);
        return;
    }
    bn_depend_on_rect(context, known->dependency_rect);
    for (int i = 0; i < known->count; i++)
        BN_PUSH(context->scratch, maker->patches, known->patches[i]);
}

static int index_in_block(const PatchMaker *maker, int cell) {
    return bn_floor_index_of(maker->context->floor, cell) -
           maker->space->blocks[maker->block].first_cell;
}

/* A counting sort. */
static void group_necks_by_cell(PatchMaker *maker, int n_cells) {
    BnArena *scratch = maker->context->scratch;
    const BnNeckOnCell *found = maker->necks.at;
    int *first = maker->first = BN_NEW0(scratch, int, n_cells + 1);
    maker->by_cell = BN_NEW(scratch, const BnNeck *, maker->necks.count);
    for (int i = 0; i < maker->necks.count; i++) first[index_in_block(maker, found[i].cell)]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = maker->necks.count - 1; i >= 0; i--)
        maker->by_cell[--first[index_in_block(maker, found[i].cell)]] = found[i].neck;
}

/* Whether a cell of the block has neither a neck nor a wall. */
static bool is_open(const PatchMaker *maker, int cell) {
    int i = index_in_block(maker, cell);
    return maker->first[i] == maker->first[i + 1] && !bn_border(maker->context, cell)->n_walls;
}

/* Whether a passage out of `cell` leads to an open cell of the block, on the same floor. */
static bool leads_to_open(const PatchMaker *maker, int cell, const BnPassage *passage) {
    return bn_floor_block(maker->context->floor, passage->to) == maker->block &&
           is_open(maker, passage->to) && !bn_is_hidden_from(maker->context, cell, passage->to);
}

static BnVec2 centre_of(const PatchMaker *maker, int cell) {
    int index = bn_floor_index_of(maker->context->floor, cell);
    return bn_polygon_centre(bn_space_cell(maker->space, index)->shape);
}

/* Measures an open cell. Width changes only at necks, so a flood fill hands it on to the open cells
 * around, whose own searches for the nearest wall would be quadratic on a finely cut floor. It goes
 * no further than this search did, since a floor that overlaps itself can lack a neck. */
static void measure_open_cells(PatchMaker *maker, int start) {
    BnWidthContext *context = maker->context;
    BnVec2 centre = centre_of(maker, start);
    double clearance, width = bn_disc_width_at(context, start, centre, &clearance);
    BnArenaMark mark = bn_arena_mark(context->scratch);
    BN_LIST(int) cells = {0};
    context->search++;
    bn_visit_cell(context, start);
    BN_PUSH(context->scratch, cells, start);
    while (cells.count) {
        int cell = cells.at[--cells.count];
        double *own = &maker->open_widths[index_in_block(maker, cell)];
        if (!*own && bn_within2(centre_of(maker, cell), centre, clearance)) *own = width;
        const BnBorder *border = bn_border(context, cell);
        for (int i = 0; i < border->n_highest; i++) {
            const BnPassage *passage = &border->passages[i];
            if (context->visits[passage->to].search == context->search ||
                !bn_within2(bn_segment_nearest(passage->segment, centre), centre, clearance) ||
                !leads_to_open(maker, cell, passage))
                continue;
            bn_visit_cell(context, passage->to);
            BN_PUSH(context->scratch, cells, passage->to);
        }
    }
    bn_arena_rewind(context->scratch, mark);
}

static void make_open_patch(PatchMaker *maker, int index) {
    const BnCell *cell = bn_space_cell(maker->space, index);
    int id = bn_floor_id_of(maker->context->floor, index);
    const double *width = &maker->open_widths[index_in_block(maker, id)];
    if (!*width) measure_open_cells(maker, id);
    add_patch(maker, cell, cell->shape, bn_width_constant(*width));
}

static void make_block_patches(PatchMaker *maker) {
    BnArena *scratch = maker->context->scratch;
    const BnFloor *floor = maker->context->floor;
    const BnSpaceBlock *block = &maker->space->blocks[maker->block];
    int n_cells = block->block.n_cells;
    group_necks_by_cell(maker, n_cells);
    maker->open_widths = BN_NEW0(scratch, double, n_cells);
    BN_RESERVE(scratch, maker->patches, n_cells + maker->necks.count);
    for (int i = 0, index = block->first_cell; i < n_cells; i++, index++) {
        if (!is_measured(maker, index)) continue;
        if (is_open(maker, bn_floor_id_of(floor, index)))
            make_open_patch(maker, index);
        else
            (floor->memo ? reuse_cell_patches
                         : make_cell_patches)(maker, index, maker->by_cell + maker->first[i],
                                              maker->first[i + 1] - maker->first[i]);
    }
}

static bool has_ground(const PatchMaker *maker) {
    const BnSpaceBlock *block = &maker->space->blocks[maker->block];
    for (int i = 0; i < block->block.n_cells; i++)
        if (is_measured(maker, block->first_cell + i)) return true;
    return false;
}

BnPatches bn_make_patches(BnWidthContext *context, int block, const bool *inside, BnArena *arena) {
    PatchMaker maker = {
        .context = context, .space = context->floor->space, .inside = inside, .block = block};
    BnRect rect = maker.rect = maker.space->blocks[block].block.rect;
    if (!has_ground(&maker))
        return (BnPatches){.dependency_rect = bn_rect_grown(rect, -BN_TOL_EDGE)};
    const BnRules *rules = &context->floor->rules;
    context->dependency_rect = maker.near = bn_neck_search_area(rect, rules);
    BnArenaMark mark = bn_arena_mark(context->scratch);
    find_necks(&maker);
    make_block_patches(&maker);
    int count = bn_merge_patches(maker.patches.at, maker.patches.count, context->scratch);
    BnPatch *patches = bn_polygons_pack(maker.patches.at, count, sizeof *patches, arena);
    bn_arena_rewind(context->scratch, mark);
    return (BnPatches){patches, count,
                       bn_rect_grown(context->dependency_rect, bn_join_radius(rules))};
}
