/* How keys and brushes are spelled: all that editing knows of a dialect. Private to map/. */
#pragma once

#include "map/layout.h"

/* ---- write_key.c. Names and values are in the map's encoding. ---- */

/* The words as a key's name or value must be written, or NULL if they cannot be. Free with g_free.
 */
char *bn_spell_key_name(const BnMap *map, const char *name, GError **error);
char *bn_spell_key_value(const BnMap *map, const char *value, GError **error);

/* Whether `value` would be read back if it replaced that of `key`. */
bool bn_check_value_fits(const BnMap *map, const BnKey *key, const char *value, GError **error);

void bn_write_key(GString *text, const char *name, const char *value);
void bn_write_key_name(BnSplices *splices, const BnMap *map, const BnKey *key, const char *name);

/* Changes the key that counts, or adds one after the others. */
void bn_write_key_value(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                        const char *name, const char *value);

/* ---- write_brush.c ---- */

/* As above, for a texture's name. */
char *bn_spell_texture(const BnMap *map, const char *texture, GError **error);

/* The points run clockwise seen from outside. */
void bn_write_face(GString *text, const BnMap *map, const BnVec3 points[3], const char *texture);

/* A turn about the Z axis that takes X to `turn`, and then a move. */
typedef struct BnMotion {
    BnVec2 turn;
    BnVec3 offset;
} BnMotion;

static inline BnVec3 bn_motion_apply(BnMotion motion, BnVec3 point) {
    BnVec2 turned = bn_along2(bn_scale2(motion.turn, point.x), bn_left2(motion.turn), point.y);
    return bn_add3(bn_with_z(turned, point.z), motion.offset);
}

/* Replaces only the numbers that change. */
void bn_write_moved_face(BnSplices *splices, const BnMap *map, BnFace face, BnMotion motion);
