/* Skips the texture alignment that follows a face's texture, and reads the content and surface
 * flags that may end it. Alignment is most of a file's bytes and does not matter here, so it is
 * split into words only if it is long enough to hold flags. */
#include "map/read/reader_private.h"

enum { N_FLAG_NUMBERS = 3, N_NUMBERS_AFTER_AXES = 3 };

/* Editors print numbers that are not finite as their C library does: "nan", "inf", "1.#QNAN". */
static bool continues_alignment(BnScanner *scanner) {
    char next = bn_scan_peek(scanner);
    if (g_ascii_isalpha(next))
        return bn_scan_starts_with(scanner, "nan") || bn_scan_starts_with(scanner, "inf");
    return g_ascii_isdigit(next) || next == '-' || next == '+' || next == '.' || next == '[' ||
           next == ']';
}

/* Moves to the next thing on the line that is not alignment. */
static void skip_alignment(BnScanner *scanner) {
    scanner->at += strcspn(scanner->at, "\r\n(){}/;\"");
}

/* An upper bound on the count of numbers between the last ']', or else `start`, and `end`. */
static int max_numbers(const char *start, const char *end) {
    while (bn_is_separator(end[-1])) end--;
    int count = 0;
    for (; end > start; end--) {
        if (end[-1] == ']') return count + !bn_is_separator(*end);
        count += bn_is_separator(end[-1]);
    }
    return count + 1;
}

static uint32_t flag_bits(BnToken number) {
    return (uint32_t)g_ascii_strtoll(number.start, NULL, 10);
}

/* The slow path. Hexen 2 adds one number, which is too few to be flags, and Daikatana adds a colour
 * after the flags. */
static BnFaceFlags read_word_by_word(BnScanner *scanner, int n_before) {
    BnFaceFlags flags = {0};
    int index = -n_before, line = scanner->line;
    for (; continues_alignment(scanner); line = scanner->line) {
        char next = *scanner->at;
        if (next == '[' || next == ']') {
            scanner->at++;
            index = next == '[' ? G_MININT : -N_NUMBERS_AFTER_AXES;
            continue;
        }
        BnToken number = bn_scan_word(scanner);
        if (index == 0) flags.contents = flag_bits(number);
        if (index == 1) flags.surface = flag_bits(number);
        index++;
    }
    while (scanner->line == line && bn_scan_word(scanner).length && bn_scan_peek(scanner)) continue;
    flags.given = index >= N_FLAG_NUMBERS;
    return flags.given ? flags : (BnFaceFlags){0};
}

static bool lacks_flags(BnReader *reader, BnToken run, int n_before) {
    BnToken last = reader->last_alignment;
    if (n_before && last.length == run.length && !memcmp(last.start, run.start, last.length))
        return true;
    if (max_numbers(run.start, run.start + run.length) >= n_before + N_FLAG_NUMBERS) return false;
    reader->last_alignment = run;
    return true;
}

BnFaceFlags bn_read_alignment(BnReader *reader, int n_before) {
    BnScanner *scanner = &reader->scanner;
    if (!continues_alignment(scanner)) return (BnFaceFlags){0};
    if (*scanner->at == '[') {
        reader->map->texture_axes = true;
        n_before = N_NUMBERS_AFTER_AXES;
    }
    const char *start = scanner->at;
    int line = scanner->line;
    skip_alignment(scanner);
    bool is_within_nan = *scanner->at == '(' && bn_lower(scanner->at[-1]) == 'n';
    if (!is_within_nan &&
        lacks_flags(reader, (BnToken){start, (size_t)(scanner->at - start)}, n_before) &&
        !continues_alignment(scanner))
        return (BnFaceFlags){0};
    scanner->at = start;
    scanner->line = line;
    return read_word_by_word(scanner, n_before);
}
