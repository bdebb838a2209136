/* A link is closed if its device is off, or if the body meets a closed door on it. Teleports,
 * pushes and custom links that a switch is near are found again, since a door can move their ends
 * and turn a flight aside. Only the blocks and entities whose search looked at a door are visited.
 */
#include "route/switching/switched_links.h"

#include "route/links/block_jumps.h"
#include "route/links/entity_results.h"
#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"
#include "route/switching/new_ledges.h"

/* Each box bounds the feet of a body that something can bear on. */
typedef struct BoxSet {
    BN_LIST(BnRect) rects;
    BN_LIST(BnRange) heights;
    BnIndex index;
} BoxSet;

typedef struct Switching {
    BnNavmesh *navmesh;
    const BnPlainLinks *plain;
    const BnSwitches *switches;
    BoxSet doors;       /* the closed ones */
    BnEntityLinks left; /* the triggers that are not off, and the hatches */
    BoxSet off;         /* the zones of those that are */
    BN_LIST(BnOffMeshLink) added;
    bool has_closed;
    BnArena *arena, *scratch;
} Switching;

static void add_box(BoxSet *set, const BnAgentSpace *agent, BnRect rect, BnRange heights,
                    BnArena *scratch) {
    BN_PUSH(scratch, set->rects, bn_rect_grown(rect, agent->body.radius));
    heights.low -= agent->profile.height;
    BN_PUSH(scratch, set->heights, bn_range_grown(heights, agent->profile.step));
}

static bool meets_any(const BoxSet *set, const BnBox *boxes, int count) {
    for (const BnBox *box = boxes; set->index.count && box < boxes + count; box++)
        BN_INDEX_EACH (i, &set->index, bn_box_rect(*box))
            if (set->heights.at[i].low <= box->high.z && set->heights.at[i].high >= box->low.z)
                return true;
    return false;
}

static BoxSet boxes_of_doors(const BnNavmesh *navmesh, BnArena *scratch) {
    const BnFixtureVolumes *volumes = &navmesh->closed_volumes;
    BoxSet doors = {0};
    for (int i = 0; i < volumes->index.count; i++) {
        BnBox box = volumes->at[i].bounds;

        add_box(&doors, navmesh->agent, bn_box_rect(box), (BnRange){box.low.z, box.high.z},
                scratch);
    }
    doors.index = bn_index_build(doors.rects.at, doors.rects.count, scratch);
    return doors;
}

