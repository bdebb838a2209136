/* Makes the export in memory, in a background query, whenever the form changes, and writes its
 * files on request. The layout is in export_page.ui. */
#include "ui/pages/export_page.h"

#include "map/io/paths.h"
#include "plugin/config/export_options.h"
#include "ui/model/background_query.h"
#include "ui/widgets/common.h"

struct _BnExportPage {
    GtkBox parent;
    BnViewState *view_state;
    BnBackgroundQuery *background_query;
    GtkDropDown *format;
    GtkBox *others;
    GtkSpinButton *tolerance, *sampling_step;
    GtkCheckButton *links;
    GtkEditable *file;
    GtkLabel *figures, *remarks, *outcome;
    GtkWidget *button, *replace;
    double set_tolerance, set_sampling_step; /* the settings' values when last seen */
    bool set_links;                          /* likewise */
    char *map_path;     /* the map for which the default name in `file` was made */
    bool write_pending; /* write the next answer that is up to date */
    BnReplace replaces;
    unsigned n_changes;
};

G_DEFINE_FINAL_TYPE(BnExportPage, bn_export_page, GTK_TYPE_BOX)

static const char *const extensions[] = {
    [BN_MESH_DETOUR] = ".bin", [BN_MESH_GODOT] = ".tres", [BN_MESH_OBJ] = ".obj"};

/* ---- The export, made on another thread ---- */

typedef struct Query {
    BnQuery base;
    unsigned n_changes;
    BnMeshFormat format;
    char *path;
    double tolerance, sampling_step;
    bool omits_links;
    GArray *agents; /* int: indices in the draft */
    BnExport *export;
} Query;

/* The absolute path for the File entry, which may be relative to the map's folder. */
static char *chosen_path(const BnExportPage *self) {
    g_autofree char *folder = g_path_get_dirname(self->map_path ? self->map_path : ".");
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name =
        g_filename_from_utf8(gtk_editable_get_text(self->file), -1, NULL, NULL, NULL);
    return g_canonicalize_filename(name ? name : "", absolute);
}

static bool prepare(void *data, void *owner) {
    Query *query = data;
    const BnExportPage *self = owner;
    if (!gtk_widget_get_mapped(owner)) return false;
    query->n_changes = self->n_changes;
    query->format = (BnMeshFormat)gtk_drop_down_get_selected(self->format);
    query->path = chosen_path(self);
    query->tolerance = gtk_spin_button_get_value(self->tolerance);
    query->sampling_step = gtk_spin_button_get_value(self->sampling_step);
    query->omits_links = !gtk_check_button_get_active(self->links);
    query->agents = g_array_new(FALSE, FALSE, sizeof(int));
    GtkWidget *box = gtk_widget_get_first_child(GTK_WIDGET(self->others));
    for (int i = 0; i < query->base.n_agents;
         i++, box = box ? gtk_widget_get_next_sibling(box) : NULL)
        if (i == self->view_state->agent ||
            (box && gtk_check_button_get_active(GTK_CHECK_BUTTON(box))))
            g_array_append_val(query->agents, i);
    return true;
}

static void work(void *data) {
    Query *query = data;
    const BnBuildJob *job = query->base.job;
    GError **error = &query->base.error;
    BnExportOptions options;
    if (!bn_build_is_whole(job->build)) {
        g_set_error(error, BN_EXPORT_ERROR, BN_EXPORT_ERROR_EMPTY,
                    "Only a part of the level is measured.");
        return;
    }
    if (!bn_settings_export_options(job->settings, job->game, &options, error)) return;
    options.tolerance = query->tolerance;
    options.sampling_step = query->sampling_step;
    options.omits_links = query->omits_links;
    int count = (int)query->agents->len;
    BnExportAgent *agents = g_new0(BnExportAgent, count);
    for (int i = 0; i < count && !*error; i++) {
        BnAgent agent = query->base.agents[g_array_index(query->agents, int, i)];
        agent.profile = bn_export_profile(agent.profile, &options);
        agents[i] = (BnExportAgent){agent.name, bn_query_router(&query->base, &agent)};
    }
    if (!*error)
        query->export =
            bn_export_navmesh(query->path, query->format, agents, count, &options, error);
    for (int i = 0; i < count; i++) bn_router_unref(agents[i].router);
    g_free(agents);
}

