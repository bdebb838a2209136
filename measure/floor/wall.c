/* Finds the wall that follows another by walking around their shared vertex, from cell to cell
 * through passages. Matching end points in the XY plane would confuse storeys. */
#include "measure/floor/wall.h"

#include "measure/floor/join.h"

/* A rotation about one end of a wall. It starts along the wall (`back`) and sweeps over the
 * floor. */
typedef struct Rotation {
    BnVec2 pivot, back;
    bool last_end;
} Rotation;

/* A pseudo-angle from the wall to a passage. It rises with the true angle, and is 1 at a quarter
 * turn and 4 at a whole one. */
static double quarters_to(const Rotation *rotation, BnVec2 inward) {
    BnVec2 direction = rotation->last_end ? (BnVec2){inward.y, -inward.x} : bn_left2(inward);
    double cosine = bn_dot2(rotation->back, direction);
    double sine = bn_cross2(rotation->back, direction) * (rotation->last_end ? -1 : 1);
    double fraction = cosine / (fabs(sine) + fabs(cosine));
    return sine >= 0 ? 1 - fraction : 3 + fraction;
}

/* A cell spans half a turn at most, so an angle that seems to fall back has wrapped round. */
static double unwrapped(double quarters, double so_far) {
    if (quarters > so_far + 3) return quarters - 4;
    return quarters < so_far - 1 ? quarters + 4 : quarters;
}

/* Whether a passage touches the pivot and lies ahead in the rotation. */
static bool leads_away(const Rotation *rotation, BnSegment segment) {
    BnVec2 near = rotation->last_end ? segment.a : segment.b,
           far = rotation->last_end ? segment.b : segment.a;
    if (bn_within2(near, rotation->pivot, BN_TOL_CORNER)) return true;
    return !bn_within2(far, rotation->pivot, BN_TOL_CORNER) &&
           bn_within2(bn_segment_nearest(segment, rotation->pivot), rotation->pivot, BN_TOL_SHARED);
}

static bool has_cell(const BnCornerFan *fan, int cell) {
    for (int i = 0; i < fan->n_cells; i++)
        if (fan->cells[i] == cell) return true;
    return false;
}

/* The cell's wall that goes on from the pivot, or NULL. */
static BnWall *wall_from(const Rotation *rotation, const BnBorder *border, const BnWall *own) {
    BnWall *nearest = NULL;
    double least = BN_TOL_CORNER * BN_TOL_CORNER;
    for (int i = 0; i < border->n_walls; i++) {
        BnWall *wall = &border->walls[i];
        BnVec2 apart =
            bn_sub2(rotation->last_end ? wall->segment.a : wall->segment.b, rotation->pivot);
        if (wall == own || bn_dot2(apart, apart) > least) continue;
        least = bn_dot2(apart, apart);
        nearest = wall;
    }
    return nearest;
}

void bn_find_corner_fan(BnWidthContext *context, const BnWall *wall, bool last_end,
                        BnCornerFan *fan) {
    Rotation rotation = {last_end ? wall->segment.b : wall->segment.a,
                         bn_scale2(bn_wall_direction(wall), last_end ? -1 : 1), last_end};
    double turned[BN_MAX_FAN_CELLS];
    turned[0] = 0;
    fan->cells[0] = wall->cell;
    fan->sees_wall[0] = true;
    fan->n_cells = 1;
    for (int i = 0; i < fan->n_cells; i++) {
        const BnBorder *border = bn_border(context, fan->cells[i]);
        fan->wall = wall_from(&rotation, border, wall);
        if (fan->wall) return;
        for (int k = 0; k < border->n_highest && fan->n_cells < BN_MAX_FAN_CELLS; k++) {
            const BnPassage *passage = &border->passages[k];
            if (!leads_away(&rotation, passage->segment) || has_cell(fan, passage->to)) continue;
            /* Past a whole turn lies another storey, as beneath open treads. */
            double quarters = unwrapped(quarters_to(&rotation, passage->inward), turned[i]);
            if (quarters > 4 - BN_TOL_STRAIGHT) continue;
            turned[fan->n_cells] = quarters;
            fan->sees_wall[fan->n_cells] =
                fan->sees_wall[i] && !bn_is_hidden_from(context, fan->cells[i], passage->to);
            fan->cells[fan->n_cells++] = passage->to;
        }
    }
}

static BnWall *next_wall(BnWidthContext *context, const BnWall *wall, bool last_end) {
    BnCornerFan fan;
    bn_find_corner_fan(context, wall, last_end, &fan);
    return fan.wall;
}

static bool is_stub(const BnWall *wall) {
    return bn_within2(wall->segment.a, wall->segment.b, 2 * BN_TOL_CORNER);
}

/* Whether the vertex between two walls is reflex. A loose end is. Two stubs make no corner: they
 * are what is left where brushes nearly meet at a point. */
static bool is_reflex(const BnWall *first, const BnWall *second) {
    if (!first || !second) return true;
    if (first->cell == second->cell || (is_stub(first) && is_stub(second))) return false;
    double bend = bn_cross2(first->inward, second->inward);
    bool doubles_back = bn_dot2(first->inward, second->inward) < 0;
    return bend < (doubles_back ? BN_TOL_STRAIGHT : -BN_TOL_STRAIGHT);
}

enum { MAX_IN_MOUTH = 32 };

/* A chain of short ledges, and how much longer it may grow. */
typedef struct Mouth {
    const BnWall *walls[MAX_IN_MOUTH];
    int count;
    double spare;
} Mouth;

/* Adds a wall and all that follow it in one direction, until they end or close a ring. False if
 * they are too long, or if one of them is not a ledge. */
static bool add_ledges(BnWidthContext *context, const BnWall *wall, bool last_end, Mouth *mouth) {
    for (; wall; wall = next_wall(context, wall, last_end)) {
        for (int i = 0; i < mouth->count; i++)
            if (mouth->walls[i] == wall) return true;
        mouth->spare -= bn_segment_length(wall->segment);
        if (!wall->is_ledge || mouth->spare < 0 || mouth->count == MAX_IN_MOUTH) return false;
        mouth->walls[mouth->count++] = wall;
    }
    return true;
}

/* No beam crosses a crack lengthwise, so the crack's end looks like a short ledge with floor on
 * both sides, and the crossing of two cracks like a ring of them. Neither is an obstacle. */
static bool is_crack_mouth(BnWidthContext *context, const BnWall *wall, const BnWallEnds *ends) {
    if (!wall->is_ledge) return false;
    Mouth mouth = {{wall},
                   1,
                   bn_max_crack_mouth(context->floor->rules.max_gap) -
                       bn_segment_length(wall->segment)};
    return mouth.spare >= 0 && add_ledges(context, ends->after, true, &mouth) &&
           add_ledges(context, ends->before, false, &mouth);
}

const BnWallEnds *bn_find_wall_ends(BnWidthContext *context, BnWall *wall) {
    BnWallEnds ends = {.before = next_wall(context, wall, false),
                       .after = next_wall(context, wall, true)};
    ends.first_is_reflex = is_reflex(ends.before, wall);
    ends.last_is_reflex = is_reflex(wall, ends.after);
    ends.is_crack_mouth = is_crack_mouth(context, wall, &ends);
    return bn_publish(&wall->ends, BN_COPY(context->arena, &ends, 1));
}
