/* Builds the layers' draw list in a background query, since it needs the agent's router. */
#include "ui/overlay/navmesh_layers.h"

#include "ui/overlay/link_thinning.h"
#include "ui/overlay/routes.h"

#define LINK_WIDTH 2.5 /* pixels */

typedef struct LayerQuery {
    BnQuery query;
    bool shown[BN_N_NAV_LAYERS];
    BnDrawList draw_list;
} LayerQuery;

static void draw_polygons(BnDrawList *draw_list, const BnRouter *router) {
    static const BnDrawStyle style = {.face.colour = {255, 255, 255, 104}};
    for (int i = 0; i < bn_router_n_polygons(router); i++) {
        const BnNavPolygon *polygon = bn_router_polygon(router, i);
        bn_draw_polygon(draw_list, style, polygon->shape, polygon->height);
    }
}

static void draw_links(BnDrawList *draw_list, const BnRouter *router) {
    g_autoptr(GPtrArray) links = bn_thinned_links(router);
    for (guint i = 0; i < links->len; i++) {
        const BnLink *link = links->pdata[i];
        bn_draw_link(draw_list, link, bn_link_swatch(link->kind), LINK_WIDTH);
    }
}

static bool prepare(void *data, void *view_state) {
    LayerQuery *request = data;
    bool any = false;
    for (int i = 0; i < BN_N_NAV_LAYERS; i++)
        any |= request->shown[i] = BN_VIEW_STATE(view_state)->layers[i];
    return any;
}

static void draw_layers(void *data) {
    LayerQuery *request = data;
    g_autoptr(BnRouter) router = bn_query_router(&request->query, request->query.agent);
    if (!router) return;
    request->draw_list = bn_draw_list_new();
    if (request->shown[BN_NAV_LAYER_NAVMESH]) draw_polygons(&request->draw_list, router);
    if (request->shown[BN_NAV_LAYER_LINKS]) draw_links(&request->draw_list, router);
}

static void clear(void *data) {
    bn_draw_list_clear(&((LayerQuery *)data)->draw_list);
}

static void on_answered(BnViewState *view_state, BnBackgroundQuery *background_query) {
    const LayerQuery *answer = bn_background_query_answer(background_query);
    bn_draw_list_submit(answer ? &answer->draw_list : NULL, &view_state->navigation->editor,
                        BN_OVERLAY_LAYERS);
}

BnBackgroundQuery *bn_navmesh_layers_new(BnViewState *view_state) {
    static const BnQueryKind kind = {.size = sizeof(LayerQuery),
                                     .prepare = prepare,
                                     .work = draw_layers,
                                     .clear = clear,
                                     .follows_drags = true};
    BnBackgroundQuery *background_query = bn_background_query_new(view_state, &kind, view_state);
    bn_signal_connect(view_state, "layers-chosen", bn_background_query_refresh, background_query);
    bn_signal_connect(background_query, "answered", on_answered, view_state);
    return background_query;
}
