/* Builds the inspector's rows from a BnForm, and rebuilds them only when the form's signature
 * changes. */
#include "host/inspector/inspector.h"

#include "host/inspector/field_row.h"
#include "host/inspector/flag_box.h"
#include "host/inspector/key_row.h"
#include "host/inspector/widgets.h"
#include "host/model/entity_catalogue.h"
#include "host/model/inspector_form.h"

enum { MAX_KEY_ROWS = 200 };

struct _BnInspector {
    GtkWidget parent;
    BnEditor *editor;
    GtkLabel *title, *summary;
    GtkWidget *buttons;
    GtkBox *rows;
    char *signature; /* of the form that `rows` holds */
    guint update;
};

G_DEFINE_FINAL_TYPE(BnInspector, bn_inspector, GTK_TYPE_WIDGET)

/* ---- The title ---- */

static char *title_of(const BnEditor *editor, const GPtrArray *entities) {
    if (editor->selection->len == 0) return g_strdup("Nothing selected");
    const char *classname = ((const BnEntity *)entities->pdata[0])->classname;
    for (guint i = 1; i < entities->len; i++)
        if (!g_str_equal(((const BnEntity *)entities->pdata[i])->classname, classname))
            return g_strdup_printf("%u entities", entities->len);
    g_autofree char *text = bn_text_to_utf8(classname);
    return entities->len > 1 ? g_strdup_printf("%u × %s", entities->len, text) : g_strdup(text);
}

static char *summary_of(const BnEditor *editor, const GPtrArray *entities) {
    if (editor->selection->len == 0)
        return g_strdup("Click a brush or an entity. These keys are the whole map's.");
    GString *text = g_string_new(NULL);
    const BnBrush *brush = NULL;
    const BnEntity *entity = bn_map_find(editor->map, bn_ids_at(editor->selection, 0), &brush);
    if (editor->selection->len > 1)
        g_string_printf(text, "%u selected", editor->selection->len);
    else if (brush && entity->n_brushes > 1)
        g_string_printf(text, "1 of %d brushes · line %d", entity->n_brushes, brush->line);
    else
        g_string_printf(text, "Line %d", brush ? brush->line : entity->line);
    BnBox bounds = bn_editor_selection_bounds(editor);
    g_autofree char *size = bn_box_size_text(bounds);
    if (!bn_box_is_empty(bounds)) g_string_append_printf(text, " · %s", size);
    const char *help =
        entities->len == 1 ? bn_catalogue_class_help(editor, entity->classname) : NULL;
    if (help && *help) g_string_append_printf(text, "\n%s", help);
    return g_string_free(text, FALSE);
}

/* ---- The rows ---- */

static void add_heading(BnInspector *self, const char *text) {
    GtkWidget *heading = bn_text_label_new(text, "heading");
    gtk_widget_set_margin_top(heading, 6);
    gtk_box_append(self->rows, heading);
}

static void run_action(GtkWidget *widget, const char *name G_GNUC_UNUSED, GVariant *index) {
    BnEditor *editor = BN_INSPECTOR(widget)->editor;
    if (g_variant_get_uint32(index) >= editor->actions->len) return;
    BnSelectionAction action =
        g_array_index(editor->actions, BnSelectionAction, g_variant_get_uint32(index));
    BnWhy why = {""};
    if (!action.run(action.user, &why)) g_signal_emit_by_name(editor, "problem", why.text);
}

static void add_action(BnInspector *self, const BnSelectionAction *action, guint index) {
    GtkWidget *button = gtk_button_new_with_label(action->label);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "inspector.run");
    gtk_box_append(self->rows, button);
    if (action->help) gtk_box_append(self->rows, bn_note_new(action->help));
}

static void add_section(BnInspector *self, const BnForm *form, const char *heading) {
    add_heading(self, heading);
    for (guint i = 0; i < form->fields->len; i++) {
        const BnFormField *row = &g_array_index(form->fields, BnFormField, i);
        if (!g_str_equal(bn_form_heading(row->field->section), heading)) continue;
        g_autoptr(BnInspectedEntities) inspected = bn_inspected_new(self->editor, row->entities);
        gtk_box_append(self->rows, bn_field_row_new(inspected, row->field));
    }
    for (guint i = 0; i < form->actions->len; i++) {
        guint index = g_array_index(form->actions, guint, i);
        const BnSelectionAction *action =
            &g_array_index(self->editor->actions, BnSelectionAction, index);
        if (g_str_equal(bn_form_heading(action->section), heading)) add_action(self, action, index);
    }
}

/* In characters. A longer name wraps. */
static int width_of_names(const GPtrArray *keys) {
    enum { NARROWEST = 10, WIDEST = 16 };
    size_t longest = NARROWEST;
    for (guint i = 0; i < keys->len; i++) longest = MAX(longest, strlen(keys->pdata[i]) + 1);
    return (int)MIN(longest, WIDEST);
}

