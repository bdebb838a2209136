/* The warnings that a build gives the mapper, each with its places in the map. All text here is
 * valid UTF-8, and none is markup. */
#pragma once

#include "host/addon.h"
#include "map/document.h"

#define BN_UNMARKED_PROPS_CODE "unmarked-props"
#define BN_BROKEN_PROMISE_CODE "broken-promise"

typedef struct BnWarningPlace {
    int line; /* in the map; 0 if the cause lies elsewhere */
    BnVec3 at;
    BnId entity, brush; /* 0 for none */
    BnItem item;        /* the same, as an editor names them; only if there is an entity */
    char *message;      /* about this place alone */
    char *model;        /* of a prop, or NULL */
} BnWarningPlace;

/* All findings of one kind. */
typedef struct BnWarning {
    const char *code; /* "leak", "unmarked-props" ...: docs/commands.md lists them */
    int count;
    char *message; /* about them all */
    BnWarningPlace *places;
    int n_places;
    bool wants_role; /* setting nav_role on a place's entity fixes it */
    bool is_trail;   /* the places are one finding: a path from an entity to the hole */
    bool is_note;    /* true, but most likely meant, so it does not count under --strict */
} BnWarning;
