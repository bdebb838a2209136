/* Parses nav_role, and turns a role into the kind and source of an element. */
#include "props/role.h"

const char *const bn_role_names[] = {[BN_ROLE_OBSTACLE] = "obstacle",
                                     [BN_ROLE_WALKABLE_TOP] = "walkable_top",
                                     [BN_ROLE_BOTH] = "both",
                                     [BN_ROLE_IGNORE] = "ignore",
                                     NULL};

BnRole bn_role_of(const BnEntity *entity) {
    const char *value = bn_entity_value(entity, BN_ROLE_KEY);
    if (!value || bn_text_is(value, "")) return BN_ROLE_UNMARKED;
    for (int role = 0; bn_role_names[role]; role++)
        if (bn_text_is(value, bn_role_names[role])) return (BnRole)role;
    return BN_ROLE_UNKNOWN;
}

bool bn_role_apply(BnRole role, BnSource top, BnElement *element) {
    if (role >= BN_ROLE_IGNORE) return false;
    element->kind = role == BN_ROLE_WALKABLE_TOP ? BN_ELEMENT_PLATFORM : BN_ELEMENT_SOLID;
    element->source = role == BN_ROLE_OBSTACLE ? BN_SOURCE_NONE : top;
    return true;
}
