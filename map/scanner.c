#include "map/scanner.h"

#include <math.h>
#include <string.h>

enum { LONGEST_QUOTATION = 32 };

/* That always fit in 32 and in 64 bits. */
enum { MOST_INTEGER_DIGITS = 9, MOST_DIGITS = 19 };

BnScanner bn_scanner_start(const BnText *text, const char *path, GError **error) {
    return (BnScanner){.text = text,
                       .path = path,
                       .at = text->bytes + text->start,
                       .end = text->bytes + text->size,
                       .line = 1,
                       .line_end = memchr(text->bytes, '\n', text->size) ? '\n' : '\r',
                       .error = error};
}

char bn_scan_past_gaps(BnScanner *scanner) {
    const char *at = scanner->at;
    while (at < scanner->end) {
        if (bn_is_separator(*at))
            scanner->line += *at++ == scanner->line_end;
        else if (*at == ';' || (at[0] == '/' && at[1] == '/'))
            at += strcspn(at, "\r\n");
        else
            break;
    }
    scanner->at = at;
    return *at;
}

static bool fail_cut_off(BnScanner *scanner, const char *what) {
    bool ends_line = scanner->at == scanner->end && scanner->end[-1] == scanner->line_end;
    return bn_input_fail(scanner->error, BN_INPUT_ERROR_CUT_OFF, scanner->path,
                         scanner->line - ends_line, "the file is cut off: it ends before %s", what);
}

bool bn_scan_fail_expecting(BnScanner *scanner, const char *what) {
    if (bn_text_is_binary(scanner->text))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_BINARY, scanner->path, 0,
                             "the file is binary, not a map's text");
    const char *end = scanner->at;
    while (!bn_is_separator(*end)) end++;
    if (end == scanner->end && end - scanner->at <= 1) return fail_cut_off(scanner, what);
    return bn_input_fail(scanner->error, BN_INPUT_ERROR_SYNTAX, scanner->path, scanner->line,
                         "expected %s, found '%.*s'", what,
                         (int)MIN(end - scanner->at, LONGEST_QUOTATION), scanner->at);
}

static bool ends_number(char byte) {
    return bn_is_separator(byte) || byte == ')';
}

static const char *add_digits(const char *at, guint64 *digits) {
    for (; (unsigned)(*at - '0') <= 9; at++) *digits = *digits * 10 + (unsigned)(*at - '0');
    return at;
}

/* Clinger's fast path: while the digits and the power of ten are both exact as doubles, one
 * division rounds correctly. Returns the end of the number, or NULL if it is not of that kind. */
static const char *scan_short_decimal(const char *start, double *number) {
    static const double powers[MOST_DIGITS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                   1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                   1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    bool negative = *start == '-';
    guint64 digits = 0;
    const char *point = add_digits(start + negative, &digits);
    const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
    ptrdiff_t decimals = end == point ? 0 : end - point - 1;
    ptrdiff_t count = point - (start + negative) + decimals;
    if (count == 0 || count > MOST_DIGITS || digits > (guint64)1 << 53 || !ends_number(*end))
        return NULL;
    double size = (double)(gint64)digits;
    if (decimals) size /= powers[decimals];
    *number = negative ? -size : size;
    return end;
}

static bool scan_any_number(BnScanner *scanner, double *number) {
    if (scanner->at + strspn(scanner->at, "0123456789+-.eE") == scanner->end)
        return fail_cut_off(scanner, "a point's closing ')'");
    char *end = NULL;
    *number = g_ascii_strtod(scanner->at, &end);
    if (end == scanner->at || !ends_number(*end) || isnan(*number))
        return bn_scan_fail_expecting(scanner, "a number");
    scanner->at = end;
    return true;
}

static bool scan_number(BnScanner *scanner, double *number) {
    bn_scan_peek(scanner);
    const char *end = scan_short_decimal(scanner->at, number);
    if (!end) return scan_any_number(scanner, number);
    scanner->at = end;
    return true;
}

/* A space and a whole number. Returns its end, or NULL if something else is there. */
static inline const char *scan_spaced_integer(const char *at, double *number) {
    if (*at != ' ') return NULL;
    bool negative = at[1] == '-';
    const char *start = at + 1 + negative;
    guint64 digits = 0;
    const char *end = add_digits(start, &digits);
    if (end == start || end - start > MOST_INTEGER_DIGITS) return NULL;
    *number = (gint32)digits * (1 - 2 * negative);
    return end;
}

/* "( 1 2 3 )", just as editors write nearly every point. */
static bool scan_plain_point(BnScanner *scanner, BnVec3 *point) {
    const char *at = scan_spaced_integer(scanner->at, &point->x);
    if (at) at = scan_spaced_integer(at, &point->y);
    if (at) at = scan_spaced_integer(at, &point->z);
    if (!at || at[0] != ' ' || at[1] != ')') return false;
    scanner->at = at + 2;
    return true;
}

bool bn_scan_point(BnScanner *scanner, BnVec3 *point) {
    if (!bn_scan_take(scanner, '(', "'(' and a face's next point")) return false;
    if (scan_plain_point(scanner, point)) return true;
    return scan_number(scanner, &point->x) && scan_number(scanner, &point->y) &&
           scan_number(scanner, &point->z) &&
           bn_scan_take(scanner, ')', "')' after a point's three numbers");
}

/* \" is a quote within the string, unless the line ends there, as it does after "c:\dir\". */
static bool is_escape(const char *at) {
    if (at[0] != '\\') return false;
    if (at[1] != '"') return at[1] == '\\';
    at += 2 + strspn(at + 2, " \t");
    return *at && *at != '\r' && *at != '\n';
}

bool bn_scan_string(BnScanner *scanner, BnToken *token, const char *what) {
    if (!bn_scan_take(scanner, '"', what)) return false;
    const char *at = scanner->at;
    int line_ends = 0;
    const char stops[] = {'"', '\\', scanner->line_end, '\0'};
    for (; (at += strcspn(at, stops)) < scanner->end && *at != '"'; at += 1 + is_escape(at))
        line_ends += *at == scanner->line_end;
    if (at == scanner->end) return fail_cut_off(scanner, "this line's closing quote");
    /* A string may run over lines; but one that then ends at an opening quote has lost its own. */
    if (line_ends && !bn_is_separator(at[1]))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_SYNTAX, scanner->path, scanner->line,
                             "a closing quote is missing");
    *token = (BnToken){scanner->at, (size_t)(at - scanner->at)};
    scanner->at = at + 1;
    scanner->line += line_ends;
    return true;
}

bool bn_scan_name(BnScanner *scanner, BnToken *token, const char *what) {
    char first = bn_scan_peek(scanner);
    if (first == '"' || !first) return bn_scan_string(scanner, token, what);
    const char *at = scanner->at;
    while (!bn_is_separator(*at)) at++;
    *token = (BnToken){scanner->at, (size_t)(at - scanner->at)};
    scanner->at = at;
    return true;
}

bool bn_scan_sees(BnScanner *scanner, const char *word) {
    bn_scan_peek(scanner);
    return g_ascii_strncasecmp(scanner->at, word, strlen(word)) == 0;
}
