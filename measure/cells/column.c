/* What several steps of the cut need: the tie-break between flush faces, and the search upwards
 * through a stack of touching rooms or liquids. */
#include "measure/cells/column.h"

/* Of two flush tops the lower rank wins: ground over what is not, a solid over a platform, then
 * room over detail over prop. Of equal ranks, the earlier in the scene wins. */
static int rank(const BnVolume *volume) {
    if (volume->kind == BN_ELEMENT_ROOM) return 0;
    if (volume->source == BN_SOURCE_NONE) return 3 * BN_SOURCE_PROP;
    return (int)volume->source + (volume->kind == BN_ELEMENT_PLATFORM ? BN_SOURCE_PROP : 0);
}

BnFlush bn_column_wins(const BnColumnPart *a, const BnColumnPart *b) {
    int lead = rank(b->volume) - rank(a->volume);
    return (lead ? lead > 0 : a->order < b->order) ? BN_FLUSH_ABOVE : BN_FLUSH_BELOW;
}

/* The height that a volume of this kind raises. */
static BnField *level_of(BnPiece *piece, const BnVolume *volume) {
    return volume->kind == BN_ELEMENT_LIQUID ? &piece->water : &piece->ceiling;
}

static bool raise_to_top(const BnColumn *column, const BnVolume *volume, const BnSurface *top) {
    bool raised = false;
    for (int i = 0, count = column->pieces->list.count; i < count; i++) {
        BnPiece *piece = &column->pieces->list.at[i];
        if (!bn_rects_overlap(piece->rect, bn_box_rect(top->bounds))) continue;
        BnField level = *level_of(piece, volume);
        bn_region_between(column->region, volume, top, level, level);
        piece = bn_pieces_carve(column->pieces, i);
        if (!piece) continue;
        *level_of(piece, volume) = top->height;
        piece->marked = raised = true;
    }
    return raised;
}

void bn_column_raise_through_stack(const BnColumn *column, const BnColumnParts *parts) {
    bool raised = true;
    for (int pass = 0; raised && pass < parts->count; pass++) {
        raised = false;
        for (int i = 0; i < parts->count; i++) {
            const BnVolume *volume = parts->at[i].volume;
            if (!bn_column_reaches_above(column, &parts->at[i])) continue;
            for (int k = 0; k < volume->n_tops; k++)
                raised |= raise_to_top(column, volume, &volume->tops[k]);
        }
    }
}
