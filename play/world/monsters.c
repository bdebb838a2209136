/* A walker gets a navmesh of its own. One that flies or swims needs no ground, so it is flooded
 * through the cells instead, by the portals at which its box has room. */
#include "play/world/monsters.h"

#include "base/hash.h"
#include "measure/portals/locate.h"

/* u between the places on a portal at which the box is tried. */
#define PORTAL_STEP 6.0

/* A class that has no profile walks as Quake's monsters do. */
#define USUAL_STEP 18.0
#define USUAL_SLOPE 45.57

struct BnMonsters {
    BnWorlds *worlds;
    const BnAgents *agents;
    BnIntMap keys; /* to an index into `roamings` */
    BN_LIST(BnRoaming *) roamings;
};

BnMonsters *bn_monsters_new(BnWorlds *worlds) {
    BnPlayContext *context = worlds->context;
    BnMonsters *monsters = BN_NEW0(&context->arena, BnMonsters, 1);
    monsters->worlds = worlds;
    monsters->agents =
        bn_keep(context, bn_agents_load(&(BnSettings){0}, context->input.game, &context->error),
                (GDestroyNotify)bn_agents_unref);
    return monsters;
}

BnLocomotion bn_locomotion_of(const BnPlayContext *context, const BnEntity *monster) {
    bool floats = bn_game_part(context->input.game, monster) == BN_PART_FLOATING_MONSTER;
    return (BnLocomotion)bn_trait_choice(context, BN_TRAIT_LOCOMOTION, monster,
                                         floats ? BN_FLIES : BN_WALKS);
}

static BnProfile profile_of(const BnMonsters *monsters, const BnEntity *monster, BnBox box) {
    const char *name = bn_logic_rule(monsters->worlds->context->rules, BN_TRAIT_PROFILE, monster);
    const BnAgent *agent = name ? bn_agents_find(monsters->agents, name, NULL) : NULL;
    BnProfile profile = agent ? agent->profile : BN_PROFILE_DEFAULT;
    if (!agent) {
        profile.width = bn_max(bn_min(box.high.x - box.low.x, box.high.y - box.low.y), 1);
        profile.height = bn_max(box.high.z - box.low.z, 1);
        profile.shape = BN_SHAPE_BOX;
        profile.max_slope = USUAL_SLOPE;
        profile.step = USUAL_STEP;
        profile.wade_share = 1000;
        profile.links = BN_USES_TELEPORT;
        profile.passes_clip = BN_CLIP_PLAYER | BN_CLIP_BOT;
    }
    profile.passes_clip |= BN_CLIP_REMOVABLE;
    profile.counts_as = BN_COUNTS_AS_MONSTER;
    profile.survives = BN_LIQUID_LAVA;
    profile.quick_routes = true; /* its navmesh is made sooner */
    return profile;
}

BnPoints bn_teleports_of(const BnWorlds *worlds, const BnMonster *monster) {
    BnPoints points = {0};
    BnBox box = bn_box_grown(monster->box, 1);
    for (const BnPiece *piece = worlds->pieces.at; piece < worlds->pieces.at + worlds->pieces.count;
         piece++) {
        if (!bn_boxes_meet(box, piece->swept) ||
            bn_stance_of(piece, monster->level, monster->state) != BN_STANCE_USUAL)
            continue;
        BnSceneContents scene = bn_scene_contents(piece->scenes[BN_STANCE_USUAL]);
        if (scene.n_devices && scene.devices->kind == BN_LINK_TELEPORT &&
            !(scene.devices->barred & BN_USER_MONSTER))
            BN_PUSH(&worlds->context->arena, points, scene.devices->to);
    }
    return points;
}

/* False, and a new one, if it is not known yet. */
static bool find_roaming(BnMonsters *monsters, const uint64_t key[3], BnRoaming **roaming) {
    BnArena *arena = &monsters->worlds->context->arena;
    int index = bn_int_map_number(&monsters->keys, bn_checksum(key, 3 * sizeof *key), arena);
    bool is_known = index < monsters->roamings.count;
    if (!is_known) BN_PUSH(arena, monsters->roamings, BN_NEW0(arena, BnRoaming, 1));
    *roaming = monsters->roamings.at[index];
    return is_known;
}

