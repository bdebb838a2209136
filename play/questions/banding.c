/* Two views cut the same ground into different cells, so new ground is found by polygon
 * subtraction. Most cells are the same in both, and are known by their hashes. */
#include "play/questions/banding.h"

#include "base/hash.h"
#include "route/query/locate.h"

static void add_region(BnUsableCell *cell, BnBlockRef region) {
    if (cell->n_regions < (int)G_N_ELEMENTS(cell->regions))
        cell->regions[cell->n_regions++] = region;
}

/* For a cell that erosion has left nothing of, as along a wall. */
static void add_region_beside(const BnView *view, int index, BnUsableCell *cell) {
    BnArena *scratch = &view->worlds->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnVec2 centre = bn_polygon_centre(cell->shape);
    BnCellLocation ground = {index, bn_with_z(centre, bn_field_at(cell->floor, centre))};
    int polygon = bn_snap_to_navmesh(view->navmesh, ground, false, scratch).polygon;
    bn_arena_rewind(scratch, mark);
    if (polygon < 0) return;
    add_region(cell, (BnBlockRef){view->navmesh->slot_of_polygon[polygon],
                                  bn_navmesh_polygon(view->navmesh, polygon)->region});
}

bool bn_usable_cell(const BnView *view, int index, BnUsableCell *cell) {
    const BnAgentSpace *agent = view->navmesh->agent;
    const BnCell *whole = bn_space_cell(agent->space, index);
    *cell = (BnUsableCell){bn_agent_cell(&agent->cells, index)->usable, .floor = whole->floor};
    if (!cell->shape.count || !bn_cell_is_ground(whole)) return false;
    BnBlockRef ref = bn_cell_ref(agent, index);
    const BnBlockMesh *mesh = view->navmesh->blocks[ref.slot].mesh;
    const int *first = mesh->index.count ? &mesh->first_anchor[ref.index] : (int[]){0, 0};
    for (int i = first[0]; i < first[1]; i++)
        if (bn_anchor_is_first(mesh, i))
            add_region(cell, (BnBlockRef){ref.slot, mesh->anchors[i].region});
    cell->is_beside = !cell->n_regions;
    if (cell->is_beside) add_region_beside(view, index, cell);
    return cell->n_regions;
}

BnLocation bn_cell_location(const BnView *view, const BnUsableCell *cell, BnVec2 point) {
    BnLocation best = bn_nearest_in_region(view->navmesh, cell->regions[0], point);
    for (int i = 1; i < cell->n_regions; i++) {
        BnLocation own = bn_nearest_in_region(view->navmesh, cell->regions[i], point);
        if (bn_distance2(bn_xy(own.at), point) < bn_distance2(bn_xy(best.at), point)) best = own;
    }
    return best;
}

void bn_add_band_piece(BnBanding *banding, BnPolygon shape, BnField floor, int band) {
    if (!shape.count) return;
    BnArena *arena = &banding->context->arena;
    shape.points = BN_COPY(arena, shape.points, shape.count);
    while (shape.count) {
        BnPolygon part = bn_polygon_take_part(&shape, arena);
        BN_PUSH(arena, banding->bands.pieces, (BnBandPiece){part, floor, band});
        BN_PUSH(arena, banding->rects, bn_polygon_rect(part));
    }
}

uint64_t bn_ground_checksum(BnPolygon shape, BnField floor) {
    return bn_checksum(shape.points, sizeof *shape.points * (size_t)shape.count) ^
           bn_checksum(&floor, sizeof floor);
}

bool bn_note_taken(BnBanding *banding, BnPolygon shape, BnField floor) {
    uint64_t key = bn_ground_checksum(shape, floor);
    int count = banding->taken.count;
    return bn_int_map_number(&banding->taken, key, &banding->context->arena) == count;
}

