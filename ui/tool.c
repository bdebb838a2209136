/* Creates the view state, the overlays and the panel, and registers them with the editor. Casts the
 * pointer's ray at the ground, for the readout and the route test. */
#include "ui/tool.h"

#include "ui/model/band_query.h"
#include "ui/model/words.h"
#include "ui/overlay/debug_views.h"
#include "ui/overlay/hover.h"
#include "ui/overlay/leak_trail.h"
#include "ui/overlay/navmesh_layers.h"
#include "ui/overlay/problem_marks.h"
#include "ui/overlay/routes.h"
#include "ui/overlay/traffic.h"
#include "ui/panel.h"

/* u. The ground lies on the face that the editor's ray hit, so rounding may put it just beyond that
 * hit. */
#define PICK_TOLERANCE 1.0

enum { ORIGIN_DOT = 15 }; /* pixels */

struct BnNavTool {
    BnViewState *view_state;
    const BnHostConnection *editor;
    BnFillOverlay *fill;
    BnRouteTest *test;
    BnCrowdTest *crowd;
    BnBackgroundQuery *layers, *bands;
    BnProblems *problems;
    BnChanges *changes;
    BnStartPicker *start;
    BnNavPanel *panel;
    bool is_on;
    BnPointerEvent pointer; /* the last event, replayed when the fill changes */
};

static const BnPatch *hovered_patch(const BnNavTool *tool, BnVec3 *hit) {
    const BnPointerEvent *pointer = &tool->pointer;
    const BnGround *ground = bn_view_state_ground(tool->view_state);
    if (!ground || pointer->action == BN_POINTER_LEAVE) return NULL;
    BnVec3 from = {pointer->from[0], pointer->from[1], pointer->from[2]};
    BnVec3 direction = {pointer->direction[0], pointer->direction[1], pointer->direction[2]};
    const BnPatch *patch =
        bn_ground_pick(ground, from, direction, pointer->lowest_height, pointer->cut_height, hit);
    return patch && bn_length3(bn_sub3(*hit, from)) <= pointer->reach + PICK_TOLERANCE ? patch
                                                                                       : NULL;
}

static char *verdict_line(const BnAgent *agent, const BnSample *sample) {
    BnVerdict verdict = bn_verdict(&agent->profile, sample);
    g_autofree char *words = bn_verdict_words(&verdict, sample);
    return g_strdup_printf("%s · %s", agent->name, words);
}

static char *hint_for(const BnViewState *view_state, const BnSample *sample) {
    g_autofree char *first = verdict_line(bn_view_state_agent(view_state), sample);
    if (view_state->colour_by != BN_COLOUR_BY_COMPARISON) return g_steal_pointer(&first);
    g_autofree char *second =
        verdict_line(bn_draft_agent(&view_state->draft, view_state->other_agent), sample);
    return g_strjoin("\n", first, second, NULL);
}

static void update_hover(BnNavTool *tool) {
    BnReadout *readout = bn_nav_panel_readout(tool->panel);
    BnVec3 hit;
    const BnPatch *patch = hovered_patch(tool, &hit);
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    g_autofree char *hint = NULL;
    const BnRouteTest *test = tool->test;
    bool picks_start = tool->start->is_picking;
    if (patch && (picks_start || !test->is_active) &&
        test->dragged_end == BN_NO_END) { /* the ghost would hide a route being placed */
        const BnProfile *profile = &bn_view_state_agent(tool->view_state)->profile;
        BnSample sample = bn_patch_sample(patch, bn_xy(hit));
        BnVerdict verdict = bn_verdict(profile, &sample);
        bn_readout_show(readout, &sample, &verdict);
        bn_draw_hovered_patch(&draw_list, patch);
        bn_draw_ghost(&draw_list, profile, hit, &sample);
        hint = hint_for(tool->view_state, &sample);
    } else {
        bn_readout_clear(readout);
    }
    bn_draw_list_submit(&draw_list, tool->editor, BN_OVERLAY_HOVER);
    const char *of_test =
        picks_start && patch ? "Click to start here" : bn_route_test_hint(test, &tool->pointer);
    tool->editor->tools->set_hint(tool->editor->host, of_test ? of_test : hint);
}

