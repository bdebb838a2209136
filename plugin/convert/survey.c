/* Sorts a carved map's brushes by what must become of them, and works out its walls. */
#include "map/game/contents.h"
#include "map/game/flood.h"
#include "map/read/instances.h"
#include "navigator/error.h"
#include "plugin/convert/convert_private.h"
#include "plugin/entities/fields.h"
#include "props/role.h"

static bool is_of_class(const BnGame *game, const BnEntity *entity, BnClass class) {
    bool has_role =
        !g_str_equal(entity->classname, "worldspawn") && bn_game_key(game, entity, BN_ROLE_KEY);
    return !entity->omitted && entity->n_brushes && !has_role &&
           bn_game_class(game, entity) == class;
}

/* Whether it has a key other than those that only tell it from other rooms. */
static bool has_own_keys(const BnEntity *room) {
    static const char *const plain[] = {"classname", "name", "id", "model", "origin", NULL};
    for (int i = 0; i < room->n_keys; i++)
        if (!g_strv_contains(plain, room->keys[i].name) &&
            !g_str_has_prefix(room->keys[i].name, "_tb_"))
            return true;
    return false;
}

static bool is_linked(const BnMap *map, const BnEntity *group) {
    const char *link = bn_entity_value(group, "_tb_linked_group_id");
    for (const BnEntity *other = map->entities; link && other < map->entities + map->n_entities;
         other++)
        if (other != group && g_strcmp0(bn_entity_value(other, "_tb_linked_group_id"), link) == 0)
            return true;
    return false;
}

/* Its group or layer, or else the world. Linked groups must stay alike, and their walls are not. */
static BnId owner_for(const BnConverter *converter, const BnEntity *entity) {
    const BnMap *map = converter->expanded;
    BnId owner = 0;
    for (int i = map->entities[bn_entity_index_in_file(map, entity)].parent; i >= 0;
         i = map->entities[i].parent) {
        const BnEntity *group = &map->entities[i];
        if (is_linked(map, group))
            owner = 0;
        else if (!owner && bn_game_class(converter->input->game, group) == BN_CLASS_WORLD)
            owner = group->id;
    }
    return owner ? owner : map->world->id;
}

static void add_room(BnConverter *converter, const BnEntity *room) {
    BnArena *arena = &converter->arena;
    bool stays = has_own_keys(room);
    BnId owner = owner_for(converter, room);
    converter->result->n_rooms++;
    converter->result->n_volumes += stays;
    if (stays)
        BN_PUSH(arena, converter->volumes, room->id);
    else
        BN_PUSH(arena, converter->dropped, room->id);
    for (const BnBrush *brush = room->brushes; brush < room->brushes + room->n_brushes; brush++) {
        if (brush->omitted || brush->n_sheets ||
            bn_brush_contents(brush, converter->textures) == BN_CONTENTS_ORIGIN)
            continue;
        const BnSolid *solid = bn_solid_of_brush(converter->expanded, brush, arena);
        if (!solid) continue;
        BN_PUSH(arena, converter->air, (BnOwnedSolid){solid, owner});
    }
}

/* Whether a face that is level enough to be ground has air over it. */
static bool has_open_top(BnConverter *converter, const BnSolid *solid) {
    BnArena *arena = &converter->arena;
    int count = solid->hull.n_faces;
    BnNewFace *faces = BN_NEW(arena, BnNewFace, count);
    for (int i = 0; i < count; i++)
        faces[i] = bn_face_moved(solid->faces[i], (BnVec3){0, 0, BN_TOL_SEAM});
    const BnSolid *lifted = bn_solid_new(faces, count, arena);
    for (int i = 0; lifted && i < count; i++) {
        if (solid->faces[i].plane.n.z < bn_direction_of(BN_STEEPEST_GROUND + BN_TOL_LIMIT).x)
            continue;
        const BnSolid *over = bn_solid_clip(lifted, bn_face_flipped(solid->faces[i]), arena);
        for (int k = 0; over && k < converter->air.count; k++)
            if (bn_solids_overlap(over, converter->air.at[k].solid, arena)) return true;
    }
    return false;
}

static void add_obstacles(BnConverter *converter, const BnEntity *entity) {
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        BnContentsInfo matter = bn_brush_contents_info(brush, converter->textures);
        if (brush->omitted || brush->n_sheets || matter.contents != BN_CONTENTS_SOLID ||
            matter.detail || matter.noclip)
            continue;
        const BnSolid *solid = bn_solid_of_brush(converter->expanded, brush, &converter->arena);
        if (solid && has_open_top(converter, solid))
            BN_PUSH(&converter->arena, converter->obstacles, (BnObstacleBrush){entity, brush->id});
    }
}

static void survey(void *context) {
    BnConverter *converter = context;
    const BnMap *map = converter->expanded;
    const BnGame *game = converter->input->game;
    for (int i = 0; i < map->n_entities; i++)
        if (is_of_class(game, &map->entities[i], BN_CLASS_ROOM))
            add_room(converter, &map->entities[i]);
    for (int i = 0; i < converter->input->map->n_entities; i++)
        if (is_of_class(game, &map->entities[i], BN_CLASS_WORLD))
            add_obstacles(converter, &map->entities[i]);
    BnOwnedPoints seeds = {0};
    for (guint i = 0; i < converter->seeds->len; i++) {
        BnFloodSeed seed = g_array_index(converter->seeds, BnFloodSeed, i);
        BN_PUSH(&converter->arena, seeds,
                (BnOwnedPoint){seed.at, owner_for(converter, seed.entity)});
    }
    BnWalls walls =
        bn_walls_around(converter->air, seeds, converter->input->cancel, &converter->arena);
    converter->walls = walls.solids;
    converter->result->n_buried = walls.n_buried;
}

static bool check_rooms(const BnConverter *converter, GError **error) {
    const BnMap *map = converter->expanded;
    const BnGame *game = converter->input->game;
    for (const BnEntity *room = map->entities; room < map->entities + map->n_entities; room++) {
        if (!is_of_class(game, room, BN_CLASS_ROOM)) continue;
        if (room->inserted_by >= 0)
            return bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, map->path, room->line,
                                 "the instance has a room, which cannot be converted in another "
                                 "file; move the room into this map");
        if (bn_game_variants(game, room) != bn_game_variants(game, map->world))
            return bn_input_fail(error, BN_INPUT_ERROR_UNSUPPORTED, map->path, room->line,
                                 "the room is left out of some skills or modes, which walls cannot "
                                 "be; close it with a door or a wall instead");
    }
    return true;
}

bool bn_convert_survey(BnConverter *converter, GError **error) {
    if (!check_rooms(converter, error)) return false;
    const char *path = converter->expanded->path;
    if (!bn_arena_try(survey, converter)) {
        bool stopped = bn_is_cancelled(converter->input->cancel);
        g_set_error_literal(error, BN_NAVIGATOR_ERROR,
                            stopped ? BN_NAVIGATOR_ERROR_STOPPED : BN_NAVIGATOR_ERROR_MEMORY,
                            stopped ? "stopped" : "out of memory");
        return false;
    }
    converter->result->n_air_brushes = converter->air.count;
    converter->result->n_walls = converter->walls.count;
    converter->result->n_obstacles = converter->obstacles.count;
    return converter->air.count ||
           bn_input_fail(error, BN_INPUT_ERROR_VALUE, path, 0,
                         "the map has no room to convert: it needs a " BN_ROOM_CLASS
                         " with a brush that encloses some air");
}
