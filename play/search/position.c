/* Applies an event, and finds the player again in the world that follows: where it stood, or where
 * a mover has carried it. */
#include "play/search/position.h"

#include "base/hash.h"
#include "base/sort.h"
#include "play/search/losses.h"

BnPosition bn_position_in(const BnPlayer *player, const BnVariable *state, BnVec3 feet,
                          const BnStep *last) {
    BnPosition position = {state, bn_player_view(player, state), .last = last};
    position.at = bn_view_land(position.view, feet);
    if (position.at.polygon >= 0) position.component = bn_component_at(position.view, position.at);
    return position;
}

BnPosition bn_first_position(const BnPlayer *player) {
    return bn_position_in(player, player->first_state, player->start, NULL);
}

static const BnStep *new_step(const BnPlayer *player, const BnPosition *before, int node,
                              BnSpot spot, const BnVariable *after) {
    BnStep step = {node, spot, *before, after,
                   bn_is_within(before->view, before->component, spot.touch.to)};
    return BN_COPY(&player->context->arena, &step, 1);
}

BnPosition bn_position_at(const BnPlayer *player, const BnPosition *from, BnLocation to) {
    return (BnPosition){from->state, from->view, bn_component_at(from->view, to), to,
                        .last =
                            new_step(player, from, -1, (BnSpot){.touch = {to, to}}, from->state)};
}

const BnVariable *bn_try_event(const BnPlayer *player, const BnVariable *state, int node,
                               BnSemantics semantics) {
    const BnLevel *level = player->level;
    if (!bn_can_set_off(level, state, node, semantics) || state[node].flags & BN_NODE_AVOIDED)
        return NULL;
    const BnVariable *after = bn_state_after(level, state, node, semantics, NULL);
    return after == state || (player->goals.count && bn_state_is_finished(level, after)) ? NULL
                                                                                         : after;
}

BnEffect bn_effect_of(const BnPlayer *player, const BnVariable *state, int node,
                      BnSemantics semantics) {
    BnArenaMark mark = bn_arena_mark(&player->context->arena);
    const BnVariable *after = bn_try_event(player, state, node, semantics);
    BnEffect effect = !after                                       ? BN_EFFECT_NONE
                      : bn_state_is_finished(player->level, after) ? BN_EFFECT_WINS
                                                                   : BN_EFFECT_CHANGES;
    bn_arena_rewind(&player->context->arena, mark);
    return effect;
}

static void add_position(const BnPlayer *player, BnPosition position, BnPositions *positions) {
    if (!position.component && !position.is_won) return;
    size_t size = sizeof *position.state * (size_t)bn_count_variables(player->level);
    for (const BnPosition *own = positions->at; own < positions->at + positions->count; own++)
        if (own->component == position.component && memcmp(own->state, position.state, size) == 0)
            return;
    BN_PUSH(&player->context->arena, *positions, position);
}

static bool has_moved(const BnPlayer *player, const BnStep *step, int node) {
    return player->is_stood_on[node] &&
           (step->before.state[node].flags ^ step->after[node].flags) & BN_NODE_MOVED;
}

/* A mover that goes once has no links. The ones that it would have if it went to and fro tell where
 * a rider can get off. */
static void add_rides(const BnPlayer *player, const BnStep *step, BnPositions *positions) {
    const BnLevel *level = player->level;
    const BnComponent *from = bn_component_at(step->before.view, step->spot.touch.to);
    BnVariable *moving = NULL;
    for (int i = 0; i < level->nodes.count; i++) {
        const BnLogicNode *node = &level->nodes.at[i];
        if (!has_moved(player, step, i) ||
            !bn_can_stand_on(step->before.view, from, node->entity,
                             node->stops[!(step->after[i].flags & BN_NODE_MOVED)]))
            continue;
        if (!moving)
            moving = BN_COPY(&player->context->arena, step->after, bn_count_variables(level));
        moving[i].flags = BN_NODE_FREE;
    }
    BnPosition riding =
        moving ? bn_position_in(player, moving, step->spot.touch.to.at, step) : (BnPosition){0};
    for (int i = 0; riding.component && i < riding.view->navmesh->counts.links; i++) {
        const BnNavmesh *navmesh = riding.view->navmesh;
        const BnOffMeshLink *link = bn_navmesh_link(navmesh, i);
        int node = link->link.kind == BN_LINK_LIFT && link->link.fixture
                       ? level->node_of[link->link.fixture - 1]
                       : -1;
        if (node < 0 || moving[node].flags == step->after[node].flags ||
            !riding.component
                 ->leads_to[bn_navmesh_island(navmesh, bn_navmesh_index(navmesh, link->from))])
            continue;
        BnPosition position = bn_position_in(player, step->after, link->link.to, step);
        BnVec3 spot = step->spot.touch.to.at;
        position.is_daring = bn_length3(bn_sub3(bn_box_nearest(level->nodes.at[node].swept, spot),
                                                spot)) > riding.view->profile.width;
        add_position(player, position, positions);
    }
}

