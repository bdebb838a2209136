/* The funnel algorithm in its simple form, which starts again from each corner. It needs no memory,
 * and reads only as much of the way as the corners depend on. */
#include "crowd/corners.h"

#include "route/search/corridor.h"

/* u by which a turn is put along its portal edge, and then beyond it. */
#define ACROSS 0.125

/* A place in the way. A portal edge across a crack counts twice: once for each side. */
typedef struct Cursor {
    BnBlockRef polygon;
    int step;
    const BnPortalEdge *crack; /* whose far side comes next, or NULL */
} Cursor;

/* A segment that the way goes through, or a point. */
typedef struct Gate {
    BnSegment segment;
    Cursor before, after;
    const BnOffMeshLink *link;
    bool is_point, is_end;
} Gate;

static inline Gate gate_at(const BnWay *way, Cursor at) {
    Gate gate = {.before = at, .after = {at.polygon, at.step, NULL}};
    if (at.crack) {
        gate.segment = bn_portal_edge_far(at.crack);
        return gate;
    }
    BnExit exit = way->exit_of(way->user, at.polygon, at.step);
    if (exit.portal) {
        gate.segment = exit.bend ? (BnSegment){*exit.bend, *exit.bend} : exit.portal->segment;
        gate.is_point = exit.bend != NULL;
        gate.after = (Cursor){exit.portal->to, at.step + 1,
                              bn_portal_edge_has_crack(exit.portal) ? exit.portal : NULL};
        return gate;
    }
    BnVec2 point = exit.link ? bn_xy(exit.link->link.from) : way->end;
    gate.segment = (BnSegment){point, point};
    gate.link = exit.link;
    gate.is_point = true;
    gate.is_end = !exit.link;
    return gate;
}

/* The gate at which a taut line from `apex` next turns or stops. `apex` moves to that point. */
static Gate next_turn(const BnWay *way, Cursor at, BnVec2 *apex) {
    BnVec2 from = *apex;
    Gate gate = gate_at(way, at);
    while (!gate.is_point &&
           bn_within2(bn_segment_nearest(gate.segment, from), from, BN_SEARCH_TOLERANCE))
        gate = gate_at(way, gate.after);
    BnVec2 sides[2] = {bn_sub2(gate.segment.a, from), bn_sub2(gate.segment.b, from)};
    /* A portal edge that is seen edge on or from behind is entered at its nearest point. */
    if (gate.is_point ||
        bn_cross2(sides[0], sides[1]) <= BN_TOL_ON * bn_segment_length(gate.segment)) {
        *apex = gate.is_point ? gate.segment.a : bn_segment_nearest(gate.segment, from);
        return gate;
    }
    Cursor owners[2] = {gate.before, gate.before}; /* right, left: the first that ends there */
    do {
        gate = gate_at(way, gate.after);
        const BnVec2 ends[] = {bn_sub2(gate.segment.a, from), bn_sub2(gate.segment.b, from)};
        for (int side = 0; side < 2; side++) {
            double sign = side ? -1 : 1;
            if (sign * bn_cross2(sides[side], ends[side]) < 0) continue;
            double crossed = sign * bn_cross2(sides[!side], ends[side]);
            if (crossed > 0 && crossed * crossed > BN_TOL_SHARED * BN_TOL_SHARED *
                                                       bn_max(bn_dot2(sides[!side], sides[!side]),
                                                              bn_dot2(ends[side], ends[side]))) {
                gate = gate_at(way, owners[!side]);
                *apex = side ? gate.segment.a : gate.segment.b;
                return gate;
            }
            if (!bn_within2(sides[side], ends[side], BN_TOL_SHARED)) owners[side] = gate.before;
            sides[side] = ends[side];
        }
    } while (!gate.is_point);
    *apex = gate.segment.a;
    return gate;
}

static BnCorner corner_at(const BnNavmesh *navmesh, Cursor at, BnVec2 point) {
    BnVec3 feet = bn_with_z(point, bn_field_at(bn_navmesh_at(navmesh, at.polygon)->height, point));
    return (BnCorner){{bn_navmesh_index(navmesh, at.polygon), feet}, NULL, at.step};
}

/* A body that went to the vertex itself might still be on the polygon before it, and from there
 * walk on along a ramp beside the stairs that it should take. */
static BnCorner corner_beyond(const BnNavmesh *navmesh, const Gate *gate, BnVec2 from,
                              BnVec2 turn) {
    BnVec2 along = bn_sub2(bn_segment_at(gate->segment, 0.5), turn);
    BnVec2 at = bn_along2(turn, along, ACROSS / bn_max(bn_length2(along), ACROSS));
    BnVec2 ahead = bn_unit2(bn_sub2(at, from)), inward = bn_segment_inward(gate->segment);
    const double shallow = 0.2; /* a sine */
    at = bn_dot2(ahead, inward) < -shallow ? bn_along2(at, ahead, ACROSS)
                                           : bn_along2(at, inward, -ACROSS);
    return corner_at(navmesh, gate->after,
                     bn_polygon_nearest(bn_navmesh_at(navmesh, gate->after.polygon)->shape, at));
}

int bn_find_corners(const BnNavmesh *navmesh, BnLocation from, const BnWay *way, BnCorner *corners,
                    int room, bool *has_more) {
    Cursor at = {bn_navmesh_ref(navmesh, from.polygon), 0, NULL};
    BnVec2 apex = bn_xy(from.at);
    int count = 0;
    bool is_done = false;
    while (count < room && !is_done) {
        BnVec2 before = apex;
        Gate gate = next_turn(way, at, &apex);
        at = gate.after;
        is_done = gate.is_end;
        if (!is_done && !gate.link && bn_within2(before, apex, BN_SEARCH_TOLERANCE)) continue;
        corners[count] = gate.is_point ? corner_at(navmesh, gate.before, apex)
                                       : corner_beyond(navmesh, &gate, before, apex);
        if (!gate.is_point &&
            bn_within2(bn_xy(corners[count].location.at), bn_xy(from.at), BN_TOL_EDGE) && !count)
            continue;
        corners[count++].link = gate.link;
        if (!gate.link || count == room) continue;
        at = (Cursor){gate.link->to, at.step + 1, NULL};
        apex = bn_xy(gate.link->link.to);
        corners[count++] = corner_at(navmesh, at, apex);
    }
    if (has_more) *has_more = !is_done;
    return count;
}
