/* Builds each command's edit from what the game's catalogue says. */
#include "host/edit/entity_commands.h"

#include "host/edit/commands.h"
#include "map/blockout/link.h"
#include "map/blockout/transfer.h"
#include "map/edit/formatting.h"
#include "map/game/placement.h"

#define STANDING_HEIGHT 24.0 /* u: games put a player's origin this far above its feet */
#define FLOOR_CLEARANCE 1.0  /* u */
#define WALL_CLEARANCE 16.0  /* u */
#define USUAL_LIP 8.0        /* u: what is left of a lift that sinks into the floor */

/* ---- Placing ---- */

/* How far above the floor to put an entity's origin. Doom 3 and Source have it at the feet. */
static double standing_height(const BnEditor *editor, BnBox box) {
    BnDialect dialect = editor->map->dialect;
    if (dialect == BN_DIALECT_DOOM_3 || dialect == BN_DIALECT_VMF) return FLOOR_CLEARANCE;
    return bn_max(STANDING_HEIGHT, -box.low.z);
}

static BnVec3 origin_on_surface(BnVec3 at, BnVec3 normal, BnBox box, double height) {
    if (normal.z < 0.5) return bn_along3(at, normal, bn_max(WALL_CLEARANCE, box.high.x));
    return bn_with_z(bn_xy(at), at.z + height);
}

void bn_place_entity(BnEditor *editor, BnVec3 at, BnVec3 normal) {
    const BnDrawTool *draw_tool = editor->draw_tool;
    g_autofree char *lower = g_ascii_strdown(draw_tool->classname, -1);
    const BnPropClass *prop_class = bn_game_prop_class(editor->game, lower);
    BnBox box = bn_game_box(editor->game, &(BnEntity){.classname = lower});
    BnVec3 origin =
        origin_on_surface(at, normal, box, prop_class ? 0 : standing_height(editor, box));
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    BnId id = bn_edit_add_entity(edit, draw_tool->classname, &origin, &error);
    if (id && prop_class && prop_class->model_keys[0] && draw_tool->model)
        bn_edit_set_key(edit, BN_ONE_ID(id), prop_class->model_keys[0], draw_tool->model, &error);
    bn_commit_or_report(editor, BN_MODE_INFO[BN_MODE_PLACE].undo_label, edit, error,
                        &BN_ONE_ID(id));
}

/* ---- Making an entity of brushes ---- */

static double distance_to_surface(const BnEditor *editor, BnVec3 from, BnVec3 direction) {
    BnPickFilter filter = {BN_ALL_HEIGHTS, BN_SURFACE_DETAIL, NULL};
    return editor->level ? bn_level_pick(editor->level, (BnRay){from, direction}, filter).distance
                         : INFINITY;
}

/* How far the box is over the floor, or 0 if it stands on it. */
static double drop_of(const BnEditor *editor, BnBox box) {
    BnVec3 under = bn_box_feet(box);
    under.z -= BN_TOL_SEAM;
    double drop = distance_to_surface(editor, under, (BnVec3){0, 0, -1}) + BN_TOL_SEAM;
    return isfinite(drop) ? round(drop) : 0;
}

/* A button is pressed along its thinnest side: down, or towards the nearer wall. What it covers of
 * that wall is not in the level, so the wall is looked for just over it. */
static double pressing_angle(const BnEditor *editor, BnBox box) {
    BnVec3 size = bn_sub3(box.high, box.low);
    if (size.z < bn_min(size.x, size.y)) return BN_ANGLE_DOWN;
    BnVec3 over = bn_with_z(bn_xy(bn_box_centre(box)), box.high.z + 1);
    double best = 0, nearest = INFINITY;
    for (int quarter = 3; quarter >= 0; quarter--) {
        if (quarter % 2 ? size.y > size.x : size.x > size.y) continue;
        double distance =
            distance_to_surface(editor, over, bn_with_z(bn_direction_of(90.0 * quarter), 0));
        if (distance <= nearest) best = 90.0 * quarter;
        nearest = bn_min(nearest, distance);
    }
    return best;
}

/* NULL if the key is to be left out. Free with g_free. */
static char *value_of(const BnEditor *editor, const char *value, BnBox box) {
    if (*value != '$' || bn_box_is_empty(box)) return *value == '$' ? NULL : g_strdup(value);
    double drop = drop_of(editor, box), angle = pressing_angle(editor, box);
    double lip = drop > 0 ? box.high.z - box.low.z - drop : USUAL_LIP;
    if (g_str_equal(value, "$drop")) return drop > 0 ? bn_numbers_to_text(&drop, 1) : NULL;
    if (g_str_equal(value, "$lip_to_floor")) return bn_numbers_to_text(&lip, 1);
    if (g_str_equal(value, "$angle")) return bn_numbers_to_text(&angle, 1);
    if (g_str_equal(value, "$angles"))
        return bn_point_to_text(angle == BN_ANGLE_DOWN ? (BnVec3){90, 0, 0}
                                                       : (BnVec3){0, angle, 0});
    return g_strdup(value);
}

