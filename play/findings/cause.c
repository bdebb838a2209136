/* Plays on as far as it goes. Then follows the way to the exit in the world where everything is
 * open, up to the first thing that is shut here, and asks the same of that thing's key or switch.
 */
#include "play/findings/cause.h"

#include "play/findings/wiring.h"
#include "play/search/plan.h"
#include "plugin/report/wording.h"

enum { MAX_LINKS = 8, MAX_TRIES = 4, MAX_ROUNDS = 200 };

typedef struct Explainer {
    const BnPlayer *player;
    BnPlayContext *context;
    const BnLevel *level;
    BnPosition position;
    BnInts shut; /* the nodes that have been named as in the way */
    BnInts
        circular; /* those that earlier tries found to be in the way of their own switch or key */
    BnCause cause;
} Explainer;

/* Takes every event that it can come back from, or else one that it cannot. */
static BnPosition play_on(const BnPlayer *player, BnPosition position) {
    const BnInts *events = &player->level->events;
    bool *is_taken = BN_NEW0(&player->context->arena, bool, events->count);
    for (int round = 0, has_moved = true; has_moved && round < MAX_ROUNDS; round++) {
        BnPosition next = position;
        while (bn_take_sphere(player, &next) && next.component && !next.is_won) position = next;
        has_moved = false;
        for (int i = 0; i < events->count && !has_moved; i++) {
            BnPositions after = {0};
            if (!is_taken[i]) bn_add_positions_after(player, &position, events->at[i], &after);
            has_moved = after.count && !after.at->is_won;
            if (has_moved) position = *after.at;
            is_taken[i] |= has_moved;
        }
    }
    return position;
}

static void name(Explainer *explainer, const BnEntity *entity) {
    BN_PUSH(&explainer->context->arena, explainer->cause.entities, entity);
}

static void say(Explainer *explainer, const char *text) {
    const char *before = explainer->cause.text;
    explainer->cause.text = before ? bn_say(explainer->context, "%s; %s", before, text) : text;
}

static bool is_shut(const Explainer *explainer, int node) {
    const BnLogicNode *own = &explainer->level->nodes.at[node];
    unsigned flags = explainer->position.state[node].flags;
    if (!bn_node_has_shape(own) || flags & BN_NODE_FREE) return false;
    if (own->behaviour == BN_BEHAVIOUR_LIFT || own->behaviour == BN_BEHAVIOUR_DEVICE)
        return flags & (BN_NODE_OFF | BN_NODE_GONE);
    return own->behaviour == BN_BEHAVIOUR_DOOR || own->is_removable || own->sources.count ||
           own->action;
}

static bool is_reached(const Explainer *explainer, BnVec3 point) {
    const BnPosition *position = &explainer->position;
    return bn_is_ahead(position->view, position->component, bn_view_locate(position->view, point));
}

static bool is_among(const BnLevel *level, int shut, const BnInts *nodes) {
    BN_EACH_LINKED(door, level, shut)
    if (bn_ints_have(nodes, door)) return true;
    return false;
}

/* The first node that is shut on the way, after the last point of it that is reached; or -1. One
 * that has not moved yet is likelier to be the cause than one that has. The way is the one that
 * passes the fewest: of all, or with `is_second_try` of the circular ones. */
static int first_shut_on_way(const Explainer *explainer, const BnView *open, BnLocation to,
                             bool is_second_try) {
    const BnWorlds *worlds = open->worlds;
    BnArena *arena = &explainer->context->arena;
    BnInts pieces = {0}, nodes = {0}, avoided = {0};
    for (int i = 0; i < worlds->pieces.count; i++) {
        int node = explainer->level
                       ->node_of[bn_entity_index(explainer->context, worlds->pieces.at[i].entity)];
        if (node < 0 || !is_shut(explainer, node)) continue;
        BN_PUSH(arena, pieces, i);
        BN_PUSH(arena, nodes, node);
        if (!is_second_try || is_among(explainer->level, node, &explainer->circular))
            BN_PUSH(arena, avoided, i);
    }
    BnLegs way =
        bn_find_rough_way(open, bn_view_land(open, explainer->position.at.at), to, &avoided, arena);
    int first = 0, moved = -1;
    for (int i = 0; i < way.count; i++)
        if (is_reached(explainer, way.at[i].from)) first = i;
    for (const BnLeg *leg = way.at + first; leg < way.at + way.count; leg++)
        for (int i = 0; i < pieces.count; i++) {
            if (!bn_leg_meets(open, leg, pieces.at[i])) continue;
            if (!(explainer->position.state[nodes.at[i]].flags & (BN_NODE_MOVED | BN_NODE_GONE)))
                return nodes.at[i];
            if (moved < 0) moved = nodes.at[i];
        }
    return moved;
}

