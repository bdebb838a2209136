/* Reads the keys that place an instance, and rewrites the keys inside it: variables, name fixup,
 * points and angles. */
#include "map/read/instance_private.h"

/* Bytes. Each level of nesting could double a value, so one that would grow past this is left as it
 * is. */
enum { MAX_VALUE_LENGTH = 1024 };

enum { FIXUP_PREFIX, FIXUP_SUFFIX };

static const char *const name_keys[] = {"targetname", "target",       "killtarget",
                                        "parentname", "filtername",   "laddername",
                                        "landmark",   "chainstodoor", NULL};
static const char *const point_keys[] = {"origin", "point0", "point1", NULL};
static const char *const angle_keys[] = {"angles", "movedir", "pushdir", NULL};

static bool is_among(const char *name, const char *const *names) {
    for (; *names; names++)
        if (g_ascii_strcasecmp(name, *names) == 0) return true;
    return false;
}

static bool read_three(const char *value, double numbers[3]) {
    return value && bn_parse_numbers(value, numbers, 3) == 3;
}

static double number_of(const BnEntity *entity, const char *name, double fallback) {
    const char *value = bn_entity_value(entity, name);
    double number = 0;
    return value && bn_parse_number(value, &number) ? number : fallback;
}

BnFrame bn_instance_frame(const BnEntity *instance) {
    bool is_external = bn_is_external_map(instance);
    BnFrame frame = BN_FRAME_IDENTITY;
    frame.origin = instance->origin;
    double v[3];
    if (read_three(bn_entity_value(instance, is_external ? "_external_map_angles" : "angles"), v))
        bn_rotate_axes(frame.axes, v[0], v[1], v[2]);
    else if (is_external)
        bn_rotate_axes(frame.axes, 0, number_of(instance, "_external_map_angle", 0), 0);
    if (!is_external) return frame;

    if (!read_three(bn_entity_value(instance, "_external_map_scale"), v))
        v[0] = v[1] = v[2] = number_of(instance, "_external_map_scale", 1);
    BnFrame scaled = frame;
    for (int i = 0; i < 3; i++) scaled.axes[i] = bn_scale3(frame.axes[i], v[i]);
    return bn_frame_has_inverse(&scaled) ? scaled : frame;
}

/* "replace01" "$door north" puts "north" for "$door". */
static void replace_variables(GString *value, const BnEntity *instance) {
    static const char prefix[] = "replace";
    for (const BnKey *key = instance->keys;
         key < instance->keys + instance->n_keys && strchr(value->str, '$'); key++) {
        const char *space = strchr(key->value, ' ');
        if (g_ascii_strncasecmp(key->name, prefix, strlen(prefix)) != 0 || *key->value != '$' ||
            !space || value->len > MAX_VALUE_LENGTH || strlen(space) > MAX_VALUE_LENGTH)
            continue;
        g_autofree char *variable = g_strndup(key->value, (gsize)(space - key->value));
        g_string_replace(value, variable, space + 1, 0);
    }
}

/* Hammer's name fixup. Names that start with @ are global, and those with ! are the engine's. */
static void fix_name(GString *name, const BnInstancePlacement *placement) {
    if (!name->len || *name->str == '@' || *name->str == '!') return;
    const char *own = bn_entity_value(placement->instance, "targetname");
    g_autofree char *fixup = own && *own ? g_strndup(own, MAX_VALUE_LENGTH)
                                         : g_strdup_printf("AutoInstance%d", placement->number);
    double style = number_of(placement->instance, "fixup_style", FIXUP_PREFIX);
    if (style == FIXUP_PREFIX) g_string_prepend(g_string_prepend_c(name, '-'), fixup);
    if (style == FIXUP_SUFFIX) g_string_append(g_string_append_c(name, '-'), fixup);
}

static const char *copy_string(BnArena *arena, const char *text) {
    return BN_COPY(arena, text, strlen(text) + 1);
}

const char *bn_instance_text(const char *text, bool is_name, const BnInstancePlacement *placement,
                             BnArena *arena) {
    if (!placement || (!is_name && !strchr(text, '$'))) return text;
    GString *value = g_string_new(text);
    for (; placement; placement = placement->outer) {
        replace_variables(value, placement->instance);
        if (is_name) fix_name(value, placement);
    }
    char result[MAX_VALUE_LENGTH + 1];
    bool fits = g_strlcpy(result, value->str, sizeof result) < sizeof result;
    g_string_free(value, TRUE); /* first, as the arena unwinds if it runs out of memory */
    return fits ? copy_string(arena, result) : text;
}

/* Twelve digits hide the rounding error of a quarter turn. */
static const char *vector_to_text(BnVec3 vector, BnArena *arena) {
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[sizeof x], z[sizeof x], all[3 * sizeof x];
    g_snprintf(all, sizeof all, "%s %s %s", g_ascii_formatd(x, sizeof x, "%.12g", vector.x + 0.0),
               g_ascii_formatd(y, sizeof y, "%.12g", vector.y + 0.0),
               g_ascii_formatd(z, sizeof z, "%.12g", vector.z + 0.0));
    return copy_string(arena, all);
}

/* Pitch, yaw and roll. */
static BnVec3 rotated_angles(const BnFrame *frame, const double angles[3]) {
    BnFrame own = BN_FRAME_IDENTITY;
    bn_rotate_axes(own.axes, angles[0], angles[1], angles[2]);
    BnFrame both = bn_frame_compose(frame, &own);
    BnVec3 ahead = both.axes[0], left = both.axes[1], up = both.axes[2];
    double horizontal = bn_length2(bn_xy(ahead)), pitch = bn_degrees(atan2(-ahead.z, horizontal));
    if (horizontal < BN_TOL_PARALLEL) return (BnVec3){pitch, bn_degrees(atan2(-left.x, left.y)), 0};
    return (BnVec3){pitch, bn_degrees(atan2(ahead.y, ahead.x)), bn_degrees(atan2(left.z, up.z))};
}

static const char *placed_value(const BnKey *key, const BnInstancePlacement *placement,
                                BnArena *arena) {
    const char *value =
        bn_instance_text(key->value, is_among(key->name, name_keys), placement, arena);
    double v[3];
    if (is_among(key->name, point_keys) && read_three(value, v))
        return vector_to_text(bn_frame_point(&placement->frame, (BnVec3){v[0], v[1], v[2]}), arena);
    if (is_among(key->name, angle_keys) && read_three(value, v))
        return vector_to_text(rotated_angles(&placement->frame, v), arena);
    return value;
}

void bn_instance_place_keys(BnEntity *entity, const BnInstancePlacement *placement,
                            BnArena *arena) {
    BnKey *keys = BN_NEW(arena, BnKey, entity->n_keys + 1);
    int count = 0;
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++)
        keys[count++] =
            (BnKey){key->name, placed_value(key, placement, arena), entity->line, {0, 0}};
    if (entity->has_origin && !entity->n_brushes && !bn_entity_key(entity, "angles")) {
        double angles[3] = {0, number_of(entity, "angle", 0), 0};
        keys[count++] = (BnKey){"angles",
                                vector_to_text(rotated_angles(&placement->frame, angles), arena),
                                entity->line,
                                {0, 0}};
    }
    entity->keys = keys;
    entity->n_keys = count;
    if (entity->has_origin) entity->origin = bn_frame_point(&placement->frame, entity->origin);
}
