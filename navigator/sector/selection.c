/* Groups the loaded sectors' tiles by position, and compares each chunk's tags with what is loaded.
 * Refuses sectors that are exclusive, have different rules, or were built from different
 * geometry. */
#include "navigator/sector/selection.h"

/* What one sector has in one tile. */
typedef struct Candidate {
    uint32_t morton_code;
    const BnSector *sector;
    const BnSectorTile *tile;
} Candidate;

/* The loaded sectors, sorted by GUID, and what they have in the tile at hand. */
typedef struct SectorSet {
    const BnSector *const *sectors;
    int n_sectors;
    const Candidate *candidates;
    int n_candidates;
} SectorSet;

static int by_guid(const void *first, const void *second) {
    return bn_guid_compare((*(const BnSector *const *)first)->info.guid,
                           (*(const BnSector *const *)second)->info.guid);
}

static int compare_with_guid(const void *guid, const void *sector) {
    return bn_guid_compare(*(const BnGuid *)guid, (*(const BnSector *const *)sector)->info.guid);
}

/* Most that a chunk names have something in its tile. */
static const BnSector *find_loaded(const SectorSet *set, BnGuid guid) {
    for (int i = 0; i < set->n_candidates; i++)
        if (bn_guids_equal(set->candidates[i].sector->info.guid, guid))
            return set->candidates[i].sector;
    const BnSector *const *found =
        bsearch(&guid, set->sectors, (size_t)set->n_sectors, sizeof(BnSector *), compare_with_guid);
    return found ? *found : NULL;
}

static bool refuse(const BnSector *a, const BnSector *b, const char *cause, GError **error) {
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                "the sectors \"%s\" and \"%s\" cannot be loaded together: %s", a->info.name,
                b->info.name, cause);
    return false;
}

static bool check_sectors(const SectorSet *all, GError **error) {
    for (int i = 0; i < all->n_sectors; i++) {
        const BnSector *sector = all->sectors[i], *before = all->sectors[MAX(i - 1, 0)];
        if (i && bn_guids_equal(before->info.guid, sector->info.guid))
            return refuse(before, sector, "they have the same GUID", error);
        const char *difference = bn_sectors_differ(before, sector);
        if (difference) return refuse(before, sector, difference, error);
        for (int k = 0; k < sector->n_exclusive_with; k++) {
            const BnSector *rival = find_loaded(all, sector->exclusive_with[k]);
            if (rival) return refuse(sector, rival, "they are exclusive", error);
        }
    }
    return true;
}

/* ---- One tile ---- */

static uint64_t geometry_hash_of(const SectorSet *set, const BnSector *sector) {
    for (int i = 0; i < set->n_candidates; i++)
        if (set->candidates[i].sector == sector) return set->candidates[i].tile->geometry_hash;
    return 0;
}

static bool is_tagged(const BnChunk *chunk, const BnSector *sector) {
    for (int i = 0; i < chunk->n_tags; i++)
        if (bn_guids_equal(chunk->tags[i].guid, sector->info.guid)) return true;
    return false;
}

/* A loaded sector whose geometry is not what the chunk was cut from, or NULL. */
static const BnSector *find_mismatch(const SectorSet *set, const BnChunk *chunk) {
    for (int i = 0; i < chunk->n_tags; i++) {
        const BnSector *sector = find_loaded(set, chunk->tags[i].guid);
        if (sector && geometry_hash_of(set, sector) != chunk->tags[i].geometry_hash) return sector;
    }
    for (const Candidate *candidate = set->candidates;
         candidate < set->candidates + set->n_candidates; candidate++)
        if (candidate->tile->geometry_hash && !is_tagged(chunk, candidate->sector))
            return candidate->sector;
    return NULL;
}

static bool fits(const SectorSet *set, const BnChunk *chunk) {
    for (int i = 0; i < chunk->n_tags; i++)
        if (chunk->tags[i].is_needed && !find_loaded(set, chunk->tags[i].guid)) return false;
    return !find_mismatch(set, chunk);
}

