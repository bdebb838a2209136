/* Merges a block's pieces region by region, or copies a region that is kept, and packs the result.
 * Regions are numbered in the order of their first pieces. */
#include "route/polygons/block_mesh.h"

#include "route/polygons/block_pieces.h"
#include "route/polygons/outline.h"

typedef struct Builder {
    const BnAgentSpace *agent;
    const BnSpaceBlock *block;
    int slot;
    const BnBlockMesh *earlier;
    BnBlockPieces own;
    BnRegions found;         /* those that are not kept */
    int *of_found, *of_kept; /* the index of each found or earlier region; -1 until it is added */
    int *of_piece;           /* likewise */
    BN_LIST(BnRegion) regions;
    BN_LIST(BnNavPolygon) polygons;
    BN_LIST(const BnBoundaryCause *) causes;
    BnDiagonals diagonals;
    BN_LIST(BnPortalEdge) seams;
    BN_LIST(int) cells;
    int *listed_for; /* for each cell: the last region that has it, plus 1 */
    BnArena *arena;
} Builder;

static void add_polygon(Builder *builder, BnNavPolygon polygon, const BnBoundaryCause *causes) {
    polygon.region = builder->regions.count;
    BN_PUSH(builder->arena, builder->polygons, polygon);
    BN_PUSH(builder->arena, builder->causes, causes);
}

static void start_slices(const Builder *builder, BnRegion *region) {
    region->polygons.first = builder->polygons.count;
    region->diagonals.first = builder->diagonals.count;
    region->seams.first = builder->seams.count;
    region->cells.first = builder->cells.count;
}

static void add_kept_region(Builder *builder, int before) {
    const BnBlockMesh *earlier = builder->earlier;
    const BnBlockSlots *slots = &builder->agent->slots;
    BnRegion old = earlier->regions[before], region = old;
    builder->of_kept[before] = builder->regions.count;
    region.component = builder->of_kept[old.component];
    start_slices(builder, &region);
    for (int i = old.polygons.first; i < old.polygons.first + old.polygons.count; i++)
        add_polygon(builder, earlier->polygons[i], earlier->causes[i]);
    for (int i = 0; i < old.diagonals.count; i++)
        BN_PUSH(builder->arena, builder->diagonals, earlier->diagonals[old.diagonals.first + i]);
    for (int i = 0; i < old.seams.count; i++) {
        BnPortalEdge seam = earlier->seams[old.seams.first + i];
        seam.to = bn_later_cell(slots, seam.to);
        BN_PUSH(builder->arena, builder->seams, seam);
    }
    for (int i = 0; i < old.cells.count; i++)
        BN_PUSH(builder->arena, builder->cells,
                bn_later_index(&slots->cells[builder->slot], earlier->cells[old.cells.first + i]));
    BN_PUSH(builder->arena, builder->regions, region);
}

static void add_member(Builder *builder, int piece, BnRegion *region) {
    const BnContacts *contacts = &builder->found.contacts;
    for (int i = contacts->first[piece]; i < contacts->first[piece + 1]; i++)
        if (!bn_contact_is_inner(&builder->found, &contacts->at[i]))
            BN_PUSH(builder->arena, builder->seams, contacts->at[i].edge);
    int cell = builder->own.pieces.at[piece].cell - builder->block->first_cell;
    region->is_plain &= !bn_cover_of(builder->own.covers, cell);
    if (builder->listed_for[cell] != builder->regions.count + 1)
        BN_PUSH(builder->arena, builder->cells, cell);
    builder->listed_for[cell] = builder->regions.count + 1;
}

/* Those near the cells of the region in hand. */
static BnOpenBarriers open_barriers_of(const Builder *builder, const BnRegion *region,
                                       BnArena *scratch) {
    const int *first = builder->own.first_open;
    BnOpenBarriers open = {0};
    for (int i = region->cells.first; builder->own.eroded.open.count && i < builder->cells.count;
         i++)
        for (int k = first[builder->cells.at[i]]; k < first[builder->cells.at[i] + 1]; k++)
            BN_PUSH(scratch, open, builder->own.eroded.open.at[k]);
    return open;
}

