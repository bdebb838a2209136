/* Writes our classes and keys as an FGD. Only Hammer++ can extend a class, and editors disagree on
 * which of two classes with one name wins, so our keys are inserted into a copy of the game's own
 * classes. */
#include "integrations/definitions/definitions.h"
#include "integrations/definitions/fgd_outline.h"
#include "integrations/merge/lines.h"

static const char *type_of(const BnDefinedKey *key, BnEditorDialect dialect) {
    bool is_old = dialect == BN_FOR_HAMMER_3;
    switch (key->type) {
    case BN_KEY_TYPE_CHOICE: return is_old ? "string" : "choices";
    case BN_KEY_TYPE_NUMBER: return is_old ? "string" : "float";
    case BN_KEY_TYPE_TEXT:
    case BN_KEY_TYPE_PLACEMENT: return "string";
    case BN_KEY_TYPE_TARGET: return "target_destination";
    case BN_KEY_TYPE_NAME: return "target_source";
    default: return dialect == BN_FOR_TRENCHBROOM ? "string" : "studio";
    }
}

static void append_choices(GString *text, const BnDefinedKey *key) {
    g_string_append(text, " =\n\t[\n\t\t\"\" : \"" BN_NO_CHOICE "\"\n");
    for (size_t i = 0; i < key->n_choices; i++) {
        g_autofree char *label = bn_choice_label(&key->choices[i]);
        g_string_append(text, "\t\t");
        bn_append_quoted(text, key->choices[i].value);
        g_string_append(text, " : ");
        bn_append_quoted(text, label);
        g_string_append_c(text, '\n');
    }
    g_string_append(text, "\t]");
}

static void append_key(GString *text, const BnDefinedKey *key, BnEditorDialect dialect) {
    g_string_append_printf(text, "\t%s(%s) : ", key->key, type_of(key, dialect));
    g_autoptr(GString) label = g_string_new(key->label);
    for (size_t i = 0; dialect == BN_FOR_HAMMER_3 && i < key->n_choices; i++)
        g_string_append_printf(label, "%s%s", i ? ", " : ": ", key->choices[i].value);
    bn_append_quoted(text, label->str);
    if (dialect != BN_FOR_HAMMER_3) {
        /* Without a default, Hammer would take 0. TrenchBroom would write an empty one. */
        g_string_append(text, dialect == BN_FOR_TRENCHBROOM ? " : : " : " : \"\" : ");
        bn_append_quoted(text, key->help);
        if (key->n_choices) append_choices(text, key);
    }
    g_string_append_c(text, '\n');
}

/* Skips the keys in `known`, which may be NULL. */
static void append_keys(GString *text, const GArray *keys, GHashTable *known,
                        BnEditorDialect dialect) {
    for (guint i = 0; keys && i < keys->len; i++) {
        const BnDefinedKey *key = &g_array_index(keys, BnDefinedKey, i);
        if (known && g_hash_table_contains(known, key->key)) continue;
        if (key->type == BN_KEY_TYPE_PLACEMENT && dialect != BN_FOR_TRENCHBROOM) continue;
        /* The game's class may be all on one line, but NetRadiant reads a key only at the start of
         * a line. */
        if (text->str[text->len - 1] != '\n') g_string_append_c(text, '\n');
        append_key(text, key, dialect);
    }
}

static void append_class(GString *text, const BnDefinedClass *class, BnEditorDialect dialect) {
    const int side = BN_MARKER_SIZE;
    g_string_append(text, class->has_brushes ? "\n@SolidClass" : "\n@PointClass");
    if (!class->has_brushes)
        g_string_append_printf(text, " size(%d %d %d, %d %d %d)", -side, -side, -side, side, side,
                               side);
    g_string_append(text, " color(0 158 115)");
    if (class->shows_model && dialect == BN_FOR_TRENCHBROOM)
        g_string_append_printf(text, " model(%s)", class->model_expression);
    else if (class->shows_model)
        g_string_append(text, " studio()");
    g_string_append_printf(text, " = %s : ", class->classname);
    bn_append_quoted(text, class->help);
    g_string_append(text, "\n[\n");
    append_keys(text, class->keys, NULL, dialect);
    g_string_append(text, "]\n");
}

static bool defines(const BnFgdOutline *outline, const char *classname) {
    for (guint i = 0; i < outline->classes->len; i++)
        if (g_str_equal(g_array_index(outline->classes, BnFgdClass, i).classname, classname))
            return true;
    return false;
}

char *bn_fgd_text(const BnDefinitions *definitions, BnEditorDialect dialect, const char *source,
                  GError **error) {
    g_autoptr(BnFgdOutline) outline = bn_fgd_outline_read(source, error);
    if (!outline || !bn_definitions_check_source(outline->text->str, source, error)) return NULL;
    GString *text = g_string_new("// " BN_DEFINITIONS_HEADING "\n");
    size_t copied = 0;
    for (guint i = 0; i < outline->classes->len; i++) {
        const BnFgdClass *class = &g_array_index(outline->classes, BnFgdClass, i);
        g_string_append_len(text, outline->text->str + copied, (gssize)(class->end - copied));
        copied = class->end;
        append_keys(text,
                    bn_definitions_keys_for(definitions, class->classname, class->has_brushes),
                    class->keys, dialect);
    }
    g_string_append(text, outline->text->str + copied);
    for (guint i = 0; i < definitions->classes->len; i++) {
        const BnDefinedClass *class = &g_array_index(definitions->classes, BnDefinedClass, i);
        if (!defines(outline, class->classname)) append_class(text, class, dialect);
    }
    bn_use_line_feeds(text);
    return g_string_free(text, FALSE);
}
