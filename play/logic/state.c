/* Runs the cascade that one event starts: a queue of outputs in the order of their delays. Time is
 * otherwise left out, so what opens and shuts again within one cascade can be passed from then on.
 */
#include "play/logic/state.h"

/* A loop of relays, or a timer, is followed this often. */
enum { MAX_FIRINGS = 64, MAX_MASTER_SOURCES = 15 };

/* s. The player stays in a trigger, or holds a button, until what that fires has happened. */
#define HOLD_TIME 60.0

typedef struct Message {
    BnOutput output;
    int from; /* or -1 for the player */
} Message;

typedef struct Cascade {
    const BnLevel *level;
    BnVariable *state;
    bool is_relaxed;
    bool *read;
    BN_LIST(Message) queue;
    uint8_t *n_firings; /* for each node */
    bool *has_changed;  /* likewise: its shape */
    double *freed_at;   /* likewise: when it was enabled or unlocked, if it `was_freed` */
    bool *was_freed;
    double now;
    BnArena *scratch;
} Cascade;

static const BnLogicNode *node_at(const Cascade *cascade, int node) {
    return &cascade->level->nodes.at[node];
}

static void queue_outputs(Cascade *cascade, int from, BnSignal signal, double time) {
    const BnOutputs *outputs = &node_at(cascade, from)->outputs;
    for (int i = 0; i < outputs->count; i++) {
        Message message = {outputs->at[i], from};
        message.output.delay += time;
        if (message.output.signal == signal && node_at(cascade, message.output.to)->is_relevant)
            BN_PUSH(cascade->scratch, cascade->queue, message);
    }
}

static bool send(Cascade *cascade, int from, BnSignal signal) {
    if (cascade->n_firings[from] >= MAX_FIRINGS) return false;
    cascade->n_firings[from]++;
    queue_outputs(cascade, from, signal, cascade->now);
    return true;
}

static void fire(Cascade *cascade, int node) {
    cascade->state[node].flags |= BN_NODE_FIRED;
    const BnLogicNode *own = node_at(cascade, node);
    bool is_let_go = own->behaviour == BN_BEHAVIOUR_TRIGGER ||
                     (own->behaviour == BN_BEHAVIOUR_BUTTON && !own->is_once);
    if (send(cascade, node, BN_SIGNAL_FIRED) && is_let_go)
        queue_outputs(cascade, node, BN_SIGNAL_CLOSED, cascade->now + HOLD_TIME);
}

static int all_sources(const BnLogicNode *master) {
    return (1 << MIN(master->sources.count, MAX_MASTER_SOURCES)) - 1;
}

bool bn_is_held(const BnLevel *level, const BnVariable *state, int node) {
    int master = level->nodes.at[node].master;
    return master >= 0 && !(state[master].flags & BN_NODE_GONE) &&
           state[master].count != all_sources(&level->nodes.at[master]);
}

int bn_key_for(const BnLevel *level, const BnVariable *state, int node) {
    const BnInts *needs = &level->nodes.at[node].needs;
    for (int i = 0; i < needs->count; i++)
        if (state[bn_key_variable(level, needs->at[i])].count) return needs->at[i];
    return -1;
}

static bool lacks_key(const BnLevel *level, const BnVariable *state, int node) {
    return level->nodes.at[node].needs.count && !(state[node].flags & BN_NODE_FREED) &&
           bn_key_for(level, state, node) < 0;
}

static bool is_spent(const BnLogicNode *node, BnVariable variable) {
    return node->is_once && variable.flags & BN_NODE_FIRED &&
           (!node->n_repeats || variable.count >= node->n_repeats);
}

static bool can_fire(const BnLevel *level, const BnVariable *state, int node, bool is_relaxed) {
    const BnLogicNode *own = &level->nodes.at[node];
    unsigned flags = state[node].flags;
    if (flags & (BN_NODE_GONE | BN_NODE_OFF | BN_NODE_LOCKED) ||
        (is_spent(own, state[node]) && !(is_relaxed && own->may_misfire)))
        return false;
    /* A key is not picked up while another like it is held, but that one could be used first. */
    bool is_held_already = !is_relaxed && own->gives >= 0 && !own->stacks &&
                           state[bn_key_variable(level, own->gives)].count;
    return !is_held_already && !bn_is_held(level, state, node) && !lacks_key(level, state, node);
}

