/* Groups a block's eroded pieces into regions, and makes each region's polygons. A region is
 * connected, lies on one plane, and has one gait, cost and area. */
#pragma once

#include "route/polygons/contacts.h"

typedef struct BnRegions {
    const BnAgentSpace *agent;
    const BnErodedPiece *pieces;
    BnContacts contacts;
    int *of_piece;
    int *members;      /* the pieces, by region; the first of each gives the region its values */
    int *first_member; /* region i has the members from first_member[i] up to first_member[i + 1] */
    int count;
    const uint32_t *covers; /* for each piece: which walked platforms lie over it, or 0 */
} BnRegions;

BnRegions bn_find_regions(const BnAgentSpace *agent, const BnErodedPiece *pieces, int n_pieces,
                          BnContacts contacts, BnArena *arena);

/* Whether a contact lies inside a region, and so leaves no trace in the navmesh. */
static inline bool bn_contact_is_inner(const BnRegions *regions, const BnContact *contact) {
    return contact->to >= 0 && regions->of_piece[contact->to] == regions->of_piece[contact->from] &&
           !bn_portal_edge_has_crack(&contact->edge);
}

/* Adds convex polygons that tile a region, in `arena`. Sets `has_cracks` if they cover any. */
void bn_add_region_polygons(const BnRegions *regions, int region, BnErodedShapes *polygons,
                            bool *has_cracks, BnArena *arena);
