/* Finds the connections that an edit added or removed. The two versions' navmeshes are intersected,
 * and what they have in common is sorted into regions that lie on one island in each. A
 * breadth-first search over the links between islands gives what each region leads to, and the two
 * versions' results are compared. */
#include "geom/index.h"
#include "navigator/task.h"
#include "plugin/analysis/diff_private.h"

enum { BEFORE, AFTER, N_VERSIONS };

/* Ground that is on one island in each version. */
typedef struct Region {
    int islands[N_VERSIONS];
    double area, largest; /* of all its pieces, and of the one that `at` is on */
    BnVec3 at;
    bool *leads_to[N_VERSIONS]; /* indexed by island, which is numbered by one of its polygons */
} Region;

static BnPolygon common_shape(const BnNavPolygon *a, const BnNavPolygon *b, BnArena *arena) {
    BnLine *lines = BN_NEW(arena, BnLine, b->shape.count);
    for (int i = 0; i < b->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(b->shape, i);
        lines[i] = bn_line_left_of(edge.a, edge.b);
    }
    return bn_polygon_carve(a->shape, lines, b->shape.count, BN_TOL_CUT, arena, NULL);
}

static Region *region_on(GArray *regions, int before, int after) {
    for (unsigned i = regions->len; i-- > 0;) {
        Region *region = &g_array_index(regions, Region, i);
        if (region->islands[BEFORE] == before && region->islands[AFTER] == after) return region;
    }
    g_array_append_vals(regions, &(Region){.islands = {before, after}}, 1);
    return &g_array_index(regions, Region, regions->len - 1);
}

static void add_overlap(GArray *regions, BnRouter *const routers[N_VERSIONS], int old_polygon,
                        int new_polygon, BnArena *arena) {
    const BnNavPolygon *a = bn_router_polygon(routers[BEFORE], old_polygon),
                       *b = bn_router_polygon(routers[AFTER], new_polygon);
    BnPolygon common = common_shape(a, b, arena);
    if (!common.count || bn_polygon_is_thinner(common, BN_TOL_EDGE)) return;
    BnVec2 centre = bn_polygon_centre(common);
    double z = bn_field_at(b->height, centre), area = bn_polygon_area(common);
    if (!bn_at_most(fabs(z - bn_field_at(a->height, centre)), 0)) return;
    Region *region = region_on(regions, bn_router_island(routers[BEFORE], old_polygon),
                               bn_router_island(routers[AFTER], new_polygon));
    region->area += area;
    if (area <= region->largest) return;
    region->largest = area;
    region->at = bn_with_z(centre, z);
}

static int compare_areas(const void *a, const void *b) {
    double first = ((const Region *)a)->area, second = ((const Region *)b)->area;
    return (first < second) - (first > second);
}

typedef struct RegionSearch {
    BnRouter *const *routers;
    GArray *regions; /* the largest first */
} RegionSearch;

static void find_regions(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    BnRouter *const *routers = ((RegionSearch *)context)->routers;
    GArray *regions = ((RegionSearch *)context)->regions;
    int n_old = bn_router_n_polygons(routers[BEFORE]);
    BnRect *rects = BN_NEW(scratch, BnRect, n_old);
    for (int i = 0; i < n_old; i++)
        rects[i] = bn_polygon_rect(bn_router_polygon(routers[BEFORE], i)->shape);
    BnIndex index = bn_index_build(rects, n_old, scratch);
    BnArenaMark mark = bn_arena_mark(scratch);
    for (int polygon = 0; polygon < bn_router_n_polygons(routers[AFTER]); polygon++) {
        BnRect rect = bn_polygon_rect(bn_router_polygon(routers[AFTER], polygon)->shape);
        BN_INDEX_EACH (old_polygon, &index, rect)
            add_overlap(regions, routers, old_polygon, polygon, scratch);
        bn_arena_rewind(scratch, mark);
    }
    g_array_sort(regions, compare_areas);
}

/* The graph of islands: for each that a link leaves, the set of islands that its links lead to. */
static GHashTable *links_between_islands(const BnRouter *router) {
    GHashTable *links = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    for (int i = 0; i < bn_router_n_links(router); i++) {
        BnLinkPolygons link_ends = bn_router_link_polygons(router, i);
        void *from = GINT_TO_POINTER(bn_router_island(router, link_ends.from));
        if (!g_hash_table_contains(links, from))
            g_hash_table_insert(links, from, g_hash_table_new(NULL, NULL));
        g_hash_table_add(g_hash_table_lookup(links, from),
                         GINT_TO_POINTER(bn_router_island(router, link_ends.to)));
    }
    return links;
}

