/* Each polygon and link gets a factor, which is the product of the rules that bear on it. A block
 * is copied when the first of its own has one that is not 1. */
#include "route/switching/rules.h"

#include "base/work.h"
#include "route/mesh/closed_doors.h"

typedef struct Ruling {
    const BnNavmesh *base;
    BnNavmesh *navmesh;
    const BnSwitches *switches;
    double crouch, wade, swim, of_kind[BN_LINK_CUSTOM + 1];
    bool weights_gaits;
    BnNavmesh barred; /* as if the barred doors, and only those, were closed */
    bool differs;
    BnArena *arena, *scratch;
} Ruling;

/* A door's rule holds where a body would meet it if it were closed. */
static double area_factor(const BnSwitches *switches, const BnArea *area) {
    bool is_in = area->effect == BN_AREA_ROOM || area->effect == BN_AREA_BLOCKED;
    return is_in ? bn_rule_factor(switches, BN_RULE_FIXTURE, area->fixture) : 1;
}

uint64_t bn_barring_fixture(const BnNavmesh *navmesh, const BnSwitches *switches, int polygon) {
    const BnArea *areas = navmesh->blocks[navmesh->slot_of_polygon[polygon]].mesh->areas;
    for (int i = bn_navmesh_region(navmesh, polygon)->area; i >= 0; i = areas[i].rest)
        if (isinf(area_factor(switches, &areas[i]))) return areas[i].fixture;
    return 0;
}

/* For each area of a block, or NULL if all are 1. A list's rest comes before its head. */
static const double *area_factors(const Ruling *ruling, const BnBlockMesh *mesh) {
    double *factors = BN_NEW(ruling->scratch, double, mesh->n_areas);
    bool any = false;
    for (int i = 0; i < mesh->n_areas; i++) {
        const BnArea *area = &mesh->areas[i];
        bool is_repeat = false; /* a room of several overlapping brushes counts once */
        for (int k = area->rest; k >= 0; k = mesh->areas[k].rest)
            is_repeat |=
                mesh->areas[k].fixture == area->fixture && mesh->areas[k].effect == area->effect;
        factors[i] = (area->rest < 0 ? 1 : factors[area->rest]) *
                     (is_repeat ? 1 : area_factor(ruling->switches, area));
        any |= factors[i] != 1;
    }
    return any ? factors : NULL;
}

static double gait_factor(const Ruling *ruling, const BnNavPolygon *polygon) {
    return (polygon->crouched ? ruling->crouch : 1) *
           (polygon->water == BN_WADE ? ruling->wade : 1) *
           (polygon->water == BN_SWIM ? ruling->swim : 1);
}

static void rule_polygons(Ruling *ruling, BnNavBlock *block) {
    const BnBlockMesh *mesh = block->mesh;
    const double *factors = area_factors(ruling, mesh);
    BnNavPolygon *copy = NULL;
    for (int i = 0; (factors || ruling->weights_gaits) && i < mesh->index.count; i++) {
        const BnNavPolygon *polygon = &block->polygons[i];
        int area = mesh->regions[polygon->region].area;
        double of_place = factors && area >= 0 ? factors[area] : 1;
        double factor = of_place * gait_factor(ruling, polygon);
        if ((factor == 1 && of_place == 1) || polygon->is_closed) continue;
        if (!copy)
            block->polygons = copy = BN_COPY(ruling->arena, block->polygons, mesh->index.count);
        ruling->differs = true;
        copy[i].is_closed = isinf(factor);
        if (copy[i].is_closed) continue;
        copy[i].cost *= factor;
        copy[i].travel_cost *= of_place;
        /* A link's cost has the travel cost alone. */
        block->min_cost = bn_min(block->min_cost, bn_min(copy[i].cost, copy[i].travel_cost));
        ruling->navmesh->has_new_costs = true;
    }
}