bool bn_selection_has_brushes(const BnEditor *editor) {
    g_autoptr(GPtrArray) entities = bn_editor_selected_entities(editor);
    for (guint i = 0; i < entities->len; i++)
        if (((const BnEntity *)entities->pdata[i])->n_brushes) return true;
    return false;
}

void bn_make_entity(BnEditor *editor, const BnRecipe *recipe) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GArray) moved = bn_ids_new();
    BnBox box = bn_selection_extent(editor);
    bool is_world = g_str_equal(recipe->classname, "worldspawn");
    BnId id = is_world ? editor->map->world->id
                       : bn_edit_add_entity(edit, recipe->classname, NULL, &error);
    for (guint i = 0; !error && recipe->keys && i < recipe->keys->len; i++) {
        const BnKey *key = &g_array_index(recipe->keys, BnKey, i);
        g_autofree char *value = value_of(editor, key->value, box);
        bn_edit_set_key(edit, BN_ONE_ID(id), key->name, value, &error);
    }
    if (!error)
        bn_edit_move_brushes(edit, bn_ids_view(editor->selection), id, recipe->texture, moved,
                             &error);
    g_autofree char *label =
        is_world ? g_strdup("Move to World") : g_strconcat("Make ", recipe->classname, NULL);
    BnIds selected = is_world ? bn_ids_view(moved) : (BnIds){&id, 1};
    bn_commit_or_report(editor, label, edit, error, &selected);
}

void bn_make_entity_of_class(BnEditor *editor, const char *classname) {
    const BnRecipe *trigger = bn_catalogue_recipe(editor->catalogue, "trigger");
    bool is_trigger = trigger && g_str_has_prefix(classname, "trigger_");
    bn_make_entity(editor, &(BnRecipe){.classname = classname,
                                       .texture = is_trigger ? trigger->texture : NULL});
}

/* ---- Linking ---- */

static bool can_be_linked(const BnEditor *editor, const BnEntity *entity) {
    BnClass class = entity ? bn_game_class(editor->game, entity) : BN_CLASS_WORLD;
    return class != BN_CLASS_WORLD && class != BN_CLASS_DETAIL && class != BN_CLASS_ROOM;
}

GPtrArray *bn_link_sources(const BnEditor *editor) {
    GPtrArray *entities = bn_editor_selected_entities(editor);
    for (guint i = entities->len; i-- > 0;)
        if (!can_be_linked(editor, entities->pdata[i])) g_ptr_array_remove_index(entities, i);
    return entities;
}

const BnEntity *bn_link_end_at(const BnCursor *cursor, const BnEditor *editor) {
    if (!editor->level) return NULL;
    BnPickFilter filter = cursor->filter;
    filter.last_style = BN_SURFACE_VOLUME;
    g_autoptr(GArray) hits = bn_level_pick_all(editor->level, bn_cursor_ray(cursor), filter);
    g_autoptr(GPtrArray) sources = bn_link_sources(editor);
    const BnEntity *unseen = NULL;
    for (guint i = 0; i < hits->len; i++) {
        const BnDrawnSurface *surface = g_array_index(hits, BnHit, i).surface;
        const BnEntity *entity = bn_map_find(editor->map, surface->id, NULL);
        if (!can_be_linked(editor, entity) || g_ptr_array_find(sources, entity, NULL)) {
            if (surface->style <= BN_SURFACE_DETAIL) break;
        } else if (surface->style <= cursor->filter.last_style) {
            return entity;
        } else if (!unseen) {
            unseen = entity;
        }
    }
    return unseen;
}

bool bn_link_selection_to(BnEditor *editor, BnId target) {
    BnEdit *edit = bn_editor_begin(editor);
    GError *error = NULL;
    g_autoptr(GPtrArray) sources = bn_link_sources(editor);
    for (guint i = 0; !error && i < sources->len; i++)
        bn_edit_link(edit, editor->catalogue, ((const BnEntity *)sources->pdata[i])->id, target,
                     &error);
    return bn_commit_or_report(editor, BN_MODE_INFO[BN_MODE_LINK].undo_label, edit, error, NULL);
}
