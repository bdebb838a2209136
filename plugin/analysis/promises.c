/* Reads each promise's keys, asks its agent's router for the route, and compares the answer with
 * what was promised. */
#include "plugin/analysis/promises.h"

#include "map/read/instances.h"
#include "plugin/entities/names.h"
#include "plugin/entities/pairs.h"
#include "plugin/report/wording.h"

static bool is_about_order(const BnPromise *promise) {
    return promise->goal || promise->without;
}

static char *word_of(const BnEntity *entity, const char *key) {
    const char *value = bn_entity_value(entity, key);
    return value && !bn_text_is(value, "") ? g_strstrip(g_strdup(value)) : NULL;
}

/* Each of the next four functions returns a message that says what is malformed, or NULL. */

static char *check_word(const BnPromiseInput *input, const char *word) {
    return !word || bn_entity_called(input->map, input->game, BN_ALL_VARIANTS, word)
               ? NULL
               : bn_unknown_entity_text(input->map, input->game, word);
}

static char *read_ends(const BnPromiseInput *input, const BnEntity *entity, BnPromise *promise) {
    if (!entity->has_origin) return g_strdup("it has no origin");
    if (promise->goal) return check_word(input, promise->goal);
    const BnEntity *end = bn_targets_follow(input->targets, entity);
    if (!end) return bn_target_fault(entity);
    promise->end = end->id;
    promise->to = end->origin;
    return NULL;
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
    if (is_about_order(promise))
        return g_strdup(BN_MAX_COST_KEY " does not go with " BN_GOAL_KEY " or " BN_WITHOUT_KEY);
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
    const char *end = promise->end ? to : "its target";
    GString *text = g_string_new(*promise->agent ? promise->agent : "an agent");
    g_string_append_printf(text, " %s get from %s to %s", promise->can ? "can" : "cannot", from,
                           promise->goal ? promise->goal : end);
    if (promise->without) g_string_append_printf(text, " without %s", promise->without);
    if (isfinite(promise->max_cost))
        g_string_append_printf(text, " at a cost of at most %s",
                               bn_number_text(promise->max_cost).text);
    g_autofree char *bytes = g_string_free(text, FALSE);
    return bn_text_to_utf8(bytes);
}

static void clear_step(void *step) {
    g_free(((BnPromiseStep *)step)->classname);
}

/* Returns the promise's agent. If the promise is malformed, returns NULL and says why in its
 * `outcome`. */
static const BnAgent *read_promise(const BnPromiseInput *input, const BnEntity *entity,
                                   BnPromise *promise) {
    const char *name = bn_entity_value(entity, BN_AGENT_KEY);
    *promise = (BnPromise){.entity = entity->id,
                           .index = bn_entity_index_in_file(input->map, entity),
                           .line = entity->line,
                           .from = entity->origin,
                           .agent = g_strstrip(bn_text_to_utf8(name ? name : "")),
                           .can = true,
                           .max_cost = INFINITY,
                           .goal = word_of(entity, BN_GOAL_KEY),
                           .without = word_of(entity, BN_WITHOUT_KEY),
                           .steps = g_array_new(FALSE, FALSE, sizeof(BnPromiseStep))};
    g_array_set_clear_func(promise->steps, clear_step);
    const BnAgent *agent = NULL;
    g_autofree char *fault = read_ends(input, entity, promise);
    if (!fault) fault = check_word(input, promise->without);
    if (!fault) fault = read_terms(entity, promise);
    if (!fault) fault = read_agent(input->agents, promise->agent, &agent);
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
    promise->is_checked = true;
    if (route->found) {
        promise->kept = promise->can && bn_at_most(route->cost, promise->max_cost);
        promise->outcome = g_strdup_printf("a route costs %s", bn_number_text(route->cost).text);
    } else {
        promise->kept = !promise->can && is_over_ground(ground, promise->from) &&
                        is_over_ground(ground, promise->to);
        promise->outcome = bn_blocker_text(&route->blocker, promise->agent);
    }
}

static bool check_route(const BnPromiseInput *input, BnRouterCache *routers, const BnAgent *agent,
                        BnPromise *promise, GError **error) {
    BnRouterOptions options = bn_settings_router_options(input->settings);
    options.cancel = input->cancel;
    g_autoptr(BnRouter) router =
        bn_router_cache_get(routers, input->ground, &agent->profile, &options, error);
    if (router) promise->route = bn_router_route(router, promise->from, promise->to, error);
    if (promise->route) evaluate(promise, bn_router_ground(router));
    return promise->route != NULL;
}

/* The promises that have no outcome yet are about order. */
static bool check_order(const BnPromiseInput *input, const BnAgent *agent, GArray *promises,
                        GError **error) {
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    for (unsigned i = 0; i < promises->len; i++) {
        BnPromise *promise = &g_array_index(promises, BnPromise, i);
        if (promise->outcome || bn_agents_find(input->agents, promise->agent, NULL) != agent)
            continue;
        if (input->check_order)
            g_ptr_array_add(own, promise);
        else
            promise->outcome = g_strdup("this build does not follow the order of events");
    }
    return !input->check_order || !own->len || input->check_order(input, agent, own, error);
}

static void clear_promise(void *data) {
    BnPromise *promise = data;
    g_clear_pointer(&promise->route, bn_route_free);
    g_array_unref(promise->steps);
    g_free(promise->goal);
    g_free(promise->without);
    g_free(promise->agent);
    g_free(promise->claim);
    g_free(promise->outcome);
}

GArray *bn_promises_check(const BnPromiseInput *input, GError **error) {
    g_autoptr(GArray) promises = g_array_new(FALSE, FALSE, sizeof(BnPromise));
    g_array_set_clear_func(promises, clear_promise);
    g_autoptr(BnRouterCache) routers =
        input->routers ? bn_router_cache_ref(input->routers) : bn_router_cache_new();
    bool going = true;
    for (int i = 0; going && i < input->map->n_entities; i++) {
        const BnEntity *entity = &input->map->entities[i];
        if (entity->omitted || !g_str_equal(entity->classname, BN_PROMISE_CLASS)) continue;
        BnPromise promise;
        const BnAgent *agent = read_promise(input, entity, &promise);
        if (agent && !is_about_order(&promise))
            going = check_route(input, routers, agent, &promise, error);
        g_array_append_val(promises, promise);
    }
    for (int i = 0; going && i < input->agents->count; i++)
        going = check_order(input, &input->agents->at[i], promises, error);
    return going ? g_steal_pointer(&promises) : NULL;
}

char *bn_promise_text(const BnPromise *promise) {
    if (!promise->is_checked)
        return g_strconcat("the promise cannot be checked: ", promise->outcome, NULL);
    return g_strdup_printf("%s \"%s\": %s", promise->kept ? "kept" : "broken", promise->claim,
                           promise->outcome);
}
