/* The edits that move and rotate entities and brushes, scale props, and move a face. */
#include "map/edit/edit_private.h"
#include "map/edit/id_filter.h"
#include "map/edit/numbers.h"
#include "map/edit/write.h"
#include "map/game/bounds.h"
#include "map/game/placement.h"

/* Returns how many numbers the key holds: 1, 3, or 0 if it holds something else. */
static int read_numbers(const BnKey *key, double numbers[3]) {
    if (bn_parse_number(key->value, numbers)) return 1;
    return bn_parse_numbers(key->value, numbers, 3) == 3 ? 3 : 0;
}

static void write_numbers(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                          const char *name, const double *numbers, int count) {
    g_autofree char *value = bn_numbers_to_text(numbers, count);
    bn_write_key_value(splices, map, entity, name, value);
}

static bool origin_follows(const BnEntity *entity) {
    return entity->has_origin || !(entity->n_brushes || bn_entity_key(entity, "_tb_id"));
}

static void move_origin(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                        BnFrame motion) {
    BnVec3 moved = bn_frame_point(&motion, entity->origin);
    if (origin_follows(entity) && bn_length3(bn_sub3(moved, entity->origin)) > 0)
        write_numbers(splices, map, entity, "origin", (double[]){moved.x, moved.y, moved.z}, 3);
}

/* Keys other than the origin that hold points or direction vectors. */
static const struct {
    BnDialect dialect;
    bool is_point;
    const char *name;
} VECTOR_KEYS[] = {
    {BN_DIALECT_DOOM_3, false, "rotation"}, {BN_DIALECT_DOOM_3, false, "light_rotation"},
    {BN_DIALECT_VMF, true, "point0"},       {BN_DIALECT_VMF, true, "point1"},
    {BN_DIALECT_VMF, true, "BasisOrigin"},  {BN_DIALECT_VMF, false, "BasisU"},
    {BN_DIALECT_VMF, false, "BasisV"},      {BN_DIALECT_VMF, false, "BasisNormal"},
};

/* Only for point entities: a brush entity's brushes are transformed instead, and its keys stay. */
static void move_vector_keys(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                             BnFrame motion) {
    for (size_t i = 0; i < G_N_ELEMENTS(VECTOR_KEYS) && !entity->n_brushes; i++) {
        const BnKey *key = bn_entity_key(entity, VECTOR_KEYS[i].name);
        if (key && VECTOR_KEYS[i].dialect == map->dialect)
            bn_write_moved_vectors(splices, &map->text, bn_key_value_span(map, key),
                                   VECTOR_KEYS[i].is_point ? motion : bn_frame_rotation(motion));
    }
}

static bool is_light(const BnEntity *entity) {
    return g_str_has_prefix(entity->classname, "light");
}

/* The keys that may hold the entity's direction, in order of precedence. If it has none of them,
 * the last is added. */
static char *const *direction_keys(const BnMap *map, const BnEntity *entity,
                                   const BnPropClass *prop) {
    static char *const none[] = {NULL};
    static char *const angle[] = {"angle", NULL};
    static char *const angles[] = {"angles", NULL};
    static char *const of_movers[] = {"pushdir", "movedir", NULL};
    static char *const of_lights[] = {"mangle", NULL}; /* their "angle" is that of the cone */
    static char *const of_points[] = {"angles", "mangle", "angle", NULL};
    static char *const of_inserts[] = {"_external_map_angles", "_external_map_angle", NULL};
    bool is_doom = map->dialect == BN_DIALECT_DOOM_3, is_vmf = map->dialect == BN_DIALECT_VMF;
    bool opens_by_angle =
        g_str_equal(entity->classname, "func_door") && !bn_entity_key(entity, "movedir");
    if (entity->n_brushes) return is_vmf || (is_doom && !opens_by_angle) ? of_movers : angle;
    if (is_doom) return bn_entity_key(entity, "rotation") ? none : angle;
    if (is_vmf) return angles;
    if (bn_entity_key(entity, "_external_map")) return of_inserts;
    if (prop) return prop->angle_keys;
    return is_light(entity) ? of_lights : of_points;
}

