/* The undo and redo stack of a map. A step stores only the text that it changed. */
#pragma once

#include "map/edit/edit.h"

typedef struct BnHistory BnHistory;

/* The map counts as saved. */
BnHistory *bn_history_new(BnMap *map);
void bn_history_free(BnHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnHistory, bn_history_free)

/* The map to show: with the preview, if there is one. Borrowed until the history changes. */
BnMap *bn_history_map(const BnHistory *history);

/* The map without the preview. Every edit starts from this one. */
BnMap *bn_history_base(const BnHistory *history);

/* Shows an edit in place of the last preview; NULL cancels. At each pointer motion a drag previews
 * its whole effect so far, and it commits once at its end. */
void bn_history_preview(BnHistory *history, const BnEdit *edit);

/* Makes the preview a step, unless there is none or it changes nothing: then returns false. With
 * `merge` it joins the last step if that has the same label and was not saved or undone since. */
bool bn_history_commit(BnHistory *history, const char *label, bool merge);

/* Of the step that would be undone or redone, or NULL if there is none. */
const char *bn_history_undo_label(const BnHistory *history);
const char *bn_history_redo_label(const BnHistory *history);

/* Each cancels the preview. There must be a step; they fail only when memory runs out. */
bool bn_history_undo(BnHistory *history, GError **error);
bool bn_history_redo(BnHistory *history, GError **error);

/* Whether the map differs from the one last marked as saved. */
bool bn_history_is_modified(const BnHistory *history);

/* Marks the map without its preview as saved. */
void bn_history_mark_saved(BnHistory *history);

/* Makes every step count as unsaved, as after recovering from a crash. */
void bn_history_mark_unsaved(BnHistory *history);

/* Gives the map another path, as "Save As" does. Cancels the preview, and keeps steps and ids. */
bool bn_history_set_path(BnHistory *history, const char *path, GError **error);
