/* Answers questions about an entity, such as its class, part, box and default keys, from the first
 * of the game's rules that matches. */
#include "map/game/game_private.h"
#include "map/game/pattern.h"

/* The first rule from `rule` on whose pattern matches, or NULL. `start` is the name's. */
static const BnRule *next_match(const GArray *rules, const BnRule *rule, const char *name,
                                uint64_t start) {
    if (!rules->len) return NULL;
    for (const BnRule *end = &g_array_index(rules, BnRule, rules->len); rule < end; rule++)
        if (bn_pattern_may_match(rule->start, start) &&
            bn_pattern_matches_whole(rule->pattern, name))
            return rule;
    return NULL;
}

int bn_game_match_name(const BnGame *game, BnRuleSet set, const char *name, int fallback) {
    const GArray *rules = game->rules[set];
    const BnRule *rule = next_match(rules, (const void *)rules->data, name, bn_name_start(name));
    return rule ? rule->meaning : fallback;
}

static const BnKey *default_of(const BnGame *game, const BnRule *rule) {
    return &g_array_index(game->defaults, BnKey, rule->meaning);
}

const BnRule *bn_first_rule(const BnGame *game, const GArray *rules, const BnEntity *entity,
                            const char *key) {
    const char *class = entity->classname;
    for (int n = 0; class; n++) {
        uint64_t start = bn_name_start(class);
        for (const BnRule *rule = (const void *)rules->data;
             (rule = next_match(rules, rule, class, start)); rule++)
            if ((!key || g_ascii_strcasecmp(default_of(game, rule)->name, key) == 0) &&
                bn_key_tests_pass(rule->tests, entity, game->defs))
                return rule;
        class = bn_entity_defs_ancestor(game->defs, entity->classname, n);
    }
    return NULL;
}

static const BnRule *first_rule(const BnGame *game, BnRuleSet set, const BnEntity *entity,
                                const char *key) {
    return bn_first_rule(game, game->rules[set], entity, key);
}

int bn_game_match_entity(const BnGame *game, BnRuleSet set, const BnEntity *entity, int fallback) {
    const BnRule *rule = first_rule(game, set, entity, NULL);
    return rule ? rule->meaning : fallback;
}

const BnKey *bn_game_default(const BnGame *game, const BnEntity *entity, const char *name) {
    const BnRule *rule = first_rule(game, BN_RULES_DEFAULTS, entity, name);
    return rule ? default_of(game, rule) : NULL;
}

static bool is_blank(const BnKey *key) {
    return !key || bn_text_is(key->value, "");
}

const BnKey *bn_game_key(const BnGame *game, const BnEntity *entity, const char *name) {
    const BnKey *key = bn_entity_key(entity, name);
    if (is_blank(key)) key = bn_entity_defs_key(game->defs, entity->classname, name);
    return is_blank(key) ? bn_game_default(game, entity, name) : key;
}

GArray *bn_game_all_keys(const BnGame *game, const BnEntity *entity) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(BnKey));
    bn_entity_defs_prepend(game->defs, entity->classname, keys);
    for (int i = 0; i < entity->n_keys; i++)
        if (!is_blank(&entity->keys[i])) g_array_append_val(keys, entity->keys[i]);
    for (unsigned i = 0; i < game->defaults->len; i++) {
        const BnKey *key = &g_array_index(game->defaults, BnKey, i);
        if (bn_game_key(game, entity, key->name) == key) g_array_append_vals(keys, key, 1);
    }
    return keys;
}

const char *bn_game_key_name(const BnGame *game, BnKeyUse use) {
    return game->key_names[use];
}

bool bn_game_is_sealed(const BnGame *game) {
    return !game->options[BN_OPTION_UNSEALED];
}

char *const *bn_game_base_folders(const BnGame *game) {
    return game->base_folders;
}

BnExportSpace bn_game_export_space(const BnGame *game) {
    BnExportSpace space = {.axes = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}};
    if (bn_length3(game->export_space.axes[0]) > 0) space = game->export_space;
    space.scale = game->export_space.scale > 0 ? game->export_space.scale : 1;
    return space;
}

