/* The crowd test: bodies of the chosen agent that run to the end of the route test, and the time
 * that they spend on each square of ground. They follow edits as they run.
 *
 * Signal: "changed", after each step, and when it starts or is cleared. */
#pragma once

#include "crowd/crowd.h"
#include "ui/model/route_test.h"

/* A square of one floor, as wide as a body. */
typedef struct BnTrafficSquare {
    gint64 key;
    BnRect rect;
    double z;       /* where a body first stood on it */
    double seconds; /* that all bodies together have spent there */
    GArray *pieces; /* BnBandPiece: its ground, whose points are in the test's arena */
} BnTrafficSquare;

#define BN_TYPE_CROWD_TEST (bn_crowd_test_get_type())
G_DECLARE_FINAL_TYPE(BnCrowdTest, bn_crowd_test, BN, CROWD_TEST, GObject)

/* Public, read-only. */
struct _BnCrowdTest {
    GObject parent;
    BnRouteTest *route;
    BnBackgroundQuery *background_query; /* for the router */
    BnRouter *router;                    /* NULL until it is ready */
    BnCrowd *crowd;                      /* NULL unless one has been released */
    bool is_scattered; /* they start all over the level, and not at the route's start */
    int n_wanted, n_released, n_arrived, n_blocked;
    double seconds;
    GArray *bodies;      /* BnBodyId, of those that are on their way */
    GHashTable *traffic; /* a set of BnTrafficSquare */
    BnArena arena, scratch;
    uint64_t seed;
    gint64 stepped_at; /* by g_get_monotonic_time */
    guint timer;       /* 0 once they have stopped */
};

BnCrowdTest *bn_crowd_test_new(BnRouteTest *route);

/* Needs both ends of the route test. */
void bn_crowd_test_release(BnCrowdTest *self, int count, bool is_scattered);
void bn_crowd_test_clear(BnCrowdTest *self);
