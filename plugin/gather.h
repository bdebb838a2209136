/* Turns a map's entities into a scene's elements. Private to plugin/. */
#pragma once

#include "map/game/contents.h"
#include "map/game/placement.h"
#include "plugin/build.h"
#include "plugin/findings.h"
#include "plugin/geometry.h"
#include "plugin/targets.h"
#include "props/role.h"

typedef struct BnGathering {
    const BnBuildInput *input;
    const BnMap *map;
    const BnGeometryTable *const *plugins; /* as bn_geometry_plugins gives them */
    BnScene *scene;
    BnFindings findings;
    BnTargets *targets;
    BnTextures *textures;
    BnModelCache *models;
    BnFiles *files;
    GArray *shapes; /* BnFixtureShape of the door or room that is being gathered, or NULL */
    bool is_away;   /* of the shapes that come next */
    int n_brushes, n_props, n_unmarked_props;
    int n_surfaces; /* elements that can have ground on or in them */
} BnGathering;

/* What an element came from. */
typedef struct BnElementOrigin {
    const BnEntity *entity;
    const BnBrush *brush; /* NULL for a prop or a seed */
} BnElementOrigin;

/* Fills `gathering`, which the caller then clears. */
void bn_gather(const BnBuildInput *input, BnGathering *gathering);
void bn_gathering_clear(BnGathering *gathering);

static inline bool bn_is_gathered(const BnGathering *gathering, const BnEntity *entity) {
    const bool *is_left_out = gathering->input->is_left_out;
    return !entity->omitted && !(is_left_out && is_left_out[entity - gathering->map->entities]);
}

/* Adds the findings about brushes and instances that could not be used. */
void bn_gather_note_skipped(BnGathering *gathering, const BnElementFault *faults, int n_faults);

BnElementOrigin bn_origin_of_tag(const BnMap *map, uint64_t tag);

/* Where a moving entity rests, as offsets from where it is drawn. */
typedef struct BnMoverPath {
    GArray *stops; /* BnVec3, in the order of its way; NULL if it does not move */
    bool two_way;  /* it can go back the way it came */
} BnMoverPath;

/* For the gather_*.c files. */
void bn_gather_element(BnGathering *gathering, const BnElement *element, BnElementOrigin origin);
BnRole bn_gather_role(BnGathering *gathering, const BnEntity *entity);
void bn_gather_bad_value(BnGathering *gathering, const BnEntity *entity, const BnKey *key,
                         const char *expected);
void bn_gather_brushes(BnGathering *gathering, const BnEntity *entity);
/* Adds the brush's sheet of this index as thin solids, each with the meaning of `element`. */
void bn_gather_sheet(BnGathering *gathering, BnElement element, BnElementOrigin origin, int index);
void bn_gather_prop(BnGathering *gathering, const BnEntity *entity, const BnPropClass *prop_class);
/* Its box or mesh as solids, whatever its role. */
void bn_gather_prop_shape(BnGathering *gathering, const BnEntity *entity,
                          const BnPropClass *prop_class);
void bn_gather_unmarked(BnGathering *gathering, const BnEntity *entity, const char *model);
/* False if no plugin gives the entity its shape. `prop_class` may be NULL. */
bool bn_gather_from_plugin(BnGathering *gathering, const BnEntity *entity,
                           const BnPropClass *prop_class);

/* A key's number, or `fallback` if it is bad or absent or `name` is NULL. As in Quake, 0 counts as
 * absent too, unless the game has a default for the key. */
double bn_gather_number(BnGathering *gathering, const BnEntity *entity, const char *name,
                        double fallback);

/* The entity that its `target` names, or NULL and a warning. */
const BnEntity *bn_gather_target(BnGathering *gathering, const BnEntity *entity);

/* The way that the game's key for this use points, or else `angles` or `angle`; of length 1. */
BnVec3 bn_gather_heading(BnGathering *gathering, const BnEntity *entity, BnKeyUse use);

/* The caller frees its stops. */
BnMoverPath bn_gather_mover_path(BnGathering *gathering, const BnEntity *entity, BnClass class);

/* Teleporters, ladders, jump pads and links placed by hand; nothing for any other entity. */
void bn_gather_device(BnGathering *gathering, const BnEntity *entity);

/* Names a fixture after a brush, or else its entity, and gives it those of the devices from
 * `first_device` on that have none. One with neither shapes nor devices is left out. */
void bn_gather_fixture(BnGathering *gathering, BnFixture fixture, BnElementOrigin origin,
                       unsigned first_device);
unsigned bn_gathered_devices(const BnGathering *gathering);

/* Adds the last element to `shapes`. */
void bn_gather_shape(BnGathering *gathering);
