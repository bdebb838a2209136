/* Scans JSON text that is known to be valid for the byte offsets of members and list items, which
 * Jansson does not give. */
#include "integrations/merge/json_outline.h"

#include "integrations/merge/lines.h"

#define SPACES " \t\r\n"

/* Past a whole string, or else one byte. */
static const char *past_token(const char *at) {
    if (*at++ != '"') return at;
    while (*at && *at != '"') at += 1 + (*at == '\\' && at[1]);
    return at + (*at == '"');
}

static const char *past_spaces(const char *at) {
    return at + strspn(at, SPACES);
}

static const char *past_value(const char *at) {
    if (!strchr("[{\"", *at)) return at + strcspn(at, SPACES ",]}");
    int depth = 0;
    do {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = past_token(at);
    } while (depth);
    return at;
}

GString *bn_json_without_comments(const GString *text) {
    GString *plain = g_string_new(text->str);
    if (g_str_has_prefix(plain->str, BN_BYTE_ORDER_MARK))
        memset(plain->str, ' ', strlen(BN_BYTE_ORDER_MARK));
    for (char *at = plain->str; *at; at = (char *)past_token(at))
        if (at[0] == '/' && at[1] == '/') memset(at, ' ', strcspn(at, "\r\n"));
    return plain;
}

size_t bn_json_find_member(const char *plain, const char *name) {
    g_autofree char *quoted = g_strdup_printf("\"%s\"", name);
    for (const char *at = past_spaces(plain); *at != '}';) {
        const char *key = past_spaces(at + 1);
        if (*key == '}') break;
        const char *value = past_spaces(past_spaces(past_token(key)) + 1);
        if (g_str_has_prefix(key, quoted)) return (size_t)(value - plain);
        at = past_spaces(past_value(value));
    }
    return 0;
}

GArray *bn_json_items(const char *plain, size_t opening) {
    GArray *items = g_array_new(FALSE, FALSE, sizeof(BnJsonItem));
    for (const char *at = plain + opening; *at != ']';) {
        const char *start = past_spaces(at + 1);
        if (*start == ']') break;
        const char *end = past_value(start);
        at = past_spaces(end);
        BnJsonItem item = {(size_t)(start - plain), (size_t)(end - plain),
                           *at == ',' ? (size_t)(at - plain) : 0};
        g_array_append_val(items, item);
    }
    return items;
}
