/* Shows a BnSectorPreview, asks for another when a tick or a file changes, and writes edited fields
 * to the world file. The layout is in sector_page.ui. */
#include "ui/pages/sector_page.h"

#include "ui/model/words.h"
#include "ui/overlay/sector_outlines.h"
#include "ui/widgets/common.h"

enum { FIELD_SETS, FIELD_BOX, FIELD_OVERLAPS, N_FIELDS };

/* Keys of the world file, and also the ids of their entries in sector_page.ui. */
static const char *const field_keys[N_FIELDS] = {"exclusive", "box", "overlap"};

struct _BnSectorPage {
    GtkBox parent;
    BnViewState *view_state;
    BnBackgroundQuery *background_query;
    BnFileWatch *files;
    int revision;
    GHashTable *unloaded;     /* a set of names */
    char *chosen;             /* a name, or NULL */
    bool is_updating_widgets; /* set while the code changes widgets, so that it is not taken for an
                                 edit */
    bool has_drawn;

    GtkLabel *summary, *problem, *refusal, *guid;
    GtkWidget *create, *editor, *fit;
    GtkListBox *list;
    GtkEditable *fields[N_FIELDS];
};

G_DEFINE_FINAL_TYPE(BnSectorPage, bn_sector_page, GTK_TYPE_BOX)

static const BnSectorPreview *preview_of(const BnSectorPage *self) {
    return bn_background_query_answer(self->background_query);
}

static const BnWorldFile *file_of(const BnSectorPage *self) {
    return preview_of(self) ? preview_of(self)->world->file : NULL;
}

/* NULL unless the sectors are built. */
static const BnSectorInfo *info_of(const BnSectorPage *self, int index) {
    const GPtrArray *sectors = preview_of(self)->world->sectors;
    return sectors ? bn_sector_info(sectors->pdata[index]) : NULL;
}

/* Needs a world file: file_of must not be NULL. */
static int chosen_index(const BnSectorPage *self) {
    return self->chosen ? MAX(bn_world_file_find(file_of(self), self->chosen, 0, NULL), 0) : 0;
}

static bool prepare_if_shown(void *query, void *owner) {
    BnSectorPage *self = owner;
    if (!gtk_widget_get_mapped(owner)) return false;
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(self->unloaded, NULL);
    bn_sector_preview_prepare(query, preview_of(self), self->revision, g_strdupv(names),
                              g_strdup(self->chosen));
    return true;
}

static void read_again(BnSectorPage *self) {
    self->revision++;
    bn_background_query_refresh(self->background_query);
}

static void on_files_changed(const char *const *paths G_GNUC_UNUSED, void *self) {
    read_again(self);
}

/* ---- The list ---- */

static void on_ticked(BnSectorPage *self, GtkWidget *tick) {
    const BnWorldFile *file = file_of(self);
    if (self->is_updating_widgets || !file) return;
    GtkListBoxRow *row = GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(tick, GTK_TYPE_LIST_BOX_ROW));
    const BnWorldSector *sector = &file->sectors[gtk_list_box_row_get_index(row)];
    bool is_loaded = gtk_check_button_get_active(GTK_CHECK_BUTTON(tick));
    for (int i = 0; i < file->count; i++)
        if (bn_world_sectors_are_exclusive(sector, &file->sectors[i]))
            g_hash_table_add(self->unloaded, g_strdup(file->sectors[i].name));
    if (is_loaded)
        g_hash_table_remove(self->unloaded, sector->name);
    else
        g_hash_table_add(self->unloaded, g_strdup(sector->name));
    bn_background_query_refresh(self->background_query);
}

