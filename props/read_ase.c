/* 3ds Max's ASE. Its vertices are Z-up and already in place, so q3map2 and Doom 3 take them as they
 * are, whatever the nodes' matrices say. */
#include "props/lexer.h"
#include "props/reader.h"

/* As in "0: A: 4 B: 5 C: 6". */
static void add_face(BnImport *import, BnWords *words, guint first) {
    guint32 corners[3];
    bn_words_next(words);
    for (int i = 0; i < 3; i++) {
        bn_words_next(words);
        corners[i] = bn_words_index(words);
    }
    bn_import_add_triangle(import, first, corners[0], corners[1], corners[2]);
}

static void skip_block(BnWords *words) {
    int depth = words->depth;
    while (bn_words_next(words) && words->depth > depth) continue;
}

void bn_read_ase(BnImport *import, BnBytes *bytes) {
    BnWords words = bn_words_of(bytes);
    guint first = 0;
    while (!import->fault && bn_words_next(&words)) {
        if (bn_word_is(&words, "*MESH")) {
            first = import->points->len;
        } else if (bn_word_is(&words, "*MESH_ANIMATION")) {
            skip_block(&words);
        } else if (bn_word_is(&words, "*MESH_FACE")) {
            add_face(import, &words, first);
        } else if (bn_word_is(&words, "*MESH_VERTEX")) {
            bn_words_next(&words);
            bn_import_add_point(import, bn_words_point(&words));
        }
    }
    bytes->overrun = !import->fault && words.depth > 0;
}
