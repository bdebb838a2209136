/* Two navmeshes share the blocks that no change was near, so most polygons are found by their place
 * in a block. Only the others are searched for. */
#include "crowd/field_way.h"

/* u. How far a body may be from the earlier navmesh, beyond its own width: as in a door that was
 * closed, or where a crate stood. */
#define MAX_APART 64.0

/* u. A body this near to a corner or a portal edge is on it. */
#define TOUCH BN_SEARCH_TOLERANCE

enum { MAX_FAN = 24 };

/* The same polygon on `navmesh`, or -1 if its block has changed. */
static int same_polygon(const BnNavmesh *navmesh, const BnNavmesh *other, int polygon) {
    if (navmesh == other) return polygon;
    BnBlockRef ref = bn_navmesh_ref(other, polygon);
    bool is_shared = ref.slot < navmesh->agent->slots.count &&
                     navmesh->blocks[ref.slot].mesh == other->blocks[ref.slot].mesh;
    return is_shared ? bn_navmesh_index(navmesh, ref) : -1;
}

static BnLocation nearest_within(const BnNavmesh *navmesh, BnVec3 point, double radius) {
    BnLocation best = {-1, point};
    BnVec2 at = bn_xy(point);
    double least = INFINITY;
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){at, at}, radius)) {
        BnPolygon shape = bn_navmesh_polygon(navmesh, scan.polygon)->shape;
        BnLocation own = bn_navmesh_location(navmesh, scan.polygon, bn_polygon_nearest(shape, at));
        double apart = bn_distance2(bn_xy(own.at), at), rise = fabs(own.at.z - point.z);
        if (apart > radius || rise > navmesh->agent->profile.step + 1 + apart / 2 ||
            apart + rise >= least)
            continue;
        least = apart + rise;
        best = own;
    }
    return best;
}

BnLocation bn_nearest_on_other(const BnNavmesh *navmesh, const BnNavmesh *other, BnLocation at) {
    int same = same_polygon(navmesh, other, at.polygon);
    if (same >= 0 && (navmesh == other || !bn_navmesh_polygon(navmesh, same)->is_closed))
        return (BnLocation){same, at.at};
    BnLocation under = nearest_within(navmesh, at.at, BN_TOL_SEAM);
    return under.polygon >= 0
               ? under
               : nearest_within(navmesh, at.at, navmesh->agent->profile.width + MAX_APART);
}

static bool touches(const BnPortalEdge *portal, BnVec2 at) {
    BnVec2 along = bn_sub2(portal->segment.b, portal->segment.a);
    double aside = bn_cross2(along, bn_sub2(at, portal->segment.a));
    return aside * aside <= TOUCH * TOUCH * bn_dot2(along, along) &&
           bn_within2(bn_segment_nearest(portal->segment, at), at, TOUCH) &&
           bn_within2(bn_segment_nearest(bn_portal_edge_far(portal), at), at, TOUCH);
}

/* An exit always comes after the one that it leads on to. A later exit that does not lead to the
 * goal may have another root, and then its cost tells nothing. */
static bool is_further_on(const BnFieldTree *tree, BnFieldStep step, BnFieldStep best) {
    if (step.exit < 0 || (step.exit >= tree->n_reaching && step.exit > best.exit)) return false;
    return fabs(step.cost - best.cost) <= 2 * TOUCH ? step.exit < best.exit : step.cost < best.cost;
}

/* A point on an edge or a vertex is in several polygons, and a body that keeps to a wall is often
 * there. Takes the one that is furthest along the way, so that the corners are in sight of it. */
static BnFieldStep step_from_fan(const BnFieldTree *tree, BnLocation *location) {
    const BnNavmesh *navmesh = tree->navmesh;
    BnVec2 at = bn_xy(location->at);
    BnBlockRef fan[MAX_FAN];
    fan[0] = bn_navmesh_ref(navmesh, location->polygon);
    BnFieldStep best =
        bn_field_tree_step(tree, location->polygon, bn_navmesh_at(navmesh, fan[0])->cost, at);
    for (int i = 0, count = 1; i < count && best.exit >= 0; i++) {
        for (BnPortalEdges own = bn_navmesh_portals(navmesh, fan[i]);
             own.at < own.end && count < MAX_FAN; own.at++) {
            if (!touches(own.at, at)) continue;
            const BnNavPolygon *beyond = bn_navmesh_at(navmesh, own.at->to);
            int known = 0, polygon = bn_navmesh_index(navmesh, own.at->to);
            while (known < count && !bn_refs_equal(fan[known], own.at->to)) known++;
            if (known < count || beyond->is_closed) continue;
            fan[count++] = own.at->to;
            BnFieldStep step = bn_field_tree_step(tree, polygon, beyond->cost, at);
            if (!is_further_on(tree, step, best)) continue;
            best = step;
            *location = bn_navmesh_location(navmesh, polygon, at);
        }
    }
    return best;
}

