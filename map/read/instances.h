/* Maps within a map: Source's func_instance, and ericw-tools' misc_external_map. */
#pragma once

#include "map/document.h"

/* An instance that was left out: its file is missing or unreadable, or includes itself. */
typedef struct BnInstanceFault {
    int inserted_by; /* index of the map's own entity through which it was reached */
    const char *message;
} BnInstanceFault;

typedef struct BnInsertion BnInsertion;

struct BnInstances {
    const BnInstanceFault *faults;
    int n_faults;
    const char *const *paths;      /* each file that was read or missed; ends with NULL */
    const BnInsertion *insertions; /* for each entity that was inserted, at its index */
};

/* The map as the game has it, to measure or draw but never to edit or save. It is `map` itself if
 * that has no instance or is already expanded. Otherwise it has `instances`, and:
 *
 * - first come the map's own entities, among which those that insert a file are `omitted`;
 * - then come those of the files, in the map's coordinates and with names made unique. They, their
 *   keys and their brushes have the id and the line of their `inserted_by`, and empty spans.
 *
 * `game_dir` holds the gameinfo.txt that may say where instances are; it is guessed if NULL.
 *
 * Any thread. NULL and a BN_INPUT_ERROR_LIMIT if all of it together is past a limit. Free with
 * bn_map_unref. */
BnMap *bn_map_expand_in(const BnMap *map, const char *game_dir, GError **error);

/* The index of the entity in the map's own file that stands for this one: itself, or the instance
 * that inserted it. */
static inline int bn_entity_index_in_file(const BnMap *map, const BnEntity *entity) {
    return entity->inserted_by >= 0 ? entity->inserted_by : (int)(entity - map->entities);
}