static void redraw_debug_view(BnNavTool *tool) {
    const BnViewState *view_state = tool->view_state;
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    const BnBuildJob *measured = view_state->navigation->measured;
    if (measured && bn_view_state_agent(view_state))
        bn_draw_debug_view(&draw_list, view_state->debug_view, measured->build,
                           bn_view_state_agent(view_state)->profile.passes_clip);
    bn_draw_list_submit(&draw_list, tool->editor, BN_OVERLAY_DEBUG);
}

static void redraw_marks(BnNavTool *tool) {
    const BnViewState *view_state = tool->view_state;
    const BnBuildJob *latest = view_state->navigation->latest;
    g_auto(BnDrawList) marks = bn_draw_list_new();
    if (latest && view_state->shows_fill) bn_draw_leak_trails(&marks, latest->build);
    if (view_state->bands_by == BN_BANDS_BY_TIME && view_state->has_time_origin) {
        bn_draw_dot(&marks, BN_SWATCH_PLAIN, ORIGIN_DOT, view_state->time_origin);
        bn_draw_caption(&marks, BN_SWATCH_PLAIN, view_state->time_origin, "0 s");
    }
    if (tool->is_on) bn_draw_problems(&marks, tool->problems);
    if (latest && latest->uses_chosen_start) { /* the editor has no entity to draw there */
        bn_draw_dot(&marks, BN_SWATCH_GOOD, ORIGIN_DOT, latest->chosen_start.feet);
        bn_draw_caption(&marks, BN_SWATCH_GOOD, latest->chosen_start.feet, "Start");
    }
    bn_draw_list_submit(&marks, tool->editor, BN_OVERLAY_TRAIL);
}

static void redraw(BnNavTool *tool) {
    redraw_debug_view(tool);
    redraw_marks(tool);
    if (tool->is_on) update_hover(tool); /* while it is off, the hint belongs to another tool */
}

static void redraw_route(BnNavTool *tool) {
    g_auto(BnDrawList) draw_list = bn_draw_list_new();
    bn_draw_route_test(&draw_list, tool->test);
    bn_draw_list_submit(&draw_list, tool->editor, BN_OVERLAY_ROUTE);
}

/* A query that has only turned slow leaves the same routes to draw. */
static void on_route_answered(BnNavTool *tool) {
    if (!bn_background_query_is_slow(tool->test->background_query)) redraw_route(tool);
}

static void on_switched(bool on, void *user) {
    BnNavTool *tool = user;
    tool->is_on = on;
    tool->pointer.action = BN_POINTER_LEAVE;
    bn_start_picker_set_picking(tool->start, false);
    redraw_marks(tool);
    update_hover(tool);
}

static bool on_pointer(const BnPointerEvent *event, void *user) {
    BnNavTool *tool = user;
    tool->pointer = (BnPointerEvent){.lowest_height = -INFINITY};
    memcpy(&tool->pointer, event, MIN(sizeof tool->pointer, event->size));
    BnVec3 hit;
    const BnPatch *patch = hovered_patch(tool, &hit);
    const BnVec3 *ground = patch ? &hit : NULL;
    if (tool->start->is_picking && event->action == BN_POINTER_PRESS) {
        if (patch)
            bn_start_picker_click(tool->start, hit, bn_patch_sample(patch, bn_xy(hit)).slope);
        return true;
    }
    bool kept = bn_route_test_handle_pointer(tool->test, &tool->pointer, ground);
    if (!kept && ground && event->action == BN_POINTER_PRESS &&
        bn_nav_panel_picks_time_origin(tool->panel)) {
        bn_view_state_set_time_origin(tool->view_state, hit);
        kept = true;
    }
    update_hover(tool);
    return kept;
}

