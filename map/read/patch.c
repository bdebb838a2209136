/* Parses the control points of Bezier patches, patchDef2 and patchDef3. Memory follows the points
 * that are there, and not the size that the header declares. */
#include "map/read/reader_private.h"

/* No editor offers more, and nine control points should not turn into millions of triangles. */
enum { MAX_SUBDIVISIONS = 32 };

typedef struct Header {
    double n_rows, n_columns, row_cuts, column_cuts;
} Header;

static bool read_header(BnScanner *scanner, Header *header, bool has_subdivisions) {
    return bn_scan_expect(scanner, '(', "the patch's size") &&
           bn_scan_number(scanner, &header->n_rows) &&
           bn_scan_number(scanner, &header->n_columns) &&
           (!has_subdivisions || (bn_scan_number(scanner, &header->row_cuts) &&
                                  bn_scan_number(scanner, &header->column_cuts))) &&
           bn_scan_close_bracket(scanner);
}

static bool read_row(BnReader *reader) {
    BnScanner *scanner = &reader->scanner;
    scanner->at++;
    while (bn_scan_peek(scanner) == '(') {
        scanner->at++;
        BnVec3 point;
        if (!bn_scan_vector(scanner, &point) ||
            !bn_reader_check_point(reader, point, scanner->line) || !bn_scan_close_bracket(scanner))
            return false;
        BN_PUSH(&reader->scratch, reader->points, point);
    }
    return bn_scan_expect(scanner, ')', "a point or the end of its row");
}

static bool read_grid(BnReader *reader, BnSheet *sheet) {
    BnScanner *scanner = &reader->scanner;
    reader->points.count = 0;
    if (!bn_scan_expect(scanner, '(', "the patch's grid")) return false;
    while (bn_scan_peek(scanner) == '(') {
        int before = reader->points.count;
        if (!read_row(reader)) return false;
        if (sheet->n_rows++ == 0) sheet->n_columns = reader->points.count;
        if (reader->points.count - before != sheet->n_columns) return false;
    }
    return bn_scan_expect(scanner, ')', "a row or the end of the grid");
}

static bool is_valid_size(int count, double declared) {
    return count == declared && count >= 3 && count % 2 == 1;
}

/* Flips the winding to that of BnSheet. In the file, seen from the front, the next row lies to the
 * right of the next column. */
static const BnVec3 *with_rows_reversed(BnReader *reader, int n_columns) {
    BnVec3 *points = BN_NEW(reader->arena, BnVec3, reader->points.count);
    for (int i = 0; i < reader->points.count; i++)
        points[i] = reader->points.at[i + n_columns - 1 - 2 * (i % n_columns)];
    return points;
}

static bool read_sheet(BnReader *reader, BnBrush *brush, BnToken texture, bool has_subdivisions) {
    Header header = {0};
    BnSheet sheet = {.curved = true};
    if (!read_header(&reader->scanner, &header, has_subdivisions) || !read_grid(reader, &sheet))
        return false;
    if (!is_valid_size(sheet.n_rows, header.n_rows) ||
        !is_valid_size(sheet.n_columns, header.n_columns)) {
        brush->flaw = BN_FLAW_PATCH_SIZE;
        return true;
    }
    sheet.points = with_rows_reversed(reader, sheet.n_columns);
    sheet.row_cuts = (int)bn_clamp(header.row_cuts, 0, MAX_SUBDIVISIONS);
    sheet.column_cuts = (int)bn_clamp(header.column_cuts, 0, MAX_SUBDIVISIONS);
    BnBrushSheet whole = {.sheet = sheet, .texture = bn_reader_texture(reader, texture)};
    brush->sheets = BN_COPY(reader->arena, &whole, 1);
    brush->n_sheets = 1;
    return true;
}

bool bn_read_patch(BnReader *reader, BnBrush *brush, bool has_subdivisions) {
    BnScanner *scanner = &reader->scanner;
    BnToken texture = {"", 0};
    char next = bn_scan_peek(scanner);
    if (next != '}' && next != '(' && !bn_scan_name(scanner, &texture, "the patch's texture"))
        return false;

    /* A malformed patch is skipped up to its closing brace and marked with a flaw. Only an exceeded
     * limit fails the whole map. */
    GError **error = scanner->error;
    scanner->error = &reader->patch_error;
    if (!read_sheet(reader, brush, texture, has_subdivisions)) brush->flaw = BN_FLAW_PATCH_SYNTAX;
    scanner->error = error;
    if (g_error_matches(reader->patch_error, BN_INPUT_ERROR, BN_INPUT_ERROR_LIMIT)) {
        g_propagate_error(error, g_steal_pointer(&reader->patch_error));
        return false;
    }
    g_clear_error(&reader->patch_error);
    return bn_scan_close_block(scanner, 3);
}
