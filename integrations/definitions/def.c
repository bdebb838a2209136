/* Writes our entity classes as Doom 3 entityDefs, with the editor_ keys that DarkRadiant reads. */
#include "integrations/definitions/definitions.h"

static void append_pair(GString *text, const char *key, const char *value) {
    g_string_append_printf(text, "\t\"%s\" ", key);
    bn_append_quoted(text, value);
    g_string_append_c(text, '\n');
}

static void append_key(GString *text, const BnDefinedKey *key) {
    static const char *const types[] = {[BN_KEY_TYPE_CHOICE] = "var",
                                        [BN_KEY_TYPE_NUMBER] = "float",
                                        [BN_KEY_TYPE_TEXT] = "var",
                                        [BN_KEY_TYPE_TARGET] = "var",
                                        [BN_KEY_TYPE_MODEL] = "model"};
    /* Every entity has a `name`. */
    if (key->type == BN_KEY_TYPE_NAME || key->type == BN_KEY_TYPE_PLACEMENT) return;
    g_autofree char *name = g_strdup_printf("editor_%s %s", types[key->type], key->key);
    g_autoptr(GString) help = g_string_new(key->help);
    for (size_t i = 0; i < key->n_choices; i++)
        g_string_append_printf(help, "%s%s", i ? ", " : " One of: ", key->choices[i].value);
    append_pair(text, name, help->str);
}

static void append_class(GString *text, const BnDefinedClass *class) {
    g_string_append_printf(text, "\nentityDef %s {\n", class->classname);
    append_pair(text, "editor_usage", class->help);
    append_pair(text, "editor_displayFolder", BN_NAVIGATION_SECTION);
    append_pair(text, "editor_color", "0 0.62 0.45");
    g_autofree char *low =
        g_strdup_printf("%d %d %d", -BN_MARKER_SIZE, -BN_MARKER_SIZE, -BN_MARKER_SIZE);
    g_autofree char *high =
        g_strdup_printf("%d %d %d", BN_MARKER_SIZE, BN_MARKER_SIZE, BN_MARKER_SIZE);
    append_pair(text, "editor_mins", class->has_brushes ? "?" : low);
    append_pair(text, "editor_maxs", class->has_brushes ? "?" : high);
    /* The game needs a spawnclass for each entity. Only a prop should be visible or solid in it. */
    append_pair(text, "spawnclass", class->shows_model ? "idStaticEntity" : "idTarget");
    if (class->has_brushes) {
        append_pair(text, "noclipmodel", "1");
        append_pair(text, "hide", "1");
    }
    for (guint i = 0; i < class->keys->len; i++)
        append_key(text, &g_array_index(class->keys, BnDefinedKey, i));
    g_string_append(text, "}\n");
}

char *bn_def_text(const BnDefinitions *definitions) {
    GString *text = g_string_new("// " BN_DEFINITIONS_HEADING "\n");
    for (guint i = 0; i < definitions->classes->len; i++)
        append_class(text, &g_array_index(definitions->classes, BnDefinedClass, i));
    return g_string_free(text, FALSE);
}
