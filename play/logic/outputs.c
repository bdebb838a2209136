/* Turns the names that entities target into outputs. Every game's way of wiring ends up as Source's
 * does: on a signal, an input is sent to an entity after a delay. */
#include "base/hash.h"
#include "geom/ranges.h"
#include "play/logic/outputs_private.h"
#include "plugin/gather/posed.h"

/* u. Walls are not tested, so a shooter must be as near as in a box that is built for logic. */
#define SHOOTER_RANGE 256.0

/* One output as the map has it. */
typedef struct Wire {
    int from;
    const char *input; /* its name, or NULL to remove */
    BnOutput output;
} Wire;

static uint64_t hash_of(const BnWiring *wiring, const char *name) {
    char *lower = wiring->ignores_case ? g_ascii_strdown(name, -1) : NULL;
    uint64_t hash = bn_checksum(lower ? lower : name, strlen(name));
    g_free(lower);
    return hash;
}

static void index_names(BnWiring *wiring) {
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

static void note_input(BnLogicNode *node, const BnOutput *output) {
    BnInput input = output->input;
    node->is_removable |= input == BN_INPUT_REMOVE;
    node->is_barred |= input == BN_INPUT_DISABLE || input == BN_INPUT_LOCK ||
                       (input == BN_INPUT_TOGGLE && node->behaviour != BN_BEHAVIOUR_DOOR);
    if (!bn_input_counts(input)) return;
    bool sets = input >= BN_INPUT_SET, rises = (input == BN_INPUT_ADD) == (output->amount > 0);
    node->counts_up |= sets || rises;
    node->counts_down |= sets || !rises;
}

static void push_output(BnWiring *wiring, int from, BnOutput output) {
    if (output.input == BN_INPUT_NOTHING) return;
    BnLogicNode *nodes = wiring->level->nodes.at;
    BN_PUSH(&wiring->context->arena, nodes[from].outputs, output);
    note_input(&nodes[output.to], &output);
    if (output.input != BN_INPUT_REMOVE)
        bn_ints_add_once(&nodes[output.to].sources, from, &wiring->context->arena);
}

void bn_add_output(BnWiring *wiring, int from, BnOutput output, const char *input) {
    BnPlayContext *context = wiring->context;
    const BnEntity *receiver = wiring->level->nodes.at[output.to].entity;
    if (input)
        output.input =
            (BnInput)bn_trait_choice_for(context, BN_TRAIT_INPUT, receiver, input, output.input);
    push_output(wiring, from, output);
    if (!input) return;
    output.input = (BnInput)bn_trait_choice_for(context, BN_TRAIT_NEXT_INPUT, receiver, input,
                                                BN_INPUT_NOTHING);
    push_output(wiring, from, output);
}

static void add_output(BnWiring *wiring, const Wire *wire, int to) {
    if (to < 0) return;
    BnOutput output = wire->output;
    output.to = to;
    output.input = wire->input ? usual_input(&wiring->level->nodes.at[to]) : BN_INPUT_REMOVE;
    bn_add_output(wiring, wire->from, output, wire->input);
}

BnInts bn_entities_named(BnWiring *wiring, const char *name) {
    BnInts named = {0};
    for (const BnIntMapEntry *own = bn_int_map_find(&wiring->entities, hash_of(wiring, name)); own;
         own = bn_int_map_next(&wiring->entities, own))
        BN_PUSH(&wiring->context->arena, named, own->value);
    return named;
}

/* False if nothing has the name. */
static bool connect_to_name(BnWiring *wiring, const Wire *wire, const char *name) {
    BnInts named = bn_entities_named(wiring, name);
    for (int i = 0; i < named.count; i++)
        add_output(wiring, wire, wiring->level->node_of[named.at[i]]);
    return named.count;
}

static void connect_to_class(BnWiring *wiring, const Wire *wire, const char *classname) {
    for (int i = 0; i < wiring->level->nodes.count; i++)
        if (g_str_equal(wiring->level->nodes.at[i].entity->classname, classname))
            add_output(wiring, wire, i);
}

/* Mappers aim a shooter at a button, with doors between as conditions. Those are taken to be open.
 */
static void connect_ahead(BnWiring *wiring, const Wire *wire) {
    const BnLevel *level = wiring->level;
    const BnEntity *entity = level->nodes.at[wire->from].entity;
    BnVec3 end = bn_along3(
        entity->origin, bn_gather_heading(&wiring->context->gathering, entity, BN_KEY_DOOR_HEADING),
        SHOOTER_RANGE);
    int nearest = -1;
    double least = INFINITY;
    for (int i = 0; i < level->nodes.count; i++) {
        if (level->nodes.at[i].action != BN_ACTION_SHOOT) continue;
        BnRange part = bn_part_in_box(level->nodes.at[i].box, entity->origin, end);
        if (bn_range_is_empty(part) || part.low >= least) continue;
        least = part.low;
        nearest = i;
    }
    add_output(wiring, wire, nearest);
}

/* As in Half-Life's multi_manager: each key is a name, perhaps with "#2", and its value a delay. */
static void connect_keys(BnWiring *wiring, Wire wire) {
    const BnEntity *entity = wiring->level->nodes.at[wire.from].entity;
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++) {
        char *name = bn_arena_copy(&wiring->context->arena, key->name, strlen(key->name) + 1);
        name[strcspn(name, "#")] = '\0';
        if (bn_parse_number(key->value, &wire.output.delay)) connect_to_name(wiring, &wire, name);
    }
}

