/* Parses and compares the values of keys and settings, independently of the locale. */
#include "map/io/values.h"

#include <math.h>
#include <string.h>

/* Characters. Each end of a message is kept, since one has its subject and the other its cause. */
enum { LONGEST_WORD = 100, KEPT_OF_A_WORD = 30, LONGEST_TEXT = 400, KEPT_OF_A_TEXT = 150 };

static bool parts_words(char byte) {
    return byte == ' ' || byte == '\t' || byte == ',';
}

char **bn_text_words(const char *value) {
    char **words = g_new(char *, strlen(value) / 2 + 2), **next = words;
    for (const char *end = value; *value; value = end + (*end != '\0')) {
        for (end = value; *end && !parts_words(*end);) end++;
        if (end == value) continue;
        char *word = *next++ = g_malloc((size_t)(end - value) + 1);
        while (value < end) *word++ = bn_lower(*value++);
        *word = '\0';
    }
    *next = NULL;
    return words;
}

char *bn_text_to_utf8(const char *bytes) {
    GString *utf8 = g_string_new(NULL);
    while (*bytes) {
        gunichar letter = g_utf8_get_char_validated(bytes, -1);
        bool valid = g_unichar_validate(letter);
        if (!valid) letter = (guchar)*bytes;
        g_string_append_unichar(utf8, g_unichar_iscntrl(letter) ? ' ' : letter);
        bytes = valid ? g_utf8_next_char(bytes) : bytes + 1;
    }
    return g_string_free(utf8, FALSE);
}

static char *without_middle(const char *utf8, long longest, long kept_at_each_end) {
    long length = g_utf8_strlen(utf8, -1);
    if (length <= longest) return g_strdup(utf8);
    g_autofree char *start = g_utf8_substring(utf8, 0, kept_at_each_end);
    return g_strconcat(start, "...", g_utf8_offset_to_pointer(utf8, length - kept_at_each_end),
                       NULL);
}

char *bn_text_for_terminal(const char *bytes) {
    g_autofree char *utf8 = bn_text_to_utf8(bytes);
    g_auto(GStrv) words = g_strsplit(utf8, " ", -1);
    for (char **word = words; *word; word++) {
        g_autofree char *whole = *word;
        *word = without_middle(whole, LONGEST_WORD, KEPT_OF_A_WORD);
    }
    g_autofree char *text = g_strjoinv(" ", words);
    return without_middle(text, LONGEST_TEXT, KEPT_OF_A_TEXT);
}

bool bn_text_can_be_quoted(const char *text) {
    return !strpbrk(text, "\"\\");
}

static const char *skip_spaces(const char *at) {
    while (g_ascii_isspace(*at)) at++;
    return at;
}

bool bn_text_is(const char *value, const char *word) {
    value = skip_spaces(value);
    if (*word && bn_lower(*value) != bn_lower(*word)) return false;
    size_t length = strlen(word);
    return g_ascii_strncasecmp(value, word, length) == 0 && !*skip_spaces(value + length);
}

int bn_compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* "1,024" is ambiguous: the comma may group thousands or be a decimal comma. It is refused. */
static bool may_group_thousands(const char *value, const char *comma) {
    return strspn(comma + 1, "0123456789") == 3 && g_ascii_strtoll(value, NULL, 10) != 0;
}

bool bn_parse_number(const char *value, double *number) {
    if (!strchr(value, ',')) return bn_parse_numbers(value, number, 1) == 1;
    g_autofree char *copy = g_strdup(value);
    char *comma = strchr(copy, ',');
    if (may_group_thousands(copy, comma)) return false;
    *comma = '.';
    return bn_parse_numbers(copy, number, 1) == 1;
}

/* g_ascii_strtod, but quick for the short whole numbers that most values are. */
static double parse_double(const char *start, const char **end) {
    const int max_digits = 9;
    const char *digits = start + (*start == '-'), *at = digits;
    int whole = 0;
    for (; g_ascii_isdigit(*at) && at - digits < max_digits; at++) whole = whole * 10 + (*at - '0');
    if (at == digits || (*at && *at != ' ')) return g_ascii_strtod(start, (char **)end);
    *end = at;
    return digits == start ? whole : -(double)whole;
}

int bn_parse_numbers(const char *value, double *numbers, int capacity) {
    int count = 0;
    for (value = skip_spaces(value); *value; count++) {
        const char *end = NULL;
        double number = parse_double(value, &end);
        bool is_separated = !*end || *end == ',' || g_ascii_isspace(*end);
        if (end == value || !is_separated || !isfinite(number) || count == capacity) return -1;
        numbers[count] = number;
        value = skip_spaces(end);
        if (*value == ',') value = skip_spaces(value + 1);
    }
    return count;
}
