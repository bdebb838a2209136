/* Reads a [prop CLASS] section of game.ini. */
#include "map/game/prop_class.h"

#include "map/io/text.h"
#include "map/io/values.h"

const char *const bn_prop_shape_names[] = {
    [BN_PROP_ALIGNED] = "aligned", [BN_PROP_TURNED] = "turned", [BN_PROP_MESH] = "mesh", NULL};

static bool set_prop_key(BnPropClass *prop, const BnIni *ini, const BnIniEntry *entry,
                         GError **error) {
    static const char *const keys[] = {"model", "scale", "angles", "clip_model", "mins",
                                       "maxs",  "size",  "parent", "box",        "axes",
                                       "unit",  "pitch", NULL};
    char ***lists[] = {&prop->model_keys,      &prop->scale_keys, &prop->angle_keys,
                       &prop->clip_model_keys, &prop->mins_keys,  &prop->maxs_keys,
                       &prop->size_keys,       &prop->parent_keys};
    if (bn_model_rules_take(entry->key)) return bn_model_rules_add(&prop->rules, ini, entry, error);
    int key = bn_ini_choose_key(ini, entry, keys, error);
    if (key < 0) return false;
    if (key < (int)G_N_ELEMENTS(lists)) {
        g_strfreev(*lists[key]);
        *lists[key] = bn_text_words(entry->value);
        return true;
    }
    int choice =
        bn_ini_choose(entry->value, bn_prop_shape_names, keys[key], ini->path, entry->line, error);
    prop->shape = (BnPropShape)MAX(choice, 0);
    return choice >= 0;
}

void bn_prop_class_free(void *data) {
    BnPropClass *prop = data;
    g_free(prop->classname);
    g_strfreev(prop->model_keys);
    g_strfreev(prop->scale_keys);
    g_strfreev(prop->angle_keys);
    g_strfreev(prop->clip_model_keys);
    g_strfreev(prop->mins_keys);
    g_strfreev(prop->maxs_keys);
    g_strfreev(prop->size_keys);
    g_strfreev(prop->parent_keys);
    g_free(prop);
}

BnPropClass *bn_prop_class_read(const char *classname, const BnIni *ini,
                                const BnIniSection *section, GError **error) {
    BnPropClass *prop = g_new(BnPropClass, 1);
    *prop = (BnPropClass){.classname = g_strchug(g_ascii_strdown(classname, -1)),
                          .model_keys = bn_text_words("model"),
                          .scale_keys = bn_text_words("scale"),
                          .angle_keys = bn_text_words("angles angle")};
    for (unsigned i = 0; i < section->entries->len; i++) {
        if (set_prop_key(prop, ini, bn_ini_entry(section, i), error)) continue;
        bn_prop_class_free(prop);
        return NULL;
    }
    return prop;
}