static bool profiles_are_edited(void *view_state) {
    return bn_draft_is_edited(&BN_VIEW_STATE(view_state)->draft);
}

static bool save_profiles(void *view_state, BnWhy *why) {
    g_autoptr(GError) error = NULL;
    if (bn_view_state_save_profiles(view_state, &error)) return true;
    g_strlcpy(why->text, error->message, sizeof why->text);
    return false;
}

BnNavTool *bn_nav_tool_new(BnNavigation *navigation) {
    const BnHostConnection *editor = &navigation->editor;
    BnNavTool *tool = g_new0(BnNavTool, 1);
    tool->view_state = bn_view_state_new(navigation);
    tool->editor = editor;
    /* The editor stacks overlays in the order of first use. */
    for (BnOverlayId id = 0; id <= BN_OVERLAY_CROWD; id++) bn_draw_list_submit(NULL, editor, id);
    tool->fill = bn_fill_overlay_new(tool->view_state);
    tool->test = bn_route_test_new(tool->view_state);
    tool->crowd = bn_crowd_test_new(tool->test);
    g_signal_connect(tool->crowd, "changed", G_CALLBACK(bn_draw_crowd_test), NULL);
    tool->layers = bn_navmesh_layers_new(tool->view_state);
    tool->bands = bn_band_query_new(tool->view_state);
    g_autoptr(BnBackgroundQuery) play = bn_play_query_new(tool->view_state);
    tool->problems = bn_problems_new(tool->view_state, play);
    tool->changes = bn_changes_new(tool->view_state);
    tool->start = bn_start_picker_new(tool->view_state);
    tool->panel = g_object_ref_sink(
        bn_nav_panel_new(&(BnPanelModels){tool->view_state, tool->fill, tool->test, tool->problems,
                                          tool->changes, tool->start, tool->crowd}));
    g_signal_connect_swapped(tool->problems, "changed", G_CALLBACK(redraw_marks), tool);
    g_signal_connect_swapped(tool->problems, "chosen", G_CALLBACK(redraw_marks), tool);
    g_signal_connect_swapped(tool->view_state, "changed", G_CALLBACK(redraw), tool);
    g_signal_connect_swapped(tool->test, "changed", G_CALLBACK(on_route_answered), tool);
    g_signal_connect_swapped(tool->test, "moved", G_CALLBACK(redraw_route), tool);
    BnTool described = {
        .size = sizeof described,
        .id = BN_NAV_TOOL_ID,
        .label = "Navigation",
        .help = "See where each agent can go",
        .switched = on_switched,
        .pointer = on_pointer,
        .user = tool,
    };
    editor->tools->add_tool(editor->host, &described);
    bn_nav_panel_add_to_editor(tool->panel);
    editor->map->add_document(editor->host,
                              &(BnDocument){sizeof(BnDocument), "the agents’ profiles",
                                            profiles_are_edited, save_profiles, tool->view_state});
    return tool;
}

void bn_nav_tool_free(BnNavTool *tool) {
    g_signal_handlers_disconnect_by_data(tool->view_state, tool);
    g_signal_handlers_disconnect_by_data(tool->test, tool);
    g_signal_handlers_disconnect_by_data(tool->problems, tool);
    g_signal_handlers_disconnect_by_func(tool->crowd, bn_draw_crowd_test, NULL);
    bn_crowd_test_clear(tool->crowd); /* a widget may keep it, and its timer */
    g_object_unref(tool->panel);
    g_object_unref(tool->crowd);
    g_object_unref(tool->start);
    g_object_unref(tool->changes);
    g_object_unref(tool->problems);
    g_object_unref(tool->bands);
    g_object_unref(tool->layers);
    g_object_unref(tool->test);
    g_object_unref(tool->fill);
    g_object_unref(tool->view_state);
    g_free(tool);
}
