/* Reads the keys that say how models are loaded, and restates their axes, which are in terms of the
 * file, in terms of what our readers give. */
#include "map/game/model_rules.h"

#include <string.h>

#include "map/game/game.h"
#include "map/io/values.h"

static const char *const format_names[] = {"obj", "gltf", "ase", "lwo",    "md2", "md3",
                                           "md5", "iqm",  "mdl", "studio", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(format_names) == BN_N_MODEL_FORMATS);

enum { AXES, PITCH, UNIT };
static const char *const keys[] = {"axes", "pitch", "unit", NULL};

const char *bn_model_format_name(BnModelFormat format) {
    return format == BN_MODEL_UNKNOWN ? NULL : format_names[format - 1];
}

BnModelFormat bn_model_format_named(const char *name) {
    for (int i = 0; name && format_names[i]; i++)
        if (g_str_equal(name, format_names[i])) return (BnModelFormat)(i + 1);
    return BN_MODEL_UNKNOWN;
}

static bool is_y_up(BnModelFormat format) {
    return format == BN_MODEL_OBJ || format == BN_MODEL_GLTF;
}

/* What the readers in props/ make of a point of the file. */
static BnVec3 as_read(BnModelFormat format, BnVec3 point) {
    if (is_y_up(format)) return (BnVec3){point.x, -point.z, point.y};
    return format == BN_MODEL_LWO ? (BnVec3){point.x, point.z, point.y} : point;
}

static bool has_turn(const BnModelRules *rules, BnModelFormat format) {
    return bn_length3(rules->turns[format][0]) > 0;
}

static bool add_axes(BnModelRules *rules, BnModelFormat only, const char *value) {
    BnVec3 axes[3];
    if (!bn_axes_parse(value, axes)) return false;
    for (BnModelFormat format = 0; format < BN_N_MODEL_FORMATS; format++) {
        if (has_turn(rules, format) || !(only ? format == only : is_y_up(format))) continue;
        for (int i = 0; i < 3; i++) rules->turns[format][i] = as_read(format, axes[i]);
    }
    return true;
}

static bool add_pitch(BnModelRules *rules, BnModelFormat only, const char *value) {
    bool is_up = bn_text_is(value, "up");
    if (!is_up && !bn_text_is(value, "down")) return false;
    for (BnModelFormat format = 0; format < BN_N_MODEL_FORMATS; format++)
        if (!rules->pitches[format] && (!only || format == only))
            rules->pitches[format] = is_up ? BN_PITCH_UP : BN_PITCH_DOWN;
    return true;
}

static bool add_unit(BnModelRules *rules, const char *value) {
    double unit = BN_UNIT_OF_EXPORT;
    if (!bn_text_is(value, "export") && !(bn_parse_number(value, &unit) && unit > 0)) return false;
    if (rules->unit == 0) rules->unit = unit;
    return true;
}

bool bn_model_rules_take(const char *key) {
    g_autofree char *start = g_ascii_strdown(key, (gssize)strcspn(key, "."));
    return g_strv_contains(keys, start);
}

bool bn_model_rules_add(BnModelRules *rules, const BnIni *ini, const BnIniEntry *entry,
                        GError **error) {
    static const char *const takes[] = {"each of x, y and z once, as in \"z x y\"",
                                        "\"down\" or \"up\"",
                                        "a number above 0 or \"export\", for all formats"};
    g_auto(GStrv) parts = g_strsplit(entry->key, ".", 2);
    int key = bn_ini_choose(*parts ? *parts : "", keys, "key", ini->path, entry->line, error);
    if (key < 0) return false;
    BnModelFormat only = BN_MODEL_UNKNOWN;
    if (parts[1]) {
        int index = bn_ini_choose(parts[1], format_names, "format", ini->path, entry->line, error);
        if (index < 0) return false;
        only = (BnModelFormat)(index + 1);
    }
    bool is_valid = key == AXES    ? add_axes(rules, only, entry->value)
                    : key == PITCH ? add_pitch(rules, only, entry->value)
                                   : !only && add_unit(rules, entry->value);
    return is_valid || bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                                     "\"%s\" takes %s", keys[key], takes[key]);
}

void bn_model_rules_complete(BnModelRules *rules, const BnModelRules *fallback) {
    for (BnModelFormat format = 0; format < BN_N_MODEL_FORMATS; format++) {
        if (!has_turn(rules, format))
            memcpy(rules->turns[format], fallback->turns[format], sizeof rules->turns[format]);
        if (!rules->pitches[format]) rules->pitches[format] = fallback->pitches[format];
    }
    if (rules->unit == 0) rules->unit = fallback->unit;
}

/* Assimp makes each format that it reads Y-up, and LoadAssimpModel.cpp then puts (x, y, z) at
 * (z, x, y), except for Half-Life's models. Only LoadMdlModel.cpp asks for an inverted pitch. */
BnModelRules bn_model_rules_of_trenchbroom(void) {
    static const char *const axes[BN_N_MODEL_FORMATS] = {
        [BN_MODEL_OBJ] = "z x y",  [BN_MODEL_GLTF] = "z x y", [BN_MODEL_LWO] = "-z x y",
        [BN_MODEL_MD5] = "-y x z", [BN_MODEL_IQM] = "-y x z",
    };
    BnModelRules rules = {.pitches[BN_MODEL_MDL] = BN_PITCH_UP};
    add_pitch(&rules, BN_MODEL_UNKNOWN, "down");
    for (BnModelFormat format = BN_MODEL_UNKNOWN + 1; format < BN_N_MODEL_FORMATS; format++)
        add_axes(&rules, format, axes[format] ? axes[format] : "x y z");
    return rules;
}
