/* Copies the polygons of the blocks that a switch bears on, and sets their flags and costs by their
 * areas. The portal edges, links and islands follow. */
#include "route/switching/switched.h"

#include "route/mesh/closed_doors.h"
#include "route/switching/rules.h"
#include "route/switching/switched_portals.h"

typedef struct Switching {
    BnNavmesh *navmesh;
    const BnSwitches *switches;
    const double **ceilings; /* see BnCeilings */
    BnArena *arena, *scratch;
} Switching;

/* What the switches make of one area. */
typedef struct Effects {
    bool is_closed, is_lowered;
    double ceiling;     /* for a swimmer; INFINITY if no closed door is overhead */
    double travel_cost; /* of the room that sets it, or 0 */
    bool is_weighted;   /* that cost is a switch's */
} Effects;

static const Effects no_effects = {.ceiling = INFINITY};

static bool has_effect(const Effects *effects) {
    return effects->is_closed || effects->is_lowered || effects->ceiling < INFINITY ||
           effects->is_weighted;
}

static Effects with_area(Effects effects, const BnArea *area, BnSwitch state) {
    if (area->effect == BN_AREA_ROOM && (state.travel_cost > 0 || area->travel_cost > 0)) {
        effects.is_weighted = state.travel_cost > 0;
        effects.travel_cost = effects.is_weighted ? state.travel_cost : area->travel_cost;
    }
    if (!state.is_closed) return effects;
    effects.is_closed |= area->effect == BN_AREA_BLOCKED;
    effects.is_lowered |= area->effect == BN_AREA_LOWERED;
    if (area->effect == BN_AREA_OVERHEAD) effects.ceiling = bn_min(effects.ceiling, area->ceiling);
    return effects;
}

/* For each area of a block, or NULL if no switch has an effect there. A list's rest comes before
 * its head. */
static const Effects *effects_in(const Switching *switching, const BnBlockMesh *mesh) {
    Effects *effects = BN_NEW(switching->scratch, Effects, mesh->n_areas);
    bool any = false;
    for (int i = 0; i < mesh->n_areas; i++) {
        const BnArea *area = &mesh->areas[i];
        effects[i] = with_area(area->rest < 0 ? no_effects : effects[area->rest], area,
                               bn_switch_of(switching->switches, area->fixture));
        any |= has_effect(&effects[i]);
    }
    return any ? effects : NULL;
}

static void keep_under(BnNavPolygon *polygon, const BnProfile *profile, BnField floor,
                       double ceiling) {
    double feet = ceiling - (polygon->crouched ? profile->crouch_height : profile->height);
    BnVec2 at = bn_polygon_centre(polygon->shape);
    if (feet < bn_field_at(polygon->height, at))
        polygon->height = feet > bn_field_at(floor, at) ? bn_field_constant(feet) : floor;
}

static void apply(BnNavPolygon *polygon, const Effects *effects, const BnProfile *profile,
                  const BnRegion *region) {
    polygon->is_closed = effects->is_closed;
    if (effects->is_closed) return;
    if (effects->is_lowered && !polygon->crouched) {
        polygon->crouched = true;
        polygon->cost *= profile->crouch_cost;
    }
    if (effects->ceiling < INFINITY) keep_under(polygon, profile, region->floor, effects->ceiling);
    if (!effects->is_weighted || effects->travel_cost == polygon->travel_cost) return;
    polygon->cost = polygon->cost / polygon->travel_cost * effects->travel_cost;
    polygon->travel_cost = effects->travel_cost;
}

static const double *ceilings_of(const Effects *effects, int count, BnArena *scratch) {
    double *ceilings = BN_NEW(scratch, double, count), lowest = INFINITY;
    for (int i = 0; i < count; i++) {
        ceilings[i] = effects[i].is_closed ? INFINITY : effects[i].ceiling;
        lowest = bn_min(lowest, ceilings[i]);
    }
    return lowest < INFINITY ? ceilings : NULL;
}

/* False if no switch has an effect on a block's polygons. */
static bool switch_polygons(const Switching *switching, int slot) {
    BnNavBlock *block = &switching->navmesh->blocks[slot];
    const BnBlockMesh *mesh = block->mesh;
    const Effects *effects = mesh->n_areas ? effects_in(switching, mesh) : NULL;
    if (!effects) return false;
    switching->ceilings[slot] = ceilings_of(effects, mesh->n_areas, switching->scratch);
    BnNavPolygon *polygons = BN_COPY(switching->arena, mesh->polygons, mesh->index.count);
    block->polygons = polygons;
    block->min_cost = INFINITY;
    for (BnNavPolygon *own = polygons; own < polygons + mesh->index.count; own++) {
        const BnRegion *region = &mesh->regions[own->region];
        if (region->area >= 0)
            apply(own, &effects[region->area], &switching->navmesh->agent->profile, region);
        block->min_cost = bn_min(block->min_cost, own->cost);
        switching->navmesh->has_new_costs |= own->cost != mesh->polygons[own - polygons].cost;
    }
    return true;
}

static void list_closed_doors(BnNavmesh *navmesh, const BnSwitches *switches, BnArena *arena) {
    for (int i = 0; i < bn_switches_count(switches); i++)
        if (bn_switch_at(switches, i).is_closed)
            bn_int_map_add(&navmesh->closed_doors, bn_switch_at(switches, i).id, i, arena);
    const BnFixtureVolumes *all = &navmesh->volumes;
    BN_LIST(BnFixtureVolume) closed = {0};
    for (int i = 0; navmesh->closed_doors.count && i < all->index.count; i++)
        if (all->at[i].role != BN_ROLE_ROOM && bn_door_is_closed(navmesh, all->at[i].fixture))
            BN_PUSH(arena, closed, all->at[i]);
    navmesh->closed_volumes = bn_index_volumes(closed.at, closed.count, arena);
}

static const BnNavmesh *with_states(const BnNavmesh *plain, const BnPlainLinks *links,
                                    const BnSwitches *switches, BnArena *arena, BnArena *scratch) {
    const BnBlockSlots *slots = &plain->agent->slots;
    BnNavmesh *navmesh = BN_COPY(arena, plain, 1);
    navmesh->blocks = BN_COPY(arena, plain->blocks, slots->count);
    list_closed_doors(navmesh, switches, arena);
    Switching switching = {navmesh, switches, BN_NEW0(scratch, const double *, slots->count), arena,
                           scratch};
    bool differs = false;
    for (int i = 0; i < slots->space->n_blocks; i++)
        differs |= switch_polygons(&switching, slots->of_block[i]);
    bn_switch_portals(navmesh, switching.ceilings, arena, scratch);
    differs |= bn_switch_links(navmesh, links, switches, arena, scratch);
    if (!differs) return plain;
    bn_navmesh_finish(navmesh, arena, scratch);
    return navmesh;
}

const BnNavmesh *bn_navmesh_switched(const BnNavmesh *plain, const BnPlainLinks *links,
                                     const BnSwitches *switches, BnArena *arena, BnArena *scratch) {
    const BnNavmesh *base =
        bn_switches_count(switches) ? with_states(plain, links, switches, arena, scratch) : plain;
    return bn_navmesh_with_rules(base, switches, arena, scratch);
}
