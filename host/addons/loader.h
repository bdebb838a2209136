/* Finds addons, which are shared modules, and starts and stops them. */
#pragma once

#include "host/model/editor.h"

typedef struct BnAddons BnAddons;

/* The folders to search, in order of priority: those of BRUSHNAV_ADDON_PATH alone if it is set, or
 * else the user's folder and the one that belongs to this build tree or installation. Free with
 * g_strfreev. */
char **bn_addon_folders(void);

/* Starts every addon in these folders. One that fails is skipped. */
BnAddons *bn_addons_start(BnEditor *editor, char *const *folders);

/* A "file: cause" message for each addon that failed, then NULL. */
const char *const *bn_addons_failures(const BnAddons *addons);

void bn_addons_stop(BnAddons *addons);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnAddons, bn_addons_stop)
