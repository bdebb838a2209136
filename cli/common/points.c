/* Parses points from options, and reads lists of them from files, pipes and standard input. */
#include "cli/common/points.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "map/io/text.h"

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

static bool read_lines(ParseLine *parse, GArray *points, const char *path, GError **error) {
    bool piped = g_str_equal(path, "-");
    const char *name = piped ? "standard input" : path;
    g_auto(BnText) text = {0};
    if (!(piped ? read_stream(stdin, &text, name, error) : read_named(path, &text, error)))
        return false;
    if (bn_text_is_binary(&text))
        return bn_input_fail(error, BN_INPUT_ERROR_BINARY, name, 0,
                             "the file is binary, not a list of points");
    g_auto(GStrv) lines = bn_text_lines(&text);
    for (int i = 0; lines[i]; i++) {
        lines[i][strcspn(lines[i], "#")] = '\0';
        if (*g_strstrip(lines[i]) && !parse(points, lines[i], name, i + 1, error)) return false;
    }
    return true;
}

bool bn_points_read(GArray *points, const char *path, GError **error) {
    return read_lines(bn_points_parse, points, path, error);
}

bool bn_pairs_read(GArray *points, const char *path, GError **error) {
    return read_lines(parse_pair, points, path, error);
}
