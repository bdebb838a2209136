/* Scans comments, strings, names and numbers. Short decimals take Clinger's fast path, and other
 * numbers go to strtod. */
#include "map/read/scanner.h"

#include <math.h>
#include <string.h>

#include "map/document.h"

enum { MAX_QUOTED_LENGTH = 32 };

/* Bytes. The most that is looked ahead to resolve an ambiguity. Without a limit, one long line
 * would take quadratic time. */
enum { LOOK_AHEAD = 256 };

/* How many digits always fit in 64 bits, and how many always make a legal coordinate. */
enum { MAX_DIGITS = 19, MAX_INTEGER_DIGITS = 6 };

BnScanner bn_scanner_start(const BnText *text, const char *path, GError **error) {
    return (BnScanner){.text = text,
                       .path = path,
                       .at = text->bytes + text->start,
                       .end = text->bytes + text->size,
                       .line = 1,
                       .error = error};
}

static inline bool ends_line(const char *at) {
    return *at == '\n' || (*at == '\r' && at[1] != '\n');
}

static inline bool opens_comment(const char *at) {
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* NULL if the comment is never closed. */
static const char *past_block_comment(BnScanner *scanner, const char *at) {
    if (scanner->comment_is_open) return NULL;
    int line = scanner->line;
    for (at += 2; at < scanner->end; at++) {
        line += ends_line(at);
        if (at[0] != '*' || at[1] != '/') continue;
        scanner->line = line;
        return at + 2;
    }
    scanner->comment_is_open = true;
    return NULL;
}

char bn_scan_skip_space(BnScanner *scanner) {
    const char *at = scanner->at;
    while (at < scanner->end) {
        if (bn_is_separator(*at)) {
            scanner->line += ends_line(at++);
        } else if (*at == ';' || (at[0] == '/' && at[1] == '/')) {
            at += strcspn(at, "\r\n");
        } else {
            const char *past = opens_comment(at) ? past_block_comment(scanner, at) : NULL;
            if (!past) break;
            at = past;
        }
    }
    scanner->at = at;
    return *at;
}

static bool fail_cut_off(BnScanner *scanner, const char *what) {
    bool line_is_new = scanner->at == scanner->end && ends_line(scanner->end - 1);
    return bn_input_fail(scanner->error, BN_INPUT_ERROR_CUT_OFF, scanner->path,
                         scanner->line - line_is_new, "the file is cut off: it ends before %s",
                         what);
}

bool bn_scan_fail_expecting(BnScanner *scanner, const char *what) {
    if (bn_text_is_binary(scanner->text))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_BINARY, scanner->path, 0,
                             "the file is binary, not a map's text");
    if (opens_comment(scanner->at)) return fail_cut_off(scanner, "this comment's closing '*/'");
    const char *end = scanner->at;
    while (!bn_is_separator(*end)) end++;
    if (end == scanner->end && end - scanner->at <= 1) return fail_cut_off(scanner, what);
    return bn_input_fail(scanner->error, BN_INPUT_ERROR_SYNTAX, scanner->path, scanner->line,
                         "expected %s, found '%.*s'", what,
                         (int)MIN(end - scanner->at, MAX_QUOTED_LENGTH), scanner->at);
}

static bool ends_number(const char *at) {
    return bn_is_separator(*at) || *at == ')' || *at == ';' || *at == '"' || opens_comment(at);
}

static const char *add_digits(const char *at, guint64 *digits) {
    guint64 sum = *digits;
    for (guint64 digit; (digit = (guchar)*at - (guint64)'0') <= 9; at++) sum = sum * 10 + digit;
    *digits = sum;
    return at;
}

/* Clinger's fast path: while the digits and the power of ten are both exact as doubles, one
 * division rounds correctly. Returns the end of the number, or NULL if it is not of that kind. */
