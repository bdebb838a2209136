/* Parses an entity of the Quake family: keys and brushes between braces, in any order. */
#include "map/read/reader_private.h"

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
    for (char next = '\0';;) {
        bool is_after_brush = next == '{';
        next = bn_scan_peek(&reader->scanner);
        if (next == '"') {
            if (!read_key(reader)) return false;
        } else if (next == '{') {
            BnReadStart start = {.offset = bn_scan_offset(&reader->scanner),
                                 .line = reader->scanner.line,
                                 .follows = is_after_brush};
            if (!bn_reuse_brush(reader, start) && !bn_read_brush(reader)) return false;
        } else {
            return bn_scan_expect(&reader->scanner, '}',
                                  "a key, a brush or the entity's closing '}'");
        }
    }
}

bool bn_read_entity(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    if (!bn_scan_expect(scanner, '{', "an entity's opening '{'")) return false;
    BnReadStart start = {
        .offset = bn_scan_offset(scanner) - 1, .line = scanner->line, .follows = true};
    if (bn_reuse_entity(reader, start)) return true;
    BnEntity entity = bn_reader_begin_entity(reader, start.offset, start.line);
    return read_members(reader) && bn_reader_end_entity(reader, &entity);
}
