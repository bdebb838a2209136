/* Gathers the addons' fields and actions and the remaining keys of the selected entities, each
 * once. */
#include "host/model/inspector_form.h"

#include "host/model/entity_catalogue.h"
#include "host/model/inspected_entities.h"
#include "map/io/values.h"

const char *bn_form_heading(const char *section) {
    return section ? section : "Fields";
}

static void add_section(BnForm *form, const char *section) {
    const char *heading = bn_form_heading(section);
    if (!g_ptr_array_find_with_equal_func(form->sections, heading, g_str_equal, NULL))
        g_ptr_array_add(form->sections, (gpointer)heading);
}

static void add_field(BnForm *form, const BnKeyField *field, const BnEntity *entity) {
    guint i = 0;
    while (i < form->fields->len &&
           !g_str_equal(g_array_index(form->fields, BnFormField, i).field->key, field->key))
        i++;
    if (i == form->fields->len) {
        g_array_append_vals(form->fields, &(BnFormField){field, g_ptr_array_new()}, 1);
        add_section(form, field->section);
    }
    g_ptr_array_add(g_array_index(form->fields, BnFormField, i).entities, (gpointer)entity);
}

static gboolean field_has_key(gconstpointer field, gconstpointer key) {
    return g_ascii_strcasecmp(((const BnKeyField *)field)->key, key) == 0;
}

static void add_flags(BnForm *form, const BnEditor *editor) {
    enum { N_BITS = 32 };
    unsigned set = 0;
    for (guint i = 0; i < form->entities->len; i++)
        set |= bn_entity_spawnflags(form->entities->pdata[i]);
    bool any_named = false;
    for (int bit = 0; bit < N_BITS; bit++) {
        const char *name = NULL;
        for (guint i = 0; i < form->entities->len && (i == 0 || name); i++) {
            const BnEntity *entity = form->entities->pdata[i];
            const char *own = bn_catalogue_flag_name(editor, entity->classname, bit);
            name = i == 0 || g_strcmp0(own, name) == 0 ? own : NULL;
        }
        if (name || set >> bit & 1) g_array_append_vals(form->flags, &(BnFormFlag){bit, name}, 1);
        any_named |= name != NULL;
    }
    if (!any_named) g_array_set_size(form->flags, 0); /* the number says as much */
}

/* A value that is no number stays in sight, so that it can be mended. */
static bool is_shown_as_flags(const BnForm *form, const BnKey *key) {
    double number;
    return form->flags->len && bn_text_is(key->name, BN_SPAWNFLAGS_KEY) &&
           bn_parse_number(key->value, &number);
}

static void add_entity(BnForm *form, const BnEditor *editor, const BnEntity *entity,
                       GHashTable *seen_keys) {
    g_autoptr(GPtrArray) fields = bn_editor_fields_of(editor, entity);
    for (guint i = 0; i < fields->len; i++) add_field(form, fields->pdata[i], entity);
    for (const BnKey *key = entity->keys; key < entity->keys + entity->n_keys; key++)
        if (!is_shown_as_flags(form, key) &&
            !g_ptr_array_find_with_equal_func(fields, key->name, field_has_key, NULL) &&
            g_hash_table_add(seen_keys, g_ascii_strdown(key->name, -1)))
            g_ptr_array_add(form->keys, (gpointer)key->name);
}

static void add_actions(BnForm *form, const BnEditor *editor) {
    for (guint i = 0; i < editor->actions->len; i++) {
        const BnSelectionAction *action = &g_array_index(editor->actions, BnSelectionAction, i);
        if (action->applies && !action->applies(action->user)) continue;
        g_array_append_val(form->actions, i);
        add_section(form, action->section);
    }
}

BnForm bn_form_of_selection(const BnEditor *editor) {
    BnForm form = {bn_editor_selected_entities(editor),
                   g_ptr_array_new(),
                   g_array_new(FALSE, FALSE, sizeof(BnFormField)),
                   g_array_new(FALSE, FALSE, sizeof(guint)),
                   g_ptr_array_new(),
                   g_array_new(FALSE, FALSE, sizeof(BnFormFlag))};
    if (form.entities->len > 1) g_ptr_array_remove(form.entities, (gpointer)editor->map->world);
    if (!form.entities->len && editor->map)
        g_ptr_array_add(form.entities, (gpointer)editor->map->world);
    add_flags(&form, editor);
    g_autoptr(GHashTable) seen_keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < form.entities->len; i++)
        add_entity(&form, editor, form.entities->pdata[i], seen_keys);
    if (editor->selection->len > 0) add_actions(&form, editor);
    return form;
}

void bn_form_clear(BnForm *form) {
    for (guint i = 0; i < form->fields->len; i++)
        g_ptr_array_unref(g_array_index(form->fields, BnFormField, i).entities);
    g_ptr_array_unref(form->entities);
    g_ptr_array_unref(form->sections);
    g_array_unref(form->fields);
    g_array_unref(form->actions);
    g_ptr_array_unref(form->keys);
    g_array_unref(form->flags);
}

char *bn_form_signature(const BnForm *form, const BnEditor *editor) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "map %u, tool %d\n", editor->map_generation, editor->tool);
    for (guint i = 0; i < form->entities->len; i++) {
        const BnEntity *entity = form->entities->pdata[i];
        g_string_append_printf(text, "entity %u %s\n", entity->id, entity->classname);
    }
    for (guint i = 0; i < form->fields->len; i++)
        g_string_append_printf(text, "field %s\n",
                               g_array_index(form->fields, BnFormField, i).field->key);
    for (guint i = 0; i < form->actions->len; i++)
        g_string_append_printf(text, "action %u\n", g_array_index(form->actions, guint, i));
    for (guint i = 0; i < form->keys->len; i++)
        g_string_append_printf(text, "key %s\n", (const char *)form->keys->pdata[i]);
    for (guint i = 0; i < form->flags->len; i++)
        g_string_append_printf(text, "flag %d\n", g_array_index(form->flags, BnFormFlag, i).bit);
    return g_string_free(text, FALSE);
}
