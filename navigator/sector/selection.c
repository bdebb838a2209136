/* Groups the loaded sectors' tiles by position, and compares each chunk's tags with what is loaded.
 * Refuses sectors that are exclusive, have different rules, or were built from different
 * geometry. */
#include "navigator/sector/selection.h"

/* What one sector has in one tile. */
typedef struct Stake {
    uint32_t rank;
    const BnSector *sector;
    const BnSectorTile *tile;
} Stake;

/* The loaded sectors, sorted by GUID, and what they have in the tile at hand. */
typedef struct Party {
    const BnSector *const *sectors;
    int n_sectors;
    const Stake *stakes;
    int n_stakes;
} Party;

static int by_guid(const void *first, const void *second) {
    return bn_guid_compare((*(const BnSector *const *)first)->info.guid,
                           (*(const BnSector *const *)second)->info.guid);
}

static int compare_with_guid(const void *guid, const void *sector) {
    return bn_guid_compare(*(const BnGuid *)guid, (*(const BnSector *const *)sector)->info.guid);
}

static const BnSector *find_loaded(const Party *party, BnGuid guid) {
    const BnSector *const *found = bsearch(&guid, party->sectors, (size_t)party->n_sectors,
                                           sizeof(BnSector *), compare_with_guid);
    return found ? *found : NULL;
}

static bool refuse(const BnSector *a, const BnSector *b, const char *cause, GError **error) {
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_SECTORS,
                "the sectors \"%s\" and \"%s\" cannot be loaded together: %s", a->info.name,
                b->info.name, cause);
    return false;
}

static bool check_sectors(const Party *all, GError **error) {
    for (int i = 0; i < all->n_sectors; i++) {
        const BnSector *sector = all->sectors[i], *before = all->sectors[MAX(i - 1, 0)];
        if (i && bn_guids_equal(before->info.guid, sector->info.guid))
            return refuse(before, sector, "they have the same GUID", error);
        const char *difference = bn_sectors_differ(before, sector);
        if (difference) return refuse(before, sector, difference, error);
        for (int k = 0; k < sector->n_rivals; k++) {
            const BnSector *rival = find_loaded(all, sector->rivals[k]);
            if (rival) return refuse(sector, rival, "they are exclusive", error);
        }
    }
    return true;
}

/* ---- One tile ---- */

static uint64_t stamp_of(const Party *party, const BnSector *sector) {
    for (int i = 0; i < party->n_stakes; i++)
        if (party->stakes[i].sector == sector) return party->stakes[i].tile->stamp;
    return 0;
}

static bool is_tagged(const BnChunk *chunk, const BnSector *sector) {
    for (int i = 0; i < chunk->n_tags; i++)
        if (bn_guids_equal(chunk->tags[i].guid, sector->info.guid)) return true;
    return false;
}

/* A loaded sector whose geometry is not what the chunk was cut from, or NULL. */
static const BnSector *find_misfit(const Party *party, const BnChunk *chunk) {
    for (int i = 0; i < chunk->n_tags; i++) {
        const BnSector *sector = find_loaded(party, chunk->tags[i].guid);
        if (sector && stamp_of(party, sector) != chunk->tags[i].stamp) return sector;
    }
    for (const Stake *stake = party->stakes; stake < party->stakes + party->n_stakes; stake++)
        if (stake->tile->stamp && !is_tagged(chunk, stake->sector)) return stake->sector;
    return NULL;
}

static bool fits(const Party *party, const BnChunk *chunk) {
    for (int i = 0; i < chunk->n_tags; i++)
        if (chunk->tags[i].is_needed && !find_loaded(party, chunk->tags[i].guid)) return false;
    return !find_misfit(party, chunk);
}

/* Where several fit, a sector with a cell box wins, and then the chunk with the most tags. */
static const BnChunk *best_chunk(const Party *party) {
    const BnChunk *best = NULL;
    gint64 best_merit = -1;
    for (const Stake *stake = party->stakes; stake < party->stakes + party->n_stakes; stake++) {
        for (int i = 0; i < stake->tile->n_chunks; i++) {
            const BnChunk *chunk = &stake->tile->chunks[i];
            gint64 merit = (gint64)stake->sector->info.has_box * G_MAXINT + chunk->n_tags;
            if (merit <= best_merit || !fits(party, chunk)) continue;
            best = chunk;
            best_merit = merit;
        }
    }
    return best;
}

/* `chunk` is left NULL if none of the sectors stores the tile. */
static bool choose_chunk(const Party *party, const BnChunk **chunk, GError **error) {
    *chunk = best_chunk(party);
    for (int i = 0; !*chunk && i < party->n_stakes; i++) {
        const Stake *stake = &party->stakes[i];
        if (!stake->tile->n_chunks) continue;
        const BnSector *misfit = find_misfit(party, stake->tile->chunks);
        BnRect square = bn_tile_square(stake->tile->place, stake->sector->tile_size);
        g_autofree char *cause = g_strdup_printf(
            "they overlap from %.0f %.0f to %.0f %.0f, and were not built from the same geometry "
            "there; build both again",
            square.low.x, square.low.y, square.high.x, square.high.y);
        return refuse(stake->sector, misfit ? misfit : stake->sector, cause, error);
    }
    return true;
}

