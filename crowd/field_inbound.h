/* The ways into each polygon that its own portal edges do not tell of: off-mesh links, and portal
 * edges that lead one way. A search from the goal goes along them backwards. */
#pragma once

#include "route/mesh/navmesh.h"

/* A field counts its work in parts of a polygon entered, since looking at a link takes less. */
enum { BN_WORK_OF_POLYGON = 16 };

typedef struct BnInboundWay {
    const BnOffMeshLink *link; /* NULL for the portal edges of `from` */
    BnVec2 start, end;         /* these and `cost` are the link's, kept here for the cache */
    double cost;
    int from;
    int next; /* into the same polygon, or -1 */
} BnInboundWay;

/* Starts zeroed. */
typedef struct BnInbound {
    const BnNavmesh *navmesh;
    BN_LIST(int) first; /* for each polygon: an index into `ways`, or -1 */
    BN_LIST(BnInboundWay) ways;
    int n_listed; /* the polygons whose ways out have been looked at */
    bool is_used; /* for its owner; false at the start */
} BnInbound;

/* Both unwind if memory runs out. The second takes what it does from `*work`, and returns true when
 * all are listed. */
void bn_inbound_start(BnInbound *inbound, const BnNavmesh *navmesh);
bool bn_inbound_advance(BnInbound *inbound, int64_t *work);

void bn_inbound_clear(BnInbound *inbound);

/* Makes room for `more` in a list that lives on the heap, and unwinds if memory runs out. An arena
 * would keep every size that the list has had. */
#define BN_MAKE_ROOM(list, more)                                                                   \
    do {                                                                                           \
        if ((list).count + (more) > (list).capacity)                                               \
            (list).at = bn_heap_list_grow((list).at, &(list).capacity, (list).count + (more),      \
                                          sizeof *(list).at);                                      \
    } while (0)

void *bn_heap_list_grow(void *items, int *capacity, int needed, size_t item_size);
