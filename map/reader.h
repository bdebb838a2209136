/* The state of reading one map, and its stages. Private to map/. */
#pragma once

#include "geom/hull.h"
#include "map/document.h"
#include "map/scanner.h"

typedef struct BnReader {
    BnScanner scanner;
    BnMap *map;
    BnArena *arena;    /* the map's own */
    const GArray *ids; /* to give out in the text's order, or NULL to count from 1 */
    guint n_ids_given;

    BN_LIST(BnEntity) entities;
    BN_LIST(const char *) textures;
    GHashTable *texture_indices; /* name to index + 1 */
    GString *texture_name;
    BnToken last_texture; /* most faces repeat the one before */
    uint32_t last_texture_index;

    /* The entity and the brush being read: copied into the map once their size is known. */
    BnArena scratch;
    BN_LIST(BnKey) keys;
    BN_LIST(BnBrush) brushes;
    BnPlane planes[BN_HULL_MAX_PLANES];
    BnFace faces[BN_HULL_MAX_PLANES];
} BnReader;

/* document.c. Takes `text`. `ids` are as in BnReader. */
BnMap *bn_map_from_text(BnText text, const char *path, const GArray *ids, GError **error);
BnId bn_reader_next_id(BnReader *reader);

/* dialect.c. Each fails, saying what the file is, unless a Quake-family reader can go on. */
bool bn_check_file_dialect(BnScanner *scanner);
bool bn_check_brush_dialect(BnScanner *scanner);

/* read_entity.c */
bool bn_read_entity(BnReader *reader);

/* read_brush.c */
bool bn_read_brush(BnReader *reader, BnBrush *brush);

/* layers.c. Sets `parent` and `omitted`. */
bool bn_link_layers(BnEntity *entities, int count, const char *path, GError **error);

/* A copy that ends with a NUL and lives as long as the map. */
static inline char *bn_reader_keep(BnReader *reader, const char *text, size_t length) {
    char *kept = memcpy(BN_NEW(reader->arena, char, length + 1), text, length);
    kept[length] = '\0';
    return kept;
}

static inline bool bn_reader_fail_limit(BnReader *reader, int line, const char *cause) {
    return bn_input_fail(reader->scanner.error, BN_INPUT_ERROR_LIMIT, reader->scanner.path, line,
                         "%s", cause);
}

static inline bool bn_reader_check_point(BnReader *reader, BnVec3 point, int line) {
    double furthest = bn_max(fabs(point.x), bn_max(fabs(point.y), fabs(point.z)));
    return furthest <= BN_MAX_COORDINATE ||
           bn_reader_fail_limit(reader, line, "a coordinate is past the limit of ±1,000,000");
}
