/* Keeps the things, lists how they differ from the stored geometry, and joins the blocks that are
 * cut again with the stored ones. */
#include "navigator/overlay/overlay.h"

#include "base/work.h"
#include "geom/identical.h"
#include "navigator/overlay/recut.h"
#include "navigator/overlay/unpacked.h"

typedef struct Thing {
    BnThing given; /* its id, its pose, and its scene or what gathers that */
    bool is_entity;
    BnGeometry *geometry; /* from which an entity has its scene; NULL while none has the entity */
    const BnSceneEntity *entity;
    BnScene *posed;      /* NULL until it is needed */
    GArray *differences; /* BnDifference, into `posed` */
} Thing;

struct BnOverlay {
    BnGround *stored;
    int threads;
    GTree *things; /* Thing, by id */
    bool has_changes;
    BnGround *ground;         /* the last result, or NULL */
    BnChunkSelection *chunks; /* of that */
    BnStoredLevel *level;     /* NULL until a thing needs it */
    GHashTable *unpacked, *recuts;
};

/* ---- Things ---- */

static void forget_pose(Thing *thing) {
    g_clear_pointer(&thing->posed, bn_scene_free);
    g_clear_pointer(&thing->differences, g_array_unref);
}

static void forget_entity(Thing *thing) {
    forget_pose(thing);
    g_clear_pointer(&thing->given.scene, bn_scene_free);
    g_clear_pointer(&thing->geometry, bn_geometry_unref);
    thing->entity = NULL;
}

static void free_thing(void *data) {
    Thing *thing = data;
    bn_thing_forget_source(&thing->given);
    forget_entity(thing);
    g_free(thing);
}

BnOverlay *bn_overlay_new(BnGround *stored, int threads) {
    BnOverlay *overlay = g_new(BnOverlay, 1);
    *overlay = (BnOverlay){.stored = stored ? bn_ground_ref(stored) : NULL,
                           .threads = threads,
                           .things = g_tree_new_full(bn_compare_thing_ids, NULL, NULL, free_thing),
                           .unpacked = bn_unpacked_table_new(),
                           .recuts = bn_recuts_new()};
    return overlay;
}

void bn_overlay_free(BnOverlay *overlay) {
    if (!overlay) return;
    g_tree_unref(overlay->things);
    g_hash_table_unref(overlay->recuts);
    g_hash_table_unref(overlay->unpacked);
    bn_ground_unref(overlay->ground);
    bn_chunk_selection_unref(overlay->chunks);
    bn_stored_level_free(overlay->level);
    bn_ground_unref(overlay->stored);
    g_free(overlay);
}

void bn_overlay_apply(BnOverlay *overlay, const BnThingChange *change) {
    if (change->kind == BN_CHANGE_MOVE) {
        Thing *thing = g_tree_lookup(overlay->things, &change->id);
        if (!thing || bn_same_bytes(&thing->given.pose, &change->pose, sizeof change->pose)) return;
        thing->given.pose = change->pose;
        forget_pose(thing);
    } else {
        g_tree_remove(overlay->things, &change->id);
    }
    overlay->has_changes = true;
    if (change->kind != BN_CHANGE_PUT) return;
    Thing *thing = g_new(Thing, 1);
    *thing = (Thing){.given = {.id = change->id, .scene = change->scene, .lazy = change->lazy},
                     .is_entity = !change->scene && !change->lazy.gather};
    g_tree_insert(overlay->things, &thing->given.id, thing);
}

/* ---- Differences ---- */

typedef struct Update {
    BnOverlay *overlay;
    BnParallel parallel;
    GArray *differences; /* BnDifference */
} Update;

static Thing *thing_for(const BnOverlay *overlay, const BnSceneEntity *entity) {
    return g_tree_lookup(overlay->things, &entity->id);
}

static void take_entity(Thing *thing, const BnUnpacked *unpacked, const BnSceneEntity *entity) {
    thing->geometry = bn_geometry_ref(unpacked->geometry);
    thing->entity = entity;
    thing->given.scene = bn_scene_new(BN_SCENE_BUILT);
    bn_scene_copy_part(&(BnSceneCopy){.to = thing->given.scene, .from = unpacked->scene},
                       entity->start, entity->end);
}

/* Takes out the entities whose place things have taken. A sector's copy of another's geometry has
 * only a part of each entity, so no thing takes its scene from there. */
static void take_out_entities(Update *update, const BnGeometry *geometry, bool is_own) {
    BnOverlay *overlay = update->overlay;
    for (int i = 0; i < geometry->n_entities; i++) {
        const BnSceneEntity *entity = &geometry->entities[i];
        Thing *thing = thing_for(overlay, entity);
        BnUnpacked *unpacked =
            thing ? bn_unpacked_get(overlay->unpacked, geometry, &update->parallel) : NULL;
        if (!unpacked) continue;
        if (is_own && thing->is_entity && !thing->entity) take_entity(thing, unpacked, entity);
        for (int k = entity->start.elements; k < entity->end.elements; k++) {
            BnDifference gone = {
                unpacked->index.levels[0][k], {geometry->checksum, (uint64_t)k}, NULL};
            g_array_append_val(update->differences, gone);
            unpacked->is_gone[k] = true;
        }
    }
    bn_spend_ticks(10 * (int64_t)geometry->n_entities);
}

