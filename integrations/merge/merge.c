/* Edits JSON and XML by splicing the text at byte offsets, so the user's formatting and comments
 * survive. */
#include "integrations/merge/merge.h"

#include "integrations/merge/json_outline.h"
#include "integrations/merge/lines.h"
#include "integrations/merge/xml_outline.h"

static const char *const formats[] = {[BN_PART_JSON] = "json", [BN_PART_XML] = "xml"};

static void splice(GString *file, size_t start, size_t end, const char *text) {
    g_string_erase(file, (gssize)start, (gssize)(end - start));
    g_string_insert(file, (gssize)start, text);
}

static void match_line_ends(GString *text, const GString *file) {
    if (!strstr(file->str, "\r\n")) return;
    bn_use_line_feeds(text);
    g_string_replace(text, "\n", "\r\n", 0);
}

/* ---- JSON ---- */

json_t *bn_json_object_parse(const GString *text, const char *path, GError **error) {
    size_t start = g_str_has_prefix(text->str, BN_BYTE_ORDER_MARK) ? strlen(BN_BYTE_ORDER_MARK) : 0;
    json_error_t parse_error;
    g_autoptr(json_t) json =
        json_loadb(text->str + start, text->len - start, JSON_REJECT_DUPLICATES, &parse_error);
    if (json_is_object(json)) return g_steal_pointer(&json);
    bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, json ? 1 : MAX(parse_error.line, 1),
                  "cannot be read as JSON: %s", json ? "it is no object" : parse_error.text);
    return NULL;
}

static int append_dumped(const char *bytes, size_t size, void *text) {
    g_string_append_len(text, bytes, (gssize)size);
    return 0;
}

void bn_json_assign(GString *text, const json_t *json) {
    g_string_truncate(text, 0);
    json_dump_callback(json, append_dumped, text, JSON_INDENT(2));
    g_string_append_c(text, '\n');
}

/* The part's index in the array, or the array's size if it is not there. */
static size_t index_of(const json_t *array, const BnFilePart *part) {
    size_t i = 0;
    while (i < json_array_size(array) &&
           g_strcmp0(json_string_value(json_object_get(json_array_get(array, i), part->key)),
                     part->name) != 0)
        i++;
    return i;
}

/* Writes an item on lines of its own, indented for a list in the top object. */
static void put_item(GString *file, size_t start, size_t end, const char *before,
                     const char *item) {
    g_autofree char *bare = g_strchomp(g_strconcat(before, item, NULL));
    g_autoptr(GString) text = g_string_new(bare);
    g_string_replace(text, "\n", "\n\t\t", 0);
    match_line_ends(text, file);
    splice(file, start, end, text->str);
}

/* Removes an item, one comma, and the line break that put_item added. */
static void remove_item(GString *file, const GArray *items, size_t index, size_t opening) {
    const BnJsonItem *item = &g_array_index(items, BnJsonItem, index);
    size_t start = item->start;
    while (g_ascii_isspace(file->str[start - 1])) start--;
    /* After a comment, that line break may be all that ends it. */
    if (start - 1 != (index ? item[-1].comma : opening)) start = item->start;
    if (item->comma) splice(file, item->comma, item->comma + 1, "");
    splice(file, start, item->end, "");
    if (index && !item->comma) splice(file, item[-1].comma, item[-1].comma + 1, "");
}

static bool merge_json(GString *file, const char *path, const BnFilePart *part, GError **error) {
    g_autoptr(GString) plain = bn_json_without_comments(file);
    g_autoptr(json_t) top = bn_json_object_parse(plain, path, error);
    if (!top) return false;
    size_t opening = bn_json_find_member(plain->str, part->within);
    json_t *array = json_object_get(top, part->within);
    if (!array && !part->text) return true;
    if (!opening || !json_is_array(array))
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path,
                             bn_line_at(plain->str, plain->str + opening), "it has no list \"%s\"",
                             part->within);
    g_autoptr(GArray) items = bn_json_items(plain->str, opening);
    const BnJsonItem *at = (void *)items->data;
    size_t index = index_of(array, part);
    json_t *old = json_array_get(array, index);
    g_autoptr(json_t) ours = part->text ? json_loads(part->text, 0, NULL) : NULL;
    if (old == ours || json_equal(old, ours)) return true;
    if (!ours) {
        remove_item(file, items, index, opening);
    } else if (old) {
        put_item(file, at[index].start, at[index].end, "", part->text);
    } else {
        size_t end = index ? at[index - 1].end : opening + 1;
        put_item(file, end, end, index ? ",\n" : "\n", part->text);
    }
    return true;
}

