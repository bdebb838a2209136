/* Changes to a map, made by splicing its text: only what is edited changes, and every entity and
 * brush keeps its id. A map never changes, so each call gives the edit a new one.
 *
 * A call that fails gives a BN_INPUT_ERROR and leaves the edit as it was. Each call copies the
 * text, so pass many ids at once rather than one at a time. Text is given in UTF-8, or as the map
 * has it, and is written in the map's encoding. */
#pragma once

#include "map/edit/splice.h"
#include "map/game/game.h"

/* In a list of ids, entities and brushes may be in any order and mix. Ids that are not in the map
 * are ignored. */
#define BN_ONE_ID(id) ((BnIds){(const BnId[]){id}, 1})

/* A transaction: a series of changes that the history takes as one step. */
typedef struct BnEdit BnEdit;

BnEdit *bn_edit_new(BnMap *map);
void bn_edit_free(BnEdit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnEdit, bn_edit_free)

/* The map with every change so far. Borrowed until the next change. */
BnMap *bn_edit_map(const BnEdit *edit);

/* The change that all others are made of. */
bool bn_edit_splice(BnEdit *edit, const BnSplices *splices, GError **error);

/* Takes over the changes of `later`, which began from this edit's map. That is how several calls
 * succeed or fail as one. */
void bn_edit_append(BnEdit *edit, const BnEdit *later);

/* ---- Keys. A brush stands for its entity, and names match in any letter case. ---- */

/* A `value` of NULL removes the key, and its repeats. Quotes and line breaks are refused. */
bool bn_edit_set_key(BnEdit *edit, BnIds ids, const char *name, const char *value, GError **error);

/* Refused if one of the entities has both names. */
bool bn_edit_rename_key(BnEdit *edit, BnIds ids, const char *name, const char *new_name,
                        GError **error);

/* ---- Adding. Each returns the new id, or 0. ---- */

/* At the end of the map. With an `origin` it is a point entity; with NULL, give it brushes next. */
BnId bn_edit_add_entity(BnEdit *edit, const char *classname, const BnVec3 *origin, GError **error);

/* Refused if the box is flat. */
BnId bn_edit_add_box(BnEdit *edit, BnId entity, BnBox box, const char *texture, GError **error);

/* In Quake 2 and Quake 3 it is a face's flags that make it water or detail. */
BnId bn_edit_add_box_of_kind(BnEdit *edit, BnId entity, BnBox box, const char *texture,
                             BnNewKind kind, GError **error);

/* A convex solid with few faces, such as a box or a wedge. */
typedef struct BnSimpleSolid {
    BnPlane planes[6];
    int n_planes;
} BnSimpleSolid;

/* Their ids count up from the one returned. */
BnId bn_edit_add_solids(BnEdit *edit, BnId entity, const BnSimpleSolid *solids, size_t count,
                        const char *texture, BnNewKind kind, GError **error);

/* ---- Copying and removing. Here and below, worldspawn stands for its brushes. ---- */

/* A brush is copied within its entity. The ids of the copies, but not those of a copied entity's
 * brushes, are appended to `copies`, an array of BnId. */
bool bn_edit_duplicate(BnEdit *edit, BnIds ids, GArray *copies, GError **error);

/* An entity that loses its last brush goes too, unless it is worldspawn, a layer, or a group with
 * other members. */
bool bn_edit_delete(BnEdit *edit, BnIds ids, GError **error);

/* ---- Transforms ---- */

/* A rotation about the vertical line through `pivot`, and then a translation. */
typedef struct BnTransform {
    BnVec3 pivot;
    double degrees; /* counter-clockwise seen from above; quarter turns are exact */
    BnVec3 offset;
} BnTransform;

/* An entity's origin and direction follow if it, or every brush of it, is among `ids`. */
bool bn_edit_transform(BnEdit *edit, const BnGame *game, BnIds ids, BnTransform transform,
                       GError **error);

/* Stretches and moves what lies in the box `from` so that it fills `to`. Point entities only move.
 */
bool bn_edit_stretch(BnEdit *edit, BnIds ids, BnBox from, BnBox to, GError **error);

/* Multiplies the scale of the props among `ids`. */
bool bn_edit_scale_props(BnEdit *edit, const BnGame *game, BnIds ids, double factor,
                         GError **error);

/* Moves one of the brush's planes outwards. Refused if nothing would be left of the brush, or
 * if it is displaced. */
bool bn_edit_move_face(BnEdit *edit, BnId brush, int plane, double distance, GError **error);

/* ---- A new map ---- */

/* Makes the map name its game, so that it is never guessed. A game that is a folder is named by its
 * absolute path, since the map may yet be saved anywhere. */
bool bn_edit_name_game(BnEdit *edit, const BnGame *game, GError **error);

/* One room with a player's start in it: cut out of rock if `carved`, or else between six walls.
 * It names its game, and is in its dialect. `path` names it in messages, with ".vmf" for ".map" if
 * it is a VMF; no file is touched. */
BnMap *bn_map_new(const BnGame *game, bool carved, const char *path, GError **error);