/* Shots are in the order of their lengths already. */
static const int *nearest_first(const BnSpots *spots, BnVec3 to, BnArena *arena) {
    double *distances = BN_NEW(arena, double, spots->count);
    for (int i = 0; i < spots->count; i++)
        distances[i] = spots->at[i].vantage ? BN_MAX_COORDINATE
                                            : bn_length3(bn_sub3(spots->at[i].touch.from.at, to));
    return bn_sort_indices(distances, spots->count, arena);
}

void bn_add_positions_after(const BnPlayer *player, const BnPosition *from, int node,
                            BnPositions *positions) {
    const BnVariable *after = bn_try_event(player, from->state, node, BN_EXACT);
    if (!after) return;
    BnArena *scratch = &player->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnSpots spots = bn_find_spots(
        player, &(BnSpotQuery){node, from->state, from->view, from->component, false}, scratch);
    const int *order = nearest_first(&spots, from->at.at, scratch);
    BnInts ridden = {0}; /* components */
    for (int i = 0; i < spots.count; i++) {
        BnSpot spot = spots.at[order[i]];
        if (bn_state_is_finished(player->level, after)) {
            add_position(
                player,
                (BnPosition){after, .last = new_step(player, from, node, spot, after), true},
                positions);
            break;
        }
        if (spot.touch.to.polygon < 0) continue;
        int count = positions->count;
        add_position(player, bn_position_in(player, after, spot.touch.to.at, NULL), positions);
        int component = bn_component_at(from->view, spot.touch.to)->first;
        bool may_ride = player->is_lossy[node] && !bn_ints_have(&ridden, component);
        if (positions->count == count && !may_ride) continue;
        const BnStep *step = new_step(player, from, node, spot, after);
        if (positions->count > count) positions->at[count].last = step;
        if (!may_ride) continue;
        BN_PUSH(scratch, ridden, component);
        add_rides(player, step, positions);
    }
    bn_arena_rewind(scratch, mark);
}

bool bn_reaches_goal(const BnPlayer *player, BnView *view, const BnComponent *from) {
    for (int i = 0; i < player->goals.count; i++) {
        BnTouches touches = bn_view_touches(view, player->goals.at[i]);
        for (int k = 0; k < touches.count; k++)
            if (bn_is_ahead(view, from, touches.at[k].from)) return true;
    }
    return false;
}

/* False unless the player can set it off and come back, or it wins. */
static bool take_if_safe(const BnPlayer *player, BnPosition *position, const BnPosition *first,
                         int node) {
    BnEffect effect = bn_effect_of(player, position->state, node, BN_EXACT);
    bool wins = effect == BN_EFFECT_WINS;
    if (!effect || (player->is_lossy[node] && !wins)) return false;
    BnArena *scratch = &player->context->scratch;
    BnArenaMark mark = bn_arena_mark(scratch);
    BnSpots spots = bn_find_spots(
        player, &(BnSpotQuery){node, first->state, first->view, first->component, true}, scratch);
    BnSpot spot = spots.count ? spots.at[spots.count - 1] : (BnSpot){.touch.to.polygon = -1};
    bn_arena_rewind(scratch, mark);
    if (wins ? !spots.count : !bn_is_within(first->view, first->component, spot.touch.to))
        return false;
    const BnVariable *after = bn_try_event(player, position->state, node, BN_EXACT);
    position->last = new_step(player, position, node, spot, after);
    position->state = after;
    position->is_won = wins;
    return true;
}

bool bn_take_sphere(const BnPlayer *player, BnPosition *position) {
    if (position->is_won || !position->component) return false;
    const BnPosition first = *position;
    position->is_won = bn_reaches_goal(player, first.view, first.component);
    const BnInts *events = &player->level->events;
    bool has_taken = false;
    for (int i = 0; i < events->count && !position->is_won; i++)
        has_taken |= take_if_safe(player, position, &first, events->at[i]);
    if (has_taken && !position->is_won)
        *position = bn_position_in(player, position->state, first.at.at, position->last);
    return has_taken || position->is_won;
}

uint64_t bn_position_key(const BnPlayer *player, const BnPosition *position) {
    const uint64_t parts[] = {
        bn_checksum(position->state,
                    sizeof *position->state * (size_t)bn_count_variables(player->level)),
        (uintptr_t)position->component, player->effort};
    return bn_checksum(parts, sizeof parts);
}
