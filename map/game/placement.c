/* Reads a prop's scale, angles and box from its keys, and applies the transform to points and
 * boxes. */
#include "map/game/placement.h"

#include <string.h>

#include "geom/tolerance.h"
#include "map/game/game_private.h"

const BnKey *bn_entity_first_key(const BnEntity *entity, char *const *names) {
    for (; names && *names; names++) {
        const BnKey *key = bn_entity_key(entity, *names);
        if (key && !bn_text_is(key->value, "")) return key;
    }
    return NULL;
}

/* Returns how many numbers the key holds: 1, 3, or 0 if it is absent or bad. */
static int read_one_or_three(const BnKey *key, double numbers[3], BnPlacement *placement) {
    if (!key) return 0;
    if (bn_parse_number(key->value, numbers)) return 1;
    if (bn_parse_numbers(key->value, numbers, 3) == 3) return 3;
    placement->bad_key = key;
    placement->expected = "one number or three";
    return 0;
}

/* Editors round the matrix, and mappers stretch models with it, so its rows give scales too. */
static bool take_matrix(const BnKey *key, BnPlacement *placement) {
    double n[9];
    if (!key || bn_parse_numbers(key->value, n, 9) != 9) return false;
    BnVec3 rows[3] = {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, {n[6], n[7], n[8]}};
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] = bn_length3(rows[i]);
        rows[i] = bn_scale3(rows[i], 1 / lengths[i]);
    }
    if (!(fabs(bn_dot3(rows[0], bn_cross3(rows[1], rows[2]))) > BN_TOL_FLUSH_ANGLE)) return false;
    memcpy(placement->axes, rows, sizeof rows);
    BnVec3 scale = placement->scale;
    placement->scale = (BnVec3){scale.x * lengths[0], scale.y * lengths[1], scale.z * lengths[2]};
    return true;
}

/* As TrenchBroom's EntityRotation.cpp: the key's name says what it holds. */
static int read_trenchbroom_angles(const BnKey *key, double numbers[3], BnPlacement *placement) {
    if (!key) return 0;
    bool is_yaw = bn_text_is(key->name, "angle");
    if (is_yaw ? bn_parse_number(key->value, numbers)
               : bn_parse_numbers(key->value, numbers, 3) == 3)
        return is_yaw ? 1 : 3;
    placement->bad_key = key;
    placement->expected = is_yaw ? "one number" : "three numbers";
    return 0;
}

static void take_angles(const BnKey *key, const BnPropClass *prop_class, BnModelFormat format,
                        BnPlacement *placement) {
    bool as_trenchbroom = prop_class->is_from_trenchbroom;
    if (!as_trenchbroom && take_matrix(key, placement)) return;
    double n[3];
    int count = (as_trenchbroom ? read_trenchbroom_angles : read_one_or_three)(key, n, placement);
    bool pitches_up = prop_class->rules.pitches[format] == BN_PITCH_UP;
    if (count == 3)
        bn_rotate_axes(placement->axes, pitches_up ? -n[0] : n[0], n[1], n[2]);
    else if (count == 1 && as_trenchbroom && (n[0] == BN_ANGLE_UP || n[0] == BN_ANGLE_DOWN))
        bn_rotate_axes(placement->axes, n[0] == BN_ANGLE_UP ? -90 : 90, 0, 0);
    else if (count == 1)
        bn_rotate_axes(placement->axes, 0, n[0], 0);
}

static BnPlacement placement_of(const BnEntity *entity, const BnPropClass *prop_class,
                                BnModelFormat format) {
    const BnKey *model = bn_entity_first_key(entity, prop_class->model_keys);
    BnPlacement placement = {.model = model ? model->value : NULL,
                             .scale = {1, 1, 1},
                             .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                             .origin = entity->origin};
    double numbers[3];
    int count =
        read_one_or_three(bn_entity_first_key(entity, prop_class->scale_keys), numbers, &placement);
    if (count == 1) placement.scale = (BnVec3){numbers[0], numbers[0], numbers[0]};
    if (count == 3) placement.scale = (BnVec3){numbers[0], numbers[1], numbers[2]};
    take_angles(bn_entity_first_key(entity, prop_class->angle_keys), prop_class, format,
                &placement);
    return placement;
}

BnPlacement bn_placement_of(const BnEntity *entity, const BnPropClass *prop_class) {
    return placement_of(entity, prop_class, BN_MODEL_UNKNOWN);
}

/* A loader turns the model before the entity scales it, so each axis takes its scale along. */
static void turn_model(BnPlacement *placement, const BnVec3 turn[3]) {
    const BnPlacement before = *placement;
    const double scales[] = {before.scale.x, before.scale.y, before.scale.z};
    double *turned[] = {&placement->scale.x, &placement->scale.y, &placement->scale.z};
    for (int to = 0; to < 3; to++) {
        const double signs[] = {turn[to].x, turn[to].y, turn[to].z};
        for (int from = 0; from < 3; from++) {
            if (signs[from] == 0) continue;
            placement->axes[from] = bn_scale3(before.axes[to], signs[from]);
            *turned[from] = scales[to];
        }
    }
}

BnPlacement bn_placement_of_model(const BnEntity *entity, const BnPropClass *prop_class,
                                  BnModelFormat format) {
    BnPlacement placement = placement_of(entity, prop_class, format);
    const BnModelRules *rules = &prop_class->rules;
    turn_model(&placement, rules->turns[format]);
    if (rules->unit > 0) placement.scale = bn_scale3(placement.scale, rules->unit);
    return placement;
}

/* An exported map has no "// Game:" comment, but keeps the key that names its definitions. Our
 * samples have that comment too, and so have the maps begun from them. Only TrenchBroom also
 * numbers the entities (MapFileSerializer.cpp). */
