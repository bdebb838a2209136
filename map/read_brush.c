/* The brushes of the Quake family: three points to a face, brushDef and brushDef3. */
#include <string.h>

#include "map/reader.h"

enum { N_ALIGNMENT_NUMBERS = 5 };

static uint32_t look_up_texture(BnReader *reader, BnToken token) {
    GString *name = g_string_set_size(reader->texture_name, token.length);
    for (size_t i = 0; i < token.length; i++) name->str[i] = bn_lower(token.start[i]);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->texture_indices, name->str));
    if (known) return known - 1;
    char *kept = BN_COPY(reader->arena, name->str, name->len + 1);
    BN_PUSH(reader->arena, reader->textures, kept);
    g_hash_table_insert(reader->texture_indices, kept, GINT_TO_POINTER(reader->textures.count));
    return (uint32_t)reader->textures.count - 1;
}

uint32_t bn_reader_texture(BnReader *reader, BnToken token) {
    BnToken last = reader->last_texture;
    if (!last.start || last.length != token.length ||
        memcmp(last.start, token.start, token.length) != 0) {
        reader->last_texture = token;
        reader->last_texture_index = look_up_texture(reader, token);
    }
    return reader->last_texture_index;
}

bool bn_reader_begin_brush(BnReader *reader, BnBrush *brush, uint32_t start, int line) {
    *brush = (BnBrush){.id = bn_reader_next_id(reader), .line = line, .span.start = start};
    reader->has_flags = false;
    return ++reader->map->n_brushes <= BN_MAP_MAX_BRUSHES ||
           bn_reader_fail_limit(reader, line,
                                "the map has more brushes than the limit of 2 million");
}

bool bn_reader_add_face(BnReader *reader, BnBrush *brush, const BnPlane *plane, BnToken texture,
                        uint32_t start) {
    if (brush->n_planes + brush->n_dropped == BN_HULL_MAX_PLANES)
        return bn_reader_fail_limit(reader, brush->line,
                                    "the brush has more faces than the limit of 1,024");
    if (!plane) {
        brush->n_dropped++;
        return true;
    }
    reader->planes[brush->n_planes] = *plane;
    reader->faces[brush->n_planes++] = (BnFace){bn_reader_texture(reader, texture), start};
    return true;
}

void bn_reader_end_brush(BnReader *reader, BnBrush *brush) {
    brush->span.end = bn_scan_offset(&reader->scanner);
    brush->planes = BN_COPY(reader->arena, reader->planes, brush->n_planes);
    brush->faces = BN_COPY(reader->arena, reader->faces, brush->n_planes);
    if (reader->has_flags) brush->flags = BN_COPY(reader->arena, reader->flags, brush->n_planes);
    if (brush->omitted) brush->flaw = BN_FLAW_NONE;
    if (brush->flaw) {
        brush->omitted = brush->n_sheets == 0;
        reader->map->n_flawed++;
    }
    BN_PUSH(&reader->scratch, reader->brushes, *brush);
}

/* Most maps have no flags, and pay nothing for them. */
static void keep_flags(BnReader *reader, int index, BnFaceFlags flags) {
    if (flags.given && !reader->has_flags) {
        memset(reader->flags, 0, sizeof flags * (size_t)index);
        reader->has_flags = reader->signs.face_flags = true;
    }
    if (reader->has_flags) reader->flags[index] = flags;
}

bool bn_read_three_points(BnReader *reader, BnPlane *plane, bool *sound) {
    BnVec3 a, b, c;
    if (!bn_read_point(reader, &a) || !bn_read_point(reader, &b) || !bn_read_point(reader, &c))
        return false;
    *sound = bn_plane_through(a, b, c, plane);
    return true;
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
