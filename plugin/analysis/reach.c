/* Lists a map's goals, drops them to the floor as the game would, and tests each one's box against
 * the part of the navmesh that is reachable from the start. */
#include "plugin/analysis/reach.h"

#include "map/game/bounds.h"
#include "plugin/entities/fall.h"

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

static BnBox moved(BnBox box, BnVec3 offset) {
    return (BnBox){bn_add3(box.low, offset), bn_add3(box.high, offset)};
}

/* Drops a box onto the highest ground under it. It looks down from half the box's height, since a
 * box may be placed a little into its floor. */
static BnBox dropped_to_floor(BnBox box, const BnGround *ground, double max_fall) {
    static const double fractions[] = {0.01, 0.5, 0.99};
    enum { N_FRACTIONS = G_N_ELEMENTS(fractions) };
    double highest = -INFINITY;
    for (int i = 0; i < N_FRACTIONS * N_FRACTIONS; i++) {
        BnVec2 at = {bn_mix(box.low.x, box.high.x, fractions[i % N_FRACTIONS]),
                     bn_mix(box.low.y, box.high.y, fractions[i / N_FRACTIONS])};
        highest =
            bn_max(highest, bn_ground_height_under(ground, bn_with_z(at, bn_box_centre(box).z)));
    }
    double fall = box.low.z - highest;
    return fall > 0 && fall <= max_fall ? moved(box, (BnVec3){0, 0, -fall}) : box;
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

static GArray *find_goals(const BnMap *map, const BnGame *game, const BnGround *ground) {
    GArray *goals = g_array_new(FALSE, FALSE, sizeof(BnGoal));
    g_autofree BnTextures *textures = bn_game_textures(game, map);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        BnPart part = bn_game_part(game, entity);
        BnGoal goal = {.entity = entity, .at = entity->origin, .box = BN_BOX_EMPTY};
        if (entity->omitted || !find_kind(part, &goal.kind)) continue;
        if (entity->n_brushes) {
            goal.box = bn_entity_bounds(entity, textures);
            goal.at = bn_box_centre(goal.box);
        } else if (entity->has_origin) {
            goal.box = moved(bn_game_box(game, entity), entity->origin);
            double max_fall;
            bn_max_fall(game, entity, &max_fall); /* gathering has warned of a bad one */
            if (part == BN_PART_ITEM || part == BN_PART_MONSTER)
                goal.box = dropped_to_floor(goal.box, ground, max_fall);
        }
        if (!bn_box_is_empty(goal.box)) g_array_append_val(goals, goal);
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
    GArray *goals = find_goals(map, game, bn_router_ground(router));
    report->n_goals = (int)goals->len;
    report->goals = (void *)g_array_free(goals, FALSE);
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
