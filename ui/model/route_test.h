/* The route test: two ends, which the user places and drags, and the routes between them.
 *
 * Signals:
 *   "changed"  the ends or the routes have changed
 *   "moved"    the ends have changed */
#pragma once

#include "ui/model/background_query.h"

typedef struct BnRouteQuery {
    BnQuery query;
    BnVec3 from, to;
    bool for_all_agents;
    BnRoute **routes; /* for each agent; NULL for those that were not asked about */
} BnRouteQuery;

enum { BN_NO_END = -1, BN_FROM, BN_TO };

#define BN_TYPE_ROUTE_TEST (bn_route_test_get_type())
G_DECLARE_FINAL_TYPE(BnRouteTest, bn_route_test, BN, ROUTE_TEST, GObject)

/* Public, read-only. */
struct _BnRouteTest {
    GObject parent;
    BnViewState *view_state;
    BnBackgroundQuery *background_query; /* of BnRouteQuery */
    BnVec3 ends[2];
    int n_placed;    /* how many ends are placed; while it is 1, the second follows the pointer */
    int dragged_end; /* BN_FROM, BN_TO or BN_NO_END */
    bool is_active;  /* clicks on the ground place new ends */
    bool for_all_agents;
};

BnRouteTest *bn_route_test_new(BnViewState *view_state);

void bn_route_test_set_active(BnRouteTest *self, bool active);
void bn_route_test_set_all_agents(BnRouteTest *self, bool all);
void bn_route_test_set_ends(BnRouteTest *self, BnVec3 from, BnVec3 to);
void bn_route_test_clear(BnRouteTest *self);

/* The chosen agent's route, or NULL. */
const BnRoute *bn_route_test_route(const BnRouteTest *self);

/* `ground` is where the pointer's ray hits the ground, or NULL. Returns true if it consumed the
 * event. */
bool bn_route_test_handle_pointer(BnRouteTest *self, const BnPointerEvent *event,
                                  const BnVec3 *ground);

/* A hint that says what a click would do, or NULL. */
const char *bn_route_test_hint(const BnRouteTest *self, const BnPointerEvent *event);
