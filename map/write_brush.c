/* Faces as three points and a texture: Quake, Valve 220 and Quake 2. */
#include "map/scanner.h"
#include "map/write.h"

char *bn_spell_texture(const BnMap *map, const char *texture, GError **error) {
    bool is_word = *texture && *texture != ';' && !g_str_has_prefix(texture, "//");
    for (const char *at = texture; *at; at++) is_word &= !bn_is_separator(*at) && *at != '"';
    if (is_word) return bn_encode_for(map, texture, error);
    bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                  "a texture's name is one word without quotes, which \"%s\" is not", texture);
    return NULL;
}

/* A map with no brushes yet shows its dialect only by a key. */
static bool has_texture_axes(const BnMap *map) {
    const char *version = bn_entity_value(map->world, "mapversion");
    return map->dialect == BN_DIALECT_VALVE_220 ||
           (map->n_brushes == 0 && version && bn_text_is(version, "220"));
}

/* Those that Quake's own syntax implies. */
static const char *texture_axes(const BnVec3 points[3]) {
    BnVec3 n = bn_cross3(bn_sub3(points[0], points[1]), bn_sub3(points[2], points[1]));
    if (fabs(n.z) >= bn_max(fabs(n.x), fabs(n.y))) return "[ 1 0 0 0 ] [ 0 -1 0 0 ]";
    return fabs(n.x) >= fabs(n.y) ? "[ 0 1 0 0 ] [ 0 0 -1 0 ]" : "[ 1 0 0 0 ] [ 0 0 -1 0 ]";
}

void bn_write_face(GString *text, const BnMap *map, const BnVec3 points[3], const char *texture) {
    for (int i = 0; i < 3; i++) {
        bn_write_number(g_string_append(text, "( "), points[i].x);
        bn_write_number(g_string_append(text, " "), points[i].y);
        bn_write_number(g_string_append(text, " "), points[i].z);
        g_string_append(text, " ) ");
    }
    g_string_append_printf(text, "%s %s 0 1 1", texture,
                           has_texture_axes(map) ? texture_axes(points) : "0 0");
}

static double scan_number(BnScanner *scanner, BnSpan *span) {
    bn_scan_peek(scanner);
    span->start = bn_scan_offset(scanner);
    char *end = NULL;
    double number = g_ascii_strtod(scanner->at, &end);
    scanner->at = end;
    span->end = bn_scan_offset(scanner);
    return number;
}

/* Moves the first three numbers after the bracket that comes next, and passes its closing one. */
static void move_bracket(BnSplices *splices, BnScanner *scanner, BnMotion motion) {
    bn_scan_peek(scanner);
    scanner->at++;
    BnSpan spans[3], offset_span;
    double old[3];
    for (int i = 0; i < 3; i++) old[i] = scan_number(scanner, &spans[i]);
    scan_number(scanner, &offset_span);
    char closing = bn_scan_peek(scanner);
    if (closing != ')' && closing != ']') return; /* alignment that we do not understand */
    scanner->at++;

    BnVec3 moved = bn_motion_apply(motion, (BnVec3){old[0], old[1], old[2]});
    double numbers[3] = {moved.x, moved.y, moved.z};
    for (int i = 0; i < 3; i++)
        if (numbers[i] != old[i] && spans[i].end > spans[i].start)
            bn_write_number(bn_splices_replace(splices, spans[i]), numbers[i]);
}

void bn_write_moved_face(BnSplices *splices, const BnMap *map, BnFace face, BnMotion motion) {
    BnScanner scanner = bn_scanner_at(&map->text, face.start);
    for (int i = 0; i < 3; i++) move_bracket(splices, &scanner, motion);
    if (motion.turn.x == 1) return;
    /* An axis left behind could come to lie along the face's normal, which compilers refuse. */
    BnToken texture;
    bn_scan_name(&scanner, &texture, "a texture's name");
    for (int i = 0; i < 2 && bn_scan_peek(&scanner) == '['; i++)
        move_bracket(splices, &scanner, (BnMotion){.turn = motion.turn});
}
