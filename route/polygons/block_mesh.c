/* Erodes each cell, merges the pieces region by region, and packs the result. */
#include "route/polygons/block_mesh.h"

#include "route/polygons/regions.h"

typedef struct Builder {
    const BnSpaceBlock *block;
    BnEroded eroded;
    int *first_of_cell;
    BnRegions regions;
    BN_LIST(BnNavPolygon) polygons;
    BN_LIST(const BnBoundaryCause *) causes;
    BN_LIST(BnPortalEdge) seams;
    BN_LIST(int) cells;
    int *listed_for; /* for each cell: the last region that has it, plus 1 */
    int n_points;
    BnArena *arena;
} Builder;

static void erode_cells(Builder *builder, const BnAgentSpace *agent, BnArena *scratch) {
    int n_cells = builder->block->block.n_cells;
    builder->first_of_cell = BN_NEW0(builder->arena, int, n_cells + 1);
    BN_RESERVE(builder->arena, builder->eroded.pieces, n_cells);
    for (int i = 0; i < n_cells; i++) {
        BnArenaMark mark = bn_arena_mark(scratch);
        bn_erode_cell(agent, builder->block->first_cell + i, &builder->eroded, scratch);
        bn_arena_rewind(scratch, mark);
        builder->first_of_cell[i + 1] = builder->eroded.pieces.count;
    }
}

/* Adds a convex shape as one polygon, or as several if it has too many vertices. */
static void add_polygons(Builder *builder, BnNavPolygon values, BnErodedShape whole) {
    for (int first = 1; first < whole.shape.count - 1;) {
        int count = whole.shape.count - first + 1;
        if (count > BN_POLYGON_MAX_POINTS) count = BN_POLYGON_MAX_POINTS;
        BnVec2 *points = BN_COPY(builder->arena, whole.shape.points + first - 1, count);
        BnBoundaryCause *causes = BN_COPY(builder->arena, whole.causes + first - 1, count);
        points[0] = whole.shape.points[0];
        values.shape = (BnPolygon){points, count};
        BN_PUSH(builder->arena, builder->polygons, values);
        BN_PUSH(builder->arena, builder->causes, causes);
        builder->n_points += count;
        first += count - 2;
    }
}

static void add_member(Builder *builder, int index, int piece, BnRegion *region) {
    const BnContacts *contacts = &builder->regions.contacts;
    for (int i = contacts->first[piece]; i < contacts->first[piece + 1]; i++)
        if (!bn_contact_is_inner(&builder->regions, &contacts->at[i]))
            BN_PUSH(builder->arena, builder->seams, contacts->at[i].edge);
    int cell = builder->eroded.pieces.at[piece].cell - builder->block->first_cell;
    region->is_plain &= !builder->block->block.cells[cell].platform_hash;
    if (builder->listed_for[cell] != index + 1) BN_PUSH(builder->arena, builder->cells, cell);
    builder->listed_for[cell] = index + 1;
}

static BnRegion make_region(Builder *builder, int index) {
    const BnRegions *regions = &builder->regions;
    const int *first = &regions->first_member[index];
    const BnErodedPiece *seed = &regions->pieces[regions->members[first[0]]];
    const BnCell *cell = bn_space_cell(regions->agent->space, seed->cell);
    BnRegion region = {cell->floor,
                       cell->water,
                       .polygons.first = builder->polygons.count,
                       .seams.first = builder->seams.count,
                       .cells.first = builder->cells.count,
                       .area = seed->area};
    BnErodedShapes shapes = {0};
    bool has_cracks = false;
    bn_add_region_polygons(regions, index, &shapes, &has_cracks, builder->arena);
    BnNavPolygon values = seed->polygon;
    values.region = index;
    for (int i = 0; i < shapes.count; i++) add_polygons(builder, values, shapes.at[i]);
    region.is_plain = !has_cracks && values.water != BN_SWIM;
    for (int i = first[0]; i < first[1]; i++)
        add_member(builder, index, regions->members[i], &region);
    region.polygons.count = builder->polygons.count - region.polygons.first;
    region.seams.count = builder->seams.count - region.seams.first;
    region.cells.count = builder->cells.count - region.cells.first;
    return region;
}

static BnHash hash_polygon(const BnNavPolygon *polygon, const BnBoundaryCause *causes) {
    double numbers[7 + 3 * BN_POLYGON_MAX_POINTS] = {polygon->height.gradient.x,
                                                     polygon->height.gradient.y,
                                                     polygon->height.base,
                                                     polygon->cost,
                                                     polygon->travel_cost,
                                                     polygon->region,
                                                     2 * polygon->water + polygon->crouched};
    double *next = numbers + 7;
    for (int i = 0; i < polygon->shape.count; i++) {
        *next++ = polygon->shape.points[i].x;
        *next++ = polygon->shape.points[i].y;
        *next++ = causes[i].open ? causes[i].setback : -1;
    }
    return bn_hash(numbers, (size_t)(next - numbers) * sizeof *numbers);
}

