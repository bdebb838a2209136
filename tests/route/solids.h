/* A scene as plain convex volumes, for checks that share no geometry with route/. */
#pragma once

#include <glib.h>

#include "navigator/scene.h"
#include "route/profile.h"

typedef struct Edge {
    BnVec3 a, b;
} Edge;

typedef struct Volume {
    BnElement element;
    uint64_t tag;
    BnBox bounds;
    Edge *edges;
    int n_edges;
} Volume;

/* The tag of the pieces that stand for the rock of a carved world. */
#define ROCK_TAG UINT64_MAX

/* An array of Volume, in the scene's order, and then the rock. */
GArray *volumes_of(const BnScene *scene);

/* The volumes whose bounds meet `area`, as pointers into `volumes`. */
GPtrArray *volumes_near(const GArray *volumes, BnRect area);

static inline bool is_solid(const Volume *volume) {
    return volume->element.kind == BN_ELEMENT_SOLID;
}

static inline bool has_walkable_top(const Volume *volume) {
    return volume->element.source != BN_SOURCE_NONE;
}

/* Where a volume lies on one vertical line; `high` is below `low` if the line misses it. */
typedef struct LineHit {
    double low, high;
    BnVec3 top_normal;
} LineHit;

LineHit volume_line_hit(const Volume *volume, BnVec2 at);

typedef struct Footprint {
    BnShape shape;
    BnVec2 centre;
    double radius;
} Footprint;

/* The heights of the part of a volume that is over or under a footprint. */
typedef struct Span {
    double low, high;
    double lowest_top; /* where its top is most easily stepped on to */
} Span;

/* False if there is no such part. */
bool volume_span(const Volume *volume, Footprint footprint, Span *span);