static bool *reachable_islands(GHashTable *links, int first, int n_polygons) {
    bool *reached = g_new0(bool, n_polygons);
    GQueue queue = G_QUEUE_INIT;
    reached[first] = true;
    g_queue_push_tail(&queue, GINT_TO_POINTER(first));
    while (queue.length) {
        GHashTable *ends = g_hash_table_lookup(links, g_queue_pop_head(&queue));
        if (!ends) continue;
        GHashTableIter each;
        g_hash_table_iter_init(&each, ends);
        for (void *end; g_hash_table_iter_next(&each, &end, NULL);) {
            if (!reached[GPOINTER_TO_INT(end)]) g_queue_push_tail(&queue, end);
            reached[GPOINTER_TO_INT(end)] = true;
        }
    }
    return reached;
}

static bool leads(const Region *from, const Region *to, int version) {
    return from->leads_to[version][to->islands[version]];
}

static bool always_leads(const Region *from, const Region *to) {
    return leads(from, to, BEFORE) && leads(from, to, AFTER);
}

static bool leads_only_in(const Region *from, const Region *to, int version) {
    return leads(from, to, version) && !leads(from, to, !version);
}

static void clear_region(void *data) {
    Region *region = data;
    for (int version = 0; version < N_VERSIONS; version++) g_free(region->leads_to[version]);
}

static bool is_mutually_reachable(const Region *region, const GArray *regions) {
    for (unsigned i = 0; i < regions->len; i++) {
        const Region *other = &g_array_index(regions, Region, i);
        if (always_leads(region, other) && always_leads(other, region)) return true;
    }
    return false;
}

/* Works out what each region leads to. Of regions that can reach each other in both versions, only
 * the largest is kept. */
static GArray *follow_links(const GArray *regions, BnRouter *const routers[N_VERSIONS]) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Region));
    g_array_set_clear_func(kept, clear_region);
    GHashTable *links[N_VERSIONS] = {links_between_islands(routers[BEFORE]),
                                     links_between_islands(routers[AFTER])};
    for (unsigned i = 0; i < regions->len; i++) {
        Region region = g_array_index(regions, Region, i);
        for (int version = 0; version < N_VERSIONS; version++)
            region.leads_to[version] = reachable_islands(links[version], region.islands[version],
                                                         bn_router_n_polygons(routers[version]));
        if (is_mutually_reachable(&region, kept))
            clear_region(&region);
        else
            g_array_append_val(kept, region);
    }
    for (int version = 0; version < N_VERSIONS; version++) g_hash_table_unref(links[version]);
    return kept;
}

/* Whether a changed connection is just another changed one, extended at either end by a connection
 * that did not change. */
static bool follows_from_another(const GArray *regions, const Region *from, const Region *to,
                                 int version) {
    for (unsigned i = 0; i < regions->len; i++) {
        const Region *via = &g_array_index(regions, Region, i);
        if (via == from || via == to) continue;
        if (always_leads(from, via) && leads_only_in(via, to, version)) return true;
        if (leads_only_in(from, via, version) && always_leads(via, to)) return true;
    }
    return false;
}

/* Lists the connections that only `version` has. `without` is the other version's router, which
 * gives the blocker. */
static bool list_connections(const GArray *regions, int version, BnRouter *without,
                             GArray *connections, GError **error) {
    for (unsigned i = 0; i < regions->len; i++) {
        for (unsigned k = 0; k < regions->len; k++) {
            const Region *from = &g_array_index(regions, Region, i),
                         *to = &g_array_index(regions, Region, k);
            if (!leads_only_in(from, to, version) ||
                follows_from_another(regions, from, to, version))
                continue;
            g_autoptr(BnRoute) route = bn_router_route(without, from->at, to->at, error);
            if (!route) return false;
            BnChangedConnection connection = {from->at, to->at, route->blocker};
            if (!route->found) g_array_append_val(connections, connection);
        }
    }
    return true;
}

bool bn_diff_connections(BnDiff *diff, BnRouter *before, BnRouter *after, GError **error) {
    BnRouter *const routers[N_VERSIONS] = {before, after};
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Region));
    if (!bn_run_task(find_regions, &(RegionSearch){routers, found}, NULL, error)) return false;
    g_autoptr(GArray) regions = follow_links(found, routers);
    return list_connections(regions, BEFORE, after, diff->lost.connections, error) &&
           list_connections(regions, AFTER, before, diff->gained.connections, error);
}
