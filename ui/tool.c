#include "ui/tool.h"

#include "plugin/wording.h"
#include "ui/panel.h"

#define TOOL_ID "navigation"
#define FILL_OVERLAY "navigation.fill"
#define POINTED_OVERLAY "navigation.pointed"

/* u. Ground is flush with the face that the editor's ray met, so it may seem to lie beyond it. */
#define PAST_REACH 1.0

struct BnNavTool {
    BnNavigation *navigation;
    BnNavPanel *panel;
    bool is_on;
    BnPointerEvent pointer; /* the last, to read again when the fill changes */
    const BnPatch *outlined;
};

/* Either array may be NULL, and with no triangles the overlay is removed. */
static void draw(const BnNavTool *tool, const char *overlay, GArray *triangles, GArray *lines) {
    BnDrawing drawing = {
        .size = sizeof drawing,
        .triangles = triangles ? (const void *)triangles->data : NULL,
        .n_triangle_vertices = triangles ? triangles->len : 0,
        .lines = lines ? (const void *)lines->data : NULL,
        .n_line_vertices = lines ? lines->len : 0,
    };
    const BnEditorLink *editor = &tool->navigation->editor;
    editor->view->draw(editor->host, overlay, triangles ? &drawing : NULL);
}

static void outline(BnNavTool *tool, const BnPatch *patch) {
    if (patch == tool->outlined) return;
    tool->outlined = patch;
    if (!patch) {
        draw(tool, POINTED_OVERLAY, NULL, NULL);
        return;
    }
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex));
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(BnOverlayVertex));
    bn_patch_triangles(patch, (BnOverlayVertex){.colour = {255, 255, 255, 36}}, triangles);
    bn_patch_outline(patch, (BnOverlayVertex){.colour = {255, 255, 255, 255}}, lines);
    draw(tool, POINTED_OVERLAY, triangles, lines);
}

static const BnPatch *pointed_patch(const BnNavTool *tool, BnVec3 *hit) {
    const BnPointerEvent *pointer = &tool->pointer;
    const BnBuildJob *latest = tool->navigation->latest;
    if (!tool->is_on || !latest || pointer->action == BN_POINTER_LEAVE) return NULL;
    BnVec3 from = {pointer->from[0], pointer->from[1], pointer->from[2]};
    BnVec3 direction = {pointer->direction[0], pointer->direction[1], pointer->direction[2]};
    const BnPatch *patch =
        bn_ground_pick(latest->build->ground, from, direction, -INFINITY, pointer->cut_height, hit);
    return patch && bn_length3(bn_sub3(*hit, from)) <= pointer->reach + PAST_REACH ? patch : NULL;
}

static void read_pointed(BnNavTool *tool) {
    const BnEditorLink *editor = &tool->navigation->editor;
    BnReadout *readout = bn_nav_panel_readout(tool->panel);
    BnVec3 hit;
    const BnPatch *patch = pointed_patch(tool, &hit);
    g_autofree char *hint = NULL;
    if (patch) {
        BnSample sample = bn_patch_sample(patch, bn_xy(hit));
        BnVerdict verdict = bn_verdict(&tool->navigation->agent->profile, &sample);
        bn_readout_show(readout, &sample, &verdict);
        hint = bn_verdict_text(&verdict, &sample);
    } else {
        bn_readout_clear(readout);
    }
    outline(tool, patch);
    editor->tools->set_hint(editor->host, hint);
}

static void redraw(BnNavTool *tool) {
    draw(tool, FILL_OVERLAY, tool->is_on ? tool->navigation->fill.triangles : NULL, NULL);
    outline(tool, NULL); /* its patch may be of a build that is gone */
    read_pointed(tool);
}

static void on_switched(bool on, void *user) {
    BnNavTool *tool = user;
    tool->is_on = on;
    tool->pointer.action = BN_POINTER_LEAVE;
    redraw(tool);
}

static bool on_pointer(const BnPointerEvent *event, void *user) {
    BnNavTool *tool = user;
    tool->pointer = *event;
    read_pointed(tool);
    return false;
}

BnNavTool *bn_nav_tool_new(BnNavigation *navigation) {
    BnNavTool *tool = g_new0(BnNavTool, 1);
    tool->navigation = g_object_ref(navigation);
    tool->panel = g_object_ref_sink(bn_nav_panel_new(navigation));
    g_signal_connect_swapped(navigation, "fill-changed", G_CALLBACK(redraw), tool);
    BnTool described = {
        .size = sizeof described,
        .id = TOOL_ID,
        .label = "Navigation",
        .help = "See where each agent can go",
        .switched = on_switched,
        .pointer = on_pointer,
        .user = tool,
    };
    const BnEditorLink *editor = &navigation->editor;
    editor->tools->add_tool(editor->host, &described);
    editor->tools->add_panel(editor->host, &(BnPanel){sizeof(BnPanel), TOOL_ID, tool->panel});
    return tool;
}

void bn_nav_tool_free(BnNavTool *tool) {
    g_signal_handlers_disconnect_by_data(tool->navigation, tool);
    g_object_unref(tool->panel);
    g_object_unref(tool->navigation);
    g_free(tool);
}
