/* Fills six entries when the popover opens, and applies them all as one step. */
#include "host/tools/size_form.h"

#include "host/edit/commands.h"
#include "map/edit/formatting.h"

enum { N_AXES = 3, N_ENTRIES = 2 * N_AXES };

struct _BnSizeForm {
    GtkPopover parent;
    BnEditor *editor;
    GtkWidget *entries[N_ENTRIES]; /* the size, and then the position */
    double values[N_ENTRIES];      /* as they were when it opened */
};

G_DEFINE_FINAL_TYPE(BnSizeForm, bn_size_form, GTK_TYPE_POPOVER)

static char *text_of(double value) {
    value = round(value * 1000) / 1000;
    return bn_numbers_to_text(&value, 1);
}

static void fill(BnSizeForm *self) {
    BnBox box = bn_selection_extent(self->editor);
    if (bn_box_is_empty(box)) box = (BnBox){0};
    BnVec3 size = bn_sub3(box.high, box.low);
    const double values[] = {size.x, size.y, size.z, box.low.x, box.low.y, box.low.z};
    for (int i = 0; i < N_ENTRIES; i++) {
        g_autofree char *text = text_of(self->values[i] = values[i]);
        gtk_editable_set_text(GTK_EDITABLE(self->entries[i]), text);
        gtk_widget_remove_css_class(self->entries[i], "error");
        gtk_widget_set_sensitive(self->entries[i], i >= N_AXES || values[i] > BN_TOL_LIMIT);
    }
}

/* An entry that was left alone keeps the digits that it does not show. */
static bool read_entry(BnSizeForm *self, int index, double *value) {
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->entries[index]));
    g_autofree char *shown = text_of(*value = self->values[index]);
    bool is_valid = g_str_equal(typed, shown) ||
                    (bn_parse_number(typed, value) && (index >= N_AXES || *value > BN_TOL_LIMIT));
    (is_valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(self->entries[index],
                                                                        "error");
    return is_valid;
}

static void apply(BnSizeForm *self) {
    double n[N_ENTRIES];
    bool is_valid = true;
    for (int i = 0; i < N_ENTRIES; i++) is_valid &= read_entry(self, i, &n[i]);
    if (!is_valid) {
        g_signal_emit_by_name(self->editor, "problem",
                              "A position is a number, and a size is a number above 0.");
        return;
    }
    BnVec3 low = {n[3], n[4], n[5]};
    if (bn_stretch_selection(self->editor, (BnBox){low, bn_add3(low, (BnVec3){n[0], n[1], n[2]})}))
        gtk_popover_popdown(GTK_POPOVER(self));
}

static GtkWidget *heading_new(const char *text, float xalign) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", xalign, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    return label;
}

static void bn_size_form_init(BnSizeForm *self) {
    static const char *const axes[] = {"X", "Y", "Z"}, *const rows[] = {"Size", "Position"};
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL);
    for (int i = 0; i < N_ENTRIES; i++) {
        int row = i / N_AXES, axis = i % N_AXES;
        g_autofree char *name = g_strjoin(" ", rows[row], axes[axis], NULL);
        GtkWidget *entry = self->entries[i] = g_object_new(
            GTK_TYPE_ENTRY, "width-chars", 7, "max-width-chars", 7, "tooltip-text",
            row ? "Of the lowest corner, which stays when the size changes" : NULL, NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                       -1);
        bn_signal_connect(entry, "activate", apply, self);
        gtk_grid_attach(grid, entry, axis + 1, row + 1, 1, 1);
        if (row == 0) gtk_grid_attach(grid, heading_new(axes[axis], 0.5F), axis + 1, 0, 1, 1);
        if (axis == 0) gtk_grid_attach(grid, heading_new(rows[row], 1), 0, row + 1, 1, 1);
    }
    GtkWidget *button = gtk_button_new_with_label("Apply");
    gtk_widget_add_css_class(button, "suggested-action");
    bn_signal_connect(button, "clicked", apply, self);
    gtk_grid_attach(grid, button, N_AXES, 3, 1, 1);
    gtk_popover_set_child(GTK_POPOVER(self), GTK_WIDGET(grid));
}

static void bn_size_form_show(GtkWidget *widget) {
    fill(BN_SIZE_FORM(widget));
    GTK_WIDGET_CLASS(bn_size_form_parent_class)->show(widget);
}

static void bn_size_form_dispose(GObject *object) {
    g_clear_object(&BN_SIZE_FORM(object)->editor);
    G_OBJECT_CLASS(bn_size_form_parent_class)->dispose(object);
}

static void bn_size_form_class_init(BnSizeFormClass *klass) {
    G_OBJECT_CLASS(klass)->dispose = bn_size_form_dispose;
    GTK_WIDGET_CLASS(klass)->show = bn_size_form_show;
}

GtkWidget *bn_size_form_new(BnEditor *editor) {
    BnSizeForm *self = g_object_new(BN_TYPE_SIZE_FORM, NULL);
    self->editor = g_object_ref(editor);
    return GTK_WIDGET(self);
}
