#include "map/ini_edit.h"

#include <string.h>

#include "map/save.h"

#define BLANKS " \t"

typedef struct Line {
    GString *text;  /* without its end */
    GString *added; /* lines under it, each after a line end */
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

BnIniEdit *bn_ini_edit_read(const char *path, GError **error) {
    BnText text;
    if (!bn_text_read(path, &text, error)) return NULL;
    BnIniEdit *edit = g_new(BnIniEdit, 1);
    *edit = (BnIniEdit){text, g_array_new(FALSE, FALSE, sizeof(Line)), text.bytes};
    g_array_set_clear_func(edit->lines, clear_line);
    do {
        edit->rest = take_line(edit->rest, edit->lines);
    } while (*edit->rest && *edit->rest != '\x1a');
    return edit;
}

void bn_ini_edit_free(BnIniEdit *edit) {
    bn_text_clear(&edit->text);
    g_array_unref(edit->lines);
    g_free(edit);
}

static Line *line_at(const BnIniEdit *edit, int line) {
    return &g_array_index(edit->lines, Line, CLAMP(line, 1, (int)edit->lines->len) - 1);
}

/* Up to the blanks before a comment or the line's end. */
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
