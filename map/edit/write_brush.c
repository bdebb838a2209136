/* Writes a new brush in the syntax of those around it. */
#include "map/edit/write_vmf.h"
#include "map/read/scanner.h"

enum { CONTENTS_WATER = 0x20, CONTENTS_DETAIL = 0x8000000, SURFACE_WARP = 0x8 };

char *bn_encode_texture(const BnMap *map, const char *texture, GError **error) {
    bool is_word = *texture && *texture != ';' && !g_str_has_prefix(texture, "//");
    for (const char *at = texture; *at; at++) is_word &= !bn_is_separator(*at) && *at != '"';
    if (is_word) return bn_encode_for(map, texture, error);
    bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                  "a texture's name is one word without quotes, which \"%s\" is not", texture);
    return NULL;
}

/* ---- Choosing the syntax ---- */

typedef struct Style {
    BnSyntax syntax;
    bool has_axes;      /* Valve's */
    bool has_flags;     /* three numbers end a face even where they are all 0 */
    uint32_t face_line; /* an offset in the line whose indentation faces copy */
} Style;

static const BnBrush *first_with_faces(const BnEntity *entity) {
    for (int i = 0; i < entity->n_brushes; i++)
        if (entity->brushes[i].n_planes) return &entity->brushes[i];
    return NULL;
}

static const BnBrush *model_brush(const BnMap *map, const BnEntity *entity) {
    const BnBrush *model = first_with_faces(entity);
    for (int i = 0; !model && i < map->n_entities; i++) model = first_with_faces(&map->entities[i]);
    return model;
}

static Style style_of(const BnMap *map, const BnBrush *model) {
    char next = bn_after_texture(map, model, 0);
    bool has_flags = model->syntax == BN_SYNTAX_POINTS
                         ? map->dialect == BN_DIALECT_QUAKE_3 && model->flags
                         : g_ascii_isdigit(next);
    return (Style){model->syntax, next == '[', has_flags, bn_face_offset(model, 0)};
}

static Style style_for(const BnMap *map, const BnEntity *entity, uint32_t last_member) {
    const BnBrush *model = model_brush(map, entity);
    bool is_doom = map->dialect == BN_DIALECT_DOOM_3,
         is_quake_3 = map->dialect == BN_DIALECT_QUAKE_3;
    if (!model) {
        const char *version = bn_entity_value(map->world, "mapversion");
        bool has_axes = map->texture_axes || (version && bn_text_is(version, "220"));
        return (Style){is_doom ? BN_SYNTAX_BRUSH_DEF_3 : BN_SYNTAX_POINTS, has_axes,
                       is_doom || is_quake_3, last_member};
    }
    return style_of(map, model);
}

static bool takes_flags(BnDialect dialect) {
    return dialect == BN_DIALECT_QUAKE_2 || dialect == BN_DIALECT_QUAKE_3;
}

bool bn_brush_text_suits(const BnMap *map, const BnEntity *entity, const BnMap *source,
                         const BnBrush *brush) {
    if (map == source) return true;
    if (map->dialect == BN_DIALECT_VMF || source->dialect == BN_DIALECT_VMF)
        return map->dialect == source->dialect;
    if ((map->dialect == BN_DIALECT_DOOM_3) != (source->dialect == BN_DIALECT_DOOM_3)) return false;
    if (!brush->n_planes) return map->dialect == source->dialect;
    Style own = style_of(source, brush), wanted = style_for(map, entity, 0);
    return own.syntax == wanted.syntax && own.has_axes == wanted.has_axes &&
           (own.syntax != BN_SYNTAX_POINTS ? own.has_flags == wanted.has_flags
            : brush->flags                 ? takes_flags(map->dialect)
                                           : !wanted.has_flags);
}

/* ---- Faces ---- */

static void write_bracket(GString *text, const double *numbers, int count) {
    g_autofree char *encoded = bn_numbers_to_text(numbers, count);
    g_string_append_printf(text, "( %s ) ", encoded);
}

static void write_shape(GString *text, const BnNewFace *face, BnSyntax syntax, BnFrame frame) {
    BnFrame to_stored = bn_frame_inverse(&frame);
    if (syntax == BN_SYNTAX_BRUSH_DEF_3) {
        BnPlane plane = bn_frame_plane(&to_stored, face->plane);
        write_bracket(text, (double[]){plane.n.x, plane.n.y, plane.n.z, -plane.d}, 4);
        return;
    }
    for (int i = 0; i < 3; i++) {
        BnVec3 point = bn_frame_point(&to_stored, face->points[i]);
        write_bracket(text, (double[]){point.x, point.y, point.z}, 3);
    }
}

