#include "map/placement.h"

const BnKey *bn_entity_first_key(const BnEntity *entity, char *const *names) {
    for (; *names; names++) {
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

BnVec2 bn_direction_of(double degrees) {
    static const BnVec2 quarters[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    degrees = fmod(degrees, 360);
    if (fmod(degrees, 90) == 0) return quarters[((int)degrees / 90 + 4) % 4];
    return (BnVec2){cos(bn_radians(degrees)), sin(bn_radians(degrees))};
}

/* Turns from the axis of `a` towards that of `b`. */
static void turn(double *a, double *b, double degrees) {
    BnVec2 direction = bn_direction_of(degrees);
    double turned_a = *a * direction.x - *b * direction.y;
    *b = *a * direction.y + *b * direction.x;
    *a = turned_a;
}

void bn_turn_axes(BnVec3 axes[3], double pitch, double yaw, double roll) {
    for (BnVec3 *axis = axes; axis < axes + 3; axis++) {
        turn(&axis->y, &axis->z, roll);
        turn(&axis->z, &axis->x, pitch);
        turn(&axis->x, &axis->y, yaw);
    }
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
    count =
        read_one_or_three(bn_entity_first_key(entity, prop_class->angle_keys), numbers, &placement);
    if (count == 1) bn_turn_axes(placement.axes, 0, numbers[0], 0);
    if (count == 3) bn_turn_axes(placement.axes, numbers[0], numbers[1], numbers[2]);
    return placement;
}

static BnVec3 scaled(const BnPlacement *placement, BnVec3 point) {
    BnVec3 scale = placement->scale;
    return (BnVec3){point.x * scale.x, point.y * scale.y, point.z * scale.z};
}

static BnVec3 turned(const BnPlacement *placement, BnVec3 point) {
    BnVec3 sum = bn_scale3(placement->axes[0], point.x);
    return bn_along3(bn_along3(sum, placement->axes[1], point.y), placement->axes[2], point.z);
}

BnVec3 bn_placement_apply(const BnPlacement *placement, BnVec3 point) {
    return bn_add3(placement->origin, turned(placement, scaled(placement, point)));
}

void bn_placement_box_planes(const BnPlacement *placement, BnBox box, BnPlane out[6]) {
    BnBox mirrored = bn_box_with(BN_BOX_EMPTY, scaled(placement, box.low));
    bn_box_planes(bn_box_with(mirrored, scaled(placement, box.high)), out);
    for (int i = 0; i < 6; i++) {
        out[i].n = turned(placement, out[i].n);
        out[i].d += bn_dot3(out[i].n, placement->origin);
    }
}

bool bn_placement_is_flat(const BnPlacement *placement) {
    return placement->scale.x == 0 || placement->scale.y == 0 || placement->scale.z == 0;
}
