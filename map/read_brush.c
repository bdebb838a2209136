/* Brushes whose faces are three points and a texture: Quake, Valve 220 and Quake 2. */
#include <string.h>

#include "map/reader.h"

static inline bool read_point(BnReader *reader, BnVec3 *point) {
    BnScanner *scanner = &reader->scanner;
    return bn_scan_point(scanner, point) && bn_reader_check_point(reader, *point, scanner->line);
}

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

static uint32_t intern_texture(BnReader *reader, BnToken token) {
    BnToken last = reader->last_texture;
    if (!last.start || last.length != token.length ||
        memcmp(last.start, token.start, token.length) != 0) {
        reader->last_texture = token;
        reader->last_texture_index = look_up_texture(reader, token);
    }
    return reader->last_texture_index;
}

static bool continues_alignment(char next) {
    return g_ascii_isdigit(next) || next == '-' || next == '.' || next == '[' || next == ']';
}

/* A texture's alignment is most of a file's bytes, and says nothing about shape. */
static void skip_alignment(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    if (bn_scan_peek(scanner) == '[') reader->map->dialect = BN_DIALECT_VALVE_220;
    while (continues_alignment(bn_scan_peek(scanner)))
        scanner->at += strcspn(scanner->at, "\r\n(){}/;");
}

static bool read_face(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    if (brush->n_planes + brush->n_dropped == BN_HULL_MAX_PLANES)
        return bn_reader_fail_limit(reader, brush->line,
                                    "the brush has more faces than the limit of 1,024");
    uint32_t start = bn_scan_offset(scanner);
    BnVec3 a, b, c;
    BnToken texture;
    if (!read_point(reader, &a) || !read_point(reader, &b) || !read_point(reader, &c) ||
        !bn_scan_name(scanner, &texture, "a texture's name"))
        return false;
    skip_alignment(reader);
    if (bn_plane_through(a, b, c, &reader->planes[brush->n_planes]))
        reader->faces[brush->n_planes++] = (BnFace){intern_texture(reader, texture), start};
    else
        brush->n_dropped++;
    return true;
}

bool bn_read_brush(BnReader *reader, BnBrush *brush) {
    BnScanner *scanner = &reader->scanner;
    *brush = (BnBrush){.id = bn_reader_next_id(reader),
                       .line = scanner->line,
                       .span.start = bn_scan_offset(scanner)};
    if (++reader->map->n_brushes > BN_MAP_MAX_BRUSHES)
        return bn_reader_fail_limit(reader, brush->line,
                                    "the map has more brushes than the limit of 2 million");
    scanner->at++;
    if (bn_scan_peek(scanner) != '(' && !bn_check_brush_dialect(scanner)) return false;
    while (bn_scan_peek(scanner) == '(')
        if (!read_face(reader, brush)) return false;
    if (!bn_scan_take(scanner, '}', "a face or the brush's closing '}'")) return false;
    brush->span.end = bn_scan_offset(scanner);
    brush->planes = BN_COPY(reader->arena, reader->planes, brush->n_planes);
    brush->faces = BN_COPY(reader->arena, reader->faces, brush->n_planes);
    return true;
}
