/* Dijkstra's algorithm with the maximum in place of the sum, and breadth first among equal ratios.
 * An island and a part are joined wherever one of the island's anchors lies in the part. A move on
 * the navmesh is no violation, whatever the bottleneck graph says. */
#include "route/diagnose/minimax.h"

#include "base/heap.h"
#include "base/int_map.h"

/* Added to an item of the queue, it stands for the cells of an island that are not entered yet.
 * They come after all else of their ratio, since the search may end without them. */
enum { REMAINING_CELLS = 1 << 30 };

static const BnFrontier NO_FRONTIER = {-1, -1};

typedef struct Label {
    BnMinimaxPath path; /* its `steps` are 0 until it is settled */
    BnNode node;
    /* Of a part. */
    BnFrontier frontier; /* if it holds ground that the agent gets to */
    int first_anchor;
    bool is_closed;
    /* Of an island: the next of its regions and of that region's cells to enter. */
    int next_region, next_cell;
} Label;

/* An entry in a part's linked list of the islands that have an anchor in it. */
typedef struct Anchor {
    int island, next;
} Anchor;

struct BnMinimax {
    const BnOrigin *origin;
    BnEdgeDirection direction;
    double max_ratio;
    BnIntMap first_labels; /* of each cell, and of each island as the cell -1 - island */
    BN_LIST(Label) labels;
    BN_LIST(Anchor) anchors;
    BN_LIST(int) queued; /* labels, in the order in which they came; the queue's items index this */
    BnHeap queue;
    int steps;
    BnNode start; /* the origin's part if it is off the navmesh, and otherwise no node */
    BnNodes meetings;
    BnArena *arena, *scratch;
};

static uint64_t key_of(BnNode node) {
    return (uint32_t)(node.cell < 0 ? -1 - node.index : node.cell);
}

static void add_label(BnMinimax *search, BnNode node, bool is_closed) {
    BN_PUSH(search->arena, search->labels,
            (Label){{.ratio = INFINITY}, node, NO_FRONTIER, -1, .is_closed = is_closed});
}

static void match_anchors(BnMinimax *search, int cell, const BnCellParts *parts, Label *labels) {
    const BnNavmesh *navmesh = search->origin->navmesh;
    BnBlockRef ref = bn_cell_ref(navmesh->agent, cell);
    const BnBlockMesh *mesh = navmesh->blocks[ref.slot].mesh;
    if (!mesh->n_regions || !parts->list.count) return;
    for (int i = mesh->first_anchor[ref.index]; i < mesh->first_anchor[ref.index + 1]; i++) {
        BnBlockRef region = {ref.slot, mesh->anchors[i].region};
        if (bn_region_is_closed(navmesh, region)) continue;
        Label *label = &labels[bn_nearest_part(parts, mesh->anchors[i].at)];
        int island = bn_region_island(navmesh, region);
        if (search->origin->reached[island]) label->frontier = (BnFrontier){cell, region.index};
        BN_PUSH(search->arena, search->anchors, (Anchor){island, label->first_anchor});
        label->first_anchor = search->anchors.count - 1;
    }
}

/* The index of a node's label. The parts of a cell get theirs together, which moves all labels. */
static int label_of(BnMinimax *search, BnNode node) {
    int offset = node.cell < 0 ? 0 : node.index, first = search->labels.count;
    const BnIntMapEntry *known = bn_int_map_find(&search->first_labels, key_of(node));
    if (known) return known->value + offset;
    bn_int_map_add(&search->first_labels, key_of(node), first, search->arena);
    if (node.cell < 0) {
        add_label(search, node, false);
        return first;
    }
    const BnCellParts *parts = bn_cell_parts(search->origin->graph, node.cell, search->scratch);
    for (int i = 0; i < parts->list.count; i++)
        add_label(search, (BnNode){node.cell, i},
                  bn_part_is_closed(parts, i, search->origin->navmesh));
    match_anchors(search, node.cell, parts, search->labels.at + first);
    return first + offset;
}

