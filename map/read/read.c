/* Runs the stages of reading a map: the preamble, the entities, detecting the dialect, and linking
 * layers. */
#include "map/read/read.h"

#include <stdatomic.h>

#include "map/read/reader_private.h"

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
    if (!bn_read_preamble(reader)) return false;
    bn_reuse_begin(reader);
    if (!(reader->hints.vmf ? bn_read_vmf(reader) : read_quake_family(reader))) return false;
    bn_reuse_end(reader);

    BnMap *map = reader->map;
    map->entities = reader->entities.at;
    map->n_entities = reader->entities.count;
    map->textures = reader->textures.at;
    map->n_textures = reader->textures.count;
    map->world = find_world(map);
    bn_detect_dialect(reader);
    if (map->dialect == BN_DIALECT_DOOM_3 && !bn_finish_doom_3(reader)) return false;
    const char *world = bn_entity_value(map->world, "_world");
    map->carved = world && bn_text_is(world, "solid");
    return bn_reuse_layers(reader) ||
           bn_link_layers(reader->entities.at, map->n_entities, map->path, reader->scanner.error);
}

typedef struct Reading {
    BnReader *reader;
    bool done;
} Reading;

static void read_map(void *context) {
    Reading *reading = context;
    BnReader *reader = reading->reader;
    const char *path = reader->scanner.path;
    reader->map->path = bn_reader_strndup(reader, path, strlen(path));
    reading->done = read_entities(reader);
}

static bool read_within_memory(BnReader *reader) {
    GError **error = reader->scanner.error;
    Reading reading = {reader, false};
    if (bn_arena_try(read_map, &reading)) return reading.done;
    reader->scanner.error = error; /* a stage may have had its own */
    return bn_reader_fail_limit(reader, reader->scanner.line, "memory ran out");
}

/* Takes `map`, which has only its text, and `tables`, its arena. */
static BnMap *read_text(BnMap *map, BnArena *tables, const char *path, BnIds ids,
                        BnEarlierMap earlier, GError **error) {
    static atomic_uint_fast32_t n_readings;
    g_autofree BnReader *reader = g_new0(BnReader, 1);
    reader->map = map;
    reader->tables = tables;
    reader->store = bn_map_add_store(reader->map);
    reader->arena = &reader->store->arena;
    reader->reuse.earlier = earlier.map;
    BnReadRecord *record = &reader->reuse.record;
    record->reading = ++n_readings;
    record->earlier_reading = earlier.map ? earlier.map->record->reading : 0;
    record->same = earlier.map ? earlier.same : (BnSameEnds){0};
    reader->next_version = record->reading << 32;
    reader->scanner = bn_scanner_start(&reader->map->text, path, error);
    reader->ids = ids;
    reader->texture_indices = g_hash_table_new(g_str_hash, g_str_equal);
    reader->texture_name = g_string_new(NULL);
    bool read = read_within_memory(reader);
    g_clear_error(&reader->patch_error);
    g_string_free(reader->texture_name, TRUE);
    g_hash_table_unref(reader->texture_indices);
    bn_arena_free(&reader->scratch);
    if (read) return reader->map;
    bn_map_unref(reader->map);
    return NULL;
}

BnMap *bn_map_from_text(BnText text, const char *path, BnIds ids, BnEarlierMap earlier,
                        GError **error) {
    BnArena *tables = NULL;
    BnMap *map = bn_map_alloc(text, NULL, &tables);
    return read_text(map, tables, path, ids, earlier, error);
}

BnMap *bn_map_read(const char *path, GError **error) {
    BnText text;
    if (!bn_text_read(path, &text, error)) return NULL;
    return bn_map_from_text(text, path, (BnIds){0}, (BnEarlierMap){0}, error);
}

BnMap *bn_map_parse(const char *bytes, size_t size, const char *path, GError **error) {
    g_return_val_if_fail(size <= BN_TEXT_MAX_SIZE, NULL);
    char *copy = g_try_malloc(size + 1);
    if (copy)
        return bn_map_from_text(bn_text_take(memcpy(copy, bytes, size), size), path, (BnIds){0},
                                (BnEarlierMap){0}, error);
    bn_input_fail(error, BN_INPUT_ERROR_LIMIT, path, 0, "memory ran out");
    return NULL;
}

BnMap *bn_map_parse_after(BnEarlierMap earlier, GBytes *text, const char *path, GError **error) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    g_return_val_if_fail(size <= BN_TEXT_MAX_SIZE, NULL);
    BnText borrowed;
    if (!size || !bn_text_borrow(bytes, size, &borrowed))
        return bn_map_parse(size ? bytes : "", size, path, error);
    BnArena *tables = NULL;
    BnMap *map = bn_map_alloc(borrowed, text, &tables);
    return read_text(map, tables, path, (BnIds){0}, earlier, error);
}

BnSameEnds bn_maps_same_ends(const BnMap *a, const BnMap *b) {
    const BnReadRecord *one = a->record, *other = b->record;
    if (one == other) return (BnSameEnds){a->text.size, a->text.size};
    if (one->earlier_reading == other->reading) return one->same;
    if (other->earlier_reading == one->reading) return other->same;
    if (one->earlier_reading != other->earlier_reading) return (BnSameEnds){0};
    return (BnSameEnds){MIN(one->same.start, other->same.start),
                        MIN(one->same.end, other->same.end)};
}