/* Checks each pair by itself, so that a stale file is refused when it is loaded, and not later,
 * when a third sector that hid the mismatch is unloaded. */
static bool check_pairs(const Party *party, GError **error) {
    for (int i = 0; party->n_stakes > 2 && i < party->n_stakes; i++) {
        for (int k = i + 1; k < party->n_stakes; k++) {
            Stake stakes[] = {party->stakes[i], party->stakes[k]};
            const BnSector *sectors[] = {stakes[0].sector, stakes[1].sector};
            if (!choose_chunk(&(Party){sectors, 2, stakes, 2}, &(const BnChunk *){NULL}, error))
                return false;
        }
    }
    return true;
}

static bool choose_for_tile(const Party *party, BnSectorChoice *choice, GError **error) {
    BnChosen chosen = {party->stakes->tile->place, NULL};
    if (!check_pairs(party, error) || !choose_chunk(party, &chosen.chunk, error)) return false;
    BnRect square = bn_tile_square(chosen.place, party->stakes->sector->tile_size);
    if (chosen.chunk)
        g_array_append_val(choice->tiles, chosen);
    else
        g_array_append_val(choice->absent, square);
    return true;
}

/* ---- All tiles ---- */

static int by_rank(const void *first, const void *second) {
    uint32_t a = ((const Stake *)first)->rank, b = ((const Stake *)second)->rank;
    return (a > b) - (a < b);
}

static int by_place(const void *first, const void *second) {
    return by_rank(&(Stake){.rank = bn_tile_rank(((const BnChosen *)first)->place)},
                   &(Stake){.rank = bn_tile_rank(((const BnChosen *)second)->place)});
}

/* GLib's sort is stable, so those of one tile stay in the order of their GUIDs. */
static GArray *list_stakes(const Party *all) {
    GArray *stakes = g_array_new(FALSE, FALSE, sizeof(Stake));
    for (int i = 0; i < all->n_sectors; i++) {
        const BnSector *sector = all->sectors[i];
        for (int k = 0; k < sector->n_tiles; k++) {
            Stake stake = {bn_tile_rank(sector->tiles[k].place), sector, &sector->tiles[k]};
            g_array_append_val(stakes, stake);
        }
    }
    g_array_sort(stakes, by_rank);
    return stakes;
}

/* Adds empty tiles around the level. Air there needs a cell, or a hole in an outer wall would not
 * leak. */
static void add_void(BnSectorChoice *choice, GArray *stakes) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(BnTilePlace));
    for (guint i = 0; i < choice->tiles->len; i++) {
        for (int k = 0; k < BN_N_AROUND; k++) {
            BnTilePlace place = bn_tile_around(g_array_index(choice->tiles, BnChosen, i).place, k);
            if (!g_array_binary_search(stakes, &(Stake){.rank = bn_tile_rank(place)}, by_rank,
                                       NULL))
                g_array_append_val(places, place);
        }
    }
    bn_tile_places_sort(places);
    for (guint i = 0; i < places->len; i++)
        g_array_append_vals(choice->tiles, &(BnChosen){g_array_index(places, BnTilePlace, i), NULL},
                            1);
    g_array_sort(choice->tiles, by_place);
}

bool bn_sector_choose(BnSector *const *sectors, int count, BnSectorChoice *choice, GError **error) {
    *choice = (BnSectorChoice){g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(BnChosen)),
                               g_array_new(FALSE, FALSE, sizeof(BnRect))};
    for (int i = 0; i < count; i++) g_ptr_array_add(choice->sectors, sectors[i]);
    g_ptr_array_sort(choice->sectors, by_guid);
    Party party = {.sectors = (void *)choice->sectors->pdata, .n_sectors = count};
    if (!check_sectors(&party, error)) return false;
    g_autoptr(GArray) stakes = list_stakes(&party);
    for (guint first = 0, end = 0; first < stakes->len; first = end) {
        party.stakes = &g_array_index(stakes, Stake, first);
        while (end < stakes->len && g_array_index(stakes, Stake, end).rank == party.stakes->rank)
            end++;
        party.n_stakes = (int)(end - first);
        if (!choose_for_tile(&party, choice, error)) return false;
    }
    if (count && !sectors[0]->carved) add_void(choice, stakes);
    return true;
}

void bn_sector_choice_clear(BnSectorChoice *choice) {
    g_clear_pointer(&choice->sectors, g_ptr_array_unref);
    g_clear_pointer(&choice->tiles, g_array_unref);
    g_clear_pointer(&choice->absent, g_array_unref);
}