static void pose_thing(Thing *thing) {
    const BnScene *scene = thing->given.scene;
    thing->posed = bn_scene_new(BN_SCENE_BUILT);
    thing->differences = g_array_new(FALSE, FALSE, sizeof(BnDifference));
    bn_scene_copy_part(&(BnSceneCopy){.to = thing->posed, .from = scene, .pose = thing->given.pose},
                       (BnSceneMark){0}, (BnSceneMark){.elements = bn_scene_end(scene).elements});
    BnSceneContents posed = bn_scene_contents(thing->posed);
    for (int i = 0; i < posed.n_elements; i++) {
        const BnElement *element = &posed.elements[i].element;
        BnBox bounds = bn_posed_bounds(element->planes, element->n_planes, (BnPose){0});
        BnDifference added = {bn_box_rect(bounds), bn_element_hash(element), element};
        if (!bn_box_is_empty(bounds)) g_array_append_val(thing->differences, added);
        bn_spend(2);
    }
}

/* Among sectors, a lazy thing waits for a tile that touches it. */
static bool is_needed(const BnStoredLevel *level, const BnThing *lazy) {
    return !level->selection ||
           bn_index_meets(&level->index, bn_box_rect(bn_thing_lazy_bounds(lazy)));
}

static gboolean add_thing(void *id G_GNUC_UNUSED, void *value, void *data) {
    Update *update = data;
    Thing *thing = value;
    if (thing->given.lazy.gather && is_needed(update->overlay->level, &thing->given))
        bn_thing_gather(&thing->given);
    if (!thing->given.scene) return FALSE;
    if (!thing->posed) pose_thing(thing);
    g_array_append_vals(update->differences, thing->differences->data, thing->differences->len);
    if (bn_scene_contents(thing->given.scene).out_of_memory ||
        bn_scene_contents(thing->posed).out_of_memory) {
        update->parallel.out_of_memory = true;
        forget_pose(thing);
        if (thing->is_entity) forget_entity(thing);
    }
    bn_spend_ticks(10);
    return bn_parallel_failed(&update->parallel);
}

static gboolean forget_unloaded(void *id G_GNUC_UNUSED, void *value, void *geometries) {
    Thing *thing = value;
    if (thing->geometry && !g_ptr_array_find(geometries, thing->geometry, NULL))
        forget_entity(thing);
    return FALSE;
}

static void list_differences(Update *update) {
    BnOverlay *overlay = update->overlay;
    const BnStoredLevel *level = overlay->level;
    bn_unpacked_table_reset(overlay->unpacked, level->geometries);
    g_tree_foreach(overlay->things, forget_unloaded, level->geometries);
    if (!level->selection)
        bn_unpacked_get(overlay->unpacked, level->geometries->pdata[0], &update->parallel);
    for (int i = 0; i < (int)level->geometries->len; i++)
        take_out_entities(update, level->geometries->pdata[i], i < level->n_own);
    g_tree_foreach(overlay->things, add_thing, update);
}

/* ---- Seeds, devices and fixtures ---- */

static void collect_part(BnGlobalInput *input, const BnScene *scene, BnSceneMark start,
                         BnSceneMark end, bool with_seeds) {
    BnSceneContents part = bn_scene_contents(scene);
    part.n_seeds = with_seeds ? end.seeds - start.seeds : 0;
    part.n_devices = end.devices - start.devices;
    part.n_fixtures = end.fixtures - start.fixtures;
    if (part.n_seeds) part.seeds += start.seeds;
    if (part.n_devices) part.devices += start.devices;
    if (part.n_fixtures) part.fixtures += start.fixtures;
    bn_collect_scene(input, &part, (BnPose){0});
}

static void collect_unpacked(BnGlobalInput *input, const BnOverlay *overlay,
                             const BnUnpacked *unpacked, bool with_seeds) {
    BnSceneMark next = {0};
    for (int i = 0; i < unpacked->geometry->n_entities; i++) {
        const BnSceneEntity *entity = &unpacked->geometry->entities[i];
        if (!thing_for(overlay, entity)) continue;
        collect_part(input, unpacked->scene, next, entity->start, with_seeds);
        next = entity->end;
    }
    collect_part(input, unpacked->scene, next, bn_scene_end(unpacked->scene), with_seeds);
}

static gboolean collect_thing(void *id G_GNUC_UNUSED, void *value, void *input) {
    const BnThing *thing = &((const Thing *)value)->given;
    if (thing->scene)
        bn_collect_scene(input, (BnSceneContents[]){bn_scene_contents(thing->scene)}, thing->pose);
    return FALSE;
}

