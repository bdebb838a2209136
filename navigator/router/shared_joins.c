/* Keeps a join table for each combination of clip variant, step and crack width that recurs. */
#include "navigator/router/shared_joins.h"

#include "navigator/ground/storage.h"
#include "navigator/router/router_private.h"

struct BnSharedJoins {
    BN_LIST(BnJoinTable) tables;
    BnArena arena;
};

static BnJoinTable empty_table_for(const BnGround *ground, const BnProfile *profile) {
    const BnGround *variant = bn_ground_for(ground, profile->passes_clip);
    return (BnJoinTable){&variant->space, bn_agent_max_gap(profile, variant->summary.rules.max_gap),
                         profile->step, NULL};
}

static bool are_alike(BnJoinTable a, BnJoinTable b) {
    return a.space == b.space && a.max_gap == b.max_gap && a.step == b.step;
}

const BnJoinTable *bn_shared_joins_for(const BnSharedJoins *joins, const BnGround *ground,
                                       const BnProfile *profile) {
    BnJoinTable wanted = empty_table_for(ground, profile);
    for (int i = 0; i < joins->tables.count; i++)
        if (are_alike(joins->tables.at[i], wanted)) return &joins->tables.at[i];
    return NULL;
}

typedef struct Build {
    BnSharedJoins *joins;
    const BnGround *ground;
    const BnProfile *profiles;
    int n_profiles;
    BnParallel parallel;
} Build;

static void make_tables(void *context, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    Build *build = context;
    const BnProfile *end = build->profiles + build->n_profiles;
    for (const BnProfile *own = build->profiles; own < end; own++) {
        BnJoinTable table = empty_table_for(build->ground, own);
        const BnProfile *other = own + 1;
        while (other < end && !are_alike(table, empty_table_for(build->ground, other))) other++;
        if (other == end || bn_shared_joins_for(build->joins, build->ground, own)) continue;
        bn_join_table_build(&table, bn_ground_for(build->ground, own->passes_clip)->inside,
                            &build->parallel, arena);
        BN_PUSH(arena, build->joins->tables, table);
    }
}

BnSharedJoins *bn_shared_joins_new(const BnGround *ground, const BnProfile *profiles,
                                   int n_profiles, const BnRouterOptions *options, GError **error) {
    g_autoptr(BnSharedJoins) joins = g_new0(BnSharedJoins, 1);
    Build build = {joins, ground, profiles, n_profiles, .parallel = {0}};
    return bn_run_router_task(make_tables, &build, &joins->arena, &build.parallel, options->threads,
                              options->cancel, error)
               ? g_steal_pointer(&joins)
               : NULL;
}

void bn_shared_joins_free(BnSharedJoins *joins) {
    if (joins) bn_arena_free(&joins->arena);
    g_free(joins);
}
