/* Parses points from options, and reads lists of them from files, pipes and standard input. */
#include "cli/common/points.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "cli/common/output.h"
#include "cli/common/progress.h"
#include "map/io/text.h"

#define SKIPPED_ROW_CODE "skipped-row"

/* A spreadsheet's error values start with #, as comments do. A row is taken for one if it starts
 * with an English error value, or holds only numbers and what looks like one in another language:
 * # and capitals, as in #WERT!, or the ### of a column that is too narrow. */
#define ENGLISH_ERROR                                                                              \
    "#(?i:N/A|DIV/0!|NAME\\?|(?:VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!)(?![^\\s,;])"
#define ANY_ERROR "(?:#[A-Z\\x80-\\xff][^ \\t,;a-z]*+|#{3,}+)"
#define ERROR_ROW                                                                                  \
    "^\\s*(?:" ENGLISH_ERROR "|" ANY_ERROR "(?:[\\s,;]+(?:" ANY_ERROR                              \
    "|[-+.\\d][-+.\\deE]*+)){2,5}[\\s,;]*$)"

bool bn_point_parse(BnVec3 *point, const char *text, const char *path, int line, GError **error) {
    double xyz[3];
    if (bn_parse_numbers(text, xyz, 3) != 3)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, line,
                             "a point is three numbers, such as 64,-128,0, not \"%.60s\"", text);
    *point = (BnVec3){xyz[0], xyz[1], xyz[2]};
    return true;
}

bool bn_points_parse(GArray *points, const char *text, const char *path, int line, GError **error) {
    BnVec3 point;
    if (!bn_point_parse(&point, text, path, line, error)) return false;
    g_array_append_val(points, point);
    return true;
}

static bool parse_pair(GArray *points, const char *text, const char *path, int line,
                       GError **error) {
    double n[6];
    if (bn_parse_numbers(text, n, 6) != 6)
        return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, path, line,
                             "a pair is six numbers, such as 0 0 0 64 -128 0, not \"%.60s\"", text);
    BnVec3 pair[] = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
    g_array_append_vals(points, pair, 2);
    return true;
}

static bool read_stream(FILE *stream, BnText *text, const char *name, GError **error) {
    g_autoptr(GString) all = g_string_new(NULL);
    char block[4096];
    for (size_t size;
         all->len <= BN_TEXT_MAX_SIZE && (size = fread(block, 1, sizeof block, stream));)
        g_string_append_len(all, block, (gssize)size);
    if (!feof(stream))
        return bn_input_fail(error, BN_INPUT_ERROR_UNREADABLE, name, 0,
                             "cannot be read to its end, or is longer than the limit of 1 GiB");
    *text = bn_text_copy(all->str, all->len);
    return true;
}

/* Unlike a map, a list may come through a named pipe, such as the shell's <(...). */
static bool read_named(const char *path, BnText *text, GError **error) {
    bool is_plain = g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR);
    FILE *stream = is_plain ? NULL : g_fopen(path, "rb");
    if (!stream) return bn_text_read(path, text, error);
    bool was_read = read_stream(stream, text, path, error);
    fclose(stream);
    return was_read;
}

typedef bool ParseLine(GArray *points, const char *text, const char *path, int line,
                       GError **error);

/* Where the line's comment starts, or its end. An error value among the numbers is no comment, so
 * that the message about the line shows it. Nor is the # of a Windows program's 1.#INF. */
static char *find_comment(char *line, int numbers_wanted) {
    char *mark = line + strcspn(line, "#");
    g_autofree char *before = g_strstrip(g_strndup(line, (size_t)(mark - line)));
    double numbers[6];
    bool is_comment = !*before || bn_parse_numbers(before, numbers, 6) == numbers_wanted;
    bool is_in_number = mark > line && mark[-1] == '.' &&
                        (g_str_has_prefix(mark, "#IN") || g_str_has_prefix(mark, "#QNAN"));
    return is_comment && !is_in_number ? mark : mark + strlen(mark);
}

/* On standard error even with --json, whose list has no room for a warning. */
static void warn_of_error_value(const char *path, int line, const char *text) {
    g_autofree char *message = g_strdup_printf(
        "\"%s\" starts with a spreadsheet's error value, and is skipped as a comment: the row gets "
        "no answer, and later answers move up",
        text);
    BN_PRINTING_TO(stderr);
    bn_print_finding(stderr, path, line, message, SKIPPED_ROW_CODE);
}

static bool read_lines(ParseLine *parse, int n_numbers, GArray *points, const char *path,
                       GError **error) {
    bool piped = g_str_equal(path, "-");
    const char *name = piped ? "standard input" : path;
    BN_PHASE(piped && !bn_stream_is_file(stdin) ? NULL : "Reading the points"); /* may be typed */
    g_auto(BnText) text = {0};
    if (!(piped ? read_stream(stdin, &text, name, error) : read_named(path, &text, error)))
        return false;
    if (bn_text_is_binary(&text))
        return bn_input_fail(error, BN_INPUT_ERROR_BINARY, name, 0,
                             "the file is binary, not a list of points");
    g_auto(GStrv) lines = bn_text_lines(&text);
    g_autoptr(GRegex) error_row = g_regex_new(ERROR_ROW, G_REGEX_RAW, 0, NULL);
    for (int i = 0; lines[i]; i++) {
        if (g_regex_match(error_row, lines[i], 0, NULL)) warn_of_error_value(name, i + 1, lines[i]);
        *find_comment(lines[i], n_numbers) = '\0';
        if (*g_strstrip(lines[i]) && !parse(points, lines[i], name, i + 1, error)) return false;
    }
    return true;
}

bool bn_points_read(GArray *points, const char *path, GError **error) {
    return read_lines(bn_points_parse, 3, points, path, error);
}

bool bn_pairs_read(GArray *points, const char *path, GError **error) {
    return read_lines(parse_pair, 6, points, path, error);
}
