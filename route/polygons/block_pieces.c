/* Erodes the cells that a change is near, and takes the pieces of the others from the earlier mesh.
 * A component of regions is kept unless one of its cells, or a cell that those lead to, differs. */
#include "route/polygons/block_pieces.h"

#include "geom/identical.h"

typedef struct Finder {
    const BnAgentSpace *agent;
    const BnSpaceBlock *block;
    const BnAgentCell *cells;
    int slot;
    const BnBlockMesh *earlier; /* NULL if there is none, or it is of no use */
    BnEroded eroded;
    int *first_piece, *first_open; /* for each cell and one more */
    int *before;                   /* for each cell: its index in `earlier`, or -1 if it differs */
    bool *is_eroded;               /* for each cell; otherwise its pieces have no values yet */
    BnArena *held;
} Finder;

/* What a mesh has of one cell. */
typedef struct Stored {
    BnSlice pieces, open;
} Stored;

static BnSlice slice_of(const int *first, int index) {
    return first ? (BnSlice){first[index], first[index + 1] - first[index]} : (BnSlice){0};
}

static Stored stored_cell(const BnBlockMesh *mesh, int cell) {
    return (Stored){slice_of(mesh->first_anchor, cell), slice_of(mesh->first_open, cell)};
}

static int area_of(const BnBlockMesh *mesh, int piece) {
    return mesh->regions[mesh->anchors[piece].region].area;
}

static void copy_cell(Finder *finder, int cell) {
    const BnBlockMesh *earlier = finder->earlier;
    Stored old = stored_cell(earlier, finder->before[cell]);
    for (int i = old.pieces.first; i < old.pieces.first + old.pieces.count; i++)
        BN_PUSH(finder->held, finder->eroded.pieces,
                (BnErodedPiece){{.shape = earlier->pieces[i]},
                                finder->block->first_cell + cell,
                                area_of(earlier, i),
                                false});
    for (int i = 0; i < old.open.count; i++)
        BN_PUSH(finder->held, finder->eroded.open, earlier->open[old.open.first + i]);
}

static bool came_out_the_same(const Finder *finder, int cell) {
    const BnBlockMesh *earlier = finder->earlier;
    Stored old = stored_cell(earlier, finder->before[cell]);
    BnSlice pieces = slice_of(finder->first_piece, cell), open = slice_of(finder->first_open, cell);
    if (pieces.count != old.pieces.count || open.count != old.open.count) return false;
    for (int i = 0; i < pieces.count; i++) {
        const BnErodedPiece *own = &finder->eroded.pieces.at[pieces.first + i];
        if (own->area != area_of(earlier, old.pieces.first + i) ||
            !bn_polygons_identical(own->polygon.shape, earlier->pieces[old.pieces.first + i]))
            return false;
    }
    return !open.count ||
           bn_same_bytes(finder->eroded.open.at + open.first, earlier->open + old.open.first,
                         (size_t)open.count * sizeof(BnOpenBarrier));
}

static void add_cell(Finder *finder, int cell, double reach, BnArena *scratch) {
    const BnAgentSpace *agent = finder->agent;
    finder->before[cell] =
        finder->earlier ? bn_unaltered_cell(agent, (BnBlockRef){finder->slot, cell}) : -1;
    if (finder->cells[cell].usable.count) {
        BnRect near = bn_rect_grown(finder->block->block.cells[cell].rect, reach);
        finder->is_eroded[cell] = finder->before[cell] < 0 || bn_index_meets(&agent->changes, near);
        BnArenaMark mark = bn_arena_mark(scratch);
        if (finder->is_eroded[cell])
            bn_erode_cell(agent, finder->block->first_cell + cell, &finder->eroded, scratch);
        else
            copy_cell(finder, cell);
        bn_arena_rewind(scratch, mark);
    }
    finder->first_piece[cell + 1] = finder->eroded.pieces.count;
    finder->first_open[cell + 1] = finder->eroded.open.count;
    if (finder->is_eroded[cell] && finder->before[cell] >= 0 && !came_out_the_same(finder, cell))
        finder->before[cell] = -1;
}

static bool has_pieces(const Finder *finder, int cell) {
    return finder->first_piece[cell] < finder->first_piece[cell + 1];
}

