/* The agents' profiles with the user's unsaved edits, kept beside the profiles as their file has
 * them. */
#pragma once

#include "plugin/config/agents.h"

/* Starts zeroed, and is usable after the first bn_draft_rebase. */
typedef struct BnProfileDraft {
    BnAgents *saved;
    GArray *agents; /* BnAgent: those of the file in its order, then the added ones */
} BnProfileDraft;

/* Replaces the saved profiles with a new reading of the file. Each edited key and each added agent
 * is kept. */
void bn_draft_rebase(BnProfileDraft *draft, BnAgents *saved);
void bn_draft_revert(BnProfileDraft *draft);
void bn_draft_clear(BnProfileDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnProfileDraft, bn_draft_clear)

static inline int bn_draft_count(const BnProfileDraft *draft) {
    return draft->agents ? (int)draft->agents->len : 0;
}

/* The caller may change its profile. The pointer lasts until the draft is added to, reverted or
 * rebased. */
static inline BnAgent *bn_draft_agent(const BnProfileDraft *draft, int index) {
    return &g_array_index(draft->agents, BnAgent, index);
}

/* The index of an agent, named in any letter case; -1 if there is none. */
int bn_draft_find(const BnProfileDraft *draft, const char *name);

/* Appends an agent. Fails if the name is taken, or if the file, a map or a command line could
 * not hold it as it is. */
bool bn_draft_add(BnProfileDraft *draft, const char *name, BnProfile profile, GError **error);

/* The key's value if it differs from the saved one, or else NULL. Free with g_free. */
char *bn_draft_change(const BnProfileDraft *draft, const BnAgent *agent, const BnProperty *key);
bool bn_draft_agent_is_edited(const BnProfileDraft *draft, const BnAgent *agent);
bool bn_draft_is_edited(const BnProfileDraft *draft);

/* Reads the file again, changes only the edited lines, writes it to `path`, and rebases the draft
 * on the result. It refuses to overwrite a shipped game's file. On failure every edit is kept. */
bool bn_draft_save(BnProfileDraft *draft, const char *path, GError **error);
