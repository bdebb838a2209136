/* An exit is known by its coordinates, which an edit leaves as they are wherever it changes
 * nothing. */
#include "crowd/corridor_legs.h"

enum {
    MAX_LOOP = 16,      /* legs; a longer loop is left to the next search */
    MAX_SHORT_CUT = 32, /* polygons */
};

/* u. A short cut aims this far inside a corner's polygon, so that it ends in no other. */
#define INSIDE 0.25

BnKeptLeg *bn_legs_replace(BnKeptLegs *legs, int first, int end, int count) {
    int total = legs->count - (end - first) + count;
    while (total > legs->capacity)
        legs->at = bn_list_grow(&legs->arena, legs->at, &legs->capacity, sizeof *legs->at);
    memmove(legs->at + first + count, legs->at + end,
            (size_t)(legs->count - end) * sizeof *legs->at);
    legs->count = total;
    return legs->at + first;
}

static BnVec3 on_polygon(const BnNavmesh *navmesh, BnBlockRef polygon, BnVec2 at) {
    return bn_with_z(at, bn_field_at(bn_navmesh_at(navmesh, polygon)->height, at));
}

static BnKeptLeg kept_leg(const BnNavmesh *navmesh, const BnLeg *leg) {
    BnKeptLeg kept = {leg->polygon, leg->portal, leg->link, .bend = leg->exit};
    if (leg->link) {
        kept.kind = BN_EXIT_LINK;
        kept.a = leg->link->link.from;
        kept.b = leg->link->link.to;
    } else if (leg->portal) {
        kept.kind = BN_EXIT_PORTAL;
        kept.a = on_polygon(navmesh, leg->polygon, leg->portal->segment.a);
        kept.b = on_polygon(navmesh, leg->portal->to, leg->portal->segment.b);
        kept.bends = leg->bends && bn_navmesh_at(navmesh, leg->polygon)->cost !=
                                       bn_navmesh_at(navmesh, leg->portal->to)->cost;
    }
    return kept;
}

/* Where among the first `count` legs a walk has been on a polygon before, or else `count`. */
static int earlier_visit(const BnKeptLeg *legs, int count, BnBlockRef polygon) {
    for (int i = count - 1; i >= 0 && i >= count - MAX_LOOP && legs[i].portal; i--)
        if (bn_refs_equal(legs[i].polygon, polygon)) return i;
    return count;
}

/* Looks at the legs from `first` up to `end`, and on for as long as it finds loops. */
static void drop_loops(BnKeptLegs *legs, int first, int end) {
    int kept = first, next = first;
    for (; next < legs->count && next < end + MAX_LOOP; next++) {
        int place = earlier_visit(legs->at, kept, legs->at[next].polygon);
        if (place < kept && next > end) end = next;
        legs->at[place] = legs->at[next];
        kept = place + 1;
    }
    bn_legs_replace(legs, kept, next, 0);
}

void bn_legs_splice(BnKeptLegs *legs, const BnNavmesh *navmesh, int first, int end,
                    const BnLeg *found, int count) {
    BnKeptLeg *room = bn_legs_replace(legs, first, end, count);
    for (int i = 0; i < count; i++) room[i] = kept_leg(navmesh, &found[i]);
    drop_loops(legs, first, first + count);
}

static bool is_open_polygon(const BnNavmesh *navmesh, BnBlockRef polygon) {
    const BnBlockSlots *slots = &navmesh->agent->slots;
    return polygon.slot < slots->count && slots->blocks[polygon.slot] >= 0 &&
           polygon.index < navmesh->blocks[polygon.slot].mesh->index.count &&
           !bn_navmesh_at(navmesh, polygon)->is_closed;
}

static bool is_same_point(BnVec3 a, BnVec3 b) {
    return bn_within2(bn_xy(a), bn_xy(b), BN_SEARCH_TOLERANCE) &&
           fabs(a.z - b.z) <= BN_SEARCH_TOLERANCE;
}

static const BnPortalEdge *same_portal(const BnNavmesh *navmesh, const BnKeptLeg *leg) {
    for (BnPortalEdges own = bn_navmesh_portals(navmesh, leg->polygon); own.at < own.end; own.at++)
        if (bn_within2(own.at->segment.a, bn_xy(leg->a), BN_SEARCH_TOLERANCE) &&
            is_same_point(on_polygon(navmesh, leg->polygon, own.at->segment.a), leg->a) &&
            is_same_point(on_polygon(navmesh, own.at->to, own.at->segment.b), leg->b) &&
            !bn_navmesh_at(navmesh, own.at->to)->is_closed)
            return own.at;
    return NULL;
}

