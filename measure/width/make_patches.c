/* Makes a block's patches in three steps. It collects the necks of every site that faces the block
 * (measure/width/neck.h). It carves those out of each cell, and gives each remaining part the one
 * width of a disc rolled from its centre (measure/width/disc.h). Last, it merges equal neighbours.
 * The other measurements come straight from the cell, in add_patch. */
#include "measure/width/make_patches.h"

#include "measure/floor/wall.h"
#include "measure/width/disc.h"
#include "measure/width/neck.h"

/* A part of a cell that no neck has taken so far. */
typedef struct Open {
    BnPolygon shape;
    BnRect rect;
} Open;

typedef BN_LIST(Open) Opens;

typedef struct Survey {
    BnSurveyor *surveyor;
    const BnSpace *space;
    const bool *inside;
    int block;
    BnRect rect, near; /* the block, and the same grown by half of `max_width` */
    BnNecksOnCells necks;
    Opens open, spare;
    BnPolygons rest;
    BN_LIST(BnPatch) patches;
} Survey;

static bool is_measured(const Survey *survey, int cell) {
    return survey->inside[cell] && bn_cell_is_ground(bn_space_cell(survey->space, cell));
}

static bool is_near(const Survey *survey, BnVec2 point) {
    return bn_rects_meet(survey->near, (BnRect){point, point});
}

/* How far the block extends from a point in a direction. */
static double extent(const Survey *survey, BnVec2 from, BnVec2 direction) {
    BnVec2 low = bn_sub2(survey->rect.low, from), high = bn_sub2(survey->rect.high, from);
    return bn_max(low.x * direction.x, high.x * direction.x) +
           bn_max(low.y * direction.y, high.y * direction.y);
}

/* Whether any of the block lies in a direction from a point, with a margin for a neck, whose far
 * side may lean that way. */
static bool lies_towards(const Survey *survey, BnVec2 from, BnVec2 direction) {
    double radius = survey->surveyor->floor->rules.max_width / 2;
    return extent(survey, from, direction) >= -radius * sin(bn_radians(BN_OPPOSITE_WITHIN / 2));
}

/* Whether a wall's discs can reach the block. Ends outside the near area are not looked at, so that
 * the block does not depend on them. */
static bool run_faces_block(const Survey *survey, const BnWall *wall) {
    BnVec2 a = wall->segment.a, b = wall->segment.b, onward = bn_wall_direction(wall);
    return bn_rects_meet(bn_segment_rect(wall->segment), survey->near) &&
           extent(survey, a, wall->inward) >= 0 &&
           (!is_near(survey, a) || lies_towards(survey, a, onward)) &&
           (!is_near(survey, b) || lies_towards(survey, b, bn_scale2(onward, -1)));
}

/* The same for a corner. Its discs lie past the end of the wall before it, and short of the one
 * after it. */
static bool corner_faces_block(const Survey *survey, BnWall *wall, bool last_end) {
    BnVec2 corner = last_end ? wall->segment.b : wall->segment.a;
    double way = last_end ? 1 : -1;
    if (!is_near(survey, corner) ||
        !lies_towards(survey, corner, bn_scale2(bn_wall_direction(wall), way)))
        return false;
    const BnWallEnds *ends = bn_wall_ends(survey->surveyor, wall);
    if (!(last_end ? ends->last_juts : ends->first_juts)) return false;
    const BnWall *other = last_end ? ends->after : ends->before;
    return !other ||
           (lies_towards(survey, corner, bn_scale2(bn_wall_direction(other), -way)) &&
            lies_towards(survey, corner, bn_scale2(bn_add2(wall->inward, other->inward), 0.5)));
}

/* A wall's site, or NULL if it has none that can make a neck in the block. Every point of a neck
 * lies in front of one of its two sides, within half of `max_width`, so other sites need not be
 * computed. */
static BnSite *facing_site(const Survey *survey, BnWall *wall, BnSiteKind kind) {
    bool faces = kind == BN_SITE_RUN ? run_faces_block(survey, wall)
                                     : corner_faces_block(survey, wall, kind == BN_SITE_LAST_END);
    if (!faces || bn_wall_ends(survey->surveyor, wall)->is_crack_mouth) return NULL;
    return bn_site(survey->surveyor, wall, kind);
}

