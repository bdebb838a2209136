/* Copies line ends and indentation from nearby lines, and writes numbers and words as the map needs
 * them. */
#include "map/edit/formatting.h"

#include <string.h>

static bool is_line_end(char byte) {
    return byte == '\r' || byte == '\n';
}

static bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static const char *past_blanks(const char *at) {
    return at + strspn(at, " \t");
}

/* Files of mixed line ends exist, so the nearest one counts. */
static const char *line_end_near(const BnText *text, uint32_t offset) {
    const char *at = strpbrk(text->bytes + offset, "\r\n");
    if (!at) at = strpbrk(text->bytes, "\r\n");
    if (!at || *at == '\n') return "\n";
    return at[1] == '\n' ? "\r\n" : "\r";
}

BnLines bn_lines_begin(BnSplices *splices, const BnText *text, uint32_t offset) {
    const char *at = past_blanks(text->bytes + offset);
    if (*at == ';' || (at[0] == '/' && at[1] == '/')) at += strcspn(at, "\r\n");
    bool splits_line = *at && !is_line_end(*at);
    if (!splits_line) offset = (uint32_t)(at - text->bytes);
    return (BnLines){bn_splices_replace(splices, bn_span_at(offset)), line_end_near(text, offset),
                     splits_line};
}

GString *bn_lines_add(BnLines *lines, const BnText *text, uint32_t indent_from) {
    while (indent_from > text->start && !is_line_end(text->bytes[indent_from - 1])) indent_from--;
    const char *start = text->bytes + indent_from;
    g_string_append(lines->text, lines->line_end);
    return g_string_append_len(lines->text, start, past_blanks(start) - start);
}

void bn_lines_add_text(BnLines *lines, const BnText *text, uint32_t indent_from,
                       const char *added) {
    GString *out = bn_lines_add(lines, text, indent_from);
    for (const char *at = added; *at; at++) {
        if (!is_line_end(*at))
            g_string_append_c(out, *at);
        else if (at[0] != '\r' || at[1] != '\n')
            g_string_append(out, lines->line_end);
    }
}

void bn_lines_end(BnLines *lines) {
    if (lines->splits_line) g_string_append(lines->text, lines->line_end);
}

bool bn_ends_line(const BnText *text, uint32_t offset) {
    return is_line_end(*past_blanks(text->bytes + offset));
}

void bn_remove_lines(BnSplices *splices, const BnText *text, BnSpan span) {
    uint32_t start = span.start;
    while (start > text->start && is_blank(text->bytes[start - 1])) start--;
    bool starts_line = start == text->start || is_line_end(text->bytes[start - 1]);
    if (starts_line && bn_ends_line(text, span.end)) {
        const char *end = past_blanks(text->bytes + span.end);
        end += *end == '\r';
        end += *end == '\n';
        span = (BnSpan){start, (uint32_t)(end - text->bytes)};
    }
    bn_splices_replace(splices, span);
}

void bn_write_number(GString *text, double number) {
    if (fabs(number - round(number)) < BN_TOL_ROUNDING) number = round(number) + 0.0; /* not -0 */
    /* Ten decimals: a face's points may be only 1 u apart, so an error in them is magnified across
     * the face. */
    char digits[DBL_MAX_10_EXP + G_ASCII_DTOSTR_BUF_SIZE];
    size_t length = strlen(g_ascii_formatd(digits, sizeof digits, "%.10f", number));
    while (digits[length - 1] == '0') length--;
    g_string_append_len(text, digits, (gssize)(length - (digits[length - 1] == '.')));
}

char *bn_numbers_to_text(const double *numbers, int count) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        bn_write_number(g_string_append(text, i ? " " : ""), numbers[i]);
    return g_string_free(text, FALSE);
}

char *bn_point_to_text(BnVec3 point) {
    return bn_numbers_to_text((double[]){point.x, point.y, point.z}, 3);
}

void bn_write_key(GString *text, const char *name, const char *value) {
    g_string_append_printf(text, "\"%s\" \"%s\"", name, value);
}

void bn_texture_axes(BnPlane plane, const char *axes[2]) {
    BnVec3 n = plane.n;
    bool is_horizontal = fabs(n.z) >= bn_max(fabs(n.x), fabs(n.y));
    axes[0] = !is_horizontal && fabs(n.x) >= fabs(n.y) ? "0 1 0" : "1 0 0";
    axes[1] = is_horizontal ? "0 -1 0" : "0 0 -1";
}

char *bn_encode_for(const BnMap *map, const char *words, GError **error) {
    if (g_str_is_ascii(words)) return g_strdup(words);
    if (g_utf8_validate(map->text.bytes, -1, NULL))
        return g_utf8_validate(words, -1, NULL) ? g_strdup(words) : bn_text_to_utf8(words);
    if (!g_utf8_validate(words, -1, NULL)) return g_strdup(words);
    char *encoded = g_convert(words, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);
    if (!encoded)
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                      "the file is in Latin-1, which cannot hold \"%s\"", words);
    return encoded;
}
