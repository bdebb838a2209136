/* Keeps three trees. One is whole and answers, one grows to take its place, and a small one round
 * the goal is made anew whenever that moves, so that bodies nearby head for where it is now. */
#include "crowd/field.h"

#include "crowd/field_way.h"

/* The most of an update's budget that the tree round the goal takes, and never more than half. */
enum { NEAR_BUDGET = 48 };

/* The tree round the goal has no links, so it must not be much dearer than the whole one. */
#define NEAR_MARGIN 32.0

typedef struct Layer {
    BnRouter *router; /* NULL unless the tree is in use */
    BnFieldTree tree;
} Layer;

struct BnDistanceField {
    Layer whole, next, near;
    double lag; /* what the way from the whole tree's goal to the present one adds */
    BnRouter *inbound_router;
    BnInbound inbound;
    BnRouterRelease *release;
    void *user;
};

BnDistanceField *bn_distance_field_new(BnRouterRelease *release, void *user) {
    BnDistanceField *field = g_new0(BnDistanceField, 1);
    field->release = release;
    field->user = user;
    return field;
}

static void hold(const BnDistanceField *field, BnRouter **held, BnRouter *router) {
    BnRouter *earlier = *held;
    if (earlier == router) return;
    *held = router ? bn_router_ref(router) : NULL;
    if (earlier && field->release)
        field->release(earlier, field->user);
    else
        bn_router_unref(earlier);
}

void bn_distance_field_reset(BnDistanceField *field) {
    hold(field, &field->whole.router, NULL);
    hold(field, &field->next.router, NULL);
    hold(field, &field->near.router, NULL);
    hold(field, &field->inbound_router, NULL);
}

void bn_distance_field_free(BnDistanceField *field) {
    if (!field) return;
    bn_distance_field_reset(field);
    bn_field_tree_clear(&field->whole.tree);
    bn_field_tree_clear(&field->next.tree);
    bn_field_tree_clear(&field->near.tree);
    bn_inbound_clear(&field->inbound);
    g_free(field);
}

/* ---- Updating ---- */

typedef struct Update {
    BnDistanceField *field;
    BnRouter *router;
    BnLocation goal;
    int64_t work;
} Update;

static bool is_current(const Layer *layer, const Update *update) {
    BnLocation goal = layer->tree.goal;
    return layer->router == update->router && goal.polygon == update->goal.polygon &&
           bn_within2(bn_xy(goal.at), bn_xy(update->goal.at), 0);
}

static void grow_near(Update *update) {
    Layer *near = &update->field->near;
    if (is_current(near, update)) return;
    int64_t work = MIN(update->work / 2, (int64_t)NEAR_BUDGET * BN_WORK_OF_POLYGON);
    update->work -= work;
    hold(update->field, &near->router, update->router);
    bn_field_tree_start(&near->tree, bn_router_navmesh(update->router), NULL, update->goal);
    bn_field_tree_grow(&near->tree, &work);
    update->work += MAX(work, 0);
}

/* Work that has begun on one router ends on it, or else a world that keeps changing would never get
 * a field. False if the work ran out first. */
static bool start_next(Update *update) {
    BnDistanceField *field = update->field;
    BnInbound *inbound = &field->inbound;
    if (!field->inbound_router || (field->inbound_router != update->router && inbound->is_used)) {
        hold(field, &field->inbound_router, update->router);
        bn_inbound_start(inbound, bn_router_navmesh(update->router));
    }
    if (!bn_inbound_advance(inbound, &update->work)) return false;
    inbound->is_used = true;
    BnLocation goal =
        bn_nearest_on_other(inbound->navmesh, bn_router_navmesh(update->router), update->goal);
    if (goal.polygon < 0) return true;
    hold(field, &field->next.router, field->inbound_router);
    bn_field_tree_start(&field->next.tree, inbound->navmesh, inbound, goal);
    return true;
}

static void grow_whole(Update *update) {
    BnDistanceField *field = update->field;
    while (update->work > 0 && !is_current(&field->whole, update)) {
        if (!field->next.router && !start_next(update)) return;
        if (!field->next.router || !bn_field_tree_grow(&field->next.tree, &update->work)) continue;
        Layer earlier = field->whole;
        field->whole = field->next;
        field->next = earlier;
        hold(field, &field->next.router, NULL);
    }
}

/* Until one is whole, the tree that grows answers as far as it has got. */
static const Layer *far_layer(const BnDistanceField *field) {
    return field->whole.router ? &field->whole : &field->next;
}

static void run_update(void *context) {
    Update *update = context;
    BnDistanceField *field = update->field;
    if (!is_current(&field->whole, update)) grow_near(update);
    grow_whole(update);
    const Layer *far = far_layer(field);
    if (is_current(&field->whole, update)) {
        hold(field, &field->near.router, NULL);
        hold(field, &field->next.router, NULL);
    } else if (far->router) {
        field->lag = bn_field_start(&field->near.tree, far->tree.navmesh, far->tree.goal).cost;
    }
}

BnFieldStatus bn_distance_field_update(BnDistanceField *field, BnRouter *router, BnLocation goal,
                                       int *budget) {
    Update update = {field, router, goal, (int64_t)*budget * BN_WORK_OF_POLYGON};
    if (!bn_arena_try(run_update, &update)) {
        bn_distance_field_reset(field);
        return BN_FIELD_NO_MEMORY;
    }
    *budget = (int)(MAX(update.work, 0) / BN_WORK_OF_POLYGON);
    if (!field->whole.router) return BN_FIELD_STARTING;
    return field->near.router ? BN_FIELD_BEHIND : BN_FIELD_CURRENT;
}

/* ---- Asking ---- */

/* The lesser of two costs that both fall along their ways falls too, so no body wavers between the
 * trees. */
BnFieldWay bn_distance_field_way(const BnDistanceField *field, const BnNavmesh *navmesh,
                                 BnLocation from, BnCorner *corners, int room) {
    const Layer *far = far_layer(field);
    BnFieldStart start = {.cost = INFINITY};
    if (far->router) start = bn_field_start(&far->tree, navmesh, from);
    if (field->near.router) {
        BnFieldStart near = bn_field_start(&field->near.tree, navmesh, from);
        if (near.tree && near.cost <= start.cost + field->lag + NEAR_MARGIN) start = near;
    }
    return bn_field_corners(&start, navmesh, from, corners, room);
}
