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

void bn_reader_add_key(BnReader *reader, BnKey key, BnToken name, BnToken value) {
    key.name = keep_string(reader, name);
    key.value = keep_string(reader, value);
    key.span.end = bn_scan_offset(&reader->scanner);
    BN_PUSH(&reader->scratch, reader->keys, key);
}

static bool read_key(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    BnKey key = {.line = scanner->line, .span.start = bn_scan_offset(scanner)};
    BnToken name, value;
    if (!bn_scan_string(scanner, &name, "a key") ||
        !bn_scan_string(scanner, &value, "the key's quoted value"))
        return false;
    bn_reader_add_key(reader, key, name, value);
    return true;
}

static bool read_members(BnReader *reader) {
    for (;;) {
        char next = bn_scan_peek(&reader->scanner);
        if (next == '"') {
            if (!read_key(reader)) return false;
        } else if (next == '{') {
            if (!bn_read_brush(reader)) return false;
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

BnEntity bn_reader_begin_entity(BnReader *reader, uint32_t start, int line) {
    reader->keys.count = reader->brushes.count = 0;
    return (BnEntity){.id = bn_reader_next_id(reader),
                      .line = line,
                      .span.start = start,
                      .parent = -1,
                      .host = -1};
}

bool bn_reader_end_entity(BnReader *reader, BnEntity *entity) {
    entity->span.end = bn_scan_offset(&reader->scanner);
    entity->n_keys = reader->keys.count;
    entity->keys = BN_COPY(reader->arena, reader->keys.at, entity->n_keys);
    entity->n_brushes = reader->brushes.count;
    entity->brushes = BN_COPY(reader->arena, reader->brushes.at, entity->n_brushes);
    if (!entity->classname) set_classname(reader, entity);
    if (!set_origin(reader, entity)) return false;
    BN_PUSH(reader->arena, reader->entities, *entity);
    return true;
}

bool bn_read_entity(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    if (!bn_scan_take(scanner, '{', "an entity's opening '{'")) return false;
    BnEntity entity = bn_reader_begin_entity(reader, bn_scan_offset(scanner) - 1, scanner->line);
    return read_members(reader) && bn_reader_end_entity(reader, &entity);
}
