/* Lists a map's goals, and drops them to the floor as the game would. */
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

const char *bn_goal_kind_name(BnGoalKind kind) {
    static const char *const names[] = {"item", "monster", "exit"};
    return names[kind];
}