static void write_texture(GString *text, BnPlane plane, Style style, const char *texture) {
    static const char matrix[] = "( ( 0.0078125 0 0 ) ( 0 0.0078125 0 ) )"; /* 128 u to a repeat */
    const char *axes[2];
    bn_texture_axes(plane, axes);
    if (style.syntax == BN_SYNTAX_BRUSH_DEF_3)
        g_string_append_printf(text, "%s \"%s\"", matrix, texture);
    else if (style.syntax == BN_SYNTAX_BRUSH_DEF)
        g_string_append_printf(text, "%s %s", matrix, texture);
    else if (style.has_axes)
        g_string_append_printf(text, "%s [ %s 0 ] [ %s 0 ] 0 1 1", texture, axes[0], axes[1]);
    else
        g_string_append_printf(text, "%s 0 0 0 1 1", texture);
}

/* In Quake 2, even zeros would override the flags that come with the texture. */
static void write_flags(GString *text, BnDialect dialect, Style style, BnNewKind kind,
                        BnFaceFlags flags) {
    bool is_quake_2 = dialect == BN_DIALECT_QUAKE_2;
    if (flags.given && takes_flags(dialect))
        g_string_append_printf(text, " %d %d 0", (int)flags.contents, (int)flags.surface);
    else if (kind == BN_NEW_WATER && is_quake_2)
        g_string_append_printf(text, " %d %d 0", CONTENTS_WATER, SURFACE_WARP);
    else if (kind == BN_NEW_DETAIL && takes_flags(dialect))
        g_string_append_printf(text, " %d 0 0", CONTENTS_DETAIL);
    else if (style.has_flags)
        g_string_append(text, " 0 0 0");
}

static void write_face(BnLines *lines, const BnMap *map, const BnEntity *entity, Style style,
                       BnNewKind kind, const BnNewFace *face, BnFaceSurface surface) {
    GString *line = bn_lines_add(lines, &map->text, style.face_line);
    write_shape(line, face, style.syntax, bn_entity_frame(map, entity, style.syntax));
    write_texture(line, face->plane, style, surface.texture);
    write_flags(line, map->dialect, style, kind, surface.flags);
}

static void write_braced(BnLines *lines, const BnMap *map, const BnEntity *entity, uint32_t model,
                         const BnNewBrush *brush) {
    const BnText *text = &map->text;
    Style style = style_for(map, entity, model);
    bool is_named = style.syntax != BN_SYNTAX_POINTS;
    g_string_append_c(bn_lines_add(lines, text, model), '{');
    if (is_named) {
        g_string_append(bn_lines_add(lines, text, model),
                        style.syntax == BN_SYNTAX_BRUSH_DEF ? "brushDef" : "brushDef3");
        g_string_append_c(bn_lines_add(lines, text, model), '{');
    }
    for (int i = 0; i < brush->n_faces; i++)
        write_face(lines, map, entity, style, brush->kind, &brush->faces[i],
                   bn_new_surface(brush, i));
    if (is_named) g_string_append_c(bn_lines_add(lines, text, model), '}');
    g_string_append_c(bn_lines_add(lines, text, model), '}');
}

void bn_write_brush(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                    const BnNewBrush *brush) {
    BnSpan last = brush->after.end ? brush->after : bn_last_member(map, entity);
    BnLines lines = bn_lines_begin(splices, &map->text, last.end);
    if (map->dialect == BN_DIALECT_VMF)
        bn_vmf_write_solid(&lines, &map->text, last.start, brush);
    else
        write_braced(&lines, map, entity, last.start, brush);
    bn_lines_end(&lines);
}

void bn_write_added_face(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                         const BnBrush *brush, const BnNewFace *face, BnFaceSurface surface,
                         gint64 *last_block) {
    BnSpan last = bn_face_span(map, brush, brush->n_planes - 1);
    BnLines lines = bn_lines_begin(splices, &map->text, last.end);
    if (brush->syntax == BN_SYNTAX_SOLID)
        bn_vmf_write_side(&lines, &map->text, brush->span.start, face, surface.texture,
                          ++*last_block);
    else
        write_face(&lines, map, entity, style_of(map, brush), BN_NEW_STRUCTURAL, face, surface);
    bn_lines_end(&lines);
}