BnFieldStart bn_field_start(const BnFieldTree *tree, const BnNavmesh *navmesh, BnLocation from) {
    BnLocation entry = bn_nearest_on_other(tree->navmesh, navmesh, from);
    if (entry.polygon < 0 || bn_field_tree_exits(tree, entry.polygon) < 0)
        return (BnFieldStart){.cost = INFINITY};
    BnFieldStep step = step_from_fan(tree, &entry);
    if (navmesh != tree->navmesh) step.cost += bn_distance2(bn_xy(from.at), bn_xy(entry.at));
    return (BnFieldStart){tree, entry, step.vertex,
                          step.exit < tree->n_reaching ? step.cost : INFINITY};
}

/* Only a polygon that the body's own navmesh has, open, at the same point. */
static BnLocation moved_to_entry(const BnFieldStart *start, const BnNavmesh *navmesh,
                                 BnLocation from) {
    int polygon = same_polygon(navmesh, start->tree->navmesh, start->entry.polygon);
    if (polygon < 0 || polygon == from.polygon || bn_navmesh_polygon(navmesh, polygon)->is_closed ||
        !bn_within2(bn_xy(from.at), bn_xy(start->entry.at), 0))
        return from;
    return bn_navmesh_location(navmesh, polygon, bn_xy(from.at));
}

static bool is_same_link(const BnLink *a, const BnLink *b) {
    return a->kind == b->kind && bn_length3(bn_sub3(a->from, b->from)) <= BN_TOL_LIMIT &&
           bn_length3(bn_sub3(a->to, b->to)) <= BN_TOL_LIMIT;
}

static const BnOffMeshLink *link_from(const BnNavmesh *navmesh, int polygon, const BnLink *link) {
    BnOffMeshLinks own = bn_navmesh_links(navmesh, bn_navmesh_ref(navmesh, polygon));
    for (; own.at != own.end; own.at++)
        if (is_same_link(&own.at->link, link) && bn_link_is_open(navmesh, own.at)) return own.at;
    return NULL;
}

/* The same link on `navmesh`, or NULL if that has none open. */
static const BnOffMeshLink *same_link(const BnNavmesh *navmesh, const BnNavmesh *other,
                                      const BnOffMeshLink *link) {
    if (navmesh == other) return link;
    int same = same_polygon(navmesh, other, bn_navmesh_index(other, link->from));
    if (same >= 0) return link_from(navmesh, same, &link->link);
    BnVec2 at = bn_xy(link->link.from);
    BN_EACH_POLYGON (scan, navmesh, bn_rect_grown((BnRect){at, at}, BN_TOL_SEAM)) {
        const BnOffMeshLink *found = link_from(navmesh, scan.polygon, &link->link);
        if (found) return found;
    }
    return NULL;
}

static BnCorner corner_on(const BnNavmesh *navmesh, const BnFieldTree *tree, int polygon,
                          BnVec2 at) {
    BnLocation location = bn_navmesh_location(tree->navmesh, polygon, at);
    location.polygon = same_polygon(navmesh, tree->navmesh, polygon);
    return (BnCorner){.location = location};
}

static BnCorner link_corner(const BnNavmesh *navmesh, const BnOffMeshLink *link, bool is_start) {
    return (BnCorner){.location = {bn_navmesh_index(navmesh, is_start ? link->from : link->to),
                                   is_start ? link->link.from : link->link.to},
                      .link = is_start ? link : NULL};
}

BnFieldWay bn_field_corners(const BnFieldStart *start, const BnNavmesh *navmesh, BnLocation from,
                            BnCorner *corners, int room) {
    const BnFieldTree *tree = start->tree;
    BnFieldWay way = {.cost = start->cost, .from = from};
    if (!tree) return way;
    way.from = moved_to_entry(start, navmesh, from);
    BnVec2 last = bn_xy(from.at);
    if (room > 0 && !bn_within2(last, bn_xy(start->entry.at), BN_TOL_SEAM)) {
        last = bn_xy(start->entry.at);
        corners[way.n_corners++] = corner_on(navmesh, tree, start->entry.polygon, last);
    }
    const BnOffMeshLink *link = NULL;
    int index = start->vertex;
    for (; index >= 0 && way.n_corners < room; index = tree->vertices.at[index].parent) {
        const BnTreeVertex *vertex = &tree->vertices.at[index];
        const BnFieldVertex *own = &tree->corners.at[index];
        if (link) {
            corners[way.n_corners++] = link_corner(navmesh, link, false);
            link = NULL;
        } else if (own->link) {
            link = same_link(navmesh, tree->navmesh, own->link);
            corners[way.n_corners++] = link ? link_corner(navmesh, link, true)
                                            : corner_on(navmesh, tree, own->polygon, vertex->at);
            if (!link) break;
        } else if (vertex->parent < 0 || !bn_within2(last, vertex->at, TOUCH)) {
            corners[way.n_corners++] = corner_on(navmesh, tree, own->polygon, vertex->at);
        }
        last = vertex->at;
    }
    way.has_more = index >= 0;
    return way;
}
