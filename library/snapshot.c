/* Makes a snapshot: updates each agent's router and applies the switches to it, unless nothing that
 * it depends on has changed since the previous snapshot. */
#include "library/snapshot.h"

#include "library/filters.h"
#include "navigator/router/search_graph.h"

void bn_ready_agent_clear(BnReadyAgent *agent) {
    bn_router_unref(agent->router);
    bn_router_unref(agent->plain);
    bn_switches_unref(agent->switches);
}

void bn_snapshot_free(BnWorldSnapshot *snapshot) {
    bn_snapshot_clear_filters(snapshot);
    for (int i = 0; i < snapshot->n_agents; i++) bn_ready_agent_clear(&snapshot->agents[i]);
    g_free(snapshot->agents);
    bn_switches_unref(snapshot->switches);
    bn_lazy_patches_unref(snapshot->patches);
    bn_ground_unref(snapshot->plain);
    g_free(snapshot);
}

BnWorldSnapshot *bn_snapshot_ref(BnWorldSnapshot *snapshot) {
    atomic_fetch_add(&snapshot->references, 1);
    return snapshot;
}

void bn_snapshot_unref(BnWorldSnapshot *snapshot) {
    if (!snapshot || atomic_fetch_sub(&snapshot->references, 1) > 1) return;
    if (snapshot->retire)
        snapshot->retire(snapshot, snapshot->owner);
    else
        bn_snapshot_free(snapshot);
}

const BnReadyAgent *bn_snapshot_plain_agent(const BnWorldSnapshot *snapshot, BrushnavAgent id) {
    for (int i = 0; snapshot && i < snapshot->n_agents; i++)
        if (snapshot->agents[i].spec.id == id) return &snapshot->agents[i];
    return NULL;
}

const BnReadyAgent *bn_snapshot_agent(const BnWorldSnapshot *snapshot, BrushnavAgent id,
                                      BrushnavError *error) {
    const BnReadyAgent *agent = bn_snapshot_plain_agent(snapshot, id);
    if (agent || !bn_api_check_given("the world", snapshot, error)) return agent;
    g_autoptr(GError) cause = NULL;
    agent = bn_snapshot_filter(snapshot, id, &cause);
    if (cause)
        bn_api_propagate_error(error, cause);
    else if (!agent)
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the world has no agent %u", (unsigned)id);
    return agent;
}

bool bn_ready_agent_switch(BnReadyAgent *agent, const BnReadyAgent *before, GError **error) {
    bool is_same = before && before->plain == agent->plain &&
                   bn_switches_equal(before->switches, agent->switches);
    agent->router = is_same ? bn_router_ref(before->router)
                            : bn_router_switched(agent->plain, agent->switches, error);
    /* Made now, so that no query has to wait for it. */
    return agent->router && bn_router_search_graph(agent->router, error);
}

static bool add_agent(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                      const BnAgentSpec *spec, BnRouterCache *routers, GError **error) {
    BnReadyAgent *agent = &snapshot->agents[snapshot->n_agents++];
    *agent = (BnReadyAgent){.spec = *spec, .switches = bn_switches_ref(snapshot->switches)};
    agent->plain =
        bn_router_cache_get(routers, snapshot->plain, &spec->profile, &spec->options, error);
    return agent->plain &&
           bn_ready_agent_switch(agent, bn_snapshot_plain_agent(earlier, spec->id), error);
}

static bool add_agents(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                       BnSnapshotInputs inputs, GError **error) {
    bn_router_cache_set_capacity(inputs.routers, INT_MAX);
    for (guint i = 0; i < inputs.agents->len; i++)
        if (!add_agent(snapshot, earlier, &g_array_index(inputs.agents, BnAgentSpec, i),
                       inputs.routers, error))
            return false;
    bn_router_cache_set_capacity(inputs.routers, snapshot->n_agents);
    return bn_snapshot_add_filters(snapshot, earlier, error);
}

static bool is_up_to_date(const BnWorldSnapshot *snapshot, BnSnapshotInputs inputs) {
    if (snapshot->plain != inputs.plain || snapshot->n_agents != (int)inputs.agents->len ||
        !bn_switches_equal(snapshot->switches, inputs.switches) ||
        bn_snapshot_has_removed_filter(snapshot))
        return false;
    for (int i = 0; i < snapshot->n_agents; i++)
        if (snapshot->agents[i].spec.id != g_array_index(inputs.agents, BnAgentSpec, i).id)
            return false;
    return true;
}

BnWorldSnapshot *bn_snapshot_new(BnWorldSnapshot *earlier, BnSnapshotInputs inputs,
                                 GError **error) {
    if (earlier && is_up_to_date(earlier, inputs)) return bn_snapshot_ref(earlier);
    BnWorldSnapshot *snapshot = g_new(BnWorldSnapshot, 1);
    *snapshot =
        (BnWorldSnapshot){.revision = earlier ? earlier->revision + 1 : 0,
                          .references = 1,
                          .filters = earlier ? bn_filters_ref(earlier->filters) : bn_filters_new(),
                          .plain = bn_ground_ref(inputs.plain),
                          .switches = bn_switches_ref(inputs.switches),
                          .agents = g_new(BnReadyAgent, inputs.agents->len)};
    if (add_agents(snapshot, earlier, inputs, error)) return snapshot;
    bn_snapshot_free(snapshot);
    return NULL;
}
