#include "map/document.h"

#include "map/instance_private.h"
#include "map/reader.h"

typedef struct OwnedMap {
    BnMap map;
    BnArena arena; /* all that the map points to, but for its text */
    GPtrArray
        *kept; /* if it is derived: the maps that it points into, one of which owns its text */
} OwnedMap;

static const BnEntity *find_world(const BnMap *map) {
    for (int i = 0; i < map->n_entities; i++)
        if (g_str_equal(map->entities[i].classname, "worldspawn")) return &map->entities[i];
    return map->entities;
}

static bool read_quake_family(BnReader *reader) {
    do {
        if (!bn_read_entity(reader)) return false;
    } while (bn_scan_peek(&reader->scanner));
    return true;
}

static bool read_entities(BnReader *reader) {
    if (!bn_read_opening(reader)) return false;
    if (!(reader->signs.vmf ? bn_read_vmf(reader) : read_quake_family(reader))) return false;

    BnMap *map = reader->map;
    map->entities = reader->entities.at;
    map->n_entities = reader->entities.count;
    map->textures = reader->textures.at;
    map->n_textures = reader->textures.count;
    map->world = find_world(map);
    bn_settle_dialect(reader);
    if (map->dialect == BN_DIALECT_DOOM_3 && !bn_finish_doom_3(reader)) return false;
    const char *world = bn_entity_value(map->world, "_world");
    map->carved = world && bn_text_is(world, "solid");
    return bn_link_layers(reader->entities.at, map->n_entities, map->path, reader->scanner.error);
}

static bool read_within_memory(BnReader *reader) {
    jmp_buf out_of_memory;
    reader->arena->on_failure = reader->scratch.on_failure = &out_of_memory;
    GError **error = reader->scanner.error;
    bool read = false;
    if (setjmp(out_of_memory)) {
        reader->scanner.error = error; /* a stage may have had its own */
        read = bn_reader_fail_limit(reader, reader->scanner.line, "memory ran out");
    } else {
        const char *path = reader->scanner.path;
        reader->map->path = bn_reader_keep(reader, path, strlen(path));
        read = read_entities(reader);
    }
    reader->arena->on_failure = reader->scratch.on_failure = NULL;
    return read;
}

BnId bn_reader_next_id(BnReader *reader) {
    guint index = reader->n_ids_given++;
    BnId id = index < reader->ids.count ? reader->ids.at[index] : index + 1;
    reader->map->last_id = MAX(reader->map->last_id, id);
    return id;
}

BnMap *bn_map_from_text(BnText text, const char *path, BnIds ids, GError **error) {
    OwnedMap *owned = g_atomic_rc_box_new0(OwnedMap);
    owned->map.text = text;
    g_autofree BnReader *reader = g_new0(BnReader, 1);
    reader->scanner = bn_scanner_start(&owned->map.text, path, error);
    reader->map = &owned->map;
    reader->arena = &owned->arena;
    reader->ids = ids;
    reader->texture_indices = g_hash_table_new(g_str_hash, g_str_equal);
    reader->texture_name = g_string_new(NULL);
    bool read = read_within_memory(reader);
    g_clear_error(&reader->patch_error);
    g_string_free(reader->texture_name, TRUE);
    g_hash_table_unref(reader->texture_indices);
    bn_arena_free(&reader->scratch);
    if (read) return &owned->map;
    bn_map_unref(&owned->map);
    return NULL;
}

BnMap *bn_map_read(const char *path, GError **error) {
    BnText text;
    return bn_text_read(path, &text, error) ? bn_map_from_text(text, path, (BnIds){0}, error)
                                            : NULL;
}

BnMap *bn_map_parse(const char *bytes, size_t size, const char *path, GError **error) {
    g_return_val_if_fail(size <= BN_TEXT_MAX_SIZE, NULL);
    char *copy = g_try_malloc(size + 1);
    if (copy)
        return bn_map_from_text(bn_text_take(memcpy(copy, bytes, size), size), path, (BnIds){0},
                                error);
    bn_input_fail(error, BN_INPUT_ERROR_LIMIT, path, 0, "memory ran out");
    return NULL;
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
    else
        bn_text_clear(&owned->map.text);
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

/* Most names differ at once, and a call to g_ascii_strcasecmp for each would show in a build. */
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
