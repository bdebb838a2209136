/* Makes a new map: the game's empty template, one room and a player start. */
#include <string.h>

#include "map/edit/edit.h"
#include "map/read/read.h"

enum { WALL = 16 };

static const BnBox room = {{-256, -256, 0}, {256, 256, 192}};
static const BnVec3 start = {0, 0, 24};

static bool add_boxes(BnEdit *edit, BnNewTemplate new_template, const BnBox *boxes, size_t count,
                      GError **error) {
    BnId owner = g_str_equal(new_template.classname, "worldspawn")
                     ? bn_edit_map(edit)->world->id
                     : bn_edit_add_entity(edit, new_template.classname, NULL, error);
    for (size_t i = 0; owner && i < count; i++)
        if (!bn_edit_add_box(edit, owner, boxes[i], new_template.texture, error)) return false;
    return owner != 0;
}

static bool add_walls(BnEdit *edit, BnNewTemplate new_template, GError **error) {
    BnVec3 low = room.low, high = room.high, thickness = {WALL, WALL, WALL};
    BnVec3 min = bn_sub3(low, thickness), max = bn_add3(high, thickness);
    const BnBox walls[] = {
        {min, {max.x, max.y, low.z}},
        {{min.x, min.y, high.z}, max},
        {{min.x, min.y, low.z}, {low.x, max.y, high.z}},
        {{high.x, min.y, low.z}, {max.x, max.y, high.z}},
        {{low.x, min.y, low.z}, {high.x, low.y, high.z}},
        {{low.x, high.y, low.z}, {high.x, max.y, high.z}},
    };
    return add_boxes(edit, new_template, walls, G_N_ELEMENTS(walls), error);
}

/* A game's "new.map" has no room yet, and shows the dialect. */
static BnMap *empty_map(const BnGame *game, const char *path, GError **error) {
    static const char plain[] = "{\n\"classname\" \"worldspawn\"\n}\n";
    g_autofree char *own_path = bn_game_find_file(game, "new.map");
    if (!own_path) return bn_map_parse(plain, strlen(plain), path, error);
    g_autoptr(BnMap) own = bn_map_read(own_path, error);
    if (!own) return NULL;
    g_autofree char *name =
        own->dialect == BN_DIALECT_VMF && g_str_has_suffix(path, ".map")
            ? g_strdup_printf("%.*svmf", (int)(strlen(path) - strlen("map")), path)
            : g_strdup(path);
    return bn_map_parse(own->text.bytes, own->text.size, name, error);
}

bool bn_edit_name_game(BnEdit *edit, const BnGame *game, GError **error) {
    g_autofree char *name = bn_game_name_from_stored(bn_game_name(game), ".");
    return bn_edit_set_key(edit, BN_ONE_ID(bn_edit_map(edit)->world->id), BN_GAME_KEY, name, error);
}

BnMap *bn_map_new(const BnGame *game, bool carved, const char *path, GError **error) {
    g_autoptr(BnMap) empty = empty_map(game, path, error);
    if (!empty) return NULL;
    g_autoptr(BnEdit) edit = bn_edit_new(empty);
    if (carved && !bn_edit_set_key(edit, BN_ONE_ID(empty->world->id), "_world", "solid", error))
        return NULL;
    if (!bn_edit_name_game(edit, game, error)) return NULL;
    bool has_room = carved
                        ? add_boxes(edit, bn_game_new_template(game, BN_NEW_AIR), &room, 1, error)
                        : add_walls(edit, bn_game_new_template(game, BN_NEW_STRUCTURAL), error);
    const char *start_class = bn_game_new_template(game, BN_NEW_START).classname;
    if (!has_room || !bn_edit_add_entity(edit, start_class, &start, error)) return NULL;
    return bn_map_ref(bn_edit_map(edit));
}
