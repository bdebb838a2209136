/* Shows a text or a number as an entry, which checks a number's range, and a choice as radio
 * buttons. */
#include "host/inspector/field_row.h"

#include "host/edit/commands.h"
#include "host/inspector/value_entry.h"
#include "host/inspector/widgets.h"

enum { NUMBER_WIDTH = 8, TEXT_WIDTH = 20 }; /* characters */

struct _BnFieldRow {
    GtkBox parent;
    BnInspectedEntities *inspected;
    BnKeyField field;
    BnValueEntry *entry; /* NULL for a choice */
    GPtrArray *choices;  /* of GtkCheckButton */
    GtkWidget *state, *source, *clear, *apply_to_all;
    bool is_updating; /* set while the buttons are updated from the map, not by the user */
};

G_DEFINE_FINAL_TYPE(BnFieldRow, bn_field_row, GTK_TYPE_BOX)

static void set_value(BnFieldRow *self, const char *value) {
    bn_set_key(self->inspected->editor, bn_inspected_ids(self->inspected), self->field.key, value);
}

static void clear_value(BnFieldRow *self) {
    set_value(self, NULL);
}

static void apply_value_to_all(BnFieldRow *self) {
    g_autoptr(GArray) props = bn_inspected_same_models(self->inspected);
    g_autofree char *value = g_strdup(bn_inspected_value(self->inspected, self->field.key).text);
    bn_set_key(self->inspected->editor, bn_ids_view(props), self->field.key, value);
}

static void show_text(GtkWidget *label, const char *text) {
    gtk_label_set_text(GTK_LABEL(label), text ? text : "");
    gtk_widget_set_visible(label, text != NULL);
}

