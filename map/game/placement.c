/* Reads a prop's scale, angles and box from its keys, and applies the transform to points and
 * boxes. */
#include "map/game/placement.h"

#include <string.h>

#include "geom/tolerance.h"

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

BnPlacement bn_placement_of(const BnEntity *entity, const BnPropClass *prop_class) {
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
    const BnKey *angles = bn_entity_first_key(entity, prop_class->angle_keys);
    if (take_matrix(angles, &placement)) return placement;
    count = read_one_or_three(angles, numbers, &placement);
    if (count == 3 && prop_class->pitches_up) numbers[0] = -numbers[0];
    if (count == 1) bn_rotate_axes(placement.axes, 0, numbers[0], 0);
    if (count == 3) bn_rotate_axes(placement.axes, numbers[0], numbers[1], numbers[2]);
    return placement;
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