/* Where to go for a node, if everything were open. False if there is no such place. */
static bool find_place(const Explainer *explainer, BnView *open, BnVec3 from, int node,
                       BnSpot *place) {
    BnLocation origin = bn_view_land(open, from);
    BnSpots spots =
        origin.polygon < 0
            ? (BnSpots){0}
            : bn_find_spots(explainer->player,
                            &(BnSpotQuery){node, NULL, open, bn_component_at(open, origin), true},
                            &explainer->context->arena);
    if (spots.count) *place = spots.at[0];
    return spots.count;
}

static void explain_shape(Explainer *explainer, BnView *open, int node) {
    BnPlayContext *context = explainer->context;
    const BnLogicNode *own = &explainer->level->nodes.at[node];
    BnReach *reach = bn_keep(
        context, bn_router_reach(open->router, explainer->position.at.at, NULL, 0, &context->error),
        (GDestroyNotify)bn_reach_free);
    bool touches = false;
    BnBox box = own->entity->n_brushes ? own->box : bn_resting_box(explainer->player, node);
    if (!bn_reach_touches(reach, box, &touches, &explainer->cause.blocker, &context->error))
        bn_arena_unwind();
    BnSpot place;
    bool was_in_reach = find_place(explainer, open, explainer->player->start, node, &place);
    const char *why =
        touches ? "nothing has it in sight"
                : bn_keep_text(context, bn_placed_blocker_text(&explainer->cause.blocker,
                                                               context->input.agent->name));
    say(explainer, bn_say(context, "%s is %s: %s", bn_placed_noun_of(context, own->entity),
                          was_in_reach ? "left behind" : "out of reach", why));
}

static int shut_in_sight(const Explainer *explainer, const BnVantage *vantage) {
    for (int i = 0; vantage && i < vantage->pieces.count; i++) {
        const BnEntity *entity = explainer->player->worlds->pieces.at[vantage->pieces.at[i]].entity;
        int node = explainer->level->node_of[bn_entity_index(explainer->context, entity)];
        if (node >= 0 && is_shut(explainer, node)) return node;
    }
    return -1;
}

/* Says why the player does not get to a node. Returns what is shut on the way, if that wants
 * explaining in turn, or else -1. */
static int explain_way(Explainer *explainer, int node) {
    BnPlayContext *context = explainer->context;
    const BnLevel *level = explainer->level;
    const BnEntity *entity = level->nodes.at[node].entity;
    BnView *open = bn_player_view(explainer->player, NULL);
    name(explainer, entity);
    BnSpot place;
    if (!find_place(explainer, open, explainer->position.at.at, node, &place)) {
        explain_shape(explainer, open, node);
        return -1;
    }
    int shut = is_reached(explainer, place.touch.from.at)
                   ? -1
                   : first_shut_on_way(explainer, open, place.touch.from, false);
    if (shut >= 0 && is_among(level, shut, &explainer->circular))
        shut = first_shut_on_way(explainer, open, place.touch.from, true);
    if (shut < 0) shut = shut_in_sight(explainer, place.vantage);
    const char *noun = level->nodes.at[node].gives >= 0 ? bn_noun_of(context, entity)
                                                        : bn_placed_noun_of(context, entity);
    if (shut < 0) {
        say(explainer,
            bn_say(context, "%s %s", noun,
                   place.has_monster_moved ? "never arrives"
                                           : "is out of reach as the level's movers stand"));
        return -1;
    }
    bool is_known = is_among(level, shut, &explainer->shut);
    if (is_known) BN_PUSH(&context->arena, explainer->circular, shut);
    const BnEntity *obstacle = level->nodes.at[shut].entity;
    if (is_known && is_among(level, shut, &(BnInts){&node, 1, 1}))
        say(explainer, "that opens only from its far side, and no other way leads there");
    else
        say(explainer, bn_say(context, "%s is behind %s", noun,
                              is_known ? bn_noun_of(context, obstacle)
                                       : bn_placed_noun_of(context, obstacle)));
    BN_PUSH(&context->arena, explainer->shut, shut);
    return is_known ? -1 : shut;
}

