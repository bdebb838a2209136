/* A link is closed if its device is off, or if the body meets a closed door on it. An end that a
 * closed door displaces is put on the navmesh again, where the link's kind allows that. */
#include "route/switching/switched_links.h"

#include "route/mesh/closed_doors.h"
#include "route/query/locate.h"

typedef struct Switching {
    BnNavmesh *navmesh;
    const BnSwitches *switches;
    BnIndex doors; /* bounds the centres on which each closed door can bear */
    BnArena *arena, *scratch;
} Switching;

static BnIndex index_closed_doors(const BnNavmesh *navmesh, BnArena *scratch) {
    const BnFixtureVolumes *volumes = &navmesh->volumes;
    BN_LIST(BnRect) rects = {0};
    for (int i = 0; navmesh->closed_doors.count && i < volumes->index.count; i++)
        if (volumes->at[i].role != BN_ROLE_ROOM &&
            bn_door_is_closed(navmesh, volumes->at[i].fixture))
            BN_PUSH(scratch, rects,
                    bn_rect_grown(volumes->index.levels[0][i], navmesh->agent->body.radius));
    return bn_index_build(rects.at, rects.count, scratch);
}

static bool is_off(const Switching *switching, uint64_t fixture) {
    BnSwitch state = fixture ? bn_switch_of(switching->switches, fixture) : (BnSwitch){0};
    return state.is_off || state.is_closed;
}

/* The body may rest on what is less than `climb` over its feet. */
static bool meets_door(const Switching *switching, BnVec3 from, BnVec3 to, double climb) {
    const BnAgentSpace *agent = switching->navmesh->agent;
    BnTrace trace = {from, to, &agent->body, {climb, agent->min_height}};
    return bn_meets_closed_door(switching->navmesh, &trace, switching->scratch);
}

static bool is_obstructed(const Switching *switching, const BnLink *link) {
    if (link->kind == BN_LINK_TELEPORT || link->kind == BN_LINK_CUSTOM) return false;
    double climb = switching->navmesh->agent->max_climb;
    /* A sweep has raised the crest of any other link over what the body could step on. */
    bool is_carried = link->kind == BN_LINK_LIFT || link->kind == BN_LINK_PUSH;
    BnVec3 corners[4];
    bn_link_corners(link->from, link->to, link->crest, corners);
    return meets_door(switching, corners[1], corners[2], is_carried ? climb : 0) ||
           meets_door(switching, corners[0], corners[1], climb) ||
           meets_door(switching, corners[2], corners[3], climb);
}

/* A swimmer's polygon is lower under a closed door, and then no longer has the end on it. */
static bool is_displaced(const BnNavmesh *navmesh, BnBlockRef ref, BnVec3 at) {
    const BnNavPolygon *polygon = bn_navmesh_at(navmesh, ref);
    BnField before = navmesh->blocks[ref.slot].mesh->polygons[ref.index].height;
    return polygon->is_closed ||
           bn_field_at(polygon->height, bn_xy(at)) != bn_field_at(before, bn_xy(at));
}

/* Lands a displaced end again. Unless it `may_move`, it can only change its polygon. False if it
 * has none. */
static bool land(const Switching *switching, BnBlockRef *ref, BnVec3 *at, bool may_move) {
    const BnNavmesh *navmesh = switching->navmesh;
    if (!is_displaced(navmesh, *ref, *at)) return true;
    if (!may_move && bn_navmesh_at(navmesh, *ref)->is_closed &&
        bn_navmesh_at(navmesh, *ref)->water != BN_SWIM)
        return false;
    BnTrace line = {*at, *at, NULL, {BN_JUST_ABOVE, navmesh->agent->min_height}};
    if (bn_meets_closed_door(navmesh, &line, switching->scratch)) return false;
    BnLocation location = bn_landing_location(navmesh, *at, switching->scratch);
    if (location.polygon < 0 ||
        (!may_move && !bn_within2(bn_xy(location.at), bn_xy(*at), BN_TOL_LIMIT)))
        return false;
    *ref = bn_navmesh_ref(navmesh, location.polygon);
    *at = location.at;
    return true;
}

