/* Lists the traits, and fills in the keys that their values name. */
#include "play/logic/traits.h"

#include "map/game/variants.h"

static const char *const behaviours[] = {
    "nothing", "trigger", "button", "counter", "master",  "auto", "timer",   "door", "lift",
    "wall",    "device",  "hurt",   "item",    "monster", "exit", "unknown", NULL};
static const char *const actions[] = {"nothing", "touch", "approach", "use", "shoot", "kill", NULL};
static const char *const inputs[] = {"nothing", "fire",  "open",    "close",  "enable", "disable",
                                     "toggle",  "lock",  "unlock",  "remove", "add",    "subtract",
                                     "set",     "reset", "unknown", NULL};
static const char *const signals[] = {"never", "fired", "closed", "emptied", "unknown", NULL};
static const char *const locomotions[] = {"walk", "fly", "swim", "still", NULL};
static const char *const switches[] = {"false", "true", NULL};

const char *const bn_pickup_kind_names[] = {"weapon", "armour", "powerup", "flag", NULL};

G_STATIC_ASSERT(G_N_ELEMENTS(behaviours) == BN_BEHAVIOUR_UNKNOWN + 2);
G_STATIC_ASSERT(G_N_ELEMENTS(inputs) == BN_INPUT_UNKNOWN + 2);

static const BnLogicTrait traits[BN_N_TRAITS] = {
    [BN_TRAIT_BEHAVIOUR] = {"behaviour", behaviours},
    [BN_TRAIT_ACTION] = {"action", actions},
    [BN_TRAIT_REACH] = {"reach", NULL},
    [BN_TRAIT_ONCE] = {"once", switches},
    [BN_TRAIT_OFF] = {"off", switches},
    [BN_TRAIT_LOCKED] = {"locked", switches},
    [BN_TRAIT_TOGGLES] = {"toggles", switches},
    [BN_TRAIT_LINKS] = {"links", switches},
    [BN_TRAIT_HALTS] = {"halts", switches},
    [BN_TRAIT_WAIT] = {"wait", NULL},
    [BN_TRAIT_DELAY] = {"delay", NULL},
    [BN_TRAIT_SPEED] = {"speed", NULL},
    [BN_TRAIT_COUNT] = {"count", NULL},
    [BN_TRAIT_FIRST_COUNT] = {"first_count", NULL},
    [BN_TRAIT_LEAST_COUNT] = {"least_count", NULL},
    [BN_TRAIT_GIVES] = {"gives", NULL},
    [BN_TRAIT_STACKS] = {"stacks", switches},
    [BN_TRAIT_NEEDS] = {"needs", NULL},
    [BN_TRAIT_KEEPS_KEY] = {"keeps_key", switches},
    [BN_TRAIT_MASTER] = {"master", NULL},
    [BN_TRAIT_NAMES] = {"names", NULL},
    [BN_TRAIT_IGNORES_CASE] = {"ignores_case", switches},
    [BN_TRAIT_TARGETS] = {"targets", NULL},
    [BN_TRAIT_REMOVES] = {"removes", NULL},
    [BN_TRAIT_SENDS] = {"sends", NULL},
    [BN_TRAIT_INPUT] = {"input", inputs},
    [BN_TRAIT_SIGNAL] = {"signal", signals},
    [BN_TRAIT_UNFOLLOWED] = {"unfollowed", NULL},
    [BN_TRAIT_KILLS] = {"kills", switches},
    [BN_TRAIT_BODY] = {"body", NULL},
    [BN_TRAIT_PROFILE] = {"profile", NULL},
    [BN_TRAIT_LOCOMOTION] = {"locomotion", locomotions},
    [BN_TRAIT_START] = {"start", bn_mode_names},
    [BN_TRAIT_TEAM] = {"team", NULL},
    [BN_TRAIT_PICKUP] = {"pickup", bn_pickup_kind_names},
    [BN_TRAIT_NOUN] = {"noun", NULL},
    [BN_TRAIT_GROUP] = {"group", NULL},
    [BN_TRAIT_NEXT_INPUT] = {"next_input", inputs},
    [BN_TRAIT_OBJECTIVE] = {"objective", NULL},
};

BnLogicRules *bn_traits_load(const BnGame *game, GError **error) {
    return bn_logic_rules_load(game, traits, BN_N_TRAITS, error);
}

int bn_trait_choice(const BnPlayContext *context, BnTrait trait, const BnEntity *entity,
                    int fallback) {
    int choice = bn_logic_choice(context->rules, trait, entity);
    return choice < 0 ? fallback : choice;
}

/* Its keys are in the context's scratch. */
static BnEntity with_name(BnPlayContext *context, const BnEntity *entity, const char *name) {
    BnKey *keys = BN_NEW(&context->scratch, BnKey, entity->n_keys + 1);
    for (int i = 0; i < entity->n_keys; i++) keys[i] = entity->keys[i];
    keys[entity->n_keys] = (BnKey){.name = "@name", .value = name};
    BnEntity named = *entity;
    named.keys = keys;
    named.n_keys++;
    return named;
}

int bn_trait_choice_for(BnPlayContext *context, BnTrait trait, const BnEntity *entity,
                        const char *name, int fallback) {
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    BnEntity named = with_name(context, entity, name);
    int choice = bn_trait_choice(context, trait, &named, fallback);
    bn_arena_rewind(&context->scratch, mark);
    return choice;
}

const char *bn_trait_rule_for(BnPlayContext *context, BnTrait trait, const BnEntity *entity,
                              const char *name) {
    BnArenaMark mark = bn_arena_mark(&context->scratch);
    BnEntity named = with_name(context, entity, name);
    const char *value = bn_logic_rule(context->rules, trait, &named);
    bn_arena_rewind(&context->scratch, mark);
    return value;
}

BnTexts bn_trait_texts(BnPlayContext *context, BnTrait trait, const BnEntity *entity) {
    return bn_logic_words(context->rules, trait, entity, &context->arena);
}

const char *bn_trait_text(BnPlayContext *context, BnTrait trait, const BnEntity *entity) {
    BnTexts texts = bn_trait_texts(context, trait, entity);
    return texts.count ? texts.at[0] : NULL;
}

double bn_trait_number(BnPlayContext *context, BnTrait trait, const BnEntity *entity) {
    BnTexts texts = bn_trait_texts(context, trait, entity);
    for (int i = 0; i < texts.count; i++) {
        double number = 0;
        if (bn_parse_number(texts.at[i], &number) && number != 0) return number;
    }
    return 0;
}

const char *bn_noun_of(BnPlayContext *context, const BnEntity *entity) {
    const char *noun = bn_logic_rule(context->rules, BN_TRAIT_NOUN, entity);
    return bn_say(context, "the %s", noun ? noun : entity->classname);
}

const char *bn_placed_noun_of(BnPlayContext *context, const BnEntity *entity) {
    return bn_say(context, "%s at line %d", bn_noun_of(context, entity), entity->line);
}
