/* Finds the floor's connected components by breadth-first search, and sums the area of each. */
#include "measure/floor/islands.h"

void bn_drop_islands(BnSurveyor *surveyor, bool *inside) {
    const BnFloor *floor = surveyor->floor;
    const BnSpace *space = floor->space;
    BnArenaMark mark = bn_arena_mark(surveyor->scratch);
    int *island = BN_NEW(surveyor->scratch, int, space->n_cells);
    surveyor->search++;
    for (int first = 0; first < space->n_cells; first++) {
        if (!inside[first] || !bn_cell_is_ground(bn_space_cell(space, first)) ||
            !bn_visit(surveyor, bn_floor_number(floor, first)))
            continue;
        island[0] = first;
        int count = 1;
        double area = 0;
        for (int i = 0; i < count; i++) {
            area += bn_polygon_area(bn_space_cell(space, island[i])->shape);
            const BnBorder *border = bn_border(surveyor, bn_floor_number(floor, island[i]));
            for (const BnWay *way = border->ways; way < border->ways + border->n_ways; way++) {
                if (bn_visit(surveyor, way->to)) island[count++] = bn_floor_place(floor, way->to);
            }
        }
        for (int i = 0; area < floor->rules.min_island_area && i < count; i++)
            inside[island[i]] &= bn_space_cell(space, island[i])->liquid != BN_LIQUID_NONE;
    }
    bn_arena_rewind(surveyor->scratch, mark);
}
