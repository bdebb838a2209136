/* Walks a route's waypoints, and words each off-mesh link, each stretch that is not plain walking,
 * and the tightest points. */
#include "ui/widgets/itinerary.h"

#include "plugin/report/stretches.h"
#include "ui/model/words.h"

static BnNumberText rounded_text(double value) {
    return bn_number_text(round(value));
}

char *bn_route_outcome(const BnRoute *route, const BnAgent *agent) {
    if (!route->found) return bn_blocker_words(&route->blocker, agent->name);
    return g_strdup_printf("Length %s, cost %s", rounded_text(route->length).text,
                           rounded_text(route->cost).text);
}

static void add_link(BnLocationList *list, const BnLink *link) {
    BnSwatch swatch = bn_link_swatch(link->kind);
    double rise = round(link->to.z - link->from.z);
    double across = bn_distance2(bn_xy(link->from), bn_xy(link->to));
    bool is_level = rise == 0 || (link->kind == BN_LINK_TELEPORT && across > fabs(rise));
    const char *way = rise > 0 ? "up" : "down";
    g_autofree char *title = g_strdup_printf("%s, %s %s", swatch.label,
                                             rounded_text(is_level ? across : fabs(rise)).text,
                                             is_level ? "across" : way);
    BnListedLocation location = bn_listed_point(link->from, swatch, title, NULL);
    location.bounds = bn_box_with(location.bounds, link->to);
    bn_location_list_add(list, location);
}

static void add_stretch(BnLocationList *list, const BnRoute *route, BnRouteStretch stretch) {
    if (stretch.gait == BN_WALKED || round(stretch.length) == 0) return;
    BnSwatch swatch = bn_gait_swatch(stretch.gait);
    g_autofree char *title =
        g_strdup_printf("%s for %s", swatch.label, rounded_text(stretch.length).text);
    BnListedLocation location =
        bn_listed_point(route->points[stretch.first].at, swatch, title, NULL);
    for (int i = stretch.first; i <= stretch.last; i++)
        location.bounds = bn_box_with(location.bounds, route->points[i].at);
    bn_location_list_add(list, location);
}

/* Values are measured only up to `cap`, so one that reaches it is shown with "or more". */
static void add_tightest(BnLocationList *list, BnRouteMinimum tight, const char *name, double cap) {
    if (isinf(tight.value)) return;
    g_autofree char *title = g_strdup_printf("%s: %s%s", name, bn_length_text(tight.value).text,
                                             bn_at_least(tight.value, cap) ? " or more" : "");
    bn_location_list_add(list, bn_listed_point(tight.at, BN_SWATCH_PLAIN, title, NULL));
}

void bn_list_itinerary(BnLocationList *list, const BnRoute *route, const BnQuery *query) {
    bn_location_list_add_heading(list, "On the way");
    for (int i = 0; i + 1 < route->n_points;) {
        const BnWaypoint *point = &route->points[i];
        if (point->link >= 0) {
            add_link(list, &route->links[point->link]);
            i++;
        } else {
            BnRouteStretch stretch = bn_stretch_from(route, i);
            add_stretch(list, route, stretch);
            i = stretch.last;
        }
    }
    if (route->found) {
        add_tightest(list, route->narrowest, "Narrowest gap",
                     bn_ground_summary(query->job->build->ground)->rules.max_width);
        add_tightest(list, route->lowest, "Lowest ceiling", INFINITY);
    } else {
        g_autofree char *at = bn_place_text(bn_blocker_place(&route->blocker));
        g_autofree char *title = g_strdup_printf("Where %s is stopped", query->agent->name);
        bn_location_list_add(
            list, bn_listed_point(bn_blocker_place(&route->blocker), BN_SWATCH_BLOCKED, title, at));
    }
}

void bn_list_routes(BnLocationList *list, const BnRouteQuery *answer) {
    bn_location_list_add_heading(list, "Each agent");
    for (int i = 0; i < answer->query.n_agents; i++) {
        const BnAgent *agent = &answer->query.agents[i];
        const BnRoute *route = answer->routes[i];
        g_autofree char *outcome = bn_route_outcome(route, agent);
        BnListedLocation location =
            bn_listed_point(route->found ? answer->to : bn_blocker_place(&route->blocker),
                            bn_agent_swatch(i), agent->name, outcome);
        for (int p = 0; route->found && p < route->n_points; p++)
            location.bounds = bn_box_with(location.bounds, route->points[p].at);
        bn_location_list_add(list, location);
    }
}
