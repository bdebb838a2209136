/* Keys as two quoted strings. Most compilers know no escapes, so none are written. */
#include "map/scanner.h"
#include "map/write.h"

static char *refuse(const BnMap *map, const char *cause, GError **error) {
    bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "%s", cause);
    return NULL;
}

char *bn_spell_key_value(const BnMap *map, const char *value, GError **error) {
    for (const char *at = value; *at; at++) {
        if (*at == '"') return refuse(map, "a key cannot hold a double quote", error);
        if (g_ascii_iscntrl(*at) && *at != '\t')
            return refuse(map, "a key cannot hold a line break or a control character", error);
    }
    return bn_encode_for(map, value, error);
}

char *bn_spell_key_name(const BnMap *map, const char *name, GError **error) {
    if (bn_text_is(name, "")) return refuse(map, "a key needs a name", error);
    if (g_str_has_suffix(name, "\\"))
        return refuse(map, "a key's name cannot end with a backslash", error);
    return bn_spell_key_value(map, name, error);
}

bool bn_check_value_fits(const BnMap *map, const BnKey *key, const char *value, GError **error) {
    if (!g_str_has_suffix(value, "\\") || bn_ends_line(&map->text, key->span.end)) return true;
    return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, key->line,
                         "a value cannot end with a backslash while more follows on its line");
}

void bn_write_key(GString *text, const char *name, const char *value) {
    g_string_append_printf(text, "\"%s\" \"%s\"", name, value);
}

typedef enum KeyPart { KEY_NAME, KEY_VALUE } KeyPart;

static void replace_part(BnSplices *splices, const BnMap *map, const BnKey *key, KeyPart part,
                         const char *words) {
    BnScanner scanner = bn_scanner_at(&map->text, key->span.start);
    BnToken token = {0};
    bn_scan_string(&scanner, &token, "a key");
    if (part == KEY_VALUE) bn_scan_string(&scanner, &token, "a value");
    uint32_t end = bn_scan_offset(&scanner) - 1;
    g_string_append(bn_splices_replace(splices, (BnSpan){end - (uint32_t)token.length, end}),
                    words);
}

void bn_write_key_name(BnSplices *splices, const BnMap *map, const BnKey *key, const char *name) {
    if (!g_str_equal(key->name, name)) replace_part(splices, map, key, KEY_NAME, name);
}

static void add_key(BnSplices *splices, const BnMap *map, const BnEntity *entity, const char *name,
                    const char *value) {
    BnSpan brace = {entity->span.start, entity->span.start + 1};
    BnSpan last = entity->n_keys ? entity->keys[entity->n_keys - 1].span : brace;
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
        replace_part(splices, map, key, KEY_VALUE, value);
}
