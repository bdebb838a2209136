/* Reads the [absent] section of a game.ini, and applies it to entities. */
#include "map/game/variants.h"

#include "map/game/game_private.h"

const char *const bn_skill_names[] = {"any", "easy", "normal", "hard", NULL};
const char *const bn_mode_names[] = {"any", "single", "coop", "deathmatch", "team", NULL};

enum { N_SKILLS = 3, N_WITH_SKILLS = 2 * N_SKILLS };

BnMode bn_variant_mode(int variant) {
    return (BnMode)(variant < N_WITH_SKILLS ? BN_MODE_SINGLE + variant / N_SKILLS
                                            : BN_MODE_DEATHMATCH + variant - N_WITH_SKILLS);
}

BnSkill bn_variant_skill(int variant) {
    return variant < N_WITH_SKILLS ? (BnSkill)(BN_SKILL_EASY + variant % N_SKILLS) : BN_SKILL_ANY;
}

BnVariants bn_variants_of(BnMode mode, BnSkill skill) {
    if (mode >= BN_MODE_DEATHMATCH) skill = BN_SKILL_ANY;
    BnVariants variants = 0;
    for (int i = 0; i < BN_N_VARIANTS; i++)
        if ((!mode || bn_variant_mode(i) == mode) && (!skill || bn_variant_skill(i) == skill))
            variants |= 1U << i;
    return variants;
}

bool bn_game_add_absent(BnGame *game, const BnIni *ini, const BnIniEntry *entry, GError **error) {
    static const char *const keys[] = {"easy", "normal",     "hard", "single",
                                       "coop", "deathmatch", "team", NULL};
    int key = bn_ini_choose_key(ini, entry, keys, error);
    if (key < 0) return false;
    /* Games give the same flags different meanings, so a game's section replaces its base's. */
    if (!game->absent_from) game->absent_from = game->folders->len + 1;
    if (game->absent_from != game->folders->len + 1) return true;
    BnVariants variants = key < N_SKILLS
                              ? bn_variants_of(BN_MODE_ANY, (BnSkill)(BN_SKILL_EASY + key))
                              : bn_variants_of((BnMode)(BN_MODE_SINGLE + key - N_SKILLS), 0);
    return bn_rules_add_selectors(game->rules[BN_RULES_ABSENT], entry->value, (int)variants, ini,
                                  entry, error);
}

BnVariants bn_game_variants(const BnGame *game, const BnEntity *entity) {
    BnVariants absent = 0;
    unsigned flags = game->multiplayer_flags;
    if (flags && (bn_entity_spawnflags(entity) & flags) == flags) absent = (1 << N_WITH_SKILLS) - 1;
    const GArray *rules = game->rules[BN_RULES_ABSENT];
    for (guint i = 0; i < rules->len; i++) {
        const BnRule *rule = &g_array_index(rules, BnRule, i);
        if (bn_pattern_matches(rule->pattern, entity->classname) &&
            bn_key_tests_pass(rule->tests, entity, game->defs))
            absent |= (BnVariants)rule->meaning;
    }
    /* The compiler merges these into the world, and drops their keys. */
    BnClass class = absent ? bn_game_class(game, entity) : BN_CLASS_OTHER;
    if (class == BN_CLASS_WORLD || class == BN_CLASS_DETAIL) absent = 0;
    return BN_ALL_VARIANTS & ~absent;
}
