/* Adding, copying, removing and regrouping entities and brushes. */
#include "geom/hull.h"
#include "map/choice.h"
#include "map/edit_private.h"
#include "map/write.h"

static const BnEntity *find_entity(const BnMap *map, BnId id, GError **error) {
    const BnEntity *entity = bn_map_find(map, id, NULL);
    if (!entity)
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0, "the entity is no longer there");
    return entity;
}

/* Its last key or brush, or else its opening brace. */
static BnSpan last_member(const BnEntity *entity) {
    BnSpan last = {entity->span.start, entity->span.start + 1};
    if (entity->n_keys) last = entity->keys[entity->n_keys - 1].span;
    if (entity->n_brushes && entity->brushes[entity->n_brushes - 1].span.end > last.end)
        last = entity->brushes[entity->n_brushes - 1].span;
    return last;
}

static BnLines begin_last_entity(BnSplices *splices, const BnMap *map) {
    return bn_lines_begin(splices, &map->text, map->entities[map->n_entities - 1].span.end);
}

/* ---- Adding ---- */

BnId bn_edit_add_entity(BnEdit *edit, const char *classname, const BnVec3 *origin, GError **error) {
    const BnMap *map = edit->map;
    if (bn_text_is(classname, "") || bn_text_is(classname, "worldspawn"))
        return bn_input_fail(error, BN_INPUT_ERROR_VALUE, map->path, 0,
                             "a new entity needs a class other than worldspawn");
    g_autofree char *spelled = bn_spell_key_value(map, classname, error);
    if (!spelled) return 0;
    uint32_t brace = map->world->span.start;
    uint32_t key = map->world->n_keys ? map->world->keys[0].span.start : brace;
    g_autoptr(BnSplices) splices = bn_splices_new();
    BnLines lines = begin_last_entity(splices, map);
    g_string_append_c(bn_lines_add(&lines, &map->text, brace), '{');
    bn_write_key(bn_lines_add(&lines, &map->text, key), "classname", spelled);
    if (origin) {
        g_autofree char *value = bn_spell_numbers((double[]){origin->x, origin->y, origin->z}, 3);
        bn_write_key(bn_lines_add(&lines, &map->text, key), "origin", value);
    }
    g_string_append_c(bn_lines_add(&lines, &map->text, brace), '}');
    bn_lines_end(&lines);
    BnId id = map->last_id + 1;
    bn_splices_add_id(splices, id);
    return bn_edit_splice(edit, splices, error) ? id : 0;
}

static double snap(double number) {
    return fabs(number - round(number)) < BN_TOL_ON ? round(number) : number;
}

/* The widest triangle on the face's first edge, clockwise: rounding tilts it least. */
static void choose_points(const BnHullFace *face, BnVec3 points[3]) {
    const BnVec3 *corners = face->points;
    BnVec3 edge = bn_sub3(corners[1], corners[0]), furthest = corners[2];
    double widest = 0;
    for (int i = 2; i < face->n_points; i++) {
        double width = bn_length3(bn_cross3(edge, bn_sub3(corners[i], corners[0])));
        if (width > widest) furthest = corners[i];
        widest = bn_max(widest, width);
    }
    const BnVec3 chosen[3] = {corners[1], corners[0], furthest};
    for (int i = 0; i < 3; i++)
        points[i] = (BnVec3){snap(chosen[i].x), snap(chosen[i].y), snap(chosen[i].z)};
}

