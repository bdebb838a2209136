/* Keeps at most one toast of each kind, as the overlay's data under the name of its signal. */
#include "host/window/toasts.h"

#define PROBLEM "problem"
#define ANNOUNCED "announced"

enum { ANNOUNCEMENT_SECONDS = 5, WIDEST_CHARACTERS = 64, MOST_LINES = 8 };

static void dismiss(AdwToastOverlay *overlay, const char *kind) {
    AdwToast *toast = g_object_get_data(G_OBJECT(overlay), kind);
    if (toast) adw_toast_dismiss(toast);
}

static void on_dismissed(GObject *overlay, AdwToast *toast) {
    const char *kind = adw_toast_get_timeout(toast) ? ANNOUNCED : PROBLEM;
    if (g_object_get_data(overlay, kind) == toast) g_object_set_data(overlay, kind, NULL);
}

/* A toast's own title is markup, and is cut off after one line. */
static GtkWidget *title_new(const char *text, bool is_problem) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GtkBox *title = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10));
    if (is_problem) gtk_box_append(title, gtk_image_new_from_icon_name("dialog-warning-symbolic"));
    gtk_box_append(title, g_object_new(GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "wrap", TRUE,
                                       "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars",
                                       WIDEST_CHARACTERS, "lines", MOST_LINES, "ellipsize",
                                       PANGO_ELLIPSIZE_MIDDLE, NULL));
    return GTK_WIDGET(title);
}

static void show(AdwToastOverlay *overlay, const char *text, bool is_problem) {
    const char *kind = is_problem ? PROBLEM : ANNOUNCED;
    dismiss(overlay, ANNOUNCED);
    dismiss(overlay, kind);
    AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", title_new(text, is_problem),
                                   "timeout", is_problem ? 0 : ANNOUNCEMENT_SECONDS, "priority",
                                   ADW_TOAST_PRIORITY_HIGH, NULL);
    g_object_set_data(G_OBJECT(overlay), kind, toast);
    bn_signal_connect(toast, "dismissed", on_dismissed, overlay);
    adw_toast_overlay_add_toast(overlay, toast);
}

static void on_problem(AdwToastOverlay *overlay, const char *text) {
    show(overlay, text, true);
}

static void on_announced(AdwToastOverlay *overlay, const char *text) {
    show(overlay, text, false);
}

static void dismiss_problem(AdwToastOverlay *overlay) {
    dismiss(overlay, PROBLEM);
}

void bn_toasts_dismiss(AdwToastOverlay *overlay) {
    dismiss(overlay, PROBLEM);
    dismiss(overlay, ANNOUNCED);
}

void bn_toasts_attach(AdwToastOverlay *overlay, BnEditor *editor) {
    bn_signal_connect(editor, PROBLEM, on_problem, overlay);
    bn_signal_connect(editor, ANNOUNCED, on_announced, overlay);
    bn_signal_connect(editor, "history-changed", dismiss_problem, overlay);
}
