/* Sets off everything in each variant, without regard to where it is, and sees what still waits. A
 * door that some variant opens is meant to be shut in the others. */
#include "play/findings/wiring.h"

#include "map/game/bounds.h"

const BnVariable *bn_state_after_all(const BnLevel *level) {
    BnVariable *first =
        BN_COPY(&level->context->arena, bn_first_state(level), bn_count_variables(level));
    for (int i = 0; i < level->keys.count; i++) first[bn_key_variable(level, i)].count = 1;
    const BnVariable *state = first;
    for (const BnVariable *before = NULL; state != before;) {
        before = state;
        for (int i = 0; i < level->nodes.count; i++) {
            if (!level->nodes.at[i].is_relevant) continue;
            if (bn_can_set_off(level, state, i, BN_RELAXED))
                state = bn_state_after(level, state, i, BN_RELAXED, NULL);
            if (bn_node_is_doubtful(level, i)) state = bn_state_at_best(level, state, i);
        }
    }
    return state;
}

bool bn_still_waits(const BnLevel *level, const BnVariable *state, int node) {
    const BnLogicNode *own = &level->nodes.at[node];
    unsigned flags = state[node].flags;
    if (!own->is_relevant || flags & (BN_NODE_FREE | BN_NODE_GONE | BN_NODE_MOVED | BN_NODE_FIRED))
        return false;
    if (own->behaviour == BN_BEHAVIOUR_LIFT || own->behaviour == BN_BEHAVIOUR_DEVICE)
        return flags & BN_NODE_OFF;
    return own->behaviour == BN_BEHAVIOUR_DOOR || own->behaviour == BN_BEHAVIOUR_COUNTER;
}

static int first_dead_source(const BnLevel *level, const BnVariable *state, int first) {
    BN_EACH_LINKED(node, level, first) {
        const BnInts *sources = &level->nodes.at[node].sources;
        for (int i = 0; i < sources->count; i++)
            if (!(state[sources->at[i]].flags & BN_NODE_FIRED)) return sources->at[i];
    }
    int master = level->nodes.at[first].master;
    return master >= 0 && bn_is_held(level, state, first) ? master : -1;
}

int bn_dead_source(const BnLevel *level, const BnVariable *after_all, int node) {
    for (int i = 0; i < level->nodes.count; i++) { /* a loop of relays has no head */
        int source = first_dead_source(level, after_all, node);
        if (source < 0) break;
        node = source;
    }
    BN_EACH_LINKED(door, level, node)
    if (level->nodes.at[door].name) return door;
    return node;
}

/* The node that has the target which names nothing and is most like `name`, or NULL. */
static const BnLogicNode *nearest_dangling(const BnLevel *level, const char *name,
                                           const char **target) {
    const BnLogicNode *nearest = NULL;
    int least = INT_MAX;
    for (const BnLogicNode *node = level->nodes.at;
         name && node < level->nodes.at + level->nodes.count; node++)
        for (int i = 0; i < node->dangling.count; i++) {
            int distance = bn_edit_distance(name, node->dangling.at[i]);
            if (distance >= least) continue;
            least = distance;
            nearest = node;
            *target = node->dangling.at[i];
        }
    return nearest;
}

const char *bn_dead_source_text(const BnLevel *level, const BnVariable *after_all, int source) {
    BnPlayContext *context = level->context;
    const BnLogicNode *node = &level->nodes.at[source];
    const char *target = NULL, *why;
    if (node->behaviour == BN_BEHAVIOUR_COUNTER && after_all[source].count != node->first_count)
        why =
            bn_say(context, "%s counts to %d, but can only get to %d",
                   bn_placed_noun_of(context, node->entity), node->count, after_all[source].count);
    else if (node->name && !(after_all[source].flags & BN_NODE_LOCKED))
        why = bn_say(context, "nothing fires \"%.80s\"", node->name);
    else
        why = bn_say(context, "nothing %s %s",
                     after_all[source].flags & BN_NODE_LOCKED ? "unlocks" : "sets off",
                     bn_placed_noun_of(context, node->entity));
    const BnLogicNode *nearest = nearest_dangling(level, node->name, &target);
    return nearest ? bn_say(context,
                            "%s; the nearest name is \"%.80s\", which %s targets and nothing has",
                            why, target, bn_placed_noun_of(context, nearest->entity))
                   : why;
}

int bn_key_source(const BnLevel *level, int node) {
    for (int i = 0; i < level->nodes.count; i++)
        if (bn_ints_have(&level->nodes.at[node].needs, level->nodes.at[i].gives)) return i;
    return -1;
}

const char *bn_key_noun(const BnLevel *level, int node) {
    return bn_noun_of(level->context,
                      &(BnEntity){.classname = level->keys.at[level->nodes.at[node].needs.at[0]]});
}

/* What the variants have shown of one entity. */
typedef struct Tally {
    BnVariants has, waits, lacks_key;
} Tally;

typedef struct Checker {
    BnPlayContext *context;
    BnPlayFindings *findings;
    Tally *tallies;    /* for each entity */
    BnEntities blamed; /* whose dangling target a finding has named */
} Checker;

static bool has_script(const BnLevel *level) {
    for (int i = 0; i < level->nodes.count; i++)
        if (bn_node_is_script(&level->nodes.at[i])) return true;
    return false;
}

static bool is_fired_by_others(const BnLevel *level, int first) {
    BN_EACH_LINKED(door, level, first)
    if (level->nodes.at[door].sources.count && level->nodes.at[door].behaviour == BN_BEHAVIOUR_DOOR)
        return true;
    return false;
}

