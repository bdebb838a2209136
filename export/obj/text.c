/* Writes OBJ's v, vt and f lines. Vertices are not shared among faces. */
#include "export/obj/text_private.h"

BnObjText bn_obj_start(GString *text, const BnAxes *axes) {
    g_string_append(text, "# " BN_EXPORT_SIGNATURE "1\n");
    return (BnObjText){.text = text, .axes = axes};
}

/* Texture coordinates are a projection from above. */
static void add_image_point(BnObjText *obj, BnVec3 point) {
    g_string_append(obj->text, "vt ");
    bn_append_number(obj->text, point.x / obj->image_size);
    g_string_append_c(obj->text, ' ');
    bn_append_number(obj->text, point.y / obj->image_size);
    g_string_append_c(obj->text, '\n');
}

void bn_obj_add_vertex(BnObjText *obj, BnVec3 point) {
    g_string_append(obj->text, "v ");
    bn_append_point(obj->text, bn_axes_apply(obj->axes, point), " ");
    g_string_append_c(obj->text, '\n');
    if (obj->image_size > 0) add_image_point(obj, point);
    obj->n_vertices++;
}

void bn_obj_add_face(BnObjText *obj, const BnVec3 *points, int count) {
    bool mirrors = bn_axes_mirror(obj->axes);
    size_t first = obj->n_vertices + 1;
    for (int i = 0; i < count; i++) bn_obj_add_vertex(obj, points[mirrors ? count - 1 - i : i]);
    g_string_append_c(obj->text, 'f');
    for (size_t i = first; i <= obj->n_vertices; i++) {
        g_string_append_c(obj->text, ' ');
        bn_append_integer(obj->text, (int64_t)i);
        if (obj->image_size > 0) g_string_append_printf(obj->text, "/%zu", i);
    }
    g_string_append_c(obj->text, '\n');
}
