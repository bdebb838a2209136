/* Parses the bracketed tests of a selector into a linked list, and evaluates them on an entity. */
#include "map/game/selector.h"

#include <string.h>

#include "map/game/pattern.h"

/* In place of a key: how many brushes the entity has. */
#define BRUSHES "@brushes"

typedef enum Order { LESS = 1, EQUAL = 2, GREATER = 4 } Order;

struct BnKeyTest {
    char *key;
    char *pattern;   /* for the value, or NULL */
    unsigned bits;   /* of which one must be set, or 0 */
    unsigned orders; /* each Order that the value may have against `limit`, or 0 */
    double limit;
    bool negated;
    BnKeyTest *next;
};

void bn_key_tests_free(BnKeyTest *tests) {
    for (BnKeyTest *next; tests; tests = next) {
        next = tests->next;
        g_free(tests->key);
        g_free(tests->pattern);
        g_free(tests);
    }
}

static bool read_comparison(const char *sign, BnKeyTest *test) {
    bool or_equal = sign[1] == '=';
    test->orders = (*sign == '<' ? LESS : GREATER) | (or_equal ? EQUAL : 0);
    return bn_parse_number(sign + 1 + or_equal, &test->limit);
}

static bool read_test(const char *text, BnKeyTest *test) {
    test->negated = *text == '!';
    text += test->negated;
    const char *sign = text + strcspn(text, "=&<>");
    test->key = g_strndup(text, (size_t)(sign - text));
    if (*sign == '=') test->pattern = g_strdup(sign + 1);
    if ((*sign == '<' || *sign == '>') && !read_comparison(sign, test)) return false;
    guint64 bits = 0;
    if (*sign == '&' && !g_ascii_string_to_unsigned(sign + 1, 10, 1, G_MAXINT, &bits, NULL))
        return false;
    test->bits = (unsigned)bits;
    return sign > text;
}

bool bn_key_tests_split(char *selector, BnKeyTest **tests) {
    *tests = NULL;
    char *first = strchr(selector, '[');
    if (!first) return true;
    bool valid = first > selector;
    for (const char *at = first; valid && *at;) {
        const char *end = strchr(at, ']');
        valid = *at == '[' && end;
        if (!valid) break;
        g_autofree char *text = g_strndup(at + 1, (size_t)(end - at - 1));
        *tests = g_memdup2(&(BnKeyTest){.next = *tests}, sizeof **tests);
        valid = read_test(text, *tests);
        at = end + 1;
    }
    if (valid)
        *first = '\0';
    else
        g_clear_pointer(tests, bn_key_tests_free);
    return valid;
}

const char *bn_key_tests_key(const BnKeyTest *tests) {
    return tests->key;
}

static bool value_matches(const char *pattern, const char *value) {
    double wanted = 0, number = 0;
    if (bn_parse_number(pattern, &wanted))
        return bn_parse_number(value, &number) && number == wanted;
    g_autofree char *plain = g_strstrip(g_strdelimit(g_ascii_strdown(value, -1), "\\", '/'));
    return bn_pattern_matches(pattern, plain);
}

static bool holds(const BnKeyTest *test, const char *value) {
    if (test->pattern) return value_matches(test->pattern, value);
    double number = 0;
    if (!bn_parse_number(value, &number)) return false;
    if (test->orders)
        return test->orders & (number < test->limit   ? LESS
                               : number > test->limit ? GREATER
                                                      : EQUAL);
    if (!test->bits) return number != 0;
    return number > 0 && number <= G_MAXUINT && ((unsigned)number & test->bits);
}

static bool holds_for(const BnKeyTest *test, const BnEntity *entity, const BnEntityDefs *defs) {
    if (g_str_equal(test->key, BRUSHES)) {
        char count[G_ASCII_DTOSTR_BUF_SIZE];
        return holds(test, g_ascii_dtostr(count, sizeof count, entity->n_brushes));
    }
    const BnKey *key = entity->n_keys ? bn_entity_key(entity, test->key) : NULL;
    if (!key) key = bn_entity_defs_key(defs, entity->classname, test->key);
    return key && holds(test, key->value);
}

bool bn_key_tests_pass(const BnKeyTest *tests, const BnEntity *entity, const BnEntityDefs *defs) {
    for (const BnKeyTest *test = tests; test; test = test->next)
        if (holds_for(test, entity, defs) == test->negated) return false;
    return true;
}
