#include "ui/model/sector_preview.h"

#include "navigator/ground_private.h"
#include "plugin/world_build.h"
#include "ui/model/moved_ground.h"

static void clear_world(void *data) {
    BnBuiltWorld *world = data;
    g_free(world->path);
    g_clear_pointer(&world->file, bn_world_file_free);
    g_clear_pointer(&world->sectors, g_ptr_array_unref);
    g_free(world->problem);
}

static void unref_world(BnBuiltWorld *world) {
    g_atomic_rc_box_release_full(world, clear_world);
}

void bn_sector_view_pose(BnSectorView *view, const BnSectorView *before, int revision,
                         char **unloaded, char *chosen) {
    view->chosen = chosen;
    view->revision = revision;
    view->unloaded = unloaded;
    if (!before) return;
    bool still_holds = before->revision == revision && before->query.job == view->query.job;
    *(still_holds ? &view->world : &view->earlier) = g_atomic_rc_box_acquire(before->world);
    if (before->ground) view->earlier_ground = bn_ground_ref(before->ground);
}

void bn_sector_view_clear(void *data) {
    BnSectorView *view = data;
    g_strfreev(view->unloaded);
    g_free(view->chosen);
    g_clear_pointer(&view->earlier, unref_world);
    g_clear_pointer(&view->world, unref_world);
    bn_ground_unref(view->earlier_ground);
    bn_ground_unref(view->ground);
    bn_ground_unref(view->shown);
    g_free(view->is_loaded);
}

/* ---- The work ---- */

static bool goes_on(double done G_GNUC_UNUSED, void *cancellable) {
    return !g_cancellable_is_cancelled(cancellable);
}

static const BnSector *find_earlier(const BnBuiltWorld *earlier, BnGuid guid) {
    for (guint i = 0; earlier && earlier->sectors && i < earlier->sectors->len; i++)
        if (bn_guids_equal(earlier->file->sectors[i].guid, guid)) return earlier->sectors->pdata[i];
    return NULL;
}

static void build_sectors(const BnSectorView *view, BnBuiltWorld *world, GError **error) {
    const BnBuildJob *job = view->query.job;
    BnSectorWorldInput input = {.world = world->file,
                                .settings = job->settings,
                                .open_map = job->map,
                                .models = job->models,
                                .progress = goes_on,
                                .user = view->query.cancellable};
    g_autoptr(BnSectorWorldBuild) build = bn_sector_world_build_new(&input, error);
    if (!build) return;
    g_autoptr(GPtrArray) sectors = g_ptr_array_new_with_free_func((GDestroyNotify)bn_sector_unref);
    for (int i = 0; i < build->count; i++) {
        const BnSector *earlier = find_earlier(view->earlier, world->file->sectors[i].guid);
        BnSector *sector = bn_sector_build(build->plan, i, earlier, NULL, error);
        if (!sector) return;
        g_ptr_array_add(sectors, sector);
        if (!world->problem) world->problem = bn_sector_world_build_warning(build, i, sector);
    }
    world->sectors = g_steal_pointer(&sectors);
}

/* A fault is part of the answer, so that the sectors stay listed and it can be mended. */
static BnBuiltWorld *build_world(const BnSectorView *view) {
    g_autoptr(GError) error = NULL;
    BnBuiltWorld *world = g_atomic_rc_box_new0(BnBuiltWorld);
    world->path = bn_world_file_of_map(view->query.job->map->path);
    if (world->path) world->file = bn_world_file_read(world->path, &error);
    if (world->file) build_sectors(view, world, &error);
    if (error) {
        g_free(world->problem);
        world->problem = g_strdup(error->message);
    }
    return world;
}

static bool *choose_loaded(const BnWorldFile *file, char *const *unloaded) {
    bool *is_loaded = g_new0(bool, file->count);
    for (int i = 0; i < file->count; i++) {
        is_loaded[i] = !g_strv_contains((const char *const *)unloaded, file->sectors[i].name);
        for (int k = 0; k < i && is_loaded[i]; k++)
            is_loaded[i] = !is_loaded[k] ||
                           !bn_world_sectors_are_exclusive(&file->sectors[i], &file->sectors[k]);
    }
    return is_loaded;
}

/* Of the open map's sectors, the chosen one lies on its brushes, or else the first. */
BnVec3 bn_sector_view_shift(const BnSectorView *view, const char *chosen) {
    const BnWorldFile *file = view->world->file;
    g_autofree char *map = g_canonicalize_filename(view->query.job->map->path, NULL);
    const BnWorldSector *home = NULL;
    for (const BnWorldSector *at = file->sectors; at < file->sectors + file->count; at++)
        if (g_str_equal(at->map, map) && (!home || g_strcmp0(at->name, chosen) == 0)) home = at;
    return home ? bn_scale3(home->offset, -1) : (BnVec3){0};
}

static void join_loaded(BnSectorView *view) {
    const GPtrArray *all = view->world->sectors;
    g_autoptr(GPtrArray) loaded = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        if (view->is_loaded[i]) g_ptr_array_add(loaded, all->pdata[i]);
    BnMeasureOptions options = bn_measure_defaults();
    options.threads = view->query.job->settings->threads;
    options.progress = goes_on;
    options.user = view->query.cancellable;
    view->ground = bn_sectors_join((void *)loaded->pdata, (int)loaded->len, view->earlier_ground,
                                   &options, &view->query.error);
    if (!view->ground || !bn_ground_finish(view->ground, &view->query.error)) return;
    view->shift = bn_sector_view_shift(view, view->chosen);
    view->shown = bn_length3(view->shift) > 0
                      ? bn_moved_ground(view->ground, view->shift, &view->query.error)
                      : bn_ground_ref(view->ground);
}

void bn_sector_view_work(void *data) {
    BnSectorView *view = data;
    if (!view->world) view->world = build_world(view);
    if (view->world->file) view->is_loaded = choose_loaded(view->world->file, view->unloaded);
    if (view->world->sectors) join_loaded(view);
    g_clear_pointer(&view->earlier, unref_world);
    g_clear_pointer(&view->earlier_ground, bn_ground_unref);
}

BnBox bn_sector_view_place(const BnSectorView *view, BnBox box) {
    return (BnBox){bn_add3(box.low, view->shift), bn_add3(box.high, view->shift)};
}
