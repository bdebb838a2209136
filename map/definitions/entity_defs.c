/* Keeps definitions in a table by class. Parses entityDefs, and follows their "inherit" keys. */
#include "map/definitions/entity_defs.h"

#include "map/definitions/script.h"

/* The limit on a chain of entityDefs, which may be cyclic. */
enum { MAX_ANCESTORS = 32 };

typedef struct Def {
    GArray *keys;         /* BnKey */
    char *parent;         /* of an entityDef, whose inheritance is followed when it is asked for */
    GPtrArray *ancestors; /* of any other */
    BnBox box;
    const char *model;
    BnClassHelp help; /* has no name in an entityDef */
} Def;

struct BnEntityDefs {
    GHashTable *by_class;
    GStringChunk *strings;
    GPtrArray *faults;
};

static void free_def(void *data) {
    Def *def = data;
    g_array_unref(def->keys);
    g_ptr_array_unref(def->ancestors);
    g_free(def->parent);
    g_free(def);
}

BnEntityDefs *bn_entity_defs_new(void) {
    BnEntityDefs *defs = g_new(BnEntityDefs, 1);
    *defs = (BnEntityDefs){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_def),
                           g_string_chunk_new(4096), g_ptr_array_new_with_free_func(g_free)};
    return defs;
}

void bn_entity_defs_free(BnEntityDefs *defs) {
    g_hash_table_unref(defs->by_class);
    g_string_chunk_free(defs->strings);
    g_ptr_array_unref(defs->faults);
    g_free(defs);
}

static const char *copy_string(BnEntityDefs *defs, BnScriptWord word) {
    return g_string_chunk_insert_len(defs->strings, word.at, (gssize)word.length);
}

static Def *def_new(void) {
    Def *def = g_new(Def, 1);
    *def = (Def){.keys = g_array_new(FALSE, FALSE, sizeof(BnKey)),
                 .ancestors = g_ptr_array_new_with_free_func(g_free),
                 .box = BN_BOX_EMPTY};
    return def;
}

static Def *read_def(BnEntityDefs *defs, BnScript *script) {
    Def *def = def_new();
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

static void add_key(BnEntityDefs *defs, Def *def, const char *name, const char *value) {
    BnKey key = {.name = g_string_chunk_insert_const(defs->strings, name),
                 .value = g_string_chunk_insert_const(defs->strings, value)};
    g_array_append_val(def->keys, key);
}

static const char *keep(BnEntityDefs *defs, const char *text) {
    return text ? g_string_chunk_insert_const(defs->strings, text) : NULL;
}

void bn_entity_defs_define(BnEntityDefs *defs, const char *classname, const BnEntityDef *given) {
    if (g_hash_table_contains(defs->by_class, classname)) return;
    Def *def = def_new();
    def->box = given->box;
    def->model = keep(defs, given->model);
    def->help = (BnClassHelp){keep(defs, given->help.name), keep(defs, given->help.description),
                              .has_brushes = given->help.has_brushes};
    for (int i = 0; i < BN_N_SPAWNFLAGS; i++) def->help.flags[i] = keep(defs, given->help.flags[i]);
    for (unsigned i = 0; i < given->ancestors->len; i++)
        g_ptr_array_add(def->ancestors, g_ascii_strdown(given->ancestors->pdata[i], -1));
    for (unsigned i = 0; given->keys && i < given->keys->len; i++) {
        const BnKey *key = &g_array_index(given->keys, BnKey, i);
        add_key(defs, def, key->name, key->value);
    }
    g_hash_table_insert(defs->by_class, g_strdup(classname), def);
}

void bn_entity_defs_key_models(BnEntityDefs *defs, BnModelKeyFor *key_for, void *user) {
    GHashTableIter classes;
    g_hash_table_iter_init(&classes, defs->by_class);
    for (void *classname, *value; g_hash_table_iter_next(&classes, &classname, &value);) {
        Def *def = value;
        const char *key = def->model ? key_for(classname, user) : NULL;
        if (key) add_key(defs, def, key, def->model);
    }
}

void bn_entity_defs_add_fault(BnEntityDefs *defs, const char *message) {
    g_ptr_array_add(defs->faults, g_strdup(message));
}

const char *bn_entity_defs_fault(const BnEntityDefs *defs, unsigned index) {
    return defs && index < defs->faults->len ? defs->faults->pdata[index] : NULL;
}

static const Def *lookup(const BnEntityDefs *defs, const char *classname) {
    return defs && classname ? g_hash_table_lookup(defs->by_class, classname) : NULL;
}

const char *bn_entity_defs_ancestor(const BnEntityDefs *defs, const char *classname, int index) {
    const Def *def = lookup(defs, classname);
    if (def && index < (int)def->ancestors->len) return def->ancestors->pdata[index];
    if (index >= MAX_ANCESTORS) return NULL;
    for (; def && index > 0; index--) def = lookup(defs, def->parent);
    return def ? def->parent : NULL;
}

BnBox bn_entity_defs_box(const BnEntityDefs *defs, const char *classname) {
    const Def *def = lookup(defs, classname);
    return def ? def->box : BN_BOX_EMPTY;
}

const BnKey *bn_entity_defs_key(const BnEntityDefs *defs, const char *classname, const char *name) {
    const Def *def = lookup(defs, classname);
    for (int i = 0; def && i < MAX_ANCESTORS; i++, def = lookup(defs, def->parent)) {
        BnEntity entity = {.keys = (void *)def->keys->data, .n_keys = (int)def->keys->len};
        const BnKey *key = entity.n_keys ? bn_entity_key(&entity, name) : NULL;
        if (key) return key;
    }
    return NULL;
}

/* An entityDef is for editors if it has "editor_mins", which is "?" for a class of brushes. */
GArray *bn_entity_defs_help(const BnEntityDefs *defs) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(BnClassHelp));
    if (!defs) return all;
    GHashTableIter classes;
    g_hash_table_iter_init(&classes, defs->by_class);
    for (void *classname, *def; g_hash_table_iter_next(&classes, &classname, &def);) {
        BnClassHelp help = ((const Def *)def)->help;
        const BnKey *corner = bn_entity_defs_key(defs, classname, "editor_mins");
        const BnKey *usage = bn_entity_defs_key(defs, classname, "editor_usage");
        if (!help.name && corner)
            help = (BnClassHelp){classname, usage ? usage->value : NULL,
                                 .has_brushes = bn_text_is(corner->value, "?")};
        if (help.name) g_array_append_val(all, help);
    }
    return all;
}

void bn_entity_defs_prepend(const BnEntityDefs *defs, const char *classname, GArray *keys) {
    const Def *def = lookup(defs, classname);
    for (int i = 0; def && i < MAX_ANCESTORS; i++, def = lookup(defs, def->parent))
        g_array_prepend_vals(keys, def->keys->data, def->keys->len);
}
