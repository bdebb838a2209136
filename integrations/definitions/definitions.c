/* Turns the addon's entity types and fields into classes and keys that depend on no format, and
 * holds the helpers that the writers of the formats share. */
#include "integrations/definitions/definitions.h"

#include "map/game/placement.h"
#include "plugin/entities/pairs.h"
#include "plugin/report/wording.h"

static void clear_key(void *key) {
    g_free(((BnDefinedKey *)key)->help);
}

static void clear_class(void *class) {
    g_array_unref(((BnDefinedClass *)class)->keys);
    g_free(((BnDefinedClass *)class)->model_expression);
}

static void add_field(GArray *keys, const BnKeyField *field) {
    GString *help = g_string_new(field->help);
    BnKeyType type = field->least > field->most ? BN_KEY_TYPE_TEXT : BN_KEY_TYPE_NUMBER;
    if (field->n_choices) type = BN_KEY_TYPE_CHOICE;
    if (type == BN_KEY_TYPE_NUMBER)
        g_string_append_printf(help, " From %s to %s.", bn_number_text(field->least).text,
                               bn_number_text(field->most).text);
    g_string_append_printf(help, " If not set: %s.", field->fallback);
    BnDefinedKey key = {type,           field->key,      field->label, g_string_free(help, FALSE),
                        field->choices, field->n_choices};
    g_array_append_val(keys, key);
}

/* `fields` end with NULL, and may be NULL. */
static GArray *keys_of(const BnKeyField *const *fields) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(BnDefinedKey));
    g_array_set_clear_func(keys, clear_key);
    for (; fields && *fields; fields++) add_field(keys, *fields);
    return keys;
}

static void add_plain_key(GArray *keys, BnKeyType type, const char *name, const char *label,
                          const char *help) {
    BnDefinedKey key = {type, name, label, .help = g_strdup(help)};
    g_array_prepend_val(keys, key);
}

/* NULL unless the first of the keys can be a variable in an expression. */
static const char *variable_of(char *const *keys) {
    bool is_valid =
        keys && *keys && g_regex_match_simple("^[a-z_][a-z0-9_]*$", *keys, G_REGEX_RAW, 0);
    return is_valid ? *keys : NULL;
}

/* The scale is always given, or TrenchBroom would use the one in the game's configuration. It reads
 * an absent key as "" or as undefined, by version, and cannot multiply three numbers in a string
 * (ModelDefinition.cpp, Expression.cpp). */
