/* Loads the game's own shader scripts, materials, .wal textures and entityDefs through the virtual
 * file system, where missing or unreadable files are ignored, and then its editor's definitions. */
#include "map/definitions/definition_files.h"
#include "map/game/game_private.h"
#include "map/vfs/vfs.h"

enum { MAX_VMT_CHAIN = 4 };

static bool read_text(BnVfs *vfs, const char *name, BnText *text) {
    g_autoptr(GBytes) bytes = bn_vfs_read(vfs, name);
    if (!bytes || g_bytes_get_size(bytes) == 0) return false;
    *text = bn_text_copy(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return true;
}

typedef void AddScript(BnGame *game, const BnText *text);

static void add_shaders(BnGame *game, const BnText *text) {
    bn_surfaces_add_shaders(game->surfaces, text);
}

static void add_materials(BnGame *game, const BnText *text) {
    bn_surfaces_add_materials(game->surfaces, text);
}

static void add_defs(BnGame *game, const BnText *text) {
    bn_entity_defs_add(game->defs, text);
}

static void add_each(BnGame *game, BnVfs *vfs, const char *folder, const char *suffix,
                     AddScript *add) {
    g_auto(GStrv) names = bn_vfs_list(vfs, folder, suffix);
    for (char **name = names; *name; name++) {
        g_auto(BnText) text = {0};
        if (read_text(vfs, *name, &text)) add(game, &text);
    }
}

static void add_wal(BnGame *game, BnVfs *vfs, const char *name) {
    g_autofree char *path = g_strconcat("textures/", name, ".wal", NULL);
    g_autoptr(GBytes) bytes = bn_vfs_read(vfs, path);
    if (bytes)
        bn_surfaces_add_wal(game->surfaces, name, g_bytes_get_data(bytes, NULL),
                            g_bytes_get_size(bytes));
}

static void add_vmt(BnGame *game, BnVfs *vfs, const char *name, int depth) {
    g_autofree char *path = g_strconcat("materials/", name, ".vmt", NULL);
    g_auto(BnText) text = {0};
    if (depth == MAX_VMT_CHAIN || !read_text(vfs, path, &text)) return;
    g_autofree char *patched = bn_surfaces_add_vmt(game->surfaces, name, &text);
    if (patched) add_vmt(game, vfs, patched, depth + 1);
}

/* There is a file for each texture, so only those of the map are read. */
static void add_textures(BnGame *game, BnVfs *vfs, const BnMap *map, BnContentsFrom from) {
    for (int i = 0; i < map->n_textures; i++) {
        g_autofree char *path = g_strdelimit(g_strdup(map->textures[i]), "\\", '/');
        if (from == BN_FROM_FLAGS)
            add_wal(game, vfs, bn_texture_short_name(path));
        else
            add_vmt(game, vfs, path, 0);
    }
}

static void read_surfaces(BnGame *game, BnVfs *vfs, const BnMap *map, BnContentsFrom from) {
    game->surfaces = bn_surfaces_new();
    if (from == BN_FROM_SHADERS) add_each(game, vfs, "scripts", ".shader", add_shaders);
    if (from == BN_FROM_MATERIALS) add_each(game, vfs, "materials", ".mtr", add_materials);
    if (from == BN_FROM_FLAGS || from == BN_FROM_VMT) add_textures(game, vfs, map, from);
}

static const char *model_key_of(const char *classname, void *game) {
    const BnPropClass *prop = bn_game_prop_class(game, classname);
    return prop ? prop->model_keys[0] : NULL;
}

void bn_game_read_files(BnGame *game, const BnMap *map, const char *game_dir) {
    g_autoptr(BnVfs) vfs = bn_vfs_new(map->path, game_dir, game->base_folders);
    BnContentsFrom from = (BnContentsFrom)game->options[BN_OPTION_CONTENTS];
    if (from != BN_FROM_NAMES) read_surfaces(game, vfs, map, from);
    bool applies_defaults = game->options[BN_OPTION_ENTITY_DEFS];
    game->defs = bn_entity_defs_new();
    if (applies_defaults) add_each(game, vfs, "def", ".def", add_defs);
    bn_definition_files_read(game->defs, map, game_dir, vfs, applies_defaults);
    bn_entity_defs_key_models(game->defs, model_key_of, game);
}
