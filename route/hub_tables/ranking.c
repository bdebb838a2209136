/* Ranks nodes greedily, by how many paths they cover in a sample of shortest-path trees. */
#include "route/hub_tables/ranking.h"

enum { N_TREES = 64 };

/* A node in a tree of cheapest ways. */
typedef struct Twig {
    int parent, child, sibling; /* or -1 */
    int n_ways;                 /* that pass it, and no node that has been ranked */
} Twig;

typedef struct Forest {
    Twig *trees[N_TREES];
    int *n_ways; /* for each node, in all trees */
    int *stack;  /* room for every node */
} Forest;

static Twig *grow_tree(Forest *forest, const BnGraph *graph, BnExpansion *expansion, int root) {
    Twig *tree = BN_NEW(expansion->arena, Twig, graph->n_nodes);
    for (int i = 0; i < graph->n_nodes; i++) tree[i] = (Twig){-1, -1, -1, 0};
    int count = 0;
    bn_expansion_start(expansion, root);
    for (int node; (node = bn_expansion_next(expansion)) >= 0;
         bn_expansion_spread(expansion, graph, node))
        forest->stack[count++] = node;
    while (count) {
        int node = forest->stack[--count], parent = expansion->parents[node];
        forest->n_ways[node] += ++tree[node].n_ways;
        if (parent < 0) continue;
        tree[node].parent = parent;
        tree[node].sibling = tree[parent].child;
        tree[parent].child = node;
        tree[parent].n_ways += tree[node].n_ways;
    }
    return tree;
}

static void cut_off(Forest *forest, Twig *tree, int node) {
    int n_ways = tree[node].n_ways, count = 0;
    if (!n_ways) return;
    for (int i = tree[node].parent; i >= 0; i = tree[i].parent) {
        tree[i].n_ways -= n_ways;
        forest->n_ways[i] -= n_ways;
    }
    for (forest->stack[count++] = node; count;) {
        int cut = forest->stack[--count];
        forest->n_ways[cut] -= tree[cut].n_ways;
        tree[cut].n_ways = 0;
        for (int i = tree[cut].child; i >= 0; i = tree[i].sibling)
            if (tree[i].n_ways) forest->stack[count++] = i;
    }
}

/* From 0 to 1, and far apart for neighbours: a chain that is ranked in order gets long labels. */
static double scattered(int number) {
    return (uint32_t)((uint32_t)number * 2654435769U) / 0x1p32;
}

static float key_for(const Forest *forest, int node) {
    return (float)(1 / (1 + forest->n_ways[node] + scattered(node)));
}

int *bn_rank_nodes(const BnGraph *graph, BnCancelToken cancel, BnArena *scratch) {
    int n_nodes = graph->n_nodes, *order = BN_NEW(scratch, int, n_nodes);
    if (!n_nodes) return order;
    BnArenaMark mark = bn_arena_mark(scratch);
    Forest forest = {.n_ways = BN_NEW0(scratch, int, n_nodes),
                     .stack = BN_NEW(scratch, int, n_nodes)};
    BnExpansion expansion = bn_expansion_new(n_nodes, scratch);
    for (int i = 0; i < N_TREES; i++)
        forest.trees[i] = grow_tree(&forest, graph, &expansion, (int)(scattered(i) * n_nodes));
    BnHeap queue = {0};
    for (int i = 0; i < n_nodes; i++) bn_heap_push(&queue, key_for(&forest, i), i, scratch);
    for (int count = 0; queue.count;) {
        double waiting = queue.at->key;
        int node = bn_heap_pop(&queue).item;
        if (waiting != key_for(&forest, node)) {
            bn_heap_push(&queue, key_for(&forest, node), node, scratch);
            continue;
        }
        bn_unwind_if_cancelled(cancel);
        order[count++] = node;
        for (int i = 0; i < N_TREES; i++) cut_off(&forest, forest.trees[i], node);
    }
    bn_arena_rewind(scratch, mark);
    return order;
}
