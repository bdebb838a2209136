/* Reads Source's VMF by recursive descent. Each function reads the inside of one block, whose
 * nesting depth is `depth`. */
#include "map/read/reader_private.h"
#include "map/read/vmf_blocks.h"

typedef BN_LIST(BnDisplacement) Displacements;

/* Parses the points in place, within the value's quotes. */
static bool read_plane(BnReader *reader, const BnVmfMember *key, BnPlane *plane, bool *valid) {
    BnScanner after = reader->scanner;
    reader->scanner.at = key->value.start;
    reader->scanner.line = key->line;
    bool read = bn_read_three_points(reader, plane, valid);
    if (read && reader->scanner.at >= after.at)
        read = bn_input_fail(after.error, BN_INPUT_ERROR_SYNTAX, after.path, key->line,
                             "a plane needs three points");
    reader->scanner = after;
    return read;
}

static bool read_side(BnReader *reader, int depth, uint32_t start, BnBrush *brush,
                      Displacements *displacements) {
    BnPlane plane;
    BnToken material = {"", 0};
    BnDisplacement displacement = {.face = brush->n_planes};
    bool valid = false, displaced = false;
    BnVmfMember member;
    for (bool read = true; bn_vmf_next(&reader->scanner, depth, &member);) {
        if (bn_vmf_is(&member, BN_VMF_KEY, "material")) {
            material = member.value;
        } else if (bn_vmf_is(&member, BN_VMF_KEY, "plane")) {
            read = read_plane(reader, &member, &plane, &valid);
        } else if (bn_vmf_is(&member, BN_VMF_BLOCK, "dispinfo")) {
            displaced = true;
            read = bn_read_displacement(reader, depth + 1, &displacement);
        } else {
            read = bn_vmf_skip(&reader->scanner, depth, &member);
        }
        if (!read) return false;
    }
    if (displaced && valid) BN_PUSH(&reader->scratch, *displacements, displacement);
    return member.kind == BN_VMF_END &&
           bn_reader_add_face(reader, brush, valid ? &plane : NULL, material, start);
}

static BnReadStart start_of(const BnVmfMember *block, int depth, bool hidden) {
    return (BnReadStart){block->start, block->line, (uint8_t)depth, hidden, .follows = false};
}

static bool read_solid(BnReader *reader, int depth, const BnVmfMember *block, bool hidden) {
    if (bn_reuse_brush(reader, start_of(block, depth, hidden))) return true;
    BnBrush brush;
    if (!bn_reader_begin_brush(reader, &brush, block->start, block->line)) return false;
    brush.syntax = BN_SYNTAX_SOLID;
    brush.omitted = hidden;
    Displacements displacements = {0};
    BnArenaMark mark = bn_arena_mark(&reader->scratch);
    BnVmfMember member;
    while (bn_vmf_next(&reader->scanner, depth, &member))
        if (!(bn_vmf_is(&member, BN_VMF_BLOCK, "side")
                  ? read_side(reader, depth + 1, member.start, &brush, &displacements)
                  : bn_vmf_skip(&reader->scanner, depth, &member)))
            return false;
    if (member.kind != BN_VMF_END ||
        (displacements.count &&
         !bn_build_displacements(reader, &brush, displacements.at, displacements.count)))
        return false;
    bn_arena_rewind(&reader->scratch, mark);
    bn_reader_end_brush(reader, &brush);
    return true;
}

/* A `hidden` block only wraps what it holds, so its members are read as those of the block around
 * it. `n_hidden` counts the wrappers that are open. */
static bool next_through_hidden(BnScanner *scanner, int depth, int *n_hidden, BnVmfMember *member) {
    for (;;) {
        bool more = bn_vmf_next(scanner, depth + *n_hidden, member);
        if (bn_vmf_is(member, BN_VMF_BLOCK, "hidden"))
            ++*n_hidden;
        else if (member->kind == BN_VMF_END && *n_hidden)
            --*n_hidden;
        else
            return more;
    }
}

static bool read_entity(BnReader *reader, int depth, const BnVmfMember *block, bool hidden) {
    if (bn_reuse_entity(reader, start_of(block, depth, hidden))) return true;
    BnEntity entity = bn_reader_begin_entity(reader, block->start, block->line);
    entity.omitted = hidden;
    if (bn_token_is(block->name, "world")) entity.classname = "worldspawn";
    BnVmfMember member;
    for (int n_hidden = 0; next_through_hidden(&reader->scanner, depth, &n_hidden, &member);) {
        if (member.kind == BN_VMF_KEY && !n_hidden)
            bn_reader_add_key(reader, (BnKey){.line = member.line, .span.start = member.start},
                              member.name, member.value);
        else if (!(bn_vmf_is(&member, BN_VMF_BLOCK, "solid")
                       ? read_solid(reader, depth + n_hidden + 1, &member, n_hidden > 0)
                       : bn_vmf_skip(&reader->scanner, depth + n_hidden, &member)))
            return false;
    }
    return member.kind == BN_VMF_END && bn_reader_end_entity(reader, &entity);
}

bool bn_read_vmf(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    BnVmfMember member;
    for (int n_hidden = 0; next_through_hidden(scanner, 0, &n_hidden, &member);) {
        bool is_entity =
            bn_vmf_is(&member, BN_VMF_BLOCK, "entity") || bn_vmf_is(&member, BN_VMF_BLOCK, "world");
        if (!(is_entity ? read_entity(reader, n_hidden + 1, &member, n_hidden > 0)
                        : bn_vmf_skip(scanner, n_hidden, &member)))
            return false;
    }
    if (member.kind != BN_VMF_END) return false;
    return reader->entities.count ||
           bn_input_fail(scanner->error, BN_INPUT_ERROR_EMPTY, scanner->path, 0,
                         "the file is empty or no map: it holds no world and no entity");
}
