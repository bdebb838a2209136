/* Parses VMF's displacements. Each is a grid of offsets, added to the bilinear interpolation of a
 * face's four corners. */
#include "map/read/reader_private.h"
#include "map/read/vmf_blocks.h"

enum { MAX_POWER = 4, MAX_SIZE = (1 << MAX_POWER) + 1, NO_PLAYER_COLLISION = 0x4 };

/* A block or a row that is absent counts as zeros. */
typedef struct Values {
    BnToken power, start, flags;
    BnToken normals[MAX_SIZE], distances[MAX_SIZE], offsets[MAX_SIZE];
} Values;

static bool read_rows(BnScanner *scanner, int depth, BnToken rows[MAX_SIZE]) {
    static const char prefix[] = "row";
    BnVmfMember member;
    while (bn_vmf_next(scanner, depth, &member)) {
        if (!bn_vmf_skip(scanner, depth, &member)) return false;
        if (member.kind != BN_VMF_KEY ||
            g_ascii_strncasecmp(member.name.start, prefix, strlen(prefix)) != 0)
            continue;
        guint64 index = g_ascii_strtoull(member.name.start + strlen(prefix), NULL, 10);
        if (index < MAX_SIZE) rows[index] = member.value;
    }
    return member.kind == BN_VMF_END;
}

static BnToken *rows_named(Values *values, const BnVmfMember *member) {
    if (bn_vmf_is(member, BN_VMF_BLOCK, "normals")) return values->normals;
    if (bn_vmf_is(member, BN_VMF_BLOCK, "distances")) return values->distances;
    return bn_vmf_is(member, BN_VMF_BLOCK, "offsets") ? values->offsets : NULL;
}

static bool read_values(BnScanner *scanner, int depth, Values *values) {
    BnVmfMember member;
    while (bn_vmf_next(scanner, depth, &member)) {
        if (bn_vmf_is(&member, BN_VMF_KEY, "power")) values->power = member.value;
        if (bn_vmf_is(&member, BN_VMF_KEY, "startposition")) values->start = member.value;
        if (bn_vmf_is(&member, BN_VMF_KEY, "flags")) values->flags = member.value;
        BnToken *rows = rows_named(values, &member);
        if (!(rows ? read_rows(scanner, depth + 1, rows) : bn_vmf_skip(scanner, depth, &member)))
            return false;
    }
    return member.kind == BN_VMF_END;
}

/* Exactly `count` numbers, perhaps in square brackets. The value's closing quote stops strtod. */
static bool parse_value(BnToken value, double *numbers, int count) {
    static const char gaps[] = " \t\r\n[]";
    if (!value.start) {
        memset(numbers, 0, sizeof *numbers * (size_t)count);
        return true;
    }
    const char *at = value.start;
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        at += strspn(at, gaps);
        numbers[i] = g_ascii_strtod(at, &end);
        if (end == at || !isfinite(numbers[i])) return false;
        at = end;
    }
    return at + strspn(at, gaps) == value.start + value.length;
}

