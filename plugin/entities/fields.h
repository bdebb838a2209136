/* Describes the entity classes and keys that navigation adds to a game. Our editor's inspector and
 * the entity definitions for other editors are all made from these. */
#pragma once

#include "host/addon.h"
#include "map/game/prop_class.h"
#include "plugin/config/agents.h"

#define BN_ROOM_CLASS "func_room"

#define BN_TRAVEL_COST_KEY "travel_cost" /* of a room */

#define BN_NAVIGATION_SECTION "Navigation"

extern const BnKeyField bn_role_field, bn_shape_field;      /* of props */
extern const BnKeyField bn_brush_role_field;                /* of brush entities */
extern const BnKeyField bn_travel_cost_field;               /* of rooms */
extern const BnKeyField bn_two_way_field;                   /* of links */
extern const BnKeyField bn_expect_field, bn_max_cost_field; /* of promises */

/* The keys that are added to the game's own props, brush entities and rooms. Each list ends with
 * NULL. */
extern const BnKeyField *const bn_prop_fields[], *const bn_brush_fields[], *const bn_room_fields[];

typedef enum BnEntityForm {
    BN_FORM_BRUSHES,
    BN_FORM_MODEL,
    BN_FORM_START, /* a point that has another as its target */
    BN_FORM_END,   /* the point that is the target */
} BnEntityForm;

/* An entity class that navigation adds to every game. */
typedef struct BnEntityType {
    const char *classname, *help;
    const BnKeyField *const *fields; /* end with NULL */
    BnEntityForm form;
    bool names_agent; /* it also has the field that bn_agent_field_new makes */
} BnEntityType;

/* The last has no classname. */
extern const BnEntityType bn_entity_types[];

/* Entities of these classes show the fill in other editors, and builds ignore them. NetRadiant
 * needs its own, as it draws a model only for a class named misc_*model. */
#define BN_OVERLAY_CLASS "brushnav_overlay"
#define BN_RADIANT_OVERLAY_CLASS "misc_brushnav_model"
bool bn_is_overlay_class(const char *classname);

/* A promise's `agent` field, whose choices are these agents. */
BnKeyField *bn_agent_field_new(const BnAgents *agents);
void bn_agent_field_free(BnKeyField *field);
