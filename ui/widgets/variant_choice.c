/* Shows the mode and the skill of the settings in force, and overrides them when one is chosen. */
#include "ui/widgets/variant_choice.h"

#include "ui/widgets/common.h"

/* In the order of BnMode and of BnSkill. */
static const char *const MODES[] = {"Any mode",   "Single play", "Co-op",
                                    "Deathmatch", "Team play",   NULL};
static const char *const SKILLS[] = {"Any skill", "Easy", "Normal", "Hard", NULL};

static GtkDropDown *mode_list(GtkWidget *box) {
    return GTK_DROP_DOWN(gtk_widget_get_first_child(box));
}

static GtkDropDown *skill_list(GtkWidget *box) {
    return GTK_DROP_DOWN(gtk_widget_get_last_child(box));
}

static void on_chosen(GtkWidget *box) {
    bn_navigation_choose_variant(g_object_get_data(G_OBJECT(box), "navigation"),
                                 (BnMode)gtk_drop_down_get_selected(mode_list(box)),
                                 (BnSkill)gtk_drop_down_get_selected(skill_list(box)));
}

static void show_choice(GtkWidget *box, GtkDropDown *list, guint index) {
    g_signal_handlers_block_by_func(list, on_chosen, box);
    gtk_drop_down_set_selected(list, index);
    g_signal_handlers_unblock_by_func(list, on_chosen, box);
}

static void show_settings(GtkWidget *box, const BnNavigation *navigation) {
    const BnSettings *settings = navigation->settings;
    if (!settings) return;
    show_choice(box, mode_list(box), settings->mode);
    show_choice(box, skill_list(box), settings->skill);
    gtk_widget_set_sensitive(GTK_WIDGET(skill_list(box)), settings->mode < BN_MODE_DEATHMATCH);
}

static void add_list(GtkWidget *box, const char *const *names, const char *name, const char *help) {
    GtkWidget *list = gtk_drop_down_new_from_strings(names);
    gtk_widget_set_tooltip_text(list, help);
    bn_widget_set_accessible_name(list, name);
    bn_signal_connect(list, "notify::selected", on_chosen, box);
    gtk_box_append(GTK_BOX(box), list);
}

GtkWidget *bn_variant_choice_new(BnNavigation *navigation) {
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "homogeneous", TRUE, NULL);
    gtk_widget_add_css_class(box, "variants");
    g_object_set_data(G_OBJECT(box), "navigation", navigation);
    add_list(box, MODES, "Mode", "Leave out the entities that this mode does not have");
    add_list(box, SKILLS, "Skill", "Leave out the entities that this skill does not have");
    bn_signal_connect(navigation, "status-changed", show_settings, box);
    return box;
}
