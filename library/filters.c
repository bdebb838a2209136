/* A round makes each filter's router with its snapshot. A new filter does not wait for one: it is
 * added to the snapshots that are in use, to a list that only grows and is read with no lock. */
#include "library/filters.h"

#include "library/world.h"

#define MIN_COST 0.1
#define MAX_COST 1000

typedef struct Filter {
    BrushnavAgent id, base;
    GArray *rules; /* BnRule; never changes */
} Filter;

struct BnFilters {
    GMutex lock; /* also guards additions to each snapshot's list */
    GArray *all; /* Filter, by id */
};

struct BnReadyFilter {
    BnReadyAgent agent;
    BnReadyFilter *next;
};

static void clear_filter(Filter *filter) {
    if (filter->rules) g_array_unref(filter->rules);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, clear_filter)

static void clear_listed_filter(void *filter) {
    clear_filter(filter);
}

BnFilters *bn_filters_new(void) {
    BnFilters *filters = g_atomic_rc_box_new0(BnFilters);
    g_mutex_init(&filters->lock);
    filters->all = g_array_new(FALSE, FALSE, sizeof(Filter));
    g_array_set_clear_func(filters->all, clear_listed_filter);
    return filters;
}

BnFilters *bn_filters_ref(BnFilters *filters) {
    return g_atomic_rc_box_acquire(filters);
}

static void clear_filters(void *data) {
    BnFilters *filters = data;
    g_array_unref(filters->all);
    g_mutex_clear(&filters->lock);
}

void bn_filters_unref(BnFilters *filters) {
    g_atomic_rc_box_release_full(filters, clear_filters);
}

void bn_filters_remove(BnFilters *filters, BrushnavAgent id) {
    g_mutex_lock(&filters->lock);
    for (guint i = filters->all->len; i--;) {
        const Filter *own = &g_array_index(filters->all, Filter, i);
        if (own->id == id || own->base == id) g_array_remove_index(filters->all, i);
    }
    g_mutex_unlock(&filters->lock);
}

/* A copy of the first whose id is from `low` to `high`, or all 0. */
static Filter first_between(BnFilters *filters, BrushnavAgent low, BrushnavAgent high) {
    Filter found = {0};
    g_mutex_lock(&filters->lock);
    for (guint i = 0; i < filters->all->len && !found.id; i++) {
        const Filter *own = &g_array_index(filters->all, Filter, i);
        if (own->id >= low && own->id <= high)
            found = (Filter){own->id, own->base, g_array_ref(own->rules)};
    }
    g_mutex_unlock(&filters->lock);
    return found;
}

/* ---- In snapshots ---- */

static const BnReadyAgent *ready_filter(const BnWorldSnapshot *snapshot, BrushnavAgent id) {
    const BnReadyFilter *own = snapshot ? snapshot->ready_filters : NULL;
    while (own && own->agent.spec.id != id) own = own->next;
    return own ? &own->agent : NULL;
}

bool bn_snapshot_has_removed_filter(const BnWorldSnapshot *snapshot) {
    for (const BnReadyFilter *own = snapshot->ready_filters; own; own = own->next) {
        g_auto(Filter) filter =
            first_between(snapshot->filters, own->agent.spec.id, own->agent.spec.id);
        if (!filter.id) return true;
    }
    return false;
}

static void free_ready(BnReadyFilter *ready) {
    bn_ready_agent_clear(&ready->agent);
    g_free(ready);
}

void bn_snapshot_clear_filters(BnWorldSnapshot *snapshot) {
    for (BnReadyFilter *own = snapshot->ready_filters, *next; own; own = next) {
        next = own->next;
        free_ready(own);
    }
    bn_filters_unref(snapshot->filters);
}

/* Takes `ready`. Another thread may have added the same filter meanwhile. */
static const BnReadyAgent *add_ready(BnWorldSnapshot *snapshot, BnReadyFilter *ready) {
    g_mutex_lock(&snapshot->filters->lock);
    const BnReadyAgent *known = ready_filter(snapshot, ready->agent.spec.id);
    if (!known) {
        ready->next = snapshot->ready_filters;
        snapshot->ready_filters = ready;
    }
    g_mutex_unlock(&snapshot->filters->lock);
    if (!known) return &ready->agent;
    free_ready(ready);
    return known;
}

/* NULL with no error if the snapshot lacks its agent. */
static const BnReadyAgent *make_ready(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                                      const Filter *filter, GError **error) {
    const BnReadyAgent *base = bn_snapshot_plain_agent(snapshot, filter->base);
    if (!base) return NULL;
    BnReadyFilter *ready = g_new0(BnReadyFilter, 1);
    ready->agent = (BnReadyAgent){
        .spec = base->spec,
        .plain = bn_router_ref(base->plain),
        .switches = bn_switches_with_rules(snapshot->switches, (const BnRule *)filter->rules->data,
                                           (int)filter->rules->len)};
    ready->agent.spec.id = filter->id;
    if (bn_ready_agent_switch(&ready->agent, ready_filter(earlier, filter->id), error))
        return add_ready(snapshot, ready);
    free_ready(ready);
    return NULL;
}