static void add_tiling(Builder *builder, const BnTiling *tiling, BnNavPolygon values,
                       BnOpenBarriers open, BnArena *scratch) {
    BnCauseFinder finder = bn_cause_finder(&builder->agent->body, open, scratch);
    for (int i = 0; i < tiling->polygons.count; i++) {
        BnPolygon shape = tiling->polygons.at[i];
        const BnBoundaryCause *causes = bn_find_causes(&finder, &shape);
        values.shape = (BnPolygon){BN_COPY(builder->arena, shape.points, shape.count), shape.count};
        add_polygon(builder, values,
                    causes == bn_no_causes ? causes : BN_COPY(builder->arena, causes, shape.count));
    }
    for (int i = 0; i < tiling->diagonals.count; i++)
        BN_PUSH(builder->arena, builder->diagonals, tiling->diagonals.at[i]);
}

static void add_found_region(Builder *builder, int index, BnArena *scratch) {
    const BnRegions *found = &builder->found;
    const BnPieceGroup *group = &found->at[index];
    const BnErodedPiece *seed = &found->pieces[group->seed];
    const BnCell *cell = bn_space_cell(builder->agent->space, seed->cell);
    builder->of_found[index] = builder->regions.count;
    BnArenaMark mark = bn_arena_mark(scratch);
    bool has_cracks = false;
    BnTiling tiling = bn_tile_region(found, index, &has_cracks, scratch);
    BnRegion region = {cell->floor,
                       cell->water,
                       .polygons.count = tiling.polygons.count,
                       .diagonals.count = tiling.diagonals.count,
                       .area = seed->area,
                       .component = builder->of_found[found->of_piece[group->component]],
                       .is_plain = !has_cracks && seed->polygon.water != BN_SWIM};
    start_slices(builder, &region);
    for (int i = 0; i < group->n_members; i++)
        add_member(builder, found->members[group->first_member + i], &region);
    add_tiling(builder, &tiling, seed->polygon, open_barriers_of(builder, &region, scratch),
               scratch);
    bn_arena_rewind(scratch, mark);
    region.seams.count = builder->seams.count - region.seams.first;
    region.cells.count = builder->cells.count - region.cells.first;
    BN_PUSH(builder->arena, builder->regions, region);
}

static int *new_indices(int count, BnArena *arena) {
    int *indices = BN_NEW(arena, int, count);
    for (int i = 0; i < count; i++) indices[i] = -1;
    return indices;
}

static void add_regions(Builder *builder, BnArena *scratch) {
    BnArena *arena = builder->arena;
    int n_pieces = builder->own.pieces.count;
    builder->of_found = new_indices(builder->found.count, arena);
    builder->of_kept = new_indices(builder->earlier ? builder->earlier->n_regions : 0, arena);
    builder->of_piece = BN_NEW(arena, int, n_pieces);
    builder->listed_for = BN_NEW0(arena, int, builder->block->block.n_cells);
    BN_RESERVE(arena, builder->polygons, n_pieces);
    BN_RESERVE(arena, builder->causes, n_pieces);
    BN_RESERVE(arena, builder->diagonals, n_pieces);
    BN_RESERVE(arena, builder->seams, 2 * n_pieces);
    BN_RESERVE(arena, builder->cells, n_pieces);
    for (int i = 0; i < n_pieces; i++) {
        int kept = builder->own.pieces.kept_regions[i], found = builder->found.of_piece[i];
        if (kept >= 0 && builder->of_kept[kept] < 0) add_kept_region(builder, kept);
        if (kept < 0 && builder->of_found[found] < 0) add_found_region(builder, found, scratch);
        builder->of_piece[i] = kept >= 0 ? builder->of_kept[kept] : builder->of_found[found];
    }
}

