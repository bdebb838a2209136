/* Parses INI text line by line: cuts off the comment, then reads a [heading], "key = value" or
 * "key: value". */
#include "map/io/ini_file.h"

#include <string.h>

static void clear_entry(void *data) {
    BnIniEntry *entry = data;
    g_free(entry->key);
    g_free(entry->value);
}

static void clear_section(void *data) {
    BnIniSection *section = data;
    g_free(section->name);
    g_array_unref(section->entries);
}

static void add_section(BnIni *ini, const char *name, size_t length, int line) {
    BnIniSection section = {g_strstrip(g_strndup(name, length)), line,
                            g_array_new(FALSE, FALSE, sizeof(BnIniEntry))};
    g_array_set_clear_func(section.entries, clear_entry);
    g_array_append_val(ini->sections, section);
}

/* Mappers use the comment styles of .map files here too, but a value may be a path such as
 * //host/share. `before` is the last byte before `at` that is not a space. */
static bool opens_comment(const char *at, char before, bool ends_block) {
    if (*at == '#' || *at == ';') return true;
    if (*at != '/' || before == '=') return false;
    return at[1] == '/' || (at[1] == '*' && ends_block);
}

static void cut_comment(char *line) {
    char before = '\0'; /* the last byte that was not a space */
    if (!strpbrk(g_strchomp(line), "#;/")) return;
    bool ends_block = g_str_has_suffix(line, "*/");
    for (char *at = line; *at; at++) {
        if ((at == line || g_ascii_isspace(at[-1])) && opens_comment(at, before, ends_block)) {
            *at = '\0';
            return;
        }
        char *closing = *at == '"' && (before == '=' || before == ':') ? strchr(at + 1, '"') : NULL;
        if (closing) at = closing;
        if (!g_ascii_isspace(*at)) before = *at;
    }
}

static char *unquoted(const char *value) {
    size_t length = strlen(value);
    bool quoted = length >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + length - 1;
    return quoted ? g_strndup(value + 1, length - 2) : g_strdup(value);
}

static void add_entry(BnIni *ini, const char *text, const char *separator, int line) {
    if (ini->sections->len == 0) add_section(ini, "", 0, line);
    const char *value = separator + 1;
    while (g_ascii_isspace(*value)) value++;
    BnIniEntry entry = {g_strchomp(g_ascii_strdown(text, separator - text)), unquoted(value), line};
    g_array_append_val(bn_ini_section(ini, ini->sections->len - 1)->entries, entry);
}

/* A name may hold brackets, as in [ogre [big]], and a remark may follow the heading. So it ends at
 * the first ] that closes all others and ends a word, or else at the last. NULL if there is none.
 */
static const char *end_of_heading(const char *text) {
    int depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '[') - (*at == ']');
        if (*at == ']' && depth <= 0 && (!at[1] || strchr(" \t#;/", at[1]))) return at;
    }
    return strrchr(text, ']');
}

/* A colon within a word is part of the key if " =" follows, as in "speed:400 = boots". */
static const char *end_of_key(const char *text) {
    const char *end = strpbrk(text, "=:"), *equals = strchr(text, '=');
    bool is_within = end && end > text && *end == ':' && !g_ascii_isspace(end[-1]) &&
                     !g_ascii_isspace(end[1]) && equals && g_ascii_isspace(equals[-1]);
    return is_within ? equals : end;
}

/* Strips `text` of its comment and outer spaces. False if what is left is neither blank, a heading
 * nor an entry. */
static bool parse_line(BnIni *ini, char *text, int line) {
    /* A tool that adds a byte-order mark may not see that there is one already. */
    if (line == 1 && g_str_has_prefix(text, BN_UTF8_MARK)) memset(text, ' ', strlen(BN_UTF8_MARK));
    cut_comment(text);
    if (!*g_strstrip(text)) return true;
    const char *end = *text == '[' ? end_of_heading(text) : end_of_key(text);
    if (!end) return false;
    if (*text == '[')
        add_section(ini, text + 1, (size_t)(end - text - 1), line);
    else
        add_entry(ini, text, end, line);
    return true;
}

static bool parse(BnIni *ini, const BnText *text, GError **error) {
    if (bn_text_is_binary(text))
        return bn_input_fail(error, BN_INPUT_ERROR_BINARY, ini->path, 0,
                             "the file is binary, not INI text");
    g_auto(GStrv) lines = bn_text_lines(text);
    for (int i = 0; lines[i]; i++)
        if (!parse_line(ini, lines[i], i + 1))
            return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, ini->path, i + 1,
                                 "expected \"key = value\" or \"[section]\", found \"%.60s\"",
                                 lines[i]);
    return true;
}

