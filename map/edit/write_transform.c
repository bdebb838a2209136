/* Transforms brushes and patches by rewriting their numbers in place. */
#include "map/edit/numbers.h"
#include "map/edit/write_vmf.h"

/* ---- Faces and patches ---- */

BnFrame bn_texture_motion(BnFrame motion) {
    for (int i = 0; i < 3; i++)
        if (fabs(bn_length3(motion.axes[i]) - 1) > BN_TOL_ROUNDING) return BN_FRAME_IDENTITY;
    return bn_frame_rotation(motion);
}

static bool take(BnScanner *scanner, char mark) {
    bool found = bn_scan_peek(scanner) == mark;
    scanner->at += found;
    return found;
}

/* Moves the first three numbers after an opening bracket, and passes the closing one. */
static bool move_bracket(BnSplices *splices, BnScanner *scanner, BnFrame motion) {
    BnNumbers old;
    if (!bn_numbers_scan(scanner, 3, &old)) return false;
    while (bn_scan_word(scanner).length) continue;
    if (!take(scanner, ')') && !take(scanner, ']')) return false;
    bn_numbers_move(splices, &old, motion);
    return true;
}

static void move_points(BnSplices *splices, const BnText *text, uint32_t face, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, face);
    for (int i = 0; i < 3 && take(&scanner, '('); i++) move_bracket(splices, &scanner, motion);
    /* Valve's texture axes rotate too. Otherwise one could end up along the face's normal, which
     * compilers refuse. */
    BnToken texture;
    bn_scan_name(&scanner, &texture, "a texture's name");
    for (int i = 0; i < 2 && take(&scanner, '['); i++)
        move_bracket(splices, &scanner, bn_texture_motion(motion));
}

static void move_plane(BnSplices *splices, const BnText *text, uint32_t face, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, face);
    BnNumbers old;
    if (!take(&scanner, '(') || !bn_numbers_scan(&scanner, 4, &old)) return;
    BnPlane moved = bn_frame_plane(&motion, (BnPlane){bn_numbers_vector(&old), -old.values[3]});
    double size = bn_length3(
        bn_numbers_vector(&old)); /* keeps the length, so that a rounded normal keeps its digits */
    BnVec3 n = bn_scale3(moved.n, size);
    bn_numbers_replace(splices, &old, (double[]){n.x, n.y, n.z, -moved.d * size}, 4);
}

static void move_patch(BnSplices *splices, const BnText *text, BnSpan span, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, span.start);
    take(&scanner, '{');
    bn_scan_skip_keys(&scanner);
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

/* Converts a motion in map coordinates to the frame that the brush's numbers are written in. */
static BnFrame stored_motion(const BnMap *map, const BnBrush *brush, BnFrame motion,
                             const BnEntity *from, const BnEntity *to) {
    BnFrame before = bn_entity_frame(map, from, brush->syntax);
    BnFrame after = bn_entity_frame(map, to, brush->syntax);
    BnFrame moved = bn_frame_compose(&motion, &before), back = bn_frame_inverse(&after);
    return bn_frame_compose(&back, &moved);
}

static void move_face(BnSplices *splices, const BnText *text, const BnBrush *brush, int plane,
                      BnFrame motion) {
    if (brush->syntax == BN_SYNTAX_BRUSH_DEF_3)
        move_plane(splices, text, bn_face_offset(brush, plane), motion);
    else
        move_points(splices, text, bn_face_offset(brush, plane), motion);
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
                  stored_motion(map, brush, bn_frame_translation(offset), entity, entity));
}
