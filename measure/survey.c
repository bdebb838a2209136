#include "measure/survey.h"

#include "measure/disc.h"
#include "measure/neck.h"
#include "measure/wall.h"

typedef struct Survey {
    BnSurveyor *surveyor;
    const BnSpace *space;
    const bool *inside;
    int block;
    BnNecksOnCells necks;
    BnPolygons open, rest;
    BN_LIST(BnPatch) patches;
} Survey;

static bool is_measured(const Survey *survey, int cell) {
    return survey->inside[cell] && bn_cell_is_ground(bn_space_cell(survey->space, cell));
}

/* Several walls share a site. The first of them that is near stands for all. */
static void find_necks_of_wall(Survey *survey, BnWall *wall, BnRect near) {
    BnSurveyor *surveyor = survey->surveyor;
    const BnWallEnds *ends = bn_wall_ends(surveyor, wall);
    if (ends->is_crack_mouth) return;
    BnWall *before = ends->before;
    if (before && !(bn_rects_meet(bn_segment_rect(before->segment), near) &&
                    is_measured(survey, before->cell)))
        before = NULL;
    for (BnSiteKind kind = 0; kind < BN_SITE_KINDS; kind++) {
        const BnSite *site = bn_site(surveyor, wall, kind);
        if (!site) continue;
        if (kind != BN_SITE_LAST_END && before &&
            site == bn_site(surveyor, before, kind == BN_SITE_RUN ? kind : BN_SITE_LAST_END))
            continue;
        bn_find_necks(surveyor, site, survey->block, &survey->necks);
    }
}

/* Every point of a neck is within half the greatest width of one of its two sides. */
static void find_necks(Survey *survey) {
    BnRect near = bn_rect_grown(survey->space->blocks[survey->block].block.rect,
                                survey->surveyor->floor->rules.max_width / 2);
    BN_INDEX_EACH (index, &survey->space->index, near) {
        const BnSpaceBlock *block = &survey->space->blocks[index];
        for (int i = 0; i < block->block.n_cells; i++) {
            int cell = block->first_cell + i;
            if (!is_measured(survey, cell) ||
                !bn_rects_meet(bn_polygon_rect(block->block.cells[i].shape), near))
                continue;
            const BnBorder *border = bn_enter(survey->surveyor, cell);
            for (int k = 0; k < border->n_walls; k++)
                if (bn_rects_meet(bn_segment_rect(border->walls[k].segment), near))
                    find_necks_of_wall(survey, &border->walls[k], near);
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

static void take_neck(Survey *survey, const BnCell *cell, const BnNeck *neck) {
    BnArena *scratch = survey->surveyor->scratch;
    survey->rest.count = 0;
    for (int i = 0; i < survey->open.count; i++) {
        BnPolygon part = bn_polygon_carve(survey->open.at[i], neck->lines, neck->n_lines,
                                          BN_TOL_EDGE, scratch, &survey->rest);
        if (part.count)
            add_patch(survey, cell, part, neck->width);
        else
            BN_PUSH(scratch, survey->rest, survey->open.at[i]);
    }
    BnPolygons old = survey->open;
    survey->open = survey->rest;
    survey->rest = old;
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
    BN_PUSH(survey->surveyor->scratch, survey->open, cell->shape);
    for (int i = 0; i < n_necks && survey->open.count; i++) take_neck(survey, cell, necks[i]);
    for (int i = 0; i < survey->open.count; i++) {
        BnPolygon shape = survey->open.at[i];
        double width = bn_disc_width(survey->surveyor, index, bn_polygon_centre(shape));
        add_patch(survey, cell, shape, bn_width_constant(width));
    }
}

static void survey_cells(Survey *survey) {
    BnArena *scratch = survey->surveyor->scratch;
    const BnSpaceBlock *block = &survey->space->blocks[survey->block];
    int n_cells = block->block.n_cells, *first = BN_NEW0(scratch, int, n_cells + 1);
    const BnNeckOnCell *found = survey->necks.at;
    const BnNeck **necks = BN_NEW(scratch, const BnNeck *, survey->necks.count);
    for (int i = 0; i < survey->necks.count; i++) first[found[i].cell - block->first_cell]++;
    for (int i = 0; i < n_cells; i++) first[i + 1] += first[i];
    for (int i = survey->necks.count - 1; i >= 0; i--)
        necks[--first[found[i].cell - block->first_cell]] = found[i].neck;
    for (int i = 0; i < n_cells; i++)
        if (is_measured(survey, block->first_cell + i))
            survey_cell(survey, block->first_cell + i, necks + first[i], first[i + 1] - first[i]);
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
    BnRect rect = survey.space->blocks[block].block.rect;
    if (!has_ground(&survey)) return (BnPatches){.reach = bn_rect_grown(rect, -BN_TOL_EDGE)};
    const BnRules *rules = &surveyor->floor->rules;
    surveyor->reach = bn_rect_grown(rect, rules->max_width / 2);
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    find_necks(&survey);
    survey_cells(&survey);
    int count = bn_merge_patches(survey.patches.at, survey.patches.count, surveyor->scratch);
    BnPatch *patches = BN_COPY(arena, survey.patches.at, count);
    for (int i = 0; i < count; i++)
        patches[i].shape.points = BN_COPY(arena, patches[i].shape.points, patches[i].shape.count);
    bn_arena_rewind(surveyor->scratch, mark);
    /* A join may be found this far beyond its cell, and a crack's mouth further still. */
    double margin = 2 * rules->stair_rise + 3 * rules->max_gap + 1;
    return (BnPatches){patches, count, bn_rect_grown(surveyor->reach, margin)};
}
