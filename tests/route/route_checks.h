/* Helpers that ask for routes on a stage and check them. Points are in the stage's coordinates, and
 * every route that is found is swept. */
#pragma once

#include "navigator/router/router.h"
#include "tests/route/bodies.h"

BnRouter *router_on(Stage *stage, BnProfile profile);
BnRoute *route_on(Stage *stage, BnProfile profile, BnVec3 from, BnVec3 to);

/* `volumes` are those of the route's scene. */
void assert_swept(const GArray *volumes, const BnProfile *profile, const BnRoute *route);

/* "drop climb_out" for a route with those links, "walk" for one with none, or "blocked". It lasts
 * as long as the program. */
const char *moves_of(const BnRoute *route);
const char *moves_on(Stage *stage, BnProfile profile, BnVec3 from, BnVec3 to);

/* Macros, so that a failure names the line of the test. */
#define assert_moves(stage, profile, from, to, expected)                                           \
    ck_assert_str_eq(moves_on(stage, profile, from, to), expected)

/* No more than the rules' 1% over the cheapest, and under it only by grazing. */
#define assert_cheapest(route, best)                                                               \
    ck_assert_msg((route)->found && (route)->cost > (best)-0.5 && (route)->cost <= 1.01 * (best),  \
                  "%s at a cost of %g, but the cheapest is %g", moves_of(route), (route)->cost,    \
                  (double)(best))

#define assert_cost(stage, profile, from, to, best)                                                \
    do {                                                                                           \
        g_autoptr(BnRoute) route_ = route_on(stage, profile, from, to);                            \
        assert_cheapest(route_, best);                                                             \
    } while (0)

#define assert_blocker(blocker, reason_, measured_, limit_)                                        \
    do {                                                                                           \
        ck_assert_pstr_eq(bn_reason_name((blocker).reason), reason_);                              \
        assert_near((blocker).measured, measured_);                                                \
        assert_near((blocker).limit, limit_);                                                      \
    } while (0)

#define assert_blocked(stage, profile, from, to, reason_, measured_, limit_)                       \
    do {                                                                                           \
        g_autoptr(BnRoute) route_ = route_on(stage, profile, from, to);                            \
        ck_assert_str_eq(moves_of(route_), "blocked");                                             \
        assert_blocker(route_->blocker, reason_, measured_, limit_);                               \
    } while (0)

/* Runs a test in each placement twice: with a measure right at its limit, and just past it. */
#define ADD_AT_AND_PAST(tests, test) tcase_add_loop_test(tests, test, 0, 2 * N_PLACEMENTS)
#define PLACEMENT (_i / 2)
#define PAST (_i % 2)