static void clear(void *data) {
    Query *query = data;
    g_free(query->path);
    g_clear_pointer(&query->agents, g_array_unref);
    bn_export_free(query->export);
}

static const BnQueryKind exporting = {sizeof(Query), prepare, work, clear,
                                      .cancel_when_stale = true};

/* ---- Answers ---- */

static void write_files(BnExportPage *self, const BnExport *export) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new("Wrote");
    bn_export_write(export, self->replaces, &error);
    for (guint i = 0; i < export->files->len; i++) {
        g_autofree char *name =
            g_filename_display_basename(g_array_index(export->files, BnExportFile, i).path);
        g_string_append_printf(text, "%s %s", i ? "," : "", name);
    }
    g_autofree char *said = bn_text_to_utf8(error ? error->message : text->str);
    bn_label_show(self->outcome, said);
    gtk_widget_set_css_classes(GTK_WIDGET(self->outcome),
                               (const char *[]){error ? "error" : "success", NULL});
    gtk_widget_set_visible(self->replace,
                           g_error_matches(error, BN_EXPORT_ERROR, BN_EXPORT_ERROR_FOREIGN));
}

static void on_answered(BnExportPage *self) {
    const Query *query = bn_background_query_answer(self->background_query);
    const char *status = bn_background_query_status(self->background_query);
    g_autofree char *figures = query ? bn_mesh_export_text(query->export) : NULL;
    g_autoptr(GString) remarks = g_string_new(NULL);
    for (guint i = 0; query && !status && i < query->export->warnings->len; i++)
        g_string_append_printf(remarks, "%s%s.", i ? "\n" : "",
                               g_array_index(query->export->warnings, BnExportWarning, i).message);
    bn_label_show(self->figures, status ? status : figures);
    bn_label_show(self->remarks, remarks->len ? remarks->str : NULL);
    gtk_widget_set_sensitive(self->button, query != NULL);
    if (!self->write_pending || (query && query->n_changes != self->n_changes)) return;
    self->write_pending = false;
    if (query) write_files(self, query->export);
}

static void ask_again(BnExportPage *self) {
    self->n_changes++;
    if (self->background_query) bn_background_query_refresh(self->background_query);
}

static void on_changed(BnExportPage *self) {
    bn_label_show(self->outcome, NULL);
    gtk_widget_set_visible(self->replace, FALSE);
    self->write_pending = false;
    ask_again(self);
}

static void start_export(BnExportPage *self, BnReplace replaces) {
    g_autofree char *path = chosen_path(self);
    const char *hazard = bn_output_hazard(path);
    gtk_spin_button_update(self->tolerance);
    gtk_spin_button_update(self->sampling_step);
    if (hazard) {
        g_autofree char *refusal = g_strdup_printf("Choose another name: %s.", hazard);
        bn_label_show(self->outcome, refusal);
        gtk_widget_set_css_classes(GTK_WIDGET(self->outcome), (const char *[]){"error", NULL});
        return;
    }
    self->replaces = replaces;
    ask_again(self);
    self->write_pending = true;
}

static void on_export(BnExportPage *self) {
    start_export(self, BN_REPLACE_NONE);
}

static void on_replace(BnExportPage *self) {
    start_export(self, BN_REPLACE_ALL);
}

/* ---- The form ---- */

static void set_file_stem(BnExportPage *self, const char *name) {
    const char *dot = strrchr(name, '.');
    int stem = dot && !strchr(dot, G_DIR_SEPARATOR) ? (int)(dot - name) : (int)strlen(name);
    g_autofree char *text =
        g_strdup_printf("%.*s%s", stem, name, extensions[gtk_drop_down_get_selected(self->format)]);
    gtk_editable_set_text(self->file, text);
}

static void on_format_chosen(BnExportPage *self) {
    set_file_stem(self, gtk_editable_get_text(self->file));
    on_changed(self);
}

