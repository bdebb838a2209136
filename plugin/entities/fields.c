/* The tables of navigation's entity classes and keys, with their labels, help texts and choices. */
#include "plugin/entities/fields.h"

#include "plugin/entities/pairs.h"
#include "props/role.h"

static const BnKeyChoice ROLES[] = {
    [BN_ROLE_OBSTACLE] = {"obstacle", "Solid. Its top is not ground."},
    [BN_ROLE_WALKABLE_TOP] = {"walkable_top", "Its top is ground. It blocks nothing."},
    [BN_ROLE_BOTH] = {"both", "Solid, and its top is ground."},
    [BN_ROLE_IGNORE] = {"ignore", "Agents pass through it."},
};

static const char *const ROLE_LABELS[] = {
    [BN_ROLE_OBSTACLE] = "Blocks the way",
    [BN_ROLE_WALKABLE_TOP] = "Can be stood on",
    [BN_ROLE_BOTH] = "Blocks and can be stood on",
    [BN_ROLE_IGNORE] = "Ignored",
};

const BnKeyField bn_role_field = {
    .size = sizeof(BnKeyField),
    .key = BN_ROLE_KEY,
    .label = "Navigation role",
    .help = "What the prop is to agents.",
    .fallback = "ignored, with a warning",
    .choices = ROLES,
    .choice_labels = ROLE_LABELS,
    .n_choices = G_N_ELEMENTS(ROLES),
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField bn_brush_role_field = {
    .size = sizeof(BnKeyField),
    .key = BN_ROLE_KEY,
    .label = "Navigation role",
    .help = "What its brushes are to agents.",
    .fallback = "its class and textures decide",
    .choices = ROLES,
    .choice_labels = ROLE_LABELS,
    .n_choices = G_N_ELEMENTS(ROLES),
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyChoice SHAPES[] = {
    {"aligned", "The axis-aligned box around the model."},
    {"turned", "The model's own box, which turns with it."},
    {"mesh", "The model's own triangles. Slower to measure."},
};

const BnKeyField bn_shape_field = {
    .size = sizeof(BnKeyField),
    .key = BN_SHAPE_KEY,
    .label = "Navigation shape",
    .help = "What stands in for the model. The keys nav_mins and nav_maxs give a box by hand.",
    .fallback = "the game's choice",
    .choices = SHAPES,
    .choice_labels =
        (const char *const[]){"Upright box", "Box that turns with it", "Its triangles"},
    .n_choices = G_N_ELEMENTS(SHAPES),
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField bn_travel_cost_field = {
    .size = sizeof(BnKeyField),
    .key = BN_TRAVEL_COST_KEY,
    .label = "Travel cost",
    .help =
        "A multiple of distance, for the whole room: agents seek out less than 1 and avoid more.",
    .fallback = "1",
    .least = BN_MIN_TRAVEL_COST,
    .most = BN_MAX_TRAVEL_COST,
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyChoice WAYS[] = {{"0", "Only to its target."}, {"1", "There and back."}};

const BnKeyField bn_two_way_field = {
    .size = sizeof(BnKeyField),
    .key = BN_TWO_WAY_KEY,
    .label = "Two ways",
    .help = "Which way agents may take the link.",
    .fallback = "one way",
    .choices = WAYS,
    .choice_labels = (const char *const[]){"One way", "Both ways"},
    .n_choices = G_N_ELEMENTS(WAYS),
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyChoice EXPECTATIONS[] = {{"can", "There is a route to its target."},
                                           {"cannot", "There is none."}};

const BnKeyField bn_expect_field = {
    .size = sizeof(BnKeyField),
    .key = BN_EXPECT_KEY,
    .label = "Promise",
    .help = "A build warns if this does not hold.",
    .fallback = "can",
    .choices = EXPECTATIONS,
    .choice_labels = (const char *const[]){"Can get there", "Cannot get there"},
    .n_choices = G_N_ELEMENTS(EXPECTATIONS),
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField bn_max_cost_field = {
    .size = sizeof(BnKeyField),
    .key = BN_MAX_COST_KEY,
    .label = "Highest cost",
    .help = "The most that the route may cost.",
    .fallback = "any",
    .least = 0,
    .most = 999999,
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyField goal_field = {
    .size = sizeof(BnKeyField),
    .key = BN_GOAL_KEY,
    .label = "Goal",
    .help = "The name or class of what the agent is to get to, such as trigger_changelevel.",
    .fallback = "its target",
    .least = 1, /* above `most`, so it is text */
    .section = BN_NAVIGATION_SECTION,
};

static const BnKeyField without_field = {
    .size = sizeof(BnKeyField),
    .key = BN_WITHOUT_KEY,
    .label = "Without",
    .help = "The name or class of what the agent must leave alone, such as item_key2.",
    .fallback = "nothing",
    .least = 1,
    .section = BN_NAVIGATION_SECTION,
};

const BnKeyField *const bn_prop_fields[] = {&bn_role_field, &bn_shape_field, NULL};
const BnKeyField *const bn_brush_fields[] = {&bn_brush_role_field, NULL};
const BnKeyField *const bn_room_fields[] = {&bn_travel_cost_field, NULL};

#define FIELDS(...) .fields = ((const BnKeyField *const[]){__VA_ARGS__})

const BnEntityType bn_entity_types[] = {
    {BN_ROOM_CLASS, "Gives the ground in it a travel cost. In a carved map it is also the air.",
     bn_room_fields, .form = BN_FORM_BRUSHES},
    {BN_PROP_CLASS, "A model that agents may have to walk round, or on.", bn_prop_fields,
     .form = BN_FORM_MODEL},
    {BN_LINK_CLASS, "A way from here to its target, which every agent may take.",
     FIELDS(&bn_two_way_field, NULL), .form = BN_FORM_START},
    {BN_PROMISE_CLASS, "Says that an agent can, or cannot, get from here to its target.",
     FIELDS(&bn_expect_field, &bn_max_cost_field, &goal_field, &without_field, NULL),
     .form = BN_FORM_START, .names_agent = true},
    {BN_END_CLASS, "The other end of a link or a promise.", FIELDS(NULL), .form = BN_FORM_END},
    {.classname = NULL},
};

bool bn_is_overlay_class(const char *classname) {
    return g_str_equal(classname, BN_OVERLAY_CLASS) ||
           g_str_equal(classname, BN_RADIANT_OVERLAY_CLASS);
}

BnKeyField *bn_agent_field_new(const BnAgents *agents) {
    BnKeyChoice *choices = g_new(BnKeyChoice, agents->count);
    for (int i = 0; i < agents->count; i++)
        choices[i] = (BnKeyChoice){g_strdup(agents->at[i].name), NULL};
    BnKeyField field = {
        .size = sizeof field,
        .key = BN_AGENT_KEY,
        .label = "Agent",
        .help = "Whom the promise is about.",
        .fallback = "the promise is broken",
        .choices = choices,
        .n_choices = (size_t)agents->count,
        .section = BN_NAVIGATION_SECTION,
    };
    return g_memdup2(&field, sizeof field);
}

void bn_agent_field_free(BnKeyField *field) {
    for (size_t i = 0; i < field->n_choices; i++) g_free((char *)field->choices[i].value);
    g_free((BnKeyChoice *)field->choices);
    g_free(field);
}
