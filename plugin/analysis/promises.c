/* Reads each promise's keys, asks its agent's router for the route, and compares the answer with
 * what was promised. */
#include "plugin/analysis/promises.h"

#include "map/read/instances.h"
#include "plugin/entities/pairs.h"
#include "plugin/report/wording.h"

typedef struct Checking {
    const BnMap *map;
    BnGround *ground;
    const BnAgents *agents;
    const BnRouterOptions *options;
    const BnTargets *targets;
    BnRouterCache *routers;
} Checking;

/* Each of the next three functions returns a message that says what is malformed, or NULL. */

static char *read_ends(const BnTargets *targets, const BnEntity *entity, BnPromise *promise) {
    const BnEntity *end = bn_targets_follow(targets, entity);
    if (!end) return bn_target_fault(entity);
    promise->end = end->id;
    promise->to = end->origin;
    return entity->has_origin ? NULL : g_strdup("it has no origin");
}

static char *read_terms(const BnEntity *entity, BnPromise *promise) {
    const char *expect = bn_entity_value(entity, BN_EXPECT_KEY);
    const char *cost = bn_entity_value(entity, BN_MAX_COST_KEY);
    promise->can = !expect || !bn_text_is(expect, "cannot");
    if (expect && promise->can && !bn_text_is(expect, "can") && !bn_text_is(expect, ""))
        return g_strdup_printf(BN_EXPECT_KEY " is \"%s\", but must be can or cannot", expect);
    if (!cost || bn_text_is(cost, "")) return NULL;
    double most = 0;
    if (!bn_parse_number(cost, &most) || most < 0)
        return g_strdup_printf(BN_MAX_COST_KEY " is \"%s\", but must be a number from 0 up", cost);
    if (!promise->can) return g_strdup(BN_MAX_COST_KEY " goes only with \"can\"");
    promise->max_cost = most;
    return NULL;
}

static char *read_agent(const BnAgents *agents, const char *name, const BnAgent **agent) {
    if (!*name) return g_strdup("it names no " BN_AGENT_KEY);
    g_autoptr(GError) error = NULL;
    *agent = bn_agents_find(agents, name, &error);
    return *agent ? NULL : g_strdup(error->message);
}

static char *claim_text(const BnPromise *promise) {
    g_autofree char *from = bn_point_text(promise->from), *to = bn_point_text(promise->to);
    GString *text = g_string_new(*promise->agent ? promise->agent : "an agent");
    g_string_append_printf(text, " %s get from %s to %s", promise->can ? "can" : "cannot", from,
                           promise->end ? to : "its target");
    if (isfinite(promise->max_cost))
        g_string_append_printf(text, " at a cost of at most %s",
                               bn_number_text(promise->max_cost).text);
    return g_string_free(text, FALSE);
}

/* Returns the promise's agent. If the promise is malformed, returns NULL and says why in its
 * `outcome`. */
static const BnAgent *read_promise(const Checking *checking, const BnEntity *entity,
                                   BnPromise *promise) {
    const char *name = bn_entity_value(entity, BN_AGENT_KEY);
    *promise = (BnPromise){.entity = entity->id,
                           .index = bn_entity_index_in_file(checking->map, entity),
                           .line = entity->line,
                           .from = entity->origin,
                           .agent = g_strstrip(bn_text_to_utf8(name ? name : "")),
                           .can = true,
                           .max_cost = INFINITY};
    const BnAgent *agent = NULL;
    g_autofree char *fault = read_ends(checking->targets, entity, promise);
    if (!fault) fault = read_terms(entity, promise);
    if (!fault) fault = read_agent(checking->agents, promise->agent, &agent);
    promise->claim = claim_text(promise);
    if (fault) promise->outcome = bn_text_to_utf8(fault);
    return agent;
}

static bool is_over_ground(const BnGround *ground, BnVec3 end) {
    end.z += bn_ground_summary(ground)->rules.stair_rise;
    return bn_ground_height_under(ground, end) > -INFINITY;
}

/* A "cannot" with an end left in the void would hold for ever, so it counts as broken. */
static void evaluate(BnPromise *promise, const BnGround *ground) {
    const BnRoute *route = promise->route;
    if (route->found) {
        promise->kept = promise->can && bn_at_most(route->cost, promise->max_cost);
        promise->outcome = g_strdup_printf("a route costs %s", bn_number_text(route->cost).text);
    } else {
        promise->kept = !promise->can && is_over_ground(ground, promise->from) &&
                        is_over_ground(ground, promise->to);
        promise->outcome = bn_blocker_text(&route->blocker, promise->agent);
    }
}

static bool check(Checking *checking, const BnEntity *entity, BnPromise *promise, GError **error) {
    const BnAgent *agent = read_promise(checking, entity, promise);
    if (!agent) return true;
    g_autoptr(BnRouter) router = bn_router_cache_get(checking->routers, checking->ground,
                                                     &agent->profile, checking->options, error);
    if (router) promise->route = bn_router_route(router, promise->from, promise->to, error);
    if (promise->route) evaluate(promise, bn_router_ground(router));
    return promise->route != NULL;
}

static void clear_promise(void *data) {
    BnPromise *promise = data;
    g_clear_pointer(&promise->route, bn_route_free);
    g_free(promise->agent);
    g_free(promise->claim);
    g_free(promise->outcome);
}

GArray *bn_promises_check(const BnMap *map, const BnTargets *targets, BnGround *ground,
                          const BnAgents *agents, BnRouterCache *routers,
                          const BnRouterOptions *options, GError **error) {
    g_autoptr(GArray) promises = g_array_new(FALSE, FALSE, sizeof(BnPromise));
    g_array_set_clear_func(promises, clear_promise);
    g_autoptr(BnRouterCache) cache = routers ? bn_router_cache_ref(routers) : bn_router_cache_new();
    Checking checking = {map, ground, agents, options, targets, cache};
    bool going = true;
    for (int i = 0; going && i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity->omitted || !g_str_equal(entity->classname, BN_PROMISE_CLASS)) continue;
        BnPromise promise;
        going = check(&checking, entity, &promise, error);
        g_array_append_val(promises, promise);
    }
    return going ? g_steal_pointer(&promises) : NULL;
}

char *bn_promise_text(const BnPromise *promise) {
    if (!promise->route)
        return g_strconcat("the promise cannot be checked: ", promise->outcome, NULL);
    return g_strdup_printf("%s \"%s\": %s", promise->kept ? "kept" : "broken", promise->claim,
                           promise->outcome);
}
