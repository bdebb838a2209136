/* A check button that is inconsistent while only some of the entities have its flag. */
#include "host/inspector/flag_box.h"

#include "host/inspector/widgets.h"

#define BN_TYPE_FLAG_BOX (bn_flag_box_get_type())
G_DECLARE_FINAL_TYPE(BnFlagBox, bn_flag_box, BN, FLAG_BOX, GtkCheckButton)

struct _BnFlagBox {
    GtkCheckButton parent;
    BnInspectedEntities *inspected;
    unsigned flag;
};

G_DEFINE_FINAL_TYPE(BnFlagBox, bn_flag_box, GTK_TYPE_CHECK_BUTTON)

static void on_toggled(BnFlagBox *self) {
    bn_inspected_set_flag(self->inspected, self->flag,
                          gtk_check_button_get_active(GTK_CHECK_BUTTON(self)));
}

static void show_value(BnFlagBox *self) {
    BnSharedFlags flags = bn_inspected_flags(self->inspected);
    g_signal_handlers_block_by_func(self, on_toggled, NULL);
    g_object_set(self, "active", (flags.of_all & self->flag) != 0, "inconsistent",
                 (flags.of_any & ~flags.of_all & self->flag) != 0, NULL);
    g_signal_handlers_unblock_by_func(self, on_toggled, NULL);
}

GtkWidget *bn_flag_box_new(BnInspectedEntities *inspected, int bit, const char *name) {
    unsigned flag = 1U << bit;
    g_autofree char *label = name ? g_strdup(name) : g_strdup_printf("Flag %u", flag);
    g_autofree char *tooltip = g_strdup_printf(BN_SPAWNFLAGS_KEY " %u", flag);
    BnFlagBox *self = g_object_new(BN_TYPE_FLAG_BOX, NULL);
    bn_check_button_describe(GTK_CHECK_BUTTON(self), label, tooltip);
    self->inspected = bn_inspected_ref(inspected);
    self->flag = flag;
    g_signal_connect(self, "toggled", G_CALLBACK(on_toggled), NULL);
    bn_signal_connect(inspected->editor, "history-changed", show_value, self);
    show_value(self);
    return GTK_WIDGET(self);
}

static void bn_flag_box_finalize(GObject *object) {
    bn_inspected_unref(BN_FLAG_BOX(object)->inspected);
    G_OBJECT_CLASS(bn_flag_box_parent_class)->finalize(object);
}

static void bn_flag_box_init(BnFlagBox *self G_GNUC_UNUSED) {}

static void bn_flag_box_class_init(BnFlagBoxClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_flag_box_finalize;
}