static void add_keys(BnInspector *self, const BnForm *form) {
    g_autoptr(BnInspectedEntities) inspected = bn_inspected_new(self->editor, form->entities);
    int width = width_of_names(form->keys);
    for (guint i = 0; i < MIN(form->keys->len, MAX_KEY_ROWS); i++)
        gtk_box_append(self->rows, bn_key_row_new(inspected, form->keys->pdata[i], width));
    if (form->keys->len > MAX_KEY_ROWS)
        gtk_box_append(self->rows, bn_note_new("There are more, which are kept as they are."));
    gtk_box_append(self->rows, bn_key_row_new_blank(inspected, width));
}

static void add_flags(BnInspector *self, const BnForm *form) {
    enum { COLUMNS = 2 };
    if (form->flags->len == 0) return;
    g_autoptr(BnInspectedEntities) inspected = bn_inspected_new(self->editor, form->entities);
    add_heading(self, "Flags");
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);
    for (int i = 0; i < (int)form->flags->len; i++) {
        BnFormFlag flag = g_array_index(form->flags, BnFormFlag, i);
        gtk_grid_attach(grid, bn_flag_box_new(inspected, flag.bit, flag.name), i % COLUMNS,
                        i / COLUMNS, 1, 1);
    }
    gtk_box_append(self->rows, GTK_WIDGET(grid));
}

static void replace_rows(BnInspector *self, const BnForm *form) {
    for (GtkWidget *row; (row = gtk_widget_get_first_child(GTK_WIDGET(self->rows)));)
        gtk_box_remove(self->rows, row);
    if (form->entities->len > 0) add_keys(self, form);
    /* Under a tool's panel there is little room, and the addons' fields matter more. */
    bool fields_first = bn_editor_tool(self->editor) != NULL;
    if (!fields_first) add_flags(self, form);
    for (guint i = 0; i < form->sections->len; i++)
        add_section(self, form, form->sections->pdata[i]);
    if (fields_first) add_flags(self, form);
}

/* ---- Updating ---- */

static bool has_focus_within(GtkWidget *widget) {
    return gtk_widget_get_state_flags(widget) & GTK_STATE_FLAG_FOCUS_WITHIN;
}

static bool needs_new_rows(const BnInspector *self) {
    g_auto(BnForm) form = bn_form_of_selection(self->editor);
    g_autofree char *signature = bn_form_signature(&form, self->editor);
    return g_strcmp0(signature, self->signature) != 0;
}

/* Rows update their own values, and are replaced only when the form changes, so that they keep the
 * keyboard focus. The focus is moved away before they are replaced, which may apply typed text and
 * so change the map. */
static gboolean update(gpointer data) {
    BnInspector *self = data;
    self->update = 0;
    bool is_outdated = needs_new_rows(self);
    if (is_outdated && has_focus_within(GTK_WIDGET(self->rows)))
        gtk_widget_activate_action(GTK_WIDGET(self), "editor.focus-view", NULL);
    g_auto(BnForm) form = bn_form_of_selection(self->editor);
    g_autofree char *title = title_of(self->editor, form.entities);
    g_autofree char *summary = summary_of(self->editor, form.entities);
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->summary, summary);
    gtk_widget_set_visible(self->buttons, self->editor->selection->len > 0);
    if (is_outdated) replace_rows(self, &form);
    g_free(self->signature);
    self->signature = bn_form_signature(&form, self->editor);
    return G_SOURCE_REMOVE;
}

/* Updates when idle, since the change may come from a row that is about to be destroyed, but before
 * the next frame. */
static void queue_update(BnInspector *self) {
    if (!self->update) self->update = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

void bn_inspector_set_editor(BnInspector *self, BnEditor *editor) {
    g_set_object(&self->editor, editor);
    bn_signal_connect(editor, "selection-changed", queue_update, self);
    bn_signal_connect(editor, "history-changed", queue_update, self);
    bn_signal_connect(editor, "tool-changed", queue_update, self);
    bn_signal_connect(editor, "fields-changed", queue_update, self);
    queue_update(self);
}

static void bn_inspector_dispose(GObject *object) {
    BnInspector *self = BN_INSPECTOR(object);
    gtk_widget_dispose_template(GTK_WIDGET(self), BN_TYPE_INSPECTOR);
    g_clear_handle_id(&self->update, g_source_remove);
    g_clear_pointer(&self->signature, g_free);
    g_clear_object(&self->editor);
    G_OBJECT_CLASS(bn_inspector_parent_class)->dispose(object);
}

static void bn_inspector_init(BnInspector *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_inspector_class_init(BnInspectorClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = bn_inspector_dispose;
    gtk_widget_class_set_layout_manager_type(widget, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget, "inspector");
    gtk_widget_class_install_action(widget, "inspector.run", "u", run_action);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/inspector/inspector.ui");
    gtk_widget_class_bind_template_child_full(widget, "content", FALSE, 0);
    gtk_widget_class_bind_template_child(widget, BnInspector, title);
    gtk_widget_class_bind_template_child(widget, BnInspector, summary);
    gtk_widget_class_bind_template_child(widget, BnInspector, buttons);
    gtk_widget_class_bind_template_child(widget, BnInspector, rows);
}