static GtkListBoxRow *row_at(BnSectorPage *self, int index) {
    if (!gtk_list_box_get_row_at_index(self->list, index)) {
        GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
        GtkWidget *tick = gtk_check_button_new(), *name = bn_label_new("", NULL);
        g_object_set(name, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
        bn_signal_connect(tick, "toggled", on_ticked, self);
        gtk_box_append(GTK_BOX(box), tick);
        gtk_box_append(GTK_BOX(box), bn_dot_new());
        gtk_box_append(GTK_BOX(box), name);
        gtk_box_append(GTK_BOX(box), bn_label_new("", "dim-label"));
        gtk_list_box_append(self->list, box);
    }
    return gtk_list_box_get_row_at_index(self->list, index);
}

static void show_row(BnSectorPage *self, int index) {
    const char *sector = file_of(self)->sectors[index].name;
    GtkWidget *tick = gtk_widget_get_first_child(gtk_list_box_row_get_child(row_at(self, index)));
    GtkWidget *dot = gtk_widget_get_next_sibling(tick), *name = gtk_widget_get_next_sibling(dot);
    GtkLabel *counts = GTK_LABEL(gtk_widget_get_next_sibling(name));
    g_autofree char *action = g_strconcat("Load ", sector, NULL);
    bn_widget_set_accessible_name(tick, action);
    gtk_check_button_set_active(GTK_CHECK_BUTTON(tick), preview_of(self)->is_loaded[index]);
    bn_dot_show(dot, bn_sector_swatch(index));
    gtk_label_set_text(GTK_LABEL(name), sector);
    const BnSectorInfo *info = info_of(self, index);
    gtk_widget_set_visible(GTK_WIDGET(counts), info != NULL);
    if (info)
        bn_label_printf(counts, "%d %s, %d %s", info->n_tiles,
                        info->n_tiles == 1 ? "tile" : "tiles", info->n_chunks,
                        info->n_chunks == 1 ? "chunk" : "chunks");
}

/* Rows are reused, which keeps the keyboard focus. */
static void show_list(BnSectorPage *self) {
    int count = file_of(self)->count;
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, count));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (int i = 0; i < count; i++) show_row(self, i);
    gtk_list_box_select_row(self->list, row_at(self, chosen_index(self)));
}

/* ---- The chosen sector ---- */

/* What is being typed is left alone, unless another sector has been chosen. */
static void show_fields(BnSectorPage *self, bool is_another) {
    int index = chosen_index(self);
    const BnWorldSector *sector = &file_of(self)->sectors[index];
    gtk_label_set_text(self->guid, bn_guid_text(sector->guid).text);
    for (int i = 0; i < N_FIELDS; i++) {
        const BnIniEntry *entry = bn_ini_find(sector->section, field_keys[i]);
        g_autofree char *value = bn_text_to_utf8(entry ? entry->value : "");
        if (is_another || !gtk_widget_get_focus_child(GTK_WIDGET(self->fields[i])))
            gtk_editable_set_text(self->fields[i], value);
    }
    const BnSectorInfo *info = info_of(self, index);
    gtk_widget_set_sensitive(self->fit, info && !bn_box_is_empty(info->bounds));
}

static void save_field(BnSectorPage *self, int field) {
    const BnWorldFile *file = file_of(self);
    if (!file) return;
    const BnWorldSector *sector = &file->sectors[chosen_index(self)];
    g_autofree char *value = g_strstrip(g_strdup(gtk_editable_get_text(self->fields[field])));
    g_autoptr(GError) error = NULL;
    if (bn_world_file_set(file->path, sector->name, field_keys[field], value, &error))
        read_again(self);
    bn_label_show(self->refusal, error ? error->message : NULL);
}

static void on_entered(BnSectorPage *self, GtkEditable *entry) {
    for (int i = 0; i < N_FIELDS; i++)
        if (self->fields[i] == entry) save_field(self, i);
}

static void on_fit(BnSectorPage *self) {
    const BnSectorInfo *info = file_of(self) ? info_of(self, chosen_index(self)) : NULL;
    if (!info) return;
    double size = file_of(self)->tile_size;
    BnRect rect = bn_rect_grown(bn_box_rect(info->bounds), -BN_TOL_CUT);
    g_autofree char *box = g_strdup_printf(
        "%ld %ld %ld %ld", lround(floor(rect.low.x / size) * size),
        lround(floor(rect.low.y / size) * size), lround(ceil(rect.high.x / size) * size),
        lround(ceil(rect.high.y / size) * size));
    gtk_editable_set_text(self->fields[FIELD_BOX], box);
    save_field(self, FIELD_BOX);
}

static void draw(BnSectorPage *self) {
    if (!preview_of(self) && !self->has_drawn) return;
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    if (file_of(self)) bn_draw_sectors(&draw_list, preview_of(self), chosen_index(self));
    bn_draw_list_submit(&draw_list, &self->view_state->navigation->editor, BN_OVERLAY_REPORT);
    self->has_drawn = preview_of(self) != NULL;
}

static void on_row_selected(BnSectorPage *self, GtkListBoxRow *row) {
    if (self->is_updating_widgets || !row || !file_of(self)) return;
    BnVec3 before = bn_sector_preview_shift(preview_of(self), self->chosen);
    g_free(self->chosen);
    self->chosen = g_strdup(file_of(self)->sectors[gtk_list_box_row_get_index(row)].name);
    bn_label_show(self->refusal, NULL);
    show_fields(self, true);
    draw(self);
    if (bn_length3(bn_sub3(bn_sector_preview_shift(preview_of(self), self->chosen), before)) > 0)
        bn_background_query_refresh(self->background_query);
}