/* Whether the entity has a direction, by default east, even without a key for it. */
static bool has_direction(const BnMap *map, const BnGame *game, const BnEntity *entity) {
    BnClass meaning = bn_game_class(game, entity);
    if (entity->n_brushes) return meaning == BN_CLASS_DOOR;
    if (bn_entity_key(entity, "_external_map")) return true;
    bool is_round =
        is_light(entity) && map->dialect != BN_DIALECT_DOOM_3; /* Doom 3's lights are boxes */
    return meaning != BN_CLASS_WORLD && !is_round;
}

static int count_in_new_key(const BnMap *map, const char *name) {
    bool is_yaw = g_str_equal(name, "angle") || g_str_has_suffix(name, "_angle");
    return is_yaw || map->dialect == BN_DIALECT_DOOM_3 ? 1 : 3;
}

static void rotate_direction(BnSplices *splices, const BnMap *map, const BnGame *game,
                             const BnEntity *entity, double degrees) {
    const BnPropClass *prop =
        entity->n_brushes ? NULL : bn_game_prop_class(game, entity->classname);
    BnPropClass placed = prop ? bn_prop_class_in_map(game, map, prop) : (BnPropClass){0};
    char *const *names = direction_keys(map, entity, prop ? &placed : NULL);
    const BnKey *key = bn_entity_first_key(entity, names);
    if (!key && (!*names || !has_direction(map, game, entity))) return;
    const char *name = key ? key->name : names[g_strv_length((char **)names) - 1];
    double numbers[3] = {0};
    int count = key ? read_numbers(key, numbers) : count_in_new_key(map, name);
    if (count == 0) return;
    bool is_vertical = count == 1 && (numbers[0] == BN_ANGLE_UP || numbers[0] == BN_ANGLE_DOWN);
    if (is_vertical && !prop) return;
    if (is_vertical && placed.is_from_trenchbroom) { /* one number cannot also hold a yaw */
        numbers[0] = numbers[0] == BN_ANGLE_UP ? -90 : 90;
        name = *names;
        count = 3;
    }
    bool yaw_is_first = count == 1 || (is_light(entity) && bn_text_is(name, "mangle"));
    double *yaw = &numbers[!yaw_is_first];
    *yaw = fmod(fmod(*yaw + degrees, 360) + 360, 360);
    write_numbers(splices, map, entity, name, numbers, count);
}

static void move_brushes(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                         BnIdFilter *filter, BnFrame motion) {
    BnEntity moved = *entity;
    if (entity != map->world && entity->has_origin && bn_id_filter_has_all_of(filter, entity))
        moved.origin = bn_frame_point(&motion, entity->origin);
    for (int i = 0; i < entity->n_brushes; i++)
        if (bn_id_filter_has_brush(filter, entity, &entity->brushes[i]))
            bn_write_moved_brush(splices, map, &entity->brushes[i], motion, entity, &moved);
}

static BnFrame motion_of(BnTransform transform) {
    BnVec2 rotation = bn_direction_of(transform.degrees);
    BnFrame motion = {
        .axes = {{rotation.x, rotation.y, 0}, {-rotation.y, rotation.x, 0}, {0, 0, 1}}};
    BnVec3 drift = bn_sub3(transform.pivot, bn_frame_point(&motion, transform.pivot));
    motion.origin = bn_add3(drift, transform.offset);
    return motion;
}

static bool check_finite(const BnMap *map, double number, GError **error) {
    return isfinite(number) ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "the amount is not a number");
}

bool bn_edit_transform(BnEdit *edit, const BnGame *game, BnIds ids, BnTransform transform,
                       GError **error) {
    const BnMap *map = edit->map;
    BnFrame motion = motion_of(transform);
    if (!check_finite(map, bn_length3(motion.origin), error)) return false;
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (!bn_id_filter_has_any_of(filter, entity)) continue;
        move_brushes(splices, map, entity, filter, motion);
        if (entity == map->world || !bn_id_filter_has_all_of(filter, entity)) continue;
        move_origin(splices, map, entity, motion);
        move_vector_keys(splices, map, entity, motion);
        if (motion.axes[0].x != 1) rotate_direction(splices, map, game, entity, transform.degrees);
    }
    return bn_edit_splice(edit, splices, error);
}

static double stretch_of(double from, double to) {
    return from > BN_TOL_LIMIT ? to / from : 1;
}

