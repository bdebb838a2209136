/* Connections gained and lost. The ground that both versions have is sorted into parts, within
 * which the agent gets everywhere in both, and what each part leads to is then compared. */
#include "geom/index.h"
#include "plugin/diff_private.h"

enum { BEFORE, AFTER, N_VERSIONS };

/* Ground that is on one island in each version. */
typedef struct Part {
    int islands[N_VERSIONS];
    double area, largest; /* of all its pieces, and of the one that `at` is on */
    BnVec3 at;
    bool *leads_to[N_VERSIONS]; /* for each lane that names an island */
} Part;

static BnPolygon common_shape(const BnLane *a, const BnLane *b, BnArena *arena) {
    BnLine *lines = BN_NEW(arena, BnLine, b->shape.count);
    for (int i = 0; i < b->shape.count; i++) {
        BnSegment edge = bn_polygon_edge(b->shape, i);
        lines[i] = bn_line_left_of(edge.a, edge.b);
    }
    return bn_polygon_carve(a->shape, lines, b->shape.count, BN_TOL_CUT, arena, NULL);
}

static Part *part_on(GArray *parts, int before, int after) {
    for (unsigned i = parts->len; i-- > 0;) {
        Part *part = &g_array_index(parts, Part, i);
        if (part->islands[BEFORE] == before && part->islands[AFTER] == after) return part;
    }
    g_array_append_vals(parts, &(Part){.islands = {before, after}}, 1);
    return &g_array_index(parts, Part, parts->len - 1);
}

static void add_overlap(GArray *parts, BnRouter *const routers[N_VERSIONS], int old_lane,
                        int new_lane, BnArena *arena) {
    const BnLane *a = bn_router_lane(routers[BEFORE], old_lane),
                 *b = bn_router_lane(routers[AFTER], new_lane);
    BnPolygon common = common_shape(a, b, arena);
    if (!common.count || bn_polygon_is_thinner(common, BN_TOL_EDGE)) return;
    BnVec2 centre = bn_polygon_centre(common);
    double z = bn_field_at(b->height, centre), area = bn_polygon_area(common);
    if (!bn_at_most(fabs(z - bn_field_at(a->height, centre)), 0)) return;
    Part *part = part_on(parts, bn_router_island(routers[BEFORE], old_lane),
                         bn_router_island(routers[AFTER], new_lane));
    part->area += area;
    if (area <= part->largest) return;
    part->largest = area;
    part->at = bn_with_z(centre, z);
}

static int compare_areas(const void *a, const void *b) {
    double first = ((const Part *)a)->area, second = ((const Part *)b)->area;
    return (first < second) - (first > second);
}

/* The largest first. */
static GArray *find_parts(BnRouter *const routers[N_VERSIONS]) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    int n_old = bn_router_n_lanes(routers[BEFORE]);
    BnArena arena = {0};
    BnRect *rects = BN_NEW(&arena, BnRect, n_old);
    for (int i = 0; i < n_old; i++)
        rects[i] = bn_polygon_rect(bn_router_lane(routers[BEFORE], i)->shape);
    BnIndex index = bn_index_build(rects, n_old, &arena);
    BnArenaMark mark = bn_arena_mark(&arena);
    for (int lane = 0; lane < bn_router_n_lanes(routers[AFTER]); lane++) {
        BnRect rect = bn_polygon_rect(bn_router_lane(routers[AFTER], lane)->shape);
        BN_INDEX_EACH (old_lane, &index, rect) add_overlap(parts, routers, old_lane, lane, &arena);
        bn_arena_rewind(&arena, mark);
    }
    bn_arena_free(&arena);
    g_array_sort(parts, compare_areas);
    return parts;
}

/* For each island that a link leaves, the set of those that links lead to. */
static GHashTable *links_between_islands(const BnRouter *router) {
    GHashTable *links = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    for (int i = 0; i < bn_router_n_links(router); i++) {
        BnLinkLanes lanes = bn_router_link_lanes(router, i);
        void *from = GINT_TO_POINTER(bn_router_island(router, lanes.from));
        if (!g_hash_table_contains(links, from))
            g_hash_table_insert(links, from, g_hash_table_new(NULL, NULL));
        g_hash_table_add(g_hash_table_lookup(links, from),
                         GINT_TO_POINTER(bn_router_island(router, lanes.to)));
    }
    return links;
}

static bool *spread(GHashTable *links, int first, int n_lanes) {
    bool *reached = g_new0(bool, n_lanes);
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

static bool leads(const Part *from, const Part *to, int version) {
    return from->leads_to[version][to->islands[version]];
}

static bool always_leads(const Part *from, const Part *to) {
    return leads(from, to, BEFORE) && leads(from, to, AFTER);
}

static bool leads_only_in(const Part *from, const Part *to, int version) {
    return leads(from, to, version) && !leads(from, to, !version);
}

static void clear_part(void *data) {
    Part *part = data;
    for (int version = 0; version < N_VERSIONS; version++) g_free(part->leads_to[version]);
}

static bool is_tied_to_any(const Part *part, const GArray *parts) {
    for (unsigned i = 0; i < parts->len; i++) {
        const Part *other = &g_array_index(parts, Part, i);
        if (always_leads(part, other) && always_leads(other, part)) return true;
    }
    return false;
}

/* Of the parts that links tie together in both versions, the largest speaks for all. */
static GArray *follow_links(const GArray *parts, BnRouter *const routers[N_VERSIONS]) {
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(kept, clear_part);
    GHashTable *links[N_VERSIONS] = {links_between_islands(routers[BEFORE]),
                                     links_between_islands(routers[AFTER])};
    for (unsigned i = 0; i < parts->len; i++) {
        Part part = g_array_index(parts, Part, i);
        for (int version = 0; version < N_VERSIONS; version++)
            part.leads_to[version] =
                spread(links[version], part.islands[version], bn_router_n_lanes(routers[version]));
        if (is_tied_to_any(&part, kept))
            clear_part(&part);
        else
            g_array_append_val(kept, part);
    }
    for (int version = 0; version < N_VERSIONS; version++) g_hash_table_unref(links[version]);
    return kept;
}

/* Whether it is only another change with an unchanged way before or after it. */
static bool follows_from_another(const GArray *parts, const Part *from, const Part *to,
                                 int version) {
    for (unsigned i = 0; i < parts->len; i++) {
        const Part *via = &g_array_index(parts, Part, i);
        if (via == from || via == to) continue;
        if (always_leads(from, via) && leads_only_in(via, to, version)) return true;
        if (leads_only_in(from, via, version) && always_leads(via, to)) return true;
    }
    return false;
}

/* Those that only `version` has. `without` is the other's router, which knows why not. */
static bool list_connections(const GArray *parts, int version, BnRouter *without,
                             GArray *connections, GError **error) {
    for (unsigned i = 0; i < parts->len; i++) {
        for (unsigned k = 0; k < parts->len; k++) {
            const Part *from = &g_array_index(parts, Part, i), *to = &g_array_index(parts, Part, k);
            if (!leads_only_in(from, to, version) || follows_from_another(parts, from, to, version))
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
    g_autoptr(GArray) found = find_parts(routers);
    g_autoptr(GArray) parts = follow_links(found, routers);
    return list_connections(parts, BEFORE, after, diff->lost.connections, error) &&
           list_connections(parts, AFTER, before, diff->gained.connections, error);
}
