/* Parses entityDefs into a table by class, and follows their "inherit" keys. */
#include "map/game/entity_defs.h"

#include "map/game/script.h"

typedef struct Def {
    GArray *keys; /* BnKey */
    char *parent;
} Def;

struct BnEntityDefs {
    GHashTable *by_class;
    GStringChunk *strings;
};

static void free_def(void *data) {
    Def *def = data;
    g_array_unref(def->keys);
    g_free(def->parent);
    g_free(def);
}

BnEntityDefs *bn_entity_defs_new(void) {
    BnEntityDefs *defs = g_new(BnEntityDefs, 1);
    *defs = (BnEntityDefs){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_def),
                           g_string_chunk_new(4096)};
    return defs;
}

void bn_entity_defs_free(BnEntityDefs *defs) {
    g_hash_table_unref(defs->by_class);
    g_string_chunk_free(defs->strings);
    g_free(defs);
}

static const char *copy_string(BnEntityDefs *defs, BnScriptWord word) {
    return g_string_chunk_insert_len(defs->strings, word.at, (gssize)word.length);
}

static Def *read_def(BnEntityDefs *defs, BnScript *script) {
    Def *def = g_new0(Def, 1);
    def->keys = g_array_new(FALSE, FALSE, sizeof(BnKey));
    for (BnScriptWord name, value; bn_script_next_member(script, &name);) {
        /* Unquoted words are skipped. A stray one, as after a string that spans lines, would
         * otherwise swap all later names and values. */
        if (!name.quoted || !bn_script_next_member(script, &value)) continue;
        if (!bn_script_word_is(name, "inherit"))
            g_array_append_vals(
                def->keys,
                &(BnKey){.name = copy_string(defs, name), .value = copy_string(defs, value)}, 1);
        else if (!def->parent)
            def->parent = bn_script_word_name(value);
    }
    return def;
}

void bn_entity_defs_add(BnEntityDefs *defs, const BnText *text) {
    BnScript script = bn_script_of(text);
    for (BnScriptWord kind, name; bn_script_enter(&script, &kind, &name);) {
        g_autofree char *classname = bn_script_word_name(name);
        if (bn_script_word_is(kind, "entityDef") &&
            !g_hash_table_contains(defs->by_class, classname))
            g_hash_table_insert(defs->by_class, g_strdup(classname), read_def(defs, &script));
    }
}

static const Def *lookup(const BnEntityDefs *defs, const char *classname) {
    return defs && classname ? g_hash_table_lookup(defs->by_class, classname) : NULL;
}

const char *bn_entity_defs_parent(const BnEntityDefs *defs, const char *classname) {
    const Def *def = lookup(defs, classname);
    return def ? def->parent : NULL;
}

const BnKey *bn_entity_defs_key(const BnEntityDefs *defs, const char *classname, const char *name) {
    const Def *def = lookup(defs, classname);
    for (int i = 0; def && i < BN_MAX_ANCESTORS; i++, def = lookup(defs, def->parent)) {
        BnEntity entity = {.keys = (void *)def->keys->data, .n_keys = (int)def->keys->len};
        const BnKey *key = entity.n_keys ? bn_entity_key(&entity, name) : NULL;
        if (key) return key;
    }
    return NULL;
}

void bn_entity_defs_prepend(const BnEntityDefs *defs, const char *classname, GArray *keys) {
    const Def *def = lookup(defs, classname);
    for (int i = 0; def && i < BN_MAX_ANCESTORS; i++, def = lookup(defs, def->parent))
        g_array_prepend_vals(keys, def->keys->data, def->keys->len);
}
