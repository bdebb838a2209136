/* Undoes and redoes steps by applying inverse splices, and tracks which step was saved. */
#include "map/edit/history.h"

#include "map/edit/edit_private.h"

enum { NEVER_SAVED = -1 };

typedef struct Step {
    char *label;
    GPtrArray *splices; /* BnSplices, applied last to first: they undo it, or redo it if undone */
} Step;

struct BnHistory {
    BnMap *base;
    BnMap *preview;          /* or NULL */
    GPtrArray *preview_undo; /* as in BnEdit */
    GArray *steps;
    int n_done, n_done_when_saved;
    bool may_merge;
};

static GPtrArray *new_splice_list(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)bn_splices_unref);
}

static void append_splices(GPtrArray *to, const GPtrArray *from) {
    for (guint i = 0; i < from->len; i++) g_ptr_array_add(to, bn_splices_ref(from->pdata[i]));
}

static void clear_step(void *data) {
    Step *step = data;
    g_free(step->label);
    g_ptr_array_unref(step->splices);
}

static Step *step_at(const BnHistory *history, int index) {
    bool exists = index >= 0 && index < (int)history->steps->len;
    return exists ? &g_array_index(history->steps, Step, index) : NULL;
}

BnHistory *bn_history_new(BnMap *map) {
    BnHistory *history = g_new0(BnHistory, 1);
    history->base = bn_map_ref(map);
    history->preview_undo = new_splice_list();
    history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    g_array_set_clear_func(history->steps, clear_step);
    return history;
}

void bn_history_free(BnHistory *history) {
    bn_history_preview(history, NULL);
    bn_map_unref(history->base);
    g_ptr_array_unref(history->preview_undo);
    g_array_unref(history->steps);
    g_free(history);
}

BnMap *bn_history_map(const BnHistory *history) {
    return history->preview ? history->preview : history->base;
}

BnMap *bn_history_base(const BnHistory *history) {
    return history->base;
}

static bool changes_nothing(const BnEdit *edit) {
    const BnText *old = &edit->source->text, *new = &edit->map->text;
    size_t start = old->size;
    for (guint i = 0; i < edit->undo_splices->len; i++)
        start = MIN(start, bn_splices_start(edit->undo_splices->pdata[i]));
    return old->size ==
           new->size &&memcmp(old->bytes + start, new->bytes + start, old->size - start) == 0;
}

void bn_history_preview(BnHistory *history, const BnEdit *edit) {
    g_return_if_fail(!edit || edit->source == history->base);
    g_clear_pointer(&history->preview, bn_map_unref);
    g_ptr_array_set_size(history->preview_undo, 0);
    if (!edit || changes_nothing(edit)) return;
    history->preview = bn_map_ref(edit->map);
    append_splices(history->preview_undo, edit->undo_splices);
}

/* Takes `map`. */
static void set_base(BnHistory *history, BnMap *map) {
    bn_history_preview(history, NULL);
    bn_map_unref(history->base);
    history->base = map;
}

static void start_step(BnHistory *history, const char *label) {
    if (history->n_done_when_saved > history->n_done) history->n_done_when_saved = NEVER_SAVED;
    g_array_set_size(history->steps, history->n_done++);
    g_array_append_vals(history->steps, &(Step){g_strdup(label), new_splice_list()}, 1);
}

bool bn_history_commit(BnHistory *history, const char *label, bool merge) {
    if (!history->preview) return false;
    if (!merge || !history->may_merge || g_strcmp0(bn_history_undo_label(history), label) != 0)
        start_step(history, label);
    append_splices(step_at(history, history->n_done - 1)->splices, history->preview_undo);
    set_base(history, bn_map_ref(history->preview));
    history->may_merge = true;
    return true;
}

const char *bn_history_undo_label(const BnHistory *history) {
    const Step *step = step_at(history, history->n_done - 1);
    return step ? step->label : NULL;
}

const char *bn_history_redo_label(const BnHistory *history) {
    const Step *step = step_at(history, history->n_done);
    return step ? step->label : NULL;
}

/* Undoes or redoes a step. That is itself an edit, whose inverse replaces the step's splices. */
static bool apply_step(BnHistory *history, Step *step, int direction, GError **error) {
    g_return_val_if_fail(step, false);
    g_autoptr(BnEdit) edit = bn_edit_new(history->base);
    for (guint i = step->splices->len; i > 0; i--)
        if (!bn_edit_splice(edit, step->splices->pdata[i - 1], error)) return false;
    g_ptr_array_unref(step->splices);
    step->splices = g_ptr_array_ref(edit->undo_splices);
    set_base(history, bn_map_ref(edit->map));
    history->n_done += direction;
    history->may_merge = false;
    return true;
}

bool bn_history_undo(BnHistory *history, GError **error) {
    return apply_step(history, step_at(history, history->n_done - 1), -1, error);
}

bool bn_history_redo(BnHistory *history, GError **error) {
    return apply_step(history, step_at(history, history->n_done), 1, error);
}

bool bn_history_is_modified(const BnHistory *history) {
    return history->preview || history->n_done != history->n_done_when_saved;
}

void bn_history_mark_saved(BnHistory *history) {
    history->n_done_when_saved = history->n_done;
    history->may_merge = false;
}

void bn_history_mark_unsaved(BnHistory *history) {
    history->n_done_when_saved = NEVER_SAVED;
}

bool bn_history_set_path(BnHistory *history, const char *path, GError **error) {
    g_autoptr(BnSplices) none = bn_splices_new();
    g_autoptr(BnSplices) inverse = NULL;
    BnMap *renamed = bn_splices_apply(none, history->base, path, &inverse, error);
    if (renamed) set_base(history, renamed);
    return renamed != NULL;
}