static void tally(Checker *checker, const BnLevel *level, const BnVariable *after_all) {
    bool is_followed = !has_script(level);
    for (int i = 0; i < level->nodes.count; i++) {
        const BnLogicNode *node = &level->nodes.at[i];
        Tally *own = &checker->tallies[bn_entity_index(checker->context, node->entity)];
        BnVariants bit = 1U << level->variant;
        own->has |= bit;
        if (is_followed && bn_still_waits(level, after_all, i)) own->waits |= bit;
        if (is_followed && node->needs.count && bn_key_source(level, i) < 0 &&
            !is_fired_by_others(level, i))
            own->lacks_key |= bit;
    }
}

static BnPlayFinding finding_at(const Checker *checker, BnPlayCode code, const BnEntity *entity,
                                int variant) {
    return (BnPlayFinding){code, .variants = 1U << variant,
                           .at = bn_entity_position(checker->context->input.map, entity)};
}

static void report_key(Checker *checker, const BnLevel *level, int node, bool is_warning) {
    BnPlayContext *context = checker->context;
    const BnEntity *entity = level->nodes.at[node].entity;
    BnPlayFinding finding = finding_at(checker, BN_CODE_NO_KEY, entity, level->variant);
    const char *key = bn_key_noun(level, node);
    finding.is_warning = is_warning;
    finding.message = bn_say(context, "%s needs %s, which the level does not have",
                             bn_noun_of(context, entity), key);
    bn_add_finding(context, checker->findings, finding, key, entity);
}

/* Only a name that differs in a letter or two is taken for a slip. */
static bool is_slip(const char *name, const char *target) {
    return bn_edit_distance(name, target) <= MIN(2, (int)strlen(name) / 2);
}

static void report_waiting(Checker *checker, const BnLevel *level, const BnVariable *after_all,
                           int node, const Tally *own) {
    BnPlayContext *context = checker->context;
    const BnEntity *entity = level->nodes.at[node].entity;
    int source = bn_dead_source(level, after_all, node);
    const BnLogicNode *head = &level->nodes.at[source];
    const char *target = NULL;
    const BnLogicNode *nearest = nearest_dangling(level, head->name, &target);
    bool has_slip = nearest && is_slip(head->name, target);
    bool is_short =
        head->behaviour == BN_BEHAVIOUR_COUNTER && after_all[source].count != head->first_count;
    if (own->waits != own->has && !has_slip && !is_short) return;
    BnPlayFinding finding = finding_at(checker, BN_CODE_NEVER_TRIGGERED, entity, level->variant);
    finding.is_warning =
        head->name && (own->waits == own->has || (has_slip && bn_variant_has_end(level->variant)));
    const char *why = bn_dead_source_text(level, after_all, source);
    finding.message = is_short && source == node ? why
                                                 : bn_say(context, "%s waits for ever: %s",
                                                          bn_noun_of(context, entity), why);
    const char *cause = head->name ? head->name : bn_entity_cause(context, head->entity);
    bn_add_finding(context, checker->findings, finding, cause, entity);
    if (has_slip) BN_PUSH(&context->arena, checker->blamed, nearest->entity);
}

static void report_dangling(Checker *checker, const BnLevel *level, const BnLogicNode *node) {
    for (int i = 0; i < checker->blamed.count; i++)
        if (checker->blamed.at[i] == node->entity) return;
    BnPlayContext *context = checker->context;
    BnPlayFinding finding =
        finding_at(checker, BN_CODE_DANGLING_TARGET, node->entity, level->variant);
    finding.is_warning = node->behaviour == BN_BEHAVIOUR_DEVICE ||
                         (node->behaviour == BN_BEHAVIOUR_BUTTON && !node->outputs.count);
    finding.message = bn_say(context, "%s targets \"%.80s\", and nothing has that name",
                             bn_noun_of(context, node->entity), node->dangling.at[0]);
    bn_add_finding(context, checker->findings, finding, node->dangling.at[0], node->entity);
}

static void report(Checker *checker, const BnLevel *level, const BnVariable *after_all) {
    for (int i = 0; i < level->nodes.count; i++) {
        const Tally *own =
            &checker->tallies[bn_entity_index(checker->context, level->nodes.at[i].entity)];
        bool has_end = bn_variant_has_end(level->variant);
        if (own->lacks_key >> level->variant & 1 && (has_end || own->lacks_key == own->has))
            report_key(checker, level, i, own->lacks_key == own->has);
        if (own->waits >> level->variant & 1 && (has_end || own->waits == own->has))
            report_waiting(checker, level, after_all, i, own);
    }
    for (const BnLogicNode *node = level->nodes.at; node < level->nodes.at + level->nodes.count;
         node++)
        if (node->dangling.count && node->behaviour != BN_BEHAVIOUR_UNKNOWN)
            report_dangling(checker, level, node);
}

void bn_check_wiring(BnPlayers *players, BnPlayFindings *findings) {
    BnPlayContext *context = players->context;
    Checker checker = {
        context, findings, BN_NEW0(&context->arena, Tally, context->input.map->n_entities), {0}};
    int variants[BN_N_VARIANTS],
        count = bn_list_variants(players, players->variants | players->own_variants, variants);
    const BnVariable *after_all[BN_N_VARIANTS];
    for (int i = 0; i < count; i++) {
        const BnLevel *level = bn_player_in(players, variants[i])->level;
        after_all[i] = bn_state_after_all(level);
        tally(&checker, level, after_all[i]);
    }
    for (int i = 0; i < count; i++)
        if (players->variants >> variants[i] & 1)
            report(&checker, bn_player_in(players, variants[i])->level, after_all[i]);
}
