/* Compares the bounds of cells with those of the platforms, and the crossings on to a platform with
 * those that come back over the same edge from another cell. */
#include "route/polygons/covers.h"

#include "route/polygons/overlap.h"

typedef struct Finder {
    const BnAgentSpace *agent;
    const BnBlock *block;
    const BnAgentCell *cells;
    int slot;
    BN_LIST(const BnCell *) platforms;
    BnIndex index; /* of those */
} Finder;

static bool has_low_platform(const Finder *finder, int index) {
    const BnCell *cell = &finder->block->cells[index];
    BnRange floors = finder->cells[index].floors;
    BN_INDEX_EACH (i, &finder->index, bn_rect_grown(cell->rect, -BN_TOL_SHARED)) {
        const BnCell *platform = finder->platforms.at[i];
        BnRange heights = bn_polygon_range(platform->shape, platform->floor);
        if (platform != cell && bn_at_least(heights.high, floors.low) &&
            heights.low < floors.high + finder->agent->min_height)
            return true;
    }
    return false;
}

/* Whether a crossing leads to a cell that goes back over the same edge on to a platform, other than
 * the cell `from` that it starts in. */
static bool returns_on_to_platform(const Finder *finder, int from, const BnCrossing *crossing) {
    const BnCrossings *back = &finder->cells[crossing->to.index].crossings;
    for (const BnCrossing *own = back->at; own < back->at + back->count; own++) {
        if (own->to.slot != finder->slot || own->to.index == from ||
            !finder->block->cells[own->to.index].platform)
            continue;
        BnPolygon edge = {(BnVec2[]){own->near.a, own->near.b}, 2};
        BnRange shared = bn_edge_overlap(edge, crossing->far, false);
        if (bn_range_size(shared) * bn_segment_length(crossing->far) > BN_TOL_EDGE) return true;
    }
    return false;
}

static bool lies_beneath_a_branch(const Finder *finder, int index) {
    const BnCrossings *crossings = &finder->cells[index].crossings;
    for (const BnCrossing *own = crossings->at; own < crossings->at + crossings->count; own++)
        if (own->to.slot == finder->slot && returns_on_to_platform(finder, index, own)) return true;
    return false;
}

const uint8_t *bn_find_covers(const BnAgentSpace *agent, int block, BnArena *arena) {
    const BnBlock *own = &agent->space->blocks[block].block;
    Finder finder = {agent, own, agent->cells.of_block[block],
                     .slot = agent->slots.of_block[block]};
    BN_LIST(BnRect) rects = {0};
    for (const BnCell *cell = own->cells; cell < own->cells + own->n_cells; cell++) {
        if (!cell->platform) continue;
        BN_PUSH(arena, rects, cell->rect);
        BN_PUSH(arena, finder.platforms, cell);
    }
    if (!rects.count) return NULL;
    finder.index = bn_index_build(rects.at, rects.count, arena);
    uint8_t *covers = BN_NEW0(arena, uint8_t, own->n_cells);
    for (int i = 0; i < own->n_cells; i++)
        if (finder.cells[i].usable.count && has_low_platform(&finder, i))
            covers[i] = BN_COVER_LOW | (lies_beneath_a_branch(&finder, i) ? BN_COVER_BRANCH : 0);
    return covers;
}
