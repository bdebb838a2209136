#include "ui/overlay/navmesh_layers.h"

#include "plugin/reach.h"
#include "ui/overlay/link_thinning.h"
#include "ui/overlay/routes.h"

#define LINK_WIDTH 2.5 /* pixels */

typedef struct LayerQuery {
    BnQuery query;
    bool shown[BN_N_NAV_LAYERS];
    BnSketch sketch;
} LayerQuery;

static void sketch_lanes(BnSketch *sketch, const BnRouter *router) {
    static const BnInk ink = {.face.colour = {255, 255, 255, 104}};
    for (int i = 0; i < bn_router_n_lanes(router); i++) {
        const BnLane *lane = bn_router_lane(router, i);
        bn_sketch_polygon(sketch, ink, lane->shape, lane->height);
    }
}

static void sketch_links(BnSketch *sketch, const BnRouter *router) {
    g_autoptr(GPtrArray) links = bn_thinned_links(router);
    for (guint i = 0; i < links->len; i++) {
        const BnLink *link = links->pdata[i];
        bn_sketch_link(sketch, link, bn_link_swatch(link->kind), LINK_WIDTH);
    }
}

void bn_sketch_cut_off(BnSketch *sketch, const BnRouter *router, const BnReach *reach) {
    BnInk ink = bn_ink_of(BN_LOOK_CUT_OFF, BN_MARKING_STRIPES);
    for (int i = 0; i < bn_router_n_lanes(router); i++) {
        const BnLane *lane = bn_router_lane(router, i);
        if (!bn_reach_summary(reach)->lanes[i])
            bn_sketch_polygon(sketch, ink, lane->shape, lane->height);
    }
}

static void sketch_cut_off_from_start(LayerQuery *asked, BnRouter *router) {
    BnVec3 start;
    if (!bn_find_start(asked->query.job->map, asked->query.job->game, &start)) return;
    g_autoptr(BnReach) reach = bn_router_reach(router, start, NULL, 0, &asked->query.error);
    if (reach) bn_sketch_cut_off(&asked->sketch, router, reach);
}

static bool pose(void *data, void *lens) {
    LayerQuery *asked = data;
    bool any = false;
    for (int i = 0; i < BN_N_NAV_LAYERS; i++) any |= asked->shown[i] = BN_LENS(lens)->layers[i];
    return any;
}

static void sketch_layers(void *data) {
    LayerQuery *asked = data;
    g_autoptr(BnRouter) router = bn_query_router(&asked->query, asked->query.agent);
    if (!router) return;
    asked->sketch = bn_sketch_new();
    if (asked->shown[BN_NAV_LAYER_LANES]) sketch_lanes(&asked->sketch, router);
    if (asked->shown[BN_NAV_LAYER_LINKS]) sketch_links(&asked->sketch, router);
    if (asked->shown[BN_NAV_LAYER_CUT_OFF]) sketch_cut_off_from_start(asked, router);
}

static void clear(void *data) {
    bn_sketch_clear(&((LayerQuery *)data)->sketch);
}

static void on_answered(BnLens *lens, BnInquiry *inquiry) {
    const LayerQuery *answer = bn_inquiry_answer(inquiry);
    bn_sketch_show(answer ? &answer->sketch : NULL, &lens->navigation->editor, BN_OVERLAY_LAYERS);
}

BnInquiry *bn_layers_new(BnLens *lens) {
    static const BnInquiryKind kind = {
        .size = sizeof(LayerQuery), .pose = pose, .work = sketch_layers, .clear = clear};
    BnInquiry *inquiry = bn_inquiry_new(lens, &kind, lens);
    bn_follow(lens, "layers-chosen", bn_inquiry_renew, inquiry);
    bn_follow(inquiry, "answered", on_answered, lens);
    return inquiry;
}
