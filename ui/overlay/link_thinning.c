/* Greedy thinning: takes the links from shortest to longest, and skips one if a similar link is
 * already kept nearby. A spatial hash finds the neighbours. */
#include "ui/overlay/link_thinning.h"

/* u. Two links of one kind are similar if both their starts and their ends are this near,
 * horizontally and vertically. */
#define SPACING 128.0
#define HEIGHT_SPACING 40.0

enum { MAX_NEARBY = 2 }; /* jumps, or drops, kept that start near each other, wherever they end */

static bool is_jump_or_drop(const BnLink *link) {
    return link->kind == BN_LINK_JUMP || link->kind == BN_LINK_DROP;
}

static bool are_near(BnVec3 a, BnVec3 b) {
    return bn_distance2(bn_xy(a), bn_xy(b)) < SPACING && fabs(a.z - b.z) < HEIGHT_SPACING;
}

/* The key of the grid square that is `east` and `north` of the one in which the link starts.
 * Collisions are harmless. */
static gpointer square_key(const BnLink *link, int east, int north) {
    guint x = (guint)((int)floor(link->from.x / SPACING) + east);
    guint y = (guint)((int)floor(link->from.y / SPACING) + north);
    return GUINT_TO_POINTER(x << 16 ^ y);
}

static bool is_redundant(GHashTable *grid, const BnLink *link) {
    int n_neighbours = 0;
    for (int i = 0; i < 9; i++) {
        const GPtrArray *kept = g_hash_table_lookup(grid, square_key(link, i % 3 - 1, i / 3 - 1));
        for (guint k = 0; kept && k < kept->len; k++) {
            const BnLink *other = kept->pdata[k];
            if (other->kind != link->kind || !are_near(other->from, link->from)) continue;
            if (are_near(other->to, link->to) ||
                (is_jump_or_drop(link) && ++n_neighbours == MAX_NEARBY))
                return true;
        }
    }
    return false;
}

static void add_to_grid(GHashTable *grid, const BnLink *link) {
    gpointer key = square_key(link, 0, 0);
    if (!g_hash_table_contains(grid, key)) g_hash_table_insert(grid, key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(grid, key), (gpointer)link);
}

static double span_of(gconstpointer slot) {
    const BnLink *link = *(const BnLink *const *)slot;
    return round(bn_distance2(bn_xy(link->from), bn_xy(link->to)));
}

static int by_span(gconstpointer a, gconstpointer b) {
    return (span_of(a) > span_of(b)) - (span_of(a) < span_of(b));
}

GPtrArray *bn_thinned_links(const BnRouter *router) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (int i = 0; i < bn_router_n_links(router); i++)
        g_ptr_array_add(all, (gpointer)bn_router_link(router, i));
    g_ptr_array_sort(all, by_span);
    g_autoptr(GHashTable) grid =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const BnLink *link = all->pdata[i];
        if (link->kind != BN_LINK_CUSTOM && is_redundant(grid, link)) continue;
        add_to_grid(grid, link);
        g_ptr_array_add(kept, all->pdata[i]);
    }
    return kept;
}
