/* Makes a node of each entity from its traits, links the doors that touch, and marks the nodes that
 * bear on the player's way. */
#include "play/logic/level.h"

#include "base/union_find.h"
#include "map/game/bounds.h"
#include "plugin/gather/posed.h"

/* u. A button that moves less is taken to stay where it is, which saves building it twice. */
#define MIN_BUTTON_TRAVEL 24.0

enum { MAX_COUNT = 10000 };

static BnBehaviour behaviour_by_part(BnPlayContext *context, const BnEntity *entity) {
    const BnGame *game = context->input.game;
    BnPart part = bn_game_part(game, entity);
    BnClass class = bn_game_class(game, entity);
    if (part == BN_PART_ITEM || part == BN_PART_FLOATING_ITEM) return BN_BEHAVIOUR_ITEM;
    if (part == BN_PART_MONSTER || part == BN_PART_FLOATING_MONSTER) return BN_BEHAVIOUR_MONSTER;
    if (part == BN_PART_EXIT) return BN_BEHAVIOUR_EXIT;
    if (entity->n_brushes && class == BN_CLASS_DOOR) return BN_BEHAVIOUR_DOOR;
    if (entity->n_brushes && class == BN_CLASS_LIFT) return BN_BEHAVIOUR_LIFT;
    if (bn_part_moves_bodies(part)) return BN_BEHAVIOUR_DEVICE;
    bool is_separate = context->is_separate[bn_entity_index(context, entity)];
    bool is_known = class == BN_CLASS_PROP || bn_game_knows_class(game, entity);
    if (is_separate && is_known && class != BN_CLASS_NOTHING) return BN_BEHAVIOUR_WALL;
    if (class == BN_CLASS_WORLD || class == BN_CLASS_DETAIL) return BN_BEHAVIOUR_NOTHING;
    return bn_has_targets(entity) || bn_entity_key(entity, "killtarget") ||
                   (is_separate && !is_known)
               ? BN_BEHAVIOUR_UNKNOWN
               : BN_BEHAVIOUR_NOTHING;
}

static BnAction usual_action(const BnLogicNode *node) {
    if (node->behaviour == BN_BEHAVIOUR_MONSTER) return BN_ACTION_KILL;
    bool is_touched = node->behaviour == BN_BEHAVIOUR_ITEM ||
                      (node->behaviour == BN_BEHAVIOUR_EXIT && node->entity->n_brushes);
    return is_touched ? BN_ACTION_TOUCH : BN_ACTION_NONE;
}

static int key_index(BnLevel *level, const char *name) {
    for (int i = 0; i < level->keys.count; i++)
        if (g_ascii_strcasecmp(level->keys.at[i], name) == 0) return i;
    BN_PUSH(&level->context->arena, level->keys, name);
    return level->keys.count - 1;
}

static void read_keys(BnLevel *level, BnLogicNode *node) {
    BnPlayContext *context = level->context;
    const char *gives = bn_trait_text(context, BN_TRAIT_GIVES, node->entity);
    node->gives = gives ? key_index(level, gives) : -1;
    BnTexts needs = bn_trait_texts(context, BN_TRAIT_NEEDS, node->entity);
    for (int i = 0; i < needs.count; i++)
        BN_PUSH(&context->arena, node->needs, key_index(level, needs.at[i]));
    node->stacks = gives && bn_trait_holds(context, BN_TRAIT_STACKS, node->entity);
    node->keeps_key = needs.count && bn_trait_holds(context, BN_TRAIT_KEEPS_KEY, node->entity);
}

/* The index of the stop at which a train halts for good, or 0. */
static guint halting_stop(BnPlayContext *context, const BnEntity *train, guint n_stops) {
    const BnEntity *corner = bn_targets_follow(context->gathering.targets, train);
    for (guint stop = 0; corner && stop < n_stops; stop++) {
        if (stop && bn_trait_holds(context, BN_TRAIT_HALTS, corner)) return stop;
        corner = bn_targets_follow(context->gathering.targets, corner);
    }
    return 0;
}

