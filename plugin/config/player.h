/* Chooses the agent with which a level is played. */
#pragma once

#include "plugin/config/agents.h"

/* `chosen`, unless that is a monster and one of `agents` is not: a monster collects nothing and
 * takes no exit. */
static inline const BnAgent *bn_playing_agent(const BnAgent *agents, int count,
                                              const BnAgent *chosen) {
    for (int i = 0; bn_profile_is_monster(&chosen->profile) && i < count; i++)
        if (!bn_profile_is_monster(&agents[i].profile)) return &agents[i];
    return chosen;
}
