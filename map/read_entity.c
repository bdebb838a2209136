/* An entity between its braces: keys and brushes, in any order. */
#include "map/reader.h"

static char *keep_string(BnReader *reader, BnToken token) {
    char *kept = bn_reader_keep(reader, token.start, token.length);
    char *to = memchr(kept, '\\', token.length);
    if (!to) return kept;
    for (const char *from = to; *from; from++)
        if (from[0] != '\\' || from[1] != '"') *to++ = *from;
    *to = '\0';
    return kept;
}

static bool read_key(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    BnKey key = {.line = scanner->line, .span.start = bn_scan_offset(scanner)};
    BnToken name, value;
    if (!bn_scan_string(scanner, &name, "a key") ||
        !bn_scan_string(scanner, &value, "the key's quoted value"))
        return false;
    key.name = keep_string(reader, name);
    key.value = keep_string(reader, value);
    key.span.end = bn_scan_offset(scanner);
    BN_PUSH(&reader->scratch, reader->keys, key);
    return true;
}

static bool read_members(BnReader *reader) {
    reader->keys.count = reader->brushes.count = 0;
    for (;;) {
        char next = bn_scan_peek(&reader->scanner);
        if (next == '"') {
            if (!read_key(reader)) return false;
        } else if (next == '{') {
            BnBrush brush;
            if (!bn_read_brush(reader, &brush)) return false;
            BN_PUSH(&reader->scratch, reader->brushes, brush);
        } else {
            return bn_scan_take(&reader->scanner, '}',
                                "a key, a brush or the entity's closing '}'");
        }
    }
}

static void set_classname(BnReader *reader, BnEntity *entity) {
    const char *value = bn_entity_value(entity, "classname");
    if (!value) value = "";
    char *classname = g_strstrip(bn_reader_keep(reader, value, strlen(value)));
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

bool bn_read_entity(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    if (!bn_scan_take(scanner, '{', "an entity's opening '{'")) return false;
    BnEntity entity = {.id = bn_reader_next_id(reader),
                       .line = scanner->line,
                       .span.start = bn_scan_offset(scanner) - 1,
                       .parent = -1};
    if (!read_members(reader)) return false;
    entity.span.end = bn_scan_offset(scanner);
    entity.n_keys = reader->keys.count;
    entity.keys = BN_COPY(reader->arena, reader->keys.at, entity.n_keys);
    entity.n_brushes = reader->brushes.count;
    entity.brushes = BN_COPY(reader->arena, reader->brushes.at, entity.n_brushes);
    set_classname(reader, &entity);
    if (!set_origin(reader, &entity)) return false;
    BN_PUSH(reader->arena, reader->entities, entity);
    return true;
}
