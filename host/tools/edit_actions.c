/* Tables of the "edit" actions and their keys. Each action is enabled or disabled whenever the
 * history, the selection or the draw tool changes. */
#include "host/tools/edit_actions.h"

#include "host/edit/clip_tool.h"
#include "host/edit/commands.h"
#include "host/edit/entity_commands.h"
#include "host/edit/selecting.h"
#include "host/tools/action_table.h"
#include "host/tools/clipboard.h"
#include "host/tools/keys.h"
#include "host/tools/pointer.h"
#include "map/game/placement.h"

/* ---- When each action is enabled ---- */

static bool has_map(const BnEditor *editor) {
    return editor->map != NULL;
}

static bool has_selection(const BnEditor *editor) {
    return editor->selection->len > 0;
}

static bool can_edit(const BnEditor *editor) {
    return has_map(editor) && !editor->is_read_only;
}

static bool can_edit_selection(const BnEditor *editor) {
    return can_edit(editor) && has_selection(editor);
}

static bool can_edit_brushes(const BnEditor *editor) {
    return can_edit(editor) && bn_selection_has_brushes(editor);
}

static bool has_hidden(const BnEditor *editor) {
    return editor->hidden->len > 0;
}

static bool is_clipping(const BnEditor *editor) {
    return editor->draw_tool->mode == BN_MODE_CLIP;
}

static bool can_scale(const BnEditor *editor) {
    if (!can_edit(editor)) return false;
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    for (guint i = 0; i < entities->len; i++)
        if (bn_game_class(editor->game, entities->pdata[i]) == BN_CLASS_PROP) return true;
    return false;
}

static bool can_undo(const BnEditor *editor) {
    return bn_editor_undo_label(editor) != NULL;
}

static bool can_redo(const BnEditor *editor) {
    return bn_editor_redo_label(editor) != NULL;
}

static bool can_go_back(const BnEditor *editor) {
    return editor->draw_tool->mode != BN_MODE_SELECT || has_selection(editor);
}

/* ---- What each action does ---- */

static void select_none(BnEditor *editor) {
    bn_editor_select(editor, (BnIds){0});
}

static void go_back(BnEditor *editor) {
    if (editor->draw_tool->clip.count > 0)
        bn_draw_tool_set_clip(editor->draw_tool, (BnClipPoints){0});
    else if (editor->draw_tool->mode != BN_MODE_SELECT)
        bn_draw_tool_set_mode(editor->draw_tool, BN_MODE_SELECT);
    else
        select_none(editor);
}

static void use_mode(BnEditor *editor, GVariant *id) {
    BnDrawMode mode = BN_N_DRAW_MODES - 1;
    while (mode > 0 && !g_str_equal(BN_MODE_INFO[mode].id, g_variant_get_string(id, NULL))) mode--;
    bn_draw_tool_set_mode(editor->draw_tool, mode);
}

static void start_link(BnEditor *editor) {
    bn_draw_tool_set_mode(editor->draw_tool, BN_MODE_LINK);
}

static void next_clip_side(BnEditor *editor) {
    bn_draw_tool_set_clip_side(editor->draw_tool,
                               (editor->draw_tool->clip_side + 1) % BN_N_CLIP_SIDES);
}

static void make(BnEditor *editor, GVariant *id) {
    const BnRecipe *recipe = bn_catalogue_recipe(editor->catalogue, g_variant_get_string(id, NULL));
    if (recipe) bn_make_entity(editor, recipe);
}

static void make_class(BnEditor *editor, GVariant *classname) {
    bn_make_entity_of_class(editor, g_variant_get_string(classname, NULL));
}

static void paste(BnViewport *viewport) {
    BnCursor cursor;
    bn_clipboard_paste(viewport, bn_pointer_cursor(viewport, &cursor) ? &cursor : NULL);
}

static void paste_at_menu(BnViewport *viewport) {
    BnCursor cursor = bn_pointer_menu_cursor(viewport);
    bn_clipboard_paste(viewport, &cursor);
}

static void paste_in_place(BnViewport *viewport) {
    bn_clipboard_paste(viewport, NULL);
}

static void turn(BnEditor *editor, GVariant *degrees) {
    bn_turn_selection(editor, g_variant_get_double(degrees));
}

static void scale(BnEditor *editor, GVariant *factor) {
    bn_scale_selected_props(editor, g_variant_get_double(factor));
}

static void scale_grid(BnEditor *editor, GVariant *factor) {
    bn_draw_tool_set_grid(editor->draw_tool,
                          editor->draw_tool->grid * g_variant_get_double(factor));
}

