/* Steps the crowd from a timer on the main thread. A body leaves when it arrives, so that the goal
 * is not itself a choke point. */
#include "ui/model/crowd_test.h"

#include "base/hash.h"
#include "route/query/queries.h"
#include "route/query/surface.h"

#define STEP_SECONDS (1.0 / 30)
#define SPEED 240.0          /* u/s */
#define MOST_SECONDS 300.0   /* in case some never get there */
#define GOLDEN_ANGLE 2.39996 /* radians */
enum { AGENT, MOST_STEPS_AT_ONCE = 8 };

typedef struct RouterQuery {
    BnQuery query;
    BnRouter *router;
} RouterQuery;

G_DEFINE_FINAL_TYPE(BnCrowdTest, bn_crowd_test, G_TYPE_OBJECT)

/* ---- Traffic ---- */

static void free_square(gpointer square) {
    g_array_unref(((BnTrafficSquare *)square)->pieces);
    g_free(square);
}

static void add_piece(BnCrowdTest *self, BnTrafficSquare *square, const BnCell *cell, double rise) {
    BnVec2 corners[4];
    bn_polygon_of_rect(square->rect, corners);
    BnLine sides[4];
    for (int i = 0; i < 4; i++) sides[i] = bn_line_left_of(corners[i], corners[(i + 1) % 4]);
    BnPolygon shape = bn_polygon_carve(cell->shape, sides, 4, BN_TOL_EDGE, &self->arena, NULL);
    if (!shape.count || fabs(bn_field_at(cell->floor, bn_polygon_centre(shape)) - square->z) > rise)
        return;
    shape.points = BN_COPY(&self->arena, shape.points, shape.count); /* they may be the cell's */
    g_array_append_vals(square->pieces, &(BnBandPiece){shape, cell->floor, 0}, 1);
}

/* Cells reach the walls, as the navmesh does not. */
static void find_ground(BnCrowdTest *self, BnTrafficSquare *square, const BnAgentSpace *agent) {
    const BnSpace *space = agent->space;
    BN_INDEX_EACH (i, &space->index, square->rect) {
        const BnBlock *block = &space->blocks[i].block;
        for (const BnCell *cell = block->cells; cell < block->cells + block->n_cells; cell++)
            if (bn_cell_is_ground(cell) && bn_rects_overlap(cell->rect, square->rect))
                add_piece(self, square, cell, agent->min_height);
    }
}

static void count_traffic(BnCrowdTest *self, const BnBodyState *body) {
    const BnNavmesh *navmesh = bn_router_navmesh(self->router);
    const BnProfile *profile = &navmesh->agent->profile;
    double side = profile->width;
    double z = bn_field_at(bn_navmesh_region(navmesh, body->polygon)->floor, bn_xy(body->at));
    double place[] = {floor(body->at.x / side) + 0, floor(body->at.y / side) + 0,
                      floor(z / (2 * profile->height) + 0.4) + 0};
    gint64 key = (gint64)bn_checksum(place, sizeof place);
    BnTrafficSquare *square = g_hash_table_lookup(self->traffic, &key);
    if (!square) {
        BnVec2 low = {place[0] * side, place[1] * side};
        square = g_new(BnTrafficSquare, 1);
        *square = (BnTrafficSquare){key,
                                    {low, {low.x + side, low.y + side}},
                                    z,
                                    0,
                                    g_array_new(FALSE, FALSE, sizeof(BnBandPiece))};
        find_ground(self, square, navmesh->agent);
        g_hash_table_add(self->traffic, square);
    }
    square->seconds += STEP_SECONDS;
}

/* ---- Running ---- */

/* They stand well apart on a spiral, or their start would be the worst choke point. */
static BnLocation next_start(BnCrowdTest *self) {
    const BnNavmesh *navmesh = bn_router_navmesh(self->router);
    BnLocation from = bn_snap_to_navmesh(
        navmesh, bn_ground_under(navmesh->agent, self->route->ends[BN_FROM]), true, &self->scratch);
    if (from.polygon < 0) return from;
    if (self->is_scattered)
        return bn_random_location(navmesh, from, bn_xy(from.at), 0, &self->seed, &self->scratch);
    double angle = GOLDEN_ANGLE * self->n_released;
    BnVec2 to = bn_along2(bn_xy(from.at), (BnVec2){cos(angle), sin(angle)},
                          navmesh->agent->profile.width * sqrt(self->n_released));
    return bn_slide(navmesh, from, to);
}

static void release_one(BnCrowdTest *self) {
    BnLocation start = next_start(self);
    bn_arena_reset(&self->scratch);
    BnBodyId body = 0;
    self->n_released++;
    if (start.polygon < 0 ||
        bn_crowd_add(self->crowd, AGENT, start.at, SPEED, &body) != BN_CROWD_OK)
        return;
    bn_crowd_go(self->crowd, body, self->route->ends[BN_TO],
                bn_router_navmesh(self->router)->agent->profile.width);
    g_array_append_val(self->bodies, body);
}