static BnIni *ini_new(const char *path) {
    BnIni *ini = g_new(BnIni, 1);
    *ini = (BnIni){g_strdup(path), g_array_new(FALSE, FALSE, sizeof(BnIniSection))};
    g_array_set_clear_func(ini->sections, clear_section);
    return ini;
}

/* Truncates the text at the heading that follows this section's, if both start their lines. */
static void cut_after(BnText *text, const char *section) {
    g_autofree char *heading = g_strdup_printf("\n[%s]", section);
    char *at = strstr(text->bytes, heading);
    char *next = at ? strstr(at + 1, "\n[") : NULL;
    if (!next) return;
    *next = '\0';
    text->size = (size_t)(next - text->bytes);
}

BnIni *bn_ini_read(const char *path, GError **error) {
    return bn_ini_read_through(path, NULL, error);
}

BnIni *bn_ini_read_through(const char *path, const char *section, GError **error) {
    g_auto(BnText) text = {0};
    if (!bn_text_read(path, &text, error)) return NULL;
    if (section) cut_after(&text, section);
    BnIni *ini = ini_new(path);
    if (parse(ini, &text, error)) return ini;
    bn_ini_free(ini);
    return NULL;
}

BnIni *bn_ini_read_leniently(const char *path) {
    BnIni *ini = ini_new(path);
    g_auto(BnText) text = {0};
    if (!bn_text_read(path, &text, NULL)) return ini;
    g_auto(GStrv) lines = bn_text_lines(&text);
    for (int i = 0; lines[i]; i++) parse_line(ini, lines[i], i + 1);
    return ini;
}

void bn_ini_free(BnIni *ini) {
    g_free(ini->path);
    g_array_unref(ini->sections);
    g_free(ini);
}

const BnIniEntry *bn_ini_find(const BnIniSection *section, const char *key) {
    for (unsigned i = section->entries->len; i-- > 0;)
        if (g_str_equal(bn_ini_entry(section, i)->key, key)) return bn_ini_entry(section, i);
    return NULL;
}

const BnIniEntry *bn_ini_lookup(const BnIni *ini, const char *section, const char *key) {
    const BnIniEntry *entry = NULL;
    for (unsigned i = ini->sections->len; !entry && i-- > 0;)
        if (bn_text_is(bn_ini_section(ini, i)->name, section))
            entry = bn_ini_find(bn_ini_section(ini, i), key);
    return entry;
}

bool bn_ini_check_version(const BnIni *ini, const BnIniSection *section, int latest,
                          GError **error) {
    const BnIniEntry *entry = bn_ini_find(section, BN_INI_VERSION_KEY);
    double version = 0;
    if (!entry) return true;
    if (!bn_parse_number(entry->value, &version) || version < 1)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, ini->path, entry->line,
                             "version is \"%s\", but must be %d", entry->value, latest);
    return version <= latest ||
           bn_input_fail(
               error, BN_INPUT_ERROR_UNSUPPORTED, ini->path, entry->line,
               "the file is of version %s, for a later brushnav; this one reads version %d",
               entry->value, latest);
}

int bn_ini_choose(const char *name, const char *const *names, const char *what, const char *path,
                  int line, GError **error) {
    for (int i = 0; names[i]; i++)
        if (bn_text_is(name, names[i])) return i;
    g_autofree char *hint = bn_name_hint(name, names), *shown = bn_text_for_terminal(name);
    bn_input_fail(error, BN_INPUT_ERROR_VALUE, path, line, "unknown %s \"%s\"; %s", what, shown,
                  hint);
    return -1;
}

bool bn_ini_parse_switch(const char *value, bool *is_on) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (!bn_text_is(value, words[i])) continue;
        *is_on = i % 2;
        return true;
    }
    return false;
}

int bn_ini_choose_value(const char *value, const char *const *names, const char *what,
                        const char *path, int line, GError **error) {
    bool given = false, offered = false;
    if (bn_ini_parse_switch(value, &given))
        for (int i = 0; names[i]; i++)
            if (bn_ini_parse_switch(names[i], &offered) && offered == given) return i;
    return bn_ini_choose(value, names, what, path, line, error);
}
