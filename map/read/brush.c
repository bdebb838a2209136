/* The brushes of the Quake family: three points to a face, brushDef and brushDef3. */
#include <string.h>

#include "map/read/reader_private.h"

enum { N_ALIGNMENT_NUMBERS = 5 };

/* Most maps have no flags, and pay nothing for them. */
static void keep_flags(BnReader *reader, int index, BnFaceFlags flags) {
    if (flags.given && !reader->has_flags) {
        memset(reader->flags, 0, sizeof flags * (size_t)index);
        reader->has_flags = reader->signs.face_flags = true;
    }
    if (reader->has_flags) reader->flags[index] = flags;
}

/* "( a b c d )", where the inside is ax + by + cz + d <= 0. */
static bool read_equation(BnReader *reader, BnPlane *plane, bool *sound) {
    BnScanner *scanner = &reader->scanner;
    BnVec3 n;
    double d = 0;
    scanner->at++;
    if (!bn_scan_vector(scanner, &n) || !bn_scan_number(scanner, &d) ||
        !bn_scan_take(scanner, ')', "')' after a plane's four numbers"))
        return false;
    double size = bn_length3(n);
    *sound = size > BN_TOL_ON && size < INFINITY;
    if (!*sound) return true;
    *plane = (BnPlane){{n.x / size, n.y / size, n.z / size}, -d / size};
    double reach = BN_MAX_COORDINATE * (fabs(plane->n.x) + fabs(plane->n.y) + fabs(plane->n.z));
    return fabs(plane->d) <= reach || bn_reader_fail_limit(reader, scanner->line, BN_TOO_FAR_TEXT);
}

static bool skip_texture_matrix(BnScanner *scanner) {
    if (!bn_scan_take(scanner, '(', "'(' and the face's texture matrix")) return false;
    for (int row = 0; row < 2; row++)
        if (!bn_scan_take(scanner, '(', "'(' and a row of the texture matrix") ||
            !bn_scan_close_bracket(scanner))
            return false;
    return bn_scan_take(scanner, ')', "')' after the texture matrix");
}

static bool read_face(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    uint32_t start = bn_scan_offset(scanner);
    bool has_matrix = brush->syntax != BN_SYNTAX_POINTS, sound = false;
    BnPlane plane;
    BnToken texture;
    if (!(brush->syntax == BN_SYNTAX_BRUSH_DEF_3 ? read_equation(reader, &plane, &sound)
                                                 : bn_read_three_points(reader, &plane, &sound)) ||
        (has_matrix && !skip_texture_matrix(scanner)) ||
        !bn_scan_name(scanner, &texture, "a texture's name") ||
        !bn_reader_add_face(reader, brush, sound ? &plane : NULL, texture, start))
        return false;
    BnFaceFlags flags = bn_read_alignment(reader, has_matrix ? 0 : N_ALIGNMENT_NUMBERS);
    if (sound && brush->syntax != BN_SYNTAX_BRUSH_DEF_3)
        keep_flags(reader, brush->n_planes - 1, flags);
    return true;
}

static bool read_faces(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    for (;;) {
        char next = bn_scan_peek(scanner);
        if (next != '(' && (next != '"' || brush->syntax == BN_SYNTAX_POINTS))
            return bn_scan_take(scanner, '}', "a face or the brush's closing '}'");
        if (!(next == '(' ? read_face(reader, brush) : bn_scan_past_keys(scanner))) return false;
    }
}

/* A word and a block, within the brush's own braces. */
static bool read_named_primitive(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    BnToken kind = bn_scan_word(scanner);
    if (!bn_scan_take(scanner, '{', "'{' after the kind of a brush or patch")) return false;
    bool has_cuts = bn_token_is(kind, "patchDef3");
    if (has_cuts || bn_token_is(kind, "patchDef2") || bn_token_is(kind, "patchDef2WS")) {
        reader->signs.patch = true;
        reader->signs.doom_3 |= has_cuts;
        brush->syntax = BN_SYNTAX_PATCH;
        return bn_read_patch(reader, brush, has_cuts);
    }
    if (bn_token_is(kind, "brushDef3")) {
        reader->signs.doom_3 = true;
        brush->syntax = BN_SYNTAX_BRUSH_DEF_3;
    } else if (bn_token_is(kind, "brushDef")) {
        reader->signs.brush_def = true;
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
    } else if (!read_named_primitive(reader, &brush) || !bn_scan_past_keys(scanner) ||
               !bn_scan_take(scanner, '}', "the primitive's closing '}'")) {
        return false;
    }
    bn_reader_end_brush(reader, &brush);
    return true;
}