static bool is_same_point(BnVec3 a, BnVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool links_equal(const BnOffMeshLink *a, const BnOffMeshLink *b) {
    return bn_refs_equal(a->from, b->from) && bn_refs_equal(a->to, b->to) &&
           a->link.kind == b->link.kind && a->link.fixture == b->link.fixture &&
           is_same_point(a->link.from, b->link.from) && is_same_point(a->link.to, b->link.to) &&
           a->link.crest == b->link.crest && is_same_point(a->link.via, b->link.via);
}

/* Closes the copy of a found link that its block has. */
static void close_link(Switching *switching, const BnOffMeshLink *found) {
    int slot = found->from.slot;
    BnNavBlock *block = &switching->navmesh->blocks[slot];
    if (block->links == switching->plain->results->navmesh->blocks[slot].links)
        block->links = BN_COPY(switching->arena, block->links, bn_count_block_links(block));
    BnOffMeshLinks links = bn_navmesh_links(switching->navmesh, found->from);
    while (links.at < links.end && (links.at->is_closed || !links_equal(links.at, found)))
        links.at++;
    if (links.at < links.end) switching->has_closed = ((BnOffMeshLink *)links.at)->is_closed = true;
}

static bool is_obstructed(const Switching *switching, const BnLink *link) {
    /* A sweep has raised the crest of any other link over what the body could step on. */
    double climb = link->kind == BN_LINK_LIFT ? switching->navmesh->agent->max_climb : 0;
    BnLink legs[2];
    for (int i = bn_link_legs(link, legs); i--;)
        if (bn_jump_meets_closed_door(switching->navmesh, legs[i].from, legs[i].to, legs[i].crest,
                                      climb, switching->scratch))
            return true;
    return false;
}

static void add_if_free(Switching *switching, const BnOffMeshLink *link) {
    if (bn_link_is_open(switching->navmesh, link) && !is_obstructed(switching, &link->link))
        BN_PUSH(switching->scratch, switching->added, *link);
}

/* A swimmer's polygon that is closed, or kept under a door, no longer has the water's surface. */
static bool is_displaced(const BnNavmesh *navmesh, BnBlockRef ref, BnVec3 at) {
    const BnNavPolygon *polygon = bn_navmesh_at(navmesh, ref);
    BnField before = navmesh->blocks[ref.slot].mesh->polygons[ref.index].height;
    return polygon->water == BN_SWIM &&
           (polygon->is_closed ||
            bn_field_at(polygon->height, bn_xy(at)) != bn_field_at(before, bn_xy(at)));
}

/* Gives an end of a link the polygon that now has it, which is that of a door's top. False if there
 * is none. */
static bool find_polygon(const Switching *switching, BnBlockRef *ref, BnVec3 *at) {
    const BnNavmesh *navmesh = switching->navmesh;
    if (!is_displaced(navmesh, *ref, *at)) return true;
    BnLocation location = bn_landing_location(navmesh, *at, switching->scratch);
    if (location.polygon < 0 || !bn_within2(bn_xy(location.at), bn_xy(*at), BN_TOL_LIMIT) ||
        !bn_at_most(location.at.z, at->z))
        return false;
    *ref = bn_navmesh_ref(navmesh, location.polygon);
    at->z = location.at.z;
    return true;
}

/* A platform that has gone may stay in the stead of a floor that is up to a step lower. */
static bool starts_too_high(const Switching *switching, const BnOffMeshLink *own) {
    const BnNavmesh *navmesh = switching->navmesh;
    const BnProfile *profile = &navmesh->agent->profile;
    BnLocation start = {bn_navmesh_index(navmesh, own->from), own->link.from};
    return own->link.kind == BN_LINK_JUMP &&
           !bn_at_most(own->link.to.z - start.at.z + profile->step, bn_profile_max_jump(profile)) &&
           bn_ground_is_gone(navmesh, bn_navmesh_cell_location(navmesh, start), switching->scratch);
}

/* For a link on which the body goes up, across and down. */
static void switch_move(Switching *switching, const BnOffMeshLink *found) {
    const BnNavmesh *navmesh = switching->navmesh;
    const BnLink *link = &found->link;
    if (!bn_index_meets(&switching->doors.index, bn_link_rect(link))) return;
    if (is_displaced(navmesh, found->from, link->from) ||
        is_displaced(navmesh, found->to, link->to)) {
        BnOffMeshLink moved = *found;
        close_link(switching, found);
        if (find_polygon(switching, &moved.from, &moved.link.from) &&
            find_polygon(switching, &moved.to, &moved.link.to))
            add_if_free(switching, &moved);
    } else if (bn_link_is_open(navmesh, found) &&
               (is_obstructed(switching, link) || starts_too_high(switching, found))) {
        close_link(switching, found);
    }
}

static void switch_jumps(Switching *switching) {
    const BnBlockSlots *slots = &switching->navmesh->agent->slots;
    const BnLinkResults *results = switching->plain->results;
    if (!switching->doors.index.count || !results->jumps.count) return;
    for (int i = 0; i < slots->space->n_blocks; i++) {
        const BnBlockJumps *jumps = results->jumps.at[slots->of_block[i]];
        if (!jumps->links.count || !bn_index_meets(&switching->doors.index, jumps->looked))
            continue;
        for (int k = 0; k < jumps->links.count; k++) switch_move(switching, &jumps->links.at[k]);
    }
    BnLinkFinder finder = {switching->navmesh, .arena = switching->arena, switching->scratch};
    bn_add_new_ledges(&finder, &results->edges);
    for (int i = 0; i < finder.links.count; i++) add_if_free(switching, &finder.links.at[i]);
}

static bool is_off(const Switching *switching, const BnEntityLink *entity) {
    BnSwitch state = bn_switch_of(switching->switches, entity->fixture);
    return state.is_off || state.is_closed;
}

static void list_triggers(Switching *switching) {
    const BnPlainLinks *plain = switching->plain;
    BnArena *scratch = switching->scratch;
    BN_LIST(const BnEntityLink *) left = {0};
    BN_LIST(BnRect) rects = {0};
    BoxSet *off = &switching->off;
    for (const BnEntityLink *own = plain->entity_links;
         own < plain->entity_links + plain->n_entity_links; own++) {
        if ((own->kind != BN_LINK_TELEPORT && own->kind != BN_LINK_PUSH &&
             own->kind != BN_LINK_DROP) ||
            !bn_entity_link_takes(own, &switching->navmesh->agent->profile))
            continue;
        BnRect rect = bn_polygon_rect(own->zone.outline);
        if (is_off(switching, own)) {
            add_box(off, switching->navmesh->agent, rect, own->zone.heights, scratch);
            continue;
        }
        BN_PUSH(scratch, rects, rect);
        BN_PUSH(scratch, left, own);
    }
    switching->left = (BnEntityLinks){left.at, bn_index_build(rects.at, rects.count, scratch)};
    off->index = bn_index_build(off->rects.at, off->rects.count, scratch);
}

static bool has_link(const BnOffMeshLink *links, int count, const BnOffMeshLink *link) {
    for (int i = 0; i < count; i++)
        if (links_equal(&links[i], link)) return true;
    return false;
}

static void find_again(Switching *switching, const BnEntityLink *entity, BnFoundLinks before) {
    BnLinkFinder finder = {switching->navmesh, .arena = switching->scratch, switching->scratch};
    bn_add_entity_links(&finder, entity, &switching->left);
    for (int i = 0; i < before.count; i++)
        if (!has_link(finder.links.at, finder.links.count, &before.at[i]))
            close_link(switching, &before.at[i]);
    for (int i = 0; i < finder.links.count; i++)
        if (!has_link(before.at, before.count, &finder.links.at[i]))
            BN_PUSH(switching->scratch, switching->added, finder.links.at[i]);
}

/* A flight can go a long way, and pass over and under much that does not bear on it. */
static bool is_near_a_switch(const Switching *switching, const BnEntityLink *entity,
                             const BnEntityResult *result) {
    const BnIndex *doors = &switching->doors.index;
    if (bn_index_meets(doors, result->arrival)) return true;
    if (entity->kind != BN_LINK_PUSH) return bn_index_meets(doors, result->looked);
    return meets_any(&switching->doors, result->visited, result->n_visited) ||
           meets_any(&switching->off, result->visited, result->n_visited);
}

static void switch_entity(Switching *switching, const BnEntityLink *entity,
                          const BnEntityResult *result) {
    BnFoundLinks links = result->links;
    if (is_off(switching, entity)) {
        for (int i = 0; i < links.count; i++) close_link(switching, &links.at[i]);
    } else if (entity->kind == BN_LINK_LIFT || entity->kind == BN_LINK_LADDER ||
               entity->kind == BN_LINK_DROP) {
        for (int i = 0; i < links.count; i++) switch_move(switching, &links.at[i]);
    } else if (is_near_a_switch(switching, entity, result)) {
        find_again(switching, entity, links);
    }
}

/* There is a result for each entity that the agent uses, in their order. */
static void switch_entities(Switching *switching) {
    const BnPlainLinks *plain = switching->plain;
    if (!plain->results->entities.count) return;
    list_triggers(switching);
    for (int i = 0, next = 0; i < plain->n_entity_links; i++)
        if (bn_entity_link_takes(&plain->entity_links[i], &switching->navmesh->agent->profile))
            switch_entity(switching, &plain->entity_links[i], plain->results->entities.at[next++]);
}

/* Gives a block the added links that start in it, after its own on each polygon. */
static void add_to_block(const Switching *switching, int slot) {
    static const BnLinkSummary unknown = {.has_teleports = true};
    BnNavBlock *block = &switching->navmesh->blocks[slot];
    BN_LIST(const BnOffMeshLink *) all = {0};
    for (int i = 0; i < bn_count_block_links(block); i++)
        BN_PUSH(switching->scratch, all, &block->links[i]);
    for (int i = 0; i < switching->added.count; i++)
        if (switching->added.at[i].from.slot == slot)
            BN_PUSH(switching->scratch, all, &switching->added.at[i]);
    int *first = BN_NEW0(switching->arena, int, block->mesh->index.count + 1);
    BnOffMeshLink *links = BN_NEW(switching->arena, BnOffMeshLink, all.count);
    bn_sort_links(all.at, all.count, block->mesh->index.count, links, first);
    block->links = links;
    block->first_link = first;
    block->link_summary = &unknown;
}

bool bn_switch_links(BnNavmesh *navmesh, const BnPlainLinks *plain, const BnSwitches *switches,
                     BnArena *arena, BnArena *scratch) {
    if (!plain->results->navmesh) return false;
    Switching switching = {navmesh,        plain,  switches, boxes_of_doors(navmesh, scratch),
                           .arena = arena, scratch};
    switch_jumps(&switching);
    switch_entities(&switching);
    BnIntMap slots = {0};
    for (int i = 0; i < switching.added.count; i++)
        bn_int_map_number(&slots, (uint64_t)switching.added.at[i].from.slot, scratch);
    for (int i = 0; i < slots.count; i++) add_to_block(&switching, (int)slots.entries[i].key);
    navmesh->has_new_links = slots.count;
    return switching.has_closed || slots.count;
}