static void pack_polygons(const Builder *builder, BnBlockMesh *mesh) {
    int count = builder->polygons.count;
    BnNavPolygon *polygons = BN_COPY(&mesh->arena, builder->polygons.at, count);
    const BnBoundaryCause **causes = BN_NEW(&mesh->arena, const BnBoundaryCause *, count);
    BnRect *rects = BN_NEW(&mesh->arena, BnRect, count);
    BnHash *hashes = BN_NEW(builder->arena, BnHash, count);
    for (int i = 0; i < count; i++) {
        BnPolygon *shape = &polygons[i].shape;
        shape->points = BN_COPY(&mesh->arena, shape->points, shape->count);
        causes[i] = BN_COPY(&mesh->arena, builder->causes.at[i], shape->count);
        rects[i] = bn_polygon_rect(*shape);
        mesh->area += bn_polygon_area(*shape);
        hashes[i] = hash_polygon(&polygons[i], causes[i]);
        mesh->min_cost = bn_min(mesh->min_cost, polygons[i].cost);
    }
    mesh->polygons = polygons;
    mesh->causes = causes;
    mesh->index = bn_index_build(rects, count, &mesh->arena);
    mesh->content = bn_hash(hashes, (size_t)count * sizeof *hashes);
}

static void pack_anchors(const Builder *builder, BnBlockMesh *mesh) {
    BnAnchor *anchors = BN_NEW(&mesh->arena, BnAnchor, builder->eroded.pieces.count);
    for (int i = 0; i < builder->eroded.pieces.count; i++) {
        const BnErodedPiece *piece = &builder->eroded.pieces.at[i];
        anchors[i] =
            (BnAnchor){bn_polygon_centre(piece->polygon.shape),
                       piece->cell - builder->block->first_cell, builder->regions.of_piece[i]};
    }
    mesh->anchors = anchors;
    mesh->first_anchor =
        BN_COPY(&mesh->arena, builder->first_of_cell, builder->block->block.n_cells + 1);
}

static size_t packed_size(const Builder *builder) {
    /* Two rectangles for each polygon cover the index's upper levels. */
    return (size_t)builder->polygons.count *
               (sizeof(BnNavPolygon) + sizeof(void *) + 2 * sizeof(BnRect)) +
           (size_t)builder->n_points * (sizeof(BnVec2) + sizeof(BnBoundaryCause)) +
           (size_t)builder->regions.count * sizeof(BnRegion) +
           (size_t)builder->seams.count * sizeof(BnPortalEdge) +
           (size_t)builder->eroded.pieces.count * sizeof(BnAnchor) +
           (size_t)builder->eroded.areas.areas.count * sizeof(BnArea) +
           (size_t)(builder->cells.count + builder->block->block.n_cells) * sizeof(int);
}

void bn_make_block_mesh(BnBlockMesh *mesh, int block, BnAreaCutter cutter, BnArena *held,
                        BnArena *scratch) {
    const BnAgentSpace *agent = cutter.agent;
    Builder builder = {
        &agent->space->blocks[block], {.areas = cutter, .arena = held}, .arena = held};
    mesh->min_cost = INFINITY;
    erode_cells(&builder, agent, scratch);
    const BnErodedPiece *pieces = builder.eroded.pieces.at;
    if (!builder.eroded.pieces.count) return;
    builder.regions =
        bn_find_regions(agent, pieces, builder.eroded.pieces.count,
                        bn_find_contacts(agent, block, pieces, builder.first_of_cell, held), held);
    builder.listed_for = BN_NEW0(held, int, builder.block->block.n_cells);
    mesh->n_regions = builder.regions.count;
    BnRegion *regions = BN_NEW(held, BnRegion, mesh->n_regions);
    for (int i = 0; i < mesh->n_regions; i++) regions[i] = make_region(&builder, i);
    bn_block_result_reserve(&mesh->arena, packed_size(&builder));
    pack_polygons(&builder, mesh);
    pack_anchors(&builder, mesh);
    mesh->regions = BN_COPY(&mesh->arena, regions, mesh->n_regions);
    mesh->seams = BN_COPY(&mesh->arena, builder.seams.at, builder.seams.count);
    mesh->cells = BN_COPY(&mesh->arena, builder.cells.at, builder.cells.count);
    mesh->n_areas = builder.eroded.areas.areas.count;
    mesh->areas = BN_COPY(&mesh->arena, builder.eroded.areas.areas.at, mesh->n_areas);
}