BnPolygons bn_subtract_piece(BnPolygons parts, BnField floor, const BnBandPiece *cover,
                             BnArena *arena, BnPolygons *covered) {
    BnField rise = bn_field_sub(floor, cover->floor);
    BnRange apart = bn_polygon_range(cover->shape, rise);
    if (apart.low > BN_TOL_SEAM || apart.high < -BN_TOL_SEAM) return parts;
    BnLine lines[BN_POLYGON_MAX_POINTS + 2] = {
        bn_line_below_zero(bn_field_plus(rise, -BN_TOL_SEAM)),
        bn_line_below_zero(bn_field_plus(bn_field_scaled(rise, -1), -BN_TOL_SEAM))};
    for (int i = 0; i < cover->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(cover->shape, i);
        lines[i + 2] = bn_line_left_of(edge.a, edge.b);
    }
    BnPolygons rest = {0};
    for (const BnPolygon *part = parts.at; part < parts.at + parts.count; part++) {
        BnPolygon under =
            bn_polygon_carve(*part, lines, cover->shape.count + 2, BN_TOL_EDGE, arena, &rest);
        if (!under.count)
            BN_PUSH(arena, rest, *part);
        else if (covered)
            BN_PUSH(arena, *covered, under);
    }
    return rest;
}

void bn_add_new_ground(BnBanding *banding, BnPolygon shape, BnField floor) {
    if (!bn_note_taken(banding, shape, floor)) return;
    BnArena *scratch = &banding->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnPolygons parts = {&shape, 1, 1};
    BnRect rect = bn_polygon_rect(shape);
    BN_INDEX_EACH (i, &banding->index, rect)
        if (bn_rects_overlap(rect, banding->rects.at[i]))
            parts = bn_subtract_piece(parts, floor, &banding->bands.pieces.at[i], scratch, NULL);
    for (const BnPolygon *part = parts.at; part < parts.at + parts.count; part++)
        if (!bn_polygon_is_thinner(*part, BN_TOL_HAIRLINE))
            bn_add_band_piece(banding, *part, floor, banding->bands.swatches.count);
    bn_arena_rewind(scratch, mark);
}

void bn_end_band(BnBanding *banding, const char *label) {
    BnArena *arena = &banding->context->arena;
    BN_PUSH(arena, banding->bands.swatches, (BnSwatch){.label = label});
    if (banding->index.count < banding->rects.count)
        banding->index = bn_index_build(banding->rects.at, banding->rects.count, arena);
}

/* The first band is the lightest. */
static BnSwatch shade_of(int band, int count, const char *label) {
    double place = (BN_N_SHADES - 1) * (1 - (double)band / MAX(count - 1, 1));
    int below = MIN((int)place, BN_N_SHADES - 2);
    BnSwatch low = bn_scale_swatch(below, NULL), high = bn_scale_swatch(below + 1, NULL);
    return (BnSwatch){label, (uint8_t)lround(bn_mix(low.red, high.red, place - below)),
                      (uint8_t)lround(bn_mix(low.green, high.green, place - below)),
                      (uint8_t)lround(bn_mix(low.blue, high.blue, place - below))};
}

const BnBands *bn_finish_bands(BnBanding *banding, const BnView *view) {
    BnBands *bands = &banding->bands;
    for (int i = 0; i < bands->swatches.count; i++)
        bands->swatches.at[i] = shade_of(i, bands->swatches.count, bands->swatches.at[i].label);
    const BnAgentSpace *agent = view->navmesh->agent;
    for (int i = 0; i < agent->space->n_cells; i++) {
        const BnCell *cell = bn_space_cell(agent->space, i);
        if (agent->inside[i] && bn_cell_is_ground(cell))
            bn_add_new_ground(banding, cell->shape, cell->floor);
    }
    BnArena *arena = &banding->context->arena;
    BN_PUSH(arena, bands->swatches, (BnSwatch){"Never reached", 0xc4, 0xc6, 0xca});
    return BN_COPY(arena, bands, 1);
}