/* A loaded world reports no leak, so its seeds have no tags. */
static void collect_all(BnGlobalInput *input, const void *source) {
    const BnOverlay *overlay = source;
    const BnStoredLevel *level = overlay->level;
    for (int i = 0; i < level->n_own; i++) {
        const BnSector *sector = level->selection ? level->selection->sectors->pdata[i] : NULL;
        const BnUnpacked *unpacked =
            g_hash_table_lookup(overlay->unpacked, level->geometries->pdata[i]);
        if (sector) bn_collect_sector_seeds(input, sector);
        if (unpacked)
            collect_unpacked(input, overlay, unpacked, !sector);
        else if (sector)
            bn_collect_sector_devices(input, sector);
    }
    g_tree_foreach(overlay->things, collect_thing, input);
    input->seed_tags.count = 0;
}

/* ---- The ground ---- */

static const BnGeometry *stored_geometry(const BnOverlay *overlay) {
    return bn_ground_input(overlay->stored)->geometries->pdata[0];
}

static bool load_level(BnOverlay *overlay, BnChunkSelection *chunks, GError **error) {
    if (overlay->level && overlay->level->selection == chunks) return true;
    g_clear_pointer(&overlay->level, bn_stored_level_free);
    overlay->level = overlay->stored ? bn_stored_level_of_ground(overlay->stored,
                                                                 stored_geometry(overlay), error)
                                     : bn_stored_level_of_sectors(chunks, error);
    return overlay->level != NULL;
}

static BnGround *join_with_things(BnOverlay *overlay, BnGround *earlier, BnMeasureOptions options,
                                  GError **error) {
    const BnStoredLevel *level = overlay->level;
    g_autoptr(GArray) differences = g_array_new(FALSE, FALSE, sizeof(BnDifference));
    Update update = {overlay, .differences = differences};
    bn_parallel_init(&update.parallel, options.threads, options.cancel, options.progress);
    list_differences(&update);
    g_autoptr(GArray) tiles =
        bn_recut(&(BnRecutInput){level, overlay->unpacked, differences, &update.parallel},
                 overlay->recuts, error);
    options.rules = level->rules;
    if (overlay->stored) options.variants = ~overlay->stored->unsuited;
    BnJoinInput input = {tiles, level->absent, level->carved, collect_all, overlay};
    BnGround *ground =
        tiles ? bn_cut_tiles_join(&input, earlier == overlay->stored ? level->ground : earlier,
                                  &options, &update.parallel, error)
              : NULL;
    bn_parallel_clear(&update.parallel);
    return ground;
}

static gboolean note_thing(void *id G_GNUC_UNUSED, void *value, void *input) {
    const Thing *thing = value;
    if (thing->given.scene)
        bn_ground_input_add_thing(input, (BnPlacedThing){thing->given.id, thing->given.scene,
                                                         thing->given.pose, thing->entity});
    return FALSE;
}

static void note_input(const BnOverlay *overlay, const BnChunkSelection *chunks, BnGround *ground) {
    BnGroundInput *input = bn_ground_add_input(ground);
    if (overlay->stored) bn_ground_input_add_geometry(input, stored_geometry(overlay));
    for (guint i = 0; chunks && i < chunks->sectors->len; i++) {
        const BnSector *sector = chunks->sectors->pdata[i];
        if (sector->geometry) bn_ground_input_add_geometry(input, sector->geometry);
    }
    input->is_partial = chunks && !bn_selection_is_whole(chunks);
    g_tree_foreach(overlay->things, note_thing, input);
}

/* What only things need is freed when there are none. */
static void forget_level(BnOverlay *overlay) {
    g_hash_table_remove_all(overlay->recuts);
    g_hash_table_remove_all(overlay->unpacked);
    g_clear_pointer(&overlay->level, bn_stored_level_free);
}

static BnGround *make_ground(BnOverlay *overlay, BnChunkSelection *chunks, BnGround *earlier,
                             GError **error) {
    BnMeasureOptions options = bn_measure_defaults();
    options.threads = overlay->threads;
    options.for_routes_only = true;
    g_autoptr(BnChunkSelection) none =
        chunks || overlay->stored ? NULL : bn_select_chunks(NULL, 0, NULL);
    if (none) chunks = none;
    BnGround *ground = NULL;
    if (chunks && !g_tree_nnodes(overlay->things)) {
        forget_level(overlay);
        ground = bn_chunks_join(chunks, earlier, &options, error);
    } else if (load_level(overlay, chunks, error)) {
        ground = join_with_things(overlay, earlier, options, error);
    }
    if (ground) note_input(overlay, chunks, ground);
    return ground;
}

BnGround *bn_overlay_update(BnOverlay *overlay, BnChunkSelection *chunks, BnGround *earlier,
                            GError **error) {
    if (!overlay->has_changes && chunks == overlay->chunks)
        return bn_ground_ref(overlay->ground ? overlay->ground : earlier);
    BnGround *ground = make_ground(overlay, chunks, earlier, error);
    if (!ground) return NULL;
    bn_ground_unref(overlay->ground);
    overlay->ground = bn_ground_ref(ground);
    bn_chunk_selection_ref(chunks);
    bn_chunk_selection_unref(overlay->chunks);
    overlay->chunks = chunks;
    overlay->has_changes = false;
    return ground;
}
