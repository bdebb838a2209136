/* Polls files for being changed, created or deleted. Unlike notifications, polling works on network
 * drives, and needs no library that every other command would then have to load. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct BnStamps BnStamps;

BnStamps *bn_stamps_new(void);
void bn_stamps_free(BnStamps *stamps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnStamps, bn_stamps_free)

/* The file need not exist. Adding one twice does no harm. */
void bn_stamps_add(BnStamps *stamps, const char *path);

/* Takes `paths`, which end with NULL. */
void bn_stamps_take(BnStamps *stamps, char **paths);

/* Whether any file has changed since it was added, or since the last call. */
bool bn_stamps_renew(BnStamps *stamps);
