/* Tessellates biquadratic Bézier patches. Each band of pieces is subdivided uniformly, as finely as
 * its worst error needs. Whole rows and columns are cut alike, so the grid has no cracks. */
#include "geom/sheet.h"

/* More parts than this to a piece would follow no real curve better. */
enum { MAX_CUTS = 64 };

/* One direction of a grid: `n_lines` lines of `count` points each. */
typedef struct Lines {
    const BnVec3 *points;
    int count, n_lines;
    ptrdiff_t step, line_step;
} Lines;

/* A position along a line: the first control point of its piece, and the parameter within that. */
typedef struct Sample {
    int first;
    double fraction;
} Sample;

typedef BN_LIST(Sample) Samples;

static BnVec3 point_of(Lines lines, int line, int index) {
    return lines.points[line * lines.line_step + index * lines.step];
}

/* The furthest that a quadratic curve lies from its chord. 0 if it is straight, even at uneven
 * speed. */
static double sag_of(BnVec3 a, BnVec3 b, BnVec3 c) {
    BnVec3 chord = bn_sub3(c, a), lift = bn_sub3(b, a);
    double square = bn_dot3(chord, chord);
    double fraction = square > 0 ? bn_clamp(bn_dot3(lift, chord) / square, 0, 1) : 0;
    if (bn_length3(bn_along3(lift, chord, -fraction)) <= BN_TOL_FLUSH) return 0;
    return bn_length3(bn_along3(lift, chord, -0.5)) / 2;
}

/* How far two triangles lie from the bilinear surface between the same corners. */
static double twist_of(BnVec3 a, BnVec3 b, BnVec3 c, BnVec3 d) {
    BnVec3 normal = bn_cross3(bn_sub3(d, a), bn_sub3(c, b));
    BnVec3 twist = bn_sub3(bn_add3(a, d), bn_add3(b, c));
    double size = bn_length3(normal);
    return (size > BN_TOL_ON ? fabs(bn_dot3(twist, normal)) / size : 0) / 4;
}

/* The worst error in one band of pieces. Cutting it into n parts leaves 1/n^2 of the sag, and
 * cutting it both ways leaves that fraction of the twist. */
static double error_of(Lines lines, int first) {
    double sag = 0, twist = 0;
    for (int line = 0; line < lines.n_lines; line++) {
        sag = bn_max(sag, sag_of(point_of(lines, line, first), point_of(lines, line, first + 1),
                                 point_of(lines, line, first + 2)));
        for (int i = first; line && i < first + 2; i++)
            twist =
                bn_max(twist, 4 * twist_of(point_of(lines, line - 1, i), point_of(lines, line, i),
                                           point_of(lines, line - 1, i + 1),
                                           point_of(lines, line, i + 1)));
    }
    return sag + twist / 2;
}

static double worst_error(Lines lines) {
    double worst = 0;
    for (int first = 0; first + 2 < lines.count; first += 2)
        worst = bn_max(worst, error_of(lines, first));
    return worst;
}

static Samples samples_along(Lines lines, int fixed_cuts, double tolerance, BnArena *arena) {
    Samples samples = {0};
    for (int first = 0; first + 2 < lines.count; first += 2) {
        double wanted =
            fixed_cuts > 0 ? fixed_cuts : ceil(sqrt(error_of(lines, first) / tolerance));
        int cuts = (int)bn_clamp(wanted, 1, MAX_CUTS);
        for (int i = first ? 1 : 0; i <= cuts; i++)
            BN_PUSH(arena, samples, (Sample){first, (double)i / cuts});
    }
    return samples;
}

/* Exact where the three agree, so that a level patch stays level to the bit. */
static double bezier(double a, double b, double c, double fraction) {
    if (fraction == 1) return c;
    return a + fraction * (2 * (b - a) + fraction * ((c - b) - (b - a)));
}

static BnVec3 point_on(Lines lines, int line, Sample sample) {
    BnVec3 a = point_of(lines, line, sample.first), b = point_of(lines, line, sample.first + 1),
           c = point_of(lines, line, sample.first + 2);
    return (BnVec3){bezier(a.x, b.x, c.x, sample.fraction), bezier(a.y, b.y, c.y, sample.fraction),
                    bezier(a.z, b.z, c.z, sample.fraction)};
}

BnSheet bn_sheet_tessellate(const BnSheet *sheet, double tolerance, BnArena *arena) {
    if (!sheet->curved) return *sheet;
    Lines across = {sheet->points, sheet->n_columns, sheet->n_rows, 1, sheet->n_columns};
    Lines down = {sheet->points, sheet->n_rows, sheet->n_columns, sheet->n_columns, 1};
    if (worst_error(across) > BN_TOL_FLUSH && worst_error(down) > BN_TOL_FLUSH) tolerance /= 2;
    Samples columns = samples_along(across, sheet->column_cuts, tolerance, arena);
    Samples rows = samples_along(down, sheet->row_cuts, tolerance, arena);
    BnVec3 *points = BN_NEW(arena, BnVec3, (size_t)rows.count * (size_t)columns.count),
           *next = points;
    for (const Sample *row = rows.at; row < rows.at + rows.count; row++) {
        for (const Sample *column = columns.at; column < columns.at + columns.count; column++) {
            BnVec3 line[3];
            for (int i = 0; i < 3; i++) line[i] = point_on(across, row->first + i, *column);
            *next++ = point_on((Lines){line, 3, 1, 1, 0}, 0, (Sample){0, row->fraction});
        }
    }
    return (BnSheet){.points = points, .n_rows = rows.count, .n_columns = columns.count};
}

int bn_sheet_n_triangles(const BnSheet *sheet) {
    return 2 * (sheet->n_rows - 1) * (sheet->n_columns - 1);
}

BnTriangle bn_sheet_triangle(const BnSheet *sheet, int index) {
    int row = index / 2 / (sheet->n_columns - 1), column = index / 2 % (sheet->n_columns - 1);
    const BnVec3 *near = sheet->points + (ptrdiff_t)row * sheet->n_columns + column;
    const BnVec3 *far = near + sheet->n_columns;
    const BnVec3 square[4] = {near[0], near[1], far[1], far[0]};
    int first = (row + column) % 2 + index % 2 * 2;
    return (BnTriangle){{square[first], square[(first + 1) % 4], square[(first + 2) % 4]}};
}

BnBox bn_sheet_bounds(const BnSheet *sheet) {
    BnBox bounds = BN_BOX_EMPTY;
    for (int i = 0; i < sheet->n_rows * sheet->n_columns; i++)
        bounds = bn_box_with(bounds, sheet->points[i]);
    return bounds;
}