static void add_arrival(BnRoaming *roaming, BnVec3 at, BnArena *arena) {
    for (int i = 0; i < roaming->arrivals.count; i++)
        if (bn_length3(bn_sub3(roaming->arrivals.at[i], at)) < 1) return;
    BN_PUSH(arena, roaming->arrivals, at);
}

static void list_walked(const BnView *view, const BnComponent *component, BnRoaming *roaming) {
    const BnNavmesh *navmesh = view->navmesh;
    BnArena *arena = &view->worlds->context->arena;
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        if (!component->leads_to[bn_navmesh_island(navmesh, i)]) continue;
        BnVec2 centre = bn_polygon_centre(bn_navmesh_polygon(navmesh, i)->shape);
        BN_PUSH(arena, roaming->places, bn_navmesh_location(navmesh, i, centre).at);
        BnOffMeshLinks links = bn_navmesh_links(navmesh, bn_navmesh_ref(navmesh, i));
        for (const BnOffMeshLink *own = links.at; own < links.end; own++)
            if (own->link.kind == BN_LINK_TELEPORT || own->link.kind == BN_LINK_PUSH)
                add_arrival(roaming, own->link.to, arena);
    }
}

/* Where a body that stands on a mover is left when that has gone from under it. Its polygon is -1
 * if it stands on none that moves. */
static BnLocation land_below_mover(const BnView *view, BnLocation on) {
    const BnWorlds *worlds = view->worlds;
    for (int i = 0; on.polygon >= 0 && i < worlds->pieces.count; i++)
        if (worlds->pieces.at[i].is_mover && view->stances[i] == BN_STANCE_USUAL &&
            bn_boxes_meet(bn_box_grown((BnBox){on.at, on.at}, 1), worlds->pieces.at[i].swept))
            return bn_view_land(view, bn_add3(on.at, (BnVec3){0, 0, -view->profile.height}));
    return (BnLocation){.polygon = -1};
}

/* One that stands in a teleporter goes through it, even if it has no room to walk. */
static const BnRoaming *walk(BnMonsters *monsters, BnView *own, const BnMonster *monster) {
    BnPoints starts = bn_teleports_of(own->worlds, monster);
    BnLocation start = bn_view_land(own, starts.count ? starts.at[0] : bn_box_feet(monster->box));
    const BnComponent *component = start.polygon < 0 ? NULL : bn_component_at(own, start);
    BnLocation below = land_below_mover(own, start);
    BnRoaming *roaming;
    uint64_t arrival = starts.count ? bn_checksum(starts.at, sizeof *starts.at) : 0;
    arrival += (uint64_t)(below.polygon + 1);
    if (find_roaming(monsters, (uint64_t[]){(uintptr_t)own, (uintptr_t)component, arrival},
                     &roaming))
        return roaming;
    if (starts.count) add_arrival(roaming, starts.at[0], &own->worlds->context->arena);
    if (component) list_walked(own, component, roaming);
    if (below.polygon >= 0 && !bn_is_ahead(own, component, below))
        list_walked(own, bn_component_at(own, below), roaming);
    return roaming;
}

typedef struct Flood {
    const BnView *view;
    BnMonster monster;
    BnAgentSpace agent; /* only what a sweep needs */
    BnBox box;          /* round its feet */
    bool swims;
    BnIntMap cells;
    BnRoaming *roaming;
    BnArena *arena, *scratch;
} Flood;

static void enter(Flood *flood, int cell, BnVec3 feet) {
    if (cell < 0 || bn_int_map_number(&flood->cells, (uint64_t)cell, flood->scratch) <
                        flood->roaming->places.count)
        return;
    BN_PUSH(flood->arena, flood->roaming->places, feet);
}

static void enter_at(Flood *flood, BnVec3 feet) {
    enter(flood, bn_space_locate(flood->agent.space, bn_add3(feet, bn_box_centre(flood->box))),
          feet);
}

/* The heights of its feet between which it may be at a point of a cell. */
static BnRange heights_in(const Flood *flood, const BnCell *cell, BnVec2 at) {
    double highest = bn_field_at(cell->ceiling, at) - flood->box.high.z;
    if (flood->swims)
        highest = bn_min(highest, bn_field_at(cell->water, at) - flood->box.high.z / 2);
    return (BnRange){bn_field_at(cell->floor, at), highest + BN_TOL_LIMIT};
}

