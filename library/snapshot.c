/* Makes a snapshot: applies the switches to the ground and makes each agent's router, reusing those
 * of the previous snapshot where nothing that they depend on has changed. */
#include "library/snapshot.h"

#include "base/hash.h"
#include "navigator/ground/ground.h"
#include "navigator/router/router.h"

struct BnLazyRouter {
    GMutex lock;
    BnGround *ground;
    BnAgentSpec spec;
    BnRouter *router;
};

static void clear_lazy(void *data) {
    BnLazyRouter *lazy = data;
    bn_router_unref(lazy->router);
    bn_ground_unref(lazy->ground);
    g_mutex_clear(&lazy->lock);
}

/* A new reference to `earlier` if that is for the same ground, and otherwise a new lazy router. */
static BnLazyRouter *lazy_for(BnGround *ground, const BnAgentSpec *spec, BnLazyRouter *earlier) {
    if (!ground) return NULL;
    if (earlier && earlier->ground == ground) return g_atomic_rc_box_acquire(earlier);
    BnLazyRouter *lazy = g_atomic_rc_box_new0(BnLazyRouter);
    g_mutex_init(&lazy->lock);
    lazy->ground = bn_ground_ref(ground);
    lazy->spec = *spec;
    return lazy;
}

BnRouter *bn_lazy_router_get(BnLazyRouter *lazy, GError **error) {
    g_mutex_lock(&lazy->lock);
    if (!lazy->router)
        lazy->router = bn_router_new(lazy->ground, &lazy->spec.profile, &lazy->spec.options, error);
    BnRouter *router = lazy->router;
    g_mutex_unlock(&lazy->lock);
    return router;
}

static void clear_snapshot(void *data) {
    BnWorldSnapshot *snapshot = data;
    for (int i = 0; i < snapshot->n_agents; i++) {
        BnReadyAgent *agent = &snapshot->agents[i];
        bn_router_unref(agent->router);
        g_atomic_rc_box_release_full(agent->plain, clear_lazy);
        if (agent->switched) g_atomic_rc_box_release_full(agent->switched, clear_lazy);
    }
    g_free(snapshot->agents);
    bn_switches_unref(snapshot->switches);
    bn_ground_unref(snapshot->switched);
    bn_ground_unref(snapshot->plain);
}

BnWorldSnapshot *bn_snapshot_ref(BnWorldSnapshot *snapshot) {
    return g_atomic_rc_box_acquire(snapshot);
}

void bn_snapshot_unref(BnWorldSnapshot *snapshot) {
    if (snapshot) g_atomic_rc_box_release_full(snapshot, clear_snapshot);
}

const BnReadyAgent *bn_snapshot_agent(const BnWorldSnapshot *snapshot, BrushnavAgent id,
                                      BrushnavError *error) {
    for (int i = 0; snapshot && i < snapshot->n_agents; i++)
        if (snapshot->agents[i].spec.id == id) return &snapshot->agents[i];
    if (bn_api_check_given("the world", snapshot, error))
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the world has no agent %u", (unsigned)id);
    return NULL;
}

static bool switch_ground(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier, int threads,
                          GError **error) {
    if (earlier && earlier->plain == snapshot->plain && earlier->switched)
        snapshot->switched = bn_ground_ref(earlier->switched);
    g_autoptr(BnGround) ground =
        bn_ground_switched(snapshot->plain, snapshot->switched, snapshot->switches, threads, error);
    snapshot->ground = ground;
    if (!ground || ground == snapshot->plain) return ground != NULL;
    bn_ground_unref(snapshot->switched);
    snapshot->switched = g_steal_pointer(&ground);
    return true;
}

/* A new reference to the router that has the agent's disabled links left out. */
static BnRouter *router_for(const BnWorldSnapshot *snapshot, BnReadyAgent *agent,
                            const BnReadyAgent *before, GError **error) {
    BnRouter *whole = bn_lazy_router_get(
        snapshot->ground == snapshot->plain ? agent->plain : agent->switched, error);
    if (!whole) return NULL;
    const BnGround *variant = bn_router_ground(whole);
    g_autoptr(GArray) flags = g_array_new(FALSE, TRUE, sizeof(bool));
    bool *off = (bool *)g_array_set_size(flags, (guint)bn_ground_n_entity_links(variant))->data;
    bool any_off = false;
    for (int i = 0; i < bn_ground_n_entity_links(variant); i++) {
        BnSwitch state =
            bn_switch_of(snapshot->switches, bn_ground_entity_link(variant, i)->fixture);
        any_off |= off[i] = state.is_off || state.is_closed;
    }
    if (!any_off) return bn_router_ref(whole);
    agent->links_off = bn_checksum(off, (size_t)bn_ground_n_entity_links(variant));
    if (before->router && bn_router_derives_from(before->router, whole) &&
        before->links_off == agent->links_off)
        return bn_router_ref(before->router);
    return bn_router_without(whole, off, error);
}

static bool add_agent(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                      const BnAgentSpec *spec, GError **error) {
    static const BnReadyAgent none;
    const BnReadyAgent *before = bn_snapshot_agent(earlier, spec->id, NULL);
    if (!before) before = &none;
    BnReadyAgent *agent = &snapshot->agents[snapshot->n_agents++];
    *agent = (BnReadyAgent){.spec = *spec,
                            .plain = lazy_for(snapshot->plain, spec, before->plain),
                            .switched = lazy_for(snapshot->switched, spec, before->switched)};
    agent->router = router_for(snapshot, agent, before, error);
    /* The first query context makes the visibility graph's nodes. Take one now, so that no query
     * has to wait for that. */
    return agent->router && bn_router_prepare(agent->router, error);
}

static bool is_up_to_date(const BnWorldSnapshot *snapshot, BnSnapshotInputs inputs) {
    if (snapshot->plain != inputs.plain || snapshot->n_agents != (int)inputs.agents->len ||
        !bn_switches_equal(snapshot->switches, inputs.switches))
        return false;
    for (int i = 0; i < snapshot->n_agents; i++)
        if (snapshot->agents[i].spec.id != g_array_index(inputs.agents, BnAgentSpec, i).id)
            return false;
    return true;
}

BnWorldSnapshot *bn_snapshot_new(BnWorldSnapshot *earlier, BnSnapshotInputs inputs,
                                 GError **error) {
    if (earlier && is_up_to_date(earlier, inputs)) return bn_snapshot_ref(earlier);
    g_autoptr(BnWorldSnapshot) snapshot = g_atomic_rc_box_new(BnWorldSnapshot);
    *snapshot = (BnWorldSnapshot){.revision = earlier ? earlier->revision + 1 : 0,
                                  .plain = bn_ground_ref(inputs.plain),
                                  .switches = bn_switches_ref(inputs.switches),
                                  .agents = g_new(BnReadyAgent, inputs.agents->len)};
    if (!bn_ground_finish(inputs.plain, error) ||
        !switch_ground(snapshot, earlier, inputs.threads, error))
        return NULL;
    for (guint i = 0; i < inputs.agents->len; i++)
        if (!add_agent(snapshot, earlier, &g_array_index(inputs.agents, BnAgentSpec, i), error))
            return NULL;
    return g_steal_pointer(&snapshot);
}
