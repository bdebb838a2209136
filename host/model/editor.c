/* Opens maps, commits edits, and undoes and redoes them together with the selection. Each change to
 * the map cancels the background build of the render data and starts another. */
#include "host/model/editor.h"

#include "host/render/model_shapes.h"
#include "map/read/instances.h"
#include "map/read/read.h"

G_DEFINE_FINAL_TYPE(BnEditor, bn_editor, G_TYPE_OBJECT)

enum { FRAME_MS = 16, PAUSE_MS = 50 };

typedef struct UndoStep {
    GArray *selected_before, *selected_after;
} UndoStep;

/* ---- Building the render data ---- */

static const BnModelShape *read_model(const char *name, void *user) {
    const BnEditor *self = user;
    for (guint i = 0; i < self->readers->len; i++) {
        const BnAddonModelReader *reader = &g_array_index(self->readers, BnAddonModelReader, i);
        const BnModelShape *shape = reader->read(name, reader->user);
        if (shape) return shape;
    }
    return NULL;
}

static void set_render_data(BnEditor *self, BnRenderData *render_data) {
    g_clear_pointer(&self->render_data, bn_render_data_unref);
    self->render_data = render_data;
    self->level = render_data ? render_data->level : NULL;
}

static void on_render_data_built(GObject *source G_GNUC_UNUSED, GAsyncResult *result,
                                 gpointer data) {
    BnEditor *self = data;
    g_autoptr(GError) error = NULL;
    BnRenderData *render_data = bn_render_data_build_finish(result, &error);
    if (render_data) {
        self->build_duration = g_get_monotonic_time() - self->build_start;
        set_render_data(self, render_data);
        g_signal_emit_by_name(self, "level-changed");
    } else if (!g_error_matches(error, G_IO_ERROR,
                                G_IO_ERROR_CANCELLED)) { /* if cancelled, `self` may be freed */
        bn_editor_report_error(self, error);
    }
}

static void cancel_build(BnEditor *self) {
    g_clear_handle_id(&self->build_timer, g_source_remove);
    g_cancellable_cancel(self->build_cancel);
    g_clear_object(&self->build_cancel);
}

static void start_build(BnEditor *self) {
    g_autoptr(GHashTable) previous = self->shapes;
    self->shapes = bn_shapes_of_map(self->expanded, self->game, previous, read_model, self);
    cancel_build(self);
    self->build_cancel = g_cancellable_new();
    self->build_start = g_get_monotonic_time();
    bn_render_data_build_async(
        &(BnLevelSource){self->expanded, self->game, self->shapes, self->hidden},
        self->build_cancel, on_render_data_built, self);
}

static void on_drag_paused(gpointer data) {
    BnEditor *self = data;
    self->build_timer = 0;
    start_build(self);
}

/* A build that takes longer than a frame would only be cancelled by the drag's next step. */
static void start_build_in_drag(BnEditor *self) {
    cancel_build(self);
    if (self->build_duration <= FRAME_MS * G_TIME_SPAN_MILLISECOND)
        start_build(self);
    else
        self->build_timer = g_timeout_add_once(PAUSE_MS, on_drag_paused, self);
}

/* Expands the map's instances. If that fails, as it does over a limit, the map is drawn without
 * them. */
static void expand(BnEditor *self) {
    g_clear_pointer(&self->expanded, bn_map_unref);
    self->expanded = bn_map_expand_in(self->map, self->game_dir, NULL);
    if (!self->expanded) self->expanded = bn_map_ref(self->map);
}

void bn_editor_reread_models(BnEditor *self) {
    if (!self->shapes) return;
    g_clear_pointer(&self->shapes, g_hash_table_unref);
    expand(self);
    start_build(self);
}

void bn_editor_set_hidden(BnEditor *self, BnIds ids) {
    if (!self->map) return;
    g_autoptr(GArray) previous = self->hidden;
    self->hidden = bn_ids_in_map(self->map, ids);
    if (bn_ids_equal(previous, self->hidden)) return;
    g_signal_emit_by_name(self, "hidden-changed");
    start_build(self);
}

/* ---- Keeping in step with the history ---- */

static bool update_map(BnEditor *self) {
    BnMap *map = bn_history_map(self->history);
    if (map == self->map) return false;
    g_clear_pointer(&self->map, bn_map_unref);
    self->map = bn_map_ref(map);
    expand(self);
    return true;
}

/* The signal comes before the build, since the addons' model readers may need to know the map. */
static void emit_map_changed(BnEditor *self) {
    g_signal_emit_by_name(self, "map-changed");
    start_build(self);
}

/* Updates both the map and the selection before any signal, so that handlers see a consistent
 * state. */
static void sync_with_history(BnEditor *self, BnIds selected) {
    bool changed = update_map(self);
    g_autoptr(GArray) previous = self->selection;
    self->selection = bn_ids_in_map(self->map, selected);
    if (changed) emit_map_changed(self);
    if (!bn_ids_equal(previous, self->selection)) g_signal_emit_by_name(self, "selection-changed");
    g_signal_emit_by_name(self, "history-changed");
}