bool bn_edit_stretch(BnEdit *edit, BnIds ids, BnBox from, BnBox to, GError **error) {
    const BnMap *map = edit->map;
    BnVec3 old = bn_sub3(from.high, from.low), size = bn_sub3(to.high, to.low);
    BnFrame motion = {.axes = {{stretch_of(old.x, size.x), 0, 0},
                               {0, stretch_of(old.y, size.y), 0},
                               {0, 0, stretch_of(old.z, size.z)}}};
    if (!(motion.axes[0].x > 0 && motion.axes[1].y > 0 && motion.axes[2].z > 0) ||
        !bn_frame_has_inverse(&motion))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "a size must be above 0");
    if (!bn_is_within_limit(to.low) || !bn_is_within_limit(to.high))
        return bn_input_fail(error, BN_INPUT_ERROR_LIMIT, map->path, 0, BN_TOO_FAR_TEXT);
    motion.origin = bn_sub3(to.low, bn_frame_point(&motion, from.low));
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (!bn_id_filter_has_any_of(filter, entity)) continue;
        move_brushes(splices, map, entity, filter, motion);
        if (entity == map->world || !bn_id_filter_has_all_of(filter, entity)) continue;
        move_origin(splices, map, entity, motion);
        BnVec3 step = bn_sub3(bn_frame_point(&motion, entity->origin), entity->origin);
        move_vector_keys(splices, map, entity, bn_frame_translation(step));
    }
    return bn_edit_splice(edit, splices, error);
}

static bool scale_prop(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                       const BnPropClass *prop, double factor, GError **error) {
    const BnKey *key = bn_entity_first_key(entity, prop->scale_keys);
    double numbers[3] = {1};
    int count = key ? read_numbers(key, numbers) : 1;
    for (int i = 0; i < count; i++) numbers[i] *= factor;
    if (count == 0 || !prop->scale_keys[0] || !isfinite(numbers[0] + numbers[1] + numbers[2]))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, key ? key->line : entity->line,
                             "the prop has no scale of one number or three");
    write_numbers(splices, map, entity, key ? key->name : prop->scale_keys[0], numbers, count);
    return true;
}

bool bn_edit_scale_props(BnEdit *edit, const BnGame *game, BnIds ids, double factor,
                         GError **error) {
    const BnMap *map = edit->map;
    if (factor == 0)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "a scale cannot be 0");
    g_autoptr(BnIdFilter) filter = bn_id_filter_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; factor != 1 && i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (!bn_id_filter_contains(filter, entity->id)) continue;
        const BnPropClass *prop = bn_game_prop_class(game, entity->classname);
        if (prop && !scale_prop(splices, map, entity, prop, factor, error)) return false;
    }
    return bn_edit_splice(edit, splices, error);
}

/* The offset along the dominant axis that moves a plane by `distance`. It changes only one number
 * in each of the face's points. */
static BnVec3 axial_offset(BnVec3 n, double distance) {
    if (fabs(n.z) >= bn_max(fabs(n.x), fabs(n.y))) return (BnVec3){0, 0, distance / n.z};
    if (fabs(n.x) >= fabs(n.y)) return (BnVec3){distance / n.x, 0, 0};
    return (BnVec3){0, distance / n.y, 0};
}

static bool has_volume_after(const BnBrush *brush, int plane, double distance) {
    g_autofree BnPlane *planes = g_memdup2(brush->planes, sizeof *planes * brush->n_planes);
    planes[plane].d += distance;
    return !bn_box_is_empty(
        bn_brush_bounds(&(BnBrush){.planes = planes, .n_planes = brush->n_planes}));
}

bool bn_edit_move_face(BnEdit *edit, BnId brush, int plane, double distance, GError **error) {
    const BnMap *map = edit->map;
    const BnBrush *found = NULL;
    const BnEntity *entity = bn_map_find(map, brush, &found);
    if (!found || plane < 0 || plane >= found->n_planes)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                             "the face is no longer there");
    if (found->n_sheets)
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, found->line,
                             "the faces of a displaced brush cannot be moved");
    if (!check_finite(map, distance, error)) return false;
    if (!has_volume_after(found, plane, distance))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, found->line,
                             "nothing would be left of the brush");
    g_autoptr(BnSplices) splices = bn_splices_new();
    bn_write_moved_face(splices, map, entity, found, plane,
                        axial_offset(found->planes[plane].n, distance));
    return bn_edit_splice(edit, splices, error);
}
