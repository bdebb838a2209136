/* Draws a route as a ribbon of strokes, with arrows for its off-mesh links and markers at its ends,
 * its tightest points and its blocker. */
#include "ui/overlay/routes.h"

#include "ui/model/words.h"

/* Pixels. */
#define RIBBON 5.0
#define THINNEST_RIBBON 3.0
#define WIDEST_RIBBON 15.0
#define MAX_WIDTH_STEP 4.0 /* by which one agent's ribbon is wider than the next */
#define ARROWHEAD 10.0     /* wider than its shaft */
#define END_DOT 15.0
#define MARKER_DOT 9.0

#define SPACIOUS_FACTOR                                                                            \
    3.0 /* times the body's size: a route's tightest point is not marked if it is larger */

void bn_draw_link(BnDrawList *draw_list, const BnLink *link, BnSwatch swatch, double width) {
    BnStrokeStyle style = link->kind == BN_LINK_TELEPORT ? BN_STROKE_DOTTED : BN_STROKE_SOLID;
    BnLink legs[2];
    int count = bn_link_legs(link, legs);
    for (const BnLink *leg = legs; leg < legs + count; leg++) {
        BnVec3 way[] = {leg->from, leg->from, leg->to, leg->to};
        if (link->kind != BN_LINK_TELEPORT) way[1].z = way[2].z = leg->crest;
        for (int i = 0; i < 3; i++)
            bn_draw_stroke(draw_list, swatch, style, width, way[i], way[i + 1]);
    }
    /* The arrowhead points from the last leg's start, since the last segment is vertical and has no
     * direction from above. */
    bn_draw_stroke(draw_list, swatch, BN_STROKE_ARROWHEAD, width + ARROWHEAD, legs[count - 1].from,
                   link->to);
}

void bn_draw_blocker(BnDrawList *draw_list, const BnBlocker *blocker, const char *words) {
    bn_draw_list_next_layer(draw_list);
    BnVec3 at = bn_blocker_place(blocker);
    if (blocker->reason == BN_REASON_NARROW && !blocker->device.is_cause) {
        const BnVec3 *sides = blocker->gap;
        bn_draw_stroke(draw_list, BN_SWATCH_BLOCKED, BN_STROKE_SOLID, RIBBON, sides[0], sides[1]);
        for (int i = 0; i < 2; i++) bn_draw_dot(draw_list, BN_SWATCH_BLOCKED, MARKER_DOT, sides[i]);
    } else {
        bn_draw_dot(draw_list, BN_SWATCH_BLOCKED, END_DOT, at);
    }
    if (words) bn_draw_caption(draw_list, BN_SWATCH_BLOCKED, at, "%s", words);
}

void bn_draw_route(BnDrawList *draw_list, const BnRoute *route, const BnSwatch *swatch,
                   double width) {
    for (int i = 0; i + 1 < route->n_points; i++) {
        const BnWaypoint *point = &route->points[i];
        if (point->link < 0)
            bn_draw_stroke(draw_list, swatch ? *swatch : bn_gait_swatch(bn_gait_of(point)),
                           BN_STROKE_SOLID, width, point->at, point[1].at);
    }
    for (const BnLink *link = route->links; link < route->links + route->n_links; link++)
        bn_draw_link(draw_list, link, swatch ? *swatch : bn_link_swatch(link->kind), width);
}

static void draw_failure(BnDrawList *draw_list, const BnRoute *route, const BnAgent *agent) {
    g_autofree char *words = bn_blocker_words(&route->blocker, agent->name);
    bn_draw_blocker(draw_list, &route->blocker, words);
}

static void draw_tightest(BnDrawList *draw_list, BnRouteMinimum tightest, double body,
                          const char *measure) {
    if (tightest.value > SPACIOUS_FACTOR * body) return;
    bn_draw_dot(draw_list, BN_SWATCH_PLAIN, MARKER_DOT, tightest.at);
    bn_draw_caption(draw_list, BN_SWATCH_PLAIN, tightest.at, "%s %s",
                    bn_length_text(tightest.value).text, measure);
}

static void draw_one_route(BnDrawList *draw_list, const BnRoute *route, const BnAgent *agent) {
    bn_draw_route(draw_list, route, NULL, RIBBON);
    if (!route->found) draw_failure(draw_list, route, agent);
    for (const BnLink *link = route->links; link < route->links + route->n_links; link++)
        bn_draw_caption(draw_list, bn_link_swatch(link->kind), link->from, "%s",
                        bn_link_swatch(link->kind).label);
    if (!route->found) return;
    bn_draw_list_next_layer(draw_list);
    draw_tightest(draw_list, route->narrowest, agent->profile.width, "wide");
    draw_tightest(draw_list, route->lowest, agent->profile.height, "high");
}

/* Each ribbon is narrower than the one under it, so that all show where they overlap. */
static void draw_all_routes(BnDrawList *draw_list, const BnRouteQuery *answer) {
    int count = answer->query.n_agents;
    double width_step = bn_min(MAX_WIDTH_STEP, (WIDEST_RIBBON - THINNEST_RIBBON) / count);
    for (int i = 0; i < count; i++) {
        BnSwatch swatch = bn_agent_swatch(i);
        bn_draw_route(draw_list, answer->routes[i], &swatch,
                      THINNEST_RIBBON + width_step * (count - 1 - i));
    }
    for (int i = 0; i < count; i++)
        if (!answer->routes[i]->found)
            draw_failure(draw_list, answer->routes[i], &answer->query.agents[i]);
}

/* The start is a disc, and the end a target. */
static void draw_ends(BnDrawList *draw_list, const BnRouteTest *test) {
    bn_draw_list_next_layer(draw_list);
    for (int end = BN_FROM; end < test->n_placed; end++)
        bn_draw_dot(draw_list, end == BN_FROM ? BN_SWATCH_GOOD : BN_SWATCH_PLAIN, END_DOT,
                    test->ends[end]);
    bn_draw_list_next_layer(draw_list);
    if (test->n_placed == 2)
        bn_draw_dot(draw_list, BN_SWATCH_PLAIN, END_DOT / 4, test->ends[BN_TO]);
}

void bn_draw_route_test(BnDrawList *draw_list, const BnRouteTest *test) {
    const BnRouteQuery *answer = bn_background_query_answer(test->background_query);
    if (answer && answer->for_all_agents)
        draw_all_routes(draw_list, answer);
    else if (answer)
        draw_one_route(draw_list, bn_route_test_route(test), answer->query.agent);
    draw_ends(draw_list, test);
}
