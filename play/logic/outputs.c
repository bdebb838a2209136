/* Turns the names that entities target into outputs. Every game's way of wiring ends up as Source's
 * does: on a signal, an input is sent to an entity after a delay. */
#include "base/hash.h"
#include "base/int_map.h"
#include "play/logic/level.h"

typedef struct Wiring {
    BnLevel *level;
    BnPlayContext *context;
    BnIntMap entities; /* of every variant, by a hash of each of their names */
    bool ignores_case;
} Wiring;

/* One output as the map has it. */
typedef struct Wire {
    int from;
    const char *input; /* its name, or NULL to remove */
    BnOutput output;
} Wire;

static uint64_t hash_of(const Wiring *wiring, const char *name) {
    char *lower = wiring->ignores_case ? g_ascii_strdown(name, -1) : NULL;
    uint64_t hash = bn_checksum(lower ? lower : name, strlen(name));
    g_free(lower);
    return hash;
}

static void index_names(Wiring *wiring) {
    BnPlayContext *context = wiring->context;
    const BnMap *map = context->input.map;
    for (int i = map->n_entities - 1; i >= 0; i--) {
        if (map->entities[i].omitted) continue;
        BnTexts names = bn_trait_texts(context, BN_TRAIT_NAMES, &map->entities[i]);
        for (int k = 0; k < names.count; k++)
            bn_int_map_add(&wiring->entities, hash_of(wiring, names.at[k]), i, &context->arena);
    }
}

static BnInput usual_input(const BnLogicNode *node) {
    switch (node->behaviour) {
    case BN_BEHAVIOUR_DOOR: return node->toggles ? BN_INPUT_TOGGLE : BN_INPUT_OPEN;
    case BN_BEHAVIOUR_COUNTER: return BN_INPUT_ADD;
    case BN_BEHAVIOUR_TRIGGER:
    case BN_BEHAVIOUR_BUTTON:
    case BN_BEHAVIOUR_MASTER:
    case BN_BEHAVIOUR_UNKNOWN: return BN_INPUT_FIRE;
    case BN_BEHAVIOUR_EXIT: return node->action ? BN_INPUT_NOTHING : BN_INPUT_FIRE;
    default:
        if (node->toggles) return BN_INPUT_TOGGLE;
        return node->is_off ? BN_INPUT_ENABLE : BN_INPUT_NOTHING;
    }
}

static void add_output(Wiring *wiring, const Wire *wire, int to) {
    if (to < 0) return;
    BnPlayContext *context = wiring->context;
    BnLogicNode *nodes = wiring->level->nodes.at, *target = &nodes[to];
    BnOutput output = wire->output;
    output.to = to;
    output.input = wire->input
                       ? (BnInput)bn_trait_choice_for(context, BN_TRAIT_INPUT, target->entity,
                                                      wire->input, usual_input(target))
                       : BN_INPUT_REMOVE;
    if (output.input == BN_INPUT_NOTHING || output.signal == BN_SIGNAL_NEVER) return;
    BN_PUSH(&context->arena, nodes[wire->from].outputs, output);
    if (output.input == BN_INPUT_REMOVE)
        target->is_removable = true;
    else
        bn_ints_add_once(&target->sources, wire->from, &context->arena);
}

/* False if nothing has the name. */
static bool connect_to_name(Wiring *wiring, const Wire *wire, const char *name) {
    const BnIntMapEntry *first = bn_int_map_find(&wiring->entities, hash_of(wiring, name));
    for (const BnIntMapEntry *own = first; own; own = bn_int_map_next(&wiring->entities, own))
        add_output(wiring, wire, wiring->level->node_of[own->value]);
    return first != NULL;
}

static void connect_to_class(Wiring *wiring, const Wire *wire, const char *classname) {
    for (int i = 0; i < wiring->level->nodes.count; i++)
        if (g_str_equal(wiring->level->nodes.at[i].entity->classname, classname))
            add_output(wiring, wire, i);
}

/* As in Half-Life's multi_manager: each key is a name, perhaps with "#2", and its value a delay. */
static void connect_keys(Wiring *wiring, Wire wire) {
    const BnEntity *entity = wiring->level->nodes.at[wire.from].entity;
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++) {
        char *name = bn_arena_copy(&wiring->context->arena, key->name, strlen(key->name) + 1);
        name[strcspn(name, "#")] = '\0';
        if (bn_parse_number(key->value, &wire.output.delay)) connect_to_name(wiring, &wire, name);
    }
}

static void connect_trait(Wiring *wiring, const Wire *wire, BnTrait trait) {
    static const char of_class[] = "@class:";
    BnLogicNode *node = &wiring->level->nodes.at[wire->from];
    BnTexts names = bn_trait_texts(wiring->context, trait, node->entity);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        if (g_str_equal(name, "@keys"))
            connect_keys(wiring, *wire);
        else if (g_str_has_prefix(name, of_class))
            connect_to_class(wiring, wire, name + strlen(of_class));
        else if (!connect_to_name(wiring, wire, name) && wire->input)
            BN_PUSH(&wiring->context->arena, node->dangling, name);
    }
}

static void find_master(Wiring *wiring, BnLogicNode *node) {
    const char *name = bn_trait_text(wiring->context, BN_TRAIT_MASTER, node->entity);
    const BnIntMapEntry *own =
        name ? bn_int_map_find(&wiring->entities, hash_of(wiring, name)) : NULL;
    int master = own ? wiring->level->node_of[own->value] : -1;
    if (master >= 0 && wiring->level->nodes.at[master].behaviour == BN_BEHAVIOUR_MASTER)
        node->master = master;
}

static void connect_node(Wiring *wiring, int from) {
    BnPlayContext *context = wiring->context;
    BnLogicNode *node = &wiring->level->nodes.at[from];
    bool is_known = node->behaviour != BN_BEHAVIOUR_UNKNOWN;
    Wire wire = {from,
                 NULL,
                 {.signal = is_known ? BN_SIGNAL_FIRED : BN_SIGNAL_UNKNOWN,
                  .amount = 1,
                  .delay = bn_trait_number(context, BN_TRAIT_DELAY, node->entity)}};
    connect_trait(wiring, &wire, BN_TRAIT_REMOVES);
    const char *sends = bn_trait_text(context, BN_TRAIT_SENDS, node->entity);
    wire.input = sends ? sends : "use";
    connect_trait(wiring, &wire, BN_TRAIT_TARGETS);
    find_master(wiring, node);
}

void bn_level_connect(BnLevel *level) {
    BnPlayContext *context = level->context;
    Wiring wiring = {level, context,
                     .ignores_case =
                         bn_trait_holds(context, BN_TRAIT_IGNORES_CASE, context->input.map->world)};
    index_names(&wiring);
    for (int i = 0; i < level->nodes.count; i++) connect_node(&wiring, i);
}
