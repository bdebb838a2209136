/* Packs each source where the world places it. Line numbers are left out, since an edit to another
 * layer would change them. */
#include "navigator/sector/geometry.h"

#include "navigator/sector/sector_private.h"
#include "navigator/task.h"

uint64_t bn_moved_id(uint64_t id, BnVec3 offset) {
    if (!id || bn_pose_is_identity((BnPose){.offset = offset})) return id;
    const gint64 parts[] = {GINT64_TO_LE((gint64)id), GINT64_TO_LE(llround(offset.x)),
                            GINT64_TO_LE(llround(offset.y)), GINT64_TO_LE(llround(offset.z))};
    return bn_checksum(parts, sizeof parts) | UINT64_C(1) << 63;
}

static uint64_t id_at_offset(uint64_t id, void *offset) {
    return bn_moved_id(id, *(const BnVec3 *)offset);
}

static bool is_in_stored_tile(BnBox bounds, const void *user) {
    const BnSector *sector = user;
    BnRect near = bn_rect_grown(bn_box_rect(bounds), 2 * BN_BLOCK_MARGIN);
    for (const BnSectorTile *tile = sector->tiles; tile < sector->tiles + sector->n_tiles; tile++)
        if (tile->n_chunks && bn_rects_meet(bn_tile_square(tile->coord, sector->tile_size), near))
            return true;
    return false;
}

/* Of another sector's geometry it takes only the elements in its own tiles. */
static BnGeometry *pack(const BnSector *sector, const BnSectorSource *source, bool is_own,
                        GError **error) {
    BnScene *scene = bn_scene_new(bn_scene_contents(source->scene).kind);
    g_autoptr(GArray) entities = bn_scene_entities_new();
    BnSceneCopy copy = {.to = scene,
                        .from = source->scene,
                        .pose.offset = source->offset,
                        .near = is_own ? NULL : is_in_stored_tile,
                        .user = sector,
                        .without_lines = true};
    const GArray *given = source->entities;
    bn_scene_copy_all(&copy, given ? (const void *)given->data : NULL, given ? (int)given->len : 0,
                      NULL, entities);
    bn_scene_replace_fixture_ids(scene, id_at_offset, &copy.pose.offset);
    for (guint i = 0; i < entities->len; i++) {
        BnSceneEntity *entity = &g_array_index(entities, BnSceneEntity, i);
        entity->id = bn_moved_id(entity->id, source->offset);
    }
    BnGeometry *geometry = bn_geometry_new(scene, entities, sector->rules.min_island_area, error);
    bn_scene_free(scene);
    return geometry;
}

/* The first chunk of a tile is cut from exactly what all of them include. */
static bool always_includes(const BnSector *sector, BnGuid guid) {
    for (const BnSectorTile *tile = sector->tiles; tile < sector->tiles + sector->n_tiles; tile++)
        for (int i = 0; tile->n_chunks && i < tile->chunks->n_tags; i++)
            if (bn_guids_equal(tile->chunks->tags[i].guid, guid)) return true;
    return false;
}

typedef struct Listing {
    BnSector *sector;
    int count;
} Listing;

static void allocate_included(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    const Listing *listing = context;
    listing->sector->included = BN_NEW0(arena, BnIncludedGeometry, listing->count);
}

bool bn_sector_add_geometry(BnSector *sector, const BnSectorSource *sources, int count, int index,
                            GError **error) {
    sector->geometry = pack(sector, &sources[index], true, error);
    if (!sector->geometry ||
        !bn_run_task(allocate_included, &(Listing){sector, count}, &sector->arena, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (i == index || !always_includes(sector, sources[i].guid)) continue;
        BnGeometry *geometry = pack(sector, &sources[i], false, error);
        if (!geometry) return false;
        sector->included[sector->n_included++] = (BnIncludedGeometry){sources[i].guid, geometry};
    }
    return true;
}
