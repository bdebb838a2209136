/* A least-recently-used list of routers, keyed by profile and options. */
#include "navigator/router/cache.h"

#include "navigator/router/router_private.h"

enum { DEFAULT_CAPACITY = 16 }; /* dragging a profile's slider asks for many routers in a row */

/* Reference counted, since it may be dropped while its router is being made. */
typedef struct Entry {
    BnProfile profile;
    BnRouterOptions options;
    GMutex lock;      /* guards the rest; held while a router is made, so that none is made twice */
    BnRouter *router; /* NULL until one has been made */
    const BnGround *ground; /* which `router` keeps alive */
} Entry;

struct BnRouterCache {
    GMutex lock;
    GQueue entries; /* the most recently used comes first */
    int capacity;
};

static void clear_entry(void *data) {
    Entry *entry = data;
    bn_router_unref(entry->router);
    g_mutex_clear(&entry->lock);
}

static void unref_entry(void *entry) {
    g_atomic_rc_box_release_full(entry, clear_entry);
}

BnRouterCache *bn_router_cache_new(void) {
    BnRouterCache *cache = g_atomic_rc_box_new0(BnRouterCache);
    g_mutex_init(&cache->lock);
    cache->capacity = DEFAULT_CAPACITY;
    return cache;
}

BnRouterCache *bn_router_cache_ref(BnRouterCache *cache) {
    return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
    BnRouterCache *cache = data;
    g_queue_clear_full(&cache->entries, unref_entry);
    g_mutex_clear(&cache->lock);
}

void bn_router_cache_unref(BnRouterCache *cache) {
    if (cache) g_atomic_rc_box_release_full(cache, clear_cache);
}

static void trim(BnRouterCache *cache) {
    while ((int)cache->entries.length > cache->capacity)
        unref_entry(g_queue_pop_tail(&cache->entries));
}

void bn_router_cache_set_capacity(BnRouterCache *cache, int capacity) {
    g_mutex_lock(&cache->lock);
    cache->capacity = capacity;
    trim(cache);
    g_mutex_unlock(&cache->lock);
}

static bool is_for(const Entry *entry, const BnProfile *profile, const BnRouterOptions *options) {
    const BnRouterOptions *own = &entry->options;
    return bn_profiles_equal(&entry->profile, profile) && own->link_cost == options->link_cost &&
           own->threads == options->threads && own->max_search_nodes == options->max_search_nodes &&
           own->max_route_length == options->max_route_length;
}

static Entry *take_out(GQueue *entries, const BnProfile *profile, const BnRouterOptions *options) {
    for (GList *link = entries->head; link; link = link->next) {
        Entry *entry = link->data;
        if (!is_for(entry, profile, options)) continue;
        g_queue_delete_link(entries, link);
        return entry;
    }
    return NULL;
}

/* A new reference. */
static Entry *entry_for(BnRouterCache *cache, const BnProfile *profile,
                        const BnRouterOptions *options) {
    g_mutex_lock(&cache->lock);
    Entry *entry = take_out(&cache->entries, profile, options);
    if (!entry) {
        entry = g_atomic_rc_box_new(Entry);
        *entry = (Entry){.profile = *profile, .options = *options};
        g_mutex_init(&entry->lock);
    }
    g_queue_push_head(&cache->entries, g_atomic_rc_box_acquire(entry));
    trim(cache);
    g_mutex_unlock(&cache->lock);
    return entry;
}

static bool bring_up_to_date(Entry *entry, BnGround *ground, const BnRouterOptions *options,
                             GError **error) {
    if (entry->ground == ground) return true;
    BnRouter *router = entry->router
                           ? bn_router_update(entry->router, ground, options->cancel, error)
                           : bn_router_new_to_keep(ground, &entry->profile, options, error);
    if (!router) return false;
    bn_router_unref(entry->router);
    entry->router = router;
    entry->ground = ground;
    return true;
}

BnRouter *bn_router_cache_get(BnRouterCache *cache, BnGround *ground, const BnProfile *profile,
                              const BnRouterOptions *options, GError **error) {
    Entry *entry = entry_for(cache, profile, options);
    g_mutex_lock(&entry->lock);
    BnRouter *router =
        bring_up_to_date(entry, ground, options, error) ? bn_router_ref(entry->router) : NULL;
    g_mutex_unlock(&entry->lock);
    unref_entry(entry);
    return router;
}
