/* Names the sections. Their values are not checked, since the editor looks for only a few. */
#include "host/entities/rules.h"

static const BnLogicTrait SECTIONS[BN_N_ENTITY_RULES] = {
    [BN_ENTITY_BEHAVIOUR] = {.name = "behaviour"},
    [BN_ENTITY_GIVES] = {.name = "gives"},
    [BN_ENTITY_NOUN] = {.name = "noun"},
    [BN_ENTITY_TEAM] = {.name = "team"},
    [BN_ENTITY_NAMES] = {.name = "names"},
    [BN_ENTITY_IGNORES_CASE] = {.name = "ignores_case"},
    [BN_ENTITY_TARGETS] = {.name = "targets"},
    [BN_ENTITY_REMOVES] = {.name = "removes"},
    [BN_ENTITY_MASTER] = {.name = "master"},
};

BnLogicRules *bn_entity_rules_load(const BnGame *game) {
    return bn_logic_rules_load_some(game, SECTIONS, BN_N_ENTITY_RULES, NULL);
}

const char *bn_entity_rule(const BnLogicRules *rules, BnEntityRule rule, const BnEntity *entity) {
    return rules ? bn_logic_rule(rules, rule, entity) : NULL;
}
