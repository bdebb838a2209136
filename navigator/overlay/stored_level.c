/* Lists the blocks of a .bnav and of sectors in one form. A .bnav's cells and portals get entries
 * that point into its ground, so that the pipeline can reuse them. */
#include "navigator/overlay/stored_level.h"

#include "base/work.h"
#include "geom/identical.h"

static BnStoredLevel *level_new(void) {
    BnStoredLevel *level = g_new0(BnStoredLevel, 1);
    level->blocks = g_array_new(FALSE, FALSE, sizeof(BnStoredBlock));
    level->absent = g_array_new(FALSE, FALSE, sizeof(BnRect));
    level->cut_from = g_ptr_array_new();
    level->geometries = g_ptr_array_new_with_free_func((GDestroyNotify)bn_geometry_unref);
    level->rules = BN_RULES_DEFAULT;
    return level;
}

void bn_stored_level_free(BnStoredLevel *level) {
    if (!level) return;
    bn_ground_unref(level->ground);
    bn_chunk_selection_unref(level->selection);
    g_array_unref(level->blocks);
    g_array_unref(level->absent);
    g_ptr_array_unref(level->cut_from);
    g_ptr_array_unref(level->geometries);
    bn_arena_free(&level->arena);
    g_free(level);
}

bool bn_refuse_stored_blocks(GError **error) {
    g_set_error_literal(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_FORMAT,
                        "the world's file is damaged: its blocks are out of order; build it again");
    return false;
}

/* ---- A .bnav ---- */

static bool has_same_blocks(const BnGround *variant, const BnGround *first) {
    bool is_same = variant->space.n_blocks == first->space.n_blocks;
    for (int i = 0; is_same && i < first->space.n_blocks; i++)
        is_same =
            bn_rects_equal(variant->space.blocks[i].block.rect, first->space.blocks[i].block.rect);
    return is_same;
}

/* `first` is the variant in which all clip is solid, which comes first. */
static void give_entries(BnGround *variant, const BnGround *first) {
    variant->lacks_patches = true;
    for (int i = 0; i < variant->n_work; i++) {
        const BnSpaceBlock *block = &variant->space.blocks[i];
        BnBlockWork *work = &variant->work[i];
        if (variant != first && block->block.cells == first->space.blocks[i].block.cells) {
            work->cut = bn_entry_ref(first->work[i].cut);
        } else {
            work->cut = bn_entry_new(bn_ground_cells_key(variant, i));
            work->cut->block = block->block;
        }
        work->portals = bn_entry_new((BnHash){0});
        work->portals->portals = block->portals;
        bn_spend(1);
    }
}

static void list_ground_blocks(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    BnStoredLevel *level = context;
    BnGround *ground = level->ground;
    const BnGeometry *geometry = level->geometries->pdata[0];
    BnChunkBlock *cuts = BN_NEW(arena, BnChunkBlock, ground->n_work);
    for (int i = 0; i < ground->n_work; i++) {
        cuts[i].clips = geometry->clips;
        for (int set = 0; set < BN_N_CLIP_SETS; set++)
            cuts[i].cuts[set] = bn_ground_variant(ground, ground->variant_of[set])->work[i].cut;
        BnStoredBlock block = {ground->space.blocks[i].block.rect, &cuts[i], 0, 1};
        g_array_append_val(level->blocks, block);
    }
}

/* Frees the level unless `is_made`. */
static BnStoredLevel *level_if(bool is_made, BnStoredLevel *level) {
    if (is_made) return level;
    bn_stored_level_free(level);
    return NULL;
}

BnStoredLevel *bn_stored_level_of_ground(BnGround *ground, const BnGeometry *geometry,
                                         GError **error) {
    if (!bn_ground_unpack_variants_anew(ground, error)) return NULL;
    for (int set = 1; set < BN_N_CLIP_SETS; set++) {
        if (!ground->variants[set] || has_same_blocks(ground->variants[set], ground)) continue;
        bn_refuse_stored_blocks(error);
        return NULL;
    }
    BnStoredLevel *level = level_new();
    BnGround *first = level->ground = bn_ground_derive(ground);
    give_entries(first, first);
    for (int set = 1; set < BN_N_CLIP_SETS; set++)
        if (first->variants[set]) give_entries(first->variants[set], first);
    level->rules = ground->summary.rules;
    level->rules.min_island_area = geometry->min_island_area;
    level->carved = geometry->carved;
    level->index = ground->space.index;
    g_ptr_array_add(level->geometries, bn_geometry_ref(geometry));
    g_ptr_array_add(level->cut_from, (void *)geometry);
    level->n_own = 1;
    return level_if(bn_run_task(list_ground_blocks, level, &level->arena, error), level);
}