/* Returns how many may still arrive. */
static int follow_bodies(BnCrowdTest *self) {
    int n_running = 0;
    for (guint i = self->bodies->len; i-- > 0;) {
        BnBodyId id = g_array_index(self->bodies, BnBodyId, i);
        BnBodyState body = {0};
        bn_crowd_state(self->crowd, id, &body);
        if (body.status == BN_BODY_ARRIVED) {
            self->n_arrived++;
            bn_crowd_remove(self->crowd, id);
            g_array_remove_index_fast(self->bodies, i);
        } else if (body.status != BN_BODY_BLOCKED && body.status != BN_BODY_IDLE) {
            n_running++;
            if (body.polygon >= 0) count_traffic(self, &body);
        }
    }
    self->n_blocked = self->n_released - self->n_arrived - n_running;
    return n_running;
}

/* Returns whether it goes on. */
static bool step(BnCrowdTest *self) {
    while (self->n_released < self->n_wanted) release_one(self);
    bool has_stepped = bn_crowd_step(self->crowd, STEP_SECONDS) == BN_CROWD_OK;
    self->seconds += STEP_SECONDS;
    return has_stepped && follow_bodies(self) && self->seconds < MOST_SECONDS;
}

/* A slow renderer shows fewer of the steps, but does not slow the crowd much. */
static gboolean catch_up(gpointer data) {
    BnCrowdTest *self = data;
    gint64 now = g_get_monotonic_time();
    long due = lround((double)(now - self->stepped_at) / G_USEC_PER_SEC / STEP_SECONDS);
    self->stepped_at = now;
    if (!self->router) return G_SOURCE_CONTINUE;
    bool goes_on = true;
    for (long i = CLAMP(due, 1, MOST_STEPS_AT_ONCE); goes_on && i > 0; i--) goes_on = step(self);
    if (!goes_on) self->timer = 0;
    g_signal_emit_by_name(self, "changed");
    return goes_on;
}

static void forget(BnCrowdTest *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->crowd, bn_crowd_free);
    g_clear_pointer(&self->router, bn_router_unref);
    g_array_set_size(self->bodies, 0);
    g_hash_table_remove_all(self->traffic);
    bn_arena_free(&self->arena);
    bn_arena_free(&self->scratch);
    self->n_released = self->n_arrived = self->n_blocked = 0;
    self->seconds = 0;
}

void bn_crowd_test_clear(BnCrowdTest *self) {
    if (!self->crowd) return;
    forget(self);
    bn_background_query_stop(self->background_query);
    g_signal_emit_by_name(self, "changed");
}

void bn_crowd_test_release(BnCrowdTest *self, int count, bool is_scattered) {
    bn_crowd_test_clear(self);
    self->crowd = bn_crowd_new(&BN_CROWD_OPTIONS_DEFAULT);
    self->n_wanted = count;
    self->is_scattered = is_scattered;
    self->seed = 1;
    /* Below drawing, or a slow renderer would never show a step. */
    self->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, (guint)(1000 * STEP_SECONDS),
                                     catch_up, self, NULL);
    bn_background_query_refresh(self->background_query);
    g_signal_emit_by_name(self, "changed");
}

/* ---- The router ---- */

static bool prepare(void *query G_GNUC_UNUSED, void *self) {
    return BN_CROWD_TEST(self)->timer;
}

static void find_router(void *data) {
    RouterQuery *request = data;
    request->router = bn_query_router(&request->query, request->query.agent);
}

static void clear_query(void *data) {
    bn_router_unref(((RouterQuery *)data)->router);
}

static void on_answered(BnCrowdTest *self) {
    const RouterQuery *answer = bn_background_query_answer(self->background_query);
    if (!answer || !self->crowd || answer->router == self->router) return;
    bn_router_unref(self->router);
    self->router = bn_router_ref(answer->router);
    bn_crowd_set_router(self->crowd, AGENT, self->router);
}

BnCrowdTest *bn_crowd_test_new(BnRouteTest *route) {
    static const BnQueryKind kind = {.size = sizeof(RouterQuery),
                                     .prepare = prepare,
                                     .work = find_router,
                                     .clear = clear_query,
                                     .follows_drags = true};
    BnCrowdTest *self = g_object_new(BN_TYPE_CROWD_TEST, NULL);
    self->route = g_object_ref(route);
    self->background_query = bn_background_query_new(route->view_state, &kind, self);
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_signal_connect(route, "moved", bn_crowd_test_clear, self);
    bn_signal_connect(route->view_state, "agent-chosen", bn_crowd_test_clear, self);
    return self;
}

static void bn_crowd_test_init(BnCrowdTest *self) {
    self->bodies = g_array_new(FALSE, FALSE, sizeof(BnBodyId));
    self->traffic = g_hash_table_new_full(g_int64_hash, g_int64_equal, free_square, NULL);
}

static void bn_crowd_test_finalize(GObject *object) {
    BnCrowdTest *self = BN_CROWD_TEST(object);
    forget(self);
    g_array_unref(self->bodies);
    g_hash_table_unref(self->traffic);
    g_object_unref(self->background_query);
    g_object_unref(self->route);
    G_OBJECT_CLASS(bn_crowd_test_parent_class)->finalize(object);
}

static void bn_crowd_test_class_init(BnCrowdTestClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_crowd_test_finalize;
    bn_add_signal(BN_TYPE_CROWD_TEST, "changed");
}
