/* Profiles as they are being edited, beside those in their file. */
#pragma once

#include "plugin/agents.h"

/* Starts zeroed, and is of use once it has followed a file. */
typedef struct BnProfileDraft {
    BnAgents *saved;
    GArray *agents; /* BnAgent: those of the file in its order, then the added ones */
} BnProfileDraft;

/* Takes on a new reading of the file. Each edited key and each added agent is kept. */
void bn_draft_rebase(BnProfileDraft *draft, BnAgents *saved);
void bn_draft_revert(BnProfileDraft *draft);
void bn_draft_clear(BnProfileDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnProfileDraft, bn_draft_clear)

static inline int bn_draft_count(const BnProfileDraft *draft) {
    return draft->agents ? (int)draft->agents->len : 0;
}

/* Its profile may be changed. It lasts until the draft is added to, reverted or follows. */
static inline BnAgent *bn_draft_agent(const BnProfileDraft *draft, int index) {
    return &g_array_index(draft->agents, BnAgent, index);
}

/* In any letter case; -1 if there is none. */
int bn_draft_find(const BnProfileDraft *draft, const char *name);

/* At the end. Fails if the name is taken, or could not be a heading in the file. */
bool bn_draft_add(BnProfileDraft *draft, const char *name, BnProfile profile, GError **error);

/* The key's value if it is not that of the file, or else NULL. Free with g_free. */
char *bn_draft_change(const BnProfileDraft *draft, const BnAgent *agent, const BnProperty *key);
bool bn_draft_agent_is_edited(const BnProfileDraft *draft, const BnAgent *agent);
bool bn_draft_is_edited(const BnProfileDraft *draft);

/* Writes the file as it is now on disk, with only the edited lines changed, to `path`, and follows
 * that. It refuses to write among the shipped games. On failure every edit is kept. */
bool bn_draft_save(BnProfileDraft *draft, const char *path, GError **error);
