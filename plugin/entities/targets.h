/* Finds the entity that another's `target` names. */
#pragma once

#include "map/document.h"

#define BN_TARGET_KEY "target"
#define BN_NAME_KEY "targetname"

typedef struct BnTargets BnTargets;

/* Borrows the map. No entity in an omitted layer can be a target. `name_keys` may be NULL; it is
 * a list of the other keys that name an entity. */
BnTargets *bn_targets_new(const BnMap *map, const char *name_keys);
/* The same, but quicker. `may_be_named` accepts at least the entities that have a name or a
 * killtarget. */
BnTargets *bn_targets_among(const BnMap *map, const char *name_keys, BnEntityFilter *may_be_named,
                            const void *user);
void bn_targets_free(BnTargets *targets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnTargets, bn_targets_free)

/* uint64_t: the version of each entity that has a name or a killtarget. Where two maps have the
 * same, every answer here is the same. Borrowed. */
GArray *bn_targets_versions(const BnTargets *targets);

/* Whether it has a `target`, or a numbered key such as `target2`. */
bool bn_has_targets(const BnEntity *entity);

/* `target`, or else `target0`, which is what DarkRadiant writes to connect two entities; or NULL.
 */
const BnKey *bn_target_key(const BnEntity *entity);
/* Its value, or NULL if that is empty. */
const char *bn_target_name(const BnEntity *entity);

/* The first point entity with this name, as in the games; or NULL. `name` may be NULL. */
const BnEntity *bn_targets_find(const BnTargets *targets, const char *name);

/* Every entity, with brushes or without, that its `target` or a numbered key such as `target2`
 * names. Free with g_ptr_array_unref. */
GPtrArray *bn_targets_all(const BnTargets *targets, const BnEntity *entity);

/* The point entity that its target names, or NULL. */
const BnEntity *bn_targets_follow(const BnTargets *targets, const BnEntity *entity);

/* Whether another entity's `killtarget` removes it from the game. */
bool bn_targets_is_removed(const BnTargets *targets, const BnEntity *entity);

/* Why an entity has no target, as in 'no point entity is named "far"'. Free with g_free. */
char *bn_target_fault(const BnEntity *entity);