bool bn_can_set_off(const BnLevel *level, const BnVariable *state, int node,
                    BnSemantics semantics) {
    const BnLogicNode *own = &level->nodes.at[node];
    bool stays_open =
        own->behaviour == BN_BEHAVIOUR_DOOR && !own->toggles && state[node].flags & BN_NODE_MOVED;
    return own->action && !stays_open && can_fire(level, state, node, semantics == BN_RELAXED);
}

/* Sets or clears a flag that changes a node's shape. False if it was so already. */
static bool change_shape(Cascade *cascade, int node, BnNodeFlag flag, bool is_set) {
    BnVariable *own = &cascade->state[node];
    if (!(own->flags & flag) == !is_set) return false;
    if (bn_node_has_shape(node_at(cascade, node)) &&
        (cascade->is_relaxed || cascade->has_changed[node]))
        own->flags |= BN_NODE_FREE;
    cascade->has_changed[node] = true;
    if (own->flags & BN_NODE_FREE || cascade->is_relaxed)
        own->flags &= ~(BN_NODE_MOVED | BN_NODE_OFF);
    else
        own->flags ^= flag;
    return true;
}

/* In play it could have fired later, when what it fires was ready. */
static bool fires_again(const Cascade *cascade, int node) {
    return cascade->is_relaxed && node_at(cascade, node)->may_misfire;
}

static void open_door(Cascade *cascade, int door) {
    BnVariable *own = &cascade->state[door];
    const BnLogicNode *node = node_at(cascade, door);
    if (own->flags & BN_NODE_GONE) return;
    if (bn_door_returns(node))
        own->flags |= BN_NODE_FREE;
    else if ((!node->toggles && own->flags & BN_NODE_FREE && own->flags & BN_NODE_FIRED &&
              !fires_again(cascade, door)) ||
             !change_shape(cascade, door, BN_NODE_MOVED, true))
        return;
    fire(cascade, door);
    if (bn_door_returns(node) || (node->toggles && own->flags & BN_NODE_FREE))
        send(cascade, door, BN_SIGNAL_CLOSED);
}

static void close_door(Cascade *cascade, int door) {
    if (cascade->state[door].flags & BN_NODE_FREE ||
        change_shape(cascade, door, BN_NODE_MOVED, false))
        send(cascade, door, BN_SIGNAL_CLOSED);
}

static void move_doors(Cascade *cascade, int first, BnInput input) {
    unsigned flags = cascade->state[first].flags;
    if (flags & (BN_NODE_LOCKED | BN_NODE_OFF) || bn_is_held(cascade->level, cascade->state, first))
        return;
    bool closes = input == BN_INPUT_CLOSE || (input == BN_INPUT_TOGGLE && flags & BN_NODE_MOVED);
    BN_EACH_LINKED(door, cascade->level, first) {
        if (closes)
            close_door(cascade, door);
        else
            open_door(cascade, door);
    }
}

static void remove_node(Cascade *cascade, int node) {
    BnVariable *own = &cascade->state[node];
    if (!cascade->is_relaxed)
        *own = (BnVariable){BN_NODE_GONE | (own->flags & BN_NODE_FIRED), 0};
    else if (bn_node_has_shape(node_at(cascade, node)) && !(own->flags & BN_NODE_OFF))
        own->flags |= BN_NODE_FREE;
}

static void take_key(Cascade *cascade, int node) {
    int key = bn_key_for(cascade->level, cascade->state, node);
    if (key < 0 || cascade->state[node].flags & BN_NODE_FREED) return;
    int variable = bn_key_variable(cascade->level, key);
    if (cascade->read) cascade->read[variable] = true;
    if (!cascade->is_relaxed && !node_at(cascade, node)->keeps_key)
        cascade->state[variable].count--;
    BN_EACH_LINKED(door, cascade->level, node) cascade->state[door].flags |= BN_NODE_FREED;
}

static void pick_up(Cascade *cascade, int item) {
    const BnLogicNode *node = node_at(cascade, item);
    if (node->gives >= 0 && !(cascade->state[item].flags & BN_NODE_FIRED))
        cascade->state[bn_key_variable(cascade->level, node->gives)].count++;
}

