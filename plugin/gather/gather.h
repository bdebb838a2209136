/* Gathering: turns a map's entities and brushes into the scene that the navigator measures, and
 * records the problems that it finds on the way. */
#pragma once

#include "map/game/contents.h"
#include "navigator/entities.h"
#include "plugin/config/settings.h"
#include "plugin/entities/targets.h"
#include "plugin/gather/cache.h"
#include "plugin/geometry.h"
#include "plugin/report/findings.h"
#include "props/model_cache.h"

/* It and all that it points to are borrowed until the gathering is cleared. */
typedef struct BnGatherInput {
    const BnMap *map; /* with its instances expanded */
    const BnGame *game;
    const BnSettings *settings;
    BnModelCache *models;    /* may be NULL */
    const bool *is_left_out; /* for each entity, or NULL; one left out can still be a target */
    /* May be NULL. Finds an entity's target in another map, moved into this one's coordinates. */
    const BnEntity *(*target_elsewhere)(const BnEntity *entity, void *user);
    void *user;
    /* May be NULL, and must be with `target_elsewhere`. It serves only while the game, the settings
     * and `models` are the same objects, and keeps a reference to each. */
    BnGatherCache *cache;
} BnGatherInput;

/* What an entity's part of the scene was made from, besides the game and the map's header. */
typedef enum BnDependence {
    BN_DEPENDS_ON_ITSELF,
    BN_DEPENDS_ON_TARGETS, /* the entities that have a name or a killtarget */
    BN_DEPENDS_ON_ALL,
} BnDependence;

/* What is known of an entity from its own text. The cache hands it on, so that a gathering need not
 * read the keys of every entity. */
typedef struct BnEntityFacts {
    bool is_nameless; /* known to have neither a name nor a killtarget */
    bool knows_seed, is_seed;
} BnEntityFacts;

typedef struct BnGathering {
    const BnGatherInput *input;
    const BnMap *map;
    const BnGeometryTable *const *plugins; /* as bn_geometry_plugins gives them */
    BnScene *scene;
    BnFindings findings;
    BnEntityFacts *facts; /* for each entity */
    BnSceneMark *starts;  /* likewise, and one more: where its part of the scene begins */
    BnTargets *targets;
    BnTextures *textures;
    BnModelCache *models;
    BnVfs *files;
    GArray *shapes; /* BnFixtureShape of the door or room that is being gathered, or NULL */
    const struct BnEntityPose *pose; /* of the entity that is being gathered, or NULL */
    bool is_away;                    /* the next shapes are of a door away from where it is drawn */
    GHashTable *noted_classes;       /* the notes on unknown classes so far */
    GArray *fixture_ids;             /* BnFixtureId, for each of the scene's fixtures */
    BnDependence dependence;         /* of the entity that is being gathered */
    int n_gathered;                  /* entities that the cache did not supply */
    int n_brushes, n_props, n_unmarked_props;
    int n_surfaces; /* elements that can have ground on or in them */
} BnGathering;

/* The entity and brush that an element came from. */
typedef struct BnElementOrigin {
    const BnEntity *entity;
    const BnBrush *brush; /* NULL for a prop or a seed */
} BnElementOrigin;

/* Fills `gathering`, which the caller then clears. */
void bn_gather(const BnGatherInput *input, BnGathering *gathering);
void bn_gathering_clear(BnGathering *gathering);

static inline bool bn_is_gathered(const BnGathering *gathering, const BnEntity *entity) {
    const bool *is_left_out = gathering->input->is_left_out;
    return !entity->omitted && !(is_left_out && is_left_out[entity - gathering->map->entities]);
}

/* Adds findings for the brushes and instances that could not be used. `faults` come from measuring
 * the scene. */
void bn_gather_note_skipped(BnGathering *gathering, const BnElementFault *faults, int n_faults);

/* u/s^2: the level's own, or else its game's. */
double bn_gathered_gravity(const BnGathering *gathering);

BnElementOrigin bn_origin_of_tag(const BnMap *map, uint64_t tag);
