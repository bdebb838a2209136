/* Runs one search at a time in a GTask. Until it ends, the last answer is carried over, so that
 * roofs do not flash back after each edit. */
#include "host/viewport/overhead_tracker.h"

typedef struct Input {
    BnRenderData *render_data;
    GPtrArray *meshes;
} Input;

struct BnOverheadTracker {
    BnEditor *editor;
    void (*found)(void *user);
    void *user;
    Input *searched;       /* of the latest search to be started; shared with its task */
    GCancellable *running; /* NULL between searches */
    BnOverhead *answer;
};

static void input_clear(gpointer data) {
    Input *input = data;
    bn_render_data_unref(input->render_data);
    g_ptr_array_unref(input->meshes);
}

static void input_unref(gpointer input) {
    g_atomic_rc_box_release_full(input, input_clear);
}

static bool shows_through(const GArray *parts) {
    for (guint i = 0; i < parts->len; i++)
        if (g_array_index(parts, BnOverlayPart, i).mesh->flags & BN_DRAWING_SHOWS_THROUGH)
            return true;
    return false;
}

/* All the parts of each overlay that has some ground. */
static GPtrArray *meshes_of(const BnEditor *editor) {
    GPtrArray *meshes = g_ptr_array_new_with_free_func((GDestroyNotify)bn_render_mesh_unref);
    for (guint i = 0; i < editor->overlays->len; i++) {
        const GArray *parts = g_array_index(editor->overlays, BnOverlay, i).parts;
        if (!shows_through(parts)) continue;
        for (guint k = 0; k < parts->len; k++)
            g_ptr_array_add(meshes,
                            bn_render_mesh_ref(g_array_index(parts, BnOverlayPart, k).mesh));
    }
    return meshes;
}

static bool was_searched(const BnOverheadTracker *tracker, const GPtrArray *meshes) {
    const Input *input = tracker->searched;
    if (!input || input->render_data != tracker->editor->render_data ||
        input->meshes->len != meshes->len)
        return false;
    for (guint i = 0; i < meshes->len; i++)
        if (meshes->pdata[i] != input->meshes->pdata[i]) return false;
    return true;
}

static void search_in_thread(GTask *task, gpointer object G_GNUC_UNUSED, gpointer data,
                             GCancellable *cancel G_GNUC_UNUSED) {
    const Input *input = data;
    BnOverhead *overhead = bn_overhead_find(input->render_data, input->meshes);
    g_task_return_pointer(task, overhead, overhead ? (GDestroyNotify)bn_overhead_free : NULL);
}

static void set_answer(BnOverheadTracker *tracker, BnOverhead *answer) {
    g_clear_pointer(&tracker->answer, bn_overhead_free);
    tracker->answer = answer;
}

static void on_searched(GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data) {
    g_autoptr(GError) error = NULL;
    BnOverhead *answer = g_task_propagate_pointer(G_TASK(result), &error);
    if (error) return; /* it was cancelled, and the tracker may be gone */
    BnOverheadTracker *tracker = data;
    g_clear_object(&tracker->running);
    set_answer(tracker, answer);
    tracker->found(tracker->user);
}

static void forget_search(BnOverheadTracker *tracker) {
    g_cancellable_cancel(tracker->running);
    g_clear_object(&tracker->running);
    g_clear_pointer(&tracker->searched, input_unref);
}

static void start_search(BnOverheadTracker *tracker, GPtrArray *meshes) {
    forget_search(tracker);
    tracker->searched = g_atomic_rc_box_new(Input);
    *tracker->searched =
        (Input){bn_render_data_ref(tracker->editor->render_data), g_ptr_array_ref(meshes)};
    tracker->running = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(NULL, tracker->running, on_searched, tracker);
    g_task_set_task_data(task, g_atomic_rc_box_acquire(tracker->searched), input_unref);
    g_task_run_in_thread(task, search_in_thread);
}

const BnOverhead *bn_overhead_tracker_update(BnOverheadTracker *tracker) {
    BnRenderData *render_data = tracker->editor->render_data;
    g_autoptr(GPtrArray) meshes = meshes_of(tracker->editor);
    if (!render_data || !meshes->len) {
        forget_search(tracker);
        set_answer(tracker, NULL);
        return NULL;
    }
    if (tracker->answer && tracker->answer->render_data != render_data)
        set_answer(tracker, bn_overhead_carry_over(tracker->answer, render_data));
    bool is_dragging = tracker->editor->map != bn_editor_committed_map(tracker->editor);
    if (!tracker->running && !is_dragging && !was_searched(tracker, meshes))
        start_search(tracker, meshes);
    return tracker->answer;
}

BnOverheadTracker *bn_overhead_tracker_new(BnEditor *editor, void (*found)(void *user),
                                           void *user) {
    BnOverheadTracker *tracker = g_new(BnOverheadTracker, 1);
    *tracker = (BnOverheadTracker){.editor = editor, .found = found, .user = user};
    return tracker;
}

void bn_overhead_tracker_free(BnOverheadTracker *tracker) {
    forget_search(tracker);
    set_answer(tracker, NULL);
    g_free(tracker);
}
