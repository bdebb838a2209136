/* Groups a block's eroded pieces into regions. A region is connected, lies on one plane, and has
 * one gait, cost and area. */
#pragma once

#include "route/polygons/contacts.h"

typedef struct BnPieceGroup {
    int first_member, n_members;
    int seed; /* its largest piece, which gives it its values */
    /* The first piece of its component: of all that it joins by way of nearly equal planes. That is
     * seldom more than itself. No region depends on the pieces of another component. */
    int component;
} BnPieceGroup;

typedef struct BnRegions {
    const BnAgentSpace *agent;
    const BnErodedPiece *pieces;
    BnContacts contacts;
    BnPieceGroup *at;
    int *of_piece; /* negative for a kept piece */
    int *members;  /* the pieces, by region */
    int count;
} BnRegions;

BnRegions bn_find_regions(const BnAgentSpace *agent, BnPieces pieces, BnContacts contacts,
                          BnArena *arena);

/* Whether a contact lies inside a region, and so leaves no trace in the navmesh. */
static inline bool bn_contact_is_inner(const BnRegions *regions, const BnContact *contact) {
    return contact->to >= 0 && regions->of_piece[contact->to] == regions->of_piece[contact->from] &&
           !bn_portal_edge_has_crack(&contact->edge);
}