static void set_off(Cascade *cascade, int node) {
    const BnLevel *level = cascade->level;
    const BnLogicNode *own = node_at(cascade, node);
    if (!can_fire(level, cascade->state, node, cascade->is_relaxed)) return;
    take_key(cascade, node);
    pick_up(cascade, node);
    BnVariable *variable = &cascade->state[node];
    if (variable->flags & BN_NODE_FIRED && variable->count < own->n_repeats) variable->count++;
    switch (own->behaviour) {
    case BN_BEHAVIOUR_DOOR:
        move_doors(cascade, node, own->toggles ? BN_INPUT_TOGGLE : BN_INPUT_OPEN);
        return;
    case BN_BEHAVIOUR_WALL: remove_node(cascade, node); break;
    case BN_BEHAVIOUR_EXIT: cascade->state[bn_count_variables(level) - 1].count = 1; break;
    default: break;
    }
    fire(cascade, node);
}

static void empty(Cascade *cascade, int counter) {
    cascade->state[counter].flags |= BN_NODE_FIRED;
    send(cascade, counter, BN_SIGNAL_EMPTIED);
}

static void reset_count(Cascade *cascade, int counter, int count) {
    const BnLogicNode *node = node_at(cascade, counter);
    BnVariable *own = &cascade->state[counter];
    if (own->flags & BN_NODE_OFF || (cascade->is_relaxed && node->counts_up && node->counts_down))
        return;
    own->count =
        (int16_t)CLAMP(count, MIN(node->least_count, own->count), MAX(node->count, own->count));
}

static void set_count(Cascade *cascade, int counter, int count) {
    const BnLogicNode *node = node_at(cascade, counter);
    const BnVariable *own = &cascade->state[counter];
    if (own->flags & BN_NODE_OFF) return;
    int before = own->count;
    reset_count(cascade, counter, count);
    /* Where a counter that goes both ways gets to depends on the order of events. */
    bool is_anywhere = cascade->is_relaxed && node->counts_up && node->counts_down;
    bool has_arrived = own->count != before || fires_again(cascade, counter);
    if (is_anywhere || (has_arrived && own->count == node->count && count > before))
        fire(cascade, counter);
    if (is_anywhere || (has_arrived && own->count == node->least_count && count < before))
        empty(cascade, counter);
}

static void feed_master(Cascade *cascade, int master, int from) {
    const BnLogicNode *node = node_at(cascade, master);
    BnVariable *own = &cascade->state[master];
    int before = own->count;
    for (int i = 0; i < MIN(node->sources.count, MAX_MASTER_SOURCES); i++)
        if (node->sources.at[i] == from) own->count = (int16_t)(own->count | 1 << i);
    if ((own->count != before || fires_again(cascade, master)) && own->count == all_sources(node))
        fire(cascade, master);
}

static void run_timer(Cascade *cascade, int timer) {
    for (int i = 0; i < MAX_FIRINGS; i++) fire(cascade, timer);
}

static void note_freeing(Cascade *cascade, int node) {
    cascade->was_freed[node] = true;
    cascade->freed_at[node] = cascade->now;
}

/* Whether the player has had time to make use of it, and so may from now on. */
static bool has_been_free(const Cascade *cascade, int node) {
    return cascade->was_freed[node] && cascade->now > cascade->freed_at[node];
}

static void switch_node(Cascade *cascade, int node, bool is_off) {
    const BnLogicNode *own = node_at(cascade, node);
    if (is_off && !bn_node_has_shape(own) && has_been_free(cascade, node)) return;
    if (change_shape(cascade, node, BN_NODE_OFF, is_off) && !is_off) note_freeing(cascade, node);
    if (!is_off && own->behaviour == BN_BEHAVIOUR_TIMER) run_timer(cascade, node);
}

static void lock(Cascade *cascade, int first) {
    if (cascade->is_relaxed || has_been_free(cascade, first)) return;
    BN_EACH_LINKED(node, cascade->level, first) cascade->state[node].flags |= BN_NODE_LOCKED;
}

static void unlock(Cascade *cascade, int first) {
    BN_EACH_LINKED(node, cascade->level, first) {
        BnVariable *own = &cascade->state[node];
        if (own->flags & BN_NODE_LOCKED) note_freeing(cascade, node);
        own->flags &= ~BN_NODE_LOCKED;
        if (node_at(cascade, node)->needs.count) own->flags |= BN_NODE_FREED;
    }
}

