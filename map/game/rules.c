/* Makes lists of rules, each of which gives a meaning to the entities that a selector matches. */
#include "map/game/game_private.h"

static void clear_rule(void *rule) {
    g_free(((BnRule *)rule)->pattern);
    bn_key_tests_free(((BnRule *)rule)->tests);
}

GArray *bn_rules_new(void) {
    GArray *rules = g_array_new(FALSE, FALSE, sizeof(BnRule));
    g_array_set_clear_func(rules, clear_rule);
    return rules;
}

void bn_rules_add(GArray *rules, const char *pattern, int meaning, BnKeyTest *tests) {
    BnRule rule = {g_strdup(pattern), meaning, tests, bn_pattern_start(pattern)};
    g_array_append_val(rules, rule);
}

bool bn_rules_add_selectors(GArray *rules, const char *text, int meaning, const BnIni *ini,
                            const BnIniEntry *entry, GError **error) {
    g_auto(GStrv) words = bn_text_words(text);
    for (char **word = words; *word; word++) {
        BnKeyTest *tests = NULL;
        if (!bn_key_tests_split(*word, &tests))
            return bn_input_fail(error, BN_INPUT_ERROR_SYNTAX, ini->path, entry->line,
                                 "expected a class and tests such as [key], [!key], [key=value], "
                                 "[key<0] or [key&2], found \"%s\"",
                                 *word);
        bn_rules_add(rules, *word, meaning, tests);
    }
    return true;
}
