/* Writes debugging dumps as OBJ: each element's convex hull as triangle fans, or each patch as one
 * polygon. */
#include "export/obj/dump.h"

#include "export/obj/text_private.h"
#include "navigator/scene.h"

typedef struct Dump {
    BnObjText obj;
    const char *group;
} Dump;

static Dump start_dump(const BnAxes *axes) {
    return (Dump){.obj = {.text = g_string_new(BN_OBJ_SIGNATURE "1\n"), .axes = axes}};
}

static void enter_group(Dump *dump, const char *group) {
    if (g_strcmp0(dump->group, group) != 0) g_string_append_printf(dump->obj.text, "g %s\n", group);
    dump->group = group;
}

static void add_fan(BnObjText *obj, const BnHullFace *face) {
    size_t first = obj->n_vertices + 1;
    for (int i = 0; i < face->n_points; i++) bn_obj_add_vertex(obj, face->points[i]);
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
    Dump dump = start_dump(&BN_AXES_Y_UP);
    BnArena arena = {0};
    BnSceneContents contents = bn_scene_contents(scene);
    for (int i = 0; i < contents.n_elements; i++) {
        const BnElement *element = &contents.elements[i].element;
        BnHull hull;
        bn_arena_reset(&arena);
        if (bn_hull_build(element->planes, element->n_planes, &arena, &hull) != BN_HULL_OK)
            continue;
        enter_group(&dump, group_of(element));
        for (int k = 0; k < hull.n_faces; k++) add_fan(&dump.obj, &hull.faces[k]);
    }
    bn_arena_free(&arena);
    return dump.obj.text;
}

GString *bn_obj_of_ground(const BnGround *ground) {
    Dump dump = start_dump(&BN_AXES_Y_UP);
    for (size_t i = 0; i < bn_ground_summary(ground)->n_patches; i++) {
        const BnPatch *patch = bn_ground_patch(ground, i);
        BnVec3 points[BN_POLYGON_MAX_POINTS];
        for (int k = 0; k < patch->shape.count; k++) points[k] = bn_patch_point(patch, k);
        enter_group(&dump, bn_source_name(patch->source));
        bn_obj_add_face(&dump.obj, points, patch->shape.count);
    }
    return dump.obj.text;
}
