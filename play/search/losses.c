/* An event is lossy if its outputs can lead to an input that takes something away. Whether a mover
 * does is told from the world in which everything is open: it must be neither ground where it was,
 * nor in the way where it goes. */
#include "play/search/losses.h"

#include "map/game/bounds.h"

/* u. A mover that ends flush with a wall is not in the way. */
#define SKIN 1.0

typedef struct Finder {
    const BnPlayer *player;
    BnView *view;
    const BnComponent *from; /* NULL if the start has no ground */
    bool *is_stood_on, *intrudes;
} Finder;

bool bn_can_stand_on(const BnView *view, const BnComponent *from, const BnEntity *mover,
                     BnVec3 offset) {
    for (const BnBrush *brush = mover->brushes; brush < mover->brushes + mover->n_brushes;
         brush++) {
        BnBox box = bn_box_moved(bn_brush_bounds(brush), offset);
        if (bn_box_is_empty(box)) continue;
        BnRect rect = bn_rect_grown(bn_box_rect(box), -BN_TOL_SEAM);
        BnVec3 centre = bn_box_centre(box);
        BN_EACH_POLYGON (scan, view->navmesh, rect) {
            BnVec2 at = bn_polygon_nearest(bn_navmesh_polygon(view->navmesh, scan.polygon)->shape,
                                           bn_xy(centre));
            BnLocation location = bn_navmesh_location(view->navmesh, scan.polygon, at);
            if (location.at.z > centre.z && location.at.z <= box.high.z + SKIN &&
                bn_rects_meet(rect, (BnRect){at, at}) && bn_is_ahead(view, from, location))
                return true;
        }
    }
    return false;
}

static bool is_touched(const Finder *finder, BnBox box) {
    box = bn_box_grown(box, -SKIN);
    if (box.low.x > box.high.x || box.low.y > box.high.y || box.low.z > box.high.z) return false;
    BnTouches touches = bn_view_touches(finder->view, box);
    for (int i = 0; i < touches.count; i++)
        if (bn_is_ahead(finder->view, finder->from, touches.at[i].from)) return true;
    return false;
}

/* Tries the parts of its second box that lie beyond each side of its first. */
static bool intrudes(const Finder *finder, const BnLogicNode *door) {
    BnBox first = bn_box_moved(door->box, door->stops[0]),
          second = bn_box_moved(door->box, door->stops[1]);
    BnBox parts[6] = {second, second, second, second, second, second};
    parts[0].high.x = bn_min(second.high.x, first.low.x);
    parts[1].low.x = bn_max(second.low.x, first.high.x);
    parts[2].high.y = bn_min(second.high.y, first.low.y);
    parts[3].low.y = bn_max(second.low.y, first.high.y);
    parts[4].high.z = bn_min(second.high.z, first.low.z);
    parts[5].low.z = bn_max(second.low.z, first.high.z);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        if (is_touched(finder, parts[i])) return true;
    return false;
}

static bool opening_loses(const Finder *finder, int first) {
    const BnLevel *level = finder->player->level;
    BN_EACH_LINKED(door, level, first) {
        const BnLogicNode *node = &level->nodes.at[door];
        if (node->toggles ||
            (!bn_door_returns(node) && (finder->is_stood_on[door] || finder->intrudes[door])))
            return true;
    }
    return false;
}

/* Using a key up loses nothing if no other lock wants it. */
static bool key_loses(const BnLevel *level, int node) {
    const BnLogicNode *own = &level->nodes.at[node];
    for (int i = 0; !own->keeps_key && own->needs.count && i < level->nodes.count; i++) {
        bool is_linked = false;
        BN_EACH_LINKED(door, level, node) is_linked |= door == i;
        for (int k = 0; !is_linked && k < own->needs.count; k++)
            if (bn_ints_have(&level->nodes.at[i].needs, own->needs.at[k])) return true;
    }
    return false;
}

static bool input_loses(const Finder *finder, int to, BnInput input) {
    const BnLevel *level = finder->player->level;
    const BnLogicNode *node = &level->nodes.at[to];
    bool is_wall = node->behaviour == BN_BEHAVIOUR_WALL,
         is_door = node->behaviour == BN_BEHAVIOUR_DOOR;
    switch (input) {
    case BN_INPUT_FIRE:
        return key_loses(level, to) || (is_wall && finder->is_stood_on[to]) ||
               (is_door && opening_loses(finder, to)) || (node->is_once && node->may_misfire);
    case BN_INPUT_OPEN: return opening_loses(finder, to);
    case BN_INPUT_ENABLE: return is_wall || node->kills;
    case BN_INPUT_DISABLE:
    case BN_INPUT_REMOVE: return is_wall ? finder->is_stood_on[to] : !node->kills;
    case BN_INPUT_UNLOCK:
    case BN_INPUT_ADD:
    case BN_INPUT_UNKNOWN: return false;
    default: return true;
    }
}

static bool fires_loss(const Finder *finder, int first, const bool *fires) {
    const BnLevel *level = finder->player->level;
    BN_EACH_LINKED(node, level, first) {
        const BnOutputs *outputs = &level->nodes.at[node].outputs;
        for (const BnOutput *own = outputs->at; own < outputs->at + outputs->count; own++)
            if (level->nodes.at[own->to].is_relevant && own->signal != BN_SIGNAL_UNKNOWN &&
                (input_loses(finder, own->to, own->input) ||
                 (own->input != BN_INPUT_REMOVE && fires[own->to])))
                return true;
    }
    return false;
}

void bn_find_losses(BnPlayer *player) {
    const BnLevel *level = player->level;
    BnArena *arena = &player->context->arena;
    int count = level->nodes.count;
    Finder finder = {player, bn_player_view(player, NULL), NULL, BN_NEW0(arena, bool, count),
                     BN_NEW0(arena, bool, count)};
    BnLocation start = bn_view_land(finder.view, player->start);
    if (start.polygon >= 0) finder.from = bn_component_at(finder.view, start);
    for (int i = 0; finder.from && i < count; i++) {
        const BnLogicNode *node = &level->nodes.at[i];
        bool is_door =
            node->behaviour == BN_BEHAVIOUR_DOOR && (!bn_door_returns(node) || node->is_removable);
        bool may_go = node->behaviour == BN_BEHAVIOUR_WALL &&
                      (node->is_removable || node->sources.count || node->action);
        finder.is_stood_on[i] =
            (is_door || may_go) &&
            bn_can_stand_on(finder.view, finder.from, node->entity, node->stops[0]);
        finder.intrudes[i] = is_door && !finder.is_stood_on[i] && intrudes(&finder, node);
    }
    bool *is_lossy = BN_NEW0(arena, bool, count);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (int i = 0; i < count; i++)
            if (!is_lossy[i] && fires_loss(&finder, i, is_lossy)) has_grown = is_lossy[i] = true;
    }
    for (int i = 0; i < count; i++) is_lossy[i] |= input_loses(&finder, i, BN_INPUT_FIRE);
    bool *is_harmless = BN_NEW(arena, bool, count);
    for (int i = 0; i < count; i++)
        is_harmless[i] = level->nodes.at[i].behaviour != BN_BEHAVIOUR_LIFT &&
                         !finder.is_stood_on[i] && !finder.intrudes[i];
    player->moves_harmlessly = is_harmless;
    player->is_lossy = is_lossy;
    player->is_stood_on = finder.is_stood_on;
}