/* The nearest node up its chains that the player could set off and has not, or -1. */
static int switch_of(const Explainer *explainer, int first) {
    const BnLevel *level = explainer->level;
    BnInts upstream = {0};
    BN_EACH_LINKED(door, level, first) BN_PUSH(&explainer->context->arena, upstream, door);
    for (int i = 0; i < upstream.count; i++) {
        int node = upstream.at[i];
        const BnLogicNode *own = &level->nodes.at[node];
        unsigned flags = explainer->position.state[node].flags;
        if (flags & BN_NODE_GONE || (flags & BN_NODE_FIRED && node != first)) continue;
        if (bn_can_set_off(level, explainer->position.state, node, BN_EXACT) ||
            (own->needs.count && bn_key_for(level, explainer->position.state, node) < 0))
            return node;
        for (int k = 0; k < level->nodes.count; k++)
            for (int n = 0; n < level->nodes.at[k].outputs.count; n++)
                if (level->nodes.at[k].outputs.at[n].to == node)
                    bn_ints_add_once(&upstream, k, &explainer->context->arena);
        if (own->master >= 0) bn_ints_add_once(&upstream, own->master, &explainer->context->arena);
    }
    return -1;
}

/* Returns the key that is still to be had, or -1. */
static int explain_lock(Explainer *explainer, int lock) {
    const BnLevel *level = explainer->level;
    for (int i = 0; i < level->nodes.count; i++)
        if (bn_ints_have(&level->nodes.at[lock].needs, level->nodes.at[i].gives) &&
            !(explainer->position.state[i].flags & (BN_NODE_FIRED | BN_NODE_GONE)))
            return i;
    name(explainer, level->nodes.at[lock].entity);
    say(explainer, bn_say(explainer->context, "%s %s", bn_key_noun(level, lock),
                          bn_key_source(level, lock) < 0 ? "is not in the level" : "is used up"));
    return -1;
}

/* Says why a node has not been set off. Returns what the player would have to get to, or -1. */
static int explain_node(Explainer *explainer, int node) {
    const BnLevel *level = explainer->level;
    const BnVariable *state = explainer->position.state;
    int next = state[node].flags & (BN_NODE_MOVED | BN_NODE_GONE) && !level->nodes.at[node].toggles
                   ? -1
                   : switch_of(explainer, node);
    if (next >= 0 && level->nodes.at[next].needs.count && bn_key_for(level, state, next) < 0)
        return explain_lock(explainer, next);
    if (next >= 0) return next;
    const BnVariable *after_all = bn_state_after_all(level);
    name(explainer, level->nodes.at[node].entity);
    if (after_all[node].flags & (BN_NODE_FREE | BN_NODE_FIRED))
        say(explainer, state[node].flags & BN_NODE_GONE ? "that is gone for good"
                                                        : "that stays as it is for good");
    else
        say(explainer,
            bn_dead_source_text(level, after_all, bn_dead_source(level, after_all, node)));
    return -1;
}

/* The one that could be reached if everything were open, or else the first; -1 if there is none. */
static int exit_of(const Explainer *explainer) {
    const BnLevel *level = explainer->level;
    int first = -1;
    for (int i = 0; i < level->nodes.count; i++) {
        BnSpot place;
        if (level->nodes.at[i].behaviour != BN_BEHAVIOUR_EXIT) continue;
        if (find_place(explainer, bn_player_view(explainer->player, NULL),
                       explainer->position.at.at, i, &place))
            return i;
        if (first < 0) first = i;
    }
    return first;
}

/* False if it ends in a circle. */
static bool explain_from(Explainer *explainer, int node) {
    int n_circular = explainer->circular.count;
    explainer->shut = (BnInts){0};
    explainer->cause = (BnCause){0};
    for (int i = 0; node >= 0 && i < MAX_LINKS; i++) {
        node = explain_node(explainer, node);
        if (node >= 0) node = explain_way(explainer, node);
    }
    return explainer->circular.count == n_circular;
}

/* A door that opens from behind is mostly a short cut, so a cause on another way comes first. */
static BnCause explain(Explainer *explainer, int exit) {
    BnCause first = {0};
    for (int i = 0; i < MAX_TRIES; i++) {
        if (explain_from(explainer, exit)) return explainer->cause;
        if (!i) first = explainer->cause;
    }
    return first;
}

BnCause bn_find_cause(const BnPlayer *player, const BnPosition *position) {
    if (!position->component)
        return (BnCause){.text = "the player has nowhere to stand at the start"};
    Explainer explainer = {player, player->context, player->level, play_on(player, *position),
                           .shut = {0}};
    int node = exit_of(&explainer);
    if (node < 0) return (BnCause){.text = "the level has no exit"};
    BnCause cause = explain(&explainer, node);
    BnEntities *entities = &cause.entities;
    for (int i = 0; i < entities->count / 2; i++) {
        const BnEntity *other = entities->at[entities->count - 1 - i];
        entities->at[entities->count - 1 - i] = entities->at[i];
        entities->at[i] = other;
    }
    return cause;
}
