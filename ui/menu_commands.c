/* Asks for a file's name, makes the file on a worker thread from a snapshot, and announces how that
 * went. */
#include "ui/menu_commands.h"

#include <gtk/gtk.h>

#include "base/cancel_gio.h"
#include "map/read/read.h"
#include "plugin/analysis/reach.h"
#include "plugin/config/player.h"
#include "plugin/convert/convert.h"
#include "report/report.h"

typedef struct Command Command;

/* One file that is being made. */
typedef struct Writing {
    Command *command;
    BnBuildJob *job; /* holds the snapshot, the settings and the error */
    char *path, *name;
    char *outcome; /* set unless it failed */
    bool has_warning;
} Writing;

typedef struct Kind {
    const char *label, *title, *accept, *filter;
    const char *working, *failed;
    /* What follows the map's stem in the name that is offered; NULL if the map does not suit. */
    char *(*ending)(const BnSnapshot *snapshot, GError **error);
    void (*write)(Writing *writing); /* on the worker */
} Kind;

struct Command {
    BnMenuCommand entry;
    const Kind *kind;
    BnNavigation *navigation;
    GtkFileChooserNative *chooser;
    Writing *writing; /* NULL while it is idle */
};

/* ---- Converting ---- */

static char *converted_ending(const BnSnapshot *snapshot, GError **error) {
    g_autoptr(BnMap) map = bn_map_parse(snapshot->text, snapshot->length, snapshot->path, error);
    return map && bn_check_carved(map, error)
               ? g_strconcat("-built", bn_conversion_suffix(map), NULL)
               : NULL;
}

static void write_conversion(Writing *writing) {
    BnBuildJob *job = writing->job;
    const BnSnapshot *snapshot = job->snapshot;
    job->map = bn_map_parse(snapshot->text, snapshot->length, snapshot->path, &job->error);
    if (job->map) job->game = bn_settings_game(job->settings, job->map, &job->error);
    if (!job->game) return;
    BnBuildInput input = {.map = job->map,
                          .game = job->game,
                          .settings = job->settings,
                          .models = job->models,
                          .cancel = bn_cancel_token_of(job->cancellable)};
    g_autoptr(BnConversion) conversion = bn_convert(&input, writing->path, &job->error);
    if (!conversion || !bn_conversion_write(conversion, &job->error)) return;
    writing->has_warning = conversion->warnings->len > 0;
    writing->outcome =
        writing->has_warning
            ? g_strdup_printf("Wrote %s, but %s", writing->name,
                              g_array_index(conversion->warnings, BnConversionWarning, 0).message)
            : g_strdup_printf("Wrote %s, with %d brushes around %d room%s", writing->name,
                              conversion->n_walls, conversion->n_rooms,
                              conversion->n_rooms == 1 ? "" : "s");
}

/* ---- The report ---- */

static char *report_ending(const BnSnapshot *snapshot G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
    return g_strdup(".html");
}

/* It has a build of its own, since the one that is shown may be old or only a part. */
static void write_report(Writing *writing) {
    BnBuildJob *job = writing->job;
    if (!bn_report_check_name(writing->path, &job->error)) return;
    bn_build_job_measure(job);
    if (job->build) bn_build_job_finish(job);
    if (!job->build || job->error) return;
    const BnAgents *agents = job->agents;
    BnReportInput input = {.map = job->map,
                           .game = job->game,
                           .settings = job->settings,
                           .agents = agents,
                           .build = job->build,
                           .models = job->models,
                           .player = bn_playing_agent(agents->at, agents->count, agents->at),
                           .draw_plan = bn_plan_draw,
                           .cancel = bn_cancel_token_of(job->cancellable)};
    g_autoptr(BnPlaytest) playtest = NULL;
    BnVec3 feet;
    if (bn_find_start(job->map, job->game, &feet)) {
        input.playtest = playtest = bn_report_new_playtest(&input, input.player, &job->error);
        input.verdict = playtest ? bn_playtest_play(playtest, &job->error) : NULL;
        if (!input.verdict) return;
    }
    if (bn_report_write(&input, writing->path, &job->error))
        writing->outcome = g_strdup_printf("Saved the report as %s", writing->name);
}

static const Kind kinds[] = {
    {"Convert to Brushes…", "Convert to Brushes", "_Convert", "Maps", "Converting the map…",
     "Not converted", converted_ending, write_conversion},
    {"Save Report…", "Save Report", "_Save", "Web Pages", "Making the report…", "No report",
     report_ending, write_report},
};

/* ---- In the background ---- */

static void announce(const Command *command, const char *text, bool is_problem) {
    const BnHostConnection *editor = &command->navigation->editor;
    g_autofree char *valid = bn_text_to_utf8(text);
    editor->tools->announce(editor->host, valid, is_problem);
}

/* A message starts with its file's path, of which the name is enough here. */
static void announce_failure(const Command *command, const GError *error, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *start = g_strconcat(folder, G_DIR_SEPARATOR_S, NULL);
    const char *cause = error->message;
    if (g_str_has_prefix(cause, start)) cause += strlen(start);
    g_autofree char *text = g_strdup_printf("%s: %s", command->kind->failed, cause);
    announce(command, text, true);
}

