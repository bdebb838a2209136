/* Source's connections: which input of which entity each output of an entity calls. They are read
 * from the map's text when they are asked for, so that reading and editing a map do no work for
 * them. */
#pragma once

#include "map/document.h"

/* Its texts are raw bytes, and never NULL. */
typedef struct BnConnection {
    const char *output, *target, *input, *parameter;
    double delay; /* s */
    int times;    /* that it fires; 0 for no limit */
} BnConnection;

typedef BN_LIST(BnConnection) BnConnections;

/* Appends the entity's, in `arena`; only a VMF has any. In an expanded map their names are fixed
 * up, and those that enter or leave an instance lead straight to their ends. False and `error` if a
 * `connections` block is malformed. */
bool bn_entity_connections(const BnMap *map, const BnEntity *entity, BnArena *arena,
                           BnConnections *connections, GError **error);
