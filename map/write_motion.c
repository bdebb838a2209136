/* Changing the numbers of brushes and patches where they stand. */
#include <string.h>

#include "map/scanner.h"
#include "map/write_vmf.h"

/* ---- Numbers ---- */

typedef struct Numbers {
    double values[4];
    BnSpan spans[4];
} Numbers;

/* False if fewer than `count` come next. */
static bool scan_numbers(BnScanner *scanner, int count, Numbers *numbers) {
    for (int i = 0; i < count; i++) {
        bn_scan_peek(scanner);
        uint32_t start = bn_scan_offset(scanner);
        char *end = NULL;
        numbers->values[i] = g_ascii_strtod(scanner->at, &end);
        if (end == scanner->at) return false;
        scanner->at = end;
        numbers->spans[i] = (BnSpan){start, bn_scan_offset(scanner)};
    }
    return true;
}

static BnVec3 vector_of(const Numbers *numbers) {
    return (BnVec3){numbers->values[0], numbers->values[1], numbers->values[2]};
}

static void replace_numbers(BnSplices *splices, const Numbers *old, const double *values,
                            int count) {
    for (int i = 0; i < count; i++)
        if (fabs(values[i] - old->values[i]) >= BN_TOL_ROUNDING)
            bn_write_number(bn_splices_replace(splices, old->spans[i]), values[i]);
}

static void move_vector(BnSplices *splices, const Numbers *old, BnFrame motion) {
    BnVec3 moved = bn_frame_point(&motion, vector_of(old));
    replace_numbers(splices, old, (double[]){moved.x, moved.y, moved.z}, 3);
}

void bn_write_moved_vectors(BnSplices *splices, const BnText *text, BnSpan value, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, value.start);
    for (Numbers old;;) {
        scanner.at += strspn(scanner.at, " \t()[");
        if (!scan_numbers(&scanner, 3, &old) || bn_scan_offset(&scanner) > value.end) return;
        move_vector(splices, &old, motion);
    }
}

/* ---- Faces and patches ---- */

static bool take(BnScanner *scanner, char mark) {
    bool found = bn_scan_peek(scanner) == mark;
    scanner->at += found;
    return found;
}

/* Moves the first three numbers after an opening bracket, and passes the closing one. */
static bool move_bracket(BnSplices *splices, BnScanner *scanner, BnFrame motion) {
    Numbers old, rest;
    if (!scan_numbers(scanner, 3, &old)) return false;
    while (scan_numbers(scanner, 1, &rest)) continue;
    if (!take(scanner, ')') && !take(scanner, ']')) return false;
    move_vector(splices, &old, motion);
    return true;
}

static void move_points(BnSplices *splices, const BnText *text, BnFace face, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, face.start);
    for (int i = 0; i < 3 && take(&scanner, '('); i++) move_bracket(splices, &scanner, motion);
    /* An axis left behind could come to lie along the face's normal, which compilers refuse. */
    BnToken texture;
    bn_scan_name(&scanner, &texture, "a texture's name");
    for (int i = 0; i < 2 && take(&scanner, '['); i++)
        move_bracket(splices, &scanner, bn_turn_of(motion));
}

static void move_plane(BnSplices *splices, const BnText *text, BnFace face, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, face.start);
    Numbers old;
    if (!take(&scanner, '(') || !scan_numbers(&scanner, 4, &old)) return;
    BnPlane moved = bn_frame_plane(&motion, (BnPlane){vector_of(&old), -old.values[3]});
    double size = bn_length3(vector_of(&old)); /* a rounded normal is to keep its digits */
    BnVec3 n = bn_scale3(moved.n, size);
    replace_numbers(splices, &old, (double[]){n.x, n.y, n.z, -moved.d * size}, 4);
}

static void move_patch(BnSplices *splices, const BnText *text, BnSpan span, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, span.start);
    take(&scanner, '{');
    bn_scan_past_keys(&scanner);
    bn_scan_word(&scanner);
    take(&scanner, '{');
    BnToken texture;
    bn_scan_name(&scanner, &texture, "a texture's name");
    if (!take(&scanner, '(') || !bn_scan_close_bracket(&scanner) || !take(&scanner, '(')) return;
    while (take(&scanner, '(')) {
        while (take(&scanner, '(')) move_bracket(splices, &scanner, motion);
        take(&scanner, ')');
    }
}

/* ---- Brushes ---- */

/* What a motion in the map does to the numbers in the file. */
static BnFrame stored_motion(const BnMap *map, const BnBrush *brush, BnFrame motion,
                             const BnEntity *from, const BnEntity *to) {
    BnFrame before = bn_entity_frame(map, from, brush->syntax);
    BnFrame after = bn_entity_frame(map, to, brush->syntax);
    BnFrame moved = bn_frame_within(&motion, &before), back = bn_frame_inverse(&after);
    return bn_frame_within(&back, &moved);
}

static void move_face(BnSplices *splices, const BnText *text, const BnBrush *brush, int plane,
                      BnFrame motion) {
    if (brush->syntax == BN_SYNTAX_BRUSH_DEF_3)
        move_plane(splices, text, brush->faces[plane], motion);
    else
        move_points(splices, text, brush->faces[plane], motion);
}

void bn_write_moved_brush(BnSplices *splices, const BnMap *map, const BnBrush *brush,
                          BnFrame motion, const BnEntity *from, const BnEntity *to) {
    motion = stored_motion(map, brush, motion, from, to);
    if (brush->syntax == BN_SYNTAX_SOLID)
        bn_vmf_move_solid(splices, &map->text, brush, motion);
    else if (brush->syntax == BN_SYNTAX_PATCH)
        move_patch(splices, &map->text, brush->span, motion);
    else
        for (int i = 0; i < brush->n_planes; i++) move_face(splices, &map->text, brush, i, motion);
}

void bn_write_moved_face(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                         const BnBrush *brush, int plane, BnVec3 offset) {
    if (brush->syntax == BN_SYNTAX_SOLID)
        bn_vmf_move_side(splices, &map->text, brush, plane, offset);
    else
        move_face(splices, &map->text, brush, plane,
                  stored_motion(map, brush, bn_move_by(offset), entity, entity));
}
