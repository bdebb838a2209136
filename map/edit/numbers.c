/* Scans numbers with their spans, and adds a splice for each one whose value changes. */
#include "map/edit/numbers.h"

#include <string.h>

#include "map/edit/formatting.h"

bool bn_numbers_scan(BnScanner *scanner, int count, BnNumbers *numbers) {
    for (int i = 0; i < count; i++) {
        bn_scan_peek(scanner);
        uint32_t start = bn_scan_offset(scanner);
        char *end = NULL;
        numbers->values[i] = g_ascii_strtod(scanner->at, &end);
        if (end == scanner->at) return false;
        scanner->at = end;
        numbers->spans[i] = (BnSpan){start, bn_scan_offset(scanner)};
    }
    return true;
}

BnVec3 bn_numbers_vector(const BnNumbers *numbers) {
    return (BnVec3){numbers->values[0], numbers->values[1], numbers->values[2]};
}

void bn_numbers_replace(BnSplices *splices, const BnNumbers *old, const double *values, int count) {
    for (int i = 0; i < count; i++)
        if (fabs(values[i] - old->values[i]) >= BN_TOL_ROUNDING)
            bn_write_number(bn_splices_replace(splices, old->spans[i]), values[i]);
}

void bn_numbers_move(BnSplices *splices, const BnNumbers *old, BnFrame motion) {
    BnVec3 moved = bn_frame_point(&motion, bn_numbers_vector(old));
    bn_numbers_replace(splices, old, (double[]){moved.x, moved.y, moved.z}, 3);
}

void bn_write_moved_vectors(BnSplices *splices, const BnText *text, BnSpan value, BnFrame motion) {
    BnScanner scanner = bn_scanner_at(text, value.start);
    for (BnNumbers old;;) {
        scanner.at += strspn(scanner.at, " \t()[");
        if (!bn_numbers_scan(&scanner, 3, &old) || bn_scan_offset(&scanner) > value.end) return;
        bn_numbers_move(splices, &old, motion);
    }
}
