/* A least-recently-used (LRU) cache with a limit in bytes: a hash table and a queue under one
 * mutex. A miss is looked up in the disk cache, and new entries are passed on to it. */
#include "navigator/cache/cache.h"

#include "navigator/cache/disk.h"
#include "navigator/cache/lookup.h"

typedef struct Slot {
    GList link; /* in the queue; its data is the slot */
    BnEntry *entry;
    size_t size;
} Slot;

struct BnCache {
    GMutex lock;
    GHashTable *slots; /* by their entry's key */
    GQueue by_use;     /* the most recently used first */
    size_t size, max_size;
    BnDisk *disk; /* may be NULL */
};

static guint hash_key(const void *key) {
    return (guint)((const BnHash *)key)->low;
}

static gboolean keys_equal(const void *a, const void *b) {
    return bn_hashes_equal(*(const BnHash *)a, *(const BnHash *)b);
}

static void free_slot(void *slot) {
    bn_entry_unref(((Slot *)slot)->entry);
    g_free(slot);
}

BnCache *bn_cache_new(size_t max_bytes) {
    BnCache *cache = g_atomic_rc_box_new0(BnCache);
    g_mutex_init(&cache->lock);
    cache->slots = g_hash_table_new_full(hash_key, keys_equal, NULL, free_slot);
    cache->max_size = max_bytes;
    return cache;
}

BnCache *bn_cache_ref(BnCache *cache) {
    return g_atomic_rc_box_acquire(cache);
}

static void clear_cache(void *data) {
    BnCache *cache = data;
    bn_disk_unref(cache->disk);
    g_hash_table_unref(cache->slots);
    g_mutex_clear(&cache->lock);
}

void bn_cache_unref(BnCache *cache) {
    if (cache) g_atomic_rc_box_release_full(cache, clear_cache);
}

static BnEntry *find_in_memory(BnCache *cache, BnHash key) {
    g_mutex_lock(&cache->lock);
    Slot *slot = g_hash_table_lookup(cache->slots, &key);
    BnEntry *entry = slot ? g_atomic_rc_box_acquire(slot->entry) : NULL;
    if (slot) {
        g_queue_unlink(&cache->by_use, &slot->link);
        g_queue_push_head_link(&cache->by_use, &slot->link);
    }
    g_mutex_unlock(&cache->lock);
    return entry;
}

static void drop(BnCache *cache, Slot *slot) {
    g_queue_unlink(&cache->by_use, &slot->link);
    cache->size -= slot->size;
    g_hash_table_remove(cache->slots, &slot->entry->key);
}

static void drop_excess(BnCache *cache) {
    while (cache->size > cache->max_size) drop(cache, cache->by_use.tail->data);
}

static void put_in_memory(BnCache *cache, BnEntry *entry) {
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){{.data = slot},
                   g_atomic_rc_box_acquire(entry),
                   sizeof *slot + sizeof *entry + bn_arena_size(&entry->arena)};
    g_mutex_lock(&cache->lock);
    Slot *earlier = g_hash_table_lookup(cache->slots, &entry->key);
    if (earlier) drop(cache, earlier);
    g_queue_push_head_link(&cache->by_use, &slot->link);
    cache->size += slot->size;
    g_hash_table_insert(cache->slots, &entry->key, slot);
    drop_excess(cache);
    g_mutex_unlock(&cache->lock);
}

/* A new reference, or NULL. */
static BnDisk *disk_of(BnCache *cache) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&cache->lock);
    return cache->disk ? bn_disk_ref(cache->disk) : NULL;
}

BnEntry *bn_cache_find(BnCache *cache, BnHash key) {
    if (!cache) return NULL;
    BnEntry *entry = find_in_memory(cache, key);
    if (entry) return entry;
    g_autoptr(BnDisk) disk = disk_of(cache);
    entry = disk ? bn_disk_find(disk, key) : NULL;
    if (entry) put_in_memory(cache, entry);
    return entry;
}

void bn_cache_put(BnCache *cache, BnEntry *entry) {
    if (!cache) return;
    put_in_memory(cache, entry);
    g_autoptr(BnDisk) disk = disk_of(cache);
    if (disk) bn_disk_put(disk, entry);
}

void bn_cache_configure(BnCache *cache, size_t max_bytes, const BnDiskOptions *disk) {
    BnDisk *earlier = NULL;
    g_mutex_lock(&cache->lock);
    cache->max_size = max_bytes;
    drop_excess(cache);
    if (!disk || !cache->disk || !bn_disk_has_options(cache->disk, disk)) {
        earlier = cache->disk;
        cache->disk = disk ? bn_disk_new(disk) : NULL;
    }
    g_mutex_unlock(&cache->lock);
    bn_disk_unref(earlier); /* outside the lock, since it may write */
}

void bn_cache_flush(BnCache *cache) {
    g_autoptr(BnDisk) disk = cache ? disk_of(cache) : NULL;
    if (disk) bn_disk_flush(disk);
}
