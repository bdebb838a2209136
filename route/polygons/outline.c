/* A region's contours are the edges of its pieces less their contacts with each other. Their
 * corners are made coarse, and they are then divided into convex polygons. */
#include "route/polygons/outline.h"

#include "base/int_map.h"
#include "base/work.h"
#include "geom/ranges.h"
#include "route/polygons/corners.h"

typedef struct Outline {
    const BnRegions *regions;
    BN_LIST(BnContourEdge) edges;
    BnRanges outer; /* of the edge in hand */
    BnArena *arena;
} Outline;

/* The fractions of a piece's edge that one of its contacts lies on. */
static BnRange where_on(BnSegment edge, double length, BnSegment contact) {
    BnVec2 along = bn_sub2(edge.b, edge.a), a = bn_sub2(contact.a, edge.a),
           b = bn_sub2(contact.b, edge.a);
    BnRange own = {bn_dot2(a, along), bn_dot2(b, along)};
    BnRange common = bn_range_common(own, (BnRange){0, length * length});
    if (bn_range_is_empty(common)) return BN_RANGE_EMPTY;
    double aside = bn_mix(bn_cross2(along, a), bn_cross2(along, b),
                          (bn_range_middle(common) - own.low) / bn_range_size(own));
    return fabs(aside) > 2 * BN_TOL_SHARED * length
               ? BN_RANGE_EMPTY
               : (BnRange){common.low / (length * length), common.high / (length * length)};
}

static void add_outer_parts(Outline *outline, int piece, int index) {
    const BnRegions *regions = outline->regions;
    const BnContacts *contacts = &regions->contacts;
    BnSegment edge = bn_polygon_edge(regions->pieces[piece].polygon.shape, index);
    double length = bn_segment_length(edge), crack_length = 0;
    BnRange seams = BN_RANGE_EMPTY;
    bn_ranges_start(&outline->outer, (BnRange){0, 1}, outline->arena);
    for (const BnContact *contact = contacts->at + contacts->first[piece];
         contact < contacts->at + contacts->first[piece + 1]; contact++) {
        BnRange part = where_on(edge, length, contact->edge.segment);
        if (bn_range_is_empty(part)) continue;
        if (bn_contact_is_inner(regions, contact)) {
            bn_ranges_remove(&outline->outer, part, outline->arena);
            continue;
        }
        seams = bn_range_hull(seams, part);
        if (contact->to >= 0 && regions->of_piece[contact->to] == regions->of_piece[piece])
            crack_length += bn_range_size(part) * length;
    }
    for (const BnRange *part = outline->outer.at; part < outline->outer.at + outline->outer.count;
         part++) {
        double own_length = bn_range_size(*part) * length;
        if (!(own_length > BN_TOL_SHARED)) continue;
        bool is_seam = bn_range_size(bn_range_common(seams, *part)) * length > BN_TOL_SHARED;
        BN_PUSH(outline->arena, outline->edges,
                (BnContourEdge){bn_segment_part(edge, *part), is_seam,
                                is_seam && crack_length > own_length - BN_TOL_EDGE});
    }
}

static bool merge_pieces(const BnRegions *regions, const int *members, int count, BnTiling *tiling,
                         bool *has_cracks, BnArena *arena) {
    Outline outline = {regions, .arena = arena};
    BN_RESERVE(arena, outline.edges, 3 * count);
    double area = 0;
    for (int i = 0; i < count; i++) {
        BnPolygon shape = regions->pieces[members[i]].polygon.shape;
        area += bn_polygon_area(shape);
        for (int k = 0; k < shape.count; k++) add_outer_parts(&outline, members[i], k);
    }
    BnContours contours;
    if (!bn_trace_contours(outline.edges.at, outline.edges.count, area, &contours, has_cracks,
                           arena))
        return false;
    bn_simplify_corners(&contours, bn_corner_limits(&regions->agent->body));
    return bn_partition_convex(&contours, tiling, arena);
}

static BnTiling unmerged(const BnRegions *regions, const int *members, int count, BnArena *arena) {
    const BnContacts *contacts = &regions->contacts;
    BnTiling tiling = {0};
    BnIntMap polygons = {0};
    for (int i = 0; i < count; i++) {
        BN_PUSH(arena, tiling.polygons, regions->pieces[members[i]].polygon.shape);
        for (const BnContact *contact = contacts->at + contacts->first[members[i]];
             i && contact < contacts->at + contacts->first[members[i] + 1]; contact++) {
            const BnIntMapEntry *to = bn_int_map_find(&polygons, (uint64_t)contact->to);
            if (to && bn_contact_is_inner(regions, contact))
                BN_PUSH(arena, tiling.diagonals, (BnDiagonal){contact->edge.segment, i, to->value});
        }
        if (i + 1 < count) bn_int_map_add(&polygons, (uint64_t)members[i], i, arena);
    }
    return tiling;
}

BnTiling bn_tile_region(const BnRegions *regions, int region, bool *has_cracks, BnArena *arena) {
    bn_spend_ticks(100);
    const int *members = regions->members + regions->at[region].first_member;
    int count = regions->at[region].n_members;
    BnTiling tiling;
    if (count > 1 && merge_pieces(regions, members, count, &tiling, has_cracks, arena))
        return tiling;

    /* One piece needs no merging, and slivers that rounding has tangled allow none. */
    return unmerged(regions, members, count, arena);
}