static void read_stops(BnPlayContext *context, BnLogicNode *node) {
    GArray *stops =
        bn_gather_stops(&context->gathering, node->entity, node->behaviour == BN_BEHAVIOUR_BUTTON);
    if (!stops) return;
    const BnVec3 *at = (void *)stops->data;
    guint last = 0;
    if (node->behaviour == BN_BEHAVIOUR_LIFT && node->is_off)
        last = halting_stop(context, node->entity, stops->len);
    if (node->behaviour == BN_BEHAVIOUR_BUTTON && bn_length3(at[1]) < MIN_BUTTON_TRAVEL) {
        g_array_unref(stops);
        return;
    }
    if (node->behaviour == BN_BEHAVIOUR_BUTTON) last = 1;
    if (last) {
        /* It goes once, as a door that stays open does. */
        node->behaviour = BN_BEHAVIOUR_DOOR;
        node->is_off = false;
        node->wait = -1;
    }
    node->stops[0] = at[0];
    node->stops[1] = at[last ? last : stops->len - 1];
    node->swept = BN_BOX_EMPTY;
    for (guint i = 0; i < stops->len; i++)
        node->swept = bn_box_union(node->swept, bn_box_moved(node->box, at[i]));
    g_array_unref(stops);
    node->speed = bn_trait_number(context, BN_TRAIT_SPEED, node->entity);
}

static int count_of(BnPlayContext *context, BnTrait trait, const BnEntity *entity) {
    return (int)bn_clamp(bn_trait_number(context, trait, entity), -MAX_COUNT, MAX_COUNT);
}

static void read_particulars(BnPlayContext *context, BnLogicNode *node) {
    const BnEntity *entity = node->entity;
    switch (node->behaviour) {
    case BN_BEHAVIOUR_COUNTER:
        node->count = count_of(context, BN_TRAIT_COUNT, entity);
        node->first_count = count_of(context, BN_TRAIT_FIRST_COUNT, entity);
        node->least_count = count_of(context, BN_TRAIT_LEAST_COUNT, entity);
        break;
    case BN_BEHAVIOUR_DOOR:
    case BN_BEHAVIOUR_LIFT:
        node->wait = node->needs.count ? -1 : bn_trait_number(context, BN_TRAIT_WAIT, entity);
        read_stops(context, node);
        break;
    case BN_BEHAVIOUR_BUTTON:
        if (node->is_once && entity->n_brushes) read_stops(context, node);
        break;
    case BN_BEHAVIOUR_HURT: node->kills = bn_trait_holds(context, BN_TRAIT_KILLS, entity); break;
    case BN_BEHAVIOUR_ITEM: node->body = bn_trait_texts(context, BN_TRAIT_BODY, entity); break;
    default: break;
    }
}

static void add_node(BnLevel *level, const BnEntity *entity, BnBehaviour behaviour,
                     BnConnections connections) {
    BnPlayContext *context = level->context;
    int index = level->node_of[bn_entity_index(context, entity)] = level->nodes.count;
    BnLogicNode node = {
        .entity = entity,
        .name = bn_trait_text(context, BN_TRAIT_NAMES, entity),
        .unfollowed = bn_logic_rule(context->rules, BN_TRAIT_UNFOLLOWED, entity),
        .objective = bn_logic_rule(context->rules, BN_TRAIT_OBJECTIVE, entity),
        .connections = connections,
        .box = entity->n_brushes
                   ? bn_entity_bounds(entity, context->gathering.textures)
                   : bn_box_moved(bn_game_box(context->input.game, entity), entity->origin),
        .reach = bn_trait_number(context, BN_TRAIT_REACH, entity),
        .behaviour = behaviour,
        .master = -1,
        .next_linked = index,
        .is_once = behaviour == BN_BEHAVIOUR_ITEM || behaviour == BN_BEHAVIOUR_MONSTER ||
                   behaviour == BN_BEHAVIOUR_WALL || bn_trait_holds(context, BN_TRAIT_ONCE, entity),
        .is_off = bn_trait_holds(context, BN_TRAIT_OFF, entity),
        .is_locked = bn_trait_holds(context, BN_TRAIT_LOCKED, entity),
        .toggles = bn_trait_holds(context, BN_TRAIT_TOGGLES, entity)};
    node.action = (BnAction)bn_trait_choice(context, BN_TRAIT_ACTION, entity, usual_action(&node));
    if (bn_box_is_empty(node.box) || (!entity->n_brushes && !entity->has_origin))
        node.action = BN_ACTION_NONE;
    node.swept = node.box;
    read_keys(level, &node);
    read_particulars(context, &node);
    BN_PUSH(&context->arena, level->nodes, node);
}

