/* Findings that follow from how entities are wired: no-key, never-triggered, dangling-target and
 * too-far. */
#pragma once

#include "play/findings/finding.h"
#include "play/findings/players.h"

void bn_check_wiring(BnPlayers *players, BnPlayFindings *findings);

/* too_far.c. */
void bn_check_distances(const BnPlayer *player, BnPlayFindings *findings);

/* The state once everything has been set off that could be, wherever it is and with every key. */
const BnVariable *bn_state_after_all(const BnLevel *level);

/* Whether a door, lift, device or counter still waits to be fired in a state. */
bool bn_still_waits(const BnLevel *level, const BnVariable *state, int node);

/* For one that does after all: the node at the head of its chain. */
int bn_dead_source(const BnLevel *level, const BnVariable *after_all, int node);

/* Why that head never fires, as in 'nothing fires "gate"; ...'. */
const char *bn_dead_source_text(const BnLevel *level, const BnVariable *after_all, int source);

/* The first node that gives a key that this one needs, or -1. */
int bn_key_source(const BnLevel *level, int node);

/* What its key is called, as in "the silver key". */
const char *bn_key_noun(const BnLevel *level, int node);
