/* Drags a crate about a map in the editor, and times each step: from the pointer's move to the fill
 * handed to the renderer, and to the route test's new answer. The editor's model, its drag and the
 * addon with its panel are the real ones, but no frame is drawn. It needs a display. */
#include <gtk/gtk.h>
#include <stdio.h>
#include <time.h>

#include "bench/level.h"
#include "host/addons/loader.h"
#include "host/edit/drag.h"

enum { N_BUILDS = 5, N_DRAGS = 11, N_STEPS = 4, N_PAIRS = 40 };
enum { GRID = 8, CRATE = 32 }; /* u */

/* ms. A pointer moves once a frame, and the editor is at rest once it has been idle for so long. */
enum { FRAME = 16, REST = 200, PATIENCE = 120000 };

/* One of the addon's overlays, and when it is next handed over. */
typedef struct Watch {
    const char *name;
    double time; /* NAN until it is */
} Watch;

typedef struct Bench {
    BnEditor *editor;
    Watch fill, route;
    GArray *to_fill, *to_route, *whole_step; /* double: ms */
} Bench;

/* ms of processor time, of all threads. */
static double now(void) {
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void record(GArray *times, double time) {
    g_array_append_val(times, time);
}

static void print_times(const char *name, GArray *times) {
    g_array_sort(times, ascending);
    printf("%s %.1f\n%s_nine_in_ten %.1f\n", name, g_array_index(times, double, times->len / 2),
           name, g_array_index(times, double, (times->len - 1) * 9 / 10));
}

/* ---- Waiting ---- */

static void on_overlay_changed(Bench *bench, const char *name) {
    Watch *watches[] = {&bench->fill, &bench->route};
    for (size_t i = 0; i < G_N_ELEMENTS(watches); i++)
        if (g_str_equal(watches[i]->name, name) && isnan(watches[i]->time))
            watches[i]->time = now();
}

static gboolean set_flag(gpointer flag) {
    *(bool *)flag = true;
    return G_SOURCE_CONTINUE;
}

/* Runs the main loop for so many ms, or until the overlay, which may be NULL, is handed over. */
static bool run(guint limit, const Watch *until) {
    bool is_late = false;
    guint timer = g_timeout_add(limit, set_flag, &is_late);
    while (!is_late && (!until || isnan(until->time))) g_main_context_iteration(NULL, TRUE);
    g_source_remove(timer);
    return !is_late;
}

static void come_to_rest(void) {
    for (double before = -INFINITY; now() - before > 1; run(REST, NULL)) before = now();
}

/* ---- The route test ---- */

static void click(BnEditor *editor, BnVec3 at) {
    BnPointerRay pointer = {{bn_add3(at, (BnVec3){0, 0, 8}), {0, 0, -1}}, 16, BN_ALL_HEIGHTS, 1};
    bn_editor_send_pointer_event(editor, BN_POINTER_PRESS, pointer);
    bn_editor_send_pointer_event(editor, BN_POINTER_RELEASE, pointer);
    bn_editor_send_pointer_event(editor, BN_POINTER_LEAVE, pointer);
}

/* The ends of the longest route among some random pairs. */
static bool find_long_route(BnRouter *router, GRand *random, BnVec3 ends[2]) {
    double longest = 0;
    for (int i = 0; i < N_PAIRS; i++) {
        BnVec3 from, to;
        bool connects = false;
        if (!random_navmesh_point(router, NULL, random, &from) ||
            !random_navmesh_point(router, NULL, random, &to) ||
            !bn_router_connects(router, from, to, &connects, NULL))
            return false;
        g_autoptr(BnRoute) route = connects ? bn_router_route(router, from, to, NULL) : NULL;
        if (!route || route->cost <= longest) continue;
        longest = route->cost;
        ends[0] = from;
        ends[1] = to;
    }
    return longest > 0;
}

/* The panel takes clicks only while its Route page is shown. */
static GtkWindow *place_route(BnEditor *editor, const BnVec3 ends[2]) {
    GtkWidget *panel = g_array_index(editor->panels, BnPanel, 0).widget;
    GtkWindow *window = GTK_WINDOW(gtk_window_new());
    gtk_window_set_child(window, panel);
    gtk_window_present(window);
    gtk_widget_activate_action(panel, "panel.start-route", NULL);
    come_to_rest();
    click(editor, ends[0]);
    click(editor, ends[1]);
    gtk_widget_set_visible(GTK_WIDGET(window), FALSE);
    return window;
}

/* ---- Dragging ---- */

static bool add_crate(BnEditor *editor, BnVec3 foot) {
    BnVec3 low = {round(foot.x) - CRATE / 2.0, round(foot.y) - CRATE / 2.0, round(foot.z)};
    BnBox box = {low, bn_add3(low, (BnVec3){CRATE, CRATE, CRATE})};
    const char *texture = bn_game_new_template(editor->game, BN_NEW_DETAIL).texture;
    g_autoptr(BnEdit) edit = bn_editor_begin(editor);
    BnId crate = bn_edit_add_box(edit, editor->map->world->id, box, texture, NULL);
    if (crate) bn_editor_commit(editor, "Add", edit, &BN_ONE_ID(crate));
    return crate != 0;
}

/* The next step comes a frame after the route's answer, and pays for any work that is left. */
static bool time_step(Bench *bench, BnDrag *drag, const BnCursor *cursor) {
    bench->fill.time = bench->route.time = NAN;
    double start = now();
    bn_drag_update(drag, cursor, false);
    if (!run(PATIENCE, &bench->fill) || !run(PATIENCE, &bench->route)) return false;
    record(bench->to_fill, bench->fill.time - start);
    record(bench->to_route, bench->route.time - start);
    run(FRAME, NULL);
    record(bench->whole_step, now() - start);
    return true;
}

/* Adds a crate, drags it from above, and takes it away again. */
static bool time_drag(Bench *bench, BnVec3 foot) {
    if (!add_crate(bench->editor, foot)) return false;
    come_to_rest();
    BnBox bounds = bn_editor_selection_bounds(bench->editor);
    BnVec3 grabbed = bn_box_centre(bounds);
    BnCursor cursor = {bn_camera_overview(bounds, (BnVec2){1000, 1000}),
                       .filter = {{bounds.high.z - 1, bounds.high.z + 1}, BN_SURFACE_LAVA, NULL}};
    cursor.camera.view = BN_VIEW_TOP;
    cursor.pixel = bn_camera_project(&cursor.camera, grabbed);
    BnDrag *drag = bn_drag_to_move(bench->editor, &cursor);
    bool going = drag != NULL;
    for (int i = 0; going && i < N_STEPS; i++) {
        grabbed.x += GRID;
        cursor.pixel = bn_camera_project(&cursor.camera, grabbed);
        going = time_step(bench, drag, &cursor);
    }
    if (drag) bn_drag_finish(drag);
    while (bn_editor_undo_label(bench->editor)) bn_editor_undo(bench->editor);
    return going;
}

static bool time_drags(Bench *bench, BnRouter *router) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    BnVec3 ends[2], foot;
    if (!find_long_route(router, random, ends)) return false;
    bn_editor_set_focus(bench->editor, ends[0]); /* as the viewport would */
    bn_editor_show(bench->editor);
    if (!run(PATIENCE, &bench->fill)) return false;
    GtkWindow *window = place_route(bench->editor, ends);
    bool going = true;
    for (int i = 0; going && i < N_DRAGS; i++)
        going = random_navmesh_point(router, NULL, random, &foot) && time_drag(bench, foot);
    gtk_window_destroy(window);
    return going;
}