static BnId add_hull(BnEdit *edit, const BnEntity *entity, const BnHull *hull, const char *texture,
                     GError **error) {
    const BnMap *map = edit->map;
    BnSpan last = last_member(entity);
    const BnEntity *model = entity->n_brushes ? entity : map->world;
    bool has_model = model->n_brushes && model->brushes[0].n_planes;
    uint32_t face_line = has_model ? model->brushes[0].faces[0].start : last.start;
    g_autoptr(BnSplices) splices = bn_splices_new();
    BnLines lines = bn_lines_begin(splices, &map->text, last.end);
    g_string_append_c(bn_lines_add(&lines, &map->text, last.start), '{');
    for (int i = 0; i < hull->n_faces; i++) {
        BnVec3 points[3];
        choose_points(&hull->faces[i], points);
        bn_write_face(bn_lines_add(&lines, &map->text, face_line), map, points, texture);
    }
    g_string_append_c(bn_lines_add(&lines, &map->text, last.start), '}');
    bn_lines_end(&lines);
    BnId id = map->last_id + 1;
    bn_splices_add_id(splices, id);
    return bn_edit_splice(edit, splices, error) ? id : 0;
}

BnId bn_edit_add_brush(BnEdit *edit, BnId entity, const BnPlane *planes, int n_planes,
                       const char *texture, GError **error) {
    const BnEntity *owner = find_entity(edit->map, entity, error);
    g_autofree char *spelled = owner ? bn_spell_texture(edit->map, texture, error) : NULL;
    if (!spelled) return 0;
    BnArena arena = {0};
    BnHull hull;
    BnHullFault fault = bn_hull_build(planes, n_planes, &arena, &hull);
    BnId id = 0;
    if (fault == BN_HULL_SOUND)
        id = add_hull(edit, owner, &hull, spelled, error);
    else
        bn_input_fail(error, BN_INPUT_ERROR_VALUE, edit->map->path, 0, "the new brush %s",
                      bn_hull_fault_text(fault));
    bn_arena_free(&arena);
    return id;
}

BnId bn_edit_add_box(BnEdit *edit, BnId entity, BnBox box, const char *texture, GError **error) {
    BnPlane planes[6];
    bn_box_planes(box, planes);
    return bn_edit_add_brush(edit, entity, planes, 6, texture, error);
}

/* ---- Copying ---- */

static void copy_span(BnLines *lines, const BnText *text, BnSpan span) {
    g_string_append_len(bn_lines_add(lines, text, span.start), text->bytes + span.start,
                        span.end - span.start);
}

typedef struct Copier {
    const BnMap *map;
    BnChoice *choice;
    BnSplices *splices;
    BnId last_id;
    gint64 last_group;
    GArray *copies;
} Copier;

static void name_copy(Copier *copier) {
    bn_splices_add_id(copier->splices, ++copier->last_id);
    g_array_append_val(copier->copies, copier->last_id);
}

static gint64 last_group_number(const BnMap *map) {
    gint64 last = 0;
    for (int i = 0; i < map->n_entities; i++) {
        const char *value = bn_entity_value(&map->entities[i], "_tb_id");
        if (value) last = MAX(last, MIN(g_ascii_strtoll(value, NULL, 10), G_MAXINT32));
    }
    return last;
}

/* TrenchBroom drops a group whose number is taken, so a copy gets its own. */
static void copy_group(Copier *copier, BnLines *lines, const BnEntity *entity, BnSpan number_key) {
    const BnText *text = &copier->map->text;
    g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, ++copier->last_group);
    copy_span(lines, text, (BnSpan){entity->span.start, number_key.start});
    bn_write_key(lines->text, "_tb_id", number);
    g_string_append_len(lines->text, text->bytes + number_key.end,
                        entity->span.end - number_key.end);
}

static void copy_entity(Copier *copier, const BnEntity *entity) {
    BnLines lines = begin_last_entity(copier->splices, copier->map);
    const BnKey *group_number = bn_entity_key(entity, "_tb_id");
    if (group_number)
        copy_group(copier, &lines, entity, group_number->span);
    else
        copy_span(&lines, &copier->map->text, entity->span);
    bn_lines_end(&lines);
    name_copy(copier);
    for (int i = 0; i < entity->n_brushes; i++)
        bn_splices_add_id(copier->splices, ++copier->last_id);
}

