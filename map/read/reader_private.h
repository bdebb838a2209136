/* The state of reading one map, and the stages that share it. */
#pragma once

#include "geom/hull.h"
#include "map/frame.h"
#include "map/read/reuse_private.h"
#include "map/read/scanner.h"

/* Syntax seen so far, from which the dialect is detected. */
typedef struct BnDialectHints {
    double version; /* of Doom 3's first line, or 0 */
    bool vmf, doom_3, patch, brush_def, face_flags;
} BnDialectHints;

/* A cache of the names that faces had lately, as they were written. */
typedef struct BnRecentTexture {
    BnToken name;
    uint32_t index;
} BnRecentTexture;

enum { BN_N_RECENT_TEXTURES = 256 };

struct BnReader {
    BnScanner scanner;
    BnMap *map;
    BnMapStore *store;
    BnArena *arena;  /* the store's, for what a later map may share */
    BnArena *tables; /* the map's own, for all that holds an id, a line or an offset */
    BnReuse reuse;
    uint64_t next_version; /* of an entity */
    BnIds ids;             /* as for bn_map_from_text */
    guint n_ids_given;
    BnDialectHints hints;

    BN_LIST(BnEntity) entities;
    BN_LIST(const char *) textures;
    GHashTable *texture_indices; /* name to index + 1 */
    GString *texture_name;
    BnRecentTexture recent_textures[BN_N_RECENT_TEXTURES]; /* by a hash of a few letters */
    BnToken last_alignment; /* a cache too: the last one that was too short to hold flags */

    /* The entity and the brush being read: copied into the map once their size is known. */
    BnArena scratch;
    BN_LIST(BnKey) keys;
    BN_LIST(BnBrush) brushes;
    BnPlane planes[BN_HULL_MAX_PLANES];
    BnFace faces[BN_HULL_MAX_PLANES];
    BnFaceFlags flags[BN_HULL_MAX_PLANES]; /* only if `has_flags` */
    bool has_flags;
    BN_LIST(BnVec3) points; /* of a patch */
    GError *patch_error;    /* not a local, which would leak if an arena ran out of memory */
};

/* dialect.c. Skips what comes before the first entity. If the file is not a map, the error says
 * what it is. */
bool bn_read_preamble(BnReader *reader);
void bn_detect_dialect(BnReader *reader);

/* entity.c and brush.c. Each reads one, from its opening brace. */
bool bn_read_entity(BnReader *reader);
bool bn_read_brush(BnReader *reader);

/* reader.c. An entity is begun, given keys and brushes, and ended after its last byte. */
BnEntity bn_reader_begin_entity(BnReader *reader, uint32_t start, int line);
void bn_reader_add_key(BnReader *reader, BnKey key, BnToken name, BnToken value);
bool bn_reader_end_entity(BnReader *reader, BnEntity *entity);

/* Likewise for a brush and its faces. A face without a `plane` is dropped. */
bool bn_reader_begin_brush(BnReader *reader, BnBrush *brush, uint32_t start, int line);
bool bn_reader_add_face(BnReader *reader, BnBrush *brush, const BnPlane *plane, BnToken texture,
                        uint32_t start);
void bn_reader_end_brush(BnReader *reader, BnBrush *brush);
uint32_t bn_reader_texture(BnReader *reader, BnToken token);

static inline BnId bn_reader_next_id(BnReader *reader) {
    guint index = reader->n_ids_given++;
    BnId id = index < reader->ids.count ? reader->ids.at[index] : index + 1;
    reader->map->last_id = MAX(reader->map->last_id, id);
    return id;
}

/* `valid` is set to false if the points are collinear. */
bool bn_read_three_points(BnReader *reader, BnPlane *plane, bool *valid);

/* alignment.c. Reads all that follows a face's texture: `n_before` numbers and then perhaps flags.
 * Valve's axes are recognised by their brackets. */
BnFaceFlags bn_read_alignment(BnReader *reader, int n_before);

/* patch.c. Reads from after the opening brace to after the closing one. */
bool bn_read_patch(BnReader *reader, BnBrush *brush, bool has_subdivisions);

/* doom3.c. Transforms brushes into map coordinates, and completes the names of materials. */
bool bn_finish_doom_3(BnReader *reader);

/* vmf.c */
bool bn_read_vmf(BnReader *reader);

/* A `dispinfo` block. Its sheet can be built only once all the faces of its solid are known. */
typedef struct BnDisplacement {
    int face;
    int size;            /* points to a side; 0 if the block is malformed */
    const BnVec3 *moves; /* of each point, from where it lies on the flat face */
    BnVec3 start;
    bool passable;
} BnDisplacement;

/* displacement.c */
bool bn_read_displacement(BnReader *reader, int depth, BnDisplacement *displacement);

/* Builds the sheets of a brush whose faces are still in the reader's buffers. */
bool bn_build_displacements(BnReader *reader, BnBrush *brush, const BnDisplacement *displacements,
                            int count);

/* layers.c. Sets `parent` and `omitted`. */
bool bn_link_layers(BnEntity *entities, int count, const char *path, GError **error);

/* A copy that ends with a NUL and lives as long as the map. */
static inline char *bn_reader_strndup(BnReader *reader, const char *text, size_t length) {
    char *kept = memcpy(BN_NEW(reader->arena, char, length + 1), text, length);
    kept[length] = '\0';
    return kept;
}

static inline bool bn_reader_fail_limit(BnReader *reader, int line, const char *cause) {
    return bn_input_fail(reader->scanner.error, BN_INPUT_ERROR_LIMIT, reader->scanner.path, line,
                         "%s", cause);
}

static inline bool bn_reader_check_point(BnReader *reader, BnVec3 point, int line) {
    return bn_is_within_limit(point) || bn_reader_fail_limit(reader, line, BN_TOO_FAR_TEXT);
}

static inline bool bn_read_point(BnReader *reader, BnVec3 *point) {
    BnScanner *scanner = &reader->scanner;
    return bn_scan_point(scanner, point) && bn_reader_check_point(reader, *point, scanner->line);
}
