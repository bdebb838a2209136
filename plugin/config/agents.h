/* A file of agent profiles (docs/agents.md). It never changes once read. */
#pragma once

#include "plugin/config/schema.h"
#include "plugin/config/settings.h"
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

/* The keys of a profile in that file. */
extern const BnSchema bn_profile_schema;

/* In the order of BnPrice's bits, and ending with NULL. */
extern const char *const bn_price_names[];

/* Why a profile is invalid, as in "needs a width above 0", or NULL if it is valid. */
const char *bn_profile_fault(const BnProfile *profile);

BnAgents *bn_agents_read(const char *path, GError **error);

/* The file that the settings name, or else where the user's copy of the game's profiles is kept,
 * whether or not there is one yet. Free with g_free. */
char *bn_agents_own_path(const BnSettings *settings, const BnGame *game);

/* Reads the file that bn_agents_own_path gives or, if the user has no copy, the game's. */
BnAgents *bn_agents_load(const BnSettings *settings, const BnGame *game, GError **error);

/* The files to watch: creating, deleting or changing any of them would alter what bn_agents_load
 * gives. Free with g_strfreev. */
char **bn_agents_paths(const BnSettings *settings, const BnGame *game);

BnAgents *bn_agents_ref(BnAgents *agents);
void bn_agents_unref(BnAgents *agents);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnAgents, bn_agents_unref)

/* Finds an agent by name, in any letter case. A `name` of NULL gives the first. The error suggests
 * the nearest name. */
const BnAgent *bn_agents_find(const BnAgents *agents, const char *name, GError **error);