/* A link stays among those of the block that it starts in. */
static bool land_ends(const Switching *switching, BnOffMeshLink *own) {
    BnLink *link = &own->link;
    BnOffMeshLink before = *own;
    bool is_custom = link->kind == BN_LINK_CUSTOM, teleports = link->kind == BN_LINK_TELEPORT;
    if (!land(switching, &own->from, &link->from, is_custom) ||
        own->from.slot != before.from.slot ||
        !land(switching, &own->to, &link->to, is_custom || teleports)) {
        *own = before;
        return false;
    }
    link->crest = bn_max(link->crest, bn_max(link->from.z, link->to.z));
    if (!teleports) own->length = bn_length3(bn_sub3(link->to, link->from));
    return true;
}

/* Sets `switched` and returns true, unless the link stays as it is. */
static bool switch_link(const Switching *switching, const BnOffMeshLink *plain,
                        BnOffMeshLink *switched) {
    const BnLink *link = &plain->link;
    bool is_closed = is_off(switching, link->fixture);
    if (!is_closed && !bn_index_meets(&switching->doors, bn_segment_rect((BnSegment){
                                                             bn_xy(link->from), bn_xy(link->to)})))
        return false;
    *switched = *plain;
    switched->is_closed =
        is_closed || !land_ends(switching, switched) || is_obstructed(switching, &switched->link);
    return switched->is_closed || !bn_refs_equal(switched->from, plain->from) ||
           !bn_refs_equal(switched->to, plain->to) || switched->link.from.z != link->from.z ||
           switched->link.to.z != link->to.z;
}

/* A counting sort by the polygons that the links start on. */
static void sort_links(BnNavBlock *block, int count, BnArena *arena) {
    const BnOffMeshLink *unsorted = block->links;
    BnOffMeshLink *links = BN_NEW(arena, BnOffMeshLink, count);
    int n_polygons = block->mesh->index.count, *first = BN_NEW0(arena, int, n_polygons + 1);
    for (int i = 0; i < count; i++) first[unsorted[i].from.index]++;
    for (int i = 0; i < n_polygons; i++) first[i + 1] += first[i];
    for (int i = count - 1; i >= 0; i--) links[--first[unsorted[i].from.index]] = unsorted[i];
    block->links = links;
    block->first_link = first;
}

static bool switch_block(const Switching *switching, BnNavBlock *block) {
    BnOffMeshLink *links = NULL, switched;
    int count = block->first_link[block->mesh->index.count];
    bool is_sorted = true;
    for (int i = 0; i < count; i++) {
        if (!switch_link(switching, &block->links[i], &switched)) continue;
        if (!links) block->links = links = BN_COPY(switching->arena, block->links, count);
        is_sorted &= switched.from.index == links[i].from.index;
        switching->navmesh->has_new_links |= !bn_refs_equal(switched.from, links[i].from) ||
                                             !bn_refs_equal(switched.to, links[i].to);
        links[i] = switched;
    }
    if (!is_sorted) sort_links(block, count, switching->arena);
    return links != NULL;
}

bool bn_switch_links(BnNavmesh *navmesh, const BnSwitches *switches, BnArena *arena,
                     BnArena *scratch) {
    if (!navmesh->counts.links) return false;
    const BnBlockSlots *slots = &navmesh->agent->slots;
    Switching switching = {navmesh, switches, index_closed_doors(navmesh, scratch), arena, scratch};
    bool differs = false;
    for (int i = 0; i < slots->space->n_blocks; i++) {
        BnNavBlock *block = &navmesh->blocks[slots->of_block[i]];
        if (block->first_link) differs |= switch_block(&switching, block);
    }
    return differs;
}
