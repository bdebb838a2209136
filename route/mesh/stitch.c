/* Portal edges are a region's diagonals, and the overlaps of collinear edges on the two sides of
 * each seam. Seams are as short as cells are, so portal edges that continue each other are joined.
 * A kept region among kept regions has its portal edges copied. */
#include "route/mesh/stitch.h"

#include "base/union_find.h"
#include "base/work.h"
#include "route/polygons/overlap.h"

typedef BN_LIST(BnPortalEdge) Portals;

typedef struct Stitcher {
    const BnStitchInput *input;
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
        /* Of two that are shorter than the tolerance, either may seem to follow the other. */
        if (!bn_within2(joint, second->segment.a, BN_PORTAL_TOLERANCE) ||
            bn_dot2(bn_sub2(joint, whole.a), bn_sub2(second->segment.a, whole.a)) <= 0 ||
            bn_dot2(bn_sub2(joint, whole.a), bn_sub2(whole.b, joint)) <= 0 ||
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
    if (!portals->capacity) BN_RESERVE(stitcher->scratch, *portals, 4);
    BN_PUSH(stitcher->scratch, *portals, portal);
}

static BnRect near_segment(BnSegment segment) {
    return bn_rect_grown(bn_segment_rect(segment), BN_PORTAL_TOLERANCE);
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
    const BnBlockMesh *beyond = stitcher->input->meshes->at[seam->to.slot];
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

static void stitch_region(const Stitcher *stitcher, const BnRegion *region) {
    const BnBlockMesh *mesh = stitcher->mesh;
    for (int i = 0; i < region->diagonals.count; i++) {
        BnDiagonal own = mesh->diagonals[region->diagonals.first + i];
        int left = region->polygons.first + own.left, right = region->polygons.first + own.right;
        add_portal(stitcher, left, (BnPortalEdge){own.segment, .to = {stitcher->slot, right}});
        add_portal(stitcher, right,
                   (BnPortalEdge){bn_segment_reversed(own.segment), .to = {stitcher->slot, left}});
    }
    for (int i = 0; i < region->seams.count; i++)
        stitch_seam(stitcher, region->polygons, &mesh->seams[region->seams.first + i]);
}

static bool leads_to_kept_regions(const BnStitchInput *input, BnBlockRef cell) {
    const BnRenumbering *regions = &input->regions[cell.slot];
    const BnBlockMesh *mesh = input->meshes->at[cell.slot];
    if (!bn_is_renumbered(regions) || !mesh->n_regions) return true;
    for (int i = mesh->first_anchor[cell.index]; i < mesh->first_anchor[cell.index + 1]; i++)
        if (bn_earlier_index(regions, mesh->anchors[i].region) < 0) return false;
    return true;
}

/* Whether all that a kept region led to, and all that it may lead to now, is kept too. */
static bool is_among_kept(const Stitcher *stitcher, const BnRegion *region, int before) {
    const BnStitchInput *input = stitcher->input;
    const BnBlockPortals *old = input->earlier_portals->at[stitcher->slot];
    for (int i = old->first_beyond[before]; i < old->first_beyond[before + 1]; i++)
        if (bn_later_index(&input->regions[old->beyond[i].slot], old->beyond[i].index) < 0)
            return false;
    for (int i = 0; i < region->seams.count; i++)
        if (!leads_to_kept_regions(input, stitcher->mesh->seams[region->seams.first + i].to))
            return false;
    return true;
}

/* The polygon must be in a kept region. */
static int later_polygon(const BnStitchInput *input, BnBlockRef polygon) {
    const BnRenumbering *regions = &input->regions[polygon.slot];
    if (!bn_is_renumbered(regions)) return polygon.index;
    const BnBlockMesh *old = input->earlier_meshes->at[polygon.slot],
                      *own = input->meshes->at[polygon.slot];
    int before = old->polygons[polygon.index].region;
    return polygon.index - old->regions[before].polygons.first +
           own->regions[bn_later_index(regions, before)].polygons.first;
}

static void copy_region(const Stitcher *stitcher, const BnRegion *region, int before) {
    const BnStitchInput *input = stitcher->input;
    const BnBlockMesh *old_mesh = input->earlier_meshes->at[stitcher->slot];
    const BnBlockPortals *old = input->earlier_portals->at[stitcher->slot];
    const int *first = &old->first[old_mesh->regions[before].polygons.first];
    int count = first[region->polygons.count] - first[0];
    BnPortalEdge *all = BN_COPY(stitcher->scratch, old->at + first[0], count);
    for (int i = 0; i < count; i++) all[i].to.index = later_polygon(input, all[i].to);
    for (int i = 0; i < region->polygons.count; i++)
        stitcher->portals[region->polygons.first + i] =
            (Portals){all + first[i] - first[0], .count = first[i + 1] - first[i]};
}

/* Does the part of finding islands that needs no other block. */
static void join_regions(BnBlockPortals *portals, int slot, int n_regions, BnArena *arena,
                         BnArena *scratch) {
    const int *first = portals->first_beyond;
    int *roots = BN_NEW(arena, int, n_regions);
    BnRegionArc *arcs = BN_NEW(scratch, BnRegionArc, first[n_regions]);
    for (int i = 0; i < n_regions; i++) roots[i] = i;
    portals->n_arcs = 0;
    for (int from = 0; from < n_regions; from++) {
        for (int i = first[from]; i < first[from + 1]; i++) {
            BnBlockRef to = portals->beyond[i];
            if (to.slot != slot ||
                !bn_region_borders_on(portals, to.index, (BnBlockRef){slot, from})) {
                arcs[portals->n_arcs++] = (BnRegionArc){from, to};
                continue;
            }
            int a = bn_find_root(roots, from), b = bn_find_root(roots, to.index);
            roots[a > b ? a : b] = a > b ? b : a;
        }
    }
    for (int i = 0; i < n_regions; i++) roots[i] = roots[roots[i]];
    portals->roots = roots;
    portals->arcs = BN_COPY(arena, arcs, portals->n_arcs);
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
    join_regions(portals, slot, mesh->n_regions, arena, scratch);
}

void bn_stitch_block(BnBlockPortals *portals, const BnStitchInput *input, int slot,
                     BnArena *scratch) {
    bn_spend_ticks(1500);
    const BnBlockMesh *mesh = input->meshes->at[slot];
    int n_polygons = mesh->index.count;
    if (!n_polygons) return;
    Stitcher stitcher = {input, mesh, slot, BN_NEW0(scratch, Portals, n_polygons), scratch};
    for (int i = 0; i < mesh->n_regions; i++) {
        int before = bn_earlier_index(&input->regions[slot], i);
        if (before >= 0 && is_among_kept(&stitcher, &mesh->regions[i], before))
            copy_region(&stitcher, &mesh->regions[i], before);
        else
            stitch_region(&stitcher, &mesh->regions[i]);
    }
    for (int i = 0; i < n_polygons; i++) portals->count += stitcher.portals[i].count;
    bn_block_result_reserve(&portals->arena,
                            (size_t)portals->count * (sizeof(BnPortalEdge) + sizeof(BnBlockRef)) +
                                (size_t)(n_polygons + 8 * mesh->n_regions) * sizeof(int));
    BnPortalEdge *all = BN_NEW(&portals->arena, BnPortalEdge, portals->count);
    int *first = BN_NEW0(&portals->arena, int, n_polygons + 1);
    for (int i = 0; i < n_polygons; i++) {
        first[i + 1] = first[i];
        for (int k = 0; k < stitcher.portals[i].count; k++)
            all[first[i + 1]++] = stitcher.portals[i].at[k];
    }
    portals->at = all;
    portals->first = first;
    bn_list_regions_beyond(portals, input->meshes, slot, &portals->arena, scratch);
}