BnHash bn_hash_polygon(const BnBlockMesh *mesh, int index) {
    const BnNavPolygon *polygon = &mesh->polygons[index];
    double numbers[6 + 3 * BN_POLYGON_MAX_POINTS], *next = numbers;
    *next++ = polygon->height.gradient.x;
    *next++ = polygon->height.gradient.y;
    *next++ = polygon->height.base;
    *next++ = polygon->cost;
    *next++ = polygon->travel_cost;
    *next++ = 2 * polygon->water + polygon->crouched;
    for (int i = 0; i < polygon->shape.count; i++) {
        *next++ = polygon->shape.points[i].x;
        *next++ = polygon->shape.points[i].y;
        *next++ = mesh->causes[index][i].open ? mesh->causes[index][i].setback : -1;
    }
    return bn_hash(numbers, (size_t)(next - numbers) * sizeof *numbers);
}

static void pack_polygons(const Builder *builder, BnBlockMesh *mesh) {
    int count = builder->polygons.count;
    BnNavPolygon *polygons = BN_COPY(&mesh->arena, builder->polygons.at, count);
    const BnBoundaryCause **causes = BN_COPY(&mesh->arena, builder->causes.at, count);
    BnRect *rects = BN_NEW(&mesh->arena, BnRect, count);
    BnHash *hashes = BN_NEW(builder->arena, BnHash, count);
    mesh->polygons = polygons;
    mesh->causes = causes;
    for (int i = 0; i < count; i++) {
        BnPolygon *shape = &polygons[i].shape;
        shape->points = BN_COPY(&mesh->arena, shape->points, shape->count);
        if (causes[i] != bn_no_causes) causes[i] = BN_COPY(&mesh->arena, causes[i], shape->count);
        rects[i] = bn_polygon_rect(*shape);
        mesh->area += bn_polygon_area(*shape);
        hashes[i] = bn_hash_polygon(mesh, i);
        hashes[i].low += (uint64_t)polygons[i].region;
        mesh->min_cost = bn_min(mesh->min_cost, polygons[i].cost);
    }
    mesh->index = bn_index_build(rects, count, &mesh->arena);
    mesh->content = bn_hash(hashes, (size_t)count * sizeof *hashes);
}

static void pack_pieces(const Builder *builder, BnBlockMesh *mesh) {
    const BnBlockPieces *own = &builder->own;
    int n_cells = builder->block->block.n_cells;
    mesh->n_pieces = own->pieces.count;
    BnAnchor *anchors = BN_NEW(&mesh->arena, BnAnchor, mesh->n_pieces);
    BnPolygon *pieces = BN_NEW(&mesh->arena, BnPolygon, mesh->n_pieces);
    for (int i = 0; i < mesh->n_pieces; i++) {
        BnPolygon shape = own->pieces.at[i].polygon.shape;
        anchors[i] =
            (BnAnchor){bn_polygon_centre(shape),
                       own->pieces.at[i].cell - builder->block->first_cell, builder->of_piece[i]};
        pieces[i] = (BnPolygon){BN_COPY(&mesh->arena, shape.points, shape.count), shape.count};
    }
    mesh->anchors = anchors;
    mesh->pieces = pieces;
    mesh->first_anchor = BN_COPY(&mesh->arena, own->pieces.first_of_cell, n_cells + 1);
    if (own->covers) mesh->covers = BN_COPY(&mesh->arena, own->covers, n_cells);
    if (!own->eroded.open.count) return;
    mesh->open = BN_COPY(&mesh->arena, own->eroded.open.at, own->eroded.open.count);
    mesh->first_open = BN_COPY(&mesh->arena, own->first_open, n_cells + 1);
}

