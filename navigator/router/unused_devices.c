/* Finds the links that an agent would have if it used every device, once for each router, and
 * searches the islands for the way that needs the fewest of them. */
#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"
#include "route/links/entity_links.h"

typedef struct Connection {
    int from, to; /* islands */
    BnUnusedDevice device;
} Connection;

struct BnUnusedLinks {
    int count;
    Connection at[];
};

static BnEntityLinks all_devices(const BnGround *ground, BnArena *scratch) {
    int count = ground->n_entity_links;
    const BnEntityLink **all = BN_NEW(scratch, const BnEntityLink *, count);
    BnRect *rects = BN_NEW(scratch, BnRect, count);
    for (int i = 0; i < count; i++) {
        all[i] = &ground->entity_links[i];
        rects[i] = bn_polygon_rect(all[i]->zone.outline);
    }
    return (BnEntityLinks){all, bn_index_build(rects, count, scratch)};
}

static int island_of(const BnNavmesh *navmesh, BnBlockRef polygon) {
    return bn_navmesh_island(navmesh, bn_navmesh_index(navmesh, polygon));
}

static BnUnusedLinks *find_unused_links(const BnRouter *router, BnArena *scratch) {
    const BnNavmesh *navmesh = router->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    BnEntityLinks devices = all_devices(bn_router_ground(router), scratch);
    BN_LIST(Connection) found = {0};
    for (int i = 0; i < devices.index.count; i++) {
        const BnEntityLink *device = devices.at[i];
        if (device->kind == BN_LINK_DROP || bn_entity_link_takes(device, profile)) continue;
        BnLinkFinder finder = {navmesh, .looked = BN_RECT_EMPTY, .arena = scratch, scratch};
        bn_add_entity_links(&finder, device, &devices);
        for (int k = 0; k < finder.links.count; k++) {
            const BnOffMeshLink *own = &finder.links.at[k];
            Connection connection = {
                island_of(navmesh, own->from),
                island_of(navmesh, own->to),
                {true, bn_profile_uses(profile, device->kind), device->kind, own->link.from}};
            if (connection.from != connection.to && bn_link_is_open(navmesh, own))
                BN_PUSH(scratch, found, connection);
        }
    }
    BnUnusedLinks *links = g_malloc(sizeof *links + (size_t)found.count * sizeof *found.at);
    links->count = found.count;
    for (int i = 0; i < found.count; i++) links->at[i] = found.at[i];
    return links;
}

/* Threads that race find the same, so the loser's is thrown away. */
static const BnUnusedLinks *unused_links_of(const BnRouter *router, BnArena *scratch) {
    BnUnusedLinks **shared = &((BnRouter *)router)->unused_links;
    if (!g_atomic_pointer_get(shared)) {
        BnUnusedLinks *own = find_unused_links(router, scratch);
        if (!g_atomic_pointer_compare_and_exchange(shared, NULL, own)) g_free(own);
    }
    return g_atomic_pointer_get(shared);
}

typedef struct Search {
    const BnUnusedDevice **first; /* for each island that is reached: the first on the way to it */
    int *queue, count;
} Search;

static void reach_island(Search *search, int island, const BnUnusedDevice *first) {
    if (search->first[island]) return;
    search->first[island] = first;
    search->queue[search->count++] = island;
}

BnUnusedDevice bn_find_unused_device(const BnRouter *router, int from, BnLocations goals,
                                     BnArena *scratch) {
    static const BnUnusedDevice none = {0};
    const BnNavmesh *navmesh = router->navmesh;
    if (from < 0 || !goals.count) return none;
    const BnUnusedLinks *links = unused_links_of(router, scratch);
    if (!links->count) return none;
    const BnIslands *islands = &navmesh->islands;
    Search search = {BN_NEW0(scratch, const BnUnusedDevice *, islands->count),
                     BN_NEW(scratch, int, islands->count), 0};
    reach_island(&search, bn_navmesh_island(navmesh, from), &none);
    bool *is_behind = BN_NEW0(scratch, bool, islands->count);
    for (int next = 0; next < search.count;) {
        for (; next < search.count; next++) {
            int own = search.queue[next];
            is_behind[own] = true;
            for (int i = islands->first_next[own]; i < islands->first_next[own + 1]; i++)
                reach_island(&search, islands->next[i], search.first[own]);
        }
        for (const BnLocation *goal = goals.at; goal < goals.at + goals.count; goal++)
            if (goal->polygon >= 0 && is_behind[bn_navmesh_island(navmesh, goal->polygon)])
                return *search.first[bn_navmesh_island(navmesh, goal->polygon)];
        for (const Connection *own = links->at; own < links->at + links->count; own++)
            if (is_behind[own->from])
                reach_island(&search, own->to,
                             search.first[own->from]->is_cause ? search.first[own->from]
                                                               : &own->device);
    }
    return none;
}
