/* The calls that add and remove agents while a world runs. */
#include "library/filters.h"
#include "library/world.h"

/* An X macro of the members that BrushnavProfile and BnProfile share, with their ranges. */
#define LENGTH 0, BN_MAX_COORDINATE
#define SIZE BN_TOL_LIMIT, BN_MAX_COORDINATE
#define COST 0.01, 1000
#define EACH_NUMBER(DO)                                                                            \
    DO(width, SIZE)                                                                                \
    DO(height, SIZE)                                                                               \
    DO(max_slope, 0, 90)                                                                           \
    DO(step, LENGTH)                                                                               \
    DO(crouch_height, LENGTH)                                                                      \
    DO(crouch_cost, COST)                                                                          \
    DO(wade_share, 0, 1000)                                                                        \
    DO(wade_cost, COST)                                                                            \
    DO(swim, 0, 1)                                                                                 \
    DO(swim_cost, COST)                                                                            \
    DO(climb_out, LENGTH)                                                                          \
    DO(drop, LENGTH)                                                                               \
    DO(jump_height, LENGTH)                                                                        \
    DO(jump_distance, LENGTH)                                                                      \
    DO(ledge_reach, LENGTH)                                                                        \
    DO(ledge_margin, 0, 1)                                                                         \
    DO(links, 0, BN_USES_ALL)                                                                      \
    DO(quick_routes, 0, 1)                                                                         \
    DO(passes_clip, 0, BN_N_CLIP_SETS - 1)
#define COPY(member, ...) .member = from->member,
#define CHECK(member, ...) bn_api_check_range(#member, profile->member, __VA_ARGS__, error) &&

static BrushnavProfile default_profile(void) {
    const BnProfile *from = &BN_PROFILE_DEFAULT;
    return (BrushnavProfile){.link_cost = BN_ROUTER_OPTIONS_DEFAULT.link_cost, EACH_NUMBER(COPY)};
}

void brushnav_profile_init(BrushnavProfile *profile, size_t size) {
    BrushnavProfile own = default_profile();
    bn_sized_fill(profile, size, &own, sizeof own);
}

static bool check_profile(const BrushnavProfile *profile, BrushnavError *error) {
    return EACH_NUMBER(CHECK) CHECK(shape, 0, BRUSHNAV_SHAPE_BOX)
        CHECK(counts_as, 0, BRUSHNAV_COUNTS_AS_MONSTER) CHECK(link_cost, LENGTH) CHECK(
            max_route_length, 0, INFINITY) CHECK(max_search_nodes, 0, INFINITY)
            bn_api_check_range("crouch_height", profile->crouch_height, 0, profile->height, error);
}

static bool is_closing(void *world) {
    return ((BrushnavWorld *)world)->is_closing;
}

static BnAgentSpec spec_of(BrushnavWorld *world, const BrushnavProfile *from) {
    return (BnAgentSpec){.profile = {.shape = (BnShape)from->shape,
                                     .counts_as = (BnCountsAs)from->counts_as,
                                     EACH_NUMBER(COPY)},
                         .options = {.link_cost = from->link_cost,
                                     .threads = world->options.threads,
                                     .cancel = {is_closing, world},
                                     .max_search_nodes = from->max_search_nodes,
                                     .max_route_length = from->max_route_length}};
}

static bool check_clip(BrushnavWorld *world, unsigned passes_clip, BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    g_autoptr(GError) cause = NULL;
    bool is_variant = bn_ground_for(snapshot->plain, passes_clip) != snapshot->plain;
    if (is_variant && !bn_ground_unpack_variants(snapshot->plain, &cause))
        return bn_api_propagate_error(error, cause);
    return bn_ground_suits(snapshot->plain, passes_clip) ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                       "the ground was built for no agent that passes the clip that this one does; "
                       "build it again with such a profile");
}

BrushnavAgent brushnav_add_agent(BrushnavWorld *world, const BrushnavProfile *profile,
                                 BrushnavError *error) {
    BrushnavProfile own = default_profile();
    if (!bn_api_check_given("the world", world, error) ||
        !bn_sized_copy_in(BN_SIZED(BrushnavProfile, table_bytes), &own, profile, error) ||
        !check_profile(&own, error) || !check_clip(world, own.passes_clip, error))
        return 0;
    BnAgentSpec spec = spec_of(world, &own);
    g_mutex_lock(&world->lock);
    spec.id = ++world->last_agent;
    g_array_append_val(world->agents, spec);
    g_mutex_unlock(&world->lock);
    g_autoptr(GError) cause = NULL;
    if (bn_navigator_await_round(world->navigator, &cause)) return spec.id;
    bn_api_propagate_error(error, cause);
    brushnav_remove_agent(world, spec.id);
    return 0;
}

void brushnav_remove_agent(BrushnavWorld *world, BrushnavAgent agent) {
    g_mutex_lock(&world->lock);
    for (guint i = 0; i < world->agents->len; i++)
        if (g_array_index(world->agents, BnAgentSpec, i).id == agent)
            g_array_remove_index(world->agents, i);
    g_mutex_unlock(&world->lock);
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    bn_filters_remove(snapshot->filters, agent);
    bn_navigator_request_round(world->navigator);
}

bool brushnav_study(BrushnavWorld *world, BrushnavAgent agent, uint64_t max_bytes G_GNUC_UNUSED,
                    BrushnavError *error) {
    g_autoptr(BnWorldSnapshot) snapshot = bn_world_snapshot(world);
    return bn_snapshot_agent(snapshot, agent, error) != NULL;
}
