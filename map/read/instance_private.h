/* The stages of bn_map_expand. Private to map/. */
#pragma once

#include "map/frame.h"
#include "map/read/instances.h"

typedef struct BnInstanceSource BnInstanceSource;

/* What an entity that inserts a file leads to: one of the two. */
typedef struct BnInstanceTarget {
    BnInstanceSource *source;
    char *fault;
    int reported_for; /* one more than the last host that the fault was reported for */
} BnInstanceTarget;

/* A file, read once however often it is inserted. */
struct BnInstanceSource {
    BnMap *map;
    BnInstanceTarget *targets; /* one for each entity; NULL until they are followed */
    bool is_open;              /* they are being followed */
    /* With all that it inserts. Doubles, since these multiply with each level. */
    double n_brushes, n_entities, n_bytes;
    int depth;
    uint32_t *textures; /* its indices in the expanded map, once it has been placed */
};

typedef struct BnInstanceSources {
    BnInstanceSource *top;
    GPtrArray *all;      /* BnInstanceSource */
    GHashTable *by_file; /* what tells a file from others, to its BnInstanceSource */
    GHashTable *paths;   /* a set */
} BnInstanceSources;

static inline bool bn_is_external_map(const BnEntity *entity) {
    return strcmp(entity->classname, "misc_external_map") == 0;
}

static inline bool bn_inserts_file(const BnEntity *entity) {
    return !entity->omitted &&
           (strcmp(entity->classname, "func_instance") == 0 || bn_is_external_map(entity));
}

/* instance_files.c. Reads every file that `map` leads to, and checks the limits before anything is
 * copied. Clear `sources` either way. */
bool bn_instance_sources_read(BnInstanceSources *sources, const BnMap *map, GError **error);
void bn_instance_sources_clear(BnInstanceSources *sources);

/* One placing of a file, within those above it. */
typedef struct BnInstancePlacement {
    const struct BnInstancePlacement *outer; /* NULL in the top map */
    const BnEntity *instance;
    BnFrame frame; /* into the top map */
    int number;    /* names an instance that has no name */
} BnInstancePlacement;

/* instance_keys.c. From the inserted file's space into that of the entity. */
BnFrame bn_instance_frame(const BnEntity *instance);

/* Gives a copy of an inserted entity its own keys, and its origin. */
void bn_instance_place_keys(BnEntity *entity, const BnInstancePlacement *placement, BnArena *arena);