static BnRenumbering pack_renumbering(const Builder *builder, BnArena *arena) {
    if (!builder->earlier) return (BnRenumbering){.is_new = true};
    int n_before = builder->earlier->n_regions, n_in_place = 0;
    for (int i = 0; i < n_before; i++) n_in_place += builder->of_kept[i] == i;
    if (n_in_place == n_before && n_before == builder->regions.count) return (BnRenumbering){0};
    int *earlier = new_indices(builder->regions.count, arena);
    for (int i = 0; i < n_before; i++)
        if (builder->of_kept[i] >= 0) earlier[builder->of_kept[i]] = i;
    return (BnRenumbering){earlier, BN_COPY(arena, builder->of_kept, n_before), false};
}

#define LIST_SIZE(list) ((size_t)(list).count * sizeof *(list).at)

static size_t packed_size(const Builder *builder) {
    const BnEroded *eroded = &builder->own.eroded;
    int n_indices = builder->block->block.n_cells * (eroded->open.count ? 2 : 1) +
                    (builder->earlier ? builder->earlier->n_regions + builder->regions.count : 0);
    size_t size = LIST_SIZE(builder->polygons) + LIST_SIZE(builder->causes) +
                  LIST_SIZE(builder->regions) + LIST_SIZE(builder->diagonals) +
                  LIST_SIZE(builder->seams) + LIST_SIZE(builder->cells) + LIST_SIZE(eroded->open) +
                  LIST_SIZE(eroded->areas.areas) + (size_t)n_indices * sizeof(int);
    size += builder->own.covers ? (size_t)builder->block->block.n_cells : 0;
    /* The index's upper levels have a seventh as many rectangles, and up to one more each. */
    size += (size_t)(builder->polygons.count * 8 / 7 + 4) * sizeof(BnRect);
    for (int i = 0; i < builder->polygons.count; i++)
        size +=
            (size_t)builder->polygons.at[i].shape.count *
            (sizeof(BnVec2) + (builder->causes.at[i] != bn_no_causes) * sizeof(BnBoundaryCause));
    for (int i = 0; i < eroded->pieces.count; i++)
        size += sizeof(BnAnchor) + sizeof(BnPolygon) +
                (size_t)eroded->pieces.at[i].polygon.shape.count * sizeof(BnVec2);
    return size;
}

static void pack(const Builder *builder, BnBlockMesh *mesh) {
    bn_block_result_reserve(&mesh->arena, packed_size(builder));
    pack_polygons(builder, mesh);
    mesh->n_regions = builder->regions.count;
    mesh->regions = BN_COPY(&mesh->arena, builder->regions.at, mesh->n_regions);
    mesh->diagonals = BN_COPY(&mesh->arena, builder->diagonals.at, builder->diagonals.count);
    mesh->seams = BN_COPY(&mesh->arena, builder->seams.at, builder->seams.count);
    mesh->cells = BN_COPY(&mesh->arena, builder->cells.at, builder->cells.count);
    mesh->n_areas = builder->own.eroded.areas.areas.count;
    mesh->areas = BN_COPY(&mesh->arena, builder->own.eroded.areas.areas.at, mesh->n_areas);
    pack_pieces(builder, mesh);
    mesh->renumbering = pack_renumbering(builder, &mesh->arena);
}

void bn_make_block_mesh(BnBlockMesh *mesh, int block, BnAreaCutter cutter,
                        const BnBlockMesh *earlier, BnArena *held, BnArena *scratch) {
    const BnAgentSpace *agent = cutter.agent;
    Builder builder = {agent,
                       &agent->space->blocks[block],
                       agent->slots.of_block[block],
                       earlier,
                       bn_find_block_pieces(block, cutter, earlier, held, scratch),
                       .arena = held};
    BnPieces pieces = builder.own.pieces;
    mesh->min_cost = INFINITY;
    mesh->renumbering.is_new = !earlier || earlier->n_regions;
    if (!pieces.count) return;
    builder.found =
        bn_find_regions(agent, pieces, bn_find_contacts(agent, block, pieces, held), held);
    add_regions(&builder, scratch);
    pack(&builder, mesh);
}