bool bn_snapshot_add_filters(BnWorldSnapshot *snapshot, const BnWorldSnapshot *earlier,
                             GError **error) {
    for (BrushnavAgent last = 0;;) {
        g_auto(Filter) filter = first_between(snapshot->filters, last + 1, UINT32_MAX);
        if (!filter.id) return true;
        last = filter.id;
        if (bn_snapshot_plain_agent(snapshot, filter.base) &&
            !make_ready(snapshot, earlier, &filter, error))
            return false;
    }
}

const BnReadyAgent *bn_snapshot_filter(const BnWorldSnapshot *snapshot, BrushnavAgent id,
                                       GError **error) {
    const BnReadyAgent *ready = ready_filter(snapshot, id);
    if (ready) return ready;
    g_auto(Filter) filter = first_between(snapshot->filters, id, id);
    return filter.id ? make_ready((BnWorldSnapshot *)snapshot, NULL, &filter, error) : NULL;
}

/* ---- The call ---- */

static bool check_rule(const BrushnavRule *rule, int index, BrushnavError *error) {
    const char *fault = NULL;
    bool is_of_links = rule->on == BRUSHNAV_RULE_LINK_KIND;
    if ((unsigned)rule->on > BRUSHNAV_RULE_SWIM)
        fault = "`on` is unknown";
    else if (rule->on == BRUSHNAV_RULE_FIXTURE && !rule->which)
        fault = "`which` must be a fixture's id, and not 0";
    else if (is_of_links &&
             (rule->which < BRUSHNAV_LINK_DROP || rule->which > BRUSHNAV_LINK_CUSTOM))
        fault = "`which` must be a kind of link";
    else if (rule->opens && rule->on != BRUSHNAV_RULE_FIXTURE)
        fault = "only a fixture can be opened";
    else if (rule->cost != 0 && rule->cost != INFINITY &&
             !(rule->cost >= (is_of_links ? 1 : MIN_COST) && rule->cost <= MAX_COST))
        fault = is_of_links ? "`cost` must be from 1 to 1000, INFINITY or 0"
                            : "`cost` must be from 0.1 to 1000, INFINITY or 0";
    return !fault || bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "rule %d: %s", index, fault);
}

_Static_assert((int)BRUSHNAV_RULE_SWIM == (int)BN_RULE_SWIM, "the subjects are in one order");

static BnRule rule_in(const BrushnavRule *rule) {
    BnRule own = {(BnRuleSubject)rule->on, 0, rule->cost == 0 ? 1 : rule->cost, rule->opens};
    if (rule->on == BRUSHNAV_RULE_FIXTURE) own.which = rule->which;
    if (rule->on == BRUSHNAV_RULE_LINK_KIND) own.which = rule->which - BRUSHNAV_LINK_DROP;
    return own;
}

/* Takes `rules`. Gives 0 if the agent has been removed. */
static BrushnavAgent add_filter(BrushnavWorld *world, BnFilters *filters, BrushnavAgent base,
                                GArray *rules) {
    Filter filter = {0, base, rules};
    g_mutex_lock(&world->lock);
    for (guint i = 0; i < world->agents->len; i++)
        if (g_array_index(world->agents, BnAgentSpec, i).id == base)
            filter.id = ++world->last_agent;
    g_mutex_lock(&filters->lock);
    if (filter.id) g_array_append_val(filters->all, filter);
    g_mutex_unlock(&filters->lock);
    g_mutex_unlock(&world->lock);
    if (!filter.id) clear_filter(&filter);
    return filter.id;
}

BrushnavAgent brushnav_add_filter(BrushnavWorld *world, BrushnavAgent agent,
                                  const BrushnavRule *rules, int n_rules, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    if (!bn_snapshot_agent(snapshot, agent, error) ||
        !bn_api_check_range("n_rules", n_rules, 0, INT_MAX, error) ||
        (n_rules && !bn_api_check_given("the rules", rules, error)))
        return 0;
    for (int i = 0; i < n_rules; i++)
        if (!check_rule(&rules[i], i, error)) return 0;
    g_auto(Filter) parent = first_between(snapshot->filters, agent, agent);
    GArray *all =
        parent.id ? g_array_copy(parent.rules) : g_array_new(FALSE, FALSE, sizeof(BnRule));
    for (int i = 0; i < n_rules; i++) {
        BnRule rule = rule_in(&rules[i]);
        g_array_append_val(all, rule);
    }
    BrushnavAgent id = add_filter(world, snapshot->filters, parent.id ? parent.base : agent, all);
    if (!id) {
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the world has no agent %u", (unsigned)agent);
        return 0;
    }
    if (bn_snapshot_agent(snapshot, id, error)) return id;
    bn_filters_remove(snapshot->filters, id);
    return 0;
}
