/* The .bnav file: measured ground, stored. docs/bnav.md describes the format. */
#pragma once

#include "navigator/format/geometry.h"
#include "navigator/ground/ground.h"

/* Written to a temporary name and renamed. `note` is text for the caller's own use, such as the
 * game's name, and may be NULL. */
bool bn_bnav_write(const BnGround *ground, const char *note, const char *path, GError **error);

/* Likewise, with the geometry that a world needs to take things. That may be NULL. */
bool bn_bnav_write_level(const BnGround *ground, const BnGeometry *geometry, const char *note,
                         const char *path, GError **error);

/* `note` may be NULL; otherwise the caller frees what it receives with g_free. */
BnGround *bn_bnav_read(const char *path, char **note, GError **error);

/* Likewise from bytes, which it does not keep. `path` is only for errors. */
BnGround *bn_bnav_parse(const void *bytes, size_t size, const char *path, char **note,
                        GError **error);

/* Likewise, in less than half of the memory: it has no patches until bn_ground_finish, and no cells
 * of other clip variants until bn_ground_unpack_variants. `geometry` receives a reference, or NULL
 * if the file has none. */
BnGround *bn_bnav_parse_packed(const void *bytes, size_t size, const char *path,
                               BnGeometry **geometry, GError **error);

/* Whether these first bytes of a file are those of a .bnav. */
bool bn_bnav_recognise(const void *bytes, size_t size);
