/* Regions grow by breadth-first search, from the largest piece down. A region's contours are the
 * edges of its pieces less their contacts with each other. */
#include "route/polygons/regions.h"

#include "base/int_map.h"
#include "base/sort.h"
#include "geom/ranges.h"
#include "route/polygons/corners.h"
#include "route/polygons/partition.h"

/* A quarter circle gets four vertices, and is then under 1% longer. For quick routes it gets two,
 * unless the agent has jumps, whose gaps are measured from the corners. */
static BnCornerLimits corner_limits(const BnAgentSpace *agent) {
    bool is_coarse = agent->profile.quick_routes && agent->profile.jump_distance == 0;
    return is_coarse ? (BnCornerLimits){0.68, 0.1 * agent->body.radius}
                     : (BnCornerLimits){0.9, 0.03 * agent->body.radius};
}

static bool is_like(const BnRegions *regions, const BnErodedPiece *piece,
                    const BnErodedPiece *seed) {
    const BnNavPolygon *a = &piece->polygon, *b = &seed->polygon;
    if (a->cost != b->cost || a->travel_cost != b->travel_cost || a->crouched != b->crouched ||
        a->water != b->water || piece->area != seed->area ||
        regions->covers[piece - regions->pieces] != regions->covers[seed - regions->pieces] ||
        !bn_polygon_fields_agree(a->shape, a->height, b->height, BN_TOL_LIMIT / 2))
        return false;
    if (a->water != BN_SWIM) return true;
    const BnCell *own = bn_space_cell(regions->agent->space, piece->cell),
                 *first = bn_space_cell(regions->agent->space, seed->cell);
    return bn_polygon_fields_agree(a->shape, own->floor, first->floor, BN_TOL_LIMIT / 2) &&
           bn_polygon_fields_agree(a->shape, own->water, first->water, BN_TOL_LIMIT / 2);
}

/* The floor under a low prop can be left but not entered, so it is a region of its own. */
static bool leads_back(const BnContacts *contacts, const BnContact *contact) {
    for (int i = contacts->first[contact->to]; i < contacts->first[contact->to + 1]; i++)
        if (contacts->at[i].to == contact->from) return true;
    return false;
}

static void grow_region(BnRegions *regions, int seed) {
    const BnContacts *contacts = &regions->contacts;
    int next = regions->first_member[regions->count], end = next;
    regions->of_piece[regions->members[end++] = seed] = regions->count;
    for (; next < end; next++) {
        int piece = regions->members[next];
        for (const BnContact *contact = contacts->at + contacts->first[piece];
             contact < contacts->at + contacts->first[piece + 1]; contact++)
            if (contact->to >= 0 && regions->of_piece[contact->to] < 0 &&
                !bn_portal_edge_has_crack(&contact->edge) &&
                is_like(regions, &regions->pieces[contact->to], &regions->pieces[seed]) &&
                leads_back(contacts, contact))
                regions->of_piece[regions->members[end++] = contact->to] = regions->count;
    }
    regions->first_member[++regions->count] = end;
}

static const BnCell *cell_of(const BnRegions *regions, int piece) {
    return bn_space_cell(regions->agent->space, regions->pieces[piece].cell);
}

static bool leads_on_to_platform(const BnRegions *regions, int piece) {
    const BnContacts *contacts = &regions->contacts;
    for (int i = contacts->first[piece]; i < contacts->first[piece + 1]; i++)
        if (contacts->at[i].to >= 0 && cell_of(regions, contacts->at[i].to)->platform) return true;
    return false;
}

/* Where a platform is walked on to, the way branches: over it, and beneath it. That edge must stay
 * an edge, so the floor beneath such a platform is kept apart from the floor beside it. */
static const uint32_t *find_covers(const BnRegions *regions, int n_pieces, BnArena *arena) {
    const BnContacts *contacts = &regions->contacts;
    BnIntMap branching = {0};
    for (int piece = 0; piece < n_pieces; piece++) {
        if (!leads_on_to_platform(regions, piece)) continue;
        for (int i = contacts->first[piece]; i < contacts->first[piece + 1]; i++)
            if (contacts->at[i].to >= 0)
                bn_int_map_number(&branching, cell_of(regions, contacts->at[i].to)->platform_hash,
                                  arena);
    }
    uint32_t *covers = BN_NEW0(arena, uint32_t, n_pieces);
    for (int i = 0; branching.count && i < n_pieces; i++)
        if (bn_int_map_find(&branching, cell_of(regions, i)->platform_hash))
            covers[i] = cell_of(regions, i)->platform_hash;
    return covers;
}

BnRegions bn_find_regions(const BnAgentSpace *agent, const BnErodedPiece *pieces, int n_pieces,
                          BnContacts contacts, BnArena *arena) {
    BnRegions regions = {agent,
                         pieces,
                         contacts,
                         BN_NEW(arena, int, n_pieces),
                         BN_NEW(arena, int, n_pieces),
                         BN_NEW0(arena, int, n_pieces + 1),
                         .count = 0};
    regions.covers = find_covers(&regions, n_pieces, arena);
    double *keys = BN_NEW(arena, double, n_pieces);
    for (int i = 0; i < n_pieces; i++) {
        regions.of_piece[i] = -1;
        keys[i] = -round(bn_polygon_area(pieces[i].polygon.shape));
    }
    const int *order = bn_sort_indices(keys, n_pieces, arena);
    for (int i = 0; i < n_pieces; i++)
        if (regions.of_piece[order[i]] < 0) grow_region(&regions, order[i]);
    return regions;
}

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
                (BnContourEdge){bn_segment_part(edge, *part), regions->pieces[piece].causes[index],
                                is_seam, is_seam && crack_length > own_length - BN_TOL_EDGE});
    }
}

static bool merge_pieces(const BnRegions *regions, const int *members, int count,
                         BnErodedShapes *polygons, bool *has_cracks, BnArena *arena) {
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
    bn_simplify_corners(&contours, corner_limits(regions->agent));
    return bn_partition_convex(&contours, polygons, arena);
}

void bn_add_region_polygons(const BnRegions *regions, int region, BnErodedShapes *polygons,
                            bool *has_cracks, BnArena *arena) {
    const int *members = regions->members + regions->first_member[region];
    int count = regions->first_member[region + 1] - regions->first_member[region];
    if (count > 1 && merge_pieces(regions, members, count, polygons, has_cracks, arena)) return;
#ifdef DEBUG_MESH
    if (count > 1) {
        extern int n_failed, n_failed_pieces;
        n_failed++;
        n_failed_pieces += count;
    }
#endif
    /* One piece needs no merging, and slivers that rounding has tangled allow none. */
    for (int i = 0; i < count; i++) {
        const BnErodedPiece *piece = &regions->pieces[members[i]];
        BN_PUSH(arena, *polygons, (BnErodedShape){piece->polygon.shape, piece->causes});
    }
}
