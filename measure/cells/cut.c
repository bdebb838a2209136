/* Cuts a block into cells. Each face that can be a floor is clipped to the block, loses its buried
 * parts, and is split wherever its ceiling, liquid or travel cost changes (cut_column). Each convex
 * piece becomes a cell, and neighbours with equal values are merged. */
#include "measure/cells/cut.h"

#include "base/sort.h"
#include "base/work.h"
#include "geom/merge.h"
#include "measure/cells/buried.h"
#include "measure/cells/flush.h"
#include "measure/cells/headroom.h"
#include "measure/cells/liquid.h"
#include "measure/cells/travel_cost.h"
#include "measure/cells/weld.h"

typedef struct Cutter {
    BnRect rect;
    BnBlockParts block_parts;
    BnColumnParts floors;
    BnPieces pieces;
    BN_LIST(BnCell) cells;
    BnArena *scratch;
} Cutter;

static void add_faces(Cutter *cutter, BnColumnParts *parts, BnColumnPart whole,
                      const BnSurface *faces, int count) {
    for (int i = 0; i < count; i++)
        if (bn_rects_overlap(bn_box_rect(faces[i].bounds), cutter->rect))
            BN_PUSH(cutter->scratch, *parts,
                    (BnColumnPart){faces[i].bounds, whole.volume, &faces[i], whole.order});
}

static void add_volume(Cutter *cutter, const BnVolume *volume, int order) {
    BnBlockParts *block_parts = &cutter->block_parts;
    BnColumnPart whole = {volume->bounds, volume, NULL, order};
    switch (volume->kind) {
    case BN_ELEMENT_SOLID:
        BN_PUSH(cutter->scratch, block_parts->solids, whole);
        add_faces(cutter, &block_parts->ceilings, whole, volume->bottoms, volume->n_bottoms);
        add_faces(cutter, &cutter->floors, whole, volume->tops, volume->n_tops);
        break;
    case BN_ELEMENT_PLATFORM:
        add_faces(cutter, &block_parts->platforms, whole, volume->tops, volume->n_tops);
        add_faces(cutter, &cutter->floors, whole, volume->tops, volume->n_tops);
        break;
    case BN_ELEMENT_ROOM:
        BN_PUSH(cutter->scratch, block_parts->rooms, whole);
        if (block_parts->carved)
            add_faces(cutter, &cutter->floors, whole, volume->bottoms, volume->n_bottoms);
        break;
    case BN_ELEMENT_LIQUID: BN_PUSH(cutter->scratch, block_parts->liquids, whole); break;
    }
}

static int *order_lowest_first(const BnColumnParts *parts, BnArena *arena) {
    double *heights = BN_NEW(arena, double, parts->count);
    for (int i = 0; i < parts->count; i++) heights[i] = parts->at[i].bounds.low.z;
    return bn_sort_indices(heights, parts->count, arena);
}

static void sort_lowest_first(BnColumnParts *parts, BnArena *arena) {
    if (parts->count < 2) return;
    BnArenaMark mark = bn_arena_mark(arena);
    const int *order = order_lowest_first(parts, arena);
    const BnColumnPart *unsorted = BN_COPY(arena, parts->at, parts->count);
    for (int i = 0; i < parts->count; i++) parts->at[i] = unsorted[order[i]];
    bn_arena_rewind(arena, mark);
}

static void index_parts(const Cutter *cutter, BnColumnParts *parts) {
    parts->index = bn_box_index_build(parts->at, parts->count, sizeof *parts->at, cutter->rect,
                                      cutter->scratch);
}

static BnSource source_of(const BnVolume *volume) {
    if (!volume) return BN_SOURCE_NONE;
    return volume->kind == BN_ELEMENT_ROOM ? BN_SOURCE_ROOM : volume->source;
}

static void add_cells(Cutter *cutter, const BnColumnPart *floor) {
    const BnSurface *face = floor->face;
    BnCell plain = {.floor = face->height,
                    .face_range = {face->bounds.low.z, face->bounds.high.z},
                    .source = (uint8_t)source_of(floor->volume),
                    .steep = bn_is_too_steep(face->height.gradient),
                    .platform = floor->volume && floor->volume->kind == BN_ELEMENT_PLATFORM};
    for (int i = 0; i < cutter->pieces.list.count; i++) {
        const BnPiece *piece = &cutter->pieces.list.at[i];
        for (BnPolygon shape = piece->shape; shape.count;) {
            BN_PUSH(cutter->scratch, cutter->cells, plain);
            BnCell *cell = &cutter->cells.at[cutter->cells.count - 1];
            cell->shape = bn_polygon_take_part(&shape, cutter->scratch);
            cell->ceiling = piece->ceiling;
            cell->water = piece->water;
            cell->travel_cost = piece->travel_cost;
            cell->platform_hash = piece->platform_hash;
            cell->liquid = (uint8_t)piece->liquid;
        }
    }
}