/* A value that the user typed stays until the setting itself changes. */
static void follow_setting(GtkSpinButton *button, double *last, double value) {
    if (*last != value) gtk_spin_button_set_value(button, value);
    *last = value;
}

static void list_others(BnExportPage *self) {
    GtkWidget *box = gtk_widget_get_first_child(GTK_WIDGET(self->others));
    for (int i = 0; i < bn_draft_count(&self->view_state->draft);
         i++, box = gtk_widget_get_next_sibling(box)) {
        if (!box) {
            box = gtk_check_button_new();
            gtk_box_append(self->others, box);
            bn_signal_connect(box, "toggled", on_changed, self);
        }
        g_autofree char *label =
            g_strdup_printf("Also for %s", bn_draft_agent(&self->view_state->draft, i)->name);
        gtk_check_button_set_label(GTK_CHECK_BUTTON(box), label);
        gtk_widget_set_visible(box, i != self->view_state->agent);
    }
    for (GtkWidget *next; box; box = next) {
        next = gtk_widget_get_next_sibling(box);
        gtk_box_remove(self->others, box);
    }
}

static void on_renewed(BnExportPage *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    if (!navigation->latest) return;
    list_others(self);
    const BnSettings *settings = navigation->latest->settings;
    follow_setting(self->tolerance, &self->set_tolerance, settings->altitude_tolerance);
    follow_setting(self->sampling_step, &self->set_sampling_step, settings->sampling_step);
    if (self->set_links != settings->export_links)
        gtk_check_button_set_active(self->links, settings->export_links);
    self->set_links = settings->export_links;
    bn_label_show(self->outcome, NULL);
    if (g_strcmp0(self->map_path, navigation->map_path) == 0) return;
    g_free(self->map_path);
    self->map_path = g_strdup(navigation->map_path);
    g_autofree char *name =
        g_filename_display_basename(self->map_path ? self->map_path : "untitled");
    set_file_stem(self, name);
    on_changed(self);
}

BnExportPage *bn_export_page_new(BnViewState *view_state) {
    BnExportPage *self = g_object_new(BN_TYPE_EXPORT_PAGE, NULL);
    self->view_state = view_state;
    /* Connected before the query is created, so that the form is updated before the query reads it.
     */
    bn_signal_connect(view_state, "renewed", on_renewed, self);
    bn_signal_connect(view_state, "agent-chosen", on_renewed, self);
    on_renewed(self);
    self->background_query = bn_background_query_new(view_state, &exporting, self);
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_widget_connect_mapped(self, G_CALLBACK(bn_background_query_refresh), self->background_query);
    return self;
}

static void bn_export_page_finalize(GObject *object) {
    g_object_unref(BN_EXPORT_PAGE(object)->background_query);
    g_free(BN_EXPORT_PAGE(object)->map_path);
    G_OBJECT_CLASS(bn_export_page_parent_class)->finalize(object);
}

static void bn_export_page_init(BnExportPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_export_page_class_init(BnExportPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_export_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/export_page.ui");
    gtk_widget_class_bind_template_child(widget, BnExportPage, format);
    gtk_widget_class_bind_template_child(widget, BnExportPage, others);
    gtk_widget_class_bind_template_child(widget, BnExportPage, tolerance);
    gtk_widget_class_bind_template_child(widget, BnExportPage, sampling_step);
    gtk_widget_class_bind_template_child(widget, BnExportPage, links);
    gtk_widget_class_bind_template_child(widget, BnExportPage, file);
    gtk_widget_class_bind_template_child(widget, BnExportPage, figures);
    gtk_widget_class_bind_template_child(widget, BnExportPage, remarks);
    gtk_widget_class_bind_template_child(widget, BnExportPage, outcome);
    gtk_widget_class_bind_template_child(widget, BnExportPage, button);
    gtk_widget_class_bind_template_child(widget, BnExportPage, replace);
    gtk_widget_class_bind_template_callback(widget, on_changed);
    gtk_widget_class_bind_template_callback(widget, on_format_chosen);
    gtk_widget_class_bind_template_callback(widget, on_export);
    gtk_widget_class_bind_template_callback(widget, on_replace);
}
