/* The visible surfaces of a map, without those that are buried or face the void, for drawing and
 * picking. A level is immutable once built. */
#pragma once

#include <gio/gio.h>

#include "geom/box_index.h"
#include "geom/line.h"
#include "host/addon.h"
#include "host/entities/kinds.h"
#include "host/render/camera.h"
#include "host/render/interior.h"
#include "map/game/contents.h"

typedef enum BnSurfaceStyle {
    BN_SURFACE_STRUCTURE,
    BN_SURFACE_DETAIL,
    BN_SURFACE_MOVER,
    BN_SURFACE_PROP,
    BN_SURFACE_MARKER, /* the box of a point entity with no model, or an exit's trigger */
    BN_SURFACE_SKY,    /* this and the styles after it never block a view from outside */
    BN_SURFACE_WATER,
    BN_SURFACE_SLIME,
    BN_SURFACE_LAVA,
    BN_SURFACE_CLIP,
    BN_SURFACE_VOLUME, /* triggers, hints and the like */
} BnSurfaceStyle;

typedef struct BnDrawnSurface {
    BnFacet facet;
    BnVec3 normal;
    BnSurfaceStyle style;
    BnId id; /* of its brush, or of its point entity */
    BnKind kind;
} BnDrawnSurface;

/* The surfaces of one brush or one point entity. Those that an instance inserts share an id. */
typedef struct BnDrawnBody {
    BnBox bounds;
    int first, count; /* among the level's surfaces */
} BnDrawnBody;

/* An entity that gets an icon. */
typedef struct BnMarker {
    const BnEntity *entity;
    BnDrawnSurface surface; /* what a click on the icon hits: an id and a kind, with no facet */
    BnBox box;
    BnVec3 facing; /* zero if it has none */
} BnMarker;

typedef struct BnLevel {
    BnMap *map;
    BN_LIST(BnDrawnSurface) surfaces;
    BN_LIST(BnDrawnBody) bodies;
    BnBoxIndex index;           /* of the bodies */
    BN_LIST(BnMarker) markers;  /* in the order of their kinds; none in a subset */
    BnLogicRules *rules;        /* NULL in a subset, or if the game's cannot be read */
    const BnInterior *interior; /* NULL in a subset */
    BnBox bounds;               /* never empty */
    BnArena arena;
} BnLevel;

typedef struct BnLevelSource {
    BnMap *map;
    BnGame *game;
    GHashTable *shapes; /* from bn_shapes_of_map */
    GArray *hidden;     /* a set of ids to leave out, which is never changed; may be NULL */
} BnLevelSource;

/* Whether it is drawn as a model or a marker: it has an origin and no brushes, and is not omitted.
 */
static inline bool bn_is_point_entity(const BnEntity *entity) {
    return entity->has_origin && entity->n_brushes == 0 && !entity->omitted;
}

/* Converts a box from the form that host/addon.h uses. */
static inline BnBox bn_box_of_arrays(const double low[3], const double high[3]) {
    return (BnBox){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

/* The box's size, as in "256 × 128 × 96". Free with g_free. */
char *bn_box_size_text(BnBox box);

/* Any thread. NULL and `error` if memory runs out, or on `cancel`, which may be NULL. */
BnLevel *bn_level_new(const BnLevelSource *source, GCancellable *cancel, GError **error);

/* A subset: a level of only these brushes and entities, unclipped even where they are buried. It
 * needs no BSP tree, so it is quick to make. `ids` are ascending. NULL if memory runs out. */
BnLevel *bn_level_new_subset(const BnLevelSource *source, const GArray *ids);

void bn_level_free(BnLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnLevel, bn_level_free)
