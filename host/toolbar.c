#include "host/toolbar.h"

struct _BnToolbar {
    GtkWidget parent;
    BnEditor *editor;
};

G_DEFINE_FINAL_TYPE(BnToolbar, bn_toolbar, GTK_TYPE_WIDGET)

void bn_toolbar_set_editor(BnToolbar *self, BnEditor *editor) {
    self->editor = editor;
}

static void bn_toolbar_init(BnToolbar *self G_GNUC_UNUSED) {}

static void bn_toolbar_class_init(BnToolbarClass *klass) {
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(klass), GTK_TYPE_BIN_LAYOUT);
}
