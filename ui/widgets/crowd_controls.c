/* It is shown while the route test has both ends. */
#include "ui/widgets/crowd_controls.h"

#include "ui/overlay/traffic.h"
#include "ui/widgets/common.h"

enum { USUAL_COUNT = 50, MOST_BODIES = 2000 };

struct _BnCrowdControls {
    GtkBox parent;
    BnCrowdTest *test;
    GtkWidget *count, *scattered, *clear, *key, *outcome;
};

G_DEFINE_FINAL_TYPE(BnCrowdControls, bn_crowd_controls, GTK_TYPE_BOX)

static char *outcome_of(const BnCrowdTest *test) {
    if (!test->crowd) return NULL;
    g_autofree char *blocked = test->n_blocked
                                   ? g_strdup_printf(", and %d cannot get there", test->n_blocked)
                                   : g_strdup("");
    return g_strdup_printf(test->timer ? "%d of %d have arrived after %.0f\u00a0s%s"
                                       : "%d of %d arrived in %.0f\u00a0s%s",
                           test->n_arrived, test->n_wanted, test->seconds, blocked);
}

static void on_changed(BnCrowdControls *self) {
    const BnCrowdTest *test = self->test;
    g_autofree char *outcome = outcome_of(test);
    bn_label_show(GTK_LABEL(self->outcome), outcome);
    gtk_widget_set_visible(self->key, test->crowd != NULL);
    gtk_widget_set_sensitive(self->clear, test->crowd != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self), test->route->n_placed == 2);
}

static void on_release(BnCrowdControls *self) {
    gtk_spin_button_update(GTK_SPIN_BUTTON(self->count));
    bn_crowd_test_release(self->test,
                          gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->count)),
                          gtk_check_button_get_active(GTK_CHECK_BUTTON(self->scattered)));
}

static GtkWidget *key_new(void) {
    GtkBox *key = g_object_new(GTK_TYPE_BOX, "spacing", 2, "tooltip-text",
                               "The time that all bodies together spent on each square", NULL);
    for (int shade = 0; shade < BN_N_TRAFFIC_SHADES; shade++) {
        GtkWidget *dot = bn_dot_new();
        bn_dot_show(dot, bn_traffic_swatch(shade));
        gtk_widget_set_margin_start(dot, shade ? 4 : 0);
        gtk_box_append(key, dot);
        gtk_box_append(key, bn_label_new(bn_traffic_swatch(shade).label, "caption"));
    }
    return GTK_WIDGET(key);
}

GtkWidget *bn_crowd_controls_new(BnCrowdTest *test) {
    BnCrowdControls *self = g_object_new(BN_TYPE_CROWD_CONTROLS, "orientation",
                                         GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
    self->test = test;
    self->count = gtk_spin_button_new_with_range(1, MOST_BODIES, 10);
    gtk_spin_button_set_value(GTK_SPIN_BUTTON(self->count), USUAL_COUNT);
    bn_widget_set_accessible_name(self->count, "Bodies in the crowd");
    GtkWidget *release = g_object_new(
        GTK_TYPE_BUTTON, "label", "Release", "hexpand", TRUE, "tooltip-text",
        "Send bodies of this agent to the route’s end, and colour the ground by traffic", NULL);
    self->clear = g_object_new(GTK_TYPE_BUTTON, "label", "Remove", NULL);
    self->scattered = gtk_check_button_new_with_label("From all over the level");
    self->outcome = bn_wrapping_label_new("", NULL);
    self->key = key_new();
    GtkBox *row = g_object_new(GTK_TYPE_BOX, "spacing", 4, NULL);
    gtk_box_append(row, self->count);
    gtk_box_append(row, release);
    gtk_box_append(row, self->clear);
    GtkWidget *parts[] = {bn_label_new("Crowd", "heading"), GTK_WIDGET(row), self->scattered,
                          self->outcome, self->key};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) gtk_box_append(GTK_BOX(self), parts[i]);
    bn_signal_connect(release, "clicked", on_release, self);
    bn_signal_connect(self->clear, "clicked", bn_crowd_test_clear, test);
    bn_signal_connect(test, "changed", on_changed, self);
    bn_signal_connect(test->route, "changed", on_changed, self);
    on_changed(self);
    return GTK_WIDGET(self);
}

static void bn_crowd_controls_init(BnCrowdControls *self G_GNUC_UNUSED) {}

static void bn_crowd_controls_class_init(BnCrowdControlsClass *klass G_GNUC_UNUSED) {}
