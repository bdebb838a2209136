/* Groups the bodies by agent and target, and lends distance fields to the groups. A target that
 * moves is a new goal in each step, which takes over the field that its bodies had. */
#include "crowd/bodies/bodies.h"

/* Fewer bodies are served sooner by a corridor each. */
enum { MIN_TO_SHARE = 4 };

/* The default budget, with which a chase spends less time on searching than on moving. */
enum { LEAST_BUDGET = 100, CORRIDOR_BUDGET = 6 };

/* In widths of the body. A field for a target further off than this would lead bodies astray. */
#define MAX_DRIFT 8

static int *bucket_of(const BnCrowd *crowd, int agent, BnVec3 target) {
    uint64_t hash = (uint64_t)agent;
    const double parts[] = {target.x, target.y, target.z};
    for (int i = 0; i < 3; i++)
        hash = (hash + (uint64_t)(int64_t)(parts[i] * 1024)) * 0x9e3779b97f4a7c15;
    return &crowd->buckets[(hash >> 40) % (unsigned)crowd->capacity];
}

static void enter(BnCrowd *crowd, int index) {
    BnGoal *goal = &crowd->goals[index];
    int *bucket = bucket_of(crowd, goal->agent, goal->target);
    goal->next = *bucket;
    *bucket = index;
}

void bn_goals_rehash(BnCrowd *crowd) {
    for (int i = 0; i < crowd->capacity; i++) crowd->buckets[i] = -1;
    for (int i = 0; i < crowd->n_goals; i++)
        if (crowd->goals[i].n_bodies) enter(crowd, i);
}

static void give_up_field(BnCrowd *crowd, BnGoal *goal) {
    if (goal->field >= 0) crowd->fields[goal->field].goal = -1;
    goal->field = -1;
}

void bn_goal_leave(BnCrowd *crowd, BnCrowdBody *body) {
    int index = body->goal;
    body->goal = -1;
    if (index < 0 || --crowd->goals[index].n_bodies) return;
    BnGoal *goal = &crowd->goals[index];
    give_up_field(crowd, goal);
    int *at = bucket_of(crowd, goal->agent, goal->target);
    while (*at != index) at = &crowd->goals[*at].next;
    *at = goal->next;
    goal->next = crowd->free_goal;
    crowd->free_goal = index;
}

bool bn_goal_join(BnCrowd *crowd, BnCrowdBody *body, BnVec3 target) {
    int index = *bucket_of(crowd, body->agent, target);
    while (index >= 0 && !(crowd->goals[index].agent == body->agent &&
                           bn_same_point(crowd->goals[index].target, target)))
        index = crowd->goals[index].next;
    if (index < 0) {
        BnLocation location = bn_crowd_locate(crowd, body->agent, target);
        if (location.polygon < 0) return false;
        index = crowd->free_goal >= 0 ? crowd->free_goal : crowd->n_goals++;
        if (index == crowd->free_goal) crowd->free_goal = crowd->goals[index].next;
        crowd->goals[index] = (BnGoal){target, location, body->agent, .field = -1};
        enter(crowd, index);
    }
    crowd->goals[index].n_bodies++;
    bn_goal_leave(crowd, body);
    body->goal = index;
    return true;
}

static void lend_field(BnCrowd *crowd, const BnCrowdBody *body, int index) {
    BnSharedField *shared = &crowd->fields[index];
    if (!shared->field)
        shared->field = bn_distance_field_new(crowd->options.release, crowd->options.user);
    if (shared->agent != body->agent ||
        bn_distance_between(shared->target, body->target) > MAX_DRIFT * 2 * body->radius)
        bn_distance_field_reset(shared->field);
    shared->goal = body->goal;
    shared->agent = body->agent;
    crowd->goals[body->goal].field = index;
}

static bool wants_field(const BnCrowd *crowd, const BnCrowdBody *body) {
    return body->goal >= 0 && crowd->goals[body->goal].field < 0 &&
           crowd->goals[body->goal].n_bodies >= MIN_TO_SHARE;
}

/* Returns how many bodies are left to search for themselves. */
static int lend_fields(BnCrowd *crowd) {
    int n_corridors = 0;
    for (int i = 0; i < crowd->n_bodies; i++) {
        BnCrowdBody *body = &crowd->bodies[i];
        if (wants_field(crowd, body) && body->field >= 0 && crowd->fields[body->field].goal < 0)
            lend_field(crowd, body, body->field);
    }
    for (int i = 0, spare = 0; i < crowd->n_bodies; i++) {
        BnCrowdBody *body = &crowd->bodies[i];
        while (spare < BN_MAX_FIELDS && crowd->fields[spare].goal >= 0) spare++;
        if (spare < BN_MAX_FIELDS && wants_field(crowd, body)) lend_field(crowd, body, spare);
        body->field = body->goal >= 0 ? crowd->goals[body->goal].field : -1;
        n_corridors += body->goal >= 0 && body->field < 0;
    }
    return n_corridors;
}

/* They take turns to go first, and each leaves what it does not need to the rest. */
static void update_fields(BnCrowd *crowd, int budget) {
    int n_left = 0;
    for (int i = 0; i < BN_MAX_FIELDS; i++) n_left += crowd->fields[i].goal >= 0;
    for (unsigned i = 0; i < BN_MAX_FIELDS; i++) {
        BnSharedField *shared = &crowd->fields[(crowd->tick + i) % BN_MAX_FIELDS];
        if (shared->goal < 0) {
            if (shared->agent >= 0) bn_distance_field_reset(shared->field);
            shared->agent = -1;
            continue;
        }
        const BnGoal *goal = &crowd->goals[shared->goal];
        int share = budget ? (budget - 1) / MAX(n_left, 1) + 1 : 0, left = share;
        n_left--;
        shared->target = goal->target;
        if (goal->location.polygon < 0) {
            bn_distance_field_reset(shared->field);
            continue;
        }
        if (bn_distance_field_update(shared->field, bn_agent_at(crowd, goal->agent)->router,
                                     goal->location, &left) == BN_FIELD_NO_MEMORY)
            bn_arena_unwind();
        budget -= share - left;
        crowd->budget -= share - left;
    }
}

void bn_goals_update(BnCrowd *crowd) {
    for (int i = 0; i < crowd->n_goals; i++) {
        BnGoal *goal = &crowd->goals[i];
        const BnCrowdAgent *agent = bn_agent_at(crowd, goal->agent);
        if (!goal->n_bodies || !agent->has_changed) continue;
        goal->location.polygon = -1;
        if (agent->navmesh) goal->location = bn_crowd_locate(crowd, goal->agent, goal->target);
    }
    int n_corridors = lend_fields(crowd);
    crowd->budget = crowd->options.budget;
    if (!crowd->budget)
        crowd->budget = MAX(LEAST_BUDGET, crowd->n_bodies / 2) + CORRIDOR_BUDGET * n_corridors;
    int half = crowd->budget / 2 + (crowd->budget % 2 && crowd->tick % 2);
    update_fields(crowd, n_corridors ? half : crowd->budget);
}