static const char *scan_short_decimal(const char *start, double *number) {
    static const double powers[MAX_DIGITS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                  1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                  1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
    bool negative = *start == '-';
    guint64 digits = 0;
    const char *point = add_digits(start + negative, &digits);
    const char *end = *point == '.' ? add_digits(point + 1, &digits) : point;
    ptrdiff_t decimals = end == point ? 0 : end - point - 1;
    ptrdiff_t count = point - (start + negative) + decimals;
    if (count == 0 || count > MAX_DIGITS || digits > (guint64)1 << 53 || !ends_number(end))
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
    if (end == scanner->at || !ends_number(end) || isnan(*number))
        return bn_scan_fail_expecting(scanner, "a number");
    scanner->at = end;
    return true;
}

bool bn_scan_number(BnScanner *scanner, double *number) {
    bn_scan_peek(scanner);
    const char *end = scan_short_decimal(scanner->at, number);
    if (!end) return scan_any_number(scanner, number);
    scanner->at = end;
    return true;
}

bool bn_scan_vector(BnScanner *scanner, BnVec3 *vector) {
    return bn_scan_number(scanner, &vector->x) && bn_scan_number(scanner, &vector->y) &&
           bn_scan_number(scanner, &vector->z);
}

/* A space and a whole number. Returns its end, or NULL if something else is there. */
static inline const char *scan_spaced_integer(const char *at, double *number) {
    if (*at != ' ') return NULL;
    bool negative = at[1] == '-';
    const char *start = at + 1 + negative;
    guint64 digits = (unsigned)(*start - '0');
    if (digits > 9) return NULL;
    const char *end = add_digits(start + 1, &digits);
    if (end - start > MAX_INTEGER_DIGITS) return NULL;
    *number = negative ? -(gint32)digits : (gint32)digits;
    return end;
}

/* "( 1 2 3 )", which is how editors write nearly every point. NULL if anything else is there. */
static inline const char *scan_plain_point(const char *at, BnVec3 *point) {
    at = *at == '(' ? scan_spaced_integer(at + 1, &point->x) : NULL;
    if (at) at = scan_spaced_integer(at, &point->y);
    if (at) at = scan_spaced_integer(at, &point->z);
    return at && at[0] == ' ' && at[1] == ')' ? at + 2 : NULL;
}

bool bn_scan_point(BnScanner *scanner, BnVec3 *point) {
    bn_scan_peek(scanner);
    const char *end = scan_plain_point(scanner->at, point);
    if (end) {
        scanner->at = end;
        return true;
    }
    return bn_scan_expect(scanner, '(', "'(' and a face's next point") &&
           bn_scan_vector(scanner, point) &&
           bn_scan_expect(scanner, ')', "')' after a point's three numbers");
}

/* Inlines all that it calls, which keeps the points in registers. */
__attribute__((flatten)) bool bn_scan_plain_plane(BnScanner *scanner, BnPlane *plane, bool *valid) {
    BnVec3 a, b, c;
    const char *at = scan_plain_point(scanner->at, &a);
    if (!at || *at != ' ' || !(at = scan_plain_point(at + 1, &b))) return false;
    if (*at != ' ' || !(at = scan_plain_point(at + 1, &c))) return false;
    *valid = bn_plane_through(a, b, c, plane);
    scanner->at = at;
    return true;
}

static bool is_on_line(const char *at, const char *from) {
    return *at && *at != '\r' && *at != '\n' && at - from < LOOK_AHEAD;
}

static bool quotes_pair_up(const char *from) {
    int count = 0;
    const char *at = from;
    for (; is_on_line(at, from); at++) count += *at == '"';
    return count == 0 || (count % 2 == 0 && at - from < LOOK_AHEAD);
}

/* \" is a quote within the string, unless the line ends there, as it does after "c:\dir\", or has
 * only a comment left. */
static bool is_escape(const char *at) {
    if (at[0] != '\\') return false;
    if (at[1] != '"') return at[1] == '\\';
    at += 2 + strspn(at + 2, " \t");
    return is_on_line(at, at) && !(opens_comment(at) && quotes_pair_up(at));
}

bool bn_scan_string(BnScanner *scanner, BnToken *token, const char *what) {
    if (!bn_scan_expect(scanner, '"', what)) return false;
    const char *at = scanner->at;
    int line_ends = 0;
    for (; (at += strcspn(at, "\"\\\r\n")) < scanner->end && *at != '"'; at += 1 + is_escape(at))
        line_ends += ends_line(at);
    if (at == scanner->end) return fail_cut_off(scanner, "this line's closing quote");
    /* A string may span lines. But if it then ends at what looks like an opening quote, its own
     * closing quote is missing. */
    if (line_ends && !bn_is_separator(at[1]) && !opens_comment(at + 1))
        return bn_input_fail(scanner->error, BN_INPUT_ERROR_SYNTAX, scanner->path, scanner->line,
                             "a closing quote is missing");
    *token = (BnToken){scanner->at, (size_t)(at - scanner->at)};
    scanner->at = at + 1;
    scanner->line += line_ends;
    return true;
}

/* Whether `mark` starts a comment, and so ends the name. A name may itself hold a comment's
 * opening: a liquid's star after its folder, or a doubled slash. Then no space follows the mark,
 * and the face's alignment follows the name. */
static bool comment_ends_name(const char *mark) {
    if (!opens_comment(mark)) return false;
    if (bn_is_separator(mark[2])) return true;
    const char *at = mark + 2;
    if (mark[1] == '*') {
        while (is_on_line(at, mark) && (at[0] != '*' || at[1] != '/')) at++;
        return at[0] == '*';
    }
    while (is_on_line(at, mark) && !bn_is_separator(*at)) at++;
    while (is_on_line(at, mark) && bn_is_separator(*at)) at++;
    return !g_ascii_isdigit(*at) && *at != '-' && *at != '[';
}

bool bn_scan_name(BnScanner *scanner, BnToken *token, const char *what) {
    char first = bn_scan_peek(scanner);
    if (first == '"' || !first) return bn_scan_string(scanner, token, what);
    const char *at = scanner->at + 1;
    while (!bn_is_separator(*at) && (*at != '/' || !comment_ends_name(at))) at++;
    *token = (BnToken){scanner->at, (size_t)(at - scanner->at)};
    scanner->at = at;
    return true;
}

static bool ends_word(const char *at) {
    switch (*at) {
    case '(':
    case '{':
    case '}':
    case '[':
    case ']': return true;
    default: return ends_number(at);
    }
}

/* Windows prints a NaN as "-nan(ind)" or "nan(snan)". `bracket` follows the word at `start`. */
static const char *past_nan_payload(const char *start, const char *bracket) {
    if (bracket - start < 3 || g_ascii_strncasecmp(bracket - 3, "nan", 3) != 0) return bracket;
    const char *at = bracket + 1;
    while (g_ascii_isalnum(*at)) at++;
    return *at == ')' ? at + 1 : bracket;
}

BnToken bn_scan_word(BnScanner *scanner) {
    bn_scan_peek(scanner);
    const char *start = scanner->at;
    while (!ends_word(scanner->at)) scanner->at++;
    if (*scanner->at == '(') scanner->at = past_nan_payload(start, scanner->at);
    return (BnToken){start, (size_t)(scanner->at - start)};
}

bool bn_scan_skip_keys(BnScanner *scanner) {
    BnToken token;
    while (bn_scan_peek(scanner) == '"')
        if (!bn_scan_string(scanner, &token, "a key") ||
            !bn_scan_string(scanner, &token, "the key's quoted value"))
            return false;
    return true;
}

bool bn_scan_close_bracket(BnScanner *scanner) {
    while (bn_scan_word(scanner).length) continue;
    return bn_scan_expect(scanner, ')', "a closing ')'");
}

bool bn_scan_check_depth(BnScanner *scanner, int depth) {
    return depth <= BN_MAP_MAX_NESTING ||
           bn_input_fail(scanner->error, BN_INPUT_ERROR_LIMIT, scanner->path, scanner->line,
                         "blocks are nested deeper than the limit of %d", BN_MAP_MAX_NESTING);
}

bool bn_scan_close_block(BnScanner *scanner, int depth) {
    for (int open = 1; open > 0;) {
        if (!bn_scan_check_depth(scanner, depth + open - 1)) return false;
        char next = bn_scan_peek(scanner);
        BnToken token;
        if (!next || opens_comment(scanner->at))
            return bn_scan_fail_expecting(scanner, "a block's closing '}'");
        if (next == '"') {
            if (!bn_scan_string(scanner, &token, "a string")) return false;
        } else if (!bn_scan_word(scanner).length) {
            open += (next == '{') - (next == '}');
            scanner->at++;
        }
    }
    return true;
}

bool bn_scan_starts_with(BnScanner *scanner, const char *word) {
    bn_scan_peek(scanner);
    return g_ascii_strncasecmp(scanner->at, word, strlen(word)) == 0;
}
