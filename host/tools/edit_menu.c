/* Builds the menus from tables, and from the game's catalogue. */
#include "host/tools/edit_menu.h"

#define POPOVER "context-menu"

static const struct {
    const char *id, *label;
} RECIPES[] = {{"door", "_Door"},
               {"lift", "_Lift"},
               {"button", "_Button"},
               {"trigger", "_Trigger"},
               {"exit", "E_xit"}};

static GMenu *add_section(GMenu *menu) {
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static void add_with_target(GMenu *menu, const char *label, const char *action, GVariant *target) {
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void add_item(GMenu *menu, const char *label, const char *action, const char *keys) {
    g_autoptr(GMenuItem) item = g_menu_item_new(label, action);
    if (keys) g_menu_item_set_attribute(item, "accel", "s", keys);
    g_menu_append_item(menu, item);
}

/* ---- Make ---- */

static GMenuModel *classes_new(const BnCatalogue *catalogue) {
    GMenu *menu = g_menu_new();
    const BnClassInfo *info = NULL;
    for (unsigned i = 0; (info = bn_catalogue_class_at(catalogue, i)); i++) {
        if (!info->has_brushes || bn_text_is(info->classname, "worldspawn")) continue;
        g_autoptr(GString) label = g_string_new(info->classname);
        g_string_replace(label, "_", "__", 0); /* or it would mark a mnemonic */
        add_with_target(menu, label->str, "edit.make-class", g_variant_new_string(info->classname));
    }
    return G_MENU_MODEL(menu);
}

static void list_makes(GMenu *menu, BnEditor *editor) {
    gpointer generation = GUINT_TO_POINTER(editor->map_generation);
    if (!editor->map || g_object_get_data(G_OBJECT(menu), "generation") == generation) return;
    g_object_set_data(G_OBJECT(menu), "generation", generation);
    /* GTK 4.8 keeps the page of a submenu that is removed, so that one stays and is refilled. */
    GMenu *recipes = g_object_get_data(G_OBJECT(menu), "recipes");
    GMenu *others = g_object_get_data(G_OBJECT(menu), "others");
    g_menu_remove_all(recipes);
    g_menu_remove_all(others);
    for (size_t i = 0; i < G_N_ELEMENTS(RECIPES); i++)
        if (bn_catalogue_recipe(editor->catalogue, RECIPES[i].id))
            add_with_target(recipes, RECIPES[i].label, "edit.make",
                            g_variant_new_string(RECIPES[i].id));
    g_autoptr(GMenuModel) classes = classes_new(editor->catalogue);
    g_menu_append_section(others, NULL, classes);
}

GMenuModel *bn_make_menu_new(BnEditor *editor) {
    GMenu *menu = g_menu_new();
    g_autoptr(GMenu) others = g_menu_new();
    g_object_set_data(G_OBJECT(menu), "recipes", add_section(menu));
    g_object_set_data(G_OBJECT(menu), "others", others);
    GMenu *section = add_section(menu);
    g_menu_append_submenu(section, "_Other Class", G_MENU_MODEL(others));
    add_item(section, "Part of the _World", "edit.make-class::worldspawn", NULL);
    list_makes(menu, editor);
    bn_signal_connect(editor, "history-changed", list_makes, menu);
    return G_MENU_MODEL(menu);
}

/* ---- Edit ---- */

static GMenuModel *menu_new(BnEditor *editor, const char *paste_action) {
    GMenu *menu = g_menu_new(), *section = add_section(menu);
    if (!editor->is_read_only) add_item(section, "Cu_t", "edit.cut", "<Control>x");
    add_item(section, "_Copy", "edit.copy", "<Control>c");
    if (!editor->is_read_only) {
        add_item(section, "_Paste", paste_action, "<Control>v");
        add_item(section, "Paste in P_lace", "edit.paste-in-place", "<Control><Alt>v");
        add_item(section, "D_uplicate", "edit.duplicate", "<Control>d");
        add_item(section, "_Delete", "edit.delete", "Delete");
        section = add_section(menu);
        g_autoptr(GMenuModel) makes = bn_make_menu_new(editor);
        g_menu_append_submenu(section, "_Make", makes);
        add_item(section, "Lin_k To…", "edit.link", "k");
        add_item(section, "H_ollow", "edit.hollow", NULL);
        add_item(section, "_Size and Position…", "toolbar.size", "<Control>t");
    }
    section = add_section(menu);
    add_item(section, "_Hide", "edit.hide", "h");
    add_item(section, "_Isolate", "edit.isolate", "<Shift>h");
    add_item(section, "Show _All", "edit.show-all", "<Alt>h");
    add_item(section, "_Bring Into View", "edit.frame", "<Control>u");
    return G_MENU_MODEL(menu);
}

GMenuModel *bn_edit_menu_new(BnEditor *editor) {
    return menu_new(editor, "edit.paste");
}

/* The viewport has no layout manager to place a popover, so a box around it is the parent. */
static GtkPopover *popover_of(BnViewport *viewport) {
    GtkWidget *popover = g_object_get_data(G_OBJECT(viewport), POPOVER);
    if (popover) return GTK_POPOVER(popover);
    g_autoptr(GMenuModel) menu = menu_new(bn_viewport_editor(viewport), "edit.paste-at-menu");
    popover = gtk_popover_menu_new_from_model(menu);
    g_object_set(popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(popover, gtk_widget_get_ancestor(GTK_WIDGET(viewport), GTK_TYPE_BOX));
    g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), viewport,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_object_set_data(G_OBJECT(viewport), POPOVER, popover);
    return GTK_POPOVER(popover);
}

void bn_edit_menu_pop_up(BnViewport *viewport, BnVec2 pixel) {
    GtkPopover *popover = popover_of(viewport);
    double x = 0, y = 0;
    gtk_widget_translate_coordinates(
        GTK_WIDGET(viewport), gtk_widget_get_parent(GTK_WIDGET(popover)), pixel.x, pixel.y, &x, &y);
    gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(popover);
}
