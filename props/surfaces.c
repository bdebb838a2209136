/* Finds the shader or material of each of a model's surfaces, as q3map2's model.cpp and Doom 3's
 * Model_ase.cpp do, and decides from it whether the surface collides. */
#include "props/surfaces.h"

#include <string.h>

#include "map/io/values.h"

#define REMAP_KEY "_remap"

BnSurfaceRule bn_surface_rule_of(const BnGame *game, const BnEntity *entity) {
    static const char *const names[] = {[BN_SURFACES_SOLID] = "solid_surfaces",
                                        [BN_SURFACES_MARKED] = "marked_surfaces",
                                        [BN_SURFACES_COLLISION] = "collision_surfaces"};
    const BnKey *key = bn_game_key(game, entity, BN_ROLE_KEY);
    if (!key || key != bn_game_default(game, entity, BN_ROLE_KEY)) return BN_SURFACES_BY_ROLE;
    for (BnSurfaceRule rule = BN_SURFACES_SOLID; rule < G_N_ELEMENTS(names); rule++)
        if (bn_text_is(key->value, names[rule])) return rule;
    return BN_SURFACES_BY_ROLE;
}

/* In lower case, with forward slashes and no extension. */
static char *plain_name(const char *name) {
    char *plain = g_strstrip(g_strdelimit(g_ascii_strdown(name, -1), "\\", '/'));
    char *dot = strrchr(plain, '.');
    if (dot && !strchr(dot, '/')) *dot = '\0';
    return plain;
}

/* From a path on the artist's disk to the part that is within the game, or NULL. */
static const char *within_game(const char *path) {
    const char *found = strstr(path, "/models/");
    if (!found) found = strstr(path, "/textures/");
    return found ? found + 1 : NULL;
}

static char *shader_name(const BnMaterial *material, const char *model_path) {
    g_autofree char *own = plain_name(material->name);
    bool is_shader = g_str_has_prefix(own, "textures/") || g_str_has_prefix(own, "models/");
    g_autofree char *name = plain_name(material->image && !is_shader ? material->image : own);
    const char *slash = strrchr(name, '/');
    bool is_outside = slash && (*name == '/' || name[1] == ':' || strstr(name, ".."));
    if (slash && !is_outside) return g_steal_pointer(&name);
    if (within_game(name)) return g_strdup(within_game(name));
    g_autofree char *model = plain_name(model_path);
    const char *folder_end = strrchr(model, '/');
    return g_strdup_printf("%.*s%s", folder_end ? (int)(folder_end + 1 - model) : 0, model,
                           slash ? slash + 1 : name);
}

/* Each key holds "FROM;TO". The longest FROM that ends the name wins, and "*" is for the rest. */
static char *remapped(const BnEntity *entity, const char *name) {
    const char *to = name;
    size_t longest = 0;
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++) {
        const char *split = strchr(key->value, ';');
        if (g_ascii_strncasecmp(key->name, REMAP_KEY, strlen(REMAP_KEY)) || !split || !split[1])
            continue;
        g_autofree char *from = g_ascii_strdown(key->value, split - key->value);
        if (g_str_equal(from, "*")) {
            if (!longest) to = split + 1;
        } else if (g_str_has_suffix(name, from) && strlen(from) > longest) {
            to = split + 1;
            longest = strlen(from);
        }
    }
    return to == name ? g_strdup(name) : plain_name(to);
}

static BnSurfaceCollision collision_of(BnContentsInfo info) {
    return (BnSurfaceCollision){info.contents == BN_CONTENTS_SOLID ||
                                    info.contents == BN_CONTENTS_SKY ||
                                    info.contents == BN_CONTENTS_CLIP,
                                info.clip};
}

/* A clip shader is not solid, so a flag alone makes no brush of it. */
static BnSurfaceCollision collision_of_shader(const BnGame *game, BnSurfaceRule rule,
                                              const char *name) {
    BnContentsInfo info = bn_game_material_contents_info(game, name);
    bool is_clipped = bn_game_shader_clips_model(game, name) ||
                      (rule == BN_SURFACES_SOLID && info.contents != BN_CONTENTS_CLIP);
    return is_clipped ? collision_of(info) : (BnSurfaceCollision){0};
}

/* An ASE's material is named by its image, and any other by its own name. */
static char *material_name(const BnModel *model, const BnMaterial *material) {
    if (model->format != BN_MODEL_ASE || !material->image) return plain_name(material->name);
    g_autofree char *path = plain_name(material->image);
    bool is_within = g_str_has_prefix(path, "textures/") || g_str_has_prefix(path, "models/");
    return g_strdup(!is_within && within_game(path) ? within_game(path) : path);
}

/* As idCollisionModelManagerLocal::LoadRenderModel in CollisionModel_load.cpp. */
static void collide_by_materials(const BnGame *game, const BnModel *model,
                                 BnSurfaceCollision *collisions) {
    bool *is_collision = g_new(bool, model->n_materials);
    for (size_t i = 0; i < model->n_materials; i++) {
        g_autofree char *name = material_name(model, &model->materials[i]);
        collisions[i] = collision_of(bn_game_material_contents_info(game, name));
        is_collision[i] = bn_game_material_is_collision(game, name);
    }
    bool has_collision = false;
    for (size_t i = 0; i < model->n_triangles && !has_collision; i++)
        has_collision = is_collision[model->material_of[i]];
    for (size_t i = 0; i < model->n_materials && has_collision; i++)
        collisions[i].collides &= is_collision[i];
    g_free(is_collision);
}

BnSurfaceCollision *bn_surface_collisions(const BnGame *game, const BnEntity *entity,
                                          BnSurfaceRule rule, const BnModel *model,
                                          const char *path) {
    BnSurfaceCollision *collisions = g_new(BnSurfaceCollision, model->n_materials);
    if (rule == BN_SURFACES_COLLISION) {
        collide_by_materials(game, model, collisions);
        return collisions;
    }
    for (size_t i = 0; i < model->n_materials; i++) {
        g_autofree char *own = shader_name(&model->materials[i], path);
        g_autofree char *name = remapped(entity, own);
        collisions[i] = collision_of_shader(game, rule, name);
    }
    return collisions;
}