/* Several walls share a site. Only the first of them that faces the block collects its necks. */
static bool is_first_with(const Survey *survey, BnWall *wall, BnSiteKind kind, const BnSite *site) {
    BnWall *before = bn_wall_ends(survey->surveyor, wall)->before;
    return kind == BN_SITE_LAST_END || !before ||
           !is_measured(survey, bn_floor_place(survey->surveyor->floor, before->cell)) ||
           site != facing_site(survey, before, kind == BN_SITE_RUN ? kind : BN_SITE_LAST_END);
}

static void find_necks_of_wall(Survey *survey, BnWall *wall) {
    if (!bn_rects_meet(bn_segment_rect(wall->segment), survey->near)) return;
    for (BnSiteKind kind = 0; kind < BN_SITE_KINDS; kind++) {
        BnSite *site = facing_site(survey, wall, kind);
        if (!site) continue;
        bn_depend_on(survey->surveyor, site->reach);
        if (bn_rects_meet(site->necks, survey->rect) && is_first_with(survey, wall, kind, site))
            bn_find_necks(survey->surveyor, site, survey->block, &survey->necks);
    }
}

static void find_necks(Survey *survey) {
    BN_INDEX_EACH (index, &survey->space->index, survey->near) {
        const BnSpaceBlock *block = &survey->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            const BnCell *cell = &block->block.cells[i];
            if (!survey->inside[block->first_cell + i] || !bn_cell_is_ground(cell) ||
                !bn_rects_meet(cell->rect, survey->near))
                continue;
            const BnBorder *border = bn_border(
                survey->surveyor, bn_floor_number(survey->surveyor->floor, block->first_cell + i));
            for (int k = 0; k < border->n_walls; k++) find_necks_of_wall(survey, &border->walls[k]);
        }
    }
}

static void add_patch(Survey *survey, const BnCell *cell, BnPolygon shape, BnWidth width) {
    BnPatch patch = {.floor = cell->floor,
                     .headroom = bn_cell_has_sky(cell) ? bn_field_constant(INFINITY)
                                                       : bn_field_sub(cell->ceiling, cell->floor),
                     .width = width,
                     .water_depth = bn_field_sub(cell->water, cell->floor),
                     .travel_cost = cell->travel_cost,
                     .liquid = cell->liquid,
                     .source = cell->source};
    while (shape.count) {
        patch.shape = bn_polygon_take_part(&shape, survey->surveyor->scratch);
        BN_PUSH(survey->surveyor->scratch, survey->patches, patch);
    }
}

static Open open_of(BnPolygon shape) {
    return (Open){shape, bn_polygon_rect(shape)};
}

/* Carves a neck out of the cell's remaining parts, and makes patches of what it covers. */
static void take_neck(Survey *survey, const BnCell *cell, const BnNeck *neck) {
    BnArena *scratch = survey->surveyor->scratch;
    survey->spare.count = 0;
    for (const Open *open = survey->open.at; open < survey->open.at + survey->open.count; open++) {
        BnPolygon part = {0};
        survey->rest.count = 0;
        if (bn_rects_overlap(open->rect, neck->bounds))
            part = bn_polygon_carve(open->shape, neck->lines, neck->n_lines, BN_TOL_EDGE, scratch,
                                    &survey->rest);
        if (part.count)
            add_patch(survey, cell, part, neck->width);
        else
            BN_PUSH(scratch, survey->spare, *open);
        for (int i = 0; i < survey->rest.count; i++)
            BN_PUSH(scratch, survey->spare, open_of(survey->rest.at[i]));
    }
    Opens old = survey->open;
    survey->open = survey->spare;
    survey->spare = old;
}

static void survey_cell(Survey *survey, int index, const BnNeck **necks, int n_necks) {
    const BnCell *cell = bn_space_cell(survey->space, index);
    /* Narrowest first, which decides where necks overlap because the floor branches. */
    for (int i = 1; i < n_necks; i++) {
        const BnNeck *neck = necks[i];
        int k = i;
        for (; k > 0 && necks[k - 1]->least > neck->least; k--) necks[k] = necks[k - 1];
        necks[k] = neck;
    }
    survey->open.count = 0;
    BN_PUSH(survey->surveyor->scratch, survey->open, (Open){cell->shape, cell->rect});
    for (int i = 0; i < n_necks && survey->open.count; i++) take_neck(survey, cell, necks[i]);
    for (int i = 0; i < survey->open.count; i++) {
        BnPolygon shape = survey->open.at[i].shape;
        double width =
            bn_disc_width(survey->surveyor, bn_floor_number(survey->surveyor->floor, index),
                          bn_polygon_centre(shape));
        add_patch(survey, cell, shape, bn_width_constant(width));
    }
}

