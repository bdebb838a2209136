/* Finds contacts as the overlaps of collinear edges: between the pieces of one cell, and between
 * those on the two sides of each crossing. */
#include "route/polygons/contacts.h"

#include "route/polygons/overlap.h"

typedef struct Finder {
    const BnErodedPiece *pieces;
    const BnRect *rects; /* for each piece */
    const int *first_of_cell, *kept_regions;
    int slot;
    BN_LIST(BnContact) contacts;
    BnArena *arena;
} Finder;

/* False if the part is too short to count. */
static bool add_contact(Finder *finder, const BnPortalEdge *whole, BnRange part, int from, int to) {
    if (bn_range_is_empty(part)) return false;
    BnContact contact = {bn_portal_edge_part(whole, part), from, to};
    if (bn_within2(contact.edge.segment.a, contact.edge.segment.b, BN_TOL_SHARED)) return false;
    BN_PUSH(finder->arena, finder->contacts, contact);
    return true;
}

static void connect_within(Finder *finder, int cell, int from) {
    BnPolygon shape = finder->pieces[from].polygon.shape;
    for (int to = from + 1; to < finder->first_of_cell[cell + 1]; to++) {
        if (!bn_rects_meet(finder->rects[from], finder->rects[to]) ||
            (finder->kept_regions[from] >= 0 && finder->kept_regions[to] >= 0))
            continue;
        for (int i = 0; i < shape.count; i++) {
            BnPortalEdge edge = {bn_polygon_edge(shape, i), .to = {finder->slot, cell}};
            if (!bn_rects_meet(bn_segment_rect(edge.segment), finder->rects[to]) ||
                !add_contact(finder, &edge,
                             bn_edge_overlap(finder->pieces[to].polygon.shape, edge.segment, false),
                             from, to))
                continue;
            BnSegment own = finder->contacts.at[finder->contacts.count - 1].edge.segment;
            edge.segment = bn_segment_reversed(own);
            BN_PUSH(finder->arena, finder->contacts, (BnContact){edge, to, from});
        }
    }
}

static float gap_between(BnVec2 near, BnVec2 far) {
    return bn_within2(near, far, BN_TOL_SHARED) ? 0 : (float)bn_distance2(near, far);
}

static void connect_across(Finder *finder, const BnCrossing *crossing, int from) {
    BnRange own = bn_edge_overlap(finder->pieces[from].polygon.shape, crossing->near, true);
    if (bn_range_is_empty(own)) return;
    BnPortalEdge whole = {crossing->near,
                          crossing->to,
                          {gap_between(crossing->near.a, crossing->far.a),
                           gap_between(crossing->near.b, crossing->far.b)}};
    if (crossing->to.slot != finder->slot) {
        add_contact(finder, &whole, own, from, -1);
        return;
    }
    BnRect far = bn_segment_rect(bn_segment_part(crossing->far, own));
    const int *first = &finder->first_of_cell[crossing->to.index];
    for (int to = first[0]; to < first[1]; to++)
        if (bn_rects_meet(finder->rects[to], far))
            add_contact(finder, &whole,
                        bn_range_common(own, bn_edge_overlap(finder->pieces[to].polygon.shape,
                                                             crossing->far, false)),
                        from, to);
}

/* A stable counting sort, in place: contacts are most of the scratch that a navmesh takes. */
static BnContacts sorted(const Finder *finder, int n_pieces) {
    BnContact *all = finder->contacts.at;
    int count = finder->contacts.count, *first = BN_NEW0(finder->arena, int, n_pieces + 1);
    int *places = BN_NEW(finder->arena, int, count);
    for (int i = 0; i < count; i++) first[all[i].from]++;
    for (int i = 0; i < n_pieces; i++) first[i + 1] += first[i];
    for (int i = count - 1; i >= 0; i--) places[i] = --first[all[i].from];
    for (int i = 0; i < count; i++) {
        while (places[i] != i) {
            int place = places[i];
            BnContact other = all[place];
            all[place] = all[i];
            all[i] = other;
            places[i] = places[place];
            places[place] = place;
        }
    }
    return (BnContacts){all, first};
}

BnContacts bn_find_contacts(const BnAgentSpace *agent, int block, BnPieces pieces, BnArena *arena) {
    const int *first_of_cell = pieces.first_of_cell;
    int n_cells = agent->space->blocks[block].block.n_cells, n_pieces = pieces.count;
    BnRect *rects = BN_NEW(arena, BnRect, n_pieces);
    for (int i = 0; i < n_pieces; i++)
        rects[i] = bn_rect_grown(bn_polygon_rect(pieces.at[i].polygon.shape), 2 * BN_TOL_SHARED);
    Finder finder = {
        pieces.at,     rects, first_of_cell, pieces.kept_regions, agent->slots.of_block[block],
        .arena = arena};
    BN_RESERVE(arena, finder.contacts, 6 * n_pieces);
    for (int cell = 0; cell < n_cells; cell++) {
        const BnCrossings *crossings = &agent->cells.of_block[block][cell].crossings;
        for (int from = first_of_cell[cell]; from < first_of_cell[cell + 1]; from++) {
            connect_within(&finder, cell, from);
            for (int i = 0; pieces.kept_regions[from] < 0 && i < crossings->count; i++)
                if (bn_rects_meet(rects[from], bn_segment_rect(crossings->at[i].near)))
                    connect_across(&finder, &crossings->at[i], from);
        }
    }
    return sorted(&finder, n_pieces);
}