static void enqueue(BnMinimax *search, int label, double ratio, int flags) {
    bn_heap_push(&search->queue, ratio, search->queued.count | flags, search->arena);
    BN_PUSH(search->arena, search->queued, label);
}

static void relax(BnMinimax *search, int index, BnMinimaxPath candidate) {
    Label *label = &search->labels.at[index];
    if (label->is_closed || candidate.ratio >= label->path.ratio) return;
    label->path = candidate;
    label->path.steps = 0;
    enqueue(search, index, candidate.ratio, 0);
}

static bool is_forward(const BnMinimax *search) {
    return search->direction == BN_OUTWARD;
}

/* A forward path never returns to what the agent gets to, since it could as well start there. */
static void move_to(BnMinimax *search, BnNode node, BnMinimaxPath candidate) {
    if (node.cell < 0 && search->origin->reached[node.index]) return;
    int index = label_of(search, node);
    if (!is_forward(search) || search->labels.at[index].frontier.cell < 0)
        relax(search, index, candidate);
}

static void start_at(BnMinimax *search, int index, int source) {
    relax(search, index,
          (BnMinimaxPath){1, .frontier = search->labels.at[index].frontier, .source = source});
}

static BnMinimaxPath extended(const BnMinimax *search, BnMinimaxPath path, int cell,
                              const BnPartEdge *edge) {
    double ratio = edge->ratios[search->direction];
    path.is_clear_since_island &= ratio <= 1 + BN_TOL_PARALLEL;
    /* Of equal violations the first on the path counts, which a backward search meets last. */
    double tolerance = is_forward(search) || !path.edge ? BN_TOL_PARALLEL : -BN_TOL_PARALLEL;
    if (ratio <= path.ratio + tolerance) return path;
    if (ratio > path.ratio + BN_TOL_PARALLEL) path.ratio = ratio;
    path.edge = edge;
    path.cell = cell;
    return path;
}

static void expand_part(BnMinimax *search, Label own) {
    const BnOrigin *origin = search->origin;
    /* A forward path that left the navmesh and met no violation may not return to it: the
     * bottleneck graph has then missed whatever separates the two islands. */
    if (!is_forward(search) || own.path.edge || origin->polygon < 0)
        for (int i = own.first_anchor; i >= 0; i = search->anchors.at[i].next)
            move_to(search, bn_island_node(search->anchors.at[i].island), own.path);
    const BnPartEdges *edges = bn_part_edges(origin->graph, own.node.cell, search->scratch);
    for (int i = edges->first[own.node.index]; i < edges->first[own.node.index + 1]; i++) {
        const BnPartEdge *edge = &edges->at[i];
        double ratio = edge->ratios[search->direction];
        if (ratio == INFINITY || ratio > search->max_ratio) continue;
        int cell = origin->graph->agent->cells.first_of_slot[edge->cell.slot] + edge->cell.index;
        move_to(search, (BnNode){cell, edge->to}, extended(search, own.path, own.node.cell, edge));
    }
}

static void enqueue_cells(BnMinimax *search, int index, double ratio) {
    Label *label = &search->labels.at[index];
    label->next_region = search->origin->first_region[label->node.index];
    if (label->next_region < search->origin->first_region[label->node.index + 1])
        enqueue(search, index, ratio, REMAINING_CELLS);
}

static void expand_island(BnMinimax *search, int index) {
    const BnOrigin *origin = search->origin;
    const BnIslands *islands = is_forward(search) ? &origin->navmesh->islands : &origin->reversed;
    Label own = search->labels.at[index];
    for (int i = islands->first_next[own.node.index]; i < islands->first_next[own.node.index + 1];
         i++)
        move_to(search, bn_island_node(islands->next[i]), own.path);
    enqueue_cells(search, index, own.path.ratio);
}

static bool has_anchor(const BnMinimax *search, int part, int island) {
    int i = search->labels.at[part].first_anchor;
    while (i >= 0 && search->anchors.at[i].island != island) i = search->anchors.at[i].next;
    return i >= 0;
}

