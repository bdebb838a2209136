/* Lets a body go at a point entity, and otherwise looks round the entity's box. */
#include "plugin/analysis/standpoint.h"

#include "map/game/bounds.h"
#include "navigator/router/touch.h"
#include "navigator/task.h"
#include "plugin/analysis/spawn.h"
#include "route/query/locate.h"

typedef struct Search {
    const BnGame *game;
    const BnTextures *textures;
    const BnEntity *entity;
    const BnRouter *router;
    BnVec3 feet;
} Search;

static BnLocation nearest_start(BnTouches touches, BnVec3 to) {
    BnLocation best = {-1, to};
    for (const BnTouch *own = touches.at; own < touches.at + touches.count; own++)
        if (best.polygon < 0 ||
            bn_length3(bn_sub3(own->from.at, to)) < bn_length3(bn_sub3(best.at, to)))
            best = own->from;
    return best;
}

static void find(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Search *search = context;
    const BnEntity *entity = search->entity;
    const BnNavmesh *navmesh = bn_router_navmesh(search->router);
    BnBox box = entity->n_brushes
                    ? bn_entity_bounds(entity, search->textures)
                    : bn_find_spawn(search->game, entity, search->router, scratch).box;
    if (bn_box_is_empty(box)) box = (BnBox){entity->origin, entity->origin};
    search->feet = bn_box_feet(box);
    BnLocation under = bn_landing_location(navmesh, search->feet, scratch);
    if (entity->n_brushes || under.polygon < 0) {
        BnTouches touches =
            bn_touches_standing(navmesh, bn_pickup_box(search->game, entity, box), scratch);
        if (touches.count) under = nearest_start(touches, search->feet);
    }
    if (under.polygon >= 0) search->feet = under.at;
}

bool bn_find_standpoint(const BnMap *map, const BnGame *game, const BnEntity *entity,
                        const BnRouter *router, BnVec3 *feet, GError **error) {
    g_autofree BnTextures *textures = bn_game_textures(game, map);
    Search search = {game, textures, entity, router, {0, 0, 0}};
    bool is_found = bn_run_task(find, &search, NULL, error);
    *feet = search.feet;
    return is_found;
}
