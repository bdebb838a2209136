/* Parses XML with GMarkup, which gives no byte offsets. The text is fed to it one tag at a time, so
 * the amount fed says where each tag ends. */
#include "integrations/merge/xml_outline.h"

#include "integrations/merge/lines.h"

typedef struct Outliner {
    const char *text;
    size_t read; /* the parser is fed up to one ">" at a time, so this is where a tag ends */
    GPtrArray *elements;
    BnXmlElement *open;
} Outliner;

static size_t start_of_tag(const Outliner *outliner) {
    return (size_t)(g_strrstr_len(outliner->text, (gssize)outliner->read, "<") - outliner->text);
}

static void on_start(G_GNUC_UNUSED GMarkupParseContext *context, const char *name,
                     const char **names, const char **values, void *user,
                     G_GNUC_UNUSED GError **error) {
    Outliner *outliner = user;
    BnXmlElement *element = g_new0(BnXmlElement, 1);
    element->parent = outliner->open;
    element->path =
        element->parent ? g_strconcat(element->parent->path, "/", name, NULL) : g_strdup(name);
    element->name = element->path + strlen(element->path) - strlen(name);
    element->attribute_names = g_strdupv((char **)names);
    element->attribute_values = g_strdupv((char **)values);
    element->start = start_of_tag(outliner);
    element->content = outliner->read;
    g_ptr_array_add(outliner->elements, element);
    outliner->open = element;
}

static void on_end(G_GNUC_UNUSED GMarkupParseContext *context, G_GNUC_UNUSED const char *name,
                   void *user, G_GNUC_UNUSED GError **error) {
    Outliner *outliner = user;
    outliner->open->last_tag = start_of_tag(outliner);
    outliner->open->end = outliner->read;
    outliner->open = (BnXmlElement *)outliner->open->parent;
}

static void free_element(void *data) {
    BnXmlElement *element = data;
    g_free(element->path);
    g_strfreev(element->attribute_names);
    g_strfreev(element->attribute_values);
    g_free(element);
}

static bool feed(Outliner *outliner, GMarkupParseContext *context, GError **error) {
    while (outliner->text[outliner->read]) {
        const char *rest = outliner->text + outliner->read, *close = strchr(rest, '>');
        size_t size = close ? (size_t)(close - rest) + 1 : strlen(rest);
        outliner->read += size;
        if (!g_markup_parse_context_parse(context, rest, (gssize)size, error)) return false;
    }
    return g_markup_parse_context_end_parse(context, error);
}

GPtrArray *bn_xml_outline(const GString *text, const char *path, GError **error) {
    static const GMarkupParser parser = {.start_element = on_start, .end_element = on_end};
    g_autoptr(GPtrArray) elements = g_ptr_array_new_with_free_func(free_element);
    Outliner outliner = {text->str, .elements = elements};
    if (g_str_has_prefix(text->str, BN_BYTE_ORDER_MARK)) outliner.read = strlen(BN_BYTE_ORDER_MARK);
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &outliner, NULL);
    g_autoptr(GError) parse_error = NULL;
    if (feed(&outliner, context, &parse_error) && elements->len) return g_steal_pointer(&elements);
    /* GLib's message starts with a line too, but it miscounts in text that is fed in pieces. */
    int line = bn_line_at(text->str, text->str + MAX(outliner.read, 1) - 1);
    const char *colon = parse_error ? strstr(parse_error->message, ": ") : NULL;
    bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, line, "cannot be read as XML: %s",
                  colon ? colon + 2 : "it has no element");
    return NULL;
}

int bn_xml_line(const GString *text, const BnXmlElement *element) {
    return bn_line_at(text->str, text->str + element->start);
}

const char *bn_xml_attribute(const BnXmlElement *element, const char *name) {
    for (int i = 0; element->attribute_names[i]; i++)
        if (g_str_equal(element->attribute_names[i], name)) return element->attribute_values[i];
    return NULL;
}

void bn_xml_append(GString *text, const BnXmlElement *element, const char *markup) {
    if (element->last_tag != element->start) {
        g_string_insert(text, (gssize)element->last_tag, markup);
        return;
    }
    g_autofree char *content = g_strdup_printf(">%s</%s", markup, element->name);
    gssize slash = (gssize)(element->end - strlen("/>"));
    g_string_erase(text, slash, 1);
    g_string_insert(text, slash, content);
}
