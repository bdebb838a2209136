/* Edits VMF by scanning its blocks again, since the document records only entities, keys and
 * solids. */
#include "map/edit/write_vmf.h"

#include <string.h>

#include "map/edit/numbers.h"
#include "map/read/vmf_blocks.h"

/* ---- Iterating over a text that has parsed before ---- */

/* A key or a block. */
typedef struct Item {
    BnToken name;
    BnSpan span;
    BnSpan inside; /* of a key: its value, without the quotes */
    bool is_block;
} Item;

/* False at the end of the block. */
static bool next_item(BnScanner *scanner, Item *item) {
    BnVmfMember member;
    if (!bn_vmf_next(scanner, 1, &member) || !bn_vmf_skip(scanner, 1, &member)) return false;
    uint32_t end = bn_scan_offset(scanner);
    *item = (Item){member.name, {member.start, end}, .is_block = member.kind == BN_VMF_BLOCK};
    if (!item->is_block) item->inside = (BnSpan){end - 1 - (uint32_t)member.value.length, end - 1};
    return true;
}

static bool is_named(const Item *item, const char *name) {
    return bn_token_is(item->name, name);
}

/* `offset` is that of the block's name. */
static BnScanner enter(const BnText *text, uint32_t offset) {
    BnScanner scanner = bn_scanner_at(text, offset);
    BnVmfMember block;
    bn_vmf_next(&scanner, 0, &block);
    return scanner;
}

/* The last member of this name in the block at `offset`. */
static bool find_item(const BnText *text, uint32_t offset, const char *name, Item *found) {
    BnScanner scanner = enter(text, offset);
    bool is_found = false;
    for (Item item; next_item(&scanner, &item);) {
        if (!is_named(&item, name)) continue;
        *found = item;
        is_found = true;
    }
    return is_found;
}

BnSpan bn_vmf_block_span(const BnText *text, uint32_t offset) {
    BnScanner scanner = bn_scanner_at(text, offset);
    Item item;
    return next_item(&scanner, &item) ? item.span : bn_span_at(offset);
}

BnSpan bn_vmf_value_span(const BnText *text, uint32_t offset, const char *key) {
    Item item;
    return find_item(text, offset, key, &item) && !item.is_block ? item.inside : bn_span_at(offset);
}

/* ---- Where to insert ---- */

static uint32_t before_spaces(const BnText *text, uint32_t offset) {
    while (offset > text->start && bn_is_separator(text->bytes[offset - 1])) offset--;
    return offset;
}

/* Where `word` starts, if it and then only spaces come before `offset`; or else `offset`. */
static uint32_t before_word(const BnText *text, uint32_t offset, const char *word) {
    uint32_t end = before_spaces(text, offset), length = (uint32_t)strlen(word);
    bool found =
        end >= length && g_ascii_strncasecmp(text->bytes + end - length, word, length) == 0;
    return found ? end - length : offset;
}

BnSpan bn_vmf_whole_span(const BnText *text, BnSpan span) {
    uint32_t brace = before_word(text, span.start, "{"), name = before_word(text, brace, "hidden");
    BnScanner after = bn_scanner_at(text, span.end);
    if (brace == span.start || name == brace || bn_scan_peek(&after) != '}') return span;
    return (BnSpan){name, bn_scan_offset(&after) + 1};
}

BnSpan bn_vmf_last_entity(const BnText *text) {
    BnScanner scanner = bn_scanner_at(text, (uint32_t)text->start);
    BnSpan last = {0};
    for (Item item; next_item(&scanner, &item);)
        if (is_named(&item, "world") || is_named(&item, "entity") || is_named(&item, "hidden"))
            last = item.span;
    return last;
}

static BnSpan just_passed(const BnScanner *scanner) {
    return (BnSpan){bn_scan_offset(scanner) - 1, bn_scan_offset(scanner)};
}

BnSpan bn_vmf_last_leading_key(const BnText *text, const BnEntity *entity) {
    BnScanner scanner = enter(text, entity->span.start);
    BnSpan last = just_passed(&scanner);
    for (Item item; next_item(&scanner, &item) && !item.is_block;) last = item.span;
    return last;
}

