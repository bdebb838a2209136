/* A sector's lifetime, and its list of tiles, which is sorted by Morton code (Z-order) and searched
 * by bisection. */
#include "base/morton.h"
#include "navigator/sector/sector_private.h"

uint32_t bn_tile_morton_code(BnTileCoord coord) {
    return bn_morton_code((uint32_t)(coord.x + 2 * BN_MAX_TILE_INDEX),
                          (uint32_t)(coord.y + 2 * BN_MAX_TILE_INDEX));
}

/* Each argument may be any struct that starts with a BnTileCoord. */
static int compare_coords(const void *first, const void *second) {
    uint32_t a = bn_tile_morton_code(*(const BnTileCoord *)first);
    uint32_t b = bn_tile_morton_code(*(const BnTileCoord *)second);
    return (a > b) - (a < b);
}

void bn_tile_coords_sort(GArray *coords) {
    g_array_sort(coords, compare_coords);
    BnTileCoord *all = (void *)coords->data;
    guint count = 0;
    for (guint i = 0; i < coords->len; i++)
        if (!count || compare_coords(&all[count - 1], &all[i])) all[count++] = all[i];
    g_array_set_size(coords, count);
}

bool bn_sector_tile_size_is_valid(double size) {
    int exponent;
    return size >= BN_MIN_SECTOR_TILE && size <= BN_MAX_SECTOR_TILE &&
           frexp(size, &exponent) == 0.5;
}

BnSector *bn_sector_new(void) {
    return g_atomic_rc_box_new0(BnSector);
}

BnSector *bn_sector_ref(const BnSector *sector) {
    return g_atomic_rc_box_acquire((BnSector *)sector);
}

static void clear_chunk(const BnChunk *chunk) {
    for (int i = 0; i < chunk->n_blocks; i++)
        for (int set = 0; set < BN_N_CLIP_SETS; set++) bn_entry_unref(chunk->blocks[i].cuts[set]);
}

static void clear(void *data) {
    BnSector *sector = data;
    for (int i = 0; i < sector->n_tiles; i++)
        for (int k = 0; k < sector->tiles[i].n_chunks; k++)
            clear_chunk(&sector->tiles[i].chunks[k]);
    for (int i = 0; i < sector->n_included; i++) bn_geometry_unref(sector->included[i].geometry);
    bn_geometry_unref(sector->geometry);
    bn_arena_free(&sector->arena);
}

void bn_sector_unref(BnSector *sector) {
    if (sector) g_atomic_rc_box_release_full(sector, clear);
}

const BnSectorInfo *bn_sector_info(const BnSector *sector) {
    return &sector->info;
}

const BnGeometry *bn_sector_geometry(const BnSector *sector) {
    return sector->geometry;
}

bool bn_sector_check_geometry(const BnSector *sector, GError **error) {
    if (!sector->geometry)
        g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_FORMAT,
                    "the sector \"%s\" has no geometry, so a world with it takes no elements; "
                    "build it again",
                    sector->info.name);
    return sector->geometry != NULL;
}

void bn_sector_count(BnSector *sector) {
    for (int i = 0; i < sector->n_tiles; i++) {
        sector->info.n_tiles += sector->tiles[i].n_chunks > 0;
        sector->info.n_chunks += MAX(sector->tiles[i].n_chunks - 1, 0);
    }
}

void bn_sector_list_overlaps(const BnSector *sector, GArray *squares) {
    for (int i = 0; i < sector->n_tiles; i++) {
        BnRect square = bn_tile_square(sector->tiles[i].coord, sector->tile_size);
        if (sector->tiles[i].n_chunks > 1) g_array_append_val(squares, square);
    }
}

const BnSectorTile *bn_sector_tile(const BnSector *sector, BnTileCoord coord) {
    if (!sector->n_tiles) return NULL;
    return bsearch(&coord, sector->tiles, (size_t)sector->n_tiles, sizeof *sector->tiles,
                   compare_coords);
}

const char *bn_sectors_differ(const BnSector *a, const BnSector *b) {
    if (a->carved != b->carved) return "one is carved and the other built";
    if (a->tile_size != b->tile_size) return "their tile_size differs";
    if (a->rules.stair_rise != b->rules.stair_rise) return "their stair_rise differs";
    if (a->rules.max_gap != b->rules.max_gap) return "their max_gap differs";
    if (a->rules.max_width != b->rules.max_width) return "their max_width differs";
    if (a->rules.min_island_area != b->rules.min_island_area)
        return "their min_island_area differs";
    return NULL;
}