/* ---- The run ---- */

static const char *const ONE_THREAD[] = {"threads=1", NULL};

/* Reads, gathers and measures, with no cache. It draws no fill and writes no file. */
static bool time_full_builds(const char *path, GError **error) {
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < N_BUILDS; i++) {
        double start = now();
        g_auto(Level) level = {.overrides = ONE_THREAD};
        if (!level_load(&level, path, error)) return false;
        record(times, now() - start);
    }
    print_times("full_build", times);
    return true;
}

static bool time_editor(BnEditor *editor, BnRouter *router) {
    g_autoptr(GArray) to_fill = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) to_route = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) whole_step = g_array_new(FALSE, FALSE, sizeof(double));
    Bench bench = {
        editor, {"navigation.fill", NAN}, {"navigation.route", NAN}, to_fill, to_route, whole_step};
    g_signal_connect_swapped(editor, "overlays-changed", G_CALLBACK(on_overlay_changed), &bench);
    bn_draw_tool_set_grid(editor->draw_tool, GRID);
    bool done = time_drags(&bench, router);
    g_signal_handlers_disconnect_by_data(editor, &bench);
    if (!done) return false;
    print_times("to_fill", to_fill);
    print_times("to_route", to_route);
    print_times("whole_step", whole_step);
    return true;
}

/* With the disk cache on, a second run would find every step's blocks there. */
static bool time_map(const char *path, GError **error) {
    g_auto(Level) level = {.overrides = ONE_THREAD};
    if (!time_full_builds(path, error) || !level_load(&level, path, error)) return false;
    g_autoptr(BnRouter) router = bn_router_new(level.build->ground, &level.agents->at->profile,
                                               &BN_ROUTER_OPTIONS_DEFAULT, error);
    g_autoptr(BnEditor) editor =
        bn_editor_new(NULL, NULL, (char *[]){"threads=1", "disk_cache=off", NULL});
    if (!router || !bn_editor_read(editor, path, error)) return false;
    g_auto(GStrv) folders = bn_addon_folders();
    g_autoptr(BnAddons) addons = bn_addons_start(editor, folders);
    (void)addons;
    return bn_editor_use_tool(editor, "navigation", error) && time_editor(editor, router);
}

int main(int argc, char **argv) {
    g_setenv("GSK_RENDERER", "cairo", TRUE);
    gtk_disable_setlocale();
    if (argc != 2 || !gtk_init_check()) {
        fputs("usage: xvfb-run -a drag MAP\n", stderr);
        return 2;
    }
    g_autoptr(GError) error = NULL;
    if (time_map(argv[1], &error)) return 0;
    fprintf(stderr, "%s: %s\n", argv[1],
            error ? error->message : "it has no route, or the editor did not follow a drag");
    return 1;
}