/* Splits `pieces`, which starts as the face's outline, into the footprints of cells. `floor.volume`
 * is NULL for the abyss. */
static void cut_column(const BnBlockParts *block_parts, BnColumnPart floor, double bias,
                       BnPieces *pieces) {
    BnColumn column = {block_parts, floor, floor.face->height, bias, pieces, pieces->region};
    if (floor.volume) bn_drop_buried_pieces(&column);
    if (!pieces->list.count) return;
    bn_find_ceilings(&column);
    if (!floor.volume) return;
    bn_find_liquids(&column);
    bn_find_travel_costs(&column);
}

static void cut_floor(Cutter *cutter, BnColumnPart floor) {
    bn_spend_ticks(30);
    const BnSurface *face = floor.face;
    BnPieces *pieces = &cutter->pieces;
    BnPiece *piece = pieces->list.at;
    if (!bn_piece_set_face(piece, face, cutter->rect, pieces)) return;
    pieces->list.count = 1;
    piece->ceiling = bn_field_constant(BN_VOID_HEIGHT);
    piece->highest_ceiling = BN_VOID_HEIGHT;
    piece->water = face->height;
    piece->travel_cost = 1;
    piece->platform_hash = 0;
    piece->liquid = BN_LIQUID_NONE;
    piece->marked = false;
    BnRange range = bn_polygon_range(piece->shape, face->height);
    floor.bounds =
        (BnBox){bn_with_z(piece->rect.low, range.low), bn_with_z(piece->rect.high, range.high)};
    double bias = floor.volume ? cutter->block_parts.biases[floor.order] : 0;
    cut_column(&cutter->block_parts, floor, bias, pieces);
    if (pieces->list.count) add_cells(cutter, &floor);
}

/* Cuts an imaginary floor far beneath the whole world. Without it, a leak downwards would have no
 * cell to pass through. */
static void cut_abyss(Cutter *cutter) {
    BnBox bounds = {bn_with_z(cutter->rect.low, -BN_VOID_HEIGHT),
                    bn_with_z(cutter->rect.high, -BN_VOID_HEIGHT)};
    BnSurface face = {.height = bn_field_constant(-BN_VOID_HEIGHT), .bounds = bounds};
    cut_floor(cutter, (BnColumnPart){.bounds = bounds, .face = &face});
}

static bool cells_alike(const void *first, const void *second) {
    const BnCell *a = first, *b = second;
    return a->source == b->source && a->liquid == b->liquid &&
           a->platform_hash == b->platform_hash && a->platform == b->platform &&
           a->steep == b->steep && a->travel_cost == b->travel_cost &&
           (!a->steep ||
            (a->face_range.low == b->face_range.low && a->face_range.high == b->face_range.high)) &&
           bn_polygon_fields_agree(b->shape, a->ceiling, b->ceiling, BN_TOL_CUT) &&
           bn_polygon_fields_agree(b->shape, a->floor, b->floor, BN_TOL_CUT) &&
           bn_polygon_fields_agree(b->shape, a->water, b->water, BN_TOL_CUT);
}

/* A plane's height at a point, on a grid that is offset from those that mappers use. */
static uint64_t rounded_height(BnField height, BnVec2 at) {
    return (uint64_t)(int64_t)(bn_clamp(bn_field_at(height, at), -1e15, 1e15) + 0.381966);
}

/* Returns how many are left. */
static int merge_cells(const Cutter *cutter) {
    BnCell *cells = cutter->cells.at;
    BnVec2 middle = bn_mix2(cutter->rect.low, cutter->rect.high, 0.5);
    uint64_t *tags = BN_NEW(cutter->scratch, uint64_t, cutter->cells.count);
    for (int i = 0; i < cutter->cells.count; i++)
        tags[i] = rounded_height(cells[i].floor, middle) * 0x9e3779b97f4a7c15 +
                  rounded_height(cells[i].ceiling, middle) * 0xc2b2ae3d27d4eb4f;
    return bn_merge_tagged(cells, tags, cutter->cells.count, sizeof *cells, cells_alike,
                           cutter->scratch);
}

