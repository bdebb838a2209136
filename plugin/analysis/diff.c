/* Runs the parts of a diff, matches the two versions' goals by class and distance, and describes
 * each change in words. */
#include "plugin/analysis/diff_private.h"
#include "plugin/analysis/reach.h"
#include "plugin/report/wording.h"

static BnDiffSide no_changes(void) {
    return (BnDiffSide){.pieces = g_array_new(FALSE, FALSE, sizeof(BnChangedPiece)),
                        .places = g_array_new(FALSE, FALSE, sizeof(BnChangedPlace)),
                        .connections = g_array_new(FALSE, FALSE, sizeof(BnChangedConnection)),
                        .goals = g_array_new(FALSE, FALSE, sizeof(BnChangedGoal))};
}

/* Finds the nearest unmatched goal of the same class within `radius`, and marks it as matched. NULL
 * if there is none. */
static const BnGoal *match(const BnGoal *goal, const BnReachReport *among, double radius,
                           bool *matched) {
    int best = -1;
    for (int i = 0; i < among->n_goals; i++) {
        const BnGoal *other = &among->goals[i];
        double distance = bn_length3(bn_sub3(other->at, goal->at));
        if (matched[i] || distance > radius ||
            !g_str_equal(other->entity->classname, goal->entity->classname))
            continue;
        best = i;
        radius = distance;
    }
    if (best < 0) return NULL;
    matched[best] = true;
    return &among->goals[best];
}

/* Entities have no ids in a file, so goals are matched by class and position: first those that
 * stayed put, then those that moved. */
static void compare_goals(BnDiff *diff, const BnReachReport *before, const BnReachReport *after) {
    bool *matched = g_new0(bool, before->n_goals);
    const BnGoal **earlier = g_new(const BnGoal *, after->n_goals);
    for (int i = 0; i < after->n_goals; i++)
        earlier[i] = match(&after->goals[i], before, BN_TOL_LIMIT, matched);
    for (int i = 0; i < after->n_goals; i++) {
        const BnGoal *now = &after->goals[i];
        const BnGoal *then = earlier[i] ? earlier[i] : match(now, before, INFINITY, matched);
        if (!then || then->reachable == now->reachable) continue;
        BnChangedGoal change = {now->entity, now->at,
                                now->reachable ? then->blocker : now->blocker};
        g_array_append_val(now->reachable ? diff->gained.goals : diff->lost.goals, change);
    }
    g_free(earlier);
    g_free(matched);
}

static bool diff_goals(BnDiff *diff, const BnMapVersion *before, BnRouter *earlier,
                       const BnMapVersion *after, BnRouter *later, GError **error) {
    BnVec3 old_start, new_start;
    if (!bn_find_start(before->map, before->game, &old_start) ||
        !bn_find_start(after->map, after->game, &new_start))
        return true;
    g_autoptr(BnReachReport) then =
        bn_reach_report_new(before->map, before->game, earlier, old_start, error);
    g_autoptr(BnReachReport) now =
        then ? bn_reach_report_new(after->map, after->game, later, new_start, error) : NULL;
    if (now) compare_goals(diff, then, now);
    return now != NULL;
}

BnDiff *bn_diff_new(const BnMapVersion *before, const BnMapVersion *after, const BnProfile *profile,
                    const BnRouterOptions *options, GError **error) {
    g_autoptr(BnRouter) earlier = bn_router_new(before->ground, profile, options, error);
    g_autoptr(BnRouter) later =
        earlier ? bn_router_new(after->ground, profile, options, error) : NULL;
    if (!later) return NULL;
    g_autoptr(BnDiff) diff = g_new(BnDiff, 1);
    *diff = (BnDiff){no_changes(), no_changes()};
    if (!bn_diff_ground(diff, before->ground, after->ground, profile, error) ||
        !bn_diff_connections(diff, earlier, later, error) ||
        !diff_goals(diff, before, earlier, after, later, error))
        return NULL;
    return g_steal_pointer(&diff);
}

static void clear_changes(BnDiffSide *changes) {
    g_array_unref(changes->pieces);
    g_array_unref(changes->places);
    g_array_unref(changes->connections);
    g_array_unref(changes->goals);
}

void bn_diff_free(BnDiff *diff) {
    clear_changes(&diff->gained);
    clear_changes(&diff->lost);
    g_free(diff);
}

static bool has_changes(const BnDiffSide *changes) {
    return changes->pieces->len || changes->connections->len || changes->goals->len;
}

bool bn_diff_is_empty(const BnDiff *diff) {
    return !has_changes(&diff->gained) && !has_changes(&diff->lost);
}

char *bn_changed_place_text(const BnChangedPlace *place, bool gained) {
    g_autofree char *at = bn_point_text(place->at);
    return g_strdup_printf("%s %s square units of ground at %s", gained ? "gained" : "lost",
                           bn_number_text(place->area).text, at);
}

static char *change_text(const char *what, bool gained, const BnBlocker *blocker,
                         const char *agent) {
    g_autofree char *why = bn_placed_blocker_text(blocker, agent);
    return gained ? g_strconcat("gained ", what, NULL)
                  : g_strconcat("lost ", what, ": ", why, NULL);
}

char *bn_changed_connection_text(const BnChangedConnection *connection, bool gained,
                                 const char *agent) {
    g_autofree char *from = bn_point_text(connection->from), *to = bn_point_text(connection->to);
    g_autofree char *what = g_strdup_printf("the way from %s to %s", from, to);
    return change_text(what, gained, &connection->blocker, agent);
}

char *bn_changed_goal_text(const BnChangedGoal *goal, bool gained, const char *agent) {
    g_autofree char *name = bn_text_to_utf8(goal->entity->classname), *at = bn_point_text(goal->at);
    g_autofree char *what = g_strdup_printf("the way to %s at %s", name, at);
    return change_text(what, gained, &goal->blocker, agent);
}
