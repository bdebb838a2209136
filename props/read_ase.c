/* Reads 3ds Max's ASE. Its vertices are Z-up and already transformed, so q3map2 and Doom 3 take
 * them as they are and ignore the nodes' matrices. */
#include "props/lexer.h"
#include "props/reader.h"

/* As in "0: A: 4 B: 5 C: 6". */
static void add_face(BnImport *import, BnModelLexer *lexer, guint first) {
    guint32 corners[3];
    bn_model_lexer_next(lexer);
    for (int i = 0; i < 3; i++) {
        bn_model_lexer_next(lexer);
        corners[i] = bn_model_lexer_index(lexer);
    }
    bn_import_add_triangle(import, first, corners[0], corners[1], corners[2]);
}

static void skip_block(BnModelLexer *lexer) {
    int depth = lexer->depth;
    while (bn_model_lexer_next(lexer) && lexer->depth > depth) continue;
}

void bn_read_ase(BnImport *import, BnBytes *bytes) {
    BnModelLexer lexer = bn_model_lexer_of(bytes);
    guint first = 0;
    while (!import->fault && bn_model_lexer_next(&lexer)) {
        if (bn_model_lexer_is(&lexer, "*MESH")) {
            first = import->points->len;
        } else if (bn_model_lexer_is(&lexer, "*MESH_ANIMATION")) {
            skip_block(&lexer);
        } else if (bn_model_lexer_is(&lexer, "*MESH_FACE")) {
            add_face(import, &lexer, first);
        } else if (bn_model_lexer_is(&lexer, "*MESH_VERTEX")) {
            bn_model_lexer_next(&lexer);
            bn_import_add_point(import, bn_model_lexer_point(&lexer));
        }
    }
    bytes->overrun = !import->fault && lexer.depth > 0;
}
