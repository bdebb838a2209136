/* Queries on one view, with their answers kept. */
#include "base/hash.h"
#include "play/world/worlds.h"
#include "route/query/locate.h"
#include "route/query/reachable.h"

/* u. The same corner may be rounded a little differently in another world. */
#define MAX_OUTSIDE 0.5

BnLocation bn_view_land(const BnView *view, BnVec3 feet) {
    BnLocation location = bn_locate_on_plain(view->navmesh, feet);
    if (location.polygon >= 0) return location;
    const BnAgentSpace *agent = view->navmesh->agent;
    if (bn_space_locate(agent->space, bn_add3(feet, (BnVec3){0, 0, agent->min_height / 2})) < 0)
        return (BnLocation){-1, feet};
    BnArena *scratch = &view->worlds->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    location = bn_landing_location(view->navmesh, feet, scratch);
    bn_arena_rewind(scratch, mark);
    return location;
}

BnLocation bn_view_locate(const BnView *view, BnVec3 feet) {
    BnLocation best = {-1, feet};
    BnVec2 at = bn_xy(feet);
    double least = bn_max(view->profile.step, 1) + BN_TOL_LIMIT;
    BN_EACH_POLYGON (scan, view->navmesh, bn_rect_grown((BnRect){at, at}, MAX_OUTSIDE)) {
        BnLocation location = bn_navmesh_location(view->navmesh, scan.polygon, at);
        double off = fabs(location.at.z - feet.z);
        double outside =
            off < least
                ? bn_polygon_outside(bn_navmesh_polygon(view->navmesh, scan.polygon)->shape, at)
                : INFINITY;
        if (outside > MAX_OUTSIDE || off + outside >= least) continue;
        least = off + bn_max(outside, 0);
        best = location;
    }
    return best;
}

const BnRoute *bn_view_route(const BnView *view, BnVec3 from, BnVec3 to) {
    BnPlayContext *context = view->worlds->context;
    BnRoute *route = bn_router_route(view->router, from, to, &context->error);
    if (!view->is_open) bn_router_trim(view->router); /* it is seldom asked twice */
    return bn_keep(context, route, (GDestroyNotify)bn_route_free);
}

const BnComponent *bn_component_at(BnView *view, BnLocation location) {
    BnPlayContext *context = view->worlds->context;
    const BnIslands *islands = &view->navmesh->islands;
    if (!view->components) {
        view->components = BN_NEW0(&context->arena, BnComponent *, islands->count);
        view->reversed = bn_islands_reversed(islands, &context->arena);
    }
    int island = bn_view_island(view, location);
    if (view->components[island]) return view->components[island];
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    int *queue = BN_NEW(&context->scratch, int, islands->count), n_held = 0;
    bool *ahead = BN_NEW0(&context->arena, bool, islands->count),
         *holds = BN_NEW0(&context->arena, bool, islands->count);
    BnComponent *component = BN_NEW(&context->arena, BnComponent, 1);
    *component = (BnComponent){holds, ahead, island,
                               .n_ahead = bn_mark_islands_from(islands, island, ahead, queue)};
    bn_mark_islands_from(&view->reversed, island, holds, queue);
    for (int i = islands->count - 1; i >= 0; i--) {
        holds[i] &= ahead[i];
        if (!holds[i]) continue;
        view->components[component->first = i] = component;
        n_held++;
    }
    component->is_sink = n_held == component->n_ahead;
    bn_arena_rewind(&context->scratch, mark);
    return component;
}

BnTouches bn_view_touches(BnView *view, BnBox box) {
    BnPlayContext *context = view->worlds->context;
    int index =
        bn_int_map_number(&view->touch_keys, bn_checksum(&box, sizeof box), &context->arena);
    if (index < view->touches.count) return view->touches.at[index];
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    BnTouches touches = bn_touches_standing(view->navmesh, box, &context->scratch);
    bn_add_touches_in_air(view->router, box, &touches, &context->scratch);
    touches.at = touches.count ? BN_COPY(&context->arena, touches.at, touches.count) : NULL;
    touches.capacity = touches.count;
    bn_arena_rewind(&context->scratch, mark);
    BN_PUSH(&context->arena, view->touches, touches);
    return touches;
}
