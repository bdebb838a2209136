/* The sections of a game's logic.ini that tell the editor what an entity is and what it fires. */
#pragma once

#include "map/game/logic_rules.h"

typedef enum BnEntityRule {
    BN_ENTITY_BEHAVIOUR,
    BN_ENTITY_GIVES,
    BN_ENTITY_NOUN,
    BN_ENTITY_TEAM,
    BN_ENTITY_NAMES,
    BN_ENTITY_IGNORES_CASE,
    BN_ENTITY_TARGETS,
    BN_ENTITY_REMOVES,
    BN_ENTITY_MASTER,
    BN_N_ENTITY_RULES,
} BnEntityRule;

/* NULL if a file is at fault. The level can still be drawn then, from game.ini alone. */
BnLogicRules *bn_entity_rules_load(const BnGame *game);

/* As bn_logic_rule, but `rules` may be NULL. */
const char *bn_entity_rule(const BnLogicRules *rules, BnEntityRule rule, const BnEntity *entity);
