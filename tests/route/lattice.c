/* Dijkstra's algorithm on a grid of 2 units, with straight moves of up to four squares each way. */
#include "tests/route/lattice.h"

#define CELL 2.0

enum {
    N_CELLS = (int)(SIDE / CELL) + 2, /* with a ring inside the walls */
    N_NODES = N_CELLS * N_CELLS * MAX_FLOORS,
    LONGEST_MOVE = 4, /* cells */
    NOWHERE = -1,
};

/* u. A square corner can hide between cell centres, and a move passes between nodes. */
static const double radius_change[] = {[BIAS_OPTIMISTIC] = -2.5, [BIAS_PESSIMISTIC] = 4};

static const int sides[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

typedef struct Node {
    FloorSample floor_sample;
    BnVec2 at;   /* in the world */
    int next[4]; /* where a step to each side leads */
    double cost; /* with the bias */
    bool usable, fits;
} Node;

struct Lattice {
    Node nodes[N_NODES];
};

static int column_of(int node) {
    return node / MAX_FLOORS % N_CELLS;
}

static int row_of(int node) {
    return node / MAX_FLOORS / N_CELLS;
}

static void sample(Lattice *lattice, const Stage *stage, const GArray *volumes,
                   const BnProfile *profile) {
    for (int first = 0; first < N_NODES; first += MAX_FLOORS) {
        BnVec3 centre = {(column_of(first) - 0.5) * CELL, (row_of(first) - 0.5) * CELL, 0};
        BnVec2 at = bn_xy(stage_to_world(stage, centre));
        FloorSample floor_samples[MAX_FLOORS];
        int count = floor_samples_at(volumes, profile, at, floor_samples);
        for (int i = 0; i < count; i++)
            lattice->nodes[first + i] = (Node){.floor_sample = floor_samples[i],
                                               .at = at,
                                               .usable = isfinite(floor_samples[i].cost)};
    }
}

/* Nothing in the ring is usable, so a usable node has cells all round it. */
static void join(Lattice *lattice, int index, double step) {
    Node *node = &lattice->nodes[index];
    for (int side = 0; side < 4; side++) {
        int cell = index / MAX_FLOORS + sides[side][0] + sides[side][1] * N_CELLS;
        node->next[side] = NOWHERE;
        for (int i = cell * MAX_FLOORS; i < (cell + 1) * MAX_FLOORS; i++)
            if (lattice->nodes[i].usable && fabs(lattice->nodes[i].floor_sample.floor -
                                                 node->floor_sample.floor) <= step + 0.01)
                node->next[side] = i;
    }
}

static double biased_cost(const Lattice *lattice, const Node *node, Bias bias) {
    double cost = node->floor_sample.cost;
    for (int side = 0; side < 4; side++) {
        int around = node->next[side];
        for (int turn = 0; turn < 2 && around != NOWHERE; turn++) {
            double other = lattice->nodes[around].floor_sample.cost;
            cost = bias == BIAS_PESSIMISTIC ? bn_max(cost, other) : bn_min(cost, other);
            around = lattice->nodes[around].next[(side + 1) % 4];
        }
    }
    return cost;
}

static bool covers(const BnProfile *body, int columns, int rows) {
    double radius = body->width / 2 / CELL;
    if (body->shape == BN_SHAPE_BOX) return MAX(abs(columns), abs(rows)) < radius;
    return columns * columns + rows * rows < radius * radius;
}

/* Flood-fills the nodes under the body. `seen` holds the last centre whose fill visited each node.
 */
static bool body_fits(const Lattice *lattice, int centre, const BnProfile *body, int *seen,
                      int *stack) {
    double floor = -INFINITY, ceiling = INFINITY;
    int count = 0, centre_column = column_of(centre), centre_row = row_of(centre);
    for (stack[count++] = centre; count > 0;) {
        int index = stack[--count];
        int columns = column_of(index) - centre_column, rows = row_of(index) - centre_row;
        const Node *node = &lattice->nodes[index];
        floor = bn_max(floor, node->floor_sample.floor);
        ceiling = bn_min(ceiling, node->floor_sample.ceiling);
        for (int side = 0; side < 4; side++) {
            int next = node->next[side];
            if (next != NOWHERE && seen[next] == centre) continue;
            if (!covers(body, columns + sides[side][0], rows + sides[side][1])) continue;
            if (next == NOWHERE) return false;
            seen[next] = centre;
            stack[count++] = next;
        }
    }
    return ceiling - floor >= bn_profile_min_height(body) - 0.01;
}

Lattice *lattice_new(const Stage *stage, const GArray *volumes, const BnProfile *profile,
                     Bias bias) {
    Lattice *lattice = g_new0(Lattice, 1);
    sample(lattice, stage, volumes, profile);
    for (int i = 0; i < N_NODES; i++)
        if (lattice->nodes[i].usable) join(lattice, i, profile->step);
    BnProfile body = *profile;
    body.width += 2 * radius_change[bias];
    g_autofree int *seen = g_new0(int, N_NODES);
    g_autofree int *stack = g_new(int, N_NODES);
    for (int i = 0; i < N_NODES; i++) {
        Node *node = &lattice->nodes[i];
        node->fits = node->usable && body_fits(lattice, i, &body, seen, stack);
        if (node->fits) node->cost = biased_cost(lattice, node, bias);
    }
    return lattice;
}

void lattice_free(Lattice *lattice) {
    g_free(lattice);
}

int lattice_random_node(const Lattice *lattice, GRand *random) {
    for (;;) {
        int node = g_rand_int_range(random, 0, N_NODES);
        if (lattice->nodes[node].fits) return node;
    }
}

BnVec3 lattice_point(const Lattice *lattice, int node) {
    return bn_with_z(lattice->nodes[node].at, lattice->nodes[node].floor_sample.floor);
}

/* Goes from cell to cell along a straight move. Returns where it ends, and what it costs. */
static int move(const Lattice *lattice, int from, int columns, int rows, double *cost) {
    const Node *passed[2 * LONGEST_MOVE + 1] = {&lattice->nodes[from]};
    int wide = abs(columns), tall = abs(rows), node = from, count = 1;
    for (int x = 0, y = 0; x + y < wide + tall; count++) {
        bool sideways = (2 * x + 1) * tall < (2 * y + 1) * wide;
        node = lattice->nodes[node].next[sideways ? (columns > 0 ? 0 : 2) : (rows > 0 ? 1 : 3)];
        if (node == NOWHERE || !lattice->nodes[node].fits) return NOWHERE;
        passed[count] = &lattice->nodes[node];
        x += sideways;
        y += !sideways;
    }
    BnVec2 way = bn_sub2(lattice->nodes[node].at, lattice->nodes[from].at);
    *cost = 0;
    for (int i = 0; i < count; i++) {
        double weight = (i == 0 || i == count - 1 ? 0.5 : 1) / (count - 1);
        double length = bn_length3(bn_with_z(way, bn_dot2(way, passed[i]->floor_sample.gradient)));
        *cost += weight * length * passed[i]->cost;
    }
    return node;
}

typedef struct Search {
    const Lattice *lattice;
    double *costs;
    GTree *open; /* pointers into `costs`, cheapest first */
} Search;

static int cheaper(const void *a, const void *b) {
    const double *first = a, *second = b;
    if (*first != *second) return *first < *second ? -1 : 1;
    return (first > second) - (first < second);
}

static void relax(const Search *search, int node, double cost) {
    if (cost >= search->costs[node] - 1e-9) return;
    g_tree_remove(search->open, &search->costs[node]);
    search->costs[node] = cost;
    g_tree_insert(search->open, &search->costs[node], NULL);
}

static bool repeats_a_shorter_move(int columns, int rows) {
    return (columns % 2 == 0 && rows % 2 == 0) || (columns % 3 == 0 && rows % 3 == 0);
}

static void expand(const Search *search, int from) {
    for (int columns = -LONGEST_MOVE; columns <= LONGEST_MOVE; columns++)
        for (int rows = -LONGEST_MOVE; rows <= LONGEST_MOVE; rows++) {
            if (repeats_a_shorter_move(columns, rows)) continue;
            double cost = 0;
            int to = move(search->lattice, from, columns, rows, &cost);
            if (to != NOWHERE) relax(search, to, search->costs[from] + cost);
        }
}

double *lattice_costs_from(const Lattice *lattice, int start) {
    g_autoptr(GTree) open = g_tree_new(cheaper);
    Search search = {lattice, g_new(double, N_NODES), open};
    for (int i = 0; i < N_NODES; i++) search.costs[i] = INFINITY;
    for (relax(&search, start, 0); g_tree_nnodes(open) > 0;) {
        double *cheapest = g_tree_node_key(g_tree_node_first(open));
        g_tree_remove(open, cheapest);
        expand(&search, (int)(cheapest - search.costs));
    }
    return search.costs;
}
