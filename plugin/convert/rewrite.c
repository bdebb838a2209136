/* Edits a carved map's text into that of the built one. All else keeps its bytes. */
#include "map/game/contents.h"
#include "map/game/placement.h"
#include "map/io/paths.h"
#include "map/vfs/vfs.h"
#include "measure/cells/volume.h"
#include "plugin/convert/convert_private.h"
#include "plugin/entities/fields.h"
#include "props/role.h"

typedef struct Rewriter {
    BnConverter *converter;
    const BnGame *game;
    const char *path;
    BnEdit *edit;
    GArray *obstacle_owners; /* BnId, for each of the converter's obstacles */
} Rewriter;

static bool set_key(Rewriter *rewriter, BnId id, const char *name, const char *value,
                    GError **error) {
    return bn_edit_set_key(rewriter->edit, BN_ONE_ID(id), name, value, error);
}

/* ---- Keys ---- */

static bool has_slanted_solid(const Rewriter *rewriter, const BnEntity *entity) {
    const BnTextures *textures = rewriter->converter->textures;
    BnEntityContents contents = bn_entity_contents(rewriter->game, entity, textures);
    bool has_role = entity != rewriter->converter->expanded->world &&
                    bn_game_key(rewriter->game, entity, BN_ROLE_KEY);
    if (!has_role && contents.class != BN_CLASS_WORLD && contents.class != BN_CLASS_DETAIL &&
        contents.class != BN_CLASS_OTHER)
        return false;
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        BnContentsInfo matter =
            bn_contents_in_entity(&contents, bn_brush_contents_info(brush, textures));
        if (!has_role && (matter.contents > BN_CONTENTS_CLIP ||
                          (contents.class == BN_CLASS_WORLD && !matter.detail)))
            continue;
        BnElement element = {.planes = brush->planes,
                             .n_planes = brush->n_planes,
                             .kind = BN_ELEMENT_SOLID,
                             .box_footprint = true};
        BnArena arena = {0}, scratch = {0};
        const BnRules *rules = &rewriter->converter->input->settings->rules;
        int n_volumes = bn_element_volumes(&element, rules, &arena, &scratch).count;
        bn_arena_free(&arena);
        bn_arena_free(&scratch);
        if (n_volumes > 1) return true;
    }
    return false;
}

/* Detail blocks the box around it in a carved map, and in a built one only if it says so. */
static bool keep_footprints(Rewriter *rewriter, GError **error) {
    const BnConverter *converter = rewriter->converter;
    if (converter->input->settings->footprint != BN_FOOTPRINT_AUTO) return true;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(BnId));
    for (int i = 0; i < converter->input->map->n_entities; i++) {
        const BnEntity *entity = &converter->expanded->entities[i];
        if (!bn_entity_key(entity, BN_FOOTPRINT_KEY) && has_slanted_solid(rewriter, entity))
            g_array_append_val(ids, entity->id);
    }
    return bn_edit_set_key(rewriter->edit, (BnIds){(void *)ids->data, ids->len}, BN_FOOTPRINT_KEY,
                           "box", error);
}

/* A model that lies beside the carved map is named by its path from the new one. */
static bool keep_model(Rewriter *rewriter, const BnEntity *prop, const BnPropClass *prop_class,
                       BnVfs *files, GError **error) {
    const BnKey *key = bn_entity_first_key(prop, prop_class->model_keys);
    g_auto(BnVfsFile) found = {0};
    if (!key || bn_vfs_find(files, key->value, &found)) return true;
    g_autofree char *from = g_path_get_dirname(rewriter->converter->input->map->path);
    g_autofree char *model = bn_vfs_find_loose(from, key->value);
    if (!model) return true;
    g_autofree char *to = g_path_get_dirname(rewriter->path);
    g_autofree char *name = bn_path_from(to, model);
    return set_key(rewriter, prop->id, key->name, name, error);
}

static bool keep_props(Rewriter *rewriter, GError **error) {
    const BnBuildInput *input = rewriter->converter->input;
    const BnMap *map = input->map;
    g_autoptr(BnVfs) files =
        bn_vfs_new(rewriter->path, input->settings->game_dir, bn_game_base_folders(input->game));
    bool is_plain = false;
    for (const BnEntity *prop = map->entities; prop < map->entities + map->n_entities; prop++) {
        const BnPropClass *prop_class = bn_game_prop_class(input->game, prop->classname);
        if (!prop_class || prop->n_brushes) continue;
        if (!keep_model(rewriter, prop, prop_class, files, error)) return false;
        is_plain |= g_str_equal(prop->classname, BN_PROP_CLASS) &&
                    !bn_prop_class_in_map(input->game, map, prop_class).is_from_trenchbroom;
    }
    return !is_plain || set_key(rewriter, map->world->id, BN_PLAIN_PROPS_KEY, "1", error);
}

/* ---- Obstacles ---- */

/* An entity for the structural brushes of `from`, in the same layer or group. */
static BnId add_obstacle_entity(Rewriter *rewriter, const BnEntity *from, GError **error) {
    const char *classname = bn_game_new_template(rewriter->game, BN_NEW_DETAIL).classname;
    if (g_str_equal(classname, "worldspawn")) classname = "func_group";
    BnId id = bn_edit_add_entity(rewriter->edit, classname, NULL, error);
    if (!id || !set_key(rewriter, id, BN_ROLE_KEY, bn_role_names[BN_ROLE_OBSTACLE], error) ||
        !set_key(rewriter, id, BN_FOOTPRINT_KEY, "exact", error))
        return 0;
    const char *type = bn_entity_value(from, "_tb_type");
    if (type) return set_key(rewriter, id, type, bn_entity_value(from, "_tb_id"), error) ? id : 0;
    return set_key(rewriter, id, "_tb_layer", bn_entity_value(from, "_tb_layer"), error) &&
                   set_key(rewriter, id, "_tb_group", bn_entity_value(from, "_tb_group"), error)
               ? id
               : 0;
}