static void deliver(Cascade *cascade, Message message) {
    int node = message.output.to, amount = message.output.amount;
    const BnLogicNode *own = node_at(cascade, node);
    BnVariable *variable = &cascade->state[node];
    if (cascade->read) cascade->read[node] = true;
    if (cascade->read && own->master >= 0) cascade->read[own->master] = true;
    if (variable->flags & BN_NODE_GONE) return;
    bool is_door = own->behaviour == BN_BEHAVIOUR_DOOR;
    switch (message.output.input) {
    case BN_INPUT_FIRE:
        if (own->behaviour == BN_BEHAVIOUR_MASTER)
            feed_master(cascade, node, message.from);
        else
            set_off(cascade, node);
        break;
    case BN_INPUT_OPEN:
    case BN_INPUT_CLOSE:
    case BN_INPUT_TOGGLE:
        if (is_door)
            move_doors(cascade, node, message.output.input);
        else if (message.output.input == BN_INPUT_TOGGLE)
            switch_node(cascade, node, !(variable->flags & BN_NODE_OFF));
        break;
    case BN_INPUT_ENABLE: switch_node(cascade, node, false); break;
    case BN_INPUT_DISABLE: switch_node(cascade, node, true); break;
    case BN_INPUT_LOCK: lock(cascade, node); break;
    case BN_INPUT_UNLOCK: unlock(cascade, node); break;
    case BN_INPUT_REMOVE: remove_node(cascade, node); break;
    case BN_INPUT_ADD: set_count(cascade, node, variable->count + amount); break;
    case BN_INPUT_SUBTRACT: set_count(cascade, node, variable->count - amount); break;
    case BN_INPUT_SET: set_count(cascade, node, amount); break;
    case BN_INPUT_RESET: reset_count(cascade, node, amount); break;
    default: break;
    }
}

static Cascade start_cascade(const BnLevel *level, const BnVariable *state, BnSemantics semantics) {
    BnArena *scratch = &level->context->scratch;
    return (Cascade){level,
                     BN_COPY(scratch, state, bn_count_variables(level)),
                     semantics == BN_RELAXED,
                     .n_firings = BN_NEW0(scratch, uint8_t, level->nodes.count),
                     .has_changed = BN_NEW0(scratch, bool, level->nodes.count),
                     .freed_at = BN_NEW(scratch, double, level->nodes.count),
                     .was_freed = BN_NEW0(scratch, bool, level->nodes.count),
                     .scratch = scratch};
}

/* Delivers the first of the messages with the least delay, until none is left. */
static void drain(Cascade *cascade) {
    for (int first = 0; first < cascade->queue.count; first++) {
        Message *queue = cascade->queue.at;
        int next = first;
        for (int i = first + 1; i < cascade->queue.count; i++)
            if (queue[i].output.delay < queue[next].output.delay) next = i;
        Message message = queue[next];
        memmove(queue + first + 1, queue + first, sizeof *queue * (size_t)(next - first));
        cascade->now = message.output.delay;
        deliver(cascade, message);
    }
    cascade->queue.count = 0;
}

static bool is_doubtful(const BnLevel *level, const BnOutput *output) {
    return (output->signal == BN_SIGNAL_UNKNOWN || output->input == BN_INPUT_UNKNOWN) &&
           level->nodes.at[output->to].is_relevant;
}

static void send_best(Cascade *cascade, int node) {
    static const BnInput best[] = {BN_INPUT_UNLOCK, BN_INPUT_ENABLE, BN_INPUT_DISABLE,
                                   BN_INPUT_OPEN, BN_INPUT_FIRE};
    const BnOutputs *outputs = &node_at(cascade, node)->outputs;
    for (int i = 0; i < outputs->count; i++) {
        Message message = {outputs->at[i], node};
        if (!is_doubtful(cascade->level, &message.output)) continue;
        bool is_known = message.output.input != BN_INPUT_UNKNOWN;
        for (size_t k = 0; k < (is_known ? MAX_FIRINGS : G_N_ELEMENTS(best)); k++) {
            if (!is_known) message.output.input = best[k];
            BN_PUSH(cascade->scratch, cascade->queue, message);
            drain(cascade);
        }
    }
}

/* What fires by itself does so again, since what it fires may be ready now. */
static void repeat(Cascade *cascade) {
    const BnLevel *level = cascade->level;
    memset(cascade->n_firings, 0, (size_t)level->nodes.count);
    for (int i = 0; i < level->nodes.count; i++) {
        unsigned flags = cascade->state[i].flags;
        if (!level->nodes.at[i].may_misfire) continue;
        if (flags & BN_NODE_AT_BEST) send_best(cascade, i);
        if (level->nodes.at[i].behaviour != BN_BEHAVIOUR_TIMER) continue;
        if (cascade->read) cascade->read[i] = true;
        if (!(flags & (BN_NODE_OFF | BN_NODE_GONE))) run_timer(cascade, i);
        drain(cascade);
    }
}

