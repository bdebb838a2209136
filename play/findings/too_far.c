/* Times the way from each switch to each door that it opens for a while. A door is too far only if
 * it is so from all of its switches. */
#include "map/game/bounds.h"
#include "play/findings/wiring.h"
#include "play/search/timing.h"
#include "plugin/report/wording.h"

/* How many times as long as a door stays open the way to it may take. */
#define MAX_RATIO 1.5

/* An event that opens a door, so many seconds later. */
typedef struct Switch {
    int node;
    double delay;
} Switch;

typedef BN_LIST(Switch) Switches;

static void add_switch(Switches *switches, Switch own, BnArena *arena) {
    for (int i = 0; i < switches->count; i++)
        if (switches->at[i].node == own.node) return;
    BN_PUSH(arena, *switches, own);
}

/* The doors that move with it, and all that leads to them. */
static Switches upstream_of(const BnLevel *level, int first, BnArena *arena) {
    Switches found = {0};
    BN_EACH_LINKED(door, level, first) add_switch(&found, (Switch){door, 0}, arena);
    for (int i = 0; i < found.count; i++) {
        Switch to = found.at[i];
        const BnInts *sources = &level->nodes.at[to.node].sources;
        for (const int *source = sources->at; source < sources->at + sources->count; source++) {
            const BnOutputs *outputs = &level->nodes.at[*source].outputs;
            double delay = 0;
            for (int k = 0; k < outputs->count; k++)
                if (outputs->at[k].to == to.node) delay = bn_max(delay, outputs->at[k].delay);
            add_switch(&found, (Switch){*source, to.delay + delay}, arena);
        }
    }
    return found;
}

static BnVec3 nearest_start(const BnTouches *touches, BnVec3 to) {
    BnVec3 nearest = touches->at[0].from.at;
    for (int i = 1; i < touches->count; i++)
        if (bn_length3(bn_sub3(touches->at[i].from.at, to)) < bn_length3(bn_sub3(nearest, to)))
            nearest = touches->at[i].from.at;
    return nearest;
}

/* INFINITY if the player cannot get to the switch, or from there to the door. */
static double seconds_between(const BnPlayer *player, BnView *view, const BnComponent *from,
                              int node, const BnLogicNode *door) {
    BnArena *arena = &player->context->arena;
    BnSpots spots = bn_find_spots(player, &(BnSpotQuery){node, NULL, view, from, false}, arena);
    BnTouches ends = {0}, at_door = bn_view_touches(view, door->swept);
    for (int i = 0; i < spots.count; i++)
        if (spots.at[i].touch.to.polygon >= 0)
            BN_PUSH(arena, ends, (BnTouch){.from = spots.at[i].touch.to});
    if (!ends.count) return INFINITY;
    BnVec3 start = nearest_start(&ends, bn_box_centre(door->swept));
    double least = INFINITY;
    enum { MAX_TRIES = 12 };
    for (int i = 0; i < at_door.count; i += 1 + at_door.count / MAX_TRIES) {
        if (!bn_is_ahead(view, from, at_door.at[i].from)) continue;
        const BnRoute *route = bn_view_route(view, start, at_door.at[i].from.at);
        if (route->found)
            least = bn_min(least, bn_route_seconds(player->level, &view->profile, route));
    }
    return least;
}

static void check_door(const BnPlayer *player, BnView *view, const BnComponent *from, int index,
                       BnPlayFindings *findings) {
    BnPlayContext *context = player->context;
    const BnLevel *level = player->level;
    const BnLogicNode *door = &level->nodes.at[index], *best = NULL;
    double travel =
        door->speed > 0 ? bn_length3(bn_sub3(door->stops[1], door->stops[0])) / door->speed : 0;
    double way = INFINITY, open = 1;
    Switches switches = upstream_of(level, index, &context->arena);
    for (const Switch *own = switches.at; own < switches.at + switches.count; own++) {
        const BnLogicNode *node = &level->nodes.at[own->node];
        bool is_anywhere = node->behaviour == BN_BEHAVIOUR_MONSTER ||
                           node->behaviour == BN_BEHAVIOUR_TIMER ||
                           node->behaviour == BN_BEHAVIOUR_UNKNOWN;
        if (is_anywhere) return;
        double seconds =
            node->action ? seconds_between(player, view, from, own->node, door) : INFINITY;
        double stays = own->delay + travel + door->wait;
        if (seconds <= MAX_RATIO * stays) return;
        if (!(seconds / stays < way / open)) continue;
        way = seconds;
        open = stays;
        best = node;
    }
    if (!best) return;
    BnPlayFinding finding = {BN_CODE_TOO_FAR, true, .variants = 1U << level->variant,
                             .at = bn_entity_position(context->input.map, door->entity)};
    finding.message =
        bn_say(context, "%s stays open for %s s, but the way to it from %s takes %s s",
               bn_noun_of(context, door->entity), bn_number_text(round(open * 10) / 10).text,
               bn_placed_noun_of(context, best->entity), bn_number_text(round(way * 10) / 10).text);
    const char *cause =
        bn_say(context, "%s %g", bn_entity_cause(context, best->entity), door->wait);
    bn_finding_add_entity(context, bn_add_finding(context, findings, finding, cause, door->entity),
                          best->entity);
}

void bn_check_distances(const BnPlayer *player, BnPlayFindings *findings) {
    const BnLevel *level = player->level;
    BnView *view = bn_player_view(player, NULL);
    BnLocation start = bn_view_land(view, player->start);
    for (int i = 0; start.polygon >= 0 && i < level->nodes.count; i++) {
        const BnLogicNode *door = &level->nodes.at[i];
        if (door->behaviour == BN_BEHAVIOUR_DOOR && bn_door_returns(door) && door->sources.count)
            check_door(player, view, bn_component_at(view, start), i, findings);
    }
}
