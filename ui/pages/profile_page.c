/* Connects the page's buttons to the view state's draft of the profiles. The layout is in
 * profile_page.ui. */
#include "ui/pages/profile_page.h"

#include "ui/widgets/common.h"
#include "ui/widgets/profile_controls.h"

struct _BnProfilePage {
    GtkBox parent;
    BnViewState *view_state;
    GtkMenuButton *add;
    GtkWidget *revert, *save;
    GtkLabel *fault, *note, *name_fault;
    GtkGrid *body, *movement;
};

G_DEFINE_FINAL_TYPE(BnProfilePage, bn_profile_page, GTK_TYPE_BOX)

static char *short_name_of(const char *path) {
    g_autofree char *home = g_strconcat(g_get_home_dir(), "/", NULL);
    if (!g_str_has_prefix(path, home)) return g_filename_display_name(path);
    g_autofree char *name = g_filename_display_name(path + strlen(home));
    return g_strconcat("~/", name, NULL);
}

static void show_save_path(BnProfilePage *self) {
    const char *path = self->view_state->profiles_path;
    g_autofree char *name = short_name_of(path);
    g_autofree char *note =
        g_strdup_printf(g_str_equal(path, self->view_state->draft.saved->path)
                            ? "Kept in %s"
                            : "These come with the game. Saving keeps your own copy in %s",
                        name);
    bn_label_show(self->note, note);
}

static void on_changed(BnProfilePage *self) {
    bool is_built = self->view_state->navigation->latest != NULL;
    gtk_widget_set_sensitive(GTK_WIDGET(self), is_built);
    if (!is_built) return;
    bool is_edited = bn_draft_is_edited(&self->view_state->draft);
    gtk_widget_set_sensitive(self->revert, is_edited);
    gtk_widget_set_sensitive(self->save, is_edited);
    bn_label_show(self->fault, NULL);
    show_save_path(self);
}

static void on_revert(BnProfilePage *self) {
    bn_view_state_revert_profiles(self->view_state);
}

static void on_save(BnProfilePage *self) {
    g_autoptr(GError) error = NULL;
    if (bn_view_state_save_profiles(self->view_state, &error)) return;
    g_autofree char *text = g_strconcat("Not saved: ", error->message, NULL);
    bn_label_show(self->fault, text);
}

static void on_named(BnProfilePage *self, GtkEditable *entry) {
    g_autoptr(GError) error = NULL;
    if (bn_view_state_duplicate_agent(self->view_state, gtk_editable_get_text(entry), &error)) {
        gtk_editable_set_text(entry, "");
        gtk_menu_button_popdown(self->add);
    }
    bn_label_show(self->name_fault, error ? error->message : NULL);
}

static GtkWidget *name_popover_new(BnProfilePage *self) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, NULL);
    bn_widget_set_accessible_name(entry, "Name of the new agent");
    g_signal_connect_swapped(entry, "activate", G_CALLBACK(on_named), self);
    self->name_fault = GTK_LABEL(bn_wrapping_label_new("", "error"));
    bn_label_show(self->name_fault, NULL);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gtk_box_append(box, bn_label_new("Name of the new agent", NULL));
    gtk_box_append(box, entry);
    gtk_box_append(box, GTK_WIDGET(self->name_fault));
    return g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
}

BnProfilePage *bn_profile_page_new(BnViewState *view_state) {
    BnProfilePage *self = g_object_new(BN_TYPE_PROFILE_PAGE, NULL);
    self->view_state = view_state;
    bn_profile_controls_attach(view_state, self->body, self->movement);
    bn_signal_connect(view_state, "changed", on_changed, self);
    on_changed(self);
    return self;
}

static void bn_profile_page_init(BnProfilePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_popover(self->add, name_popover_new(self));
}

static void bn_profile_page_class_init(BnProfilePageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/profile_page.ui");
    gtk_widget_class_bind_template_child(widget, BnProfilePage, add);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, revert);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, save);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, fault);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, note);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, body);
    gtk_widget_class_bind_template_child(widget, BnProfilePage, movement);
    gtk_widget_class_bind_template_callback(widget, on_revert);
    gtk_widget_class_bind_template_callback(widget, on_save);
}