/* Where several fit, a sector with a cell box wins, and then the chunk with the most tags. */
static const BnChunk *best_chunk(const SectorSet *set) {
    const BnChunk *best = NULL;
    gint64 best_score = -1;
    for (const Candidate *candidate = set->candidates;
         candidate < set->candidates + set->n_candidates; candidate++) {
        for (int i = 0; i < candidate->tile->n_chunks; i++) {
            const BnChunk *chunk = &candidate->tile->chunks[i];
            gint64 score = (gint64)candidate->sector->info.has_box * G_MAXINT + chunk->n_tags;
            if (score <= best_score || !fits(set, chunk)) continue;
            best = chunk;
            best_score = score;
        }
    }
    return best;
}

/* `chunk` is left NULL if none of the sectors stores the tile. */
static bool select_chunk(const SectorSet *set, const BnChunk **chunk, GError **error) {
    *chunk = best_chunk(set);
    for (int i = 0; !*chunk && i < set->n_candidates; i++) {
        const Candidate *candidate = &set->candidates[i];
        if (!candidate->tile->n_chunks) continue;
        const BnSector *mismatch = find_mismatch(set, candidate->tile->chunks);
        BnRect square = bn_tile_square(candidate->tile->coord, candidate->sector->tile_size);
        g_autofree char *cause = g_strdup_printf(
            "they overlap from %.0f %.0f to %.0f %.0f, and were not built from the same geometry "
            "there; build both again",
            square.low.x, square.low.y, square.high.x, square.high.y);
        return refuse(candidate->sector, mismatch ? mismatch : candidate->sector, cause, error);
    }
    return true;
}

/* Checks each pair by itself, so that a stale file is refused when it is loaded, and not later,
 * when a third sector that hid the mismatch is unloaded. */
static bool check_pairs(const SectorSet *set, GError **error) {
    for (int i = 0; set->n_candidates > 2 && i < set->n_candidates; i++) {
        for (int k = i + 1; k < set->n_candidates; k++) {
            Candidate candidates[] = {set->candidates[i], set->candidates[k]};
            const BnSector *sectors[] = {candidates[0].sector, candidates[1].sector};
            if (!select_chunk(&(SectorSet){sectors, 2, candidates, 2}, &(const BnChunk *){NULL},
                              error))
                return false;
        }
    }
    return true;
}

static const BnSector *owner_of(const SectorSet *set, const BnChunk *chunk) {
    for (int i = 0; i < set->n_candidates; i++)
        for (int k = 0; k < set->candidates[i].tile->n_chunks; k++)
            if (&set->candidates[i].tile->chunks[k] == chunk) return set->candidates[i].sector;
    return NULL;
}

static bool select_for_tile(const SectorSet *set, BnChunkSelection *selection, GError **error) {
    BnSelectedTile selected = {.coord = set->candidates->tile->coord};
    if (!check_pairs(set, error) || !select_chunk(set, &selected.chunk, error)) return false;
    selected.owner = owner_of(set, selected.chunk);
    BnRect square = bn_tile_square(selected.coord, set->candidates->sector->tile_size);
    if (selected.chunk)
        g_array_append_val(selection->tiles, selected);
    else
        g_array_append_val(selection->absent, square);
    return true;
}

/* ---- All tiles ---- */

static int by_morton_code(const void *first, const void *second) {
    uint32_t a = ((const Candidate *)first)->morton_code,
             b = ((const Candidate *)second)->morton_code;
    return (a > b) - (a < b);
}

