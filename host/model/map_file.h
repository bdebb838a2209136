/* Ties the editor's map to a file: saves it, follows what others save, and keeps unsaved work safe.
 * It asks the user nothing. For a read-only editor it only opens and follows.
 *
 * Signals:
 *   "opened"    another map, which is about to be shown; not a new version of the same one
 *   "used"      (const char *path): a file has been opened or saved
 *   "conflict"  the file has changed while there are unsaved edits
 *   "notice"    (const char *text): something that is amiss for now, or NULL once it is not */
#pragma once

#include "host/model/editor.h"
#include "host/recovery.h"

#define BN_TYPE_MAP_FILE (bn_map_file_get_type())
G_DECLARE_FINAL_TYPE(BnMapFile, bn_map_file, BN, MAP_FILE, GObject)

/* A map that the editor already has is taken to be fresh from its file. */
BnMapFile *bn_map_file_new(BnEditor *editor);

/* Absolute. NULL for a map that was never saved. */
const char *bn_map_file_path(const BnMapFile *self);

/* To show to the user; NULL without a map. Free with g_free. */
char *bn_map_file_name(const BnMapFile *self);

/* Each of these drops unsaved work if it succeeds, and changes nothing if it fails. */
bool bn_map_file_start_new(BnMapFile *self, bool carved, GError **error);
bool bn_map_file_open(BnMapFile *self, const char *path, GError **error);
bool bn_map_file_reload(BnMapFile *self, GError **error);
bool bn_map_file_recover(BnMapFile *self, BnRecovery *recovery, GError **error);

bool bn_map_file_save(BnMapFile *self, const char *path, GError **error);

/* Whether closing would lose something: an edit, or a map whose file has gone. */
bool bn_map_file_has_unsaved_work(const BnMapFile *self);

/* Whether saving would overwrite what someone else has written. */
bool bn_map_file_has_changed(const BnMapFile *self);

/* Accepts that it will. */
void bn_map_file_ignore_change(BnMapFile *self);

/* Compares the file again soon, as happens by itself whenever it is touched. */
void bn_map_file_look_again(BnMapFile *self);

/* The user has chosen to lose the unsaved work, so it is not to be recovered. */
void bn_map_file_abandon(BnMapFile *self);
