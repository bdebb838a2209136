/* Finds the gravity that a level sets, and what that does to jumps. */
#include <string.h>

#include "plugin/gather/gather_private.h"

#define GRAVITY_KEY "nav_gravity"

/* u/s^2. Outside these, flights outlast their simulation or fall within one step of it. */
static const double least_gravity = 1, most_gravity = 100000;

/* The game's default for the map, whose rules may test the key `file`: the name of the map's file
 * without its folder and extension. */
static const BnKey *default_for_file(const BnGame *game, const BnMap *map) {
    g_autofree char *name = g_path_get_basename(map->path);
    char *dot = strrchr(name, '.');
    if (dot) *dot = '\0';
    BnEntity world = {
        .classname = "worldspawn", .keys = &(BnKey){.name = "file", .value = name}, .n_keys = 1};
    return bn_game_default(game, &world, GRAVITY_KEY);
}

static const BnKey *gravity_key(const BnGame *game, const BnMap *map) {
    const char *names[] = {GRAVITY_KEY, bn_game_key_name(game, BN_KEY_GRAVITY)};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const BnKey *key = names[i] && *names[i] ? bn_entity_key(map->world, names[i]) : NULL;
        if (key && !bn_text_is(key->value, "")) return key;
    }
    return default_for_file(game, map);
}

static bool parse_gravity(const BnKey *key, double *gravity) {
    return key && bn_parse_number(key->value, gravity) && *gravity >= least_gravity &&
           *gravity <= most_gravity;
}

double bn_gathered_gravity(const BnGathering *gathering) {
    const BnGame *game = gathering->input->game;
    double gravity = 0;
    return parse_gravity(gravity_key(game, gathering->map), &gravity)
               ? gravity
               : bn_game_physics(game).gravity;
}

/* A jump at the speed v rises v^2 / 2g and lasts 2v / g. One of the height h lasts 2 sqrt(2h / g).
 * A fall hurts by its speed, sqrt(2gh). */
void bn_gather_gravity(BnGathering *gathering) {
    const BnGame *game = gathering->input->game;
    const BnKey *key = gravity_key(game, gathering->map);
    double gravity = 0;
    if (!parse_gravity(key, &gravity)) {
        if (key)
            bn_gather_bad_value(gathering, gathering->map->world, key, "a number from 1 to 100000");
        return;
    }
    double ratio = bn_game_physics(game).gravity / gravity;
    if (ratio == 1) return;
    bn_scene_set_jump_scale(gathering->scene,
                            bn_game_physics_switch(game, BN_PHYSICS_JUMP_KEEPS_HEIGHT)
                                ? (BnJumpScale){1, sqrt(ratio), ratio}
                                : (BnJumpScale){ratio, ratio, ratio});
}
