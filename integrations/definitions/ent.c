/* Writes our classes and keys in NetRadiant's XML format, .ent, which TrenchBroom reads too. They
 * are inserted into a copy of the game's own file. */
#include "integrations/definitions/definitions.h"
#include "integrations/merge/lines.h"
#include "integrations/merge/xml_outline.h"
#include "map/io/text.h"

#define TOP "classes"
#define LIST_PREFIX "brushnav_"

G_GNUC_PRINTF(2, 3) static void append_markup(GString *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(text, markup);
}

/* ---- Our classes ---- */

/* A list of choices is a type, which is declared once and before its first use. */
static void append_lists(GString *text, const GArray *keys) {
    for (guint i = 0; i < keys->len; i++) {
        const BnDefinedKey *key = &g_array_index(keys, BnDefinedKey, i);
        g_autofree char *opening = g_strdup_printf("<list name=\"" LIST_PREFIX "%s\">", key->key);
        if (!key->n_choices || strstr(text->str, opening)) continue;
        g_string_append_printf(text, "%s\n<item name=\"" BN_NO_CHOICE "\" value=\"\"/>\n", opening);
        for (size_t k = 0; k < key->n_choices; k++) {
            g_autofree char *label = bn_choice_label(&key->choices[k]);
            append_markup(text, "<item name=\"%s\" value=\"%s\"/>\n", label, key->choices[k].value);
        }
        g_string_append(text, "</list>\n");
    }
}

static void append_key(GString *text, const BnDefinedKey *key, BnEditorDialect dialect) {
    static const char *const types[] = {
        [BN_KEY_TYPE_NUMBER] = "real",   [BN_KEY_TYPE_TEXT] = "string",
        [BN_KEY_TYPE_TARGET] = "target", [BN_KEY_TYPE_NAME] = "targetname",
        [BN_KEY_TYPE_MODEL] = "model",   [BN_KEY_TYPE_PLACEMENT] = "string"};
    if (key->type == BN_KEY_TYPE_PLACEMENT && dialect != BN_FOR_TRENCHBROOM) return;
    g_autofree char *type =
        key->n_choices ? g_strconcat(LIST_PREFIX, key->key, NULL) : g_strdup(types[key->type]);
    append_markup(text, "\n<%s key=\"%s\" name=\"%s\">%s</%s>", type, key->key, key->label,
                  key->help, type);
}

static void append_class(GString *text, const BnDefinedClass *class, BnEditorDialect dialect) {
    const char *kind = class->has_brushes ? "group" : "point";
    const int side = BN_MARKER_SIZE;
    append_markup(text, "\n<%s name=\"%s\" color=\"0 0.62 0.45\"", kind, class->classname);
    if (!class->has_brushes)
        append_markup(text, " box=\"%d %d %d %d %d %d\"", -side, -side, -side, side, side, side);
    if (class->shows_model && dialect == BN_FOR_TRENCHBROOM)
        append_markup(text, " model=\"%s\"", class->model_expression);
    append_markup(text, ">\n%s", class->help);
    for (guint i = 0; i < class->keys->len; i++)
        append_key(text, &g_array_index(class->keys, BnDefinedKey, i), dialect);
    append_markup(text, "\n</%s>\n", kind);
}

/* ---- The game's classes ---- */

/* NULL unless the element is a class. */
static const char *classname_of(const BnXmlElement *element) {
    bool is_class =
        g_str_equal(element->path, TOP "/group") || g_str_equal(element->path, TOP "/point");
    return is_class ? bn_xml_attribute(element, "name") : NULL;
}

static bool defines(const GPtrArray *elements, const char *classname) {
    for (guint i = 0; i < elements->len; i++) {
        const char *name = classname_of(elements->pdata[i]);
        if (name && bn_text_is(name, classname)) return true;
    }
    return false;
}

static bool has_key(const GPtrArray *elements, guint first, guint end, const char *key) {
    for (guint i = first; i < end; i++) {
        const char *name = bn_xml_attribute(elements->pdata[i], "key");
        if (name && bn_text_is(name, key)) return true;
    }
    return false;
}

/* Inserts our keys right after the class's last key, since TrenchBroom shows only the text at the
 * start and the end of a class. */
static void extend_class(GString *text, const BnDefinitions *definitions, const GPtrArray *elements,
                         guint index, BnEditorDialect dialect) {
    const BnXmlElement *const *at = (void *)elements->pdata, *class = at[index];
    const GArray *keys = bn_definitions_keys_for(definitions, classname_of(class),
                                                 g_str_equal(class->name, "group"));
    guint end = index + 1;
    size_t offset = 0;
    for (; end < elements->len && at[end]->start < class->end; end++)
        offset = MAX(offset, at[end]->end);
    g_autoptr(GString) added = g_string_new(NULL);
    for (guint i = 0; keys && i < keys->len; i++) {
        const BnDefinedKey *key = &g_array_index(keys, BnDefinedKey, i);
        if (!has_key(elements, index + 1, end, key->key)) append_key(added, key, dialect);
    }
    if (offset)
        g_string_insert(text, (gssize)offset, added->str);
    else if (added->len)
        bn_xml_append(text, class, added->str);
}

static GString *read_source(const char *source, GError **error) {
    if (!source) return g_string_new("<?xml version=\"1.0\"?>\n<" TOP ">\n</" TOP ">\n");
    g_auto(BnText) text = {0};
    if (!bn_text_read(source, &text, error) ||
        !bn_definitions_check_source(text.bytes, source, error))
        return NULL;
    GString *copy = g_string_new(text.bytes + text.start);
    bn_use_line_feeds(copy);
    return copy;
}

char *bn_ent_text(const BnDefinitions *definitions, BnEditorDialect dialect, const char *source,
                  GError **error) {
    g_autoptr(GString) text = read_source(source, error);
    g_autoptr(GPtrArray) elements = text ? bn_xml_outline(text, source, error) : NULL;
    if (!elements) return NULL;
    const BnXmlElement *top = elements->pdata[0];
    if (!g_str_equal(top->name, TOP) || (source && elements->len == 1)) {
        bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, source, bn_xml_line(text, top),
                      "it has no <" TOP "> with classes in it");
        return NULL;
    }
    g_autoptr(GString) lists = g_string_new("\n<!-- " BN_DEFINITIONS_HEADING " -->\n");
    g_autoptr(GString) classes = g_string_new(NULL);
    append_lists(lists, definitions->brush_keys);
    append_lists(lists, definitions->prop_keys);
    for (guint i = 0; i < definitions->classes->len; i++) {
        const BnDefinedClass *class = &g_array_index(definitions->classes, BnDefinedClass, i);
        append_lists(lists, class->keys);
        if (!defines(elements, class->classname)) append_class(classes, class, dialect);
    }
    /* From the end, so that the offsets before each edit stay right. Files that were joined have
     * more classes after the first <classes>. */
    guint n_in_top = elements->len;
    while (((const BnXmlElement *)elements->pdata[n_in_top - 1])->start >= top->end) n_in_top--;
    for (guint i = elements->len; i--;) {
        if (i == n_in_top - 1) bn_xml_append(text, top, classes->str);
        if (classname_of(elements->pdata[i])) extend_class(text, definitions, elements, i, dialect);
    }
    g_string_insert(text, (gssize)top->content, lists->str);
    return g_string_free(g_steal_pointer(&text), FALSE);
}
