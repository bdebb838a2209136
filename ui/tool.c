#include "ui/tool.h"

#include "plugin/wording.h"
#include "ui/overlay/debug_views.h"
#include "ui/overlay/hover.h"
#include "ui/overlay/leak_trail.h"
#include "ui/overlay/navmesh_layers.h"
#include "ui/overlay/routes.h"
#include "ui/panel.h"

#define TOOL_ID "navigation"

/* u. Ground is flush with the face that the editor's ray met, so it may seem to lie beyond it. */
#define PAST_REACH 1.0

struct BnNavTool {
    BnLens *lens;
    const BnEditorLink *editor;
    BnFillOverlay *fill;
    BnRouteTest *test;
    BnInquiry *layers;
    BnNavPanel *panel;
    bool is_on;
    BnPointerEvent pointer; /* the last, to read again when the fill changes */
};

static const BnPatch *pointed_patch(const BnNavTool *tool, BnVec3 *hit) {
    const BnPointerEvent *pointer = &tool->pointer;
    const BnGround *ground = bn_lens_ground(tool->lens);
    if (!ground || pointer->action == BN_POINTER_LEAVE) return NULL;
    BnVec3 from = {pointer->from[0], pointer->from[1], pointer->from[2]};
    BnVec3 direction = {pointer->direction[0], pointer->direction[1], pointer->direction[2]};
    const BnPatch *patch =
        bn_ground_pick(ground, from, direction, pointer->lowest_height, pointer->cut_height, hit);
    return patch && bn_length3(bn_sub3(*hit, from)) <= pointer->reach + PAST_REACH ? patch : NULL;
}

static char *verdict_line(const BnAgent *agent, const BnSample *sample) {
    BnVerdict verdict = bn_verdict(&agent->profile, sample);
    g_autofree char *words = bn_verdict_text(&verdict, sample);
    return g_strdup_printf("%s · %s", agent->name, words);
}

static char *hint_for(const BnLens *lens, const BnSample *sample) {
    g_autofree char *first = verdict_line(bn_lens_agent(lens), sample);
    if (lens->colour_by != BN_COLOUR_BY_COMPARISON) return g_steal_pointer(&first);
    g_autofree char *second = verdict_line(bn_draft_agent(&lens->draft, lens->rival), sample);
    return g_strjoin("\n", first, second, NULL);
}

static void read_pointed(BnNavTool *tool) {
    BnReadout *readout = bn_nav_panel_readout(tool->panel);
    BnVec3 hit;
    const BnPatch *patch = pointed_patch(tool, &hit);
    g_auto(BnSketch) sketch = bn_sketch_new();
    g_autofree char *hint = NULL;
    const BnRouteTest *test = tool->test;
    if (patch && !test->is_armed && test->held == BN_NO_END) { /* or else it would hide the route */
        const BnProfile *profile = &bn_lens_agent(tool->lens)->profile;
        BnSample sample = bn_patch_sample(patch, bn_xy(hit));
        BnVerdict verdict = bn_verdict(profile, &sample);
        bn_readout_show(readout, &sample, &verdict);
        bn_sketch_pointed_patch(&sketch, patch);
        bn_sketch_ghost(&sketch, profile, hit, &sample);
        hint = hint_for(tool->lens, &sample);
    } else {
        bn_readout_clear(readout);
    }
    bn_sketch_show(&sketch, tool->editor, BN_OVERLAY_POINTED);
    const char *of_test = bn_route_test_hint(test, &tool->pointer);
    tool->editor->tools->set_hint(tool->editor->host, of_test ? of_test : hint);
}

static void redraw_inside(BnNavTool *tool) {
    const BnLens *lens = tool->lens;
    g_auto(BnSketch) sketch = bn_sketch_new();
    const BnBuildJob *latest = lens->navigation->latest;
    if (latest && bn_lens_agent(lens))
        bn_sketch_inside(&sketch, lens->inside, latest->build,
                         bn_lens_agent(lens)->profile.passes_clip);
    bn_sketch_show(&sketch, tool->editor, BN_OVERLAY_INSIDE);
}

