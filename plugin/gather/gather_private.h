/* The steps of gathering, by file. Each uses only those above it. */
#pragma once

#include "map/game/placement.h"
#include "plugin/gather/gather.h"
#include "plugin/gather/posed.h"
#include "props/role.h"

/* Whoever reads another entity than the one that is being gathered calls one of these two. */
static inline const BnTargets *bn_gather_targets(BnGathering *gathering) {
    gathering->dependence = MAX(gathering->dependence, BN_DEPENDS_ON_TARGETS);
    return gathering->targets;
}

static inline void bn_gather_depend_on_all(BnGathering *gathering) {
    gathering->dependence = BN_DEPENDS_ON_ALL;
}

/* ---- fixtures.c ---- */

typedef struct BnFixtureId {
    uint64_t provisional; /* leads back to its kind, entity and brush */
    uint64_t usual;       /* its id in the end, unless another fixture has the same */
} BnFixtureId;

/* Its targetname, or else the value of one of the first `n_keys` of the game's keys for a name. */
const char *bn_gather_name(const BnGathering *gathering, const BnEntity *entity, int n_keys);

/* For the same entity at another index in its map. */
BnFixtureId bn_fixture_id_moved(BnFixtureId id, int entity);

/* Adds a fixture, with its entity's name and the line of its brush or else its entity. It becomes
 * the owner of the devices from `first_device` on that have none yet. A fixture with neither shapes
 * nor devices is left out. */
void bn_gather_fixture(BnGathering *gathering, BnFixture fixture, BnElementOrigin origin,
                       unsigned first_device);

/* How many devices the scene has so far. */
unsigned bn_gathered_devices(const BnGathering *gathering);

/* Adds the scene's last element to `gathering->shapes`. */
void bn_gather_shape(BnGathering *gathering);

/* ---- elements.c ---- */

/* The tag by which the scene names an origin. bn_origin_of_tag is its inverse. */
uint64_t bn_tag_of_origin(const BnMap *map, BnElementOrigin origin);

/* Free with g_free. */
BnPlane *bn_moved_planes(const BnElement *element, BnVec3 offset);

/* Adds an element to the scene, and to the fixture that is being gathered, if any. */
void bn_gather_element(BnGathering *gathering, const BnElement *element, BnElementOrigin origin);

/* ---- cache.c. Without a cache, these do nothing and find nothing. ---- */

/* The first fills in `gathering->facts`. Call the second once `gathering->targets` is made. */
void bn_gather_cache_begin(BnGathering *gathering);
void bn_gather_cache_note_targets(BnGathering *gathering);
void bn_gather_cache_end(BnGathering *gathering);

/* Call it for every entity in turn. If it returns false, gather the entity, and then note it. */
bool bn_gather_from_cache(BnGathering *gathering, const BnEntity *entity);
void bn_gather_cache_note_entity(BnGathering *gathering, const BnEntity *entity);

/* The elements that a sheet gave the last scene, or NULL. Only their planes still hold. */
const BnSceneElement *bn_gather_cache_find_sheet(BnGathering *gathering, const BnBrushSheet *sheet,
                                                 int *count);

/* The scene's last `count` elements are those of one of a brush's sheets. */
void bn_gather_cache_note_sheet(BnGathering *gathering, BnElementOrigin origin, int index,
                                int count);

/* ---- keys.c ---- */

/* The entity's nav_role, or else the game's default for it. Warns if it is unknown. */
BnRole bn_gather_role(BnGathering *gathering, const BnEntity *entity);

/* Warns that a key was left out. `expected` says what it should be, as in "a number". */
void bn_gather_bad_value(BnGathering *gathering, const BnEntity *entity, const BnKey *key,
                         const char *expected);

/* A key's number, or `fallback` if it is bad or absent or `name` is NULL. As in Quake, 0 counts as
 * absent too, unless the game has a default for the key. */
double bn_gather_number(BnGathering *gathering, const BnEntity *entity, const char *name,
                        double fallback);

/* False if the key is absent or `name` is NULL; and, with a warning, if it is not three numbers. */
bool bn_gather_vector(BnGathering *gathering, const BnEntity *entity, const char *name,
                      BnVec3 *vector);

/* The point entity that one of its keys names. NULL if the key is absent or `name` is NULL; and,
 * with a warning, if nothing has that name. */
const BnEntity *bn_gather_named(BnGathering *gathering, const BnEntity *entity, const char *name);

/* The entity that its `target` names, or NULL and a warning. */
const BnEntity *bn_gather_target(BnGathering *gathering, const BnEntity *entity);

/* ---- movers.c ---- */

/* Where a moving entity rests, as offsets from where it is drawn. */
typedef struct BnMoverPath {
    GArray *stops; /* BnVec3, in the order of travel; NULL if it does not move */
    bool two_way;  /* it can go back the way it came */
} BnMoverPath;

/* The stops of a lift, door or train. The caller frees them. */
BnMoverPath bn_gather_mover_path(BnGathering *gathering, const BnEntity *entity, BnClass class);

/* ---- sheets.c ---- */

/* Adds one of a brush's sheets as thin solids, each a copy of `element` with planes of its own. */
void bn_gather_sheet(BnGathering *gathering, BnElement element, BnElementOrigin origin, int index);

/* ---- brushes.c ---- */

/* Adds all of an entity's brushes, with the fixture and the lift's devices that they make. */
void bn_gather_brushes(BnGathering *gathering, const BnEntity *entity);

/* ---- gravity.c ---- */

/* Tells the scene what the level's gravity does to jumps, or warns that it is bad. */
void bn_gather_gravity(BnGathering *gathering);

/* ---- pushes.c, teleporters.c ---- */

/* Each fills in a device, except for its planes, from an entity that lies within `bounds`. False if
 * the entity has another part, or has no effect. */
bool bn_gather_push(BnGathering *gathering, const BnEntity *pusher, BnBox bounds, BnDevice *device);
bool bn_gather_teleport(BnGathering *gathering, const BnEntity *entity, BnBox bounds,
                        BnDevice *device);

/* ---- devices.c ---- */

/* Adds the devices of a teleporter, ladder, jump pad or placed link. Of an item or a monster, only
 * checks how far it falls. */
void bn_gather_device(BnGathering *gathering, const BnEntity *entity);

/* ---- props.c ---- */

/* Adds a prop's box or mesh as its nav_role says, or warns if it has none. */
void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class);

/* Adds a prop's box or mesh as solids, whatever its role. */
void bn_gather_prop_shape(BnGathering *gathering, const BnEntity *entity,
                          const BnPropClass *prop_class);

/* Counts a prop that has no nav_role, and warns of it. `model` may be NULL. */
void bn_gather_unmarked(BnGathering *gathering, const BnEntity *entity, const char *model);

/* ---- plugin_call.c ---- */

/* Adds the shape that a plugin gives the entity; false if none gives one. `prop_class` may be NULL.
 */
bool bn_gather_from_plugin(BnGathering *gathering, const BnEntity *entity,
                           const BnPropClass *prop_class);
