#include "route/guide.h"

#include "geom/heap.h"

static void offer(BnGuidepost *guide, int lane, BnGuidepost post, BnHeap *queue, BnArena *arena) {
    if (post.cost >= guide[lane].cost) return;
    guide[lane] = post;
    bn_heap_push(queue, post.cost, lane, arena);
}

const BnGuidepost *bn_guide_to(const BnMesh *mesh, BnSpot goal, BnArena *arena) {
    BnGuidepost *guide = BN_NEW(arena, BnGuidepost, mesh->lanes.count);
    for (int i = 0; i < mesh->lanes.count; i++) guide[i].cost = INFINITY;
    BnHeap queue = {0};
    offer(guide, goal.lane, (BnGuidepost){bn_xy(goal.at), 0}, &queue, arena);
    while (queue.count) {
        BnHeapEntry next = bn_heap_pop(&queue);
        BnGuidepost own = guide[next.item];
        if (next.key > own.cost) continue;
        const BnLane *lane = bn_mesh_lane(mesh, next.item);
        for (int i = mesh->quilt.first_door[next.item]; i < mesh->quilt.first_door[next.item + 1];
             i++) {
            const BnDoor *door = &mesh->quilt.doors.at[i];
            BnVec2 at = bn_segment_nearest(door->segment, own.at);
            offer(guide, door->to, (BnGuidepost){at, own.cost + bn_lane_cost(lane, at, own.at)},
                  &queue, arena);
        }
        for (int i = mesh->first_hop_in[next.item]; i < mesh->first_hop_in[next.item + 1]; i++) {
            const BnHop *hop = &mesh->hops.at[mesh->hops_in[i]];
            double cost = own.cost + hop->cost + bn_lane_cost(lane, bn_xy(hop->link.to), own.at);
            offer(guide, hop->from, (BnGuidepost){bn_xy(hop->link.from), cost}, &queue, arena);
        }
    }
    return guide;
}