static void redraw(BnNavTool *tool) {
    const BnLens *lens = tool->lens;
    const BnBuildJob *latest = lens->navigation->latest;
    g_auto(BnSketch) trails = bn_sketch_new();
    if (latest && lens->shows_fill) bn_sketch_trails(&trails, latest->build);
    redraw_inside(tool);
    bn_sketch_show(&trails, tool->editor, BN_OVERLAY_TRAIL);
    if (tool->is_on) read_pointed(tool); /* or else the hint is another tool's */
}

static void redraw_route(BnNavTool *tool) {
    g_auto(BnSketch) sketch = bn_sketch_new();
    bn_sketch_route_test(&sketch, tool->test);
    bn_sketch_show(&sketch, tool->editor, BN_OVERLAY_ROUTE);
}

static void on_switched(bool on, void *user) {
    BnNavTool *tool = user;
    tool->is_on = on;
    tool->pointer.action = BN_POINTER_LEAVE;
    read_pointed(tool);
}

static bool on_pointer(const BnPointerEvent *event, void *user) {
    BnNavTool *tool = user;
    tool->pointer = (BnPointerEvent){.lowest_height = -INFINITY};
    memcpy(&tool->pointer, event, MIN(sizeof tool->pointer, event->size));
    BnVec3 hit;
    bool kept =
        bn_route_test_point(tool->test, &tool->pointer, pointed_patch(tool, &hit) ? &hit : NULL);
    read_pointed(tool);
    return kept;
}

static bool profiles_are_edited(void *lens) {
    return bn_draft_is_edited(&BN_LENS(lens)->draft);
}

static bool save_profiles(void *lens, BnWhy *why) {
    g_autoptr(GError) error = NULL;
    if (bn_lens_save_profiles(lens, &error)) return true;
    g_strlcpy(why->text, error->message, sizeof why->text);
    return false;
}

BnNavTool *bn_nav_tool_new(BnNavigation *navigation) {
    const BnEditorLink *editor = &navigation->editor;
    BnNavTool *tool = g_new0(BnNavTool, 1);
    tool->lens = bn_lens_new(navigation);
    tool->editor = editor;
    /* The editor stacks overlays in the order of first use. */
    for (BnOverlayId id = 0; id <= BN_OVERLAY_ROUTE; id++) bn_sketch_show(NULL, editor, id);
    tool->fill = bn_fill_overlay_new(tool->lens);
    tool->test = bn_route_test_new(tool->lens);
    tool->layers = bn_layers_new(tool->lens);
    tool->panel = g_object_ref_sink(bn_nav_panel_new(tool->fill, tool->test));
    g_signal_connect_swapped(tool->lens, "changed", G_CALLBACK(redraw), tool);
    g_signal_connect_swapped(tool->test, "changed", G_CALLBACK(redraw_route), tool);
    BnTool described = {
        .size = sizeof described,
        .id = TOOL_ID,
        .label = "Navigation",
        .help = "See where each agent can go",
        .switched = on_switched,
        .pointer = on_pointer,
        .user = tool,
    };
    editor->tools->add_tool(editor->host, &described);
    editor->tools->add_panel(editor->host, &(BnPanel){sizeof(BnPanel), TOOL_ID, tool->panel});
    editor->map->add_document(editor->host,
                              &(BnDocument){sizeof(BnDocument), "the agents’ profiles",
                                            profiles_are_edited, save_profiles, tool->lens});
    return tool;
}

void bn_nav_tool_free(BnNavTool *tool) {
    g_signal_handlers_disconnect_by_data(tool->lens, tool);
    g_signal_handlers_disconnect_by_data(tool->test, tool);
    g_object_unref(tool->panel);
    g_object_unref(tool->layers);
    g_object_unref(tool->test);
    g_object_unref(tool->fill);
    g_object_unref(tool->lens);
    g_free(tool);
}
