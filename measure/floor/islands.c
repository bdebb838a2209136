/* Finds the floor's connected components by breadth-first search, and sums the area of each. */
#include "measure/floor/islands.h"

void bn_drop_islands(BnWidthContext *context, bool *inside) {
    const BnFloor *floor = context->floor;
    const BnSpace *space = floor->space;
    BnArenaMark mark = bn_arena_mark(context->scratch);
    int *island = BN_NEW(context->scratch, int, space->n_cells);
    context->search++;
    for (int first = 0; first < space->n_cells; first++) {
        if (!inside[first] || !bn_cell_is_ground(bn_space_cell(space, first)) ||
            !bn_visit_cell(context, bn_floor_id_of(floor, first)))
            continue;
        island[0] = first;
        int count = 1;
        double area = 0;
        for (int i = 0; i < count; i++) {
            area += bn_polygon_area(bn_space_cell(space, island[i])->shape);
            const BnBorder *border = bn_border(context, bn_floor_id_of(floor, island[i]));
            for (const BnPassage *passage = border->passages;
                 passage < border->passages + border->n_passages; passage++) {
                if (bn_visit_cell(context, passage->to))
                    island[count++] = bn_floor_index_of(floor, passage->to);
            }
        }
        for (int i = 0; area < floor->rules.min_island_area && i < count; i++)
            inside[island[i]] &= bn_space_cell(space, island[i])->liquid != BN_LIQUID_NONE;
    }
    bn_arena_rewind(context->scratch, mark);
}