/* ---- Sectors ---- */

static const BnSector *find_sector(const BnChunkSelection *selection, BnGuid guid) {
    for (guint i = 0; i < selection->sectors->len; i++) {
        const BnSector *sector = selection->sectors->pdata[i];
        if (bn_guids_equal(sector->info.guid, guid)) return sector;
    }
    return NULL;
}

bool bn_selection_is_whole(const BnChunkSelection *selection) {
    for (guint i = 0; i < selection->sectors->len; i++) {
        const BnSector *sector = selection->sectors->pdata[i];
        if (!sector->geometry) return false;
        for (int k = 0; k < sector->n_included; k++)
            if (!find_sector(selection, sector->included[k].guid)) return false;
    }
    return !selection->absent->len;
}

/* The loaded sector's own, or else the copy that the tile's sector has. NULL if there is none. */
static const BnGeometry *geometry_of(BnStoredLevel *level, const BnSector *owner, BnGuid guid) {
    const BnSector *loaded = find_sector(level->selection, guid);
    if (loaded) return loaded->geometry;
    for (int i = 0; i < owner->n_included; i++) {
        const BnGeometry *copy = owner->included[i].geometry;
        if (!bn_guids_equal(owner->included[i].guid, guid)) continue;
        if (!g_ptr_array_find(level->geometries, copy, NULL))
            g_ptr_array_add(level->geometries, bn_geometry_ref(copy));
        return copy;
    }
    return NULL;
}

static void add_tile(BnStoredLevel *level, BnSelectedTile tile, double size) {
    BnStoredBlock block = {bn_tile_square(tile.coord, size), NULL, (int)level->cut_from->len, 0};
    if (!tile.chunk) {
        g_array_append_val(level->blocks, block);
        return;
    }
    for (int i = 0; i < tile.chunk->n_tags; i++) {
        const BnGeometry *geometry = geometry_of(level, tile.owner, tile.chunk->tags[i].guid);
        if (geometry) g_ptr_array_add(level->cut_from, (void *)geometry);
    }
    block.n_geometries = (int)level->cut_from->len - block.first_geometry;
    for (int i = 0; i < tile.chunk->n_blocks; i++) {
        block.cuts = &tile.chunk->blocks[i];
        block.rect = block.cuts->cuts[0]->block.rect;
        g_array_append_val(level->blocks, block);
    }
    bn_spend(1);
}

static void index_blocks(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    BnStoredLevel *level = context;
    BnRect *rects = BN_NEW(arena, BnRect, level->blocks->len);
    for (guint i = 0; i < level->blocks->len; i++)
        rects[i] = g_array_index(level->blocks, BnStoredBlock, i).rect;
    level->index = bn_index_build(rects, (int)level->blocks->len, arena);
}

BnStoredLevel *bn_stored_level_of_sectors(BnChunkSelection *selection, GError **error) {
    BnStoredLevel *level = level_new();
    level->selection = bn_chunk_selection_ref(selection);
    double tile_size = 0;
    for (guint i = 0; i < selection->sectors->len; i++) {
        const BnSector *sector = selection->sectors->pdata[i];
        if (!bn_sector_check_geometry(sector, error)) return level_if(false, level);
        g_ptr_array_add(level->geometries, bn_geometry_ref(sector->geometry));
        level->n_own++;
        level->rules = sector->rules;
        level->carved = sector->carved;
        tile_size = sector->tile_size;
    }
    g_array_append_vals(level->absent, selection->absent->data, selection->absent->len);
    for (guint i = 0; i < selection->tiles->len; i++)
        add_tile(level, g_array_index(selection->tiles, BnSelectedTile, i), tile_size);
    return level_if(bn_run_task(index_blocks, level, &level->arena, error), level);
}
