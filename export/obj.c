#include "export/obj.h"

#include "navigator/scene_private.h"

typedef struct Obj {
    GString *text;
    const char *group;
    size_t n_vertices;
} Obj;

static Obj start_obj(void) {
    return (Obj){.text = g_string_new(BN_OBJ_SIGNATURE "1\n")};
}

static void enter_group(Obj *obj, const char *group) {
    if (g_strcmp0(obj->group, group) != 0) g_string_append_printf(obj->text, "g %s\n", group);
    obj->group = group;
}

static void add_vertex(Obj *obj, BnVec3 at) {
    const double y_up[] = {at.x, at.z, -at.y};
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_c(obj->text, 'v');
    for (int i = 0; i < 3; i++) {
        g_string_append_c(obj->text, ' ');
        /* Adding zero turns -0 into 0. */
        g_string_append(obj->text, g_ascii_formatd(number, sizeof number, "%.10g", y_up[i] + 0.0));
    }
    g_string_append_c(obj->text, '\n');
    obj->n_vertices++;
}

static void add_fan(Obj *obj, const BnHullFace *face) {
    size_t first = obj->n_vertices + 1;
    for (int i = 0; i < face->n_points; i++) add_vertex(obj, face->points[i]);
    for (size_t i = first + 1; i < obj->n_vertices; i++)
        g_string_append_printf(obj->text, "f %zu %zu %zu\n", first, i, i + 1);
}

static const char *group_of(const BnElement *element) {
    static const char *const kinds[] = {[BN_ELEMENT_SOLID] = "solid",
                                        [BN_ELEMENT_PLATFORM] = "platform",
                                        [BN_ELEMENT_ROOM] = "room",
                                        [BN_ELEMENT_LIQUID] = "liquid"};
    return element->kind == BN_ELEMENT_SOLID && element->clip ? "clip" : kinds[element->kind];
}

GString *bn_obj_of_scene(const BnScene *scene) {
    Obj obj = start_obj();
    BnArena arena = {0};
    for (guint i = 0; i < scene->elements->len; i++) {
        const BnElement *element = &g_array_index(scene->elements, BnSceneElement, i).element;
        BnHull hull;
        bn_arena_reset(&arena);
        if (bn_hull_build(element->planes, element->n_planes, &arena, &hull) != BN_HULL_SOUND)
            continue;
        enter_group(&obj, group_of(element));
        for (int k = 0; k < hull.n_faces; k++) add_fan(&obj, &hull.faces[k]);
    }
    bn_arena_free(&arena);
    return obj.text;
}

GString *bn_obj_of_ground(const BnGround *ground) {
    Obj obj = start_obj();
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++) {
        const BnPatch *patch = bn_ground_patch(ground, i);
        size_t first = obj.n_vertices + 1;
        enter_group(&obj, bn_source_name(patch->source));
        for (int k = 0; k < patch->shape.count; k++) add_vertex(&obj, bn_patch_point(patch, k));
        g_string_append_c(obj.text, 'f');
        for (size_t k = first; k <= obj.n_vertices; k++)
            g_string_append_printf(obj.text, " %zu", k);
        g_string_append_c(obj.text, '\n');
    }
    return obj.text;
}