BnSpan bn_vmf_last_member(const BnText *text, const BnEntity *entity) {
    BnScanner scanner = enter(text, entity->span.start);
    BnSpan last = just_passed(&scanner);
    for (Item item; next_item(&scanner, &item);)
        if (!item.is_block || !(is_named(&item, "editor") || is_named(&item, "group")))
            last = item.span;
    return last;
}

/* ---- Ids ---- */

gint64 bn_vmf_last_id(const BnText *text) {
    static const char key[] = "\"id\"";
    gint64 last = 0;
    for (const char *at = text->bytes;
         (at = memchr(at, '"', (size_t)(text->bytes + text->size - at))); at++) {
        if (g_ascii_strncasecmp(at, key, strlen(key)) != 0) continue;
        const char *value = at + strlen(key);
        gint64 id = g_ascii_strtoll(value + strspn(value, " \t\r\n\""), NULL, 10);
        last = MAX(last, MIN(id, G_MAXINT32));
    }
    return last;
}

void bn_vmf_renumber(BnSplices *splices, const BnText *text, BnSpan block, gint64 *last_id) {
    BnScanner scanner = enter(text, block.start);
    for (Item item; next_item(&scanner, &item);) {
        if (item.is_block)
            bn_vmf_renumber(splices, text, item.span, last_id);
        else if (is_named(&item, "id"))
            bn_write_number(bn_splices_replace(splices, item.inside), (double)++*last_id);
    }
}

/* ---- New blocks ---- */

static GString *add_line(BnLines *lines, const BnText *text, uint32_t indent_from, int depth) {
    GString *line = bn_lines_add(lines, text, indent_from);
    while (depth-- > 0) g_string_append_c(line, '\t');
    return line;
}

static void write_key(BnLines *lines, const BnText *text, uint32_t indent_from, int depth,
                      const char *name, const char *value) {
    bn_write_key(add_line(lines, text, indent_from, depth), name, value);
}

void bn_vmf_open_block(BnLines *lines, const BnText *text, uint32_t indent_from, int depth,
                       const char *name, gint64 id) {
    g_string_append(add_line(lines, text, indent_from, depth), name);
    g_string_append_c(add_line(lines, text, indent_from, depth), '{');
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, id);
    write_key(lines, text, indent_from, depth + 1, "id", number);
}

static void close_block(BnLines *lines, const BnText *text, uint32_t indent_from, int depth) {
    g_string_append_c(add_line(lines, text, indent_from, depth), '}');
}

static char *plane_to_text(const BnVec3 points[3]) {
    GString *plane = g_string_new(NULL);
    for (int i = 0; i < 3; i++) {
        g_autofree char *point = bn_point_to_text(points[i]);
        g_string_append_printf(plane, "%s(%s)", i ? " " : "", point);
    }
    return g_string_free(plane, FALSE);
}

void bn_vmf_write_side(BnLines *lines, const BnText *text, uint32_t indent_from,
                       const BnNewFace *face, const char *texture, gint64 id) {
    const char *axes[2];
    bn_texture_axes(face->plane, axes);
    g_autofree char *plane = plane_to_text(face->points);
    g_autofree char *u = g_strdup_printf("[%s 0] 0.25", axes[0]);
    g_autofree char *v = g_strdup_printf("[%s 0] 0.25", axes[1]);
    const char *const keys[][2] = {{"plane", plane},
                                   {"material", texture},
                                   {"uaxis", u},
                                   {"vaxis", v},
                                   {"rotation", "0"},
                                   {"lightmapscale", "16"},
                                   {"smoothing_groups", "0"}};
    bn_vmf_open_block(lines, text, indent_from, 1, "side", id);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        write_key(lines, text, indent_from, 2, keys[i][0], keys[i][1]);
    close_block(lines, text, indent_from, 1);
}

