#include "host/inspector.h"

enum { MOST_ROWS = 40 };

struct _BnInspector {
    GtkWidget parent;
    GtkLabel *classname, *line;
    GtkGrid *rows;
    int n_rows;
};

G_DEFINE_FINAL_TYPE(BnInspector, bn_inspector, GTK_TYPE_WIDGET)

static GtkWidget *label_new(const char *bytes, const char *style) {
    g_autofree char *text = bn_text_to_utf8(bytes);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "max-width-chars",
                                    32, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
    if (style) gtk_widget_add_css_class(label, style);
    return label;
}

static void add_row(BnInspector *self, const char *name, const char *value, const char *style) {
    gtk_grid_attach(self->rows, label_new(name, "dim-label"), 0, self->n_rows, 1, 1);
    gtk_grid_attach(self->rows, label_new(value, style), 1, self->n_rows++, 1, 1);
}

static const char *help_for(const BnKeyField *field, const char *value) {
    for (size_t i = 0; i < field->n_choices && value; i++)
        if (bn_text_is(value, field->choices[i].value)) return field->choices[i].help;
    return field->help;
}

static void add_field(BnInspector *self, const BnKeyField *field, const BnEntity *entity) {
    const char *value = bn_entity_value(entity, field->key);
    g_autofree char *unset = g_strdup_printf("not set (%s)", field->fallback);
    add_row(self, field->label, value && *value ? value : unset, "heading");
    GtkWidget *help = label_new(help_for(field, value), "caption");
    g_object_set(help, "ellipsize", PANGO_ELLIPSIZE_NONE, "wrap", TRUE, "margin-bottom", 4, NULL);
    gtk_grid_attach(self->rows, help, 0, self->n_rows++, 2, 1);
}

static bool is_shown_already(const char *key, const GPtrArray *fields) {
    for (guint i = 0; i < fields->len; i++)
        if (bn_text_is(key, ((const BnKeyField *)fields->pdata[i])->key)) return true;
    return bn_text_is(key, "classname");
}

static void on_selection_changed(BnInspector *self, BnEditor *editor) {
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    const BnEntity *entity = entities->len > 0 ? entities->pdata[0] : NULL;
    gtk_widget_set_visible(GTK_WIDGET(self), entity != NULL);
    for (; self->n_rows > 0; self->n_rows--) gtk_grid_remove_row(self->rows, 0);
    if (!entity) return;
    g_autofree char *classname = bn_text_to_utf8(entity->classname);
    g_autofree char *line = g_strdup_printf("line %d", entity->line);
    gtk_label_set_text(self->classname, classname);
    gtk_label_set_text(self->line, line);
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, entity);
    for (guint i = 0; i < fields->len; i++) add_field(self, fields->pdata[i], entity);
    for (int i = 0; i < entity->n_keys && self->n_rows < MOST_ROWS; i++)
        if (!is_shown_already(entity->keys[i].name, fields))
            add_row(self, entity->keys[i].name, entity->keys[i].value, NULL);
}

void bn_inspector_set_editor(BnInspector *self, BnEditor *editor) {
    bn_follow(editor, "selection-changed", on_selection_changed, self);
}

static void bn_inspector_dispose(GObject *object) {
    gtk_widget_dispose_template(GTK_WIDGET(object), BN_TYPE_INSPECTOR);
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
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/host/inspector.ui");
    gtk_widget_class_bind_template_child_full(widget, "content", FALSE, 0);
    gtk_widget_class_bind_template_child(widget, BnInspector, classname);
    gtk_widget_class_bind_template_child(widget, BnInspector, line);
    gtk_widget_class_bind_template_child(widget, BnInspector, rows);
}