/* ---- XML ---- */

static const BnXmlElement *find_part(const GPtrArray *elements, const BnFilePart *part) {
    for (guint i = 0; i < elements->len; i++) {
        const BnXmlElement *element = elements->pdata[i];
        if (element->parent && g_str_equal(element->parent->path, part->within) &&
            g_strcmp0(bn_xml_attribute(element, part->key), part->name) == 0)
            return element;
    }
    return NULL;
}

/* The deepest existing element on the path `within`. */
static const BnXmlElement *find_ancestor(const GPtrArray *elements, const char *within) {
    const BnXmlElement *best = NULL;
    for (guint i = 0; i < elements->len; i++) {
        const BnXmlElement *element = elements->pdata[i];
        size_t length = strlen(element->path);
        if (g_str_has_prefix(within, element->path) && (!within[length] || within[length] == '/') &&
            (!best || length > strlen(best->path)))
            best = element;
    }
    return best;
}

static void add_element(GString *file, const BnXmlElement *ancestor, const BnFilePart *part) {
    g_auto(GStrv) missing = g_strsplit(part->within + strlen(ancestor->path), "/", -1);
    g_autoptr(GString) text = g_string_new(part->text);
    for (int i = (int)g_strv_length(missing) - 1; i > 0; i--) {
        g_autofree char *opening = g_strdup_printf("<%s>", missing[i]);
        g_string_prepend(text, opening);
        g_string_append_printf(text, "\n</%s>", missing[i]);
    }
    g_string_append_c(text, '\n');
    match_line_ends(text, file);
    bn_xml_append(file, ancestor, text->str);
}

static void replace_element(GString *file, const BnXmlElement *old, const char *markup) {
    g_autoptr(GString) text = g_string_new(markup);
    match_line_ends(text, file);
    splice(file, old->start, old->end, text->str);
}

/* Removes an element and the line end that add_element added. */
static void remove_element(GString *file, const BnXmlElement *old) {
    size_t end = old->end + g_str_has_prefix(file->str + old->end, "\r\n");
    splice(file, old->start, end + (file->str[end] == '\n'), "");
}

static bool merge_xml(GString *file, const char *path, const BnFilePart *part, GError **error) {
    g_autoptr(GPtrArray) elements = bn_xml_outline(file, path, error);
    if (!elements) return false;
    const BnXmlElement *old = find_part(elements, part);
    const BnXmlElement *ancestor = find_ancestor(elements, part->within);
    if (old && part->text)
        replace_element(file, old, part->text);
    else if (old)
        remove_element(file, old);
    else if (part->text && ancestor)
        add_element(file, ancestor, part);
    else if (part->text)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path,
                             bn_xml_line(file, elements->pdata[0]), "its top element is not <%.*s>",
                             (int)strcspn(part->within, "/"), part->within);
    return true;
}

/* ---- Either format ---- */

bool bn_part_merge(GString *file, const char *path, const BnFilePart *part, GError **error) {
    if (strlen(file->str) != file->len)
        return bn_input_fail(error, BN_INPUT_ERROR_BINARY, path,
                             bn_line_at(file->str, strchr(file->str, '\0')),
                             "it is not plain text");
    return (part->format == BN_PART_JSON ? merge_json : merge_xml)(file, path, part, error);
}

json_t *bn_part_to_json(const BnFilePart *part) {
    return json_pack("{ss ss ss ss ss*}", "format", formats[part->format], "within", part->within,
                     "key", part->key ? part->key : "", "name", part->name, "text", part->text);
}

bool bn_part_from_json(json_t *json, BnFilePart *part) {
    const char *format = NULL;
    *part = (BnFilePart){0};
    if (json_unpack(json, "{ss ss ss ss s?s}", "format", &format, "within", &part->within, "key",
                    &part->key, "name", &part->name, "text", &part->text) != 0)
        return false;
    for (; part->format < G_N_ELEMENTS(formats); part->format++)
        if (g_str_equal(format, formats[part->format])) return true;
    return false;
}
