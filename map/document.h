/* A parsed map file: its entities, keys and brushes. A map is immutable and reference-counted, so a
 * reference is a snapshot that any thread may read. Every part records its span of the text, so
 * that an edit can replace those bytes and no others. */
#pragma once

#include <stdint.h>

#include "geom/sheet.h"
#include "map/io/text.h"

#define BN_MAP_MAX_BRUSHES 2000000
#define BN_MAP_MAX_NESTING 64

/* Identifies one entity or brush of a map, and stays the same through edits. Never 0. */
typedef uint32_t BnId;

typedef struct BnIds {
    const BnId *at;
    size_t count;
} BnIds;

/* Offsets into the map's text; `end` is one past the last byte. */
typedef struct BnSpan {
    uint32_t start, end;
} BnSpan;

/* The file's syntax. Several games may share one. */
typedef enum BnDialect {
    BN_DIALECT_QUAKE,
    BN_DIALECT_VALVE_220,
    BN_DIALECT_QUAKE_2,
    BN_DIALECT_QUAKE_3,
    BN_DIALECT_DOOM_3,
    BN_DIALECT_VMF,
} BnDialect;

typedef struct BnKey {
    const char *name, *value; /* raw bytes: pass them through bn_text_to_utf8 to show them */
    int line;
    BnSpan span; /* both strings, with their quotes */
} BnKey;

typedef struct BnFace {
    uint32_t texture; /* index into the map's textures */
    uint32_t start;   /* see bn_face_offset */
} BnFace;

/* The numbers that may end a face in Quake 2 and Quake 3. */
typedef struct BnFaceFlags {
    uint32_t contents, surface;
    bool given;
} BnFaceFlags;

/* A curved patch, or a displaced face. */
typedef struct BnBrushSheet {
    BnSheet sheet;
    uint32_t texture;
    bool passable; /* its own flags turn collision off */
} BnBrushSheet;

typedef enum BnSyntax {
    BN_SYNTAX_POINTS, /* three points and a texture to a face */
    BN_SYNTAX_BRUSH_DEF,
    BN_SYNTAX_BRUSH_DEF_3,
    BN_SYNTAX_PATCH, /* has one sheet and no plane */
    BN_SYNTAX_SOLID, /* VMF */
} BnSyntax;

/* Why a part of a brush could not be read. If no sheet is left, the brush is `omitted`. */
typedef enum BnFlaw {
    BN_FLAW_NONE,
    BN_FLAW_UNKNOWN_KIND,
    BN_FLAW_PATCH_SYNTAX,
    BN_FLAW_PATCH_SIZE,
    BN_FLAW_DISPLACEMENT_VALUES,
    BN_FLAW_DISPLACEMENT_CORNERS,
} BnFlaw;

/* A brush or a curved patch, in map coordinates even where the file uses its entity's. Its planes
 * may not enclose a volume: bn_hull_build checks that. */
typedef struct BnBrush {
    BnId id;
    int line;
    BnSpan span; /* from brace to brace, with the name of a VMF block but without `hidden` */
    const BnPlane *planes;
    const BnFace *faces;        /* one for each plane */
    const BnFaceFlags *flags;   /* one for each plane, or NULL if no face has them */
    const BnBrushSheet *sheets; /* if any, they collide and the planes do not */
    int n_planes;
    int16_t n_sheets;
    int16_t n_dropped; /* faces left out because their points are collinear */
    BnSyntax syntax;
    uint8_t flaw; /* BnFlaw */
    bool omitted; /* hidden or unreadable, and so left out of the game */
} BnBrush;

/* The offset of a face's first bracket; in VMF, of the name of its `side` block. */
static inline uint32_t bn_face_offset(const BnBrush *brush, int face) {
    return brush->span.start + brush->faces[face].start;
}

