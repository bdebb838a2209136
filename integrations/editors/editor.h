/* The interface that each supported editor implements, and the options of its setup
 * (docs/other-editors.md). */
#pragma once

#include "integrations/install/changes.h"
#include "integrations/overlay/fill_model.h"
#include "plugin/config/agents.h"

/* The options of `brushnav setup`. Paths are absolute, and all text is valid UTF-8. */
typedef struct BnSetup {
    const char *program; /* the path of the brushnav program */
    const BnGame *game;  /* the editor's usual one, unless `game_was_named` */
    bool game_was_named;
    const BnAgents *agents;
    /* Each of these is NULL unless it was given. */
    const char *agent, *profiles;
    const char *game_dir;     /* holds maps/ and models/ */
    const char *settings_dir; /* the editor's, for this user */
    const char *editor_dir;   /* where the editor is installed */
    const char *editor_game;  /* the editor's own name for the game */
    const char *editor_version;
    const char *definitions; /* the game's entity definitions */
} BnSetup;

typedef struct BnOtherEditor {
    const char *name, *title; /* "trenchbroom", "TrenchBroom" */
    const char *usual_game;
    /* Lists the changes, and may read files but writes none. */
    bool (*list_changes)(const BnSetup *setup, BnChanges *changes, GError **error);
    /* NULL if it can show no model. `version` is NULL for the latest. */
    BnOverlayStyle (*overlay_style)(const char *version);
} BnOtherEditor;

extern const BnOtherEditor bn_darkradiant, bn_trenchbroom, bn_netradiant, bn_hammer, bn_jack;

/* The name of our compile profile or build menu entry, by which a later setup finds it. */
#define BN_MENU_ENTRY "Navigation (brushnav)"

/* Fails unless `version` is NULL or starts with a number, as "2025.3" and "v2025.3" do. */
bool bn_editor_version_check(const char *version, GError **error);

/* Whether it is older than `major`.`minor`. NULL is the latest. */
bool bn_editor_version_before(const char *version, int major, int minor);

/* The options that make a build from the editor see the game and the agent as the setup did:
 * "--game", "quake" ... Free with g_strfreev. */
char **bn_setup_build_options(const BnSetup *setup);