static void enter_cell(BnMinimax *search, const Label *island, int cell) {
    int count = bn_cell_parts(search->origin->graph, cell, search->scratch)->list.count;
    int first = label_of(search, (BnNode){cell, 0});
    for (int i = 0; i < count; i++) {
        if (!has_anchor(search, first + i, island->node.index)) continue;
        if (search->origin->reached[island->node.index])
            start_at(search, first + i, 0);
        else
            move_to(search, (BnNode){cell, i}, island->path);
    }
}

static void enter_next_cell(BnMinimax *search, int index, double ratio) {
    const BnOrigin *origin = search->origin;
    Label *label = &search->labels.at[index], island = *label;
    BnBlockRef region = origin->regions[label->next_region];
    int cell = bn_region_cell(origin->navmesh, region, label->next_cell);
    label->next_cell = (label->next_cell + 1) % bn_region_at(origin->navmesh, region)->cells.count;
    label->next_region += !label->next_cell;
    if (label->next_region < origin->first_region[island.node.index + 1])
        enqueue(search, index, ratio, REMAINING_CELLS);
    enter_cell(search, &island, cell);
}

static bool meets_origin(const BnMinimax *search, const Label *label) {
    return label->frontier.cell >= 0 ||
           (label->node.cell == search->start.cell && label->node.index == search->start.index);
}

static void settle(BnMinimax *search, int index) {
    Label *label = &search->labels.at[index];
    if (label->path.steps) return;
    label->path.steps = ++search->steps;
    if (label->node.cell < 0) {
        label->path.is_clear_since_island = true;
        expand_island(search, index);
    } else if (is_forward(search) || !meets_origin(search, label)) {
        expand_part(search, *label);
    } else {
        label->path.frontier = label->frontier;
        BN_PUSH(search->arena, search->meetings, label->node);
    }
}

BnMinimax *bn_minimax_new(const BnOrigin *origin, BnEdgeDirection direction, double max_ratio,
                          BnArena *arena, BnArena *scratch) {
    BnMinimax *search = BN_NEW(arena, BnMinimax, 1);
    *search = (BnMinimax){origin,         direction,         max_ratio, .start = {-1, -1},
                          .arena = arena, .scratch = scratch};
    if (origin->polygon < 0) search->start = bn_node_under(origin, origin->ground, scratch);
    return search;
}

BnNode bn_node_under(const BnOrigin *origin, BnCellLocation ground, BnArena *scratch) {
    const BnCellParts *parts = bn_cell_parts(origin->graph, ground.cell, scratch);
    int part = bn_nearest_part(parts, bn_xy(ground.at));
    bool is_open = part >= 0 && !bn_part_is_closed(parts, part, origin->navmesh);
    return is_open ? (BnNode){ground.cell, part} : (BnNode){-1, -1};
}

void bn_minimax_add_source(BnMinimax *search, BnNode node, int source) {
    start_at(search, label_of(search, node), source);
}

void bn_minimax_add_origin(BnMinimax *search) {
    if (search->start.index >= 0) bn_minimax_add_source(search, search->start, 0);
    for (int i = 0; i < search->origin->reversed.count; i++)
        if (search->origin->reached[i])
            enqueue_cells(search, label_of(search, bn_island_node(i)), 0);
}

bool bn_minimax_run(BnMinimax *search, int steps) {
    while (search->queue.count && search->steps < steps) {
        BnHeapEntry next = bn_heap_pop(&search->queue);
        int index = search->queued.at[next.item & ~REMAINING_CELLS];
        if (next.item & REMAINING_CELLS) {
            search->steps++;
            enter_next_cell(search, index, next.key);
        } else {
            settle(search, index);
        }
    }
    return search->steps >= steps;
}

const BnMinimaxPath *bn_minimax_path(const BnMinimax *search, BnNode node) {
    const BnIntMapEntry *known = bn_int_map_find(&search->first_labels, key_of(node));
    if (!known) return NULL;
    const Label *label = &search->labels.at[known->value + (node.cell < 0 ? 0 : node.index)];
    return label->path.steps ? &label->path : NULL;
}

const BnNodes *bn_minimax_meetings(const BnMinimax *search) {
    return &search->meetings;
}
