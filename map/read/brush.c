/* Parses the brushes of the Quake family: three points to a face, brushDef and brushDef3. */
#include <string.h>

#include "map/read/reader_private.h"

enum { N_ALIGNMENT_NUMBERS = 5 };

/* The array of flags is filled only once a face has some, which in most maps none does. */
static void store_flags(BnReader *reader, int index, BnFaceFlags flags) {
    if (flags.given && !reader->has_flags) {
        memset(reader->flags, 0, sizeof flags * (size_t)index);
        reader->has_flags = reader->hints.face_flags = true;
    }
    if (reader->has_flags) reader->flags[index] = flags;
}

/* "( a b c d )", where the inside is ax + by + cz + d <= 0. */
static bool read_equation(BnReader *reader, BnPlane *plane, bool *valid) {
    BnScanner *scanner = &reader->scanner;
    BnVec3 n;
    double d = 0;
    scanner->at++;
    if (!bn_scan_vector(scanner, &n) || !bn_scan_number(scanner, &d) ||
        !bn_scan_expect(scanner, ')', "')' after a plane's four numbers"))
        return false;
    double size = bn_length3(n);
    *valid = size > BN_TOL_ON && size < INFINITY;
    if (!*valid) return true;
    *plane = (BnPlane){{n.x / size, n.y / size, n.z / size}, -d / size};
    double max_distance =
        BN_MAX_COORDINATE * (fabs(plane->n.x) + fabs(plane->n.y) + fabs(plane->n.z));
    return fabs(plane->d) <= max_distance ||
           bn_reader_fail_limit(reader, scanner->line, BN_TOO_FAR_TEXT);
}

static bool skip_texture_matrix(BnScanner *scanner) {
    if (!bn_scan_expect(scanner, '(', "'(' and the face's texture matrix")) return false;
    for (int row = 0; row < 2; row++)
        if (!bn_scan_expect(scanner, '(', "'(' and a row of the texture matrix") ||
            !bn_scan_close_bracket(scanner))
            return false;
    return bn_scan_expect(scanner, ')', "')' after the texture matrix");
}

static bool read_face(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    uint32_t start = bn_scan_offset(scanner);
    bool has_matrix = brush->syntax != BN_SYNTAX_POINTS, valid = false;
    BnPlane plane;
    BnToken texture;
    if (!(brush->syntax == BN_SYNTAX_BRUSH_DEF_3 ? read_equation(reader, &plane, &valid)
                                                 : bn_read_three_points(reader, &plane, &valid)) ||
        (has_matrix && !skip_texture_matrix(scanner)) ||
        !bn_scan_name(scanner, &texture, "a texture's name") ||
        !bn_reader_add_face(reader, brush, valid ? &plane : NULL, texture, start))
        return false;
    BnFaceFlags flags = bn_read_alignment(reader, has_matrix ? 0 : N_ALIGNMENT_NUMBERS);
    if (valid && brush->syntax != BN_SYNTAX_BRUSH_DEF_3)
        store_flags(reader, brush->n_planes - 1, flags);
    return true;
}

static bool read_faces(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    for (;;) {
        char next = bn_scan_peek(scanner);
        if (next != '(' && (next != '"' || brush->syntax == BN_SYNTAX_POINTS))
            return bn_scan_expect(scanner, '}', "a face or the brush's closing '}'");
        if (!(next == '(' ? read_face(reader, brush) : bn_scan_skip_keys(scanner))) return false;
    }
}

/* A keyword such as brushDef or patchDef2 and its block, within the brush's own braces. */
static bool read_named_primitive(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    BnToken kind = bn_scan_word(scanner);
    if (!bn_scan_expect(scanner, '{', "'{' after the kind of a brush or patch")) return false;
    bool has_subdivisions = bn_token_is(kind, "patchDef3");
    if (has_subdivisions || bn_token_is(kind, "patchDef2") || bn_token_is(kind, "patchDef2WS")) {
        reader->hints.patch = true;
        reader->hints.doom_3 |= has_subdivisions;
        brush->syntax = BN_SYNTAX_PATCH;
        return bn_read_patch(reader, brush, has_subdivisions);
    }
    if (bn_token_is(kind, "brushDef3")) {
        reader->hints.doom_3 = true;
        brush->syntax = BN_SYNTAX_BRUSH_DEF_3;
    } else if (bn_token_is(kind, "brushDef")) {
        reader->hints.brush_def = true;
        brush->syntax = BN_SYNTAX_BRUSH_DEF;
    } else {
        brush->flaw = BN_FLAW_UNKNOWN_KIND;
        return bn_scan_close_block(scanner, 3);
    }
    return read_faces(reader, brush);
}

bool bn_read_brush(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    BnBrush brush;
    if (!bn_reader_begin_brush(reader, &brush, bn_scan_offset(scanner), scanner->line))
        return false;
    scanner->at++;
    if (!g_ascii_isalpha(bn_scan_peek(scanner))) {
        if (!read_faces(reader, &brush)) return false;
    } else if (!read_named_primitive(reader, &brush) || !bn_scan_skip_keys(scanner) ||
               !bn_scan_expect(scanner, '}', "the primitive's closing '}'")) {
        return false;
    }
    bn_reader_end_brush(reader, &brush);
    return true;
}
