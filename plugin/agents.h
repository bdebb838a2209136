/* A file of agent profiles (docs/agents.md). It never changes once read. */
#pragma once

#include "plugin/schema.h"
#include "plugin/settings.h"
#include "route/profile.h"

typedef struct BnAgent {
    char *name; /* valid UTF-8 */
    int line;
    BnProfile profile;
} BnAgent;

typedef struct BnAgents {
    char *path;
    BnAgent *at; /* in the file's order */
    int count;   /* at least 1 */
} BnAgents;

/* The keys of a BnProfile. */
extern const BnSchema bn_profile_schema;

/* What a file may not hold, as in "needs a width above 0", or NULL. */
const char *bn_profile_fault(const BnProfile *profile);

BnAgents *bn_agents_read(const char *path, GError **error);

/* The file that the settings name, or else where the user's copy of the game's profiles is kept,
 * whether or not there is one yet. Free with g_free. */
char *bn_agents_own_path(const BnSettings *settings, const BnGame *game);

/* From that file or, if the user has no copy, from the game's. */
BnAgents *bn_agents_load(const BnSettings *settings, const BnGame *game, GError **error);

/* Each file whose coming, going or change would alter those profiles. Free with g_strfreev. */
char **bn_agents_paths(const BnSettings *settings, const BnGame *game);

BnAgents *bn_agents_ref(BnAgents *agents);
void bn_agents_unref(BnAgents *agents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnAgents, bn_agents_unref)

/* In any letter case; a `name` of NULL gives the first. The error offers the nearest name. */
const BnAgent *bn_agents_find(const BnAgents *agents, const char *name, GError **error);