static const BnVariable *finish_cascade(Cascade *cascade, const BnVariable *before) {
    drain(cascade);
    int count = bn_count_variables(cascade->level);
    size_t size = sizeof *before * (size_t)count;
    if (memcmp(before, cascade->state, size) == 0) return before;
    BnVariable *after = BN_NEW(&cascade->level->context->arena, BnVariable, count);
    /* Only relaxed states are sure to stop changing. */
    do {
        memcpy(after, cascade->state, size);
        repeat(cascade);
    } while (cascade->is_relaxed && memcmp(after, cascade->state, size) != 0);
    return memcmp(before, cascade->state, size) == 0 ? before : memcpy(after, cascade->state, size);
}

/* Such a door opens for whoever comes, so opening it is not worth a step or a state. */
static bool is_plain_door(const BnLevel *level, int first) {
    BN_EACH_LINKED(door, level, first) {
        const BnLogicNode *node = &level->nodes.at[door];
        if (node->behaviour != BN_BEHAVIOUR_DOOR || !node->action ||
            node->action == BN_ACTION_SHOOT || node->needs.count || node->master >= 0 ||
            node->is_off || node->is_locked || node->sources.count ||
            (node->wait < 0 && !node->toggles))
            return false;
    }
    return true;
}

const BnVariable *bn_first_state(const BnLevel *level) {
    BnArenaMark mark = bn_arena_mark(&level->context->scratch);
    BnVariable *state = BN_NEW0(&level->context->arena, BnVariable, bn_count_variables(level));
    const BnLogicNode *nodes = level->nodes.at;
    for (int i = 0; i < level->nodes.count; i++)
        state[i] = (BnVariable){(uint16_t)((nodes[i].is_off ? BN_NODE_OFF : 0) |
                                           (nodes[i].is_locked ? BN_NODE_LOCKED : 0) |
                                           (is_plain_door(level, i) ? BN_NODE_FREE : 0)),
                                (int16_t)nodes[i].first_count};
    Cascade cascade = start_cascade(level, state, BN_EXACT);
    for (int i = 0; i < level->nodes.count; i++) {
        if (nodes[i].is_off) continue;
        if (nodes[i].behaviour == BN_BEHAVIOUR_AUTO) set_off(&cascade, i);
        if (nodes[i].behaviour == BN_BEHAVIOUR_TIMER) run_timer(&cascade, i);
    }
    const BnVariable *first = finish_cascade(&cascade, state);
    bn_arena_rewind(&level->context->scratch, mark);
    return first;
}

const BnVariable *bn_state_after(const BnLevel *level, const BnVariable *state, int node,
                                 BnSemantics semantics, bool *read) {
    BnArenaMark mark = bn_arena_mark(&level->context->scratch);
    Cascade cascade = start_cascade(level, state, semantics);
    cascade.read = read;
    deliver(&cascade, (Message){{.input = BN_INPUT_FIRE, .to = node}, -1});
    const BnVariable *after = finish_cascade(&cascade, state);
    bn_arena_rewind(&level->context->scratch, mark);
    return after;
}

bool bn_node_is_doubtful(const BnLevel *level, int node) {
    const BnLogicNode *own = &level->nodes.at[node];
    for (int i = 0; i < own->outputs.count; i++)
        if (is_doubtful(level, &own->outputs.at[i])) return true;
    return own->behaviour == BN_BEHAVIOUR_UNKNOWN && (own->entity->n_brushes || own->unfollowed);
}

const BnVariable *bn_state_at_best(const BnLevel *level, const BnVariable *state, int node) {
    BnArenaMark mark = bn_arena_mark(&level->context->scratch);
    Cascade cascade = start_cascade(level, state, BN_RELAXED);
    cascade.state[node].flags |= BN_NODE_AT_BEST;
    if (level->nodes.at[node].behaviour == BN_BEHAVIOUR_UNKNOWN)
        cascade.state[node].flags |= BN_NODE_FREE;
    send_best(&cascade, node);
    const BnVariable *after = finish_cascade(&cascade, state);
    bn_arena_rewind(&level->context->scratch, mark);
    return after;
}
