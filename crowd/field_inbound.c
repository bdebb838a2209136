/* Two passes over the polygons, each of which can stop anywhere: one empties their lists, and the
 * other adds each way out to the list of the polygon that it leads to. */
#include "crowd/field_inbound.h"

#include <glib.h>

enum { CLEARED_FOR_A_UNIT = 64, WORK_OF_LISTING = 3 };

void *bn_heap_list_grow(void *items, int *capacity, int needed, size_t item_size) {
    int grown = needed + needed / 4 + 64;
    void *moved = g_try_realloc_n(items, (size_t)grown, item_size);
    if (!moved) bn_arena_unwind();
    *capacity = grown;
    return moved;
}

void bn_inbound_start(BnInbound *inbound, const BnNavmesh *navmesh) {
    inbound->navmesh = navmesh;
    inbound->is_used = false;
    inbound->first.count = inbound->ways.count = inbound->n_listed = 0;
    BN_MAKE_ROOM(inbound->first, navmesh->counts.polygons);
    BN_MAKE_ROOM(inbound->ways, navmesh->counts.links);
}

static void add_way(BnInbound *inbound, BnBlockRef to, BnInboundWay way) {
    int *first = &inbound->first.at[bn_navmesh_index(inbound->navmesh, to)];
    BN_MAKE_ROOM(inbound->ways, 1);
    way.next = *first;
    *first = inbound->ways.count;
    inbound->ways.at[inbound->ways.count++] = way;
}

static bool leads_to(const BnNavmesh *navmesh, BnBlockRef from, BnBlockRef to) {
    for (BnPortalEdges own = bn_navmesh_portals(navmesh, from); own.at < own.end; own.at++)
        if (bn_refs_equal(own.at->to, to)) return true;
    return false;
}

/* Returns the work that it took. */
static int list_ways_out(BnInbound *inbound, int polygon) {
    const BnNavmesh *navmesh = inbound->navmesh;
    BnBlockRef ref = bn_navmesh_ref(navmesh, polygon);
    if (bn_navmesh_at(navmesh, ref)->is_closed) return 1;
    for (BnPortalEdges own = bn_navmesh_portals(navmesh, ref); own.at < own.end; own.at++)
        if (!leads_to(navmesh, own.at->to, ref))
            add_way(inbound, own.at->to, (BnInboundWay){.from = polygon});
    BnOffMeshLinks links = bn_navmesh_links(navmesh, ref);
    int work = WORK_OF_LISTING;
    for (const BnOffMeshLink *link = links.at; link != links.end; link++, work++)
        if (bn_link_is_open(navmesh, link))
            add_way(inbound, link->to,
                    (BnInboundWay){link, bn_xy(link->link.from), bn_xy(link->link.to),
                                   bn_link_cost(navmesh, link), .from = polygon});
    return work;
}

bool bn_inbound_advance(BnInbound *inbound, int64_t *work) {
    int count = inbound->navmesh->counts.polygons;
    for (; *work > 0 && inbound->first.count < count; --*work)
        for (int i = 0; i < CLEARED_FOR_A_UNIT && inbound->first.count < count; i++)
            inbound->first.at[inbound->first.count++] = -1;
    while (*work > 0 && inbound->n_listed < count)
        *work -= list_ways_out(inbound, inbound->n_listed++);
    return inbound->n_listed == count;
}

void bn_inbound_clear(BnInbound *inbound) {
    g_free(inbound->first.at);
    g_free(inbound->ways.at);
}
