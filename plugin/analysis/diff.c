/* Runs the parts of a diff, and describes each change in words. */
#include "plugin/analysis/diff_private.h"
#include "plugin/report/wording.h"

static BnDiffSide no_changes(void) {
    return (BnDiffSide){.pieces = g_array_new(FALSE, FALSE, sizeof(BnChangedPiece)),
                        .places = g_array_new(FALSE, FALSE, sizeof(BnChangedPlace)),
                        .connections = g_array_new(FALSE, FALSE, sizeof(BnChangedConnection)),
                        .goals = g_array_new(FALSE, FALSE, sizeof(BnChangedGoal))};
}

BnDiff *bn_diff_empty_new(void) {
    return g_memdup2(&(BnDiff){no_changes(), no_changes()}, sizeof(BnDiff));
}

BnDiff *bn_diff_new(BnGround *before, BnGround *after, const BnProfile *profile,
                    const BnRouterOptions *options, GError **error) {
    g_autoptr(BnRouter) earlier = bn_router_new(before, profile, options, error);
    g_autoptr(BnRouter) later = earlier ? bn_router_new(after, profile, options, error) : NULL;
    if (!later) return NULL;
    g_autoptr(BnDiff) diff = bn_diff_empty_new();
    if (!bn_diff_ground(diff, before, after, profile, error) ||
        !bn_diff_connections(diff, earlier, later, error))
        return NULL;
    return g_steal_pointer(&diff);
}

static void clear_changes(BnDiffSide *changes) {
    g_array_unref(changes->pieces);
    g_array_unref(changes->places);
    g_array_unref(changes->connections);
    g_array_unref(changes->goals);
    g_free(changes->finish.cause);
    g_free(changes->finish.text);
}

void bn_diff_free(BnDiff *diff) {
    clear_changes(&diff->gained);
    clear_changes(&diff->lost);
    g_free(diff);
}

static bool has_changes(const BnDiffSide *changes) {
    return changes->pieces->len || changes->connections->len || changes->goals->len ||
           changes->finish.variants;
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
