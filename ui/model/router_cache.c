#include "ui/model/router_cache.h"

#include "plugin/agents.h"

enum { MOST_KEPT = 16 }; /* dragging a profile's slider asks for one after another */

typedef struct Entry {
    BnProfile profile;
    BnRouter *router;
} Entry;

struct BnRouters {
    GMutex lock;     /* held while one is made, so that none is made twice */
    GArray *entries; /* the last to be used comes last */
};

static void clear_entry(gpointer entry) {
    bn_router_unref(((Entry *)entry)->router);
}

BnRouters *bn_routers_new(void) {
    BnRouters *routers = g_new(BnRouters, 1);
    g_mutex_init(&routers->lock);
    routers->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(routers->entries, clear_entry);
    return routers;
}

void bn_routers_free(BnRouters *routers) {
    g_mutex_clear(&routers->lock);
    g_array_unref(routers->entries);
    g_free(routers);
}

static bool are_alike(const BnProfile *a, const BnProfile *b) {
    for (size_t i = 0; i < bn_profile_schema.count; i++) {
        g_autofree char *of_a = bn_property_text(&bn_profile_schema.properties[i], a);
        g_autofree char *of_b = bn_property_text(&bn_profile_schema.properties[i], b);
        if (!g_str_equal(of_a, of_b)) return false;
    }
    return true;
}

static BnRouter *take_out(GArray *entries, const BnProfile *profile) {
    for (guint i = entries->len; i-- > 0;) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (!are_alike(&entry->profile, profile)) continue;
        BnRouter *router = bn_router_ref(entry->router);
        g_array_remove_index(entries, i);
        return router;
    }
    return NULL;
}

BnRouter *bn_routers_get(BnRouters *routers, BnGround *ground, const BnProfile *profile,
                         const BnRouterOptions *options, GError **error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&routers->lock);
    BnRouter *router = take_out(routers->entries, profile);
    if (!router) router = bn_router_new(ground, profile, options, error);
    if (!router) return NULL;
    if (routers->entries->len == MOST_KEPT) g_array_remove_index(routers->entries, 0);
    g_array_append_vals(routers->entries, &(Entry){*profile, bn_router_ref(router)}, 1);
    return router;
}
