/* Settings, from brushnav.ini files and the command line (docs/commands.md). They never change
 * once loaded, so any thread may read them. */
#pragma once

#include "map/game/variants.h"
#include "navigator/build/measure.h"
#include "navigator/router/router.h"

typedef enum BnFootprint {
    BN_FOOTPRINT_AUTO, /* box in a carved map, exact in a built one */
    BN_FOOTPRINT_BOX,
    BN_FOOTPRINT_EXACT,
} BnFootprint;

typedef enum BnSealed { BN_SEALED_AUTO, BN_SEALED_TRUE, BN_SEALED_FALSE } BnSealed;

typedef enum BnDiskCache {
    BN_DISK_CACHE_ON,
    BN_DISK_CACHE_OFF,
    BN_DISK_CACHE_READ_ONLY
} BnDiskCache;

typedef struct BnSettings {
    bool navigation; /* false: the editor measures nothing */
    BnFootprint footprint;
    BnSealed sealed;
    BnRules rules;
    double curve_tolerance, tile_size; /* u */
    double link_cost;        /* what a teleport costs, and any other link on top of its length */
    int max_search_nodes;    /* 0 for no limit */
    double max_route_length; /* u; likewise */
    bool many_routes;        /* accepted, and has no effect */
    int threads;             /* 0 = one a core */
    char *game, *game_dir;   /* NULL to guess */
    char *game_origin, *game_dir_origin; /* "file:line", or NULL if no file set it */
    char *profiles;                      /* NULL for the game's */
    char *agent;                         /* NULL if none is chosen */
    BnMode mode;
    BnSkill skill;
    double memory_cache_size, disk_cache_size; /* MiB */
    BnDiskCache disk_cache;
    char *disk_cache_path; /* a folder; NULL for the user's cache folder */
    int move_interval;     /* ms between rebuilds of a tile in which something keeps moving */
    int max_tiles;         /* kept around the focus; 0 = all */
    double wait_distance;  /* u around the focus that must be ready first; 0 = everything */
    bool dump_input, dump_result, dump_revision;
    bool export_links;
    char *dump_prefix;                                          /* NULL for the map's name */
    double altitude_tolerance, sampling_step, detour_tile_size; /* see BnExportOptions */
    int detour_max_vertices;
    char *export_axes;   /* NULL for the game's */
    double export_scale; /* 0 for the game's */
} BnSettings;

/* The defaults, then the user's own brushnav.ini, then each one from the root down to the map's
 * folder, then `overrides`: "KEY=VALUE" strings that end with NULL. `overrides` may be NULL. */
BnSettings *bn_settings_load(const char *map_path, const char *const *overrides, GError **error);

/* Each path at which a brushnav.ini would apply to the map, in the order of loading. Free with
 * g_strfreev. */
char **bn_settings_paths(const char *map_path);

BnSettings *bn_settings_ref(BnSettings *settings);
void bn_settings_unref(BnSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSettings, bn_settings_unref)

/* The game that the settings name, or else a guess. */
BnGame *bn_settings_game(const BnSettings *settings, const BnMap *map, GError **error);

/* Whether to warn of a leak. The `sealed` setting decides, or else the game. */
bool bn_settings_expect_seal(const BnSettings *settings, const BnGame *game);

/* Those that `mode` and `skill` leave. */
static inline BnVariants bn_settings_variants(const BnSettings *settings) {
    return bn_variants_of(settings->mode, settings->skill);
}

BnRouterOptions bn_settings_router_options(const BnSettings *settings);

/* Sets a cache's sizes and its folder on disk. It keeps what it holds. */
void bn_settings_configure_cache(const BnSettings *settings, BnCache *cache);
