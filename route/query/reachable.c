/* Breadth-first searches over the graph of islands. */
#include "route/query/reachable.h"

int bn_mark_islands_from(const BnIslands *islands, int start, bool *marks, int *queue) {
    if (marks[start]) return 0;
    int count = 0;
    marks[queue[count++] = start] = true;
    for (int i = 0; i < count; i++)
        for (int k = islands->first_next[queue[i]]; k < islands->first_next[queue[i] + 1]; k++)
            if (!marks[islands->next[k]]) marks[queue[count++] = islands->next[k]] = true;
    return count;
}

bool *bn_reached_islands(const BnNavmesh *navmesh, int polygon, BnArena *arena) {
    const BnIslands *islands = &navmesh->islands;
    bool *reached = BN_NEW0(arena, bool, islands->count);
    if (polygon >= 0)
        bn_mark_islands_from(islands, bn_navmesh_island(navmesh, polygon), reached,
                             BN_NEW(arena, int, islands->count));
    return reached;
}

BnIslands bn_islands_reversed(const BnIslands *islands, BnArena *arena) {
    int count = islands->count, n_arcs = islands->first_next[count];
    int *first = BN_NEW0(arena, int, count + 1), *next = BN_NEW(arena, int, n_arcs);
    for (int k = 0; k < n_arcs; k++) first[islands->next[k]]++;
    for (int i = 0; i < count; i++) first[i + 1] += first[i];
    for (int i = count - 1; i >= 0; i--)
        for (int k = islands->first_next[i]; k < islands->first_next[i + 1]; k++)
            next[--first[islands->next[k]]] = i;
    BnIslands reversed = *islands;
    reversed.closure = NULL;
    reversed.next = next;
    reversed.first_next = first;
    return reversed;
}
