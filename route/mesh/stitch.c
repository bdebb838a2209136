/* Portal edges are the overlaps of collinear edges: between the polygons of one region, and between
 * those on the two sides of each seam. Seams are as short as cells are, so portal edges that
 * continue each other are joined. */
#include "route/mesh/stitch.h"

#include "route/polygons/overlap.h"

typedef BN_LIST(BnPortalEdge) Portals;

typedef struct Stitcher {
    const BnBlockResults *meshes;
    const BnBlockMesh *mesh;
    int slot;
    Portals *portals; /* for each polygon */
    BnArena *scratch;
} Stitcher;

/* Makes `portal` take in another one, if they lie along one line and touch. */
static bool absorb(BnPortalEdge *portal, const BnPortalEdge *other) {
    if (!bn_refs_equal(portal->to, other->to)) return false;
    for (int end = 0; end < 2; end++) {
        const BnPortalEdge *first = end ? other : portal, *second = end ? portal : other;
        BnVec2 joint = first->segment.b;
        BnSegment whole = {first->segment.a, second->segment.b};
        if (!bn_within2(joint, second->segment.a, BN_PORTAL_TOLERANCE) ||
            !bn_within2(bn_segment_nearest(whole, joint), joint, BN_PORTAL_TOLERANCE) ||
            fabs(bn_mix(first->gaps[0], second->gaps[1], bn_segment_fraction(whole, joint)) -
                 second->gaps[0]) > BN_PORTAL_TOLERANCE)
            continue;
        *portal = (BnPortalEdge){whole, portal->to, {first->gaps[0], second->gaps[1]}};
        return true;
    }
    return false;
}

static void add_portal(const Stitcher *stitcher, int from, BnPortalEdge portal) {
    Portals *portals = &stitcher->portals[from];
    if (bn_within2(portal.segment.a, portal.segment.b, BN_TOL_SHARED)) return;
    for (int i = portals->count - 1; i >= 0; i--)
        if (absorb(&portal, &portals->at[i])) portals->at[i] = portals->at[--portals->count];
    BN_PUSH(stitcher->scratch, *portals, portal);
}

static BnRect near_segment(BnSegment segment) {
    return bn_rect_grown(bn_segment_rect(segment), BN_PORTAL_TOLERANCE);
}

static void stitch_within(const Stitcher *stitcher, BnSlice polygons) {
    const BnBlockMesh *mesh = stitcher->mesh;
    const BnRect *rects = mesh->index.levels[0];
    for (int from = polygons.first, end = from + polygons.count; from < end; from++) {
        BnPolygon shape = mesh->polygons[from].shape;
        BnRect near = bn_rect_grown(rects[from], BN_PORTAL_TOLERANCE);
        for (int to = from + 1; to < end; to++) {
            for (int i = 0; i < shape.count && bn_rects_meet(near, rects[to]); i++) {
                BnSegment edge = bn_polygon_edge(shape, i);
                if (!bn_rects_meet(near_segment(edge), rects[to])) continue;
                BnRange part = bn_edge_overlap(mesh->polygons[to].shape, edge, false);
                if (bn_range_is_empty(part)) continue;
                edge = bn_segment_part(edge, part);
                add_portal(stitcher, from, (BnPortalEdge){edge, .to = {stitcher->slot, to}});
                add_portal(stitcher, to,
                           (BnPortalEdge){{edge.b, edge.a}, .to = {stitcher->slot, from}});
            }
        }
    }
}

static BnRange overlap(const BnBlockMesh *mesh, int polygon, BnSegment segment, BnRect near,
                       bool same_direction) {
    return bn_rects_meet(near, mesh->index.levels[0][polygon])
               ? bn_edge_overlap_within(mesh->polygons[polygon].shape, segment, same_direction,
                                        BN_PORTAL_TOLERANCE)
               : BN_RANGE_EMPTY;
}