static char *model_expression(const char *model, const char *scale, double unit) {
    char factor[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(factor, sizeof factor, "%.9g", unit);
    if (!scale) return g_strdup_printf("{ \"path\": %s, \"scale\": %s }", model, factor);
    if (unit == 1) return g_strdup_printf("{ \"path\": %s, \"scale\": [%s, 1] }", model, scale);
    return g_strdup_printf(
        "{ \"path\": %s, \"scale\": {{ %s == undefined -> %s, %s == \"\" -> %s, %s * %s }} }",
        model, scale, factor, scale, factor, scale, factor);
}

/* Without an "angles" key in its class, TrenchBroom turns an entity only about Z. */
static void add_model_keys(BnDefinedClass *class, const BnGame *game) {
    const BnPropClass *prop_class =
        bn_is_overlay_class(class->classname) ? NULL : bn_game_prop_class(game, class->classname);
    BnPropClass prop = prop_class ? bn_prop_class_in_map(game, NULL, prop_class) : (BnPropClass){0};
    const char *model = variable_of(prop.model_keys), *scale = variable_of(prop.scale_keys);
    double unit = prop.rules.unit > 0 ? prop.rules.unit : 1;
    if (!model) model = "model";
    class->model_expression = model_expression(model, scale, unit);
    if (prop_class)
        add_plain_key(class->keys, BN_KEY_TYPE_PLACEMENT, "angles", "Angles",
                      "Pitch, yaw and roll, in degrees.");
    if (scale)
        add_plain_key(class->keys, BN_KEY_TYPE_PLACEMENT, scale, "Scale",
                      unit == 1 ? "One number, or three. If not set: 1."
                                : "One number. If not set: 1.");
    add_plain_key(class->keys, BN_KEY_TYPE_MODEL, model, "Model", "The model's file.");
}

static void add_type(BnDefinitions *definitions, const BnEntityType *type) {
    BnDefinedClass class = {type->classname,
                            type->help,
                            type->form == BN_FORM_BRUSHES,
                            type->form == BN_FORM_MODEL,
                            keys_of(type->fields),
                            NULL};
    if (type->names_agent && definitions->agent_field->n_choices)
        add_field(class.keys, definitions->agent_field);
    if (type->form == BN_FORM_START)
        add_plain_key(class.keys, BN_KEY_TYPE_TARGET, BN_TARGET_KEY, "Target",
                      "The name of the " BN_END_CLASS " at its other end.");
    if (type->form == BN_FORM_END)
        add_plain_key(class.keys, BN_KEY_TYPE_NAME, BN_NAME_KEY, "Name",
                      "What a link or a promise has as its target.");
    if (type->form == BN_FORM_MODEL) add_model_keys(&class, definitions->game);
    g_array_append_val(definitions->classes, class);
}

BnDefinitions *bn_definitions_new(const BnGame *game, const BnAgents *agents) {
    BnDefinitions *definitions = g_new(BnDefinitions, 1);
    *definitions = (BnDefinitions){
        bn_game_ref((BnGame *)game), g_array_new(FALSE, FALSE, sizeof(BnDefinedClass)),
        keys_of(bn_brush_fields), keys_of(bn_prop_fields), bn_agent_field_new(agents)};
    g_array_set_clear_func(definitions->classes, clear_class);
    for (const BnEntityType *type = bn_entity_types; type->classname; type++)
        add_type(definitions, type);
    return definitions;
}

void bn_definitions_free(BnDefinitions *definitions) {
    bn_game_unref(definitions->game);
    g_array_unref(definitions->classes);
    g_array_unref(definitions->brush_keys);
    g_array_unref(definitions->prop_keys);
    bn_agent_field_free(definitions->agent_field);
    g_free(definitions);
}

void bn_definitions_add_overlay(BnDefinitions *definitions, const char *classname) {
    add_type(definitions,
             &(BnEntityType){classname,
                             "Shows the fill. Do not turn it, and build again if you move it.",
                             .form = BN_FORM_MODEL});
}

const GArray *bn_definitions_keys_for(const BnDefinitions *definitions, const char *classname,
                                      bool has_brushes) {
    g_autofree char *lower = g_ascii_strdown(classname, -1);
    BnEntity entity = {.classname = lower, .n_brushes = has_brushes};
    bool is_room = has_brushes && bn_game_class(definitions->game, &entity) == BN_CLASS_ROOM;
    for (guint i = 0; i < definitions->classes->len; i++) {
        const BnDefinedClass *class = &g_array_index(definitions->classes, BnDefinedClass, i);
        if (g_str_equal(class->classname, is_room ? BN_ROOM_CLASS : lower)) return class->keys;
    }
    if (has_brushes) return g_str_equal(lower, "worldspawn") ? NULL : definitions->brush_keys;
    return bn_game_prop_class(definitions->game, lower) ? definitions->prop_keys : NULL;
}

bool bn_is_ent_file(const char *path) {
    const char *ending = path ? strrchr(path, '.') : NULL;
    return ending && !g_ascii_strcasecmp(ending, ".ent");
}

char *bn_choice_label(const BnKeyChoice *choice) {
    return g_strconcat(choice->value, choice->help ? ": " : NULL, choice->help, NULL);
}

bool bn_definitions_check_source(const char *text, const char *source, GError **error) {
    return !strstr(text, BN_DEFINITIONS_SIGNATURE) ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, source, 0,
                         "it is, or includes, a copy that brushnav made; give --definitions the "
                         "game's own file");
}

void bn_append_quoted(GString *text, const char *words) {
    g_autofree char *plain = g_strdelimit(g_strdelimit(g_strdup(words), "\"", '\''), "\\", '/');
    g_string_append_printf(text, "\"%s\"", plain);
}
