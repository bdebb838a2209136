/* Calls the geometry plugins for a point entity, and turns the convex pieces that they supply into
 * elements. This is our side of plugin/geometry.h. */
#include "navigator/scene.h"
#include "plugin/entities/fields.h"
#include "plugin/gather/gather_private.h"
#include "props/surfaces.h"

typedef struct Call {
    BnGeometryCall api;
    BnGathering *gathering;
    const BnEntity *entity;
    BnPlacement placement;
    GArray *added; /* BnGeometryPiece */
} Call;

static void clear_piece(void *piece) {
    g_free((void *)((BnGeometryPiece *)piece)->sides);
}

static GArray *pieces_new(void) {
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(BnGeometryPiece));
    g_array_set_clear_func(pieces, clear_piece);
    return pieces;
}

static void append_planes(GArray *pieces, const BnPlane *planes, int count, uint32_t role) {
    BnHalfSpace *sides = g_new(BnHalfSpace, count);
    for (int i = 0; i < count; i++)
        sides[i] = (BnHalfSpace){{planes[i].n.x, planes[i].n.y, planes[i].n.z}, planes[i].d};
    g_array_append_vals(pieces, &(BnGeometryPiece){sides, (size_t)count, role}, 1);
}

/* ---- What a plugin calls ---- */

static const char *value_of(BnGeometryCall *api, const char *name) {
    const Call *call = (Call *)api;
    const BnKey *key = bn_game_key(call->gathering->input->game, call->entity, name);
    return key ? key->value : NULL;
}

static void warn(BnGeometryCall *api, const char *text) {
    const Call *call = (Call *)api;
    bn_findings_add(&call->gathering->findings, BN_FINDING_BAD_VALUE,
                    bn_place_of_entity(call->gathering->map, call->entity), "%s: %s",
                    call->entity->classname, text);
}

static void add_piece(BnGeometryCall *api, const BnGeometryPiece *piece) {
    BnGeometryPiece copy = *piece;
    copy.n_sides =
        MIN(copy.n_sides, BN_HULL_MAX_PLANES + 1); /* enough to be reported as too many */
    copy.sides = g_memdup2(piece->sides, copy.n_sides * sizeof *piece->sides);
    g_array_append_val(((Call *)api)->added, copy);
}