static Cutter cutter_of(BnRect rect, const BnVolume *const *volumes, int n_volumes, bool carved,
                        BnArena *scratch) {
    Cutter cutter = {.rect = rect,
                     .block_parts.carved = carved,
                     .pieces = {.region = BN_NEW(scratch, BnRegion, 1), .arena = scratch},
                     .scratch = scratch};
    BnBlockParts *parts = &cutter.block_parts;
    BN_RESERVE(scratch, cutter.pieces.list, 64);
    BN_RESERVE(scratch, cutter.cells, 4 * n_volumes + 8);
    BN_RESERVE(scratch, cutter.floors, n_volumes + n_volumes / 4);
    BN_RESERVE(scratch, parts->ceilings, n_volumes + n_volumes / 4);
    BN_RESERVE(scratch, parts->solids, n_volumes);
    for (int i = 0; i < n_volumes; i++) add_volume(&cutter, volumes[i], i);
    sort_lowest_first(&parts->ceilings, scratch);
    sort_lowest_first(&parts->liquids, scratch);
    BnColumnParts *lists[] = {&cutter.floors, &parts->solids,  &parts->platforms,
                              &parts->rooms,  &parts->liquids, &parts->ceilings};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) index_parts(&cutter, lists[i]);
    cutter.block_parts.biases = bn_find_biases(&cutter.floors, n_volumes, scratch);
    return cutter;
}

static BnBoxIndex index_floors(BnBlock block, BnArena *arena) {
    BnBox *bounds = BN_NEW(arena, BnBox, block.n_cells);
    for (int i = 0; i < block.n_cells; i++) {
        const BnCell *cell = &block.cells[i];
        BnRange heights = bn_polygon_range(cell->shape, cell->floor);
        bounds[i] = (BnBox){bn_with_z(cell->rect.low, heights.low),
                            bn_with_z(cell->rect.high, heights.high)};
    }
    return bn_box_index_build(bounds, block.n_cells, sizeof *bounds, block.rect, arena);
}

/* Whether a hairline cell is only the rim of a floor beside it. */
static bool continues_floor(const BnCell *hairline, const BnCell *cells, const BnBoxIndex *floors) {
    BnVec2 at = bn_polygon_centre(hairline->shape);
    BnRect near = bn_rect_grown((BnRect){at, at}, BN_TOL_SEAM);
    BnVec3 centre = bn_with_z(at, bn_field_at(hairline->floor, at));
    BnVec3 margin = {1, 1, 1}; /* u: more than a seam, and than ground rises across one */
    BnBoxSearch search =
        bn_box_search(floors, (BnBox){bn_sub3(centre, margin), bn_add3(centre, margin)}, 0);
    for (int i; (i = bn_box_search_next(&search)) >= 0;) {
        const BnCell *cell = &cells[i];
        if (bn_rects_meet(cell->rect, near) && !cell->hairline && bn_cell_is_ground(cell) &&
            fabs(bn_field_at(bn_field_sub(cell->floor, hairline->floor), at)) < BN_TOL_SEAM &&
            bn_polygon_outside(cell->shape, at) < BN_TOL_SEAM)
            return true;
    }
    return false;
}

/* Copies the first `count` cells out of scratch memory. */
static BnBlock keep_cells(const Cutter *cutter, int count, BnArena *arena) {
    BnCell *cells = bn_polygons_pack(cutter->cells.at, count, sizeof *cells, arena);
    BnBlock block = {cutter->rect, cells, count};
    bool has_hairline = false;
    for (int i = 0; i < count; i++) {
        cells[i].rect = bn_polygon_rect(cells[i].shape);
        has_hairline |= cells[i].hairline = bn_polygon_is_thinner(cells[i].shape, BN_TOL_HAIRLINE);
    }
    if (!has_hairline) return block;
    /* Any other is the bottom of a crack, or a lip on a wall, which would serve as a step up it. */
    BnBoxIndex floors = index_floors(block, cutter->scratch);
    for (BnCell *cell = cells; cell < cells + count; cell++)
        if (cell->hairline && bn_cell_is_ground(cell) && !continues_floor(cell, cells, &floors))
            cell->source = BN_SOURCE_NONE;
    return block;
}

BnBlock bn_cut_block(BnRect rect, const BnVolume *const *volumes, int n_volumes, bool carved,
                     BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    volumes = bn_weld_sides(rect, volumes, n_volumes, carved, scratch);
    Cutter cutter = cutter_of(rect, volumes, n_volumes, carved, scratch);
    const int *order = order_lowest_first(&cutter.floors, scratch);
    if (!carved) cut_abyss(&cutter);
    for (int i = 0; i < cutter.floors.count; i++) cut_floor(&cutter, cutter.floors.at[order[i]]);
    BnBlock block = keep_cells(&cutter, merge_cells(&cutter), arena);
    bn_arena_rewind(scratch, mark);
    return block;
}

