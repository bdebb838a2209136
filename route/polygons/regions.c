/* Breadth-first search finds the components, in which each piece is like its neighbours. Likeness
 * has a tolerance and is not transitive, so a component whose pieces are not all like its largest
 * is divided, by growing regions from the largest piece down. */
#include "route/polygons/regions.h"

#include "base/sort.h"

/* In place of a piece's region. */
enum { KEPT = -1, UNSEEN = -2, IN_COMPONENT = -3 };

/* Whether two pieces have the same values all over the first. */
static bool is_like(const BnRegions *regions, int piece, int other) {
    const BnErodedPiece *first = &regions->pieces[piece], *second = &regions->pieces[other];
    const BnNavPolygon *a = &first->polygon, *b = &second->polygon;
    if (a->cost != b->cost || a->travel_cost != b->travel_cost || a->crouched != b->crouched ||
        a->water != b->water || first->area != second->area ||
        ((first->stays_apart || second->stays_apart) && first->cell != second->cell) ||
        !bn_polygon_fields_agree(a->shape, a->height, b->height, BN_TOL_LIMIT / 2))
        return false;
    if (a->water != BN_SWIM) return true;
    const BnCell *own = bn_space_cell(regions->agent->space, first->cell),
                 *like = bn_space_cell(regions->agent->space, second->cell);
    return bn_polygon_fields_agree(a->shape, own->floor, like->floor, BN_TOL_LIMIT / 2) &&
           bn_polygon_fields_agree(a->shape, own->water, like->water, BN_TOL_LIMIT / 2);
}

/* The floor under a low prop can be left but not entered, so it is a region of its own. */
static bool leads_back(const BnContacts *contacts, const BnContact *contact) {
    for (int i = contacts->first[contact->to]; i < contacts->first[contact->to + 1]; i++)
        if (contacts->at[i].to == contact->from && !bn_portal_edge_has_crack(&contacts->at[i].edge))
            return true;
    return false;
}

/* Whether a contact joins two pieces in one component, or in the region of `seed` unless that is
 * negative. */
static bool joins(const BnRegions *regions, const BnContact *contact, int seed) {
    int from = contact->from, to = contact->to;
    return to >= 0 && regions->of_piece[to] == (seed < 0 ? UNSEEN : IN_COMPONENT) &&
           !bn_portal_edge_has_crack(&contact->edge) &&
           (seed < 0 ? is_like(regions, to, from) || is_like(regions, from, to)
                     : is_like(regions, to, seed)) &&
           leads_back(&regions->contacts, contact);
}

/* Gives the next region `first` and all that it joins, as its members from `first_member` on.
 * Returns their number. */
static int grow(BnRegions *regions, int first_member, int first, int seed) {
    const BnContacts *contacts = &regions->contacts;
    int *members = regions->members + first_member, count = 0;
    regions->of_piece[members[count++] = first] = regions->count;
    for (int next = 0; next < count; next++)
        for (const BnContact *contact = contacts->at + contacts->first[members[next]];
             contact < contacts->at + contacts->first[members[next] + 1]; contact++)
            if (joins(regions, contact, seed))
                regions->of_piece[members[count++] = contact->to] = regions->count;
    return count;
}

/* The largest piece has the least key. Sizes that differ only by rounding are equal. */
static double key_of(const BnRegions *regions, int piece) {
    return -floor(bn_polygon_area(regions->pieces[piece].polygon.shape) + 0.381966);
}

static void divide(BnRegions *regions, BnPieceGroup whole, BnArena *arena) {
    const int *members = BN_COPY(arena, regions->members + whole.first_member, whole.n_members);
    double *keys = BN_NEW(arena, double, whole.n_members);
    for (int i = 0; i < whole.n_members; i++) {
        regions->of_piece[members[i]] = IN_COMPONENT;
        keys[i] = key_of(regions, members[i]);
    }
    const int *order = bn_sort_indices(keys, whole.n_members, arena);
    for (int i = 0, next = whole.first_member; i < whole.n_members; i++) {
        int seed = members[order[i]];
        if (regions->of_piece[seed] != IN_COMPONENT) continue;
        int count = grow(regions, next, seed, seed);
        regions->at[regions->count++] = (BnPieceGroup){next, count, seed, whole.component};
        next += count;
    }
}

/* Adds the regions of the component that starts at a piece, and returns its number of pieces. */
static int add_component(BnRegions *regions, int first_member, int first, BnArena *arena) {
    BnPieceGroup whole = {first_member, grow(regions, first_member, first, -1), first, first};
    const int *members = regions->members + first_member;
    double least = INFINITY;
    for (int i = 0; whole.n_members > 1 && i < whole.n_members; i++) {
        double key = key_of(regions, members[i]);
        if (key < least) whole.seed = members[i];
        least = bn_min(least, key);
    }
    int n_like = 0;
    while (n_like < whole.n_members && is_like(regions, members[n_like], whole.seed)) n_like++;
    if (n_like == whole.n_members)
        regions->at[regions->count++] = whole;
    else
        divide(regions, whole, arena);
    return whole.n_members;
}

BnRegions bn_find_regions(const BnAgentSpace *agent, BnPieces pieces, BnContacts contacts,
                          BnArena *arena) {
    BnRegions regions = {agent,
                         pieces.at,
                         contacts,
                         BN_NEW(arena, BnPieceGroup, pieces.count),
                         BN_NEW(arena, int, pieces.count),
                         BN_NEW(arena, int, pieces.count),
                         .count = 0};
    for (int i = 0; i < pieces.count; i++)
        regions.of_piece[i] = pieces.kept_regions[i] < 0 ? UNSEEN : KEPT;
    for (int i = 0, n_members = 0; i < pieces.count; i++)
        if (regions.of_piece[i] == UNSEEN)
            n_members += add_component(&regions, n_members, i, arena);
    return regions;
}
