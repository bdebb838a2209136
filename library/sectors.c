/* The calls that load and unload sectors. Files are read and checked on the caller's thread, and
 * joined into a ground on the world's. */
#include "library/level.h"

static BnGuid guid_in(BrushnavGuid guid) {
    BnGuid own;
    memcpy(own.bytes, guid.bytes, sizeof own.bytes);
    return own;
}

static BrushnavGuid guid_out(BnGuid own) {
    BrushnavGuid guid;
    memcpy(guid.bytes, own.bytes, sizeof guid.bytes);
    return guid;
}

bool brushnav_guid_parse(const char *text, BrushnavGuid *guid, BrushnavError *error) {
    BnGuid own;
    if (!text || !guid || !bn_guid_parse(text, &own))
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                           "a GUID is written as 8-4-4-4-12 hexadecimal digits");
    *guid = guid_out(own);
    return true;
}

void brushnav_guid_text(BrushnavGuid guid, char text[BRUSHNAV_GUID_TEXT_SIZE]) {
    g_strlcpy(text, bn_guid_text(guid_in(guid)).text, BRUSHNAV_GUID_TEXT_SIZE);
}

/* ---- With the world's lock held ---- */

static const BnSector *find(const BrushnavWorld *world, BrushnavGuid guid, BrushnavError *error) {
    const GPtrArray *loaded = world->sectors;
    for (guint i = 0; loaded && i < loaded->len; i++)
        if (bn_guids_equal(bn_sector_info(loaded->pdata[i])->guid, guid_in(guid)))
            return loaded->pdata[i];
    bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the sector %s is not loaded",
                bn_guid_text(guid_in(guid)).text);
    return NULL;
}

/* Replaces the world's list of sectors with one that has `added` and lacks `removed`. Either may be
 * NULL. The list borrows them from the draft's chunks. */
static bool replace_sectors(BrushnavWorld *world, const BnSector *added, const BnSector *removed,
                            BrushnavError *error) {
    const GPtrArray *before = world->sectors;
    if (!before)
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                           "only a world from brushnav_world_new_streamed takes sectors");
    if (added && !bn_world_check_sector(world, added, error)) return false;
    g_autoptr(GPtrArray) after = g_ptr_array_sized_new(before->len + 1);
    for (guint i = 0; i < before->len; i++)
        if (before->pdata[i] != removed) g_ptr_array_add(after, before->pdata[i]);
    if (added) g_ptr_array_add(after, (void *)added);
    g_autoptr(GError) cause = NULL;
    BnChunkSelection *chunks = bn_select_chunks((void *)after->pdata, (int)after->len, &cause);
    if (!chunks) return bn_api_propagate_error(error, cause);
    bn_chunk_selection_unref(world->draft.chunks);
    world->draft.chunks = chunks;
    g_ptr_array_unref(world->sectors);
    world->sectors = g_steal_pointer(&after);
    world->has_draft_changes = true;
    return true;
}

/* ---- The calls ---- */

static bool load(BrushnavWorld *world, const BnSector *sector, const GError *cause,
                 BrushnavGuid *guid, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return false;
    if (!sector) return bn_api_propagate_error(error, cause);
    bn_world_enter(world);
    bool done = replace_sectors(world, sector, NULL, error);
    bn_world_leave(world);
    if (done && guid) *guid = guid_out(bn_sector_info(sector)->guid);
    return done;
}

bool brushnav_sector_load(BrushnavWorld *world, const char *path, BrushnavGuid *guid,
                          BrushnavError *error) {
    if (!bn_api_check_given("the path", path, error)) return false;
    g_autoptr(GError) cause = NULL;
    g_autoptr(BnSector) sector = bn_sector_read(path, &cause);
    return load(world, sector, cause, guid, error);
}

bool brushnav_sector_load_memory(BrushnavWorld *world, const void *bytes, size_t size,
                                 BrushnavGuid *guid, BrushnavError *error) {
    g_autoptr(GError) cause = NULL;
    g_autoptr(BnSector) sector = bn_sector_parse(bytes, bytes ? size : 0, "(memory)", &cause);
    return load(world, sector, cause, guid, error);
}

bool brushnav_sector_unload(BrushnavWorld *world, BrushnavGuid guid, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return false;
    bn_world_enter(world);
    const BnSector *sector = find(world, guid, error);
    bool done = sector && replace_sectors(world, NULL, sector, error);
    bn_world_leave(world);
    return done;
}

int brushnav_sector_list(BrushnavWorld *world, BrushnavGuid *guids, int capacity) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->lock);
    const GPtrArray *loaded = world->sectors;
    int count = loaded ? (int)loaded->len : 0;
    for (int i = 0; guids && i < count && i < capacity; i++)
        guids[i] = guid_out(bn_sector_info(loaded->pdata[i])->guid);
    return count;
}

bool brushnav_sector_describe(BrushnavWorld *world, BrushnavGuid guid, BrushnavSector *sector,
                              BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return false;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&world->lock);
    const BnSector *found = find(world, guid, error);
    if (!found) return false;
    const BnSectorInfo *info = bn_sector_info(found);
    BrushnavSector own = {
        .bounds = bn_box_out(info->bounds), .n_tiles = info->n_tiles, .n_chunks = info->n_chunks};
    g_strlcpy(own.name, info->name, sizeof own.name);
    return bn_sized_copy_out(BN_SIZED(BrushnavSector, name), sector, &own, error);
}
