#include "ui/widgets/itinerary.h"

#include "plugin/stretches.h"
#include "plugin/wording.h"

static BnNumberText whole(double value) {
    return bn_number_text(round(value));
}

char *bn_route_outcome(const BnRoute *route, const BnAgent *agent) {
    if (!route->found) return bn_blocker_text(&route->blocker, agent->name);
    return g_strdup_printf("Length %s, cost %s", whole(route->length).text,
                           whole(route->cost).text);
}

static void add_link(BnSpotList *list, const BnLink *link) {
    BnSwatch look = bn_link_swatch(link->kind);
    double rise = round(link->to.z - link->from.z);
    double across = bn_distance2(bn_xy(link->from), bn_xy(link->to));
    bool is_level = rise == 0 || (link->kind == BN_LINK_TELEPORT && across > fabs(rise));
    const char *way = rise > 0 ? "up" : "down";
    g_autofree char *title =
        g_strdup_printf("%s, %s %s", look.label, whole(is_level ? across : fabs(rise)).text,
                        is_level ? "across" : way);
    BnListedSpot spot = bn_spot_at(link->from, look, title, NULL);
    spot.bounds = bn_box_with(spot.bounds, link->to);
    bn_spot_list_add(list, spot);
}

static void add_stretch(BnSpotList *list, const BnRoute *route, BnRouteStretch stretch) {
    if (stretch.gait == BN_WALKED || round(stretch.length) == 0) return;
    BnSwatch look = bn_gait_swatch(stretch.gait);
    g_autofree char *title = g_strdup_printf("%s for %s", look.label, whole(stretch.length).text);
    BnListedSpot spot = bn_spot_at(route->points[stretch.first].at, look, title, NULL);
    for (int i = stretch.first; i <= stretch.last; i++)
        spot.bounds = bn_box_with(spot.bounds, route->points[i].at);
    bn_spot_list_add(list, spot);
}

/* `cap` is the most that is measured. */
static void add_tight_spot(BnSpotList *list, BnTightSpot tight, const char *name, double cap) {
    if (isinf(tight.value)) return;
    g_autofree char *title = g_strdup_printf("%s: %s%s", name, bn_number_text(tight.value).text,
                                             bn_at_least(tight.value, cap) ? " or more" : "");
    bn_spot_list_add(list, bn_spot_at(tight.at, BN_LOOK_PLAIN, title, NULL));
}

void bn_list_itinerary(BnSpotList *list, const BnRoute *route, const BnQuery *query) {
    bn_spot_list_head(list, "On the way");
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
        add_tight_spot(list, route->narrowest, "Narrowest",
                       bn_ground_summary(query->job->build->ground)->rules.max_width);
        add_tight_spot(list, route->lowest, "Lowest", INFINITY);
    } else {
        g_autofree char *at = bn_point_text(route->blocker.at);
        g_autofree char *title = g_strdup_printf("Where %s is stopped", query->agent->name);
        bn_spot_list_add(list, bn_spot_at(route->blocker.at, BN_SWATCH_BLOCKED, title, at));
    }
}

void bn_list_routes(BnSpotList *list, const BnRouteQuery *answer) {
    bn_spot_list_head(list, "Each agent");
    for (int i = 0; i < answer->query.n_agents; i++) {
        const BnAgent *agent = &answer->query.agents[i];
        const BnRoute *route = answer->routes[i];
        g_autofree char *outcome = bn_route_outcome(route, agent);
        BnListedSpot spot = bn_spot_at(route->found ? answer->to : route->blocker.at,
                                       bn_agent_look(i), agent->name, outcome);
        for (int p = 0; route->found && p < route->n_points; p++)
            spot.bounds = bn_box_with(spot.bounds, route->points[p].at);
        bn_spot_list_add(list, spot);
    }
}