/* GLib's sort is stable, so those of one tile stay in the order of their GUIDs. */
static GArray *list_candidates(const SectorSet *all) {
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (int i = 0; i < all->n_sectors; i++) {
        const BnSector *sector = all->sectors[i];
        for (int k = 0; k < sector->n_tiles; k++) {
            Candidate candidate = {bn_tile_morton_code(sector->tiles[k].coord), sector,
                                   &sector->tiles[k]};
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, by_morton_code);
    return candidates;
}

static void *key_of(uint32_t morton_code) {
    return GUINT_TO_POINTER(morton_code);
}

/* BnTileCoord, in Z-order: the tiles beside the selected ones in which no sector has anything. */
static GArray *list_void(const BnChunkSelection *selection, const GArray *candidates) {
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < candidates->len; i++)
        g_hash_table_add(known, key_of(g_array_index(candidates, Candidate, i).morton_code));
    GArray *coords = g_array_new(FALSE, FALSE, sizeof(BnTileCoord));
    for (guint i = 0; i < selection->tiles->len; i++) {
        for (int k = 0; k < BN_N_AROUND; k++) {
            BnTileCoord coord =
                bn_tile_around(g_array_index(selection->tiles, BnSelectedTile, i).coord, k);
            if (g_hash_table_add(known, key_of(bn_tile_morton_code(coord))))
                g_array_append_val(coords, coord);
        }
    }
    bn_tile_coords_sort(coords);
    return coords;
}

/* Adds empty tiles around the level. Air there needs a cell, or a hole in an outer wall would not
 * leak. */
static void add_void(BnChunkSelection *selection, const GArray *candidates) {
    g_autoptr(GArray) coords = list_void(selection, candidates);
    int n_full = (int)selection->tiles->len, n_empty = (int)coords->len;
    BnSelectedTile *tiles =
        (void *)g_array_set_size(selection->tiles, (guint)(n_full + n_empty))->data;
    while (n_empty) {
        BnTileCoord empty = g_array_index(coords, BnTileCoord, n_empty - 1);
        BnSelectedTile *last = &tiles[n_full + n_empty - 1];
        if (n_full && bn_tile_morton_code(tiles[n_full - 1].coord) > bn_tile_morton_code(empty)) {
            *last = tiles[--n_full];
        } else {
            *last = (BnSelectedTile){.coord = empty};
            n_empty--;
        }
    }
}

static bool select_tiles(BnChunkSelection *selection, GError **error) {
    SectorSet set = {.sectors = (void *)selection->sectors->pdata,
                     .n_sectors = (int)selection->sectors->len};
    if (!check_sectors(&set, error)) return false;
    g_autoptr(GArray) candidates = list_candidates(&set);
    for (guint first = 0, end = 0; first < candidates->len; first = end) {
        set.candidates = &g_array_index(candidates, Candidate, first);
        while (end < candidates->len &&
               g_array_index(candidates, Candidate, end).morton_code == set.candidates->morton_code)
            end++;
        set.n_candidates = (int)(end - first);
        if (!select_for_tile(&set, selection, error)) return false;
    }
    if (set.n_sectors && !set.sectors[0]->carved) add_void(selection, candidates);
    return true;
}

static int by_precedence(const void *first, const void *second) {
    uint32_t a = (*(const BnSector *const *)first)->precedence;
    uint32_t b = (*(const BnSector *const *)second)->precedence;
    return (a > b) - (a < b);
}

BnChunkSelection *bn_select_chunks(BnSector *const *sectors, int count, GError **error) {
    g_autoptr(BnChunkSelection) selection = g_atomic_rc_box_new(BnChunkSelection);
    *selection =
        (BnChunkSelection){g_ptr_array_new_full((guint)count, (GDestroyNotify)bn_sector_unref),
                           g_array_new(FALSE, FALSE, sizeof(BnSelectedTile)),
                           g_array_new(FALSE, FALSE, sizeof(BnRect))};
    for (int i = 0; i < count; i++) g_ptr_array_add(selection->sectors, bn_sector_ref(sectors[i]));
    g_ptr_array_sort(selection->sectors, by_guid);
    if (!select_tiles(selection, error)) return NULL;
    g_ptr_array_sort(selection->sectors, by_precedence);
    return g_steal_pointer(&selection);
}

BnChunkSelection *bn_chunk_selection_ref(BnChunkSelection *selection) {
    return selection ? g_atomic_rc_box_acquire(selection) : NULL;
}

static void clear(void *data) {
    BnChunkSelection *selection = data;
    g_ptr_array_unref(selection->sectors);
    g_array_unref(selection->tiles);
    g_array_unref(selection->absent);
}

void bn_chunk_selection_unref(BnChunkSelection *selection) {
    if (selection) g_atomic_rc_box_release_full(selection, clear);
}
