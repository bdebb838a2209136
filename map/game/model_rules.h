/* How a game loads a model's file: its axes, its unit and the sign of its pitch. These are the keys
 * of [models] in game.ini, which a [prop CLASS] may have too. */
#pragma once

#include "geom/vec.h"
#include "map/io/ini_file.h"

typedef enum BnModelFormat {
    BN_MODEL_UNKNOWN,
    BN_MODEL_OBJ,
    BN_MODEL_GLTF,
    BN_MODEL_ASE,
    BN_MODEL_LWO,
    BN_MODEL_MD2,
    BN_MODEL_MD3,
    BN_MODEL_MD5,
    BN_MODEL_IQM,
    BN_MODEL_MDL,    /* Quake's */
    BN_MODEL_STUDIO, /* Valve's MDL */
    BN_N_MODEL_FORMATS,
} BnModelFormat;

/* As game.ini names it; NULL for BN_MODEL_UNKNOWN. */
const char *bn_model_format_name(BnModelFormat format);

/* `name` may be NULL. */
BnModelFormat bn_model_format_named(const char *name);

typedef enum BnPitch { BN_PITCH_UNSET, BN_PITCH_DOWN, BN_PITCH_UP } BnPitch;

/* Stands for the inverse of the game's export scale, in place of a unit. */
#define BN_UNIT_OF_EXPORT (-1.0)

/* Zero is "not set" throughout. */
typedef struct BnModelRules {
    /* Coordinate i of a point p is dot(turns[format][i], p), where p is as our reader gives it. */
    BnVec3 turns[BN_N_MODEL_FORMATS][3];
    BnPitch pitches[BN_N_MODEL_FORMATS]; /* where a positive pitch tips the model's front */
    double unit;                         /* u */
} BnModelRules;

/* Whether the key is "axes", "pitch" or "unit", with or without a format after a dot. */
bool bn_model_rules_take(const char *key);

/* Adds an entry, unless an earlier one has set the same thing. */
bool bn_model_rules_add(BnModelRules *rules, const BnIni *ini, const BnIniEntry *entry,
                        GError **error);

/* Takes from `fallback` whatever `rules` leaves unset. */
void bn_model_rules_complete(BnModelRules *rules, const BnModelRules *fallback);

/* As TrenchBroom draws each format, since 2025.3. It has no unit of its own. */
BnModelRules bn_model_rules_of_trenchbroom(void);
