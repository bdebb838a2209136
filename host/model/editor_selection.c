/* The part of BnEditor that changes and queries the selection. */
#include "host/model/editor.h"

void bn_editor_select(BnEditor *self, BnIds ids) {
    if (!self->map) return;
    g_autoptr(GArray) previous = self->selection;
    self->selection = bn_ids_in_map(self->map, ids);
    if (!bn_ids_equal(previous, self->selection)) g_signal_emit_by_name(self, "selection-changed");
}

void bn_editor_toggle(BnEditor *self, BnId id) {
    g_autoptr(GArray) ids = bn_ids_new();
    for (guint i = 0; i < self->selection->len; i++) {
        BnId other = bn_ids_at(self->selection, i);
        if (other != id) g_array_append_val(ids, other);
    }
    if (ids->len == self->selection->len) g_array_append_val(ids, id);
    bn_editor_select(self, bn_ids_view(ids));
}

bool bn_editor_is_selected(const BnEditor *self, BnId id) {
    return bn_ids_contain(self->selection, id);
}

BnLevel *bn_editor_selection_level(const BnEditor *self) {
    if (self->selection->len == 0 || !self->shapes) return NULL;
    return bn_level_new_subset(&(BnLevelSource){self->expanded, self->game, self->shapes, NULL},
                               self->selection);
}

BnBox bn_editor_selection_bounds(const BnEditor *self) {
    g_autoptr(BnLevel) subset = bn_editor_selection_level(self);
    return subset && subset->surfaces.count > 0 ? subset->bounds : BN_BOX_EMPTY;
}

void bn_editor_frame_selection(BnEditor *self) {
    enum { MARGIN = 64 }; /* u: enough of its surroundings to tell where it is */
    BnBox box = bn_editor_selection_bounds(self);
    if (bn_box_is_empty(box)) return;
    BnVec3 margin = {MARGIN, MARGIN, 0};
    box = (BnBox){bn_sub3(box.low, margin), bn_add3(box.high, margin)};
    g_signal_emit_by_name(self, "frame-requested", &box);
}

static bool has_selected_part(const BnEditor *self, const BnEntity *entity) {
    for (int b = 0; b < entity->n_brushes; b++)
        if (bn_editor_is_selected(self, entity->brushes[b].id)) return true;
    return bn_editor_is_selected(self, entity->id);
}

GPtrArray *bn_editor_selected_entities(const BnEditor *self) {
    GPtrArray *entities = g_ptr_array_new();
    for (int e = 0; self->selection->len > 0 && e < self->map->n_entities; e++)
        if (has_selected_part(self, &self->map->entities[e]))
            g_ptr_array_add(entities, (gpointer)&self->map->entities[e]);
    return entities;
}