/* Moves the selection by one grid step. "Right" and "ahead" are the world axes closest to those
 * directions on the screen. In a side view, "ahead" is up. */
static void nudge(BnViewport *viewport, GVariant *direction) {
    BnEditor *editor = bn_viewport_editor(viewport);
    BnCamera camera = bn_viewport_camera(viewport);
    int right, ahead, up;
    g_variant_get(direction, "(iii)", &right, &ahead, &up);
    BnVec2 forward = bn_direction_of(camera.view == BN_VIEW_TOP ? 90 : round(camera.yaw / 90) * 90);
    if (bn_cursor_looks_level(&(BnCursor){.camera = camera})) {
        forward = bn_xy(bn_camera_forward(&camera));
        up += ahead;
        ahead = 0;
    }
    BnVec2 horizontal = bn_along2(bn_scale2(forward, ahead), bn_left2(forward), -right);
    bn_move_selection(editor, bn_scale3(bn_with_z(horizontal, up), editor->draw_tool->grid));
}

static const struct {
    GActionEntry entry;
    GCallback run; /* on the editor, or on the viewport if it `needs_view` */
    bool (*is_enabled)(const BnEditor *editor);
    bool needs_view;
} ACTIONS[] = {
    {{.name = "undo"}, G_CALLBACK(bn_editor_undo), can_undo, false},
    {{.name = "redo"}, G_CALLBACK(bn_editor_redo), can_redo, false},
    {{.name = "select-all"}, G_CALLBACK(bn_select_all), has_map, false},
    {{.name = "select-none"}, G_CALLBACK(select_none), has_selection, false},
    {{.name = "duplicate"}, G_CALLBACK(bn_duplicate_selection), can_edit_selection, false},
    {{.name = "delete"}, G_CALLBACK(bn_delete_selection), can_edit_selection, false},
    {{.name = "frame"}, G_CALLBACK(bn_editor_frame_selection), has_selection, false},
    {{.name = "back"}, G_CALLBACK(go_back), can_go_back, false},
    {{.name = "cut"}, G_CALLBACK(bn_clipboard_cut), can_edit_selection, true},
    {{.name = "copy"}, G_CALLBACK(bn_clipboard_copy), has_selection, true},
    {{.name = "paste"}, G_CALLBACK(paste), can_edit, true},
    {{.name = "paste-at-menu"}, G_CALLBACK(paste_at_menu), can_edit, true},
    {{.name = "paste-in-place"}, G_CALLBACK(paste_in_place), can_edit, true},
    {{.name = "menu"}, G_CALLBACK(bn_pointer_open_menu), has_map, true},
    {{.name = "hide"}, G_CALLBACK(bn_hide_selection), has_selection, false},
    {{.name = "isolate"}, G_CALLBACK(bn_isolate_selection), has_selection, false},
    {{.name = "show-all"}, G_CALLBACK(bn_show_all), has_hidden, false},
    {{.name = "hollow"}, G_CALLBACK(bn_hollow_selection), can_edit_brushes, false},
    {{.name = "link"}, G_CALLBACK(start_link), can_edit_selection, false},
    {{.name = "clip"}, G_CALLBACK(bn_clip_apply), bn_clip_is_ready, false},
    {{.name = "clip-side"}, G_CALLBACK(next_clip_side), is_clipping, false},
    {{"make", .parameter_type = "s"}, G_CALLBACK(make), can_edit_brushes, false},
    {{"make-class", .parameter_type = "s"}, G_CALLBACK(make_class), can_edit_brushes, false},
    {{"mode", .parameter_type = "s", .state = "'select'"}, G_CALLBACK(use_mode), can_edit, false},
    {{"turn", .parameter_type = "d"}, G_CALLBACK(turn), can_edit_selection, false},
    {{"scale", .parameter_type = "d"}, G_CALLBACK(scale), can_scale, false},
    {{"grid", .parameter_type = "d"}, G_CALLBACK(scale_grid), can_edit, false},
    {{"nudge", .parameter_type = "(iii)"}, G_CALLBACK(nudge), can_edit_selection, true},
};

/* ---- Keys ---- */

