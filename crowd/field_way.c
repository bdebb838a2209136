/* Two navmeshes share the blocks that no change was near, so most polygons are found by their place
 * in a block. Only the others are searched for. */
#include "crowd/field_way.h"

/* u. How far a body may be from the earlier navmesh, beyond its own width: as in a door that was
 * closed, or where a crate stood. */
#define MAX_APART 64.0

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

BnFieldStart bn_field_start(const BnFieldTree *tree, const BnNavmesh *navmesh, BnLocation from) {
    BnLocation entry = bn_nearest_on_other(tree->navmesh, navmesh, from);
    int exit = entry.polygon < 0 ? -1 : bn_field_tree_exits(tree, entry.polygon);
    if (exit < 0) return (BnFieldStart){.cost = INFINITY};
    double weight = bn_navmesh_polygon(tree->navmesh, entry.polygon)->cost;
    BnFieldStep step = bn_field_tree_step(tree, entry.polygon, weight, bn_xy(entry.at));
    if (navmesh != tree->navmesh)
        step.cost += weight * bn_distance2(bn_xy(from.at), bn_xy(entry.at));
    return (BnFieldStart){tree, entry, step.vertex, exit < tree->n_reaching ? step.cost : INFINITY};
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
    BnFieldWay way = {.cost = start->cost};
    if (!tree) return way;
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
        } else if (vertex->parent < 0 || !bn_within2(last, vertex->at, BN_SEARCH_TOLERANCE)) {
            corners[way.n_corners++] = corner_on(navmesh, tree, own->polygon, vertex->at);
        }
        last = vertex->at;
    }
    way.has_more = index >= 0;
    return way;
}
