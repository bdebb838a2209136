/* Reads the classes of Radiant's XML .ent file, which NetRadiant's radiant/eclass_xml.cpp
 * describes: <point name box model> and <group name>, whose children are keys. It has no
 * inheritance, and the first class of a name counts. */
#include <string.h>

#include "map/definitions/declarations.h"

typedef struct Parser {
    BnDefinitionFile *file;
    const char *line;     /* the one that GMarkup is being fed */
    BnDeclaration *class; /* the one that is open, or NULL */
    int depth;
} Parser;

static const char *attribute(const char **names, const char **values, const char *name) {
    for (; *names; names++, values++)
        if (g_str_equal(*names, name) && **values) return *values;
    return NULL;
}

static void open_class(Parser *parser, const char **names, const char **values) {
    const char *name = attribute(names, values, "name"), *box = attribute(names, values, "box");
    if (!name) {
        bn_definition_file_fail(parser->file, parser->line, "this class has no name");
        return;
    }
    parser->class = bn_declaration_new();
    parser->class->name = g_strdup(name);
    parser->class->model = g_strdup(attribute(names, values, "model"));
    if (box && !bn_declaration_set_box(parser->class, box))
        bn_definition_file_fail(parser->file, parser->line, "a box needs two corners");
}

static void on_start(G_GNUC_UNUSED GMarkupParseContext *context, const char *element,
                     const char **names, const char **values, void *user,
                     G_GNUC_UNUSED GError **error) {
    Parser *parser = user;
    if (++parser->depth == 2 && (g_str_equal(element, "point") || g_str_equal(element, "group")))
        open_class(parser, names, values);
    if (parser->depth == 2 && parser->class)
        parser->class->has_brushes = g_str_equal(element, "group");
    const char *bit = attribute(names, values, "bit"), *name = attribute(names, values, "name");
    guint64 shift = 0;
    if (parser->class && bit && g_str_equal(element, "flag") &&
        g_ascii_string_to_unsigned(bit, 10, 0, BN_N_SPAWNFLAGS - 1, &shift, NULL))
        bn_declaration_name_flag(parser->class, (guint64)1 << shift,
                                 g_strdup(name ? name : attribute(names, values, "key")));
    const char *key = attribute(names, values, "key"), *value = attribute(names, values, "value");
    if (parser->depth != 3 || !parser->class || !key || !value) return;
    g_ptr_array_add(parser->class->defaults, g_strdup(key));
    g_ptr_array_add(parser->class->defaults, g_strdup(value));
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *element,
                   void *user, G_GNUC_UNUSED GError **error) {
    Parser *parser = user;
    if (parser->depth-- == 2 && parser->class)
        bn_declarations_add(parser->file->all, g_steal_pointer(&parser->class), false);
}

static void on_text(G_GNUC_UNUSED GMarkupParseContext *context, const char *text, gsize length,
                    void *user, G_GNUC_UNUSED GError **error) {
    Parser *parser = user;
    if (parser->depth == 2 && parser->class) bn_declaration_describe(parser->class, text, length);
}

/* A line at a time, to know where a fault is. GMarkup takes only UTF-8, and help texts are often in
 * a code page. */
static bool feed(Parser *parser, GMarkupParseContext *context, GError **error) {
    for (const char *at = parser->file->text, *end; *at; at = end) {
        parser->line = at;
        end = at + strcspn(at, "\r\n");
        end += strspn(end, "\r\n");
        g_autofree char *line = g_utf8_make_valid(at, end - at);
        if (!g_markup_parse_context_parse(context, line, -1, error)) return false;
    }
    return g_markup_parse_context_end_parse(context, error);
}

/* A compiled map's list of entities has the suffix .ent too. */
void bn_read_ent(BnDefinitionFile *file) {
    if (file->text[strspn(file->text, " \t\r\n")] != '<') return;
    static const GMarkupParser callbacks = {
        .start_element = on_start, .end_element = on_end, .text = on_text};
    Parser parser = {.file = file};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&callbacks, 0, &parser, NULL);
    g_autoptr(GError) error = NULL;
    if (feed(&parser, context, &error)) return;
    g_clear_pointer(&parser.class, bn_declaration_free);
    const char *colon = strstr(error->message, ": "); /* after GLib's own count of lines */
    g_autofree char *cause =
        g_strdup_printf("cannot be read as XML: %.200s", colon ? colon + 2 : error->message);
    bn_definition_file_fail(file, parser.line, cause);
}
