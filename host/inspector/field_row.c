/* Shows a text or a number as an entry, which checks a number's range, and a choice as radio
 * buttons. */
#include "host/inspector/field_row.h"

#include "host/edit/commands.h"
#include "host/inspector/value_entry.h"
#include "host/inspector/widgets.h"

struct _BnFieldRow {
    GtkBox parent;
    BnInspectedEntities *inspected;
    BnKeyField field;
    BnValueEntry *entry; /* NULL for a choice */
    GPtrArray *choices;  /* of GtkCheckButton */
    GtkWidget *state, *clear, *apply_to_all;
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

static void show_state(BnFieldRow *self, const char *text) {
    gtk_label_set_text(GTK_LABEL(self->state), text ? text : "");
    gtk_widget_set_visible(self->state, text != NULL);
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
        show_state(self, message);
    }
}

static void add_entry(BnFieldRow *self, GtkBox *heading) {
    const BnKeyField *field = &self->field;
    self->entry = bn_value_entry_new(field->label);
    gtk_widget_set_hexpand(GTK_WIDGET(self->entry), FALSE);
    bn_signal_connect(self->entry, "entered", on_entered, self);
    gtk_box_append(heading, GTK_WIDGET(self->entry));
    g_autofree char *range = g_strdup_printf("From %g to %g; %s unless set.", field->least,
                                             field->most, field->fallback);
    if (field->least <= field->most) gtk_box_append(GTK_BOX(self), bn_note_new(range));
    gtk_widget_add_css_class(self->state, "error");
}

/* ---- A choice ---- */

static void on_toggled(BnFieldRow *self, GtkCheckButton *button) {
    guint index;
    if (!self->is_updating && gtk_check_button_get_active(button) &&
        g_ptr_array_find(self->choices, button, &index))
        set_value(self, self->field.choices[index].value);
}

static void add_choice(BnFieldRow *self, const BnKeyChoice *choice) {
    GtkWidget *labels = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(labels), bn_text_label_new(choice->value, NULL));
    if (choice->help) gtk_box_append(GTK_BOX(labels), bn_note_new(choice->help));
    gtk_widget_set_margin_start(labels, 6);
    GtkCheckButton *button =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", labels, "focus-on-click", FALSE, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   choice->value, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   choice->help ? choice->help : "", -1);
    if (self->choices->len > 0) gtk_check_button_set_group(button, self->choices->pdata[0]);
    g_ptr_array_add(self->choices, button);
    bn_signal_connect(button, "toggled", on_toggled, self);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(button));
}

/* The text to show when no radio button is active. */
static char *unchosen_text(const BnKeyField *field, BnSharedValue value) {
    if (value.is_mixed) return g_strdup("mixed");
    if (!value.text) return g_strdup_printf("Not set, so %s.", field->fallback);
    g_autofree char *text = bn_text_to_utf8(value.text);
    return g_strdup_printf("“%s” is none of these.", text);
}

static void show_choice(BnFieldRow *self, BnSharedValue value) {
    bool any_on = false;
    self->is_updating = true;
    for (guint i = 0; i < self->choices->len; i++) {
        bool on = value.text && bn_text_is(value.text, self->field.choices[i].value);
        gtk_check_button_set_active(self->choices->pdata[i], on);
        any_on |= on;
    }
    self->is_updating = false;
    g_autofree char *state = any_on ? NULL : unchosen_text(&self->field, value);
    show_state(self, state);
}

/* ---- Both ---- */

static void show_value(BnFieldRow *self) {
    BnSharedValue value = bn_inspected_value(self->inspected, self->field.key);
    if (self->entry) {
        bn_value_entry_show(self->entry, value, self->field.fallback);
        show_state(self, NULL);
    } else {
        show_choice(self, value);
    }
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
    gtk_widget_set_tooltip_text(GTK_WIDGET(heading), field->key);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(heading));
    gtk_box_append(GTK_BOX(self), bn_note_new(field->help));
    self->state = bn_text_label_new(NULL, "caption");
    if (field->n_choices == 0) add_entry(self, heading);
    gtk_box_append(GTK_BOX(self), self->state);
    for (size_t i = 0; i < field->n_choices; i++) add_choice(self, &field->choices[i]);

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