static void copy_brushes(Copier *copier, const BnEntity *entity) {
    const BnText *text = &copier->map->text;
    BnLines lines = bn_lines_begin(copier->splices, text, last_member(entity).end);
    for (int i = 0; i < entity->n_brushes; i++) {
        if (!bn_choice_has_brush(copier->choice, entity, &entity->brushes[i])) continue;
        copy_span(&lines, text, entity->brushes[i].span);
        name_copy(copier);
    }
    bn_lines_end(&lines);
}

bool bn_edit_duplicate(BnEdit *edit, BnIds ids, GArray *copies, GError **error) {
    const BnMap *map = edit->map;
    g_autoptr(BnChoice) choice = bn_choice_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    guint n_before = copies->len;
    Copier copier = {map, choice, splices, map->last_id, last_group_number(map), copies};
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity != map->world && bn_choice_names(choice, entity->id))
            copy_entity(&copier, entity);
        else if (entity->n_brushes && bn_choice_touches(choice, entity))
            copy_brushes(&copier, entity);
    }
    if (bn_edit_splice(edit, splices, error)) return true;
    g_array_set_size(copies, n_before);
    return false;
}

/* ---- Removing and regrouping ---- */

static bool outlives_brushes(const BnMap *map, const BnEntity *entity) {
    if (!bn_entity_key(entity, "_tb_id")) return false;
    if (g_strcmp0(bn_entity_value(entity, "_tb_type"), "_tb_layer") == 0) return true;
    for (int i = 0; i < map->n_entities; i++)
        if (map->entities[i].parent == entity - map->entities) return true;
    return false;
}

static void remove_brushes(BnSplices *splices, const BnMap *map, const BnEntity *entity,
                           BnChoice *choice) {
    if (entity != map->world && bn_choice_covers(choice, entity) &&
        !outlives_brushes(map, entity)) {
        bn_remove_lines(splices, &map->text, entity->span);
        return;
    }
    for (int i = 0; i < entity->n_brushes; i++)
        if (bn_choice_has_brush(choice, entity, &entity->brushes[i]))
            bn_remove_lines(splices, &map->text, entity->brushes[i].span);
}

bool bn_edit_delete(BnEdit *edit, BnIds ids, GError **error) {
    const BnMap *map = edit->map;
    g_autoptr(BnChoice) choice = bn_choice_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (int i = 0; i < map->n_entities; i++) {
        const BnEntity *entity = &map->entities[i];
        if (entity != map->world && bn_choice_names(choice, entity->id))
            bn_remove_lines(splices, &map->text, entity->span);
        else
            remove_brushes(splices, map, entity, choice);
    }
    return bn_edit_splice(edit, splices, error);
}

static void give_brushes(BnSplices *splices, const BnMap *map, const BnEntity *from,
                         const BnEntity *to, BnChoice *choice) {
    BnLines lines = bn_lines_begin(splices, &map->text, last_member(to).end);
    for (int i = 0; i < from->n_brushes; i++) {
        if (!bn_choice_has_brush(choice, from, &from->brushes[i])) continue;
        copy_span(&lines, &map->text, from->brushes[i].span);
        bn_splices_add_id(splices, from->brushes[i].id);
    }
    bn_lines_end(&lines);
    remove_brushes(splices, map, from, choice);
}

bool bn_edit_move_brushes(BnEdit *edit, BnIds ids, BnId entity, GError **error) {
    const BnMap *map = edit->map;
    const BnEntity *to = find_entity(map, entity, error);
    if (!to) return false;
    g_autoptr(BnChoice) choice = bn_choice_new(ids);
    g_autoptr(BnSplices) splices = bn_splices_new();
    for (const BnEntity *from = map->entities; from < map->entities + map->n_entities; from++)
        if (from != to && from->n_brushes && bn_choice_touches(choice, from))
            give_brushes(splices, map, from, to, choice);
    return bn_edit_splice(edit, splices, error);
}
