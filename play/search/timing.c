/* Adds up a route's legs. */
#include "play/search/timing.h"

double bn_pace(const BnProfile *profile, bool is_crouched, BnWater water) {
    double in_water = water == BN_WADE ? profile->wade_cost : profile->swim_cost;
    return (is_crouched ? profile->crouch_cost : 1) * (water == BN_DRY ? 1 : in_water) /
           profile->speed;
}

double bn_falling_seconds(const BnLevel *level, double height) {
    return sqrt(2 * bn_max(height, 0) / bn_gathered_gravity(&level->context->gathering));
}

double bn_link_seconds(const BnLevel *level, const BnProfile *profile, const BnLink *link) {
    double length = bn_length3(bn_sub3(link->to, link->from));
    double across = bn_distance2(bn_xy(link->from), bn_xy(link->to)) / profile->speed;
    double in_air = bn_falling_seconds(level, link->crest - link->from.z) +
                    bn_falling_seconds(level, link->crest - link->to.z);
    int node = link->fixture ? level->node_of[link->fixture - 1] : -1;
    double speed = node < 0 ? 0 : level->nodes.at[node].speed;
    switch (link->kind) {
    case BN_LINK_TELEPORT: return 0;
    case BN_LINK_DROP:
    case BN_LINK_JUMP: return bn_max(across, in_air);
    case BN_LINK_PUSH: return in_air > 0 ? in_air : across;
    default: return length / (link->kind == BN_LINK_LIFT && speed > 0 ? speed : profile->speed);
    }
}

double bn_route_seconds(const BnLevel *level, const BnProfile *profile, const BnRoute *route) {
    double seconds = 0;
    for (const BnWaypoint *own = route->points; own + 1 < route->points + route->n_points; own++) {
        double across = bn_distance2(bn_xy(own->at), bn_xy(own[1].at));
        bool is_level = own->water == BN_SWIM || across < BN_TOL_LIMIT; /* a riser takes no time */
        seconds += own->link >= 0
                       ? bn_link_seconds(level, profile, &route->links[own->link])
                       : bn_pace(profile, own->crouched, own->water) *
                             (is_level ? across : bn_length3(bn_sub3(own[1].at, own->at)));
    }
    return seconds;
}
