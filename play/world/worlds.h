/* A world is the level's geometry in one state of its logic, and a view is a world as one profile
 * can use it. Each is made by editing the last, as the editor would, and is kept. */
#pragma once

#include "base/int_map.h"
#include "navigator/router/touch.h"
#include "play/logic/state.h"

typedef BN_LIST(BnBox) BnBoxes;

/* How one of the separate entities stands. */
typedef enum BnStance {
    BN_STANCE_ABSENT,
    BN_STANCE_USUAL,     /* see BnPoseKind */
    BN_STANCE_REMOVABLE, /* likewise */
    BN_STANCE_FIRST_STOP,
    BN_STANCE_SECOND_STOP,
    BN_N_STANCES
} BnStance;

/* A separate entity that has solids or devices. */
typedef struct BnPiece {
    const BnEntity *entity;
    BnScene *scenes[BN_N_STANCES]; /* NULL until needed */
    BnBox swept;                   /* bounds it in every stance */
    bool is_mover;
    /* A teleporter that waits with a monster in it. Players' worlds go without, so that skills
     * and states that differ only in those share a world. */
    bool is_for_monsters;
} BnPiece;

typedef struct BnComponent BnComponent;

typedef struct BnView {
    struct BnWorlds *worlds;
    const uint8_t *stances; /* BnStance, for each piece */
    BnInts avoided;         /* the entities of the triggers that are solid */
    BnProfile profile;
    bool is_open;   /* it was first made with no state */
    bool is_pinned; /* see bn_release_views */
    BnRouter *router;
    const BnNavmesh *navmesh;
    /* The rest is made when it is first needed. */
    BnIslands reversed;
    BnComponent **components; /* for each island */
    BnIntMap touch_keys;      /* from the hash of a box to an index into `touches` */
    BN_LIST(BnTouches) touches;
} BnView;

typedef struct BnEngineSlot BnEngineSlot;

typedef struct BnWorlds {
    BnPlayContext *context;
    BN_LIST(BnPiece) pieces;
    int *piece_of; /* for each entity, or -1 */
    int64_t work;  /* done for the views so far, in units that are the same on any machine */
    BN_LIST(BnView *) views;
    BnEngineSlot *engines[BN_N_CLIP_SETS];
    BnLiquid worst_liquid; /* in the level */
    bool has_slime;
    struct BnSight *sight; /* NULL until needed */
} BnWorlds;

BnWorlds *bn_worlds_new(BnPlayContext *context);

/* With each mover as `state` has it. Where `state` is NULL the order of events is not followed:
 * movers are in all their states, and every device works. */
BnView *bn_view_of(BnWorlds *worlds, const BnLevel *level, const BnVariable *state,
                   const BnProfile *profile);

/* Frees the views from the index `first` on, unless they are open or pinned. No position in one may
 * be used afterwards. Fresh memory takes longer to get than a view takes to make again. */
void bn_release_views(BnWorlds *worlds, int first);

BnStance bn_stance_of(const BnPiece *piece, const BnLevel *level, const BnVariable *state);

/* Where a body that is let go at a point comes to stand. Its polygon is -1 if the point is in a
 * solid, or there is no such place. */
BnLocation bn_view_land(const BnView *view, BnVec3 feet);

/* The location at a point that is on the ground already. Its polygon is -1 if there is none. */
BnLocation bn_view_locate(const BnView *view, BnVec3 feet);

/* It lives as long as the context. It has a blocker if it is not found. */
const BnRoute *bn_view_route(const BnView *view, BnVec3 from, BnVec3 to);

static inline int bn_view_island(const BnView *view, BnLocation location) {
    return bn_navmesh_island(view->navmesh, location.polygon);
}

/* A strongly connected component of the islands: where the player can go and come back from. */
struct BnComponent {
    const bool *holds, *leads_to; /* for each island; the second takes in the first */
    int first;                    /* its lowest island */
    int n_ahead;                  /* how many islands it leads to */
    bool is_sink;
};

const BnComponent *bn_component_at(BnView *view, BnLocation location);

static inline bool bn_is_ahead(const BnView *view, const BnComponent *component,
                               BnLocation location) {
    return location.polygon >= 0 && component->leads_to[bn_view_island(view, location)];
}

static inline bool bn_is_within(const BnView *view, const BnComponent *component,
                                BnLocation location) {
    return location.polygon >= 0 && component->holds[bn_view_island(view, location)];
}

/* Every way to touch a box, standing or not. */
BnTouches bn_view_touches(BnView *view, BnBox box);
