/* A class of prop, as a [prop CLASS] section of game.ini describes it. */
#pragma once

#include "map/game/model_rules.h"

/* The class of props in every game; a game's configuration may name more. */
#define BN_PROP_CLASS "prop_model"

/* The collision shape of a prop's model. */
typedef enum BnPropShape {
    BN_PROP_ALIGNED, /* the axis-aligned box around the placed model */
    BN_PROP_TURNED,  /* the model's own box, turned with it */
    BN_PROP_MESH,    /* its triangles */
} BnPropShape;

/* Indexed by BnPropShape, and ending with NULL. */
extern const char *const bn_prop_shape_names[];

/* A class of point entity that shows a model. Each list of keys ends with NULL, and the first key
 * that an entity has counts. */
typedef struct BnPropClass {
    char *classname; /* a pattern */
    char **model_keys, **scale_keys, **angle_keys;
    char **clip_model_keys;                     /* name another model to collide with */
    char **mins_keys, **maxs_keys, **size_keys; /* give a box to collide with */
    BnPropShape shape;                          /* as the game collides with it */
    char **parent_keys;                         /* name the brush entity that it is part of */
    BnModelRules rules;
    bool is_from_trenchbroom; /* its angles are read as there; see bn_prop_class_in_map */
} BnPropClass;

/* NULL and an error if an entry is wrong. */
BnPropClass *bn_prop_class_read(const char *classname, const BnIni *ini,
                                const BnIniSection *section, GError **error);

/* Takes a BnPropClass. */
void bn_prop_class_free(void *data);