/* ---- Cutting existing cells again, for closed doors and changed costs ---- */

static void start_from(Cutter *cutter, const BnCell *cell, BnPolygon shape) {
    cutter->pieces.list.count = 0;
    BN_PUSH(cutter->scratch, cutter->pieces.list,
            (BnPiece){.ceiling = cell->ceiling,
                      .highest_ceiling = bn_polygon_range(shape, cell->ceiling).high,
                      .water = cell->water,
                      .travel_cost = cutter->block_parts.rooms.count ? 1 : cell->travel_cost,
                      .platform_hash = cell->platform_hash,
                      .liquid = cell->liquid});
    bn_piece_set_shape(cutter->pieces.list.at, shape);
}

/* Cuts part of an old cell again. The face that it came from is no longer known, so the cell's
 * floor is used in its place, with an order of -1 so that it wins ties. */
static void recut_part(Cutter *cutter, const BnCell *cell, BnPolygon shape, bool is_made_solid) {
    bool is_platform = cell->platform && !is_made_solid;
    BnVolume volume = {.kind = is_platform ? BN_ELEMENT_PLATFORM : BN_ELEMENT_SOLID,
                       .source = is_made_solid ? BN_SOURCE_DETAIL : cell->source};
    BnRect rect = bn_polygon_rect(shape);
    BnSurface face = {.height = cell->floor,
                      .bounds = {bn_with_z(rect.low, cell->face_range.low),
                                 bn_with_z(rect.high, cell->face_range.high)}};
    BnRange range = bn_polygon_range(shape, cell->floor);
    BnColumnPart floor = {{bn_with_z(rect.low, range.low), bn_with_z(rect.high, range.high)},
                          bn_cell_has_abyss(cell) ? NULL : &volume,
                          &face,
                          -1};
    start_from(cutter, cell, shape);
    cut_column(&cutter->block_parts, floor, bn_bias_to_win(&floor, &cutter->floors),
               &cutter->pieces);
    add_cells(cutter, &floor);
}

/* Marks the pieces that are flush with the top of a volume of this kind. */
static void mark_on_tops(Cutter *cutter, BnField floor, BnElementKind kind) {
    BnRegion *region = cutter->pieces.region;
    for (int i = 0; i < cutter->floors.count; i++) {
        const BnColumnPart *top = &cutter->floors.at[i];
        if (top->volume->kind != kind) continue;
        bn_region_start(region, top->face);
        bn_region_above(region, top->face->height, floor, BN_FLUSH_ABOVE);
        bn_region_above(region, floor, top->face->height, BN_FLUSH_ABOVE);
        bn_pieces_mark(&cutter->pieces, bn_box_rect(top->bounds));
    }
}

/* A platform's top has cells already. Those on a platform that became solid need only change their
 * kind, and those on a removed one are dropped. */
static void recut_platform(Cutter *cutter, const BnCell *cell) {
    start_from(cutter, cell, cell->shape);
    mark_on_tops(cutter, cell->floor, BN_ELEMENT_SOLID);
    int count = cutter->pieces.list.count;
    const BnPiece *parts = BN_COPY(cutter->scratch, cutter->pieces.list.at, count);
    mark_on_tops(cutter, cell->floor, BN_ELEMENT_PLATFORM);
    bn_pieces_drop(&cutter->pieces, true);
    int n_left = cutter->pieces.list.count;
    const BnPiece *left = BN_COPY(cutter->scratch, cutter->pieces.list.at, n_left);
    for (int i = 0; i < count; i++)
        if (parts[i].marked) recut_part(cutter, cell, parts[i].shape, true);
    for (int i = 0; i < n_left; i++) recut_part(cutter, cell, left[i].shape, false);
}

BnBlock bn_recut_block(BnBlock block, const BnVolume *const *volumes, int n_volumes,
                       const int **origins, BnArena *arena, BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    Cutter cutter = cutter_of(block.rect, volumes, n_volumes, false, scratch);
    cutter.block_parts.platforms = (BnColumnParts){0};
    BN_LIST(int) old = {0};
    for (int i = 0; i < block.n_cells; i++) {
        const BnCell *cell = &block.cells[i];
        if (cell->platform)
            recut_platform(&cutter, cell);
        else
            recut_part(&cutter, cell, cell->shape, false);
        while (old.count < cutter.cells.count) BN_PUSH(scratch, old, i);
    }
    *origins = BN_COPY(arena, old.at, old.count);
    BnBlock recut = keep_cells(&cutter, cutter.cells.count, arena);
    bn_arena_rewind(scratch, mark);
    return recut;
}
