/* Gives each round of a relaxed run the ground that it adds, and names the events that opened it.
 */
#include "play/questions/stages.h"

#include "play/questions/banding.h"
#include "play/search/relaxed.h"

/* How many events a label names. */
enum { MAX_NAMED = 2 };

/* A node whose solids or devices an event has changed. */
typedef struct Change {
    int event, node;
} Change;

typedef struct Stager {
    const BnPlayer *player;
    BnBanding banding;
    const BnVariable *state;
    BN_LIST(Change) changes; /* since the last band */
    bool has_new_body;       /* likewise */
} Stager;

/* Slime counts only where the level cannot be finished without it. */
static BnRelaxedRun run_level(BnPlayer *player) {
    player->effort = BN_EFFORT_AIDED;
    BnRelaxedRun run = bn_run_relaxed(player, player->first_state, player->start, true);
    player->effort = BN_EFFORT_PRICED;
    if (run.is_won || !bn_effort_matters(player)) return run;
    BnRelaxedRun priced = bn_run_relaxed(player, player->first_state, player->start, true);
    return priced.is_won ? priced : run;
}

static void note_changes(Stager *stager, int event) {
    const BnLevel *level = stager->player->level;
    const BnVariable *after = bn_state_after(level, stager->state, event, BN_RELAXED, NULL);
    for (int i = 0; i < level->nodes.count; i++)
        if (after[i].flags != stager->state[i].flags &&
            (bn_node_has_shape(&level->nodes.at[i]) || level->nodes.at[i].body.count))
            BN_PUSH(&level->context->arena, stager->changes, (Change){event, i});
    stager->state = after;
}

/* Returns its area. */
static double add_ground(BnBanding *banding, const BnStage *stage) {
    const BnView *view = stage->view;
    int first = banding->bands.pieces.count;
    for (int i = 0; i < view->navmesh->agent->space->n_cells; i++) {
        BnUsableCell cell;
        if (bn_usable_cell(view, i, &cell) &&
            bn_is_ahead(view, stage->from,
                        bn_cell_location(view, &cell, bn_polygon_centre(cell.shape))))
            bn_add_new_ground(banding, cell.shape, cell.floor);
    }
    double area = 0;
    for (int i = first; i < banding->bands.pieces.count; i++)
        area += bn_polygon_area(banding->bands.pieces.at[i].shape);
    return area;
}

/* Whether the node lies at the ground that is being added. A device or a pickup acts from afar. */
static bool may_have_opened(const Stager *stager, const BnLogicNode *node) {
    if (node->behaviour == BN_BEHAVIOUR_DEVICE) return true;
    if (node->body.count) return stager->has_new_body;
    const BnBanding *banding = &stager->banding;
    BnBox near = bn_box_grown(node->swept, stager->player->context->input.agent->profile.width);
    for (int i = banding->index.count; i < banding->rects.count; i++) {
        const BnBandPiece *piece = &banding->bands.pieces.at[i];
        BnRange heights = bn_polygon_range(piece->shape, piece->floor);
        if (bn_boxes_meet(near, (BnBox){bn_with_z(banding->rects.at[i].low, heights.low),
                                        bn_with_z(banding->rects.at[i].high, heights.high)}))
            return true;
    }
    return false;
}

enum { N_RANKS = 3 };

/* A mapper knows a level best by its locked doors, and least by its triggers. */
static int rank_of(const BnLogicNode *event) {
    return event->needs.count ? 0 : 1 + (event->behaviour == BN_BEHAVIOUR_TRIGGER);
}

static BnInts list_openers(const Stager *stager, bool must_be_near) {
    const BnLevel *level = stager->player->level;
    BnInts events = {0};
    for (int rank = 0; rank < N_RANKS; rank++)
        for (const Change *own = stager->changes.at;
             own < stager->changes.at + stager->changes.count; own++)
            if (rank_of(&level->nodes.at[own->event]) == rank &&
                (!must_be_near || may_have_opened(stager, &level->nodes.at[own->node])))
                bn_ints_add_once(&events, own->event, &level->context->arena);
    return events;
}

static const char *label_of(const Stager *stager) {
    BnPlayContext *context = stager->player->context;
    if (!stager->banding.bands.swatches.count) return "From the start";
    BnInts events = list_openers(stager, true);
    if (!events.count) events = list_openers(stager, false);
    const char *label = "Later";
    int n_named = events.count > MAX_NAMED ? 1 : events.count;
    for (int i = 0; i < n_named; i++) {
        const BnLogicNode *node = &stager->player->level->nodes.at[events.at[i]];
        const char *noun =
            (node->needs.count ? bn_noun_of : bn_placed_noun_of)(context, node->entity);
        if (!g_str_has_suffix(label, noun))
            label =
                i ? bn_say(context, "%s and %s", label, noun) : bn_say(context, "After %s", noun);
    }
    return n_named < events.count
               ? bn_say(context, "%s and %d other events", label, events.count - n_named)
               : label;
}

const BnBands *bn_stage_bands(const BnPlayer *player) {
    BnPlayer own = *player;
    BnRelaxedRun run = run_level(&own);
    Stager stager = {player, {.context = player->context}, .state = player->first_state};
    for (const BnStage *stage = run.stages.at; stage < run.stages.at + run.stages.count; stage++) {
        bn_unwind_if_cancelled(player->context->input.cancel);
        for (int i = 0; i < stage->events.count; i++) note_changes(&stager, stage->events.at[i]);
        const BnStage *earlier = stage > run.stages.at ? stage - 1 : NULL;
        if (earlier && stage->from == earlier->from) continue;
        stager.has_new_body |=
            earlier && !bn_profiles_equal(&stage->view->profile, &earlier->view->profile);
        if (add_ground(&stager.banding, stage) == 0) continue;
        bn_end_band(&stager.banding, label_of(&stager));
        stager.changes.count = 0;
        stager.has_new_body = false;
    }
    return bn_finish_bands(&stager.banding, bn_player_view(player, NULL));
}