typedef struct BnEntity {
    BnId id;
    int line;
    BnSpan span;           /* as in BnBrush */
    const char *classname; /* in lower case; "" if it has none */
    const BnKey *keys;     /* in the file's order; names may repeat */
    const BnBrush *brushes;
    int n_keys, n_brushes;
    BnVec3 origin; /* zero unless `has_origin` */
    bool has_origin;
    bool omitted;    /* is hidden; or is, or lies in, a layer that is left out of the game */
    int parent;      /* index of its TrenchBroom group or layer, or -1 */
    int inserted_by; /* in an expanded map, index of the instance entity it came from, or -1 */
    /* Entities of two maps that share one have the same text, and their textures have the same
     * indices. That says nothing of those that an instance inserted. */
    uint64_t version;
} BnEntity;

typedef bool BnEntityFilter(const BnEntity *entity, const void *user);

typedef struct BnInstances BnInstances;   /* map/read/instances.h */
typedef struct BnReadRecord BnReadRecord; /* by which a later text is read incrementally */

/* How many bytes at the start and at the end of two texts are known to be the same. More may be. */
typedef struct BnSameEnds {
    size_t start, end;
} BnSameEnds;

typedef struct BnMap {
    const char *path;
    BnText text;
    BnDialect dialect;
    bool texture_axes;        /* faces have Valve's [ u ] [ v ], as they may in Quake 2 and 3 too */
    const char *editor_game;  /* from TrenchBroom's "// Game:" comment, or NULL */
    const BnEntity *entities; /* at least one */
    const BnEntity *world;    /* worldspawn, or the first entity if there is none */
    int n_entities, n_brushes;
    bool has_instance_class;     /* some entity is of a class that inserts another file */
    int n_flawed;                /* brushes that have a flaw */
    const char *const *textures; /* each name once, in lower case */
    int n_textures;
    BnId last_id; /* the highest ever used, in this map or those it was edited from */
    bool carved;  /* the world is rock, and rooms are cut out of it */
    const BnInstances *instances; /* NULL unless it comes from bn_map_expand_in */
    const BnReadRecord *record;
} BnMap;

/* The strings and geometry that one reading made. The maps that are edited from it share them. */
typedef struct BnMapStore {
    BnArena arena;
} BnMapStore;

/* An empty map for a reader to fill in. Takes `text`, or else keeps a reference to `owner`, which
 * holds its bytes. `arena` receives the map's own, which is freed with it. */
BnMap *bn_map_alloc(BnText text, GBytes *owner, BnArena **arena);

/* For a reader. Each gives the map a store, which lasts until no map has it. */
BnMapStore *bn_map_add_store(BnMap *map);
void bn_map_keep_store(BnMap *map, BnMapStore *store);

/* A shallow copy of `map`. Add `map`, and any other map that the copy comes to point into, to
 * `kept`, which holds a reference to each. `kept` and `arena` are freed with the copy. */
BnMap *bn_map_derive(const BnMap *map, GPtrArray **kept, BnArena **arena);

BnMap *bn_map_ref(BnMap *map);
void bn_map_unref(BnMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnMap, bn_map_unref)

/* The entity with this id, or the one that holds the brush with this id; NULL if there is neither.
 * `brush`, unless NULL, receives that brush or NULL. A linear search. */
const BnEntity *bn_map_find(const BnMap *map, BnId id, const BnBrush **brush);

/* Whether all that bears on the whole of a map is the same in both: the path, the dialect, the text
 * before the first entity, worldspawn's keys and the list of textures. */
bool bn_maps_have_same_header(const BnMap *a, const BnMap *b);

/* Whether they have the same entities in the same order, but for their brushes and origins. */
bool bn_maps_have_same_keys(const BnMap *a, const BnMap *b);

/* For messages: a sentence without its full stop. */
const char *bn_flaw_text(BnFlaw flaw);

/* The last key of this name in any letter case, as in the games, or NULL. */
const BnKey *bn_entity_key(const BnEntity *entity, const char *name);
const char *bn_entity_value(const BnEntity *entity, const char *name);

/* Whether the key holds a number other than 0. */
bool bn_entity_flag(const BnEntity *entity, const char *name);

/* 0 if the key is missing or not a number. */
unsigned bn_entity_spawnflags(const BnEntity *entity);