void bn_vmf_write_solid(BnLines *lines, const BnText *text, uint32_t indent_from,
                        const BnNewBrush *brush) {
    gint64 id = brush->last_block ? *brush->last_block : bn_vmf_last_id(text);
    bn_vmf_open_block(lines, text, indent_from, 0, "solid", ++id);
    for (int i = 0; i < brush->n_faces; i++)
        bn_vmf_write_side(lines, text, indent_from, &brush->faces[i],
                          bn_new_surface(brush, i).texture, ++id);
    close_block(lines, text, indent_from, 0);
    if (brush->last_block) *brush->last_block = id;
}

/* Newer games part the fields with an escape character, and older ones with a comma. */
void bn_vmf_write_connection(BnSplices *splices, const BnText *text, const BnEntity *entity,
                             const char *output, const char *target, const char *input) {
    const char *separator = memchr(text->bytes, '\x1b', text->size) ? "\x1b" : ",";
    g_autofree char *value = g_strjoin(separator, target, input, "", "0", "-1", NULL);
    Item block, item;
    bool has_block = find_item(text, entity->span.start, "connections", &block) && block.is_block;
    BnSpan last = bn_vmf_last_leading_key(text, entity);
    if (has_block) {
        BnScanner scanner = enter(text, block.span.start);
        for (last = just_passed(&scanner); next_item(&scanner, &item);) last = item.span;
    }
    uint32_t indent_from = entity->span.start;
    BnLines lines = bn_lines_begin(splices, text, last.end);
    if (!has_block) {
        g_string_append(add_line(&lines, text, indent_from, 1), "connections");
        g_string_append_c(add_line(&lines, text, indent_from, 1), '{');
    }
    write_key(&lines, text, indent_from, 2, output, value);
    if (!has_block) close_block(&lines, text, indent_from, 1);
    bn_lines_end(&lines);
}

/* ---- Moving ---- */

static void move_all_values(BnSplices *splices, const BnText *text, const Item *block,
                            BnFrame motion) {
    BnScanner scanner = enter(text, block->span.start);
    for (Item item; next_item(&scanner, &item);)
        if (!item.is_block) bn_write_moved_vectors(splices, text, item.inside, motion);
}

static void move_block(BnSplices *splices, const BnText *text, uint32_t block, BnFrame motion) {
    BnScanner scanner = enter(text, block);
    BnFrame rotation = bn_frame_rotation(motion);
    for (Item item; next_item(&scanner, &item);) {
        if (!item.is_block) {
            if (is_named(&item, "plane") || is_named(&item, "startposition"))
                bn_write_moved_vectors(splices, text, item.inside, motion);
            if (is_named(&item, "uaxis") || is_named(&item, "vaxis"))
                bn_write_moved_vectors(splices, text, item.inside, bn_texture_motion(motion));
        } else if (is_named(&item, "side") || is_named(&item, "dispinfo")) {
            move_block(splices, text, item.span.start, motion);
        } else if (is_named(&item, "vertices_plus")) {
            move_all_values(splices, text, &item, motion);
        } else if (is_named(&item, "normals") || is_named(&item, "offsets") ||
                   is_named(&item, "offset_normals")) {
            move_all_values(splices, text, &item, rotation);
        }
    }
}

void bn_vmf_move_solid(BnSplices *splices, const BnText *text, const BnBrush *brush,
                       BnFrame motion) {
    move_block(splices, text, brush->span.start, motion);
}

void bn_vmf_remove_vertices(BnSplices *splices, const BnText *text, uint32_t side) {
    Item item;
    if (find_item(text, side, "vertices_plus", &item)) bn_remove_lines(splices, text, item.span);
}

/* Moving one side changes the corners of the others. */
void bn_vmf_move_side(BnSplices *splices, const BnText *text, const BnBrush *brush, int plane,
                      BnVec3 offset) {
    for (int i = 0; i < brush->n_planes; i++)
        bn_vmf_remove_vertices(splices, text, bn_face_offset(brush, i));
    bn_write_moved_vectors(splices, text,
                           bn_vmf_value_span(text, bn_face_offset(brush, plane), "plane"),
                           bn_frame_translation(offset));
}
