/* Edits INI text as a list of lines, each of which keeps its own line end. */
#include "map/io/ini_edit.h"

#include <string.h>

#include "map/io/ini_file.h"
#include "map/io/text_save.h"

#define BLANKS " \t"

typedef struct Line {
    GString *text;  /* without its end */
    GString *added; /* new lines below it, each preceded by a line end */
    char end[3];
} Line;

struct BnIniEdit {
    BnText text;
    GArray *lines;    /* at least one Line */
    const char *rest; /* from a DOS end-of-file mark on, where reading stops */
};

static void clear_line(void *data) {
    Line *line = data;
    g_string_free(line->text, TRUE);
    g_string_free(line->added, TRUE);
}

static const char *take_line(const char *at, GArray *lines) {
    size_t length = strcspn(at, "\r\n\x1a");
    Line line = {g_string_new_len(at, (gssize)length), g_string_new(NULL), ""};
    const char *end = at + length, *next = end + (*end == '\r');
    next += *next == '\n';
    memcpy(line.end, end, (size_t)(next - end));
    g_array_append_val(lines, line);
    return next;
}

/* Takes `text`. */
static BnIniEdit *edit_new(BnText text) {
    BnIniEdit *edit = g_new(BnIniEdit, 1);
    *edit = (BnIniEdit){text, g_array_new(FALSE, FALSE, sizeof(Line)), text.bytes};
    g_array_set_clear_func(edit->lines, clear_line);
    do {
        edit->rest = take_line(edit->rest, edit->lines);
    } while (*edit->rest && *edit->rest != '\x1a');
    return edit;
}

BnIniEdit *bn_ini_edit_read(const char *path, GError **error) {
    BnText text;
    return bn_text_read(path, &text, error) ? edit_new(text) : NULL;
}

void bn_ini_edit_free(BnIniEdit *edit) {
    bn_text_clear(&edit->text);
    g_array_unref(edit->lines);
    g_free(edit);
}

static Line *line_at(const BnIniEdit *edit, int line) {
    return &g_array_index(edit->lines, Line, CLAMP(line, 1, (int)edit->lines->len) - 1);
}

/* The value ends at its closing quote, or at the blanks before a comment or the line's end. */
static size_t value_length(const char *value) {
    const char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    if (closing) return (size_t)(closing + 1 - value);
    size_t length = 0;
    for (const char *word = value;
         *word && !strchr("#;", *word) &&
         (word == value || *word != '/' || !word[1] || !strchr("/*", word[1]));
         word += strspn(word, BLANKS)) {
        word += strcspn(word, BLANKS);
        length = (size_t)(word - value);
    }
    return length;
}

void bn_ini_edit_set(BnIniEdit *edit, int line, const char *value) {
    GString *text = line_at(edit, line)->text;
    size_t start = MIN(strcspn(text->str, "=:") + 1, text->len);
    start += strspn(text->str + start, BLANKS);
    g_string_erase(text, (gssize)start, (gssize)value_length(text->str + start));
    if (text->str[start] && !strchr(BLANKS, text->str[start]))
        g_string_insert_c(text, (gssize)start, ' '); /* a comment must follow a blank */
    g_string_insert(text, (gssize)start, value);
}

static void add_under(const BnIniEdit *edit, Line *line, int indent, const char *text) {
    const char *end = line_at(edit, 1)->end;
    g_string_append_printf(line->added, "%s%.*s%s", *end ? end : "\n", indent, line->text->str,
                           text);
}

void bn_ini_edit_insert(BnIniEdit *edit, int line, const char *text) {
    Line *above = line_at(edit, line);
    add_under(edit, above, (int)strspn(above->text->str, BLANKS), text);
}

void bn_ini_edit_append(BnIniEdit *edit, const char *text) {
    add_under(edit, line_at(edit, (int)edit->lines->len), 0, text);
}

bool bn_ini_edit_write(const BnIniEdit *edit, const char *path, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 1; i <= (int)edit->lines->len; i++) {
        const Line *line = line_at(edit, i);
        g_string_append_printf(text, "%s%s%s", line->text->str, line->added->str, line->end);
    }
    g_string_append_len(text, edit->rest, edit->text.bytes + edit->text.size - edit->rest);
    BnText changed = edit->text;
    changed.bytes = text->str;
    changed.size = text->len;
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777); /* if this fails, saving says why */
    return bn_text_save(&changed, path, error);
}

/* The line of the section's last entry or else of its heading; 0 if there is no such section. */
static int last_line_of(const BnIni *ini, const char *name) {
    for (unsigned i = ini->sections->len; i-- > 0;) {
        const BnIniSection *section = bn_ini_section(ini, i);
        unsigned n_entries = section->entries->len;
        if (bn_text_is(section->name, name))
            return n_entries ? bn_ini_entry(section, n_entries - 1)->line : section->line;
    }
    return 0;
}

static void append_section(BnIniEdit *edit, const char *name) {
    g_autofree char *heading = g_strdup_printf("[%s]", name);
    if (edit->text.size == 0) {
        *line_at(edit, 1)->end = '\n';
        g_string_assign(line_at(edit, 1)->text, heading);
        return;
    }
    bn_ini_edit_append(edit, "");
    bn_ini_edit_append(edit, heading);
}

bool bn_ini_file_set(const char *path, const char *section, const char *key, const char *value,
                     GError **error) {
    g_autoptr(BnIniEdit) edit = g_file_test(path, G_FILE_TEST_EXISTS)
                                    ? bn_ini_edit_read(path, error)
                                    : edit_new(bn_text_copy("", 0));
    if (!edit) return false;
    g_autoptr(BnIni) ini = bn_ini_read_leniently(path);
    g_autofree char *text = g_strconcat(key, "=", value, NULL);
    const BnIniEntry *entry = bn_ini_lookup(ini, section, key);
    int last_line = last_line_of(ini, section);
    if (entry) {
        bn_ini_edit_set(edit, entry->line, value);
    } else if (last_line) {
        bn_ini_edit_insert(edit, last_line, text);
    } else {
        append_section(edit, section);
        bn_ini_edit_append(edit, text);
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_auto free it */
    return bn_ini_edit_write(edit, path, error);
}
