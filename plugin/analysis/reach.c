/* Lists a map's goals, drops them to the floor as the game would, and tests each one's box against
 * the part of the navmesh that is reachable from the start. */
#include "plugin/analysis/reach.h"

#include "map/game/bounds.h"
#include "plugin/analysis/spawn.h"

static const BnEntity *first_with_part(const BnMap *map, const BnGame *game, BnPart part) {
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        if (entity->has_origin && !entity->omitted && bn_game_part(game, entity) == part)
            return entity;
    return NULL;
}

const BnEntity *bn_find_start(const BnMap *map, const BnGame *game, BnVec3 *feet) {
    const BnEntity *start = first_with_part(map, game, BN_PART_START);
    if (!start) start = first_with_part(map, game, BN_PART_SPARE_START);
    if (start) *feet = bn_add3(start->origin, (BnVec3){0, 0, bn_game_box(game, start).low.z});
    return start;
}

static bool find_kind(BnPart part, BnGoalKind *kind) {
    switch (part) {
    case BN_PART_ITEM:
    case BN_PART_FLOATING_ITEM: *kind = BN_GOAL_ITEM; return true;
    case BN_PART_MONSTER:
    case BN_PART_FLOATING_MONSTER: *kind = BN_GOAL_MONSTER; return true;
    case BN_PART_EXIT: *kind = BN_GOAL_EXIT; return true;
    default: return false;
    }
}

BnGoals bn_find_goals(const BnMap *map, const BnGame *game, const BnTextures *textures,
                      const BnRouter *router, BnArena *arena) {
    BnGoals goals = {0};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnGoal goal = {.entity = entity, .at = entity->origin, .box = BN_BOX_EMPTY};
        if (entity->omitted || !find_kind(bn_game_part(game, entity), &goal.kind)) continue;
        if (entity->n_brushes) {
            goal.box = bn_entity_bounds(entity, textures);
            goal.at = bn_box_centre(goal.box);
        } else if (entity->has_origin) {
            goal.box = bn_pickup_box(game, entity, bn_find_spawn(game, entity, router, arena).box);
        }
        if (!bn_box_is_empty(goal.box)) BN_PUSH(arena, goals, goal);
    }
    return goals;
}

static BnReach *find_reachable(BnRouter *router, BnVec3 from, const BnReachReport *report,
                               GError **error) {
    g_autoptr(GArray) exits = g_array_new(FALSE, FALSE, sizeof(BnBox));
    for (int i = 0; i < report->n_goals; i++)
        if (report->goals[i].kind == BN_GOAL_EXIT) g_array_append_val(exits, report->goals[i].box);
    return bn_router_reach(router, from, (void *)exits->data, (int)exits->len, error);
}

BnReachReport *bn_reach_report_new(const BnMap *map, const BnGame *game, BnRouter *router,
                                   BnVec3 from, GError **error) {
    BnReachReport *report = g_new0(BnReachReport, 1);
    g_autofree BnTextures *textures = bn_game_textures(game, map);
    BnArena arena = {0};
    BnGoals goals = bn_find_goals(map, game, textures, router, &arena);
    report->n_goals = goals.count;
    report->goals = g_memdup2(goals.at, sizeof *goals.at * (size_t)goals.count);
    bn_arena_free(&arena);
    report->reach = find_reachable(router, from, report, error);
    if (!report->reach) {
        bn_reach_report_free(report);
        return NULL;
    }
    for (int i = 0; i < report->n_goals; i++) {
        BnGoal *goal = &report->goals[i];
        if (!bn_reach_touches(report->reach, goal->box, &goal->reachable, &goal->blocker, error)) {
            bn_reach_report_free(report);
            return NULL;
        }
        report->n_reachable += goal->reachable;
    }
    return report;
}

void bn_reach_report_free(BnReachReport *report) {
    g_clear_pointer(&report->reach, bn_reach_free);
    g_free(report->goals);
    g_free(report);
}

BnGoalTally bn_reach_tally(const BnReachReport *report, BnGoalKind kind) {
    BnGoalTally tally = {0};
    for (int i = 0; i < report->n_goals; i++) {
        tally.all += report->goals[i].kind == kind;
        tally.reached += report->goals[i].kind == kind && report->goals[i].reachable;
    }
    return tally;
}

const char *bn_goal_kind_name(BnGoalKind kind) {
    static const char *const names[] = {"item", "monster", "exit"};
    return names[kind];
}
