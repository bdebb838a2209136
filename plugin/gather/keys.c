/* Reads an entity's keys as roles, numbers, targets and directions, with the game's defaults, and
 * warns of bad values. */
#include "plugin/gather/gather_private.h"

/* A key that is one of the game's defaults has no line in the map, so the entity's is used. */
static BnWarningPlace place_of_key(const BnGathering *gathering, const BnEntity *entity,
                                   const BnKey *key) {
    return key->line ? bn_place_of_key(gathering->map, entity, key)
                     : bn_place_of_entity(gathering->map, entity);
}

BnRole bn_gather_role(BnGathering *gathering, const BnEntity *entity) {
    const BnKey *key = bn_game_key(gathering->input->game, entity, BN_ROLE_KEY);
    BnRole role = key ? bn_role_of(&(BnEntity){.keys = key, .n_keys = 1}) : BN_ROLE_UNMARKED;
    if (role != BN_ROLE_UNKNOWN) return role;
    g_autofree char *hint = bn_name_hint(key->value, bn_role_names);
    bn_findings_add(&gathering->findings, BN_FINDING_BAD_NAV_ROLE,
                    place_of_key(gathering, entity, key),
                    "nav_role \"%s\" is unknown and acts as ignore; %s", key->value, hint);
    return role;
}

void bn_gather_bad_value(BnGathering *gathering, const BnEntity *entity, const BnKey *key,
                         const char *expected) {
    bn_findings_add(&gathering->findings, BN_FINDING_BAD_VALUE,
                    place_of_key(gathering, entity, key), "%s \"%s\" was left out: it should be %s",
                    key->name, key->value, expected);
}

double bn_gather_number(BnGathering *gathering, const BnEntity *entity, const char *name,
                        double fallback) {
    const BnGame *game = gathering->input->game;
    const BnKey *key = name ? bn_game_key(game, entity, name) : NULL;
    double number = 0;
    if (!key) return fallback;
    if (bn_parse_number(key->value, &number))
        return number != 0 || bn_game_default(game, entity, name) ? number : fallback;
    bn_gather_bad_value(gathering, entity, key, "a number");
    return fallback;
}

bool bn_gather_vector(BnGathering *gathering, const BnEntity *entity, const char *name,
                      BnVec3 *vector) {
    const BnKey *key = name ? bn_game_key(gathering->input->game, entity, name) : NULL;
    double n[3];
    if (!key) return false;
    if (bn_parse_numbers(key->value, n, 3) != 3) {
        bn_gather_bad_value(gathering, entity, key, "three numbers");
        return false;
    }
    *vector = (BnVec3){n[0], n[1], n[2]};
    return true;
}

const BnEntity *bn_gather_named(BnGathering *gathering, const BnEntity *entity, const char *name) {
    const BnKey *key = name ? bn_game_key(gathering->input->game, entity, name) : NULL;
    const BnEntity *named = key ? bn_targets_find(bn_gather_targets(gathering), key->value) : NULL;
    if (key && !named)
        bn_findings_add(&gathering->findings, BN_FINDING_DANGLING_TARGET,
                        place_of_key(gathering, entity, key),
                        "the %s of %s leads nowhere: no point entity is named \"%s\"", key->name,
                        entity->classname, key->value);
    return named;
}

const BnEntity *bn_gather_target(BnGathering *gathering, const BnEntity *entity) {
    const BnEntity *target = bn_targets_follow(bn_gather_targets(gathering), entity);
    const BnGatherInput *input = gathering->input;
    if (!target && input->target_elsewhere) target = input->target_elsewhere(entity, input->user);
    if (target) return target;
    g_autofree char *fault = bn_target_fault(entity);
    bn_findings_add(&gathering->findings, BN_FINDING_DANGLING_TARGET,
                    bn_place_of_entity(gathering->map, entity), "%s leads nowhere: %s",
                    entity->classname, fault);
    return NULL;
}

BnVec3 bn_gather_heading(BnGathering *gathering, const BnEntity *entity, BnKeyUse use) {
    enum { UP = -1, DOWN = -2 }; /* Quake's special yaws for straight up and down */
    const BnGame *game = gathering->input->game;
    const char *name = bn_game_key_name(game, use);
    const BnKey *own = name ? bn_game_key(game, entity, name) : NULL;
    const BnKey *key = own ? own : bn_entity_key(entity, "angles");
    double angles[3] = {0, 0, 0};
    bool is_yaw = own && bn_parse_number(own->value, &angles[1]);
    if (!is_yaw && (!key || bn_parse_numbers(key->value, angles, 3) != 3)) {
        if (key) bn_gather_bad_value(gathering, entity, key, "three numbers");
        angles[0] = 0;
        angles[1] = bn_gather_number(gathering, entity, "angle", 0);
    }
    if (angles[0] == 0 && angles[1] == UP) return (BnVec3){0, 0, 1};
    if (angles[0] == 0 && angles[1] == DOWN) return (BnVec3){0, 0, -1};
    return bn_heading_of(angles[0], angles[1]);
}