static void work(GTask *task, gpointer source G_GNUC_UNUSED, gpointer data,
                 GCancellable *cancellable G_GNUC_UNUSED) {
    Writing *writing = data;
    writing->command->kind->write(writing);
    g_task_return_boolean(task, TRUE);
}

static void on_written(GObject *source G_GNUC_UNUSED, GAsyncResult *result G_GNUC_UNUSED,
                       gpointer data) {
    Command *command = data;
    g_autofree Writing *writing = g_steal_pointer(&command->writing);
    if (!command->navigation->has_stopped && writing->outcome)
        announce(command, writing->outcome, writing->has_warning);
    else if (!command->navigation->has_stopped)
        announce_failure(command, writing->job->error, writing->path);
    bn_build_job_unref(writing->job);
    g_free(writing->path);
    g_free(writing->name);
    g_free(writing->outcome);
    command->navigation->n_unfinished--;
}

static void start_writing(Command *command, const char *path) {
    BnNavigation *navigation = command->navigation;
    BnSnapshot *snapshot = navigation->editor.map->snapshot(navigation->editor.host);
    if (!snapshot) return;
    g_autoptr(GError) error = NULL;
    g_autoptr(BnSettings) settings = bn_navigation_load_settings(navigation, snapshot, &error);
    if (!settings) {
        announce_failure(command, error, snapshot->path);
        snapshot->release(snapshot);
        return;
    }
    Writing writing = {command,
                       bn_build_job_new(snapshot, settings,
                                        bn_model_files_models(navigation->models),
                                        navigation->cache),
                       .path = g_strdup(path), .name = g_filename_display_basename(path)};
    command->writing = g_memdup2(&writing, sizeof writing);
    navigation->n_unfinished++;
    announce(command, command->kind->working, false);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, command);
    g_task_set_task_data(task, command->writing, NULL);
    g_task_run_in_thread(task, work);
}

/* ---- The dialog ---- */

static void on_response(Command *command, int response) {
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&command->chooser);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser))
                                : NULL;
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    if (path)
        start_writing(command, path);
    else if (file)
        announce(command, "Only local files can be used", true);
}

static void show_dialog(Command *command, GtkWindow *window, const char *map_path,
                        const char *ending) {
    const Kind *kind = command->kind;
    command->chooser = gtk_file_chooser_native_new(
        kind->title, window, GTK_FILE_CHOOSER_ACTION_SAVE, kind->accept, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(command->chooser);
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, kind->filter);
    gtk_file_filter_add_suffix(filter, strrchr(ending, '.') + 1);
    gtk_file_chooser_add_filter(chooser, filter);
    g_autoptr(GFile) map = g_file_new_for_path(map_path);
    g_autoptr(GFile) folder = g_file_get_parent(map);
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    g_autofree char *stem = g_filename_display_basename(map_path);
    char *dot = strrchr(stem, '.');
    if (dot) *dot = '\0';
    g_autofree char *name = g_strconcat(stem, ending, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
    g_signal_connect_swapped(chooser, "response", G_CALLBACK(on_response), command);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void run(void *window, void *user) {
    Command *command = user;
    const BnHostConnection *editor = &command->navigation->editor;
    if (command->writing) announce(command, command->kind->working, false);
    BnSnapshot *snapshot =
        command->writing || command->chooser ? NULL : editor->map->snapshot(editor->host);
    if (!snapshot) return;
    g_autoptr(GError) error = NULL;
    g_autofree char *ending = command->kind->ending(snapshot, &error);
    if (ending)
        show_dialog(command, window, snapshot->path, ending);
    else
        announce_failure(command, error, snapshot->path);
    snapshot->release(snapshot);
}

struct BnMenuCommands {
    Command at[G_N_ELEMENTS(kinds)];
};

static void on_stopping(Command *command) {
    if (command->writing) g_cancellable_cancel(command->writing->job->cancellable);
    g_clear_object(&command->chooser);
}

BnMenuCommands *bn_menu_commands_new(BnNavigation *navigation) {
    const BnHostConnection *editor = &navigation->editor;
    BnMenuCommands *commands = g_new(BnMenuCommands, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Command *command = &commands->at[i];
        *command = (Command){{sizeof command->entry, kinds[i].label, run, command},
                             &kinds[i],
                             .navigation = g_object_ref(navigation)};
        g_signal_connect_swapped(navigation, "stopping", G_CALLBACK(on_stopping), command);
        if (BN_HAS_MEMBER(BnToolTable, editor->tools, announce))
            editor->tools->add_menu_command(editor->host, &command->entry);
    }
    return commands;
}

void bn_menu_commands_free(BnMenuCommands *commands) {
    for (Command *command = commands->at; command < commands->at + G_N_ELEMENTS(kinds); command++) {
        g_signal_handlers_disconnect_by_data(command->navigation, command);
        g_object_unref(command->navigation);
    }
    g_free(commands);
}