/* A door that opens when it is approached does not if one that moves with it waits. */
static void close_ring(BnLevel *level, int first) {
    bool waits = false;
    BN_EACH_LINKED(door, level, first) waits |= level->nodes.at[door].action != BN_ACTION_APPROACH;
    BN_EACH_LINKED(door, level, first)
    if (waits && level->nodes.at[door].action == BN_ACTION_APPROACH)
        level->nodes.at[door].action = BN_ACTION_NONE;
}

static void link_doors(BnLevel *level) {
    BnPlayContext *context = level->context;
    BnLogicNode *nodes = level->nodes.at;
    BnInts doors = {0};
    int *parents = BN_NEW(&context->arena, int, level->nodes.count);
    for (int i = 0; i < level->nodes.count; i++) {
        parents[i] = i;
        if (nodes[i].behaviour != BN_BEHAVIOUR_DOOR ||
            !bn_trait_holds(context, BN_TRAIT_LINKS, nodes[i].entity))
            continue;
        for (const int *other = doors.at; other < doors.at + doors.count; other++) {
            if (!bn_boxes_meet(bn_box_grown(nodes[i].box, BN_TOL_LIMIT), nodes[*other].box) ||
                bn_find_root(parents, *other) == bn_find_root(parents, i))
                continue;
            parents[bn_find_root(parents, i)] = bn_find_root(parents, *other);
            int next = nodes[i].next_linked; /* exchanging these joins two rings */
            nodes[i].next_linked = nodes[*other].next_linked;
            nodes[*other].next_linked = next;
        }
        BN_PUSH(&context->arena, doors, i);
    }
    for (int i = 0; i < doors.count; i++)
        if (parents[doors.at[i]] == doors.at[i]) close_ring(level, doors.at[i]);
}

/* The first door of a group leads it: all open and lock as it does. */
static void group_doors(BnLevel *level) {
    BnPlayContext *context = level->context;
    BnLogicNode *nodes = level->nodes.at;
    const char **led = BN_NEW0(&context->arena, const char *, level->nodes.count);
    for (int i = 0; i < level->nodes.count; i++) {
        if (nodes[i].behaviour != BN_BEHAVIOUR_DOOR || nodes[i].next_linked != i) continue;
        const char *group = bn_trait_text(context, BN_TRAIT_GROUP, nodes[i].entity);
        if (!group) continue;
        int first = 0;
        while (first < i && g_strcmp0(led[first], group) != 0) first++;
        if (first == i) {
            led[i] = group;
            continue;
        }
        BnLogicNode *leader = &nodes[first];
        nodes[i].next_linked = leader->next_linked;
        leader->next_linked = i;
        nodes[i].action = leader->action;
        nodes[i].needs = leader->needs;
        nodes[i].keeps_key = leader->keeps_key;
        bool is_locked = leader->is_locked || nodes[i].is_locked;
        BN_EACH_LINKED(door, level, i) nodes[door].is_locked = is_locked;
    }
}

static bool is_needed(const BnLevel *level, int key) {
    for (int i = 0; key >= 0 && i < level->nodes.count; i++)
        if (bn_ints_have(&level->nodes.at[i].needs, key)) return true;
    return false;
}

static bool bears_on_others(const BnLevel *level, const BnLogicNode *node) {
    for (int i = 0; i < node->outputs.count; i++)
        if (level->nodes.at[node->outputs.at[i].to].is_relevant) return true;
    return false;
}

/* A device that is touched fires its targets, but needs no step to work. */
static bool is_event(const BnLevel *level, const BnLogicNode *node) {
    return node->action && node->is_relevant &&
           (node->behaviour != BN_BEHAVIOUR_DEVICE || bears_on_others(level, node));
}