static void list_barred_doors(Ruling *ruling) {
    const BnFixtureVolumes *all = &ruling->base->volumes;
    BN_LIST(BnFixtureVolume) doors = {0};
    ruling->barred = *ruling->base;
    ruling->barred.closed_doors = (BnIntMap){0};
    for (int i = 0; i < all->index.count; i++) {
        const BnFixtureVolume *own = &all->at[i];
        if (own->role != BN_ROLE_DOOR ||
            !isinf(bn_rule_factor(ruling->switches, BN_RULE_FIXTURE, own->fixture)))
            continue;
        bn_int_map_number(&ruling->barred.closed_doors, own->fixture, ruling->scratch);
        BN_PUSH(ruling->scratch, doors, *own);
    }
    ruling->barred.closed_volumes = bn_index_volumes(doors.at, doors.count, ruling->scratch);
}

static bool meets_barred_door(const Ruling *ruling, const BnLink *link) {
    const BnNavmesh *barred = &ruling->barred;
    if (!barred->closed_doors.count || link->kind == BN_LINK_TELEPORT ||
        link->kind == BN_LINK_CUSTOM ||
        !bn_index_meets(&barred->closed_volumes.index,
                        bn_rect_grown(bn_link_rect(link), barred->agent->body.radius)))
        return false;
    double climb = link->kind == BN_LINK_LIFT ? barred->agent->max_climb : 0;
    BnLink legs[2];
    for (int i = bn_link_legs(link, legs); i--;)
        if (bn_jump_meets_closed_door(barred, legs[i].from, legs[i].to, legs[i].crest, climb,
                                      ruling->scratch))
            return true;
    return false;
}

/* Never below 1, since a search's estimate counts on what a link costs at least. */
static double link_factor(const Ruling *ruling, const BnLink *link) {
    if (meets_barred_door(ruling, link)) return INFINITY;
    double of_device = bn_rule_factor(ruling->switches, BN_RULE_FIXTURE, link->fixture);
    return bn_max(ruling->of_kind[link->kind] * of_device, 1);
}

static void rule_links(Ruling *ruling, BnNavBlock *block) {
    BnOffMeshLink *copy = NULL;
    for (int i = 0, count = bn_count_block_links(block); i < count; i++) {
        double factor = block->links[i].is_closed ? 1 : link_factor(ruling, &block->links[i].link);
        if (factor == 1) continue;
        if (!copy) block->links = copy = BN_COPY(ruling->arena, block->links, count);
        ruling->differs = true;
        copy[i].is_closed = isinf(factor);
        if (!copy[i].is_closed) copy[i].extra_cost = (float)(factor - 1);
    }
}

const BnNavmesh *bn_navmesh_with_rules(const BnNavmesh *base, const BnSwitches *switches,
                                       BnArena *arena, BnArena *scratch) {
    if (!bn_switches_have_rules(switches)) return base;
    const BnBlockSlots *slots = &base->agent->slots;
    BnNavmesh *navmesh = BN_COPY(arena, base, 1);
    navmesh->blocks = BN_COPY(arena, base->blocks, slots->count);
    Ruling ruling = {base,
                     navmesh,
                     switches,
                     .crouch = bn_rule_factor(switches, BN_RULE_CROUCH, 0),
                     .wade = bn_rule_factor(switches, BN_RULE_WADE, 0),
                     .swim = bn_rule_factor(switches, BN_RULE_SWIM, 0),
                     .arena = arena,
                     .scratch = scratch};
    ruling.weights_gaits = ruling.crouch != 1 || ruling.wade != 1 || ruling.swim != 1;
    for (int kind = 0; kind <= BN_LINK_CUSTOM; kind++)
        ruling.of_kind[kind] = bn_rule_factor(switches, BN_RULE_LINK_KIND, (uint64_t)kind);
    list_barred_doors(&ruling);
    for (int i = 0; i < slots->space->n_blocks; i++) {
        rule_polygons(&ruling, &navmesh->blocks[slots->of_block[i]]);
        rule_links(&ruling, &navmesh->blocks[slots->of_block[i]]);
        bn_spend(1 + bn_count_block_links(&navmesh->blocks[slots->of_block[i]]) / 16);
    }
    if (!ruling.differs) return base;
    bn_navmesh_finish(navmesh, arena, scratch);
    return navmesh;
}