BnClass bn_game_class(const BnGame *game, const BnEntity *entity) {
    for (unsigned i = 0; i < game->rules[BN_RULES_FLAGS]->len; i++) {
        const BnRule *flag = &g_array_index(game->rules[BN_RULES_FLAGS], BnRule, i);
        if (bn_entity_flag(entity, flag->pattern)) return (BnClass)flag->meaning;
    }
    int meaning = bn_game_match_entity(game, BN_RULES_CLASSES, entity, BN_CLASS_OTHER);
    BnClass class = meaning & BN_CLASS_FILLED ? BN_CLASS_OTHER : (BnClass)meaning;
    /* Doom 3's func_static is a prop only while it has no brushes of its own. */
    return class == BN_CLASS_PROP && entity->n_brushes ? BN_CLASS_OTHER : class;
}

/* A rule that spells out the class shows that the game has it, even if the rule's tests fail. */
static bool is_listed(const BnGame *game, BnRuleSet set, const BnEntity *entity) {
    uint64_t start = bn_name_start(entity->classname);
    for (unsigned i = 0; i < game->rules[set]->len; i++) {
        const BnRule *rule = &g_array_index(game->rules[set], BnRule, i);
        if (bn_pattern_may_match(rule->start, start) &&
            g_str_equal(rule->pattern, entity->classname))
            return true;
    }
    return first_rule(game, set, entity, NULL) != NULL;
}

bool bn_game_knows_class(const BnGame *game, const BnEntity *entity) {
    return bn_game_class(game, entity) != BN_CLASS_OTHER ||
           is_listed(game, BN_RULES_CLASSES, entity) || is_listed(game, BN_RULES_FILLINGS, entity);
}

bool bn_game_collides(const BnGame *game, const BnEntity *entity) {
    return bn_game_match_entity(game, BN_RULES_COLLISION, entity, true);
}

BnPart bn_game_part(const BnGame *game, const BnEntity *entity) {
    return (BnPart)bn_game_match_entity(game, BN_RULES_PARTS, entity, BN_PART_NONE);
}

/* An editor's box need not be the game's, so it replaces only a fallback. */
BnBox bn_game_box(const BnGame *game, const BnEntity *entity) {
    const BnRule *rule = first_rule(game, BN_RULES_BOXES, entity, NULL);
    BnGameBox listed = rule ? g_array_index(game->boxes, BnGameBox, rule->meaning)
                            : (BnGameBox){.is_fallback = true};
    BnBox defined = bn_entity_defs_box(game->defs, entity->classname);
    return listed.is_fallback && !bn_box_is_empty(defined) ? defined : listed.box;
}

const char *bn_game_definition_fault(const BnGame *game, unsigned index) {
    return bn_entity_defs_fault(game->defs, index);
}

BnPhysics bn_game_physics(const BnGame *game) {
    BnPhysics set = game->physics;
    return (BnPhysics){.gravity = set.gravity > 0 ? set.gravity : 800,
                       .push_factor = set.push_factor > 0 ? set.push_factor : 10};
}

BnNewTemplate bn_game_new_template(const BnGame *game, BnNewKind kind) {
    static const BnNewTemplate defaults[BN_N_NEW_KINDS] = {
        [BN_NEW_AIR] = {"func_room", "air"},        [BN_NEW_STRUCTURAL] = {"worldspawn", "stone"},
        [BN_NEW_DETAIL] = {"func_detail", "stone"}, [BN_NEW_WATER] = {"worldspawn", "*water"},
        [BN_NEW_PROP] = {"prop_model", NULL},       [BN_NEW_START] = {"info_player_start", NULL},
        [BN_NEW_MARKER] = {"info_null", NULL}};
    char **words = game->new_templates[kind];
    return words ? (BnNewTemplate){words[0], words[1]} : defaults[kind];
}

const BnPropClass *bn_game_prop_class_at(const BnGame *game, unsigned index) {
    return index < game->prop_classes->len ? game->prop_classes->pdata[index] : NULL;
}

const BnPropClass *bn_game_prop_class(const BnGame *game, const char *classname) {
    const BnRule *rule =
        first_rule(game, BN_RULES_CLASSES, &(BnEntity){.classname = classname}, NULL);
    if (!rule || rule->meaning != BN_CLASS_PROP) return NULL;
    const BnPropClass *prop = NULL;
    for (unsigned i = 0; (prop = bn_game_prop_class_at(game, i)); i++)
        if (g_str_equal(prop->classname, rule->pattern)) break;
    return prop;
}
