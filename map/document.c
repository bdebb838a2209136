/* Allocates and frees maps, and looks up their entities and keys. */
#include "map/document.h"

typedef struct OwnedMap {
    BnMap map;
    BnArena arena;      /* this and the stores hold all that the map points to, except its text */
    GBytes *text_owner; /* or NULL */
    GHashTable *stores; /* a set; NULL in a derived map */
    GPtrArray
        *kept; /* only in a derived map: the maps it points into, one of which owns its text */
} OwnedMap;

static void clear_store(void *store) {
    bn_arena_free(&((BnMapStore *)store)->arena);
}

static void unref_store(void *store) {
    g_atomic_rc_box_release_full(store, clear_store);
}

BnMapStore *bn_map_add_store(BnMap *map) {
    BnMapStore *store = g_atomic_rc_box_new0(BnMapStore);
    g_hash_table_add(((OwnedMap *)map)->stores, store);
    return store;
}

void bn_map_keep_store(BnMap *map, BnMapStore *store) {
    GHashTable *stores = ((OwnedMap *)map)->stores;
    if (!g_hash_table_contains(stores, store))
        g_hash_table_add(stores, g_atomic_rc_box_acquire(store));
}

BnMap *bn_map_alloc(BnText text, GBytes *owner, BnArena **arena) {
    OwnedMap *owned = g_atomic_rc_box_new0(OwnedMap);
    owned->map.text = text;
    owned->text_owner = owner ? g_bytes_ref(owner) : NULL;
    owned->stores = g_hash_table_new_full(NULL, NULL, unref_store, NULL);
    *arena = &owned->arena;
    return &owned->map;
}

BnMap *bn_map_derive(const BnMap *map, GPtrArray **kept, BnArena **arena) {
    OwnedMap *owned = g_atomic_rc_box_new0(OwnedMap);
    owned->map = *map;
    *kept = owned->kept = g_ptr_array_new_with_free_func((GDestroyNotify)bn_map_unref);
    *arena = &owned->arena;
    return &owned->map;
}

BnMap *bn_map_ref(BnMap *map) {
    return g_atomic_rc_box_acquire(map);
}

static void clear_map(void *data) {
    OwnedMap *owned = data;
    if (owned->kept)
        g_ptr_array_unref(owned->kept);
    else if (owned->text_owner)
        g_bytes_unref(owned->text_owner);
    else
        bn_text_clear(&owned->map.text);
    g_clear_pointer(&owned->stores, g_hash_table_unref);
    bn_arena_free(&owned->arena);
}

void bn_map_unref(BnMap *map) {
    g_atomic_rc_box_release_full(map, clear_map);
}

const BnEntity *bn_map_find(const BnMap *map, BnId id, const BnBrush **brush) {
    if (brush) *brush = NULL;
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity->id == id) return entity;
        for (int j = 0; j < entity->n_brushes; j++) {
            if (entity->brushes[j].id != id) continue;
            if (brush) *brush = &entity->brushes[j];
            return entity;
        }
    }
    return NULL;
}

/* Whatever the value of `except`, which may be NULL. */
static bool same_keys(const BnEntity *a, const BnEntity *b, const char *except) {
    bool same = a->n_keys == b->n_keys && g_str_equal(a->classname, b->classname);
    for (int i = 0; same && i < a->n_keys; i++)
        same = g_str_equal(a->keys[i].name, b->keys[i].name) &&
               (g_str_equal(a->keys[i].value, b->keys[i].value) ||
                g_strcmp0(a->keys[i].name, except) == 0);
    return same;
}

bool bn_maps_have_same_keys(const BnMap *a, const BnMap *b) {
    bool same = a->n_entities == b->n_entities;
    for (int i = 0; same && i < a->n_entities; i++)
        same = a->entities[i].version == b->entities[i].version ||
               same_keys(&a->entities[i], &b->entities[i], "origin");
    return same;
}

bool bn_maps_have_same_header(const BnMap *a, const BnMap *b) {
    uint32_t preamble = a->entities->span.start;
    bool same = g_str_equal(a->path, b->path) && a->dialect == b->dialect &&
                preamble == b->entities->span.start &&
                memcmp(a->text.bytes, b->text.bytes, preamble) == 0 &&
                same_keys(a->world, b->world, NULL) && a->n_textures == b->n_textures;
    for (int i = 0; same && i < a->n_textures; i++)
        same = g_str_equal(a->textures[i], b->textures[i]);
    return same;
}

const char *bn_flaw_text(BnFlaw flaw) {
    static const char *const texts[] = {
        [BN_FLAW_NONE] = "the brush has no flaw",
        [BN_FLAW_UNKNOWN_KIND] = "the primitive is of a kind that is not supported",
        [BN_FLAW_PATCH_SYNTAX] = "the patch's points are not numbers in brackets, in equal rows",
        [BN_FLAW_PATCH_SIZE] = "the patch's sizes must be odd, at least 3, and those of its grid",
        [BN_FLAW_DISPLACEMENT_VALUES] =
            "a displacement needs a power from 1 to 4, a start position, and rows to match",
        [BN_FLAW_DISPLACEMENT_CORNERS] = "a displacement's face does not have four corners",
    };
    return texts[flaw];
}

/* Inlined: most names differ in their first byte, and calling g_ascii_strcasecmp for each key slows
 * a build measurably. */
static bool same_in_any_case(const char *a, const char *b) {
    for (; *a == *b || bn_lower(*a) == bn_lower(*b); a++, b++)
        if (!*a) return true;
    return false;
}

const BnKey *bn_entity_key(const BnEntity *entity, const char *name) {
    for (int i = entity->n_keys - 1; i >= 0; i--)
        if (same_in_any_case(entity->keys[i].name, name)) return &entity->keys[i];
    return NULL;
}

const char *bn_entity_value(const BnEntity *entity, const char *name) {
    const BnKey *key = bn_entity_key(entity, name);
    return key ? key->value : NULL;
}

bool bn_entity_flag(const BnEntity *entity, const char *name) {
    const char *value = bn_entity_value(entity, name);
    double number = 0;
    return value && bn_parse_number(value, &number) && number != 0;
}

unsigned bn_entity_spawnflags(const BnEntity *entity) {
    const char *value = bn_entity_value(entity, "spawnflags");
    double flags = 0;
    return value && bn_parse_number(value, &flags) ? (unsigned)bn_clamp(flags, 0, G_MAXINT) : 0;
}
