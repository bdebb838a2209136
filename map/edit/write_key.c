/* Writes keys as two quoted strings. Most compilers know no escapes, so what would need one is
 * refused. */
#include "map/edit/write_vmf.h"
#include "map/read/scanner.h"

static char *refuse(const BnMap *map, const char *cause, GError **error) {
    bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "%s", cause);
    return NULL;
}

char *bn_encode_key_value(const BnMap *map, const char *value, GError **error) {
    for (const char *at = value; *at; at++) {
        if (*at == '"') return refuse(map, "a key cannot hold a double quote", error);
        if (g_ascii_iscntrl(*at) && *at != '\t')
            return refuse(map, "a key cannot hold a line break or a control character", error);
    }
    return bn_encode_for(map, value, error);
}

char *bn_encode_key_name(const BnMap *map, const char *name, GError **error) {
    if (bn_text_is(name, "")) return refuse(map, "a key needs a name", error);
    if (g_str_has_suffix(name, "\\"))
        return refuse(map, "a key's name cannot end with a backslash", error);
    return bn_encode_key_value(map, name, error);
}

bool bn_check_value_fits(const BnMap *map, const BnKey *key, const char *value, GError **error) {
    if (!g_str_has_suffix(value, "\\") || bn_ends_line(&map->text, key->span.end)) return true;
    return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, key->line,
                         "a value cannot end with a backslash while more follows on its line");
}

typedef enum KeyPart { KEY_NAME, KEY_VALUE } KeyPart;

static BnSpan span_of_part(const BnMap *map, const BnKey *key, KeyPart part) {
    BnScanner scanner = bn_scanner_at(&map->text, key->span.start);
    BnToken token = {0};
    bn_scan_string(&scanner, &token, "a key");
    if (part == KEY_VALUE) bn_scan_string(&scanner, &token, "a value");
    uint32_t end = bn_scan_offset(&scanner) - 1;
    return (BnSpan){end - (uint32_t)token.length, end};
}

BnSpan bn_key_value_span(const BnMap *map, const BnKey *key) {
    return span_of_part(map, key, KEY_VALUE);
}

void bn_write_key_name(BnSplices *splices, const BnMap *map, const BnKey *key, const char *name) {
    if (!g_str_equal(key->name, name))
        g_string_append(bn_splices_replace(splices, span_of_part(map, key, KEY_NAME)), name);
}

static void add_key(BnSplices *splices, const BnMap *map, const BnEntity *entity, const char *name,
                    const char *value) {
    BnSpan brace = {entity->span.start, entity->span.start + 1};
    BnSpan last = entity->n_keys ? entity->keys[entity->n_keys - 1].span : brace;
    if (map->dialect == BN_DIALECT_VMF) last = bn_vmf_last_leading_key(&map->text, entity);
    BnLines lines = bn_lines_begin(splices, &map->text, last.end);
    bn_write_key(bn_lines_add(&lines, &map->text, last.start), name, value);
    bn_lines_end(&lines);
}

void bn_write_key_value(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                        const char *name, const char *value) {
    const BnKey *key = bn_entity_key(entity, name);
    if (!key)
        add_key(splices, map, entity, name, value);
    else if (!g_str_equal(key->value, value))
        g_string_append(bn_splices_replace(splices, bn_key_value_span(map, key)), value);
}
