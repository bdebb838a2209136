/* A fed world's navigator measures its things. A loaded world's only schedules them, for an overlay
 * on the stored level. */
#include "library/level.h"

#include "base/work.h"

static gboolean note_thing(void *id G_GNUC_UNUSED, void *value, void *input) {
    const BnThing *thing = value;
    if (thing->scene)
        bn_ground_input_add_thing(input,
                                  (BnPlacedThing){thing->id, thing->scene, thing->pose, NULL});
    bn_spend_ticks(5);
    return FALSE;
}

static BnGroundInput *add_input(const BrushnavWorld *world, BnGround *ground) {
    BnGroundInput *input = bn_ground_add_input(ground);
    input->carved = world->is_fed && world->options.carved;
    input->min_island_area = world->is_fed ? world->options.min_island_area : 0;
    input->is_partial = bn_ground_summary(ground)->tiles_absent > 0;
    return input;
}

void bn_world_note_first_input(const BrushnavWorld *world, BnGround *ground, bool is_from_file) {
    BnGroundInput *input = add_input(world, ground);
    if (world->geometry) bn_ground_input_add_geometry(input, world->geometry);
    input->is_partial = is_from_file && !world->geometry;
}

BnGround *bn_world_ground(BrushnavWorld *world, BnGround *measured, BnChunkSelection *chunks,
                          BnGround *earlier, GError **error) {
    if (world->overlay) return bn_overlay_update(world->overlay, chunks, earlier, error);
    if (!bn_ground_input(measured))
        g_tree_foreach(bn_navigator_things(world->navigator)->all, note_thing,
                       add_input(world, measured));
    return bn_ground_ref(measured);
}

void bn_world_apply(const BnThingChange *change, void *world) {
    bn_overlay_apply(((BrushnavWorld *)world)->overlay, change);
}

/* ---- Changes to a loaded world ---- */

static bool has_geometry(const BnSector *sector, BrushnavError *error) {
    g_autoptr(GError) cause = NULL;
    return bn_sector_check_geometry(sector, &cause) ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "%s", cause->message);
}

bool bn_world_check_sector(const BrushnavWorld *world, const BnSector *sector,
                           BrushnavError *error) {
    return !g_hash_table_size(world->thing_ids) || has_geometry(sector, error);
}

static bool check_files(const BrushnavWorld *world, BrushnavError *error) {
    for (guint i = 0; world->sectors && i < world->sectors->len; i++)
        if (!has_geometry(world->sectors->pdata[i], error)) return false;
    return world->sectors || world->geometry ||
           bn_api_fail(
               error, BRUSHNAV_ERROR_ARGUMENT,
               "the world's .bnav has no geometry, so it takes no elements; build it again");
}

static bool is_loaded_entity(const BrushnavWorld *world, uint64_t id) {
    for (guint i = 0; world->sectors && i < world->sectors->len; i++)
        if (bn_geometry_entity(bn_sector_geometry(world->sectors->pdata[i]), id)) return true;
    return world->geometry && bn_geometry_entity(world->geometry, id);
}

/* The values of `thing_ids`. */
typedef enum Owner { NOBODY, GAME, LEVEL } Owner;

static Owner owner_of(const BrushnavWorld *world, uint64_t id) {
    return GPOINTER_TO_INT(g_hash_table_lookup(world->thing_ids, &id));
}

static void set_owner(BrushnavWorld *world, uint64_t id, Owner owner) {
    if (owner)
        g_hash_table_insert(world->thing_ids, g_memdup2(&id, sizeof id), GINT_TO_POINTER(owner));
    else
        g_hash_table_remove(world->thing_ids, &id);
}

/* An id as from a map may be that of an entity in a sector that comes later. */
static bool is_entity(const BrushnavWorld *world, uint64_t id) {
    Owner owner = owner_of(world, id);
    return owner == LEVEL || (world->sectors && !owner && id >> 63) || is_loaded_entity(world, id);
}

/* An entity is removed by an empty thing in its place, and moved as a thing with no scene. */
static void change_loaded(BrushnavWorld *world, BnThingChange change) {
    uint64_t id = change.id;
    bool is_known = owner_of(world, id) != NOBODY;
    if (change.kind == BN_CHANGE_PUT) {
        if (!is_known) set_owner(world, id, is_loaded_entity(world, id) ? LEVEL : GAME);
    } else if (change.kind == BN_CHANGE_MOVE) {
        if (!is_known && is_entity(world, id)) {
            set_owner(world, id, LEVEL);
            bn_navigator_submit(world->navigator, (BnThingChange){.id = id, .kind = BN_CHANGE_PUT});
        }
    } else if (is_entity(world, id)) {
        set_owner(world, id, LEVEL);
        change = (BnThingChange){id, BN_CHANGE_PUT, .scene = bn_scene_new(BN_SCENE_BUILT)};
    } else {
        set_owner(world, id, NOBODY);
    }
    bn_navigator_submit(world->navigator, change);
}

bool bn_world_change(BrushnavWorld *world, BnThingChange change, BrushnavError *error) {
    if (world->overlay && !check_files(world, error)) return false;
    bn_change_drop_if_empty(&change);
    if (world->overlay)
        change_loaded(world, change);
    else
        bn_navigator_submit(world->navigator, change);
    return true;
}
