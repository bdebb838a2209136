#include "ui/overlay/routes.h"

#include "plugin/wording.h"

/* Pixels. */
#define RIBBON 5.0
#define THINNEST_RIBBON 3.0
#define WIDEST_RIBBON 15.0
#define MOST_RIM 4.0   /* by which one agent's ribbon is wider than the next */
#define ARROWHEAD 10.0 /* wider than its shaft */
#define END_DOT 15.0
#define SPOT_DOT 9.0

#define ROOMY 3.0 /* times the body's size: a place with more room is not worth marking */

void bn_sketch_link(BnSketch *sketch, const BnLink *link, BnSwatch look, double width) {
    BnVec3 way[] = {link->from, link->from, link->to, link->to};
    if (link->kind != BN_LINK_TELEPORT) way[1].z = way[2].z = link->crest;
    BnStrokeStyle style = link->kind == BN_LINK_TELEPORT ? BN_STROKE_DOTTED : BN_STROKE_SOLID;
    for (int i = 0; i < 3; i++) bn_sketch_stroke(sketch, look, style, width, way[i], way[i + 1]);
    /* From its start, since the last stretch has no length when it is seen from above. */
    bn_sketch_stroke(sketch, look, BN_STROKE_ARROWHEAD, width + ARROWHEAD, link->from, link->to);
}

void bn_sketch_blocker(BnSketch *sketch, const BnBlocker *blocker, const char *words) {
    bn_sketch_next_layer(sketch);
    if (blocker->reason == BN_REASON_NARROW) {
        const BnVec3 *sides = blocker->gap;
        bn_sketch_stroke(sketch, BN_SWATCH_BLOCKED, BN_STROKE_SOLID, RIBBON, sides[0], sides[1]);
        for (int i = 0; i < 2; i++) bn_sketch_dot(sketch, BN_SWATCH_BLOCKED, SPOT_DOT, sides[i]);
    } else {
        bn_sketch_dot(sketch, BN_SWATCH_BLOCKED, END_DOT, blocker->at);
    }
    if (words) bn_sketch_caption(sketch, BN_SWATCH_BLOCKED, blocker->at, "%s", words);
}

/* In one `look` or, if that is NULL, in those of its gaits and links. */
static void sketch_way(BnSketch *sketch, const BnRoute *route, const BnSwatch *look, double width) {
    for (int i = 0; i + 1 < route->n_points; i++) {
        const BnWaypoint *point = &route->points[i];
        if (point->link < 0)
            bn_sketch_stroke(sketch, look ? *look : bn_gait_swatch(bn_gait_of(point)),
                             BN_STROKE_SOLID, width, point->at, point[1].at);
    }
    for (const BnLink *link = route->links; link < route->links + route->n_links; link++)
        bn_sketch_link(sketch, link, look ? *look : bn_link_swatch(link->kind), width);
}

static void sketch_failure(BnSketch *sketch, const BnRoute *route, const BnAgent *agent) {
    g_autofree char *words = bn_blocker_text(&route->blocker, agent->name);
    bn_sketch_blocker(sketch, &route->blocker, words);
}

static void sketch_tight_spot(BnSketch *sketch, BnTightSpot spot, double body,
                              const char *measure) {
    if (spot.value > ROOMY * body) return;
    bn_sketch_dot(sketch, BN_LOOK_PLAIN, SPOT_DOT, spot.at);
    bn_sketch_caption(sketch, BN_LOOK_PLAIN, spot.at, "%s %s", bn_number_text(spot.value).text,
                      measure);
}

static void sketch_one_route(BnSketch *sketch, const BnRoute *route, const BnAgent *agent) {
    sketch_way(sketch, route, NULL, RIBBON);
    if (!route->found) sketch_failure(sketch, route, agent);
    for (const BnLink *link = route->links; link < route->links + route->n_links; link++)
        bn_sketch_caption(sketch, bn_link_swatch(link->kind), link->from, "%s",
                          bn_link_swatch(link->kind).label);
    if (!route->found) return;
    bn_sketch_next_layer(sketch);
    sketch_tight_spot(sketch, route->narrowest, agent->profile.width, "wide");
    sketch_tight_spot(sketch, route->lowest, agent->profile.height, "high");
}

/* Each is narrower than the one under it, so that all show where they share a way. */
static void sketch_all_routes(BnSketch *sketch, const BnRouteQuery *answer) {
    int count = answer->query.n_agents;
    double rim = bn_min(MOST_RIM, (WIDEST_RIBBON - THINNEST_RIBBON) / count);
    for (int i = 0; i < count; i++) {
        BnSwatch look = bn_agent_look(i);
        sketch_way(sketch, answer->routes[i], &look, THINNEST_RIBBON + rim * (count - 1 - i));
    }
    for (int i = 0; i < count; i++)
        if (!answer->routes[i]->found)
            sketch_failure(sketch, answer->routes[i], &answer->query.agents[i]);
}

/* The start is a disc, and the end a target. */
static void sketch_ends(BnSketch *sketch, const BnRouteTest *test) {
    bn_sketch_next_layer(sketch);
    for (int end = BN_FROM; end < test->n_placed; end++)
        bn_sketch_dot(sketch, end == BN_FROM ? BN_LOOK_GOOD : BN_LOOK_PLAIN, END_DOT,
                      test->ends[end]);
    bn_sketch_next_layer(sketch);
    if (test->n_placed == 2) bn_sketch_dot(sketch, BN_LOOK_PLAIN, END_DOT / 4, test->ends[BN_TO]);
}

void bn_sketch_route_test(BnSketch *sketch, const BnRouteTest *test) {
    const BnRouteQuery *answer = bn_inquiry_answer(test->inquiry);
    if (answer && answer->is_of_all)
        sketch_all_routes(sketch, answer);
    else if (answer)
        sketch_one_route(sketch, bn_route_test_route(test), answer->query.agent);
    sketch_ends(sketch, test);
}
