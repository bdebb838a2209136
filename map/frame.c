/* Composes and inverts affine frames, and applies them to points, planes and brushes. */
#include "map/frame.h"

#include "geom/pose.h"
#include "geom/tolerance.h"

static double determinant(const BnFrame *frame) {
    return bn_dot3(frame->axes[0], bn_cross3(frame->axes[1], frame->axes[2]));
}

bool bn_frame_has_inverse(const BnFrame *frame) {
    return fabs(determinant(frame)) > BN_TOL_ROUNDING && bn_is_within_limit(frame->axes[0]) &&
           bn_is_within_limit(frame->axes[1]) && bn_is_within_limit(frame->axes[2]);
}

static bool is_at(BnVec3 point, double x, double y, double z) {
    return point.x == x && point.y == y && point.z == z;
}

bool bn_frame_is_identity(const BnFrame *frame) {
    return is_at(frame->origin, 0, 0, 0) && is_at(frame->axes[0], 1, 0, 0) &&
           is_at(frame->axes[1], 0, 1, 0) && is_at(frame->axes[2], 0, 0, 1);
}

static BnVec3 frame_direction(const BnFrame *frame, BnVec3 direction) {
    BnVec3 sum = bn_along3(bn_scale3(frame->axes[0], direction.x), frame->axes[1], direction.y);
    return bn_along3(sum, frame->axes[2], direction.z);
}

BnVec3 bn_frame_point(const BnFrame *frame, BnVec3 point) {
    return bn_add3(frame->origin, frame_direction(frame, point));
}

/* The matrix that transforms normals. */
static BnFrame inverse_transpose(const BnFrame *frame) {
    double fraction = 1 / determinant(frame);
    BnFrame dual = {0};
    for (int i = 0; i < 3; i++)
        dual.axes[i] =
            bn_scale3(bn_cross3(frame->axes[(i + 1) % 3], frame->axes[(i + 2) % 3]), fraction);
    return dual;
}

BnFrame bn_frame_inverse(const BnFrame *frame) {
    BnFrame dual = inverse_transpose(frame);
    const BnVec3 *rows = dual.axes;
    BnFrame inverse = {.axes = {{rows[0].x, rows[1].x, rows[2].x},
                                {rows[0].y, rows[1].y, rows[2].y},
                                {rows[0].z, rows[1].z, rows[2].z}}};
    inverse.origin = bn_scale3(frame_direction(&inverse, frame->origin), -1);
    return inverse;
}

BnFrame bn_frame_compose(const BnFrame *outer, const BnFrame *inner) {
    BnFrame both = {.origin = bn_frame_point(outer, inner->origin)};
    for (int i = 0; i < 3; i++) both.axes[i] = frame_direction(outer, inner->axes[i]);
    return both;
}

BnPlane bn_frame_plane(const BnFrame *frame, BnPlane plane) {
    BnFrame dual = inverse_transpose(frame);
    BnVec3 n = frame_direction(&dual, plane.n);
    double size = bn_length3(n);
    n = (BnVec3){n.x / size, n.y / size, n.z / size};
    return (BnPlane){n, plane.d / size + bn_dot3(n, frame->origin)};
}

/* A mirroring frame would flip the sheet's winding, so each row is then reversed. */
static bool move_sheet(const BnFrame *frame, BnSheet *sheet, BnArena *arena) {
    bool mirrors = determinant(frame) < 0, within = true;
    int columns = sheet->n_columns, count = sheet->n_rows * columns;
    BnVec3 *points = BN_NEW(arena, BnVec3, count);
    for (int i = 0; i < count; i++) {
        int from = mirrors ? i + columns - 1 - 2 * (i % columns) : i;
        points[i] = bn_frame_point(frame, sheet->points[from]);
        within &= bn_is_within_limit(points[i]);
    }
    sheet->points = points;
    return within;
}

bool bn_frame_move_brush(const BnFrame *frame, BnBrush *brush, BnArena *arena) {
    BnPlane *planes = BN_NEW(arena, BnPlane, brush->n_planes);
    for (int i = 0; i < brush->n_planes; i++) planes[i] = bn_frame_plane(frame, brush->planes[i]);
    brush->planes = planes;
    if (!brush->n_sheets) return true;
    BnBrushSheet *sheets = BN_COPY(arena, brush->sheets, brush->n_sheets);
    brush->sheets = sheets;
    for (int i = 0; i < brush->n_sheets; i++)
        if (!move_sheet(frame, &sheets[i].sheet, arena)) return false;
    return true;
}

/* Rotates from the axis of `a` towards that of `b`. */
static void rotate(double *a, double *b, double degrees) {
    BnVec2 direction = bn_direction_of(degrees);
    double rotated_a = *a * direction.x - *b * direction.y;
    *b = *a * direction.y + *b * direction.x;
    *a = rotated_a;
}

void bn_rotate_axes(BnVec3 axes[3], double pitch, double yaw, double roll) {
    for (BnVec3 *axis = axes; axis < axes + 3; axis++) {
        rotate(&axis->y, &axis->z, roll);
        rotate(&axis->z, &axis->x, pitch);
        rotate(&axis->x, &axis->y, yaw);
    }
}

static BnFrame rotation_of(const BnEntity *entity) {
    BnFrame frame = BN_FRAME_IDENTITY;
    /* As in Quake, such a door's angle is the direction in which it opens, and no rotation. */
    if (g_str_equal(entity->classname, "func_door") && !bn_entity_key(entity, "movedir"))
        return frame;
    const char *rotation = bn_entity_value(entity, "rotation");
    const char *angle = bn_entity_value(entity, "angle");
    double r[9];
    if (rotation && bn_parse_numbers(rotation, r, 9) == 9)
        frame = (BnFrame){.axes = {{r[0], r[1], r[2]}, {r[3], r[4], r[5]}, {r[6], r[7], r[8]}}};
    else if (angle && bn_parse_number(angle, r))
        bn_rotate_axes(frame.axes, 0, r[0], 0);
    return bn_frame_has_inverse(&frame) ? frame : BN_FRAME_IDENTITY;
}

BnFrame bn_entity_frame(const BnMap *map, const BnEntity *entity, BnSyntax syntax) {
    if (map->dialect != BN_DIALECT_DOOM_3 || g_str_equal(entity->classname, "worldspawn"))
        return BN_FRAME_IDENTITY;
    BnFrame frame = rotation_of(entity);
    frame.origin = syntax == BN_SYNTAX_BRUSH_DEF_3
                       ? entity->origin
                       : bn_sub3(entity->origin, frame_direction(&frame, entity->origin));
    return frame;
}
