/* Turns Source's connections into outputs. An output or an input that the rules do not list is
 * unknown. */
#include "play/logic/outputs_private.h"

/* What a connection aims at: the entities of that name, or else those of that class. */
static BnInts receivers_of(BnWiring *wiring, const BnEntity *sender, const char *target) {
    BnPlayContext *context = wiring->context;
    const BnMap *map = context->input.map;
    BnInts found = {0};
    if (g_ascii_strcasecmp(target, "!self") == 0 || g_ascii_strcasecmp(target, "!caller") == 0) {
        BN_PUSH(&context->arena, found, bn_entity_index(context, sender));
        return found;
    }
    /* A wildcard stands for the whole of the rest of a name. */
    size_t length = strcspn(target, "*");
    if (!target[length]) found = bn_entities_named(wiring, target);
    for (int i = 0; target[length] && i < map->n_entities; i++) {
        const char *name = bn_trait_text(context, BN_TRAIT_NAMES, &map->entities[i]);
        if (name && g_ascii_strncasecmp(name, target, length) == 0)
            BN_PUSH(&context->arena, found, i);
    }
    if (found.count) return found;
    for (int i = 0; i < map->n_entities; i++)
        if (g_ascii_strncasecmp(map->entities[i].classname, target, length + !target[length]) == 0)
            BN_PUSH(&context->arena, found, i);
    return found;
}

/* An output has no state, so one that fires only so often goes through a relay that does. */
static int add_limiter(BnWiring *wiring, int from, BnSignal signal, int times) {
    BnLevel *level = wiring->level;
    const BnLogicNode *sender = &level->nodes.at[from];
    int index = level->nodes.count;
    BnLogicNode limiter = {.entity = sender->entity,
                           .box = sender->box,
                           .swept = sender->box,
                           .behaviour = BN_BEHAVIOUR_TRIGGER,
                           .gives = -1,
                           .master = -1,
                           .next_linked = index,
                           .n_repeats = MIN(times - 1, INT16_MAX),
                           .is_once = true};
    BN_PUSH(&wiring->context->arena, level->nodes, limiter);
    bn_add_output(wiring, from, (BnOutput){signal, BN_INPUT_FIRE, .to = index}, NULL);
    return index;
}

/* False unless it is a whole number. Without a parameter, an input takes the output's value. */
static bool read_amount(const char *parameter, int *amount) {
    double number = 0;
    if (!bn_parse_number(parameter, &number) || number != round(number)) return false;
    *amount = (int)bn_clamp(number, INT16_MIN, INT16_MAX);
    return true;
}

static BnSignal signal_of(BnPlayContext *context, const BnLogicNode *sender, const char *output) {
    BnSignal signal = (BnSignal)bn_trait_choice_for(context, BN_TRAIT_SIGNAL, sender->entity,
                                                    output, BN_SIGNAL_UNKNOWN);
    return signal && sender->behaviour == BN_BEHAVIOUR_UNKNOWN ? BN_SIGNAL_UNKNOWN : signal;
}

static void add_connection(BnWiring *wiring, int from, const BnConnection *connection) {
    BnPlayContext *context = wiring->context;
    BnLevel *level = wiring->level;
    BnLogicNode *sender = &level->nodes.at[from];
    BnOutput output = {signal_of(context, sender, connection->output), BN_INPUT_UNKNOWN,
                       .delay = connection->delay};
    if (output.signal == BN_SIGNAL_NEVER) return;
    if (!sender->unfollowed)
        sender->unfollowed =
            bn_trait_rule_for(context, BN_TRAIT_UNFOLLOWED, sender->entity, connection->input);
    BnInts receivers = receivers_of(wiring, sender->entity, connection->target);
    /* The game makes "player", and the names that start with "!". */
    if (!receivers.count && *connection->target && *connection->target != '!' &&
        g_ascii_strcasecmp(connection->target, "player") != 0)
        BN_PUSH(&context->arena, sender->dangling, connection->target);
    bool has_amount = read_amount(connection->parameter, &output.amount);
    bool is_limited = connection->times && !sender->is_once && output.signal != BN_SIGNAL_UNKNOWN;
    for (int i = 0; i < receivers.count; i++) {
        output.to = level->node_of[receivers.at[i]];
        if (output.to < 0) continue;
        if (is_limited) {
            from = add_limiter(wiring, from, output.signal, connection->times);
            output.signal = BN_SIGNAL_FIRED;
            is_limited = false;
        }
        const BnEntity *receiver = level->nodes.at[output.to].entity;
        BnInput input = (BnInput)bn_trait_choice_for(context, BN_TRAIT_INPUT, receiver,
                                                     connection->input, BN_INPUT_UNKNOWN);
        bool lacks_amount = !has_amount && bn_input_counts(input);
        bn_add_output(wiring, from, output, lacks_amount ? NULL : connection->input);
    }
}

/* Such a counter is there for its value, so it does not wait to get to its count. */
static bool has_only_unknown_signals(const BnLogicNode *node) {
    for (int i = 0; i < node->outputs.count; i++)
        if (node->outputs.at[i].signal != BN_SIGNAL_UNKNOWN) return false;
    return node->outputs.count;
}

void bn_add_connections(BnWiring *wiring, int from) {
    BnConnections connections = wiring->level->nodes.at[from].connections;
    for (int i = 0; i < connections.count; i++) add_connection(wiring, from, &connections.at[i]);
    BnLogicNode *node = &wiring->level->nodes.at[from];
    if (node->behaviour == BN_BEHAVIOUR_COUNTER && has_only_unknown_signals(node))
        node->behaviour = BN_BEHAVIOUR_UNKNOWN;
}
