/* An addon that tells the driver where widgets are, so that it can reach them with the real mouse.
 * It reads a name on a line of standard input, and answers "WINDOW X Y WIDTH HEIGHT TEXT" with its
 * middle and size, or with zeros if no such widget is shown. */
#include <gdk/x11/gdkx.h>
#include <glib-unix.h>
#include <gtk/gtk.h>

#include "host/addon.h"

static const char *text_of(GtkWidget *widget) {
    if (GTK_IS_EDITABLE(widget)) return gtk_editable_get_text(GTK_EDITABLE(widget));
    if (GTK_IS_LABEL(widget)) return gtk_label_get_text(GTK_LABEL(widget));
    if (GTK_IS_CHECK_BUTTON(widget))
        return gtk_check_button_get_active(GTK_CHECK_BUTTON(widget)) ? "on" : "off";
    return "";
}

typedef bool Match(GtkWidget *widget, const char *name);

static bool is_named(GtkWidget *widget, const char *name) {
    GtkAccessible *accessible = GTK_ACCESSIBLE(widget);
    if (GTK_IS_LABEL(widget) ||
        !gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL))
        return false;
    g_autofree char *difference =
        gtk_test_accessible_check_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, name);
    return difference == NULL;
}

static bool reads(GtkWidget *widget, const char *pattern) {
    return GTK_IS_LABEL(widget) && g_pattern_match_simple(pattern, text_of(widget));
}

static GtkWidget *find_under(GtkWidget *widget, Match *matches, const char *name) {
    if (!gtk_widget_get_mapped(widget)) return NULL;
    if (gtk_widget_get_width(widget) > 0 && matches(widget, name)) return widget;
    GtkWidget *found = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_under(child, matches, name);
    return found;
}

/* The newest window comes first, as it lies on top. */
static GtkWidget *find(Match *matches, const char *name) {
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(windows); i-- > 0 && !found;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        found = find_under(window, matches, name);
    }
    return found;
}

static graphene_point_t middle_within(GtkWidget *widget, GtkWidget *ancestor) {
    graphene_rect_t bounds;
    graphene_point_t middle = {0, 0};
    if (gtk_widget_compute_bounds(widget, ancestor, &bounds))
        graphene_rect_get_center(&bounds, &middle);
    return middle;
}

static void scroll_to(GtkWidget *widget) {
    enum { MARGIN = 24 };
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    if (!scroller) return;
    GtkAdjustment *shown = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
    double y = gtk_adjustment_get_value(shown) + middle_within(widget, scroller).y;
    gtk_adjustment_clamp_page(shown, y - MARGIN, y + MARGIN);
}

static void describe(GtkWidget *widget) {
    scroll_to(widget);
    GtkNative *native = gtk_widget_get_native(widget);
    double left, top;
    gtk_native_get_surface_transform(native, &left, &top);
    graphene_point_t middle = middle_within(widget, GTK_WIDGET(native));
    g_autofree char *text = g_strdelimit(g_strdup(text_of(widget)), "\n", ' ');
    printf("%lu %d %d %d %d %s\n", gdk_x11_surface_get_xid(gtk_native_get_surface(native)),
           (int)(left + middle.x), (int)(top + middle.y), gtk_widget_get_width(widget),
           gtk_widget_get_height(widget), text);
}

static gboolean on_asked(int input G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                         gpointer user G_GNUC_UNUSED) {
    char name[256];
    if (!fgets(name, sizeof name, stdin)) return G_SOURCE_REMOVE;
    GtkWidget *widget = find(is_named, g_strchomp(name));
    if (!widget) widget = find(reads, name);
    if (widget)
        describe(widget);
    else
        puts("0 0 0 0 0 ");
    fflush(stdout);
    return G_SOURCE_CONTINUE;
}

/* At the priority of drawing, so that input that is already waiting is handled first. */
static void *start(BnHost *host G_GNUC_UNUSED, BnWhy *why G_GNUC_UNUSED) {
    /* What is still sliding takes no clicks. */
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    GSource *source = g_unix_fd_source_new(0, G_IO_IN);
    g_source_set_priority(source, GDK_PRIORITY_REDRAW);
    g_source_set_callback(source, G_SOURCE_FUNC(on_asked), NULL, NULL);
    g_source_attach(source, NULL);
    return source;
}

static void stop(void *source) {
    g_source_destroy(source);
    g_source_unref(source);
}

static const void *get_table(const char *name, uint32_t revision, BnWhy *why) {
    static const BnAddonTable table = {sizeof table, "finder", start, stop};
    static const BnOffer offer = {BN_ADDON_TABLE, BN_ADDON_REVISION, &table};
    return bn_offered_table(&offer, 1, name, revision, why);
}

BN_PLUGIN_EXPORT const BnPluginEntry bn_plugin_entry = {sizeof bn_plugin_entry, get_table};