/* The memoised patches of one cell, with the necks that cut them. */
typedef struct Surveyed {
    BnTrace *trace;
    BnRect reach;
    const BnNeck **necks;
    const BnPatch *patches;
    int n_necks, count;
} Surveyed;

static Surveyed *survey_and_keep(Survey *survey, int index, const BnNeck **necks, int n_necks) {
    BnSurveyor *surveyor = survey->surveyor;
    Surveyed kept = {.necks = BN_COPY(surveyor->arena, necks, n_necks), .n_necks = n_necks};
    BnRect outer = surveyor->reach;
    surveyor->reach = BN_RECT_EMPTY;
    BnNotesMark notes = bn_begin_trace(surveyor);
    int first = survey->patches.count;
    survey_cell(survey, index, necks, n_necks);
    kept.trace = bn_end_trace(surveyor, notes);
    kept.reach = surveyor->reach;
    kept.count = survey->patches.count - first;
    kept.patches =
        bn_polygons_keep(survey->patches.at + first, kept.count, sizeof(BnPatch), surveyor->arena);
    bn_depend_on(surveyor, outer);
    return BN_COPY(surveyor->arena, &kept, 1);
}

/* Reuses a cell's memoised patches if they are valid and its necks are the same, and otherwise
 * makes them again. */
static void recall_cell(Survey *survey, int index, const BnNeck **necks, int n_necks) {
    BnSurveyor *surveyor = survey->surveyor;
    void *_Atomic *slot =
        &surveyor->floor->memory->patches[bn_floor_number(surveyor->floor, index)];
    const Surveyed *known = bn_recall(surveyor, slot);
    if (!known || known->n_necks != n_necks ||
        memcmp(known->necks, necks, (size_t)n_necks * sizeof *necks) != 0) {
        *slot = survey_and_keep(survey, index, necks, n_necks);
        return;
    }
    bn_depend_on(surveyor, known->reach);
    for (int i = 0; i < known->count; i++)
        BN_PUSH(surveyor->scratch, survey->patches, known->patches[i]);
}

/* Groups the necks by cell with a counting sort, and makes each cell's patches. */
static void survey_cells(Survey *survey) {
    BnArena *scratch = survey->surveyor->scratch;
    const BnSpaceBlock *block = &survey->space->blocks[survey->block];
    int n_cells = block->block.n_cells, *first = BN_NEW0(scratch, int, n_cells + 1);
    BN_RESERVE(scratch, survey->patches, n_cells + survey->necks.count);
    const BnNeckOnCell *found = survey->necks.at;
    const BnNeck **necks = BN_NEW(scratch, const BnNeck *, survey->necks.count);
    const BnFloor *floor = survey->surveyor->floor;
    for (int i = 0; i < survey->necks.count; i++)
        first[bn_floor_place(floor, found[i].cell) - block->first_cell]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = survey->necks.count - 1; i >= 0; i--)
        necks[--first[bn_floor_place(floor, found[i].cell) - block->first_cell]] = found[i].neck;
    for (int i = 0; i < n_cells; i++)
        if (is_measured(survey, block->first_cell + i))
            (floor->memory ? recall_cell : survey_cell)(survey, block->first_cell + i,
                                                        necks + first[i], first[i + 1] - first[i]);
}

static bool has_ground(const Survey *survey) {
    const BnSpaceBlock *block = &survey->space->blocks[survey->block];
    for (int i = 0; i < block->block.n_cells; i++)
        if (is_measured(survey, block->first_cell + i)) return true;
    return false;
}

BnPatches bn_survey_block(BnSurveyor *surveyor, int block, const bool *inside, BnArena *arena) {
    Survey survey = {
        .surveyor = surveyor, .space = surveyor->floor->space, .inside = inside, .block = block};
    BnRect rect = survey.rect = survey.space->blocks[block].block.rect;
    if (!has_ground(&survey)) return (BnPatches){.reach = bn_rect_grown(rect, -BN_TOL_EDGE)};
    const BnRules *rules = &surveyor->floor->rules;
    surveyor->reach = survey.near = bn_survey_area(rect, rules);
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    find_necks(&survey);
    survey_cells(&survey);
    int count = bn_merge_patches(survey.patches.at, survey.patches.count, surveyor->scratch);
    BnPatch *patches = bn_polygons_keep(survey.patches.at, count, sizeof *patches, arena);
    bn_arena_rewind(surveyor->scratch, mark);
    return (BnPatches){patches, count, bn_rect_grown(surveyor->reach, bn_join_reach(rules))};
}
