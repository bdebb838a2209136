/* Tokenizes an FGD and parses just enough to find each class's name, keys and closing bracket.
 * Included files are inlined. */
#include "integrations/definitions/fgd_outline.h"

#include "integrations/merge/lines.h"
#include "map/definitions/fgd_token.h"
#include "map/io/text.h"

#define SPACES " \t\r\n\x1a"

typedef struct Reader {
    BnFgdOutline *outline;
    GHashTable *paths; /* of the files met so far */
    const char *path, *start;
    const char *token, *end; /* of the last token, which is empty at the file's end */
    const char *copied;      /* the text before this has been copied to the outline */
    GError **error;
} Reader;

static bool read_file(BnFgdOutline *outline, GHashTable *paths, const char *path, GError **error);

static bool fail(const Reader *reader, const char *at, const char *cause) {
    return bn_input_fail(reader->error, BN_INPUT_ERROR_SYNTAX, reader->path,
                         bn_line_at(reader->start, at), "%s", cause);
}

/* ---- Tokens ---- */

static bool advance(Reader *reader) {
    BnFgdToken token = bn_fgd_token(reader->end);
    reader->token = token.start;
    reader->end = token.end;
    return !token.is_unclosed || fail(reader, token.start, "this string has no closing quote");
}

static char *lower_token(const Reader *reader) {
    return g_ascii_strdown(reader->token, reader->end - reader->token);
}

static void copy_up_to(Reader *reader, const char *end) {
    g_string_append_len(reader->outline->text, reader->copied, end - reader->copied);
    reader->copied = end;
}

/* ---- Classes ---- */

/* Stops at `delimiter`, but not inside parentheses: a model expression may hold "=" or "[". */
static bool skip_to(Reader *reader, char delimiter, const char *class_start) {
    for (int depth = 0; advance(reader);) {
        char first = *reader->token;
        if (!first || (first == '@' && !depth))
            return fail(reader, class_start,
                        delimiter == '=' ? "this class has no \"=\" and name"
                                         : "this class has no \"[\"");
        if (first == delimiter && !depth) return true;
        depth += (first == '(') - (first == ')');
    }
    return false;
}

static bool read_keys(Reader *reader, GHashTable *keys) {
    const char *opening = reader->token;
    for (int depth = 1; depth;) {
        if (!advance(reader)) return false;
        char first = *reader->token;
        if (!first || first == '@') return fail(reader, opening, "this \"[\" is never closed");
        depth += (first == '[') - (first == ']');
        if (depth == 1 && *bn_fgd_token(reader->end).start == '(')
            g_hash_table_add(keys, lower_token(reader));
    }
    return true;
}

static bool read_class(Reader *reader, const char *kind) {
    const char *start = reader->token;
    if (!skip_to(reader, '=', start) || !advance(reader)) return false;
    g_autofree char *classname = lower_token(reader);
    if (!bn_fgd_token_is_word(bn_fgd_token(reader->token)))
        return fail(reader, start, "this class has no name");
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!skip_to(reader, '[', start) || !read_keys(reader, keys)) return false;
    if (g_str_equal(kind, "@baseclass")) return true;
    copy_up_to(reader, reader->token);
    BnFgdClass class = {g_steal_pointer(&classname), g_str_equal(kind, "@solidclass"),
                        g_steal_pointer(&keys), reader->outline->text->len};
    g_array_append_val(reader->outline->classes, class);
    return true;
}

/* ---- Files ---- */

static bool read_include(Reader *reader) {
    const char *start = reader->token;
    copy_up_to(reader, start);
    if (!advance(reader)) return false;
    if (*reader->token != '"') return fail(reader, start, "@include needs a file's name in quotes");
    reader->copied = reader->end;
    g_autofree char *name = g_strndup(reader->token + 1, (size_t)(reader->end - reader->token) - 2);
    g_autofree char *folder = g_path_get_dirname(reader->path);
    g_autofree char *path = g_canonicalize_filename(g_strdelimit(name, "\\", '/'), folder);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *cause = g_strdup_printf("the included \"%s\" is missing", name);
        return fail(reader, start, cause);
    }
    return read_file(reader->outline, reader->paths, path, reader->error);
}

static bool read_statements(Reader *reader) {
    while (advance(reader)) {
        if (!*reader->token) return true;
        g_autofree char *word = lower_token(reader);
        bool is_class = *word == '@' && g_str_has_suffix(word, "class");
        if (is_class && !read_class(reader, word)) return false;
        if (g_str_equal(word, "@include") && !read_include(reader)) return false;
    }
    return false;
}

/* A file that is included again adds nothing, so one may include itself. */
static bool read_file(BnFgdOutline *outline, GHashTable *paths, const char *path, GError **error) {
    if (!g_hash_table_add(paths, g_strdup(path))) return true;
    g_auto(BnText) text = {0};
    if (!bn_text_read(path, &text, error)) return false;
    const char *start = text.bytes + text.start;
    Reader reader = {outline, paths, path, start, start, start, start, error};
    if (strlen(text.bytes) != text.size)
        return fail(&reader, strchr(text.bytes, '\0'), "it is not plain text");
    if (!read_statements(&reader)) return false;
    const char *end = reader.end;
    while (end > reader.copied && strchr(SPACES, end[-1])) end--;
    copy_up_to(&reader, end);
    g_string_append_c(outline->text, '\n');
    return true;
}

static bool read_classes(BnFgdOutline *outline, const char *path, GError **error) {
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!read_file(outline, paths, path, error)) return false;
    return outline->classes->len || bn_input_fail(error, BN_INPUT_ERROR_EMPTY, path, 1,
                                                  "it has no class in the form of an FGD");
}

static void clear_class(void *data) {
    BnFgdClass *class = data;
    g_free(class->classname);
    g_hash_table_unref(class->keys);
}

BnFgdOutline *bn_fgd_outline_read(const char *path, GError **error) {
    BnFgdOutline *outline = g_new(BnFgdOutline, 1);
    *outline = (BnFgdOutline){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(BnFgdClass))};
    g_array_set_clear_func(outline->classes, clear_class);
    if (!path || read_classes(outline, path, error)) return outline;
    bn_fgd_outline_free(outline);
    return NULL;
}

void bn_fgd_outline_free(BnFgdOutline *outline) {
    g_string_free(outline->text, TRUE);
    g_array_unref(outline->classes);
    g_free(outline);
}
