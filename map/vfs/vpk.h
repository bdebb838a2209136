/* Source's VPK archives, which PhysFS does not read. */
#pragma once

#include "map/io/bytes.h"
#include "map/io/error.h"

#define BN_VPK_MAGIC "\x34\x12\xaa\x55"

typedef struct BnVpk BnVpk;

/* `bytes` hold a NAME_dir.vpk from its start, at least to the end of its tree. NULL if it is
 * damaged. */
BnVpk *bn_vpk_parse(BnBytes bytes);
BnVpk *bn_vpk_open(const char *path);
void bn_vpk_free(BnVpk *vpk);

/* As in map/vfs/archive.h. `path` is the one that was opened. */
char **bn_vpk_list(const BnVpk *vpk, const char *folder);
bool bn_vpk_has_file(const BnVpk *vpk, const char *name);
GBytes *bn_vpk_read(const BnVpk *vpk, const char *path, const char *name, GError **error);
