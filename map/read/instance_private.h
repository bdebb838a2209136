/* The stages of bn_map_expand_in: reading the inserted files, then placing their entities. */
#pragma once

#include "map/frame.h"
#include "map/read/gameinfo.h"
#include "map/read/instances.h"

typedef struct BnInstanceSource BnInstanceSource;

/* What an entity that inserts a file resolves to: either a `source` or a `fault`. */
typedef struct BnInstanceTarget {
    BnInstanceSource *source;
    char *fault;
    int reported_for; /* 1 + the index of the top map's entity it was last reported for */
} BnInstanceTarget;

/* A file, read once however often it is inserted. */
struct BnInstanceSource {
    BnMap *map;
    BnInstanceTarget *targets; /* one for each entity; NULL until they are followed */
    bool is_open;              /* it is on the search's stack, so meeting it again is a cycle */
    /* Totals, with all that it inserts. Doubles, since they can grow exponentially with depth. */
    double n_brushes, n_entities, n_bytes;
    int depth;
    uint32_t *textures; /* its textures' indices in the expanded map, once it has been placed */
};

typedef struct BnInstanceSources {
    BnInstanceSource *top;
    GPtrArray *all;      /* BnInstanceSource */
    GHashTable *by_file; /* a file's identity to its BnInstanceSource */
    GHashTable *paths;   /* the set of files read or looked for */
    BnGameInfo game_info;
} BnInstanceSources;

static inline bool bn_is_external_map(const BnEntity *entity) {
    return strcmp(entity->classname, "misc_external_map") == 0;
}

static inline bool bn_has_instance_class(const BnEntity *entity) {
    return strcmp(entity->classname, "func_instance") == 0 || bn_is_external_map(entity);
}

static inline bool bn_inserts_file(const BnEntity *entity) {
    return !entity->omitted && bn_has_instance_class(entity);
}

/* instance_files.c. Reads every file that `map` leads to, and checks the limits before anything is
 * copied. Clear `sources` either way. */
bool bn_instance_sources_read(BnInstanceSources *sources, const BnMap *map, const char *game_dir,
                              GError **error);
void bn_instance_sources_clear(BnInstanceSources *sources);

/* One placement of a file, nested in those above it. */
typedef struct BnInstancePlacement {
    const struct BnInstancePlacement *outer; /* NULL in the top map */
    const BnEntity *instance;
    BnFrame frame;    /* into the top map */
    int number;       /* names an instance that has no name */
    const BnMap *map; /* that has `instance` */
} BnInstancePlacement;

/* An entity as its own file has it. */
struct BnInsertion {
    const BnMap *map;
    const BnEntity *entity;
    const BnInstancePlacement *placement; /* NULL in the top map */
};

/* instance_keys.c. From the inserted file's space into that of the entity. */
BnFrame bn_instance_frame(const BnEntity *instance);

/* A value with its variables replaced, and fixed up if it is a name. It may be `text` itself. */
const char *bn_instance_text(const char *text, bool is_name, const BnInstancePlacement *placement,
                             BnArena *arena);

/* Rewrites the keys and the origin of a copy of an inserted entity, for this placement. */
void bn_instance_place_keys(BnEntity *entity, const BnInstancePlacement *placement, BnArena *arena);