static bool add_obstacle_entities(Rewriter *rewriter, GError **error) {
    BnObstacleBrushes obstacles = rewriter->converter->obstacles;
    BnId owner = 0;
    for (int i = 0; i < obstacles.count; i++) {
        if (!i || obstacles.at[i].entity != obstacles.at[i - 1].entity)
            owner = add_obstacle_entity(rewriter, obstacles.at[i].entity, error);
        if (!owner) return false;
        g_array_append_val(rewriter->obstacle_owners, owner);
    }
    return true;
}

/* ---- Brushes ---- */

typedef struct Additions {
    const BnMap *map;
    BnSplices *splices;
    BnId last_id;
    gint64 last_block;
} Additions;

static void add_wall(Additions *additions, BnOwnedSolid wall, const char *texture) {
    BnNewBrush brush = {.faces = wall.solid->faces,
                        .n_faces = wall.solid->hull.n_faces,
                        .texture = texture,
                        .kind = BN_NEW_STRUCTURAL,
                        .last_block = &additions->last_block};
    bn_write_brush(additions->splices, additions->map,
                   bn_map_find(additions->map, wall.owner, NULL), &brush);
    bn_splices_add_id(additions->splices, ++additions->last_id);
}

static void add_copy(Additions *additions, BnId original, BnId owner, bool is_first) {
    const BnMap *map = additions->map;
    const BnBrush *brush = NULL;
    const BnEntity *entity = bn_map_find(map, owner, NULL);
    bn_map_find(map, original, &brush);
    if (is_first) bn_write_own_model(additions->splices, map, entity);
    BnLines lines = bn_lines_begin(additions->splices, &map->text, bn_last_member(map, entity).end);
    g_string_append_len(bn_lines_add(&lines, &map->text, brush->span.start),
                        map->text.bytes + brush->span.start, brush->span.end - brush->span.start);
    bn_lines_end(&lines);
    bn_splices_add_id(additions->splices, ++additions->last_id);
}

static void retexture(Additions *additions, BnId room, const char *texture) {
    const BnMap *map = additions->map;
    const BnEntity *entity = bn_map_find(map, room, NULL);
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++)
        for (int i = 0; i < brush->n_planes; i++)
            g_string_append(
                bn_splices_replace(additions->splices, bn_face_texture_span(map, brush, i)),
                texture);
}

static char *texture_for(const Rewriter *rewriter, BnNewKind kind, GError **error) {
    return bn_encode_texture(bn_edit_map(rewriter->edit),
                             bn_game_new_template(rewriter->game, kind).texture, error);
}

static bool write_brushes(Rewriter *rewriter, GError **error) {
    const BnConverter *converter = rewriter->converter;
    g_autofree char *stone = texture_for(rewriter, BN_NEW_STRUCTURAL, error);
    g_autofree char *unseen = stone ? texture_for(rewriter, BN_NEW_AIR, error) : NULL;
    if (!unseen) return false;
    const BnMap *map = bn_edit_map(rewriter->edit);
    g_autoptr(BnSplices) splices = bn_splices_new();
    Additions additions = {map, splices, map->last_id, bn_serials_of(map).block};
    for (int i = 0; i < converter->walls.count; i++)
        add_wall(&additions, converter->walls.at[i], stone);
    const BnId *owners = (void *)rewriter->obstacle_owners->data;
    for (int i = 0; i < converter->obstacles.count; i++)
        add_copy(&additions, converter->obstacles.at[i].brush, owners[i],
                 !i || owners[i] != owners[i - 1]);
    for (int i = 0; i < converter->volumes.count; i++)
        retexture(&additions, converter->volumes.at[i], unseen);
    return bn_edit_splice(rewriter->edit, splices, error);
}

static bool delete_replaced(Rewriter *rewriter, GError **error) {
    const BnConverter *converter = rewriter->converter;
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(BnId));
    g_array_append_vals(ids, converter->dropped.at, (guint)converter->dropped.count);
    for (int i = 0; i < converter->obstacles.count; i++)
        g_array_append_val(ids, converter->obstacles.at[i].brush);
    return bn_edit_delete(rewriter->edit, (BnIds){(void *)ids->data, ids->len}, error);
}

static BnMap *renamed(const BnMap *map, const char *path, GError **error) {
    g_autoptr(BnSplices) none = bn_splices_new();
    g_autoptr(BnSplices) inverse = NULL;
    return bn_splices_apply(none, map, path, &inverse, error);
}

BnMap *bn_convert_rewrite(BnConverter *converter, const char *path, GError **error) {
    const BnMap *map = converter->input->map;
    g_autoptr(GArray) owners = g_array_new(FALSE, FALSE, sizeof(BnId));
    g_autoptr(BnEdit) edit = bn_edit_new((BnMap *)map);
    Rewriter rewriter = {converter, converter->input->game, path, edit, owners};
    bool done = bn_edit_name_game(edit, rewriter.game, error) &&
                keep_footprints(&rewriter, error) && keep_props(&rewriter, error) &&
                add_obstacle_entities(&rewriter, error) && write_brushes(&rewriter, error) &&
                delete_replaced(&rewriter, error) &&
                set_key(&rewriter, map->world->id, "_world", NULL, error);
    return done ? renamed(bn_edit_map(edit), path, error) : NULL;
}