/* Adds the portal edges along the part of a seam that lies on one polygon. */
static void stitch_part(const Stitcher *stitcher, int from, const BnPortalEdge *seam, BnRange own) {
    const BnBlockMesh *beyond = stitcher->meshes->at[seam->to.slot];
    if (!beyond->n_regions) return;
    BnSegment far = bn_portal_edge_far(seam);
    BnRect near = near_segment(bn_segment_part(far, own));
    const int *first = &beyond->first_anchor[seam->to.index];
    for (int anchor = first[0]; anchor < first[1]; anchor++) {
        int region = beyond->anchors[anchor].region;
        if (!bn_anchor_is_first(beyond, anchor) ||
            (beyond == stitcher->mesh && region == beyond->polygons[from].region &&
             !bn_portal_edge_has_crack(seam)))
            continue;
        BnSlice polygons = beyond->regions[region].polygons;
        for (int to = polygons.first; to < polygons.first + polygons.count; to++) {
            BnRange part = bn_range_common(own, overlap(beyond, to, far, near, false));
            if (bn_range_is_empty(part)) continue;
            BnPortalEdge portal = bn_portal_edge_part(seam, part);
            portal.to.index = to;
            add_portal(stitcher, from, portal);
        }
    }
}

static void stitch_seam(const Stitcher *stitcher, BnSlice polygons, const BnPortalEdge *seam) {
    BnRect near = near_segment(seam->segment);
    for (int from = polygons.first; from < polygons.first + polygons.count; from++) {
        BnRange own = overlap(stitcher->mesh, from, seam->segment, near, true);
        if (!bn_range_is_empty(own)) stitch_part(stitcher, from, seam, own);
    }
}

void bn_list_regions_beyond(BnBlockPortals *portals, const BnBlockResults *meshes, int slot,
                            BnArena *arena, BnArena *scratch) {
    const BnBlockMesh *mesh = meshes->at[slot];
    BnBlockRef *beyond = BN_NEW(scratch, BnBlockRef, portals->count);
    int *first = BN_NEW0(arena, int, mesh->n_regions + 1), count = 0;
    for (int region = 0; region < mesh->n_regions; first[++region] = count) {
        BnSlice polygons = mesh->regions[region].polygons;
        for (int i = portals->first[polygons.first];
             i < portals->first[polygons.first + polygons.count]; i++) {
            BnBlockRef to = portals->at[i].to;
            const BnBlockMesh *far = meshes->at[to.slot];
            to.index = far->polygons[to.index].region;
            int known = first[region];
            while (known < count && !bn_refs_equal(beyond[known], to)) known++;
            if (known == count && !bn_refs_equal(to, (BnBlockRef){slot, region}))
                beyond[count++] = to;
        }
    }
    portals->beyond = BN_COPY(arena, beyond, count);
    portals->first_beyond = first;
}

void bn_stitch_block(BnBlockPortals *portals, const BnBlockResults *meshes, int slot,
                     BnArena *scratch) {
    const BnBlockMesh *mesh = meshes->at[slot];
    int n_polygons = mesh->index.count;
    if (!n_polygons) return;
    Stitcher stitcher = {meshes, mesh, slot, BN_NEW0(scratch, Portals, n_polygons), scratch};
    for (const BnRegion *region = mesh->regions; region < mesh->regions + mesh->n_regions;
         region++) {
        stitch_within(&stitcher, region->polygons);
        for (int i = 0; i < region->seams.count; i++)
            stitch_seam(&stitcher, region->polygons, &mesh->seams[region->seams.first + i]);
    }
    for (int i = 0; i < n_polygons; i++) portals->count += stitcher.portals[i].count;
    bn_block_result_reserve(&portals->arena,
                            (size_t)portals->count * (sizeof(BnPortalEdge) + sizeof(BnBlockRef)) +
                                (size_t)(n_polygons + mesh->n_regions) * sizeof(int));
    BnPortalEdge *all = BN_NEW(&portals->arena, BnPortalEdge, portals->count);
    int *first = BN_NEW0(&portals->arena, int, n_polygons + 1);
    for (int i = 0; i < n_polygons; i++) {
        first[i + 1] = first[i];
        for (int k = 0; k < stitcher.portals[i].count; k++)
            all[first[i + 1]++] = stitcher.portals[i].at[k];
    }
    portals->at = all;
    portals->first = first;
    bn_list_regions_beyond(portals, meshes, slot, &portals->arena, scratch);
}
