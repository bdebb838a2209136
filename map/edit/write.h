/* Writes keys, entities and brushes in each dialect's syntax. The edits themselves know nothing
 * else of it. */
#pragma once

#include "base/atomic_file.h"
#include "geom/hull.h"
#include "map/edit/formatting.h"
#include "map/frame.h"
#include "map/game/game.h"

/* ---- write_key.c. Names and values are in the map's encoding. ---- */

/* A key's name or value in the map's encoding, or NULL if the format cannot hold it. Free with
 * g_free. */
char *bn_encode_key_name(const BnMap *map, const char *name, GError **error);
char *bn_encode_key_value(const BnMap *map, const char *value, GError **error);

/* Whether `value` would be read back if it replaced that of `key`. */
bool bn_check_value_fits(const BnMap *map, const BnKey *key, const char *value, GError **error);

/* Within the quotes. */
BnSpan bn_key_value_span(const BnMap *map, const BnKey *key);

void bn_write_key_name(BnSplices *splices, const BnMap *map, const BnKey *key, const char *name);

/* Changes the last key of this name, or adds one after the others. */
void bn_write_key_value(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                        const char *name, const char *value);

/* ---- write_entity.c ---- */

/* The highest serial numbers in use. A new or copied object takes the next. */
typedef struct BnSerials {
    gint64 group; /* TrenchBroom's "_tb_id" */
    gint64 name;  /* at the end of a name in Doom 3 */
    gint64 block; /* a VMF's "id" */
} BnSerials;

BnSerials bn_serials_of(const BnMap *map);

/* The span of an entity or brush, widened in a VMF to the "hidden" block around it. */
BnSpan bn_whole_span(const BnMap *map, BnSpan span);

/* The spans after which a new entity, and a new brush of an entity, are inserted. */
BnSpan bn_last_entity(const BnMap *map);
BnSpan bn_last_member(const BnMap *map, const BnEntity *entity);

/* `origin` may be NULL. */
void bn_write_entity(BnLines *lines, const BnMap *map, const char *classname, const BnVec3 *origin);

/* Gives a copy of the entity new group numbers, names and block ids, which must be unique. */
void bn_write_unique_serials(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                             BnSerials *serials);

/* Doom 3 finds an entity's brushes by a "model" key that equals its name. These keep that true: for
 * an entity that is about to get its first brush, and for one that is about to be renamed. */
void bn_write_own_model(BnSplices *splices, const BnMap *map, const BnEntity *entity);
void bn_write_renamed_model(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                            const char *name);

/* ---- write_brush.c ---- */

/* As bn_encode_key_value, for a texture's name. */
char *bn_encode_texture(const BnMap *map, const char *texture, GError **error);

typedef struct BnNewFace {
    BnPlane plane;
    BnVec3 points[3]; /* clockwise seen from outside */
} BnNewFace;

typedef struct BnFaceSurface {
    const char *texture;
    BnFaceFlags flags; /* if given, they count instead of the brush's kind */
} BnFaceSurface;

typedef struct BnNewBrush {
    const BnNewFace *faces;
    int n_faces;
    const char *texture;
    BnNewKind kind;
    gint64 *last_block; /* counts a VMF's ids; may be NULL if the splices add no other block */
    BnSpan after;       /* from bn_last_member, which is slow in a VMF; or zero, to have it found */
    const BnFaceSurface *surfaces; /* one for each face; or NULL, and all have `texture` */
} BnNewBrush;

static inline BnFaceSurface bn_new_surface(const BnNewBrush *brush, int face) {
    return brush->surfaces ? brush->surfaces[face] : (BnFaceSurface){.texture = brush->texture};
}

/* After the entity's other members, in the syntax of the brushes around it. */
void bn_write_brush(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                    const BnNewBrush *brush);

/* After the other faces of a brush, and in their syntax.  */
void bn_write_added_face(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                         const BnBrush *brush, const BnNewFace *face, BnFaceSurface surface,
                         gint64 *last_block);

/* Whether the text of a brush of `source` can stand among the entity's brushes as it is. */
bool bn_brush_text_suits(const BnMap *map, const BnEntity *entity, const BnMap *source,
                         const BnBrush *brush);

/* ---- faces.c ---- */

/* The faces of the solid that the planes enclose. `faces` has space for all the planes, and so has
 * `indices`, which may be NULL, and gets the index of each face's plane. */
BnHullFault bn_new_faces(const BnPlane *planes, int n_planes, BnNewFace *faces, int *indices,
                         int *n_faces);

BnSpan bn_face_span(const BnMap *map, const BnBrush *brush, int face);

/* Without any quotes. */
BnSpan bn_face_texture_span(const BnMap *map, const BnBrush *brush, int face);

/* In its own letter case. Free with g_free. */
char *bn_face_texture(const BnMap *map, const BnBrush *brush, int face);

/* The first byte of what follows the texture's name. Not for a VMF. */
char bn_after_texture(const BnMap *map, const BnBrush *brush, int face);

/* ---- write_transform.c. Each replaces only the numbers that change. ---- */

static inline BnFrame bn_frame_translation(BnVec3 offset) {
    BnFrame motion = BN_FRAME_IDENTITY;
    motion.origin = offset;
    return motion;
}

/* What a motion does to texture axes: they turn with it, but are never stretched. */
BnFrame bn_texture_motion(BnFrame motion);

static inline BnFrame bn_frame_rotation(BnFrame motion) {
    motion.origin = (BnVec3){0, 0, 0};
    return motion;
}

/* `from` is the brush's entity, and `to` is its entity as it will be after the edit. */
void bn_write_moved_brush(BnSplices *splices, const BnMap *map, const BnBrush *brush,
                          BnFrame motion, const BnEntity *from, const BnEntity *to);
void bn_write_moved_face(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                         const BnBrush *brush, int plane, BnVec3 offset);
