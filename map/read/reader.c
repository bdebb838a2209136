/* Builds the document for the parsers of all dialects: gives out ids, interns textures, and copies
 * each finished brush and entity into the map's arena. */
#include "map/read/reader_private.h"

#include <string.h>

static uint32_t look_up_texture(BnReader *reader, BnToken token) {
    GString *name = g_string_set_size(reader->texture_name, token.length);
    for (size_t i = 0; i < token.length; i++) name->str[i] = bn_lower(token.start[i]);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(reader->texture_indices, name->str));
    if (known) return known - 1;
    char *kept = BN_COPY(reader->tables, name->str, name->len + 1);
    BN_PUSH(reader->tables, reader->textures, kept);
    g_hash_table_insert(reader->texture_indices, kept, GINT_TO_POINTER(reader->textures.count));
    return (uint32_t)reader->textures.count - 1;
}

uint32_t bn_reader_texture(BnReader *reader, BnToken token) {
    if (!token.length) return look_up_texture(reader, token);
    const guchar *bytes = (const guchar *)token.start;
    size_t mixed = token.length + 31UL * bytes[token.length - 1] + 7UL * bytes[token.length / 2] +
                   3UL * bytes[token.length * 3 / 4];
    BnRecentTexture *recent = &reader->recent_textures[mixed % BN_N_RECENT_TEXTURES];
    if (recent->name.length != token.length || memcmp(recent->name.start, bytes, token.length) != 0)
        *recent = (BnRecentTexture){token, look_up_texture(reader, token)};
    return recent->index;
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
    reader->faces[brush->n_planes++] =
        (BnFace){bn_reader_texture(reader, texture), start - brush->span.start};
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
    bn_record_brush(reader, brush);
    BN_PUSH(&reader->scratch, reader->brushes, *brush);
}

bool bn_read_three_points(BnReader *reader, BnPlane *plane, bool *valid) {
    if (bn_scan_plain_plane(&reader->scanner, plane, valid)) return true;
    BnVec3 a, b, c;
    if (!bn_read_point(reader, &a) || !bn_read_point(reader, &b) || !bn_read_point(reader, &c))
        return false;
    *valid = bn_plane_through(a, b, c, plane);
    return true;
}

static char *copy_unescaped(BnReader *reader, BnToken token) {
    char *kept = bn_reader_strndup(reader, token.start, token.length);
    char *to = memchr(kept, '\\', token.length);
    if (!to) return kept;
    for (const char *from = to; *from; from++)
        if (from[0] != '\\' || from[1] != '"') *to++ = *from;
    *to = '\0';
    return kept;
}

void bn_reader_add_key(BnReader *reader, BnKey key, BnToken name, BnToken value) {
    key.name = copy_unescaped(reader, name);
    key.value = copy_unescaped(reader, value);
    key.span.end = bn_scan_offset(&reader->scanner);
    BN_PUSH(&reader->scratch, reader->keys, key);
}

static void set_classname(BnReader *reader, BnEntity *entity) {
    const char *value = bn_entity_value(entity, "classname");
    if (!value) value = "";
    char *classname = g_strstrip(bn_reader_strndup(reader, value, strlen(value)));
    for (char *at = classname; *at; at++) *at = bn_lower(*at);
    entity->classname = classname;
}

static bool set_origin(BnReader *reader, BnEntity *entity) {
    const BnKey *key = bn_entity_key(entity, "origin");
    double xyz[3];
    if (!key || bn_parse_numbers(key->value, xyz, 3) != 3) return true;
    entity->origin = (BnVec3){xyz[0], xyz[1], xyz[2]};
    entity->has_origin = true;
    return bn_reader_check_point(reader, entity->origin, key->line);
}

BnEntity bn_reader_begin_entity(BnReader *reader, uint32_t start, int line) {
    reader->keys.count = reader->brushes.count = 0;
    return (BnEntity){.id = bn_reader_next_id(reader),
                      .line = line,
                      .span.start = start,
                      .parent = -1,
                      .inserted_by = -1,
                      .version = reader->next_version++};
}

bool bn_reader_end_entity(BnReader *reader, BnEntity *entity) {
    entity->span.end = bn_scan_offset(&reader->scanner);
    entity->n_keys = reader->keys.count;
    entity->keys = BN_COPY(reader->tables, reader->keys.at, entity->n_keys);
    entity->n_brushes = reader->brushes.count;
    entity->brushes = BN_COPY(reader->tables, reader->brushes.at, entity->n_brushes);
    if (!entity->classname) set_classname(reader, entity);
    if (!set_origin(reader, entity)) return false;
    bn_record_entity(reader, entity);
    BN_PUSH(reader->tables, reader->entities, *entity);
    return true;
}