/* ---- Opening and saving ---- */

static void remember_as_saved(BnEditor *self) {
    g_clear_pointer(&self->saved_map, bn_map_unref);
    self->saved_map = bn_map_ref(bn_editor_committed_map(self));
}

bool bn_editor_open(BnEditor *self, BnMap *map, bool saved, GError **error) {
    g_autoptr(BnGame) game = bn_game_for_map(self->game_name, self->game_dir, map, error);
    BnCatalogue *catalogue = game ? bn_catalogue_load(game, error) : NULL;
    if (!catalogue) return false;
    cancel_build(self);
    if (self->map && g_strcmp0(self->map->path, map->path) != 0) {
        set_render_data(self, NULL);
        bn_draw_tool_set_grid_height(self->draw_tool, 0);
    }
    g_clear_pointer(&self->shapes, g_hash_table_unref);
    g_clear_pointer(&self->game, bn_game_unref);
    self->game = g_steal_pointer(&game);
    g_clear_pointer(&self->catalogue, bn_catalogue_free);
    self->catalogue = catalogue;
    BnHistory *previous = self->history; /* freed later: it may hold the last reference to `map` */
    self->history = bn_history_new(map);
    if (previous) bn_history_free(previous);
    if (!saved) bn_history_mark_unsaved(self->history);
    update_map(self);
    remember_as_saved(self);
    self->map_generation++;
    self->n_steps_done = 0;
    g_array_set_size(self->steps, 0);
    g_array_set_size(self->selection, 0);
    g_array_unref(self->hidden); /* a build may still be reading it */
    self->hidden = bn_ids_new();
    return true;
}

bool bn_editor_read(BnEditor *self, const char *path, GError **error) {
    g_autoptr(BnMap) map = bn_map_read(path, error);
    return map && bn_editor_open(self, map, true, error);
}

void bn_editor_show(BnEditor *self) {
    emit_map_changed(self);
    g_signal_emit_by_name(self, "selection-changed");
    g_signal_emit_by_name(self, "hidden-changed");
    g_signal_emit_by_name(self, "history-changed");
}

BnMap *bn_editor_committed_map(const BnEditor *self) {
    return self->history ? bn_history_base(self->history) : NULL;
}

bool bn_editor_mark_saved(BnEditor *self, const char *path, GError **error) {
    if (g_strcmp0(path, self->map->path) != 0) {
        if (!bn_history_set_path(self->history, path, error)) return false;
        g_clear_pointer(&self->shapes,
                        g_hash_table_unref); /* models are found relative to the map */
    }
    bn_history_mark_saved(self->history);
    remember_as_saved(self);
    sync_with_history(self, bn_ids_view(self->selection));
    g_signal_emit_by_name(self, "saved");
    return true;
}

bool bn_editor_is_modified(const BnEditor *self) {
    return self->history && bn_history_is_modified(self->history);
}

/* ---- Editing ---- */

bool bn_editor_may_edit(const BnEditor *self, GError **error) {
    return !self->is_read_only || bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, NULL, 0,
                                                "this window only shows the map");
}

BnEdit *bn_editor_begin(const BnEditor *self) {
    return bn_edit_new(bn_history_base(self->history));
}

void bn_editor_commit(BnEditor *self, const char *label, const BnEdit *edit, const BnIds *ids) {
    g_autoptr(GError) error = NULL;
    if (!bn_editor_may_edit(self, &error)) {
        bn_editor_report_error(self, error);
        return;
    }
    BnIds selected = ids ? *ids : bn_ids_view(self->selection);
    bn_history_preview(self->history, edit);
    bool ends_drag_in_place =
        self->map != bn_editor_committed_map(self) && self->map == bn_history_map(self->history);
    if (bn_history_commit(self->history, label, false)) {
        UndoStep step = {g_array_copy(self->selection),
                         bn_ids_in_map(bn_history_map(self->history), selected)};
        g_array_set_size(self->steps, self->n_steps_done++);
        g_array_append_val(self->steps, step);
    }
    sync_with_history(self, selected);
    /* The map is the same, but addons that wait for a drag to end must hear of it. */
    if (ends_drag_in_place) g_signal_emit_by_name(self, "map-changed");
}

void bn_editor_preview(BnEditor *self, const BnEdit *edit) {
    if (self->is_read_only) return;
    bn_history_preview(self->history, edit);
    if (!update_map(self)) return;
    g_signal_emit_by_name(self, "map-changed");
    start_build_in_drag(self);
}

void bn_editor_report_error(BnEditor *self, const GError *error) {
    g_signal_emit_by_name(self, "problem", error->message);
}

const char *bn_editor_undo_label(const BnEditor *self) {
    return self->history ? bn_history_undo_label(self->history) : NULL;
}

const char *bn_editor_redo_label(const BnEditor *self) {
    return self->history ? bn_history_redo_label(self->history) : NULL;
}