static bool is_from_trenchbroom(const BnMap *map) {
    if (bn_entity_key(map->world, "_tb_def")) return true;
    if (!map->editor_game) return false;
    bool may_be_ours = map->carved || bn_text_is(map->editor_game, "Generic");
    return !may_be_ours ||
           g_strstr_len(map->text.bytes, map->entities->span.start, "// entity 0") != NULL;
}

/* No game knows prop_model, so what its editor shows is all that a mapper has to go by. */
BnPropClass bn_prop_class_in_map(const BnGame *game, const BnMap *map,
                                 const BnPropClass *prop_class) {
    static char *trenchbroom_angle_keys[] = {"angles", "mangle", "angle", NULL};
    BnPropClass placed = *prop_class;
    bool is_ours = map && g_str_equal(prop_class->classname, BN_PROP_CLASS);
    bool is_plain = is_ours && bn_entity_flag(map->world, BN_PLAIN_PROPS_KEY);
    if (is_ours && !is_plain && is_from_trenchbroom(map)) {
        placed.is_from_trenchbroom = true;
        placed.angle_keys = trenchbroom_angle_keys;
        placed.rules = bn_model_rules_of_trenchbroom();
        placed.rules.unit = prop_class->rules.unit;
    } else if (is_ours && map->carved) {
        is_plain = true;
    }
    if (is_plain)
        memset(placed.rules.turns, 0, sizeof placed.rules.turns);
    else
        bn_model_rules_complete(&placed.rules, &game->model_rules);
    if (placed.rules.unit == BN_UNIT_OF_EXPORT)
        placed.rules.unit = 1 / bn_game_export_space(game).scale;
    return placed;
}

BnPlacement bn_game_placement(const BnGame *game, const BnEntity *entity,
                              const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPlacement placement = bn_placement_of(&keyed, prop_class);
    placement.bad_key = NULL; /* it points into `keys`, which is freed */
    return placement;
}

static bool read_point(const BnKey *key, BnVec3 *point, const BnKey **bad_key) {
    double n[3];
    if (bn_parse_numbers(key->value, n, 3) != 3) {
        *bad_key = key;
        return false;
    }
    *point = (BnVec3){n[0], n[1], n[2]};
    return true;
}

BnBox bn_entity_own_box(const BnEntity *entity, char *const *mins_keys, char *const *maxs_keys,
                        char *const *size_keys, const BnKey **bad_key) {
    const BnKey *mins = bn_entity_first_key(entity, mins_keys),
                *maxs = bn_entity_first_key(entity, maxs_keys),
                *size = bn_entity_first_key(entity, size_keys);
    BnVec3 a, b;
    if (mins && maxs) {
        if (!read_point(mins, &a, bad_key) || !read_point(maxs, &b, bad_key)) return BN_BOX_EMPTY;
    } else if (size && read_point(size, &b, bad_key)) {
        a = (BnVec3){-b.x / 2, -b.y / 2, 0};
        b = (BnVec3){b.x / 2, b.y / 2, b.z};
    } else {
        if (mins || maxs) *bad_key = mins ? mins : maxs;
        return BN_BOX_EMPTY;
    }
    return bn_box_with(bn_box_with(BN_BOX_EMPTY, a), b);
}

static BnVec3 scaled(const BnPlacement *placement, BnVec3 point) {
    BnVec3 scale = placement->scale;
    return (BnVec3){point.x * scale.x, point.y * scale.y, point.z * scale.z};
}

static BnVec3 rotated(const BnPlacement *placement, BnVec3 point) {
    BnVec3 sum = bn_scale3(placement->axes[0], point.x);
    return bn_along3(bn_along3(sum, placement->axes[1], point.y), placement->axes[2], point.z);
}

BnVec3 bn_placement_apply(const BnPlacement *placement, BnVec3 point) {
    return bn_add3(placement->origin, rotated(placement, scaled(placement, point)));
}

static double volume_of_axes(const BnPlacement *placement) {
    return bn_dot3(placement->axes[0], bn_cross3(placement->axes[1], placement->axes[2]));
}

/* A matrix may skew the axes, so normals are transformed by its inverse transpose. */
static BnPlane rotated_plane(const BnPlacement *placement, BnPlane plane) {
    const BnVec3 *axes = placement->axes;
    BnPlacement dual = {.axes = {bn_cross3(axes[1], axes[2]), bn_cross3(axes[2], axes[0]),
                                 bn_cross3(axes[0], axes[1])}};
    BnVec3 normal = bn_scale3(rotated(&dual, plane.n), 1 / volume_of_axes(placement));
    double size = bn_length3(normal);
    return (BnPlane){{normal.x / size, normal.y / size, normal.z / size}, plane.d / size};
}

void bn_placement_box_planes(const BnPlacement *placement, BnBox box, BnPlane out[6]) {
    BnBox mirrored = bn_box_with(BN_BOX_EMPTY, scaled(placement, box.low));
    bn_box_planes(bn_box_with(mirrored, scaled(placement, box.high)), out);
    for (int i = 0; i < 6; i++) {
        out[i] = rotated_plane(placement, out[i]);
        out[i].d += bn_dot3(out[i].n, placement->origin);
    }
}

bool bn_placement_mirrors(const BnPlacement *placement) {
    BnVec3 scale = placement->scale;
    return volume_of_axes(placement) * scale.x * scale.y * scale.z < 0;
}

bool bn_placement_is_flat(const BnPlacement *placement) {
    return placement->scale.x == 0 || placement->scale.y == 0 || placement->scale.z == 0;
}
