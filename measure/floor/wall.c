/* Finds the wall that follows another by walking around their shared vertex, from cell to cell
 * through passages. Matching end points in the XY plane would confuse storeys. */
#include "measure/floor/wall.h"

#include "measure/floor/join.h"

/* A rotation about one end of a wall. It starts along the wall (`back`) and sweeps over the
 * floor. */
typedef struct Turn {
    BnVec2 pivot, back;
    bool last_end;
} Turn;

/* A pseudo-angle from the wall to a passage. It rises with the true angle, and is 1 at a quarter
 * turn and 4 at a whole one. */
static double quarters_to(const Turn *turn, BnVec2 inward) {
    BnVec2 direction = turn->last_end ? (BnVec2){inward.y, -inward.x} : bn_left2(inward);
    double cosine = bn_dot2(turn->back, direction);
    double sine = bn_cross2(turn->back, direction) * (turn->last_end ? -1 : 1);
    double share = cosine / (fabs(sine) + fabs(cosine));
    return sine >= 0 ? 1 - share : 3 + share;
}

/* A cell spans half a turn at most, so an angle that seems to fall back has wrapped round. */
static double unwrapped(double quarters, double so_far) {
    if (quarters > so_far + 3) return quarters - 4;
    return quarters < so_far - 1 ? quarters + 4 : quarters;
}

/* Whether a passage touches the pivot and lies ahead in the rotation. */
static bool leads_away(const Turn *turn, BnSegment segment) {
    BnVec2 near = turn->last_end ? segment.a : segment.b,
           far = turn->last_end ? segment.b : segment.a;
    if (bn_within2(near, turn->pivot, BN_TOL_CORNER)) return true;
    return !bn_within2(far, turn->pivot, BN_TOL_CORNER) &&
           bn_within2(bn_segment_nearest(segment, turn->pivot), turn->pivot, BN_TOL_SHARED);
}

static bool has_cell(const BnAround *around, int cell) {
    for (int i = 0; i < around->n_cells; i++)
        if (around->cells[i] == cell) return true;
    return false;
}

/* The cell's wall that goes on from the pivot, or NULL. */
static BnWall *wall_from(const Turn *turn, const BnBorder *border, const BnWall *own) {
    BnWall *nearest = NULL;
    double least = BN_TOL_CORNER * BN_TOL_CORNER;
    for (int i = 0; i < border->n_walls; i++) {
        BnWall *wall = &border->walls[i];
        BnVec2 apart = bn_sub2(turn->last_end ? wall->segment.a : wall->segment.b, turn->pivot);
        if (wall == own || bn_dot2(apart, apart) > least) continue;
        least = bn_dot2(apart, apart);
        nearest = wall;
    }
    return nearest;
}

void bn_wall_go_round(BnSurveyor *surveyor, const BnWall *wall, bool last_end, BnAround *around) {
    Turn turn = {last_end ? wall->segment.b : wall->segment.a,
                 bn_scale2(bn_wall_direction(wall), last_end ? -1 : 1), last_end};
    double turned[BN_MOST_CELLS_AROUND];
    turned[0] = 0;
    around->cells[0] = wall->cell;
    around->sees_wall[0] = true;
    around->n_cells = 1;
    for (int i = 0; i < around->n_cells; i++) {
        const BnBorder *border = bn_border(surveyor, around->cells[i]);
        around->wall = wall_from(&turn, border, wall);
        if (around->wall) return;
        for (int k = 0; k < border->n_highest && around->n_cells < BN_MOST_CELLS_AROUND; k++) {
            const BnWay *way = &border->ways[k];
            if (!leads_away(&turn, way->segment) || has_cell(around, way->to)) continue;
            /* Past a whole turn lies another storey, as beneath open treads. */
            double quarters = unwrapped(quarters_to(&turn, way->inward), turned[i]);
            if (quarters > 4 - BN_TOL_STRAIGHT) continue;
            turned[around->n_cells] = quarters;
            around->sees_wall[around->n_cells] =
                around->sees_wall[i] && !bn_is_hidden_from(surveyor, around->cells[i], way->to);
            around->cells[around->n_cells++] = way->to;
        }
    }
}

static BnWall *next_wall(BnSurveyor *surveyor, const BnWall *wall, bool last_end) {
    BnAround around;
    bn_wall_go_round(surveyor, wall, last_end, &around);
    return around.wall;
}

static bool is_stub(const BnWall *wall) {
    return bn_within2(wall->segment.a, wall->segment.b, 2 * BN_TOL_CORNER);
}

/* Whether the vertex between two walls is reflex. A loose end is. Two stubs make no corner: they
 * are what is left where brushes nearly meet at a point. */
static bool juts(const BnWall *first, const BnWall *second) {
    if (!first || !second) return true;
    if (first->cell == second->cell || (is_stub(first) && is_stub(second))) return false;
    double bend = bn_cross2(first->inward, second->inward);
    bool doubles_back = bn_dot2(first->inward, second->inward) < 0;
    return bend < (doubles_back ? BN_TOL_STRAIGHT : -BN_TOL_STRAIGHT);
}

/* Subtracts from `spare` the lengths of a wall and of all that follow it in one direction. False if
 * that runs out, or if one of them is not a ledge. */
static bool only_short_ledges(BnSurveyor *surveyor, const BnWall *wall, bool last_end,
                              double *spare) {
    for (; wall; wall = next_wall(surveyor, wall, last_end)) {
        *spare -= bn_distance2(wall->segment.a, wall->segment.b);
        if (!wall->is_ledge || *spare < 0) return false;
    }
    return true;
}

/* No beam crosses a crack lengthwise, so the crack's end looks like a short ledge with floor on
 * both sides. It must not count as an obstacle. */
static bool is_crack_mouth(BnSurveyor *surveyor, const BnWall *wall, const BnWallEnds *ends) {
    double spare = bn_widest_crack_mouth(surveyor->floor->rules.max_gap) -
                   bn_distance2(wall->segment.a, wall->segment.b);
    return wall->is_ledge && spare >= 0 && only_short_ledges(surveyor, ends->after, true, &spare) &&
           only_short_ledges(surveyor, ends->before, false, &spare);
}

const BnWallEnds *bn_find_wall_ends(BnSurveyor *surveyor, BnWall *wall) {
    BnWallEnds ends = {.before = next_wall(surveyor, wall, false),
                       .after = next_wall(surveyor, wall, true)};
    ends.first_juts = juts(ends.before, wall);
    ends.last_juts = juts(wall, ends.after);
    ends.is_crack_mouth = is_crack_mouth(surveyor, wall, &ends);
    return bn_publish(&wall->ends, BN_COPY(surveyor->arena, &ends, 1));
}
