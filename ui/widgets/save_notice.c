/* A card that stays until it is dismissed, or the next save replaces it. The widget itself is
 * always visible, since the editor shows and hides that. */
#include "ui/widgets/save_notice.h"

#include "ui/widgets/problem_count.h"

enum { WIDTH_IN_CHARS = 48 };

struct _BnSaveNotice {
    GtkBox parent;
    BnChanges *changes;
    int dismissed; /* the save whose notice was */
    GtkWidget *card, *icon;
    GtkLabel *title, *lost, *gained;
};

G_DEFINE_FINAL_TYPE(BnSaveNotice, bn_save_notice, GTK_TYPE_BOX)

static void show_title(BnSaveNotice *self, BnIcon icon, const char *title) {
    bn_icon_show(self->icon, icon);
    bn_label_show(self->title, title);
}

static void show_side(GtkLabel *label, const char *verb, const BnChangeQuery *answer,
                      const BnDiffSide *changes) {
    g_autofree char *summary = bn_changes_summary(answer, changes);
    g_autofree char *text = summary ? g_strconcat(verb, " ", summary, NULL) : NULL;
    bn_label_show(label, text);
}

static void show_answer(BnSaveNotice *self, const BnChangeQuery *answer) {
    BnIcon grave = bn_severity_icon(BN_SEVERITY_GRAVE),
           good = {"object-select-symbolic", "success"};
    const BnDiff *diff = bn_players_diff(answer);
    if (answer->has_lost_start)
        show_title(self, grave, "The last save removed the player’s start");
    else if (diff && diff->lost.finish.variants)
        show_title(self, grave, "The level can no longer be finished");
    else if (answer->leak)
        show_title(self, grave, "The last save made the map leak");
    else if (!diff || bn_diff_is_empty(diff))
        show_title(self, good, "The last save changed nothing for the player");
    else if (diff->gained.finish.variants)
        show_title(self, good, "The level can now be finished");
    else if (diff->lost.goals->len || diff->lost.connections->len)
        show_title(self, bn_severity_icon(BN_SEVERITY_WARNING), "The last save cut something off");
    else
        show_title(self, good, "The last save cut nothing off");
    if (!diff) return;
    show_side(self->lost, "Lost", answer, &diff->lost);
    show_side(self->gained, "Gained", answer, &diff->gained);
}

static void show(BnSaveNotice *self) {
    const BnBackgroundQuery *query = self->changes->background_query;
    const BnChangeQuery *answer = bn_background_query_answer(query);
    int save = self->changes->save;
    gtk_widget_set_visible(self->card, save && save != self->dismissed);
    bn_label_show(self->lost, NULL);
    bn_label_show(self->gained, NULL);
    if (answer && answer->save == save) {
        show_answer(self, answer);
    } else if (!bn_background_query_is_current(query)) {
        show_title(self, bn_severity_icon(BN_SEVERITY_NOTE), "Comparing the last save…");
    } else {
        show_title(self, bn_severity_icon(BN_SEVERITY_NOTE), "The last save was not compared");
        bn_label_show(self->lost, bn_background_query_status(query));
    }
}

static void on_dismissed(BnSaveNotice *self) {
    self->dismissed = self->changes->save;
    show(self);
}

static void on_clicked(BnSaveNotice *self) {
    g_signal_emit_by_name(self, "clicked");
}

BnSaveNotice *bn_save_notice_new(BnChanges *changes) {
    BnSaveNotice *self = g_object_new(BN_TYPE_SAVE_NOTICE, NULL);
    self->changes = changes;
    bn_signal_connect(changes->background_query, "answered", show, self);
    bn_signal_connect(changes->view_state->navigation, "built", show, self);
    show(self);
    return self;
}

static GtkLabel *add_line(GtkGrid *grid, int row, const char *style) {
    GtkWidget *label = bn_wrapping_label_new("", style);
    g_object_set(label, "max-width-chars", WIDTH_IN_CHARS, "hexpand", TRUE, NULL);
    gtk_grid_attach(grid, label, 1, row, 1, 1);
    return GTK_LABEL(label);
}

static void bn_save_notice_init(BnSaveNotice *self) {
    GtkGrid *lines = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
    self->icon = gtk_image_new();
    gtk_grid_attach(lines, self->icon, 0, 0, 1, 1);
    self->title = add_line(lines, 0, "heading");
    self->lost = add_line(lines, 1, "body");
    self->gained = add_line(lines, 2, "body");
    GtkWidget *go = g_object_new(GTK_TYPE_BUTTON, "child", lines, "has-frame", FALSE,
                                 "focus-on-click", FALSE, "tooltip-text", "Go there", NULL);
    GtkWidget *dismiss =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic", "has-frame", FALSE,
                     "focus-on-click", FALSE, "valign", GTK_ALIGN_START, NULL);
    bn_widget_set_accessible_name(dismiss, "Dismiss what the save changed");
    bn_signal_connect(go, "clicked", on_clicked, self);
    bn_signal_connect(dismiss, "clicked", on_dismissed, self);
    self->card = gtk_grid_new();
    gtk_grid_attach(GTK_GRID(self->card), go, 0, 0, 1, 1);
    gtk_grid_attach(GTK_GRID(self->card), dismiss, 1, 0, 1, 1);
    gtk_box_append(GTK_BOX(self), self->card);
}

static void bn_save_notice_class_init(BnSaveNoticeClass *klass) {
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(klass), "savenotice");
    bn_add_signal(BN_TYPE_SAVE_NOTICE, "clicked");
}
