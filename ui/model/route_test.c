/* Places and drags the two ends from pointer events, and finds the routes between them with a
 * background query. */
#include "ui/model/route_test.h"

enum { GRAB_RADIUS = 14 }; /* pixels from an end within which a press grabs it */

G_DEFINE_FINAL_TYPE(BnRouteTest, bn_route_test, G_TYPE_OBJECT)

/* ---- The routes ---- */

static bool prepare(void *data, void *owner) {
    BnRouteQuery *request = data;
    const BnRouteTest *self = owner;
    request->from = self->ends[BN_FROM];
    request->to = self->ends[BN_TO];
    request->for_all_agents = self->for_all_agents;
    request->routes = g_new0(BnRoute *, request->query.n_agents);
    return self->n_placed > 0 && bn_length3(bn_sub3(request->from, request->to)) > 0;
}

static void find_routes(void *data) {
    BnRouteQuery *request = data;
    BnQuery *query = &request->query;
    for (int i = 0; i < query->n_agents && !query->error; i++) {
        if (!request->for_all_agents && &query->agents[i] != query->agent) continue;
        g_autoptr(BnRouter) router = bn_query_router(query, &query->agents[i]);
        if (router)
            request->routes[i] = bn_router_route(router, request->from, request->to, &query->error);
        if (request->routes[i]) bn_router_find_narrowest(router, request->routes[i], NULL);
    }
}

static void clear_routes(void *data) {
    BnRouteQuery *request = data;
    for (int i = 0; i < request->query.n_agents; i++)
        g_clear_pointer(&request->routes[i], bn_route_free);
    g_free(request->routes);
}

static const BnQueryKind ROUTES = {.size = sizeof(BnRouteQuery),
                                   .prepare = prepare,
                                   .work = find_routes,
                                   .clear = clear_routes,
                                   .follows_drags = true};

const BnRoute *bn_route_test_route(const BnRouteTest *self) {
    const BnRouteQuery *answer = bn_background_query_answer(self->background_query);
    return answer ? answer->routes[answer->query.agent - answer->query.agents] : NULL;
}

/* ---- The ends ---- */

static void emit_changed(BnRouteTest *self) {
    g_signal_emit_by_name(self, "changed");
}

static void update_ends(BnRouteTest *self, BnVec3 from, BnVec3 to, int n_placed) {
    self->ends[BN_FROM] = from;
    self->ends[BN_TO] = to;
    self->n_placed = n_placed;
    bn_background_query_refresh(self->background_query);
    emit_changed(self);
    g_signal_emit_by_name(self, "moved");
}

void bn_route_test_set_ends(BnRouteTest *self, BnVec3 from, BnVec3 to) {
    update_ends(self, from, to, 2);
}

void bn_route_test_clear(BnRouteTest *self) {
    self->dragged_end = BN_NO_END;
    update_ends(self, (BnVec3){0}, (BnVec3){0}, 0);
}

void bn_route_test_set_active(BnRouteTest *self, bool active) {
    self->is_active = active;
    self->dragged_end = BN_NO_END;
    if (self->n_placed == 1) bn_route_test_clear(self);
}

void bn_route_test_set_all_agents(BnRouteTest *self, bool all) {
    self->for_all_agents = all;
    bn_view_state_show_all_agents(self->view_state, all);
    bn_background_query_refresh(self->background_query);
}

/* ---- The pointer ---- */

static int end_under(const BnRouteTest *self, const BnPointerEvent *event) {
    BnVec3 eye = {event->from[0], event->from[1], event->from[2]};
    BnVec3 direction = {event->direction[0], event->direction[1], event->direction[2]};
    int nearest = BN_NO_END;
    double min_distance = GRAB_RADIUS * event->pixel_size;
    for (int end = BN_FROM; end < self->n_placed; end++) {
        double distance = bn_length3(bn_cross3(bn_sub3(self->ends[end], eye), direction));
        if (distance > min_distance) continue;
        min_distance = distance;
        nearest = end;
    }
    return nearest;
}

/* Whole numbers read better in the entities that are made from the ends. */
static BnVec3 rounded(BnVec3 at) {
    return (BnVec3){round(at.x), round(at.y), at.z};
}

static void move_end(BnRouteTest *self, int end, BnVec3 at, int n_placed) {
    if (n_placed == self->n_placed && bn_length3(bn_sub3(at, self->ends[end])) == 0) return;
    update_ends(self, end == BN_FROM ? at : self->ends[BN_FROM],
                end == BN_TO ? at : self->ends[BN_TO], n_placed);
}

static bool press(BnRouteTest *self, const BnPointerEvent *event, const BnVec3 *ground) {
    self->dragged_end = self->n_placed == 2 ? end_under(self, event) : BN_NO_END;
    if (self->dragged_end != BN_NO_END) return true;
    if (!self->is_active || !ground) return false;
    if (self->n_placed == 1) {
        self->dragged_end = BN_TO;
        move_end(self, BN_TO, rounded(*ground), 2);
    } else {
        update_ends(self, rounded(*ground), rounded(*ground), 1);
    }
    return true;
}

bool bn_route_test_handle_pointer(BnRouteTest *self, const BnPointerEvent *event,
                                  const BnVec3 *ground) {
    if (event->action == BN_POINTER_PRESS) return press(self, event, ground);
    if (event->action == BN_POINTER_RELEASE) self->dragged_end = BN_NO_END;
    int moving = self->n_placed == 1 ? BN_TO : self->dragged_end;
    if (event->action == BN_POINTER_MOVE && moving != BN_NO_END && ground)
        move_end(self, moving, rounded(*ground), self->n_placed);
    return false;
}

const char *bn_route_test_hint(const BnRouteTest *self, const BnPointerEvent *event) {
    if (self->dragged_end != BN_NO_END || event->action == BN_POINTER_LEAVE) return NULL;
    if (self->n_placed == 2) return end_under(self, event) == BN_NO_END ? NULL : "Drag this end";
    if (!self->is_active) return NULL;
    return self->n_placed == 0 ? "Click the start" : "Click the end";
}

/* ---- The object ---- */

/* There is no build while another map is being opened. */
static void on_measured(BnRouteTest *self) {
    if (!self->view_state->navigation->measured) bn_route_test_clear(self);
}

BnRouteTest *bn_route_test_new(BnViewState *view_state) {
    BnRouteTest *self = g_object_new(BN_TYPE_ROUTE_TEST, NULL);
    self->view_state = view_state;
    self->background_query = bn_background_query_new(view_state, &ROUTES, self);
    bn_signal_connect(self->background_query, "answered", emit_changed, self);
    bn_signal_connect(view_state->navigation, "measured", on_measured, self);
    return self;
}

static void bn_route_test_init(BnRouteTest *self) {
    self->dragged_end = BN_NO_END;
}

static void bn_route_test_finalize(GObject *object) {
    g_object_unref(BN_ROUTE_TEST(object)->background_query);
    G_OBJECT_CLASS(bn_route_test_parent_class)->finalize(object);
}

static void bn_route_test_class_init(BnRouteTestClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_route_test_finalize;
    bn_add_signal(BN_TYPE_ROUTE_TEST, "changed");
    bn_add_signal(BN_TYPE_ROUTE_TEST, "moved");
}
