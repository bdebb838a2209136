/* Chooses the points of new faces, and finds the text of those that a map has. */
#include "map/edit/write_vmf.h"
#include "map/read/scanner.h"

static double snap(double number) {
    return fabs(number - round(number)) < BN_TOL_ON ? round(number) : number;
}

/* Picks the three points that define a face: the largest triangle on its first edge, clockwise,
 * since rounding tilts that least. */
static void choose_points(const BnHullFace *face, BnVec3 points[3]) {
    const BnVec3 *corners = face->points;
    BnVec3 edge = bn_sub3(corners[1], corners[0]), furthest = corners[2];
    double widest = 0;
    for (int i = 2; i < face->n_points; i++) {
        double width = bn_length3(bn_cross3(edge, bn_sub3(corners[i], corners[0])));
        if (width > widest) furthest = corners[i];
        widest = bn_max(widest, width);
    }
    const BnVec3 chosen[3] = {corners[1], corners[0], furthest};
    for (int i = 0; i < 3; i++)
        points[i] = (BnVec3){snap(chosen[i].x), snap(chosen[i].y), snap(chosen[i].z)};
}

BnHullFault bn_new_faces(const BnPlane *planes, int n_planes, BnNewFace *faces, int *indices,
                         int *n_faces) {
    BnArena arena = {0};
    BnHull hull;
    BnHullFault fault = bn_hull_build(planes, n_planes, &arena, &hull);
    *n_faces = fault == BN_HULL_OK ? hull.n_faces : 0;
    for (int i = 0; i < *n_faces; i++) {
        faces[i] = (BnNewFace){.plane = planes[hull.faces[i].plane]};
        choose_points(&hull.faces[i], faces[i].points);
        if (indices) indices[i] = hull.faces[i].plane;
    }
    bn_arena_free(&arena);
    return fault;
}

/* Leaves the scanner after the texture's name. */
static BnSpan scan_to_texture(BnScanner *scanner) {
    for (int depth = 0; bn_scan_peek(scanner) == '(' || (depth > 0 && *scanner->at); scanner->at++)
        depth += (*scanner->at == '(') - (*scanner->at == ')');
    bool is_quoted = *scanner->at == '"';
    BnToken name = {0};
    bn_scan_name(scanner, &name, "a texture's name");
    uint32_t end = bn_scan_offset(scanner) - is_quoted;
    return (BnSpan){end - (uint32_t)name.length, end};
}

BnSpan bn_face_texture_span(const BnMap *map, const BnBrush *brush, int face) {
    if (brush->syntax == BN_SYNTAX_SOLID)
        return bn_vmf_value_span(&map->text, bn_face_offset(brush, face), "material");
    BnScanner scanner = bn_scanner_at(&map->text, bn_face_offset(brush, face));
    return scan_to_texture(&scanner);
}

char *bn_face_texture(const BnMap *map, const BnBrush *brush, int face) {
    BnSpan span = bn_face_texture_span(map, brush, face);
    return g_strndup(map->text.bytes + span.start, span.end - span.start);
}

char bn_after_texture(const BnMap *map, const BnBrush *brush, int face) {
    BnScanner scanner = bn_scanner_at(&map->text, bn_face_offset(brush, face));
    scan_to_texture(&scanner);
    return bn_scan_peek(&scanner);
}

BnSpan bn_face_span(const BnMap *map, const BnBrush *brush, int face) {
    uint32_t start = bn_face_offset(brush, face);
    if (brush->syntax == BN_SYNTAX_SOLID) return bn_vmf_block_span(&map->text, start);
    BnScanner scanner = bn_scanner_at(&map->text, start);
    scan_to_texture(&scanner);
    for (;;) {
        uint32_t end = bn_scan_offset(&scanner);
        char next = bn_scan_peek(&scanner);
        if (next == '[' || next == ']')
            scanner.at++;
        else if (!bn_scan_word(&scanner).length)
            return (BnSpan){start, end};
    }
}
