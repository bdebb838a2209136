/* A map file, as read. It never changes, so a reference is a snapshot that any thread may read.
 * Every part knows its bytes in the text, so that an edit need touch no others. */
#pragma once

#include <stdint.h>

#include "geom/sheet.h"
#include "map/io/text.h"

#define BN_MAP_MAX_BRUSHES 2000000
#define BN_MAP_MAX_NESTING 64

/* Names one entity or brush of a map, whatever its position. Never 0. */
typedef uint32_t BnId;

typedef struct BnIds {
    const BnId *at;
    size_t count;
} BnIds;

/* Offsets into the map's text; `end` is one past the last byte. */
typedef struct BnSpan {
    uint32_t start, end;
} BnSpan;

/* By syntax, which does not settle the game. */
typedef enum BnDialect {
    BN_DIALECT_QUAKE,
    BN_DIALECT_VALVE_220,
    BN_DIALECT_QUAKE_2,
    BN_DIALECT_QUAKE_3,
    BN_DIALECT_DOOM_3,
    BN_DIALECT_VMF,
} BnDialect;

typedef struct BnKey {
    const char *name, *value; /* bytes in no known encoding: show them through bn_text_to_utf8 */
    int line;
    BnSpan span; /* both strings, with their quotes */
} BnKey;

typedef struct BnFace {
    uint32_t texture; /* index into the map's textures */
    uint32_t start;   /* offset of its first bracket; in VMF, of the name of its `side` block */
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

/* What kept a part of a brush from being read. If no sheet is left, the brush is `omitted`. */
typedef enum BnFlaw {
    BN_FLAW_NONE,
    BN_FLAW_UNKNOWN_KIND,
    BN_FLAW_PATCH_SYNTAX,
    BN_FLAW_PATCH_SIZE,
    BN_FLAW_DISPLACEMENT_VALUES,
    BN_FLAW_DISPLACEMENT_CORNERS,
} BnFlaw;

/* A brush or a patch, in the map's coordinates however the file has it. Not known to be sound:
 * bn_hull_build tells. */
typedef struct BnBrush {
    BnId id;
    int line;
    BnSpan span; /* from brace to brace, with the name of a VMF block but without `hidden` */
    const BnPlane *planes;
    const BnFace *faces;        /* one for each plane */
    const BnFaceFlags *flags;   /* one for each plane, or NULL if no face has them */
    const BnBrushSheet *sheets; /* if there are any, only they are in the game */
    int n_planes;
    int16_t n_sheets;
    int16_t n_dropped; /* faces left out because their points are in line */
    BnSyntax syntax;
    uint8_t flaw; /* BnFlaw */
    bool omitted; /* hidden or unreadable, and so left out of the game */
} BnBrush;

typedef struct BnEntity {
    BnId id;
    int line;
    BnSpan span;           /* as that of a brush */
    const char *classname; /* in lower case; "" if it has none */
    const BnKey *keys;     /* in the file's order; names may repeat */
    const BnBrush *brushes;
    int n_keys, n_brushes;
    BnVec3 origin; /* zero unless `has_origin` */
    bool has_origin;
    bool omitted;    /* is hidden; or is, or lies in, a layer that is left out of the game */
    int parent;      /* index of its TrenchBroom group or layer, or -1 */
    int inserted_by; /* index of the instance that brought it into an expanded map, or -1 */
} BnEntity;

typedef struct BnInstances BnInstances; /* map/read/instances.h */

typedef struct BnMap {
    const char *path;
    BnText text;
    BnDialect dialect;
    bool texture_axes;        /* faces have Valve's [ u ] [ v ], as they may in Quake 2 and 3 too */
    const char *editor_game;  /* from TrenchBroom's "// Game:" comment, or NULL */
    const BnEntity *entities; /* at least one */
    const BnEntity *world;    /* worldspawn, or the first entity if there is none */
    int n_entities, n_brushes;
    int n_flawed;                /* brushes that have a flaw */
    const char *const *textures; /* each name once, in lower case */
    int n_textures;
    BnId last_id; /* no greater one was ever used, in this map or those it was edited from */
    bool carved;  /* the world is rock, and rooms are cut out of it */
    const BnInstances *instances; /* NULL but in an expanded map */
} BnMap;

/* For a reader to fill in: a map that holds only `text`, which it takes. `arena` receives the one
 * that is freed with it. */
BnMap *bn_map_alloc(BnText text, BnArena **arena);

/* A copy of `map` that shares all that it points to. Add `map`, and any other that it
 * comes to point into, to `kept`. That and `arena` are freed with the copy. */
BnMap *bn_map_derive(const BnMap *map, GPtrArray **kept, BnArena **arena);

BnMap *bn_map_ref(BnMap *map);
void bn_map_unref(BnMap *map);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnMap, bn_map_unref)

/* The entity with this id, or the one that holds the brush with this id; NULL if there is neither.
 * `brush`, unless NULL, receives that brush or NULL. Takes time in proportion to the map. */
const BnEntity *bn_map_find(const BnMap *map, BnId id, const BnBrush **brush);

/* A sentence without its full stop. */
const char *bn_flaw_text(BnFlaw flaw);

/* The last key of this name in any letter case, as in the games, or NULL. */
const BnKey *bn_entity_key(const BnEntity *entity, const char *name);
const char *bn_entity_value(const BnEntity *entity, const char *name);

/* Whether the key holds a number other than 0. */
bool bn_entity_flag(const BnEntity *entity, const char *name);

/* 0 if it has none that can be read. */
unsigned bn_entity_spawnflags(const BnEntity *entity);
