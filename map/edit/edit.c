/* Holds an edit's current map, and the inverse of each change for undoing it. */
#include "map/edit/edit_private.h"

BnEdit *bn_edit_new(BnMap *map) {
    BnEdit *edit = g_new(BnEdit, 1);
    *edit = (BnEdit){bn_map_ref(map), bn_map_ref(map),
                     g_ptr_array_new_with_free_func((GDestroyNotify)bn_splices_unref)};
    return edit;
}

void bn_edit_free(BnEdit *edit) {
    bn_map_unref(edit->source);
    bn_map_unref(edit->map);
    g_ptr_array_unref(edit->undo_splices);
    g_free(edit);
}

BnMap *bn_edit_map(const BnEdit *edit) {
    return edit->map;
}

bool bn_edit_splice(BnEdit *edit, const BnSplices *splices, GError **error) {
    if (bn_splices_are_empty(splices)) return true;
    BnSplices *inverse = NULL;
    BnMap *next = bn_splices_apply(splices, edit->map, edit->map->path, &inverse, error);
    if (!next) return false;
    g_ptr_array_add(edit->undo_splices, inverse);
    bn_map_unref(edit->map);
    edit->map = next;
    return true;
}

void bn_edit_append(BnEdit *edit, const BnEdit *later) {
    g_return_if_fail(later->source == edit->map);
    for (guint i = 0; i < later->undo_splices->len; i++)
        g_ptr_array_add(edit->undo_splices, bn_splices_ref(later->undo_splices->pdata[i]));
    bn_map_unref(edit->map);
    edit->map = bn_map_ref(later->map);
}
