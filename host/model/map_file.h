/* Binds the editor's map to a file: saves it, reloads it when another program saves it, and keeps a
 * recovery file of unsaved work. It shows no dialogs. For a read-only editor it only opens and
 * reloads.
 *
 * Signals:
 *   "opened"    a different map is about to be shown; not emitted for a reload
 *   "used"      (const char *path): a file has been opened or saved
 *   "conflict"  the file has changed while there are unsaved edits
 *   "notice"    (const char *text): a warning to keep on show, or NULL to clear it */
#pragma once

#include "host/model/editor.h"
#include "host/model/recovery.h"

#define BN_TYPE_MAP_FILE (bn_map_file_get_type())
G_DECLARE_FINAL_TYPE(BnMapFile, bn_map_file, BN, MAP_FILE, GObject)

/* If the editor already has a map, that is taken to be just as it is in its file. */
BnMapFile *bn_map_file_new(BnEditor *editor);

/* Absolute. NULL for a map that was never saved. */
const char *bn_map_file_path(const BnMapFile *self);

/* The file's name for display, or NULL without a map. Free with g_free. */
char *bn_map_file_name(const BnMapFile *self);

/* The game of new maps, unless the editor was given one. */
void bn_map_file_choose_game(BnMapFile *self, const char *name);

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

/* Accepts the file's present contents as seen, so that the next save overwrites them unasked. */
void bn_map_file_ignore_change(BnMapFile *self);

/* Schedules a comparison of the file with the map, as every file monitor event does. */
void bn_map_file_queue_check(BnMapFile *self);

/* Writes the recovery file now if it is due, as the program is about to end. */
void bn_map_file_flush_recovery(BnMapFile *self);

/* Deletes the recovery file, once the user has chosen to discard the unsaved work. */
void bn_map_file_discard_recovery(BnMapFile *self);
