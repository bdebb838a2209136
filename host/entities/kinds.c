/* A kind follows from an entity's part, its class and its behaviour. The kinds' colours are defined
 * here. */
#include "host/entities/kinds.h"

/* They keep away from Okabe and Ito's hues, which are left to addons, and differ in lightness where
 * colour blindness would confuse them. */
static const BnKindStyle STYLES[BN_N_KINDS] = {
    [BN_KIND_START] = {"Start", "Starts", {255, 255, 255}},
    [BN_KIND_EXIT] = {"Exit", "Exits", {164, 255, 112}},
    [BN_KIND_KEY] = {"Key", "Keys", {16, 240, 216}},
    [BN_KIND_MONSTER] = {"Monster", "Monsters", {208, 0, 172}},
    [BN_KIND_SPARE_START] = {"Other start", "Other starts", {176, 204, 228}},
    [BN_KIND_TELEPORTER] = {"Teleporter", "Teleporters", {100, 8, 168}},
    [BN_KIND_LIFT] = {"Lift", "Lifts", {176, 116, 255}},
    [BN_KIND_DOOR] = {"Door", "Doors", {104, 52, 255}},
    [BN_KIND_BUTTON] = {"Button", "Buttons", {128, 80, 68}},
    [BN_KIND_ITEM] = {"Item", "Items", {208, 192, 140}},
    [BN_KIND_LIGHT] = {"Light", "Lights", {255, 255, 196}},
    [BN_KIND_OTHER] = {"Entity", "Other entities", {112, 118, 128}},
    [BN_KIND_PROP] = {"Prop", "Props", {244, 226, 196}},
};

const BnKindStyle *bn_kind_style(BnKind kind) {
    return &STYLES[kind];
}

static BnKind kind_of_part(BnPart part) {
    switch (part) {
    case BN_PART_START: return BN_KIND_START;
    case BN_PART_SPARE_START: return BN_KIND_SPARE_START;
    case BN_PART_EXIT: return BN_KIND_EXIT;
    case BN_PART_ITEM:
    case BN_PART_FLOATING_ITEM: return BN_KIND_ITEM;
    case BN_PART_MONSTER:
    case BN_PART_FLOATING_MONSTER: return BN_KIND_MONSTER;
    case BN_PART_TELEPORTER:
    case BN_PART_TELEPORT_RELAY:
    case BN_PART_RELATIVE_TELEPORTER:
    case BN_PART_WARPZONE: return BN_KIND_TELEPORTER;
    case BN_PART_LIGHT: return BN_KIND_LIGHT;
    default: return BN_KIND_NONE;
    }
}

static BnKind kind_of_behaviour(const BnLogicRules *rules, const BnEntity *entity) {
    static const char *const behaviours[BN_N_KINDS] = {[BN_KIND_EXIT] = "exit",
                                                       [BN_KIND_MONSTER] = "monster",
                                                       [BN_KIND_BUTTON] = "button",
                                                       [BN_KIND_ITEM] = "item"};
    const char *behaviour = bn_entity_rule(rules, BN_ENTITY_BEHAVIOUR, entity);
    for (BnKind kind = 0; behaviour && kind < BN_N_KINDS; kind++)
        if (g_strcmp0(behaviours[kind], behaviour) == 0) return kind;
    return BN_KIND_NONE;
}

BnKind bn_kind_of(const BnGame *game, const BnLogicRules *rules, const BnEntity *entity) {
    BnKind kind = kind_of_behaviour(rules, entity);
    if (!kind) kind = kind_of_part(bn_game_part(game, entity));
    if (kind == BN_KIND_ITEM && bn_entity_rule(rules, BN_ENTITY_GIVES, entity)) return BN_KIND_KEY;
    if (kind == BN_KIND_SPARE_START && bn_entity_rule(rules, BN_ENTITY_TEAM, entity))
        return BN_KIND_START;
    if (kind) return kind;
    if (!entity->n_brushes)
        return bn_game_prop_class(game, entity->classname) ? BN_KIND_PROP : BN_KIND_OTHER;
    BnClass class = bn_game_class(game, entity);
    return class == BN_CLASS_DOOR ? BN_KIND_DOOR : class == BN_CLASS_LIFT ? BN_KIND_LIFT : kind;
}