static void find_relevant(BnLevel *level) {
    BnLogicNode *nodes = level->nodes.at, *end = nodes + level->nodes.count;
    for (BnLogicNode *node = nodes; node < end; node++)
        node->is_relevant = bn_node_has_shape(node) || node->behaviour == BN_BEHAVIOUR_EXIT ||
                            node->unfollowed || node->body.count || is_needed(level, node->gives) ||
                            (node->behaviour == BN_BEHAVIOUR_UNKNOWN && node->entity->n_brushes);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (BnLogicNode *node = nodes; node < end; node++) {
            bool is_new = !node->is_relevant && bears_on_others(level, node);
            has_grown |= is_new;
            node->is_relevant |= is_new;
            if (!node->is_relevant || node->master < 0 || nodes[node->master].is_relevant) continue;
            has_grown = nodes[node->master].is_relevant = true;
        }
    }
    for (int i = 0; i < level->nodes.count; i++)
        if (is_event(level, &nodes[i])) BN_PUSH(&level->context->arena, level->events, i);
}

/* Whether the node can be in a state in which it ignores an output that would do something. */
static bool may_ignore(const BnLevel *level, const BnOutput *output) {
    const BnLogicNode *node = &level->nodes.at[output->to];
    if (output->input >= BN_INPUT_ENABLE && output->input <= BN_INPUT_REMOVE &&
        (output->input != BN_INPUT_TOGGLE || node->behaviour != BN_BEHAVIOUR_DOOR))
        return false;
    return node->is_off || node->is_locked || node->is_barred || node->master >= 0 ||
           (node->counts_up && node->counts_down) ||
           (node->needs.count && output->input == BN_INPUT_FIRE);
}

static bool passes_on_misfire(const BnLevel *level, int first) {
    BN_EACH_LINKED(node, level, first) if (level->nodes.at[node].may_misfire) return true;
    return false;
}

static void find_misfires(BnLevel *level) {
    BnLogicNode *nodes = level->nodes.at;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (BnLogicNode *node = nodes; node < nodes + level->nodes.count; node++)
            for (int i = 0; !node->may_misfire && i < node->outputs.count; i++) {
                const BnOutput *output = &node->outputs.at[i];
                node->may_misfire =
                    nodes[output->to].is_relevant && output->input != BN_INPUT_REMOVE &&
                    (may_ignore(level, output) || passes_on_misfire(level, output->to));
                has_grown |= node->may_misfire;
            }
    }
}

static void read_entity(BnLevel *level, const BnEntity *entity) {
    BnPlayContext *context = level->context;
    BnConnections connections = {0};
    if (!bn_entity_connections(context->input.map, entity, &context->arena, &connections,
                               &context->error))
        bn_arena_unwind();
    int behaviour = bn_trait_choice(context, BN_TRAIT_BEHAVIOUR, entity, -1);
    if (behaviour < 0) behaviour = behaviour_by_part(context, entity);
    if (!behaviour &&
        (connections.count || bn_logic_rule(context->rules, BN_TRAIT_OBJECTIVE, entity) ||
         bn_logic_rule(context->rules, BN_TRAIT_UNFOLLOWED, entity)))
        behaviour = BN_BEHAVIOUR_UNKNOWN;
    if (behaviour) add_node(level, entity, (BnBehaviour)behaviour, connections);
}

BnLevel *bn_level_read(BnPlayContext *context, int variant) {
    const BnMap *map = context->input.map;
    BnLevel *level = BN_NEW(&context->arena, BnLevel, 1);
    *level = (BnLevel){context, .node_of = BN_NEW(&context->arena, int, map->n_entities),
                       .variant = variant};
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities;
         entity++) {
        level->node_of[entity - map->entities] = -1;
        if (bn_level_has(level, entity)) read_entity(level, entity);
    }
    if (!level->nodes.at) return level;
    link_doors(level);
    group_doors(level);
    bn_level_connect(level);
    find_relevant(level);
    find_misfires(level);
    return level;
}