static const BnKeyBinding WINDOW_KEYS[] = {
    {"<Control>z", "edit.undo"},
    {"<Control><Shift>z|<Control>y", "edit.redo"},
    {"<Control>a", "edit.select-all"},
    {"<Control><Shift>a", "edit.select-none"},
    {"<Control>d", "edit.duplicate"},
    {"Delete", "edit.delete"},
    {"<Control>x", "edit.cut"},
    {"<Control>c", "edit.copy"},
    {"<Control>v", "edit.paste"},
    {"<Control><Alt>v", "edit.paste-in-place"},
    {"<Control>t", "toolbar.size"},
    {"h", "edit.hide"},
    {"<Shift>h", "edit.isolate"},
    {"<Alt>h", "edit.show-all"},
    {"<Control>u", "edit.frame"},
    {"Escape", "edit.back"},
    {"r", "edit.mode::room"},
    {"<Shift>r", "edit.mode::air"},
    {"b", "edit.mode::solid"},
    {"e", "edit.mode::detail"},
    {"l", "edit.mode::water"},
    {"g", "edit.mode::ramp"},
    {"<Shift>g", "edit.mode::stairs"},
    {"p", "edit.mode::place"},
    {"c", "edit.mode::clip"},
    {"k", "edit.mode::link"},
    {"comma", "edit.turn(15.0)"},
    {"period", "edit.turn(-15.0)"},
    {"<Alt>Left", "edit.turn(90.0)"},
    {"<Alt>Right", "edit.turn(-90.0)"},
    {"plus|equal|KP_Add", "edit.scale(1.25)"},
    {"minus|KP_Subtract", "edit.scale(0.8)"},
    {"bracketleft", "edit.grid(0.5)"},
    {"bracketright", "edit.grid(2.0)"},
    {"<Alt>Up", "edit.nudge((0,0,1))"},
    {"<Alt>Down", "edit.nudge((0,0,-1))"},
};

/* Only in the viewport: elsewhere the arrows move the focus, and BackSpace is easily pressed once
 * too often. */
static const BnKeyBinding VIEWPORT_KEYS[] = {
    {"Left", "edit.nudge((-1,0,0))"}, {"Right", "edit.nudge((1,0,0))"},
    {"Up", "edit.nudge((0,1,0))"},    {"Down", "edit.nudge((0,-1,0))"},
    {"BackSpace", "edit.delete"},     {"Menu|<Shift>F10", "edit.menu"},
    {"Return|KP_Enter", "edit.clip"}, {"Tab|<Control>Return", "edit.clip-side"},
};

/* Disables the shortcuts while an entry has the focus, since entries propagate some keys that they
 * have handled, such as Ctrl+A. */
static void pause_while_typing(GtkEventController *keys) {
    GtkWindow *window = GTK_WINDOW(gtk_event_controller_get_widget(keys));
    bool is_typing = GTK_IS_EDITABLE(gtk_window_get_focus(window));
    gtk_event_controller_set_propagation_phase(keys, is_typing ? GTK_PHASE_NONE : GTK_PHASE_BUBBLE);
}

/* ---- Attaching ---- */

static void update(GActionMap *group) {
    BnEditor *editor = g_object_get_data(G_OBJECT(group), "editor");
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++)
        g_simple_action_set_enabled(bn_action_lookup(group, ACTIONS[i].entry.name),
                                    ACTIONS[i].is_enabled(editor));
    g_simple_action_set_state(bn_action_lookup(group, "mode"),
                              g_variant_new_string(BN_MODE_INFO[editor->draw_tool->mode].id));
}

void bn_edit_actions_attach(GtkWindow *window, BnViewport *viewport, BnEditor *editor) {
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    GActionMap *group = G_ACTION_MAP(actions);
    g_object_set_data_full(G_OBJECT(group), "editor", g_object_ref(editor), g_object_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(ACTIONS); i++) {
        g_action_map_add_action_entries(group, &ACTIONS[i].entry, 1, NULL);
        bn_signal_connect(bn_action_lookup(group, ACTIONS[i].entry.name), "activate",
                          ACTIONS[i].run, ACTIONS[i].needs_view ? (gpointer)viewport : editor);
    }
    bn_signal_connect(editor, "history-changed", update, group);
    bn_signal_connect(editor, "selection-changed", update, group);
    bn_signal_connect(editor, "hidden-changed", update, group);
    bn_signal_connect(editor->draw_tool, "changed", update, group);
    update(group);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "edit", G_ACTION_GROUP(actions));
    GtkEventController *keys =
        bn_bind_keys(GTK_WIDGET(window), WINDOW_KEYS, G_N_ELEMENTS(WINDOW_KEYS));
    bn_signal_connect(window, "notify::focus-widget", pause_while_typing, keys);
    bn_bind_keys(GTK_WIDGET(viewport), VIEWPORT_KEYS, G_N_ELEMENTS(VIEWPORT_KEYS));
}