static void connect_trait(BnWiring *wiring, const Wire *wire, BnTrait trait) {
    static const char of_class[] = "@class:";
    BnLogicNode *node = &wiring->level->nodes.at[wire->from];
    BnTexts names = bn_trait_texts(wiring->context, trait, node->entity);
    for (int i = 0; i < names.count; i++) {
        const char *name = names.at[i];
        if (g_str_equal(name, "@keys"))
            connect_keys(wiring, *wire);
        else if (g_str_equal(name, "@ahead"))
            connect_ahead(wiring, wire);
        else if (g_str_has_prefix(name, of_class))
            connect_to_class(wiring, wire, name + strlen(of_class));
        else if (!connect_to_name(wiring, wire, name) && wire->input)
            BN_PUSH(&wiring->context->arena, node->dangling, name);
    }
}

static void find_master(BnWiring *wiring, BnLogicNode *node) {
    const char *name = bn_trait_text(wiring->context, BN_TRAIT_MASTER, node->entity);
    const BnIntMapEntry *own =
        name ? bn_int_map_find(&wiring->entities, hash_of(wiring, name)) : NULL;
    int master = own ? wiring->level->node_of[own->value] : -1;
    if (master >= 0 && wiring->level->nodes.at[master].behaviour == BN_BEHAVIOUR_MASTER)
        node->master = master;
}

static void connect_node(BnWiring *wiring, int from) {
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

/* A device works with no event, so its master switches it on. */
static void hold_device(BnWiring *wiring, int device) {
    BnLogicNode *nodes = wiring->level->nodes.at, *node = &nodes[device];
    if (node->behaviour != BN_BEHAVIOUR_DEVICE || node->master < 0 ||
        !nodes[node->master].sources.count)
        return;
    node->is_off = true;
    push_output(wiring, node->master, (BnOutput){BN_SIGNAL_FIRED, BN_INPUT_ENABLE, .to = device});
}

void bn_level_connect(BnLevel *level) {
    BnPlayContext *context = level->context;
    BnWiring wiring = {
        level, context,
        .ignores_case = bn_trait_holds(context, BN_TRAIT_IGNORES_CASE, context->input.map->world)};
    index_names(&wiring);
    int count = level->nodes.count;
    for (int i = 0; i < count; i++) connect_node(&wiring, i);
    for (int i = 0; i < count; i++) bn_add_connections(&wiring, i);
    for (int i = 0; i < count; i++) hold_device(&wiring, i);
}