static const BnOffMeshLink *same_link(const BnNavmesh *navmesh, const BnKeptLeg *leg) {
    for (BnOffMeshLinks own = bn_navmesh_links(navmesh, leg->polygon); own.at < own.end; own.at++)
        if (is_same_point(own.at->link.from, leg->a) && is_same_point(own.at->link.to, leg->b) &&
            bn_link_is_open(navmesh, own.at))
            return own.at;
    return NULL;
}

static void find_exit(BnKeptLeg *leg, const BnNavmesh *navmesh) {
    bool is_open = is_open_polygon(navmesh, leg->polygon);
    leg->portal = is_open && leg->kind == BN_EXIT_PORTAL ? same_portal(navmesh, leg) : NULL;
    leg->link = is_open && leg->kind == BN_EXIT_LINK ? same_link(navmesh, leg) : NULL;
    leg->is_broken = !leg->portal && !leg->link;
}

void bn_legs_check(BnKeptLegs *legs, const BnNavmesh *navmesh, BnBlockRef body) {
    BnKeptLeg *last = &legs->at[legs->count - 1];
    for (BnKeptLeg *leg = legs->at; leg < last; leg++) {
        find_exit(leg, navmesh);
        if (leg == legs->at && leg->is_broken) {
            leg->polygon = body;
            find_exit(leg, navmesh);
        }
        if (!leg->is_broken) leg[1].polygon = leg->portal ? leg->portal->to : leg->link->to;
    }
    last->is_broken = last == legs->at || last[-1].is_broken;
}

static BnLocation location_on(const BnNavmesh *navmesh, BnBlockRef polygon, BnVec2 at) {
    return (BnLocation){bn_navmesh_index(navmesh, polygon), on_polygon(navmesh, polygon, at)};
}

BnLocation bn_leg_entry(const BnKeptLegs *legs, const BnNavmesh *navmesh, int leg) {
    const BnKeptLeg *before = &legs->at[leg - 1];
    return location_on(navmesh, legs->at[leg].polygon,
                       before->link ? bn_xy(before->b)
                                    : bn_segment_at(bn_portal_edge_far(before->portal), 0.5));
}

BnLocation bn_leg_exit(const BnKeptLegs *legs, const BnNavmesh *navmesh, int leg) {
    const BnKeptLeg *own = &legs->at[leg];
    return location_on(navmesh, own->polygon,
                       own->link ? bn_xy(own->a) : bn_segment_at(own->portal->segment, 0.5));
}

/* The portal edge through which a line leaves a polygon before it ends, or NULL. */
static const BnPortalEdge *portal_on_line(const BnNavmesh *navmesh, BnBlockRef polygon,
                                          BnSegment line) {
    BnVec2 ahead = bn_sub2(line.b, line.a);
    for (BnPortalEdges own = bn_navmesh_portals(navmesh, polygon); own.at < own.end; own.at++) {
        BnSegment edge = own.at->segment;
        if (bn_cross2(ahead, bn_sub2(edge.a, line.a)) <= 0 &&
            bn_cross2(ahead, bn_sub2(edge.b, line.a)) > 0 &&
            bn_cross2(bn_sub2(edge.b, edge.a), bn_sub2(line.b, edge.a)) <= 0 &&
            !bn_navmesh_at(navmesh, own.at->to)->is_closed)
            return own.at;
    }
    return NULL;
}

bool bn_legs_cut_short(BnKeptLegs *legs, const BnNavmesh *navmesh, BnVec2 from, BnCorner to) {
    BnBlockRef at = legs->at[0].polygon, goal = legs->at[to.step].polygon;
    BnVec2 corner = bn_xy(to.location.at),
           inward = bn_sub2(bn_polygon_centre(bn_navmesh_at(navmesh, goal)->shape), corner);
    BnSegment line = {from, bn_along2(corner, inward, INSIDE / bn_max(bn_length2(inward), INSIDE))};
    double cost = INFINITY;
    for (int i = 0; i <= to.step; i++)
        cost = bn_min(cost, bn_navmesh_at(navmesh, legs->at[i].polygon)->cost);
    BnLeg found[MAX_SHORT_CUT];
    for (int count = 0; count < MAX_SHORT_CUT; count++) {
        if (bn_navmesh_at(navmesh, at)->cost > cost) return false;
        if (bn_refs_equal(at, goal)) {
            bn_legs_splice(legs, navmesh, 0, to.step, found, count);
            return true;
        }
        found[count] = (BnLeg){at, .portal = portal_on_line(navmesh, at, line)};
        if (!found[count].portal) return false;
        at = found[count].portal->to;
    }
    return false;
}