static void show_state(BnFieldRow *self, const char *text, bool is_error) {
    show_text(self->state, text);
    (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(self->state, "error");
}

/* ---- A text or a number ---- */

static void on_entered(BnFieldRow *self, const char *text) {
    const BnKeyField *field = &self->field;
    double number;
    if (bn_text_is(text, "")) {
        clear_value(self);
    } else if (field->least > field->most) {
        set_value(self, text);
    } else if (bn_parse_number(text, &number) && number >= field->least && number <= field->most) {
        char formatted[G_ASCII_DTOSTR_BUF_SIZE];
        set_value(self, g_ascii_formatd(formatted, sizeof formatted, "%.15g", number));
    } else {
        g_autofree char *message =
            g_strdup_printf("“%s” is not a number from %g to %g.", text, field->least, field->most);
        show_state(self, message, true);
    }
}

static void add_entry(BnFieldRow *self, GtkBox *heading) {
    const BnKeyField *field = &self->field;
    self->entry = bn_value_entry_new(field->label);
    bn_signal_connect(self->entry, "entered", on_entered, self);
    int width = field->least > field->most ? TEXT_WIDTH : NUMBER_WIDTH;
    gtk_box_append(heading, bn_wrapping_entry_new(GTK_WIDGET(self->entry), width));
}

static char *help_of(const BnKeyField *field) {
    if (field->n_choices || field->least > field->most) return g_strdup(field->help);
    return g_strdup_printf("%s From %g to %g.", field->help, field->least, field->most);
}

/* ---- A choice ---- */

static void on_toggled(BnFieldRow *self, GtkCheckButton *button) {
    guint index;
    if (!self->is_updating && gtk_check_button_get_active(button) &&
        g_ptr_array_find(self->choices, button, &index))
        set_value(self, self->field.choices[index].value);
}

static const char *label_of_choice(const BnKeyField *field, size_t index) {
    return field->choice_labels ? field->choice_labels[index] : field->choices[index].value;
}

/* NULL if it is none of the choices. */
static const char *label_of_value(const BnKeyField *field, const char *value) {
    for (size_t i = 0; i < field->n_choices; i++)
        if (bn_text_is(value, field->choices[i].value)) return label_of_choice(field, i);
    return NULL;
}

static void add_choice(BnFieldRow *self, size_t index) {
    const BnKeyChoice *choice = &self->field.choices[index];
    g_autofree char *tooltip =
        g_strdup_printf("%s%s\"%s\" \"%s\"", choice->help ? choice->help : "",
                        choice->help ? "\n" : "", self->field.key, choice->value);
    GtkCheckButton *button = GTK_CHECK_BUTTON(gtk_check_button_new());
    bn_check_button_describe(button, label_of_choice(&self->field, index), tooltip);
    if (self->choices->len > 0) gtk_check_button_set_group(button, self->choices->pdata[0]);
    g_ptr_array_add(self->choices, button);
    bn_signal_connect(button, "toggled", on_toggled, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(button));
}

static void show_choice(BnFieldRow *self, BnSharedValue value) {
    self->is_updating = true;
    for (guint i = 0; i < self->choices->len; i++)
        gtk_check_button_set_active(self->choices->pdata[i],
                                    value.text &&
                                        bn_text_is(value.text, self->field.choices[i].value));
    self->is_updating = false;
    if (value.is_mixed) show_state(self, "mixed", false);
    if (!value.text || !*value.text || label_of_value(&self->field, value.text)) return;
    g_autofree char *text = bn_text_to_utf8(value.text);
    g_autofree char *message = g_strdup_printf("“%s” is none of these.", text);
    show_state(self, message, true);
}

/* ---- Both ---- */

static char *in_force_text(const BnKeyField *field, const BnSharedImplied *implied) {
    if (!implied->source) return g_strdup_printf("Not set, so %s.", field->fallback);
    if (!implied->value) return NULL;
    const char *label = label_of_value(field, implied->value);
    return g_strconcat("In force: ", label ? label : implied->value, NULL);
}

static void show_value(BnFieldRow *self) {
    const BnKeyField *field = &self->field;
    BnSharedValue value = bn_inspected_value(self->inspected, field->key);
    bool is_unset = !value.is_mixed && (!value.text || !*value.text);
    g_auto(BnSharedImplied) implied = {0};
    if (is_unset) implied = bn_inspected_implied(self->inspected, field);
    g_autofree char *in_force = is_unset ? in_force_text(field, &implied) : NULL;
    show_state(self, in_force, false);
    show_text(self->source, implied.source);
    if (self->entry)
        bn_value_entry_show(self->entry, value, implied.source ? implied.value : field->fallback);
    else
        show_choice(self, value);
    g_autoptr(GArray) props = bn_inspected_same_models(self->inspected);
    g_autofree char *label = g_strdup_printf("Apply to All %u With This Model", props->len);
    gtk_button_set_label(GTK_BUTTON(self->apply_to_all), label);
    gtk_widget_set_visible(self->apply_to_all, props->len > self->inspected->ids->len);
    gtk_widget_set_sensitive(self->apply_to_all, value.text != NULL);
    gtk_widget_set_sensitive(self->clear, value.text || value.is_mixed);
}

static void add_widgets(BnFieldRow *self) {
    const BnKeyField *field = &self->field;
    GtkBox *heading = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    gtk_box_append(heading, bn_text_label_new(field->label, NULL));
    g_autofree char *tooltip = g_strdup_printf("The key \"%s\"", field->key);
    gtk_widget_set_tooltip_text(GTK_WIDGET(heading), tooltip);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(heading));
    if (field->n_choices == 0) add_entry(self, heading);
    self->state = bn_text_label_new(NULL, "caption-heading");
    gtk_box_append(GTK_BOX(self), self->state);
    self->source = bn_text_label_new(NULL, "caption");
    gtk_box_append(GTK_BOX(self), self->source);
    for (size_t i = 0; i < field->n_choices; i++) add_choice(self, i);
    g_autofree char *help = help_of(field);
    gtk_box_append(GTK_BOX(self), bn_note_new(help));

    g_autofree char *clear = g_strconcat("Clear ", field->label, NULL);
    self->clear = bn_icon_button_new("edit-clear-symbolic", clear);
    bn_signal_connect(self->clear, "clicked", clear_value, self);
    gtk_box_append(heading, self->clear);
    self->apply_to_all = g_object_new(GTK_TYPE_BUTTON, "focus-on-click", FALSE, NULL);
    bn_signal_connect(self->apply_to_all, "clicked", apply_value_to_all, self);
    gtk_box_append(GTK_BOX(self), self->apply_to_all);
}

GtkWidget *bn_field_row_new(BnInspectedEntities *inspected, const BnKeyField *field) {
    BnFieldRow *self = g_object_new(BN_TYPE_FIELD_ROW, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 2, NULL);
    self->inspected = bn_inspected_ref(inspected);
    self->field = *field;
    add_widgets(self);
    show_value(self);
    bn_signal_connect(inspected->editor, "history-changed", show_value, self);
    bn_signal_connect(inspected->editor, "fields-changed", show_value, self);
    return GTK_WIDGET(self);
}

static void bn_field_row_finalize(GObject *object) {
    bn_inspected_unref(BN_FIELD_ROW(object)->inspected);
    g_ptr_array_unref(BN_FIELD_ROW(object)->choices);
    G_OBJECT_CLASS(bn_field_row_parent_class)->finalize(object);
}

static void bn_field_row_init(BnFieldRow *self) {
    self->choices = g_ptr_array_new();
}

static void bn_field_row_class_init(BnFieldRowClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_field_row_finalize;
}