/* A cell whose cover has changed differs. */
static void apply_covers(const Finder *finder, const uint8_t *covers) {
    const uint8_t *old = finder->earlier ? finder->earlier->covers : NULL;
    for (int cell = 0; (covers || old) && cell < finder->block->block.n_cells; cell++) {
        unsigned cover = bn_cover_of(covers, cell);
        if (finder->before[cell] >= 0 && cover != bn_cover_of(old, finder->before[cell]) &&
            has_pieces(finder, cell))
            finder->before[cell] = -1;
        for (int i = finder->first_piece[cell]; i < finder->first_piece[cell + 1]; i++)
            finder->eroded.pieces.at[i].stays_apart = cover & BN_COVER_BRANCH;
    }
}

/* The contacts of a cell's pieces depend on the pieces of the cells that it leads to. */
static bool keeps_its_contacts(const Finder *finder, int cell) {
    const BnCrossings *crossings = &finder->cells[cell].crossings;
    for (const BnCrossing *own = crossings->at; own < crossings->at + crossings->count; own++)
        if (own->to.slot == finder->slot && finder->before[own->to.index] < 0) return false;
    return finder->before[cell] >= 0;
}

/* Gives each piece of a kept component its earlier region. */
static void find_kept_regions(const Finder *finder, int *kept_regions) {
    const BnBlockMesh *earlier = finder->earlier;
    int *n_missing = BN_NEW0(finder->held, int, earlier->n_regions); /* pieces, by component */
    for (int i = 0; i < earlier->n_pieces; i++)
        n_missing[earlier->regions[earlier->anchors[i].region].component]++;
    for (int cell = 0; cell < finder->block->block.n_cells; cell++) {
        if (!has_pieces(finder, cell) || !keeps_its_contacts(finder, cell)) continue;
        const BnAnchor *anchor = &earlier->anchors[earlier->first_anchor[finder->before[cell]]];
        for (int i = finder->first_piece[cell]; i < finder->first_piece[cell + 1]; i++, anchor++) {
            kept_regions[i] = anchor->region;
            n_missing[earlier->regions[anchor->region].component]--;
        }
    }
    for (int i = 0; i < finder->eroded.pieces.count; i++)
        if (kept_regions[i] >= 0 && n_missing[earlier->regions[kept_regions[i]].component])
            kept_regions[i] = -1;
}

static void set_values(const Finder *finder, const int *kept_regions) {
    for (int i = 0; i < finder->eroded.pieces.count; i++) {
        BnErodedPiece *piece = &finder->eroded.pieces.at[i];
        if (kept_regions[i] < 0 && !finder->is_eroded[piece->cell - finder->block->first_cell])
            piece->polygon = bn_polygon_of_piece(finder->agent, piece->cell, piece->polygon.shape);
    }
}

BnBlockPieces bn_find_block_pieces(int block, BnAreaCutter cutter, const BnBlockMesh *earlier,
                                   BnArena *held, BnArena *scratch) {
    const BnAgentSpace *agent = cutter.agent;
    int n_cells = agent->space->blocks[block].block.n_cells;
    for (int i = 0; earlier && i < earlier->n_areas; i++)
        BN_PUSH(held, cutter.areas, earlier->areas[i]);
    Finder finder = {agent,
                     &agent->space->blocks[block],
                     agent->cells.of_block[block],
                     agent->slots.of_block[block],
                     earlier,
                     {.areas = cutter, .shortcuts.arena = held, .arena = held},
                     BN_NEW0(held, int, n_cells + 1),
                     BN_NEW0(held, int, n_cells + 1),
                     BN_NEW(held, int, n_cells),
                     BN_NEW0(held, bool, n_cells),
                     held};
    BN_RESERVE(held, finder.eroded.pieces, 2 * n_cells);
    double reach = bn_erosion_reach(agent);
    for (int i = 0; i < n_cells; i++) add_cell(&finder, i, reach, scratch);
    const uint8_t *covers = bn_find_covers(agent, block, held);
    apply_covers(&finder, covers);
    int count = finder.eroded.pieces.count, *kept_regions = BN_NEW(held, int, count);
    for (int i = 0; i < count; i++) kept_regions[i] = -1;
    if (earlier) find_kept_regions(&finder, kept_regions);
    if (earlier) set_values(&finder, kept_regions);
    return (BnBlockPieces){finder.eroded,
                           {finder.eroded.pieces.at, finder.first_piece, kept_regions, count},
                           finder.first_open,
                           covers};
}