void bn_editor_undo(BnEditor *self) {
    g_autoptr(GError) error = NULL;
    if (bn_editor_undo_label(self) && bn_history_undo(self->history, &error)) {
        const UndoStep *step = &g_array_index(self->steps, UndoStep, --self->n_steps_done);
        sync_with_history(self, bn_ids_view(step->selected_before));
    }
    if (error) bn_editor_report_error(self, error);
}

void bn_editor_redo(BnEditor *self) {
    g_autoptr(GError) error = NULL;
    if (bn_editor_redo_label(self) && bn_history_redo(self->history, &error)) {
        const UndoStep *step = &g_array_index(self->steps, UndoStep, self->n_steps_done++);
        sync_with_history(self, bn_ids_view(step->selected_after));
    }
    if (error) bn_editor_report_error(self, error);
}

/* ---- The object ---- */

static void clear_step(gpointer data) {
    UndoStep *step = data;
    g_array_unref(step->selected_before);
    g_array_unref(step->selected_after);
}

static void clear_panel(gpointer panel) {
    g_object_unref(((BnPanel *)panel)->widget);
}

static void clear_field(gpointer added) {
    g_free(((BnAddonField *)added)->classname);
}

static void clear_overlay(gpointer data) {
    BnOverlay *overlay = data;
    g_free(overlay->name);
    g_array_unref(overlay->parts);
}

static GArray *array_new(guint item_size, GDestroyNotify clear) {
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void bn_editor_init(BnEditor *self) {
    self->tool = -1;
    self->draw_tool = g_object_new(BN_TYPE_DRAW_TOOL, NULL);
    self->selection = bn_ids_new();
    self->hidden = bn_ids_new();
    self->steps = array_new(sizeof(UndoStep), clear_step);
    self->actions = array_new(sizeof(BnSelectionAction), NULL);
    self->tools = array_new(sizeof(BnTool), NULL);
    self->panels = array_new(sizeof(BnPanel), clear_panel);
    self->fields = array_new(sizeof(BnAddonField), clear_field);
    self->readers = array_new(sizeof(BnAddonModelReader), NULL);
    self->overlays = array_new(sizeof(BnOverlay), clear_overlay);
    self->documents = array_new(sizeof(BnDocument), NULL);
    self->commands = array_new(sizeof(BnMenuCommand), NULL);
}

static void bn_editor_finalize(GObject *object) {
    BnEditor *self = BN_EDITOR(object);
    g_free(self->game_name);
    g_free(self->game_dir);
    g_strfreev(self->options);
    g_object_unref(self->draw_tool);
    g_clear_pointer(&self->expanded, bn_map_unref);
    g_clear_pointer(&self->map, bn_map_unref);
    g_clear_pointer(&self->saved_map, bn_map_unref);
    g_clear_pointer(&self->game, bn_game_unref);
    g_clear_pointer(&self->catalogue, bn_catalogue_free);
    g_clear_pointer(&self->history, bn_history_free);
    cancel_build(self);
    set_render_data(self, NULL);
    g_clear_pointer(&self->shapes, g_hash_table_unref);
    g_array_unref(self->selection);
    g_array_unref(self->steps);
    g_array_unref(self->actions);
    g_array_unref(self->tools);
    g_array_unref(self->panels);
    g_array_unref(self->fields);
    g_array_unref(self->readers);
    g_array_unref(self->overlays);
    g_array_unref(self->documents);
    g_array_unref(self->commands);
    g_array_unref(self->hidden);
    G_OBJECT_CLASS(bn_editor_parent_class)->finalize(object);
}

static void add_signal(const char *name, GType argument) {
    g_signal_new(name, BN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 argument == G_TYPE_NONE ? 0 : 1, argument);
}

static void bn_editor_class_init(BnEditorClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_editor_finalize;
    add_signal("map-changed", G_TYPE_NONE);
    add_signal("history-changed", G_TYPE_NONE);
    add_signal("level-changed", G_TYPE_NONE);
    add_signal("selection-changed", G_TYPE_NONE);
    add_signal("hidden-changed", G_TYPE_NONE);
    add_signal("fields-changed", G_TYPE_NONE);
    add_signal("announced", G_TYPE_STRING);
    add_signal("tool-changed", G_TYPE_NONE);
    add_signal("focus-moved", G_TYPE_NONE);
    add_signal("saved", G_TYPE_NONE);
    add_signal("overlays-changed", G_TYPE_STRING);
    add_signal("hint-changed", G_TYPE_STRING);
    add_signal("problem", G_TYPE_STRING);
    add_signal("heights-requested", G_TYPE_POINTER);
    add_signal("frame-requested", G_TYPE_POINTER);
}

BnEditor *bn_editor_new(const char *game_name, const char *game_dir, char **options) {
    BnEditor *self = g_object_new(BN_TYPE_EDITOR, NULL);
    self->game_name = g_strdup(game_name);
    self->game_dir = g_strdup(game_dir);
    self->options = options ? g_strdupv(options) : g_new0(char *, 1);
    return self;
}