static void on_go_to(BnSectorPage *self) {
    const BnSectorInfo *info = file_of(self) ? info_of(self, chosen_index(self)) : NULL;
    if (info && !bn_box_is_empty(info->bounds))
        bn_view_state_go_to(self->view_state,
                            bn_sector_preview_shifted_box(preview_of(self), info->bounds));
}

/* ---- The page ---- */

static void on_create(BnSectorPage *self) {
    const BnBuildJob *latest = self->view_state->navigation->latest;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = latest ? bn_world_file_create(latest->map, &error) : NULL;
    bn_label_show(self->refusal, error ? error->message : NULL);
    if (path) read_again(self);
}

static char *summary_of(const BnSectorPreview *preview) {
    if (!preview->world->path)
        return g_strdup("A world that streams is built as sectors, from several maps or from the "
                        "layers of one. This map is in no " BN_WORLD_SUFFIX " file.");
    g_autofree char *name = g_filename_display_basename(preview->world->path);
    if (!preview->ground) return g_steal_pointer(&name);
    int n_loaded = 0;
    for (int i = 0; i < preview->world->file->count; i++) n_loaded += preview->is_loaded[i];
    g_autofree char *area = bn_area_text(bn_ground_summary(preview->ground)->area);
    return g_strdup_printf("%s: %d of %d loaded, with %s of ground.", name, n_loaded,
                           preview->world->file->count, area);
}

static void watch_files(BnSectorPage *self, const BnBuiltSectors *world) {
    if (world->path) bn_file_watch_add(self->files, world->path);
    for (int i = 0; world->file && i < world->file->count; i++)
        bn_file_watch_add(self->files, world->file->sectors[i].map);
}

static void on_answered(BnSectorPage *self) {
    const BnSectorPreview *preview = preview_of(self);
    const char *status = bn_background_query_status(self->background_query);
    g_autofree char *summary = preview ? summary_of(preview) : NULL;
    bn_label_show(self->summary, status ? status : summary);
    bn_label_show(self->problem, preview ? preview->world->problem : NULL);
    gtk_widget_set_visible(self->create, preview && !preview->world->path);
    gtk_widget_set_visible(self->editor, file_of(self) != NULL);
    if (file_of(self)) {
        self->is_updating_widgets = true;
        show_list(self);
        show_fields(self, false);
        self->is_updating_widgets = false;
    }
    if (preview)
        watch_files(self, preview->world);
    else
        bn_file_watch_forget_all(self->files);
    bn_view_state_override_ground(self->view_state, preview ? preview->shown : NULL);
    draw(self);
}

BnSectorPage *bn_sector_page_new(BnViewState *view_state) {
    static const BnQueryKind kind = {.size = sizeof(BnSectorPreview),
                                     .prepare = prepare_if_shown,
                                     .work = bn_sector_preview_work,
                                     .clear = bn_sector_preview_clear,
                                     .covers_all_agents = true};
    BnSectorPage *self = g_object_new(BN_TYPE_SECTOR_PAGE, NULL);
    self->view_state = view_state;
    self->background_query = bn_background_query_new(view_state, &kind, self);
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_widget_connect_mapped(self, G_CALLBACK(bn_background_query_refresh), self->background_query);
    return self;
}

static void bn_sector_page_init(BnSectorPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    self->unloaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->files = bn_file_watch_new(on_files_changed, self);
}

static void bn_sector_page_finalize(GObject *object) {
    BnSectorPage *self = BN_SECTOR_PAGE(object);
    g_object_unref(self->background_query);
    bn_file_watch_free(self->files);
    g_hash_table_unref(self->unloaded);
    g_free(self->chosen);
    G_OBJECT_CLASS(bn_sector_page_parent_class)->finalize(object);
}

static void bn_sector_page_class_init(BnSectorPageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_sector_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/sector_page.ui");
    gtk_widget_class_bind_template_child(widget, BnSectorPage, summary);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, problem);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, refusal);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, guid);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, create);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, editor);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, fit);
    gtk_widget_class_bind_template_child(widget, BnSectorPage, list);
    for (size_t i = 0; i < N_FIELDS; i++)
        gtk_widget_class_bind_template_child_full(
            widget, field_keys[i], FALSE,
            (gssize)(offsetof(BnSectorPage, fields) + i * sizeof(GtkEditable *)));
    gtk_widget_class_bind_template_callback(widget, on_create);
    gtk_widget_class_bind_template_callback(widget, on_row_selected);
    gtk_widget_class_bind_template_callback(widget, on_go_to);
    gtk_widget_class_bind_template_callback(widget, on_entered);
    gtk_widget_class_bind_template_callback(widget, on_fit);
}