static BnVec3 vector_at(const double *numbers, size_t index) {
    return (BnVec3){numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

static bool parse_moves(const Values *values, int size, BnVec3 *moves) {
    for (int row = 0; row < size; row++) {
        double normals[3 * MAX_SIZE] = {0}, distances[MAX_SIZE] = {0}, offsets[3 * MAX_SIZE] = {0};
        if (!parse_value(values->normals[row], normals, 3 * size) ||
            !parse_value(values->distances[row], distances, size) ||
            !parse_value(values->offsets[row], offsets, 3 * size))
            return false;
        for (size_t i = 0; i < (size_t)size; i++)
            *moves++ = bn_along3(vector_at(offsets, i), vector_at(normals, i), distances[i]);
    }
    return true;
}

bool bn_read_displacement(BnReader *reader, int depth, BnDisplacement *displacement) {
    Values values = {0};
    if (!read_values(&reader->scanner, depth, &values)) return false;
    double power = 0, flags = 0, start[3];
    displacement->size = 0;
    if (!parse_value(values.power, &power, 1) || power < 1 || power > MAX_POWER ||
        !values.start.start || !parse_value(values.start, start, 3) ||
        !parse_value(values.flags, &flags, 1))
        return true;
    int size = (1 << (int)power) + 1;
    BnVec3 *moves = BN_NEW(&reader->scratch, BnVec3, size * size);
    if (parse_moves(&values, size, moves)) displacement->size = size;
    displacement->moves = moves;
    displacement->start = vector_at(start, 0);
    displacement->passable = (unsigned)bn_clamp(flags, 0, G_MAXINT) & NO_PLAYER_COLLISION;
    return true;
}

static double distance(BnVec3 a, BnVec3 b) {
    return bn_length3(bn_sub3(a, b));
}

static const BnHullFace *face_of_plane(const BnHull *hull, int plane) {
    for (int i = 0; i < hull->n_faces; i++)
        if (hull->faces[i].plane == plane) return &hull->faces[i];
    return NULL;
}

/* The face's four corners, clockwise from the one nearest `start`. Rounded planes can split a
 * corner into two very close points, which count as one. */
static bool find_corners(const BnHullFace *face, BnVec3 start, BnVec3 corners[4]) {
    BnVec3 found[4];
    int count = 0, first = 0;
    for (int i = face ? face->n_points - 1 : -1; i >= 0; i--) {
        BnVec3 point = face->points[i];
        if (distance(point, face->points[(i + 1) % face->n_points]) < BN_TOL_HAIRLINE) continue;
        if (count == 4) return false;
        found[count] = point;
        if (distance(point, start) < distance(found[first], start)) first = count;
        count++;
    }
    if (count != 4) return false;
    for (int i = 0; i < 4; i++) corners[i] = found[(first + i) % 4];
    return true;
}

static BnVec3 lerp(BnVec3 from, BnVec3 to, double fraction) {
    return bn_along3(from, bn_sub3(to, from), fraction);
}

static BnSheet sheet_on(const BnVec3 corners[4], const BnDisplacement *displacement,
                        BnArena *arena) {
    int size = displacement->size;
    BnVec3 *points = BN_COPY(arena, displacement->moves, size * size), *point = points;
    for (int row = 0; row < size; row++) {
        BnVec3 first = lerp(corners[0], corners[1], row / (size - 1.0));
        BnVec3 last = lerp(corners[3], corners[2], row / (size - 1.0));
        for (int column = 0; column < size; column++, point++)
            *point = bn_add3(*point, lerp(first, last, column / (size - 1.0)));
    }
    return (BnSheet){.points = points, .n_rows = size, .n_columns = size};
}

static bool check_sheet(BnReader *reader, const BnSheet *sheet, int line) {
    for (int i = 0; i < sheet->n_rows * sheet->n_columns; i++)
        if (!bn_reader_check_point(reader, sheet->points[i], line)) return false;
    return true;
}

bool bn_build_displacements(BnReader *reader, BnBrush *brush, const BnDisplacement *displacements,
                            int count) {
    BnHull hull;
    /* A broken solid gets no sheets, and is reported later as any broken brush is. */
    if (bn_hull_build(reader->planes, brush->n_planes, &reader->scratch, &hull) != BN_HULL_OK)
        return true;
    BnBrushSheet *sheets = BN_NEW(reader->arena, BnBrushSheet, count);
    for (const BnDisplacement *one = displacements; one < displacements + count; one++) {
        BnVec3 corners[4];
        if (!one->size) {
            brush->flaw = BN_FLAW_DISPLACEMENT_VALUES;
        } else if (!find_corners(face_of_plane(&hull, one->face), one->start, corners)) {
            brush->flaw = BN_FLAW_DISPLACEMENT_CORNERS;
        } else {
            BnSheet sheet = sheet_on(corners, one, reader->arena);
            if (!check_sheet(reader, &sheet, brush->line)) return false;
            sheets[brush->n_sheets++] =
                (BnBrushSheet){sheet, reader->faces[one->face].texture, one->passable};
            brush->sheets = sheets;
        }
    }
    return true;
}