static void add_box(BnGeometryCall *api, const double low[3], const double high[3], uint32_t role) {
    Call *call = (Call *)api;
    BnPlane planes[6];
    BnBox box = {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    bn_placement_box_planes(&call->placement, box, planes);
    append_planes(call->added, planes, G_N_ELEMENTS(planes), role);
}

/* ---- Calling a plugin ---- */

/* The shape that the entity would have without a plugin. Warnings are dropped here: they come again
 * if the plugin passes. */
static GArray *default_pieces(const BnGathering *gathering, const BnEntity *entity,
                              const BnPropClass *prop_class) {
    BnGathering trial = *gathering;
    trial.scene = bn_scene_new(BN_SCENE_BUILT);
    trial.findings = (BnFindings){0};
    bn_gather_prop_shape(&trial, entity, prop_class);
    GArray *pieces = pieces_new();
    BnSceneContents contents = bn_scene_contents(trial.scene);
    for (int i = 0; i < contents.n_elements; i++) {
        const BnElement *element = &contents.elements[i].element;
        append_planes(pieces, element->planes, element->n_planes, BN_PIECE_AS_ENTITY);
    }
    int n_warnings = 0;
    BnWarning *warnings = bn_findings_finish(&trial.findings, &n_warnings);
    bn_warnings_free(warnings, n_warnings);
    bn_scene_free(trial.scene);
    return pieces;
}

static bool plane_of(const BnHalfSpace *side, BnPlane *plane) {
    BnVec3 normal = {side->normal[0], side->normal[1], side->normal[2]};
    double length = bn_length3(normal);
    if (!(length > 0) || !isfinite(length + side->distance)) return false;
    *plane = (BnPlane){bn_scale3(normal, 1 / length), side->distance / length};
    return true;
}

static void gather_piece(Call *call, const BnGeometryPiece *piece, BnRole of_entity) {
    const BnRole roles[] = {[BN_PIECE_AS_ENTITY] = of_entity,
                            [BN_PIECE_OBSTACLE] = BN_ROLE_OBSTACLE,
                            [BN_PIECE_WALKABLE_TOP] = BN_ROLE_WALKABLE_TOP,
                            [BN_PIECE_BOTH] = BN_ROLE_BOTH};
    BnPlane *planes = g_new(BnPlane, piece->n_sides);
    bool is_valid = piece->role < G_N_ELEMENTS(roles) && piece->n_sides > 0;
    for (size_t i = 0; is_valid && i < piece->n_sides; i++)
        is_valid = plane_of(&piece->sides[i], &planes[i]);
    BnElement element = {.planes = planes, .n_planes = (int)piece->n_sides};
    if (!is_valid)
        warn(&call->api, "a piece from its plugin was left out: a side or its role is bad");
    else if (bn_role_apply(roles[piece->role], BN_SOURCE_PROP, &element))
        bn_gather_element(call->gathering, &element, (BnElementOrigin){call->entity, NULL});
    g_free(planes);
}

static void gather_added(Call *call) {
    BnSurfaceRule rule = bn_surface_rule_of(call->gathering->input->game, call->entity);
    BnRole role = rule ? bn_surface_rule_role(rule) : bn_gather_role(call->gathering, call->entity);
    bool needs_role = false;
    call->gathering->n_props++;
    if (role == BN_ROLE_IGNORE || role == BN_ROLE_UNKNOWN) return;
    for (guint i = 0; i < call->added->len; i++) {
        const BnGeometryPiece *piece = &g_array_index(call->added, BnGeometryPiece, i);
        needs_role |= piece->role == BN_PIECE_AS_ENTITY;
        gather_piece(call, piece, role);
    }
    if (needs_role && role == BN_ROLE_UNMARKED)
        bn_gather_unmarked(call->gathering, call->entity, call->placement.model);
}

static void describe_placement(BnGeometryCall *api, const BnPlacement *placement) {
    const double scale[] = {placement->scale.x, placement->scale.y, placement->scale.z};
    BnVec3 origin = placement->origin;
    memcpy(api->origin, (double[]){origin.x, origin.y, origin.z}, sizeof api->origin);
    for (int i = 0; i < 3; i++) {
        BnVec3 axis = bn_scale3(placement->axes[i], scale[i]);
        memcpy(api->axes[i], (double[]){axis.x, axis.y, axis.z}, sizeof api->axes[i]);
    }
}

static bool call_plugin(BnGathering *gathering, const BnGeometryTable *plugin,
                        const BnEntity *entity, const BnPropClass *prop_class) {
    g_autoptr(GArray) keys = bn_game_all_keys(gathering->input->game, entity);
    BnEntity keyed = bn_entity_with_keys(entity, keys);
    BnPropClass class = bn_prop_class_in_map(gathering->input->game, gathering->map, prop_class);
    BnPlacement placement = bn_placement_of(&keyed, &class);
    if (bn_placement_is_flat(&placement)) return false;
    g_autoptr(GArray) defaults = default_pieces(gathering, entity, prop_class);
    g_autoptr(GArray) added = pieces_new();
    Call call = {.api = {.size = sizeof call.api,
                         .classname = entity->classname,
                         .pieces = (const void *)defaults->data,
                         .n_pieces = defaults->len,
                         .value = value_of,
                         .add_piece = add_piece,
                         .add_box = add_box,
                         .warn = warn},
                 .gathering = gathering,
                 .entity = entity,
                 .placement = placement,
                 .added = added};
    describe_placement(&call.api, &placement);
    if (plugin->shape(&call.api) != BN_GEOMETRY_REPLACE) return false;
    if (placement.bad_key)
        bn_gather_bad_value(gathering, entity, placement.bad_key, placement.expected);
    gather_added(&call);
    return true;
}

static bool takes_class(const BnGeometryTable *plugin, const char *classname) {
    g_autofree char *lower = g_ascii_strdown(classname, -1);
    for (const char *const *pattern = plugin->classnames; *pattern; pattern++)
        if (g_pattern_match_simple(*pattern, lower)) return true;
    return false;
}

bool bn_gather_from_plugin(BnGathering *gathering, const BnEntity *entity,
                           const BnPropClass *prop_class) {
    for (const BnGeometryTable *const *plugin = gathering->plugins; plugin && *plugin; plugin++) {
        if (!takes_class(*plugin, entity->classname)) continue;
        bn_gather_depend_on_all(gathering); /* a plugin may read anything */
        /* A class that the game does not know is placed by the usual keys. */
        if (!prop_class) prop_class = bn_game_prop_class(gathering->input->game, BN_PROP_CLASS);
        if (prop_class && call_plugin(gathering, *plugin, entity, prop_class)) return true;
    }
    return false;
}