static void try_portal(Flood *flood, int from, const BnPortal *portal, double near_z) {
    const BnSpace *space = flood->agent.space;
    int to = bn_space_beyond(space, from, portal);
    const BnCell *near = bn_space_cell(space, from), *far = bn_space_cell(space, to);
    if (far->platform || bn_int_map_find(&flood->cells, (uint64_t)to)) return;
    BnSegment segment = bn_portal_segment(near, portal);
    int n_steps = 1 + (int)(bn_segment_length(segment) / PORTAL_STEP);
    for (int i = 0; i < n_steps; i++) {
        BnVec2 at = bn_segment_at(segment, ((i + n_steps / 2) % n_steps + 0.5) / n_steps);
        BnRange feet = bn_range_common(heights_in(flood, near, at), heights_in(flood, far, at));
        const double tries[] = {bn_clamp(near_z, feet.low, feet.high), feet.low,
                                feet.high - 2 * BN_TOL_LIMIT};
        for (size_t k = 0; feet.low <= feet.high && k < G_N_ELEMENTS(tries); k++) {
            if (fabs(tries[k]) > BN_MAX_COORDINATE ||
                !bn_sweep(&flood->agent, from, (BnSegment){at, at},
                          (BnRange){tries[k], tries[k] + flood->box.high.z}, flood->scratch)
                     .clear)
                continue;
            enter(flood, to, bn_with_z(at, tries[k]));
            return;
        }
    }
}

static void take_teleports(Flood *flood, int cell) {
    const BnCell *own = bn_space_cell(flood->agent.space, cell);
    BnVec2 centre = bn_polygon_centre(own->shape);
    BnBox air = {bn_with_z(own->rect.low, bn_field_at(own->floor, centre)),
                 bn_with_z(own->rect.high, bn_field_at(own->ceiling, centre))};
    flood->monster.box = bn_box_grown(air, -2);
    BnPoints ends = bn_teleports_of(flood->view->worlds, &flood->monster);
    for (int i = 0; i < ends.count; i++) {
        add_arrival(flood->roaming, ends.at[i], flood->arena);
        enter_at(flood, ends.at[i]);
    }
}

static const BnRoaming *flood_from(BnMonsters *monsters, const BnView *view,
                                   const BnMonster *monster, bool swims) {
    const BnProfile *profile = &view->profile;
    BnBox box = monster->box;
    BnPlayContext *context = monsters->worlds->context;
    BnVec3 half = {profile->width / 2, profile->width / 2, 0};
    Flood flood = {
        view,
        *monster,
        {view->navmesh->agent->space, .body = {.box = true, .radius = half.x - BN_TOL_LIMIT}},
        {bn_scale3(half, -1), bn_with_z(bn_xy(half), profile->height)},
        swims,
        .arena = &context->arena,
        &context->scratch};
    if (find_roaming(monsters, (uint64_t[]){(uintptr_t)view, bn_checksum(&box, sizeof box), swims},
                     &flood.roaming))
        return flood.roaming;
    BnArenaMark mark = bn_arena_mark(flood.scratch);
    enter_at(&flood, bn_box_feet(box));
    /* By then it is in the open, and more of the level would tell nothing new. */
    enum { MAX_CELLS = 400 };
    for (int next = 0; next < MIN(flood.cells.count, MAX_CELLS); next++) {
        int cell = (int)flood.cells.entries[next].key;
        take_teleports(&flood, cell);
        BnCellPortals portals = bn_space_portals(flood.agent.space, cell);
        for (int i = 0; i < portals.count; i++)
            try_portal(&flood, cell, &portals.at[i], flood.roaming->places.at[next].z);
    }
    bn_arena_rewind(flood.scratch, mark);
    return flood.roaming;
}

const BnRoaming *bn_monster_roaming(BnMonsters *monsters, const BnMonster *monster) {
    static const BnRoaming nowhere = {{0}, {0}};
    BnLocomotion locomotion = bn_locomotion_of(monsters->worlds->context, monster->entity);
    if (locomotion == BN_STAYS_PUT) return &nowhere;
    BnProfile profile = profile_of(monsters, monster->entity, monster->box);
    BnView *view = bn_view_of(monsters->worlds, monster->level, monster->state, &profile);
    return locomotion == BN_WALKS ? walk(monsters, view, monster)
                                  : flood_from(monsters, view, monster, locomotion == BN_SWIMS);
}
