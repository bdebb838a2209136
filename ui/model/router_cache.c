/* A small least-recently-used cache of routers, keyed by profile, under one lock. */
#include "ui/model/router_cache.h"

#include "plugin/config/agents.h"

enum { CAPACITY = 16 }; /* dragging a profile's slider asks for many routers in a row */

typedef struct Entry {
    BnProfile profile;
    BnRouter *router;
} Entry;

struct BnRouterCache {
    GMutex lock;     /* held while a router is made, so that none is made twice */
    GArray *entries; /* the most recently used comes last */
};

static void clear_entry(gpointer entry) {
    bn_router_unref(((Entry *)entry)->router);
}

BnRouterCache *bn_router_cache_new(void) {
    BnRouterCache *cache = g_new(BnRouterCache, 1);
    g_mutex_init(&cache->lock);
    cache->entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(cache->entries, clear_entry);
    return cache;
}

void bn_router_cache_free(BnRouterCache *cache) {
    g_mutex_clear(&cache->lock);
    g_array_unref(cache->entries);
    g_free(cache);
}

static bool profiles_equal(const BnProfile *a, const BnProfile *b) {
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
        if (!profiles_equal(&entry->profile, profile)) continue;
        BnRouter *router = bn_router_ref(entry->router);
        g_array_remove_index(entries, i);
        return router;
    }
    return NULL;
}

BnRouter *bn_router_cache_get(BnRouterCache *cache, BnGround *ground, const BnProfile *profile,
                              const BnRouterOptions *options, GError **error) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&cache->lock);
    BnRouter *router = take_out(cache->entries, profile);
    if (!router) router = bn_router_new(ground, profile, options, error);
    if (!router) return NULL;
    if (cache->entries->len == CAPACITY) g_array_remove_index(cache->entries, 0);
    g_array_append_vals(cache->entries, &(Entry){*profile, bn_router_ref(router)}, 1);
    return router;
}
