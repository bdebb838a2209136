/* Decides what each brush is to navigation: a solid, a platform, a liquid, a room or nothing. Its
 * entity's nav_role decides, or else its entity's class, or else its texture. */
#include "map/game/bounds.h"
#include "plugin/entities/fields.h"
#include "plugin/gather/gather_private.h"
#include "plugin/gather/posed.h"
#include "plugin/report/wording.h"

/* What an entity's class and keys decide for all of its brushes. */
typedef struct EntityTraits {
    BnEntityContents contents;
    BnRole role;
    bool carved, box_footprint, is_removable;
    double travel_cost; /* rooms */
    BnMoverPath path;
} EntityTraits;

static double travel_cost_of(BnGathering *gathering, const BnEntity *room) {
    const BnKey *key = bn_entity_key(room, BN_TRAVEL_COST_KEY);
    if (!key) return 0;
    double asked = 0;
    bool is_number = bn_parse_number(key->value, &asked);
    double cost = is_number ? bn_clamp(asked, BN_MIN_TRAVEL_COST, BN_MAX_TRAVEL_COST) : 1;
    if (!is_number || cost != asked)
        bn_findings_add(&gathering->findings, BN_FINDING_BAD_TRAVEL_COST,
                        bn_place_of_key(gathering->map, room, key),
                        "travel_cost \"%s\" is not a number from %s to %s, and counts as %s",
                        key->value, bn_number_text(BN_MIN_TRAVEL_COST).text,
                        bn_number_text(BN_MAX_TRAVEL_COST).text, bn_number_text(cost).text);
    return cost;
}

/* Whether it is a wall or a slab that is there only some of the time. */
static bool is_removable(BnGathering *gathering, const BnEntity *entity) {
    const BnGame *game = gathering->input->game;
    BnVariants chosen = bn_settings_variants(gathering->input->settings);
    return (bn_entity_key(entity, BN_NAME_KEY) &&
            bn_targets_is_removed(bn_gather_targets(gathering), entity)) ||
           (bn_game_variants(game, entity) & chosen) != chosen ||
           bn_game_part(game, entity) == BN_PART_BREAKABLE;
}

static bool has_solid_brush(const BnGathering *gathering, const BnEntity *entity,
                            const BnEntityContents *contents) {
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        BnContentsInfo textured = bn_brush_contents_info(brush, gathering->textures);
        if (!brush->omitted &&
            bn_contents_in_entity(contents, textured).contents <= BN_CONTENTS_SKY)
            return true;
    }
    return false;
}

/* Notes the first entity of each class that is taken for this. */
static void note_unknown_class(BnGathering *gathering, const BnEntity *entity,
                               const char *taken_for, const char *other_role) {
    bn_gather_depend_on_all(gathering);
    if (!g_hash_table_add(gathering->noted_classes,
                          g_strconcat(taken_for, entity->classname, NULL)))
        return;
    bn_findings_add(
        &gathering->findings, BN_FINDING_UNKNOWN_CLASS, bn_place_of_entity(gathering->map, entity),
        "the class \"%.80s\" is unknown, and was taken for %s; to say otherwise, set its "
        "nav_role to \"%s\", or list it under [classes] in a game.ini",
        entity->classname, taken_for, other_role);
}

static void note_guess(BnGathering *gathering, const BnEntity *entity,
                       const BnEntityContents *contents) {
    if (contents->is_passable || bn_game_part(gathering->input->game, entity) != BN_PART_NONE)
        return;
    if (contents->class == BN_CLASS_NOTHING)
        note_unknown_class(gathering, entity, "a trigger, as it has the trigger texture all over",
                           "both");
    else if (has_solid_brush(gathering, entity, contents))
        note_unknown_class(gathering, entity, "a solid", "ignore");
    else
        note_unknown_class(gathering, entity, "passable, as none of its textures is solid", "both");
}

static BnFootprint footprint_of(BnGathering *gathering, const BnEntity *entity) {
    const BnKey *key = bn_entity_key(entity, BN_FOOTPRINT_KEY);
    if (key && bn_text_is(key->value, "box")) return BN_FOOTPRINT_BOX;
    if (key && bn_text_is(key->value, "exact")) return BN_FOOTPRINT_EXACT;
    if (key && !bn_text_is(key->value, ""))
        bn_gather_bad_value(gathering, entity, key, "box or exact");
    return gathering->input->settings->footprint;
}

static EntityTraits traits_of(BnGathering *gathering, const BnEntity *entity) {
    BnFootprint footprint = footprint_of(gathering, entity);
    bool carved = gathering->map->carved;
    bool is_worldspawn = g_str_equal(entity->classname, "worldspawn");
    EntityTraits traits = {
        .role = is_worldspawn ? BN_ROLE_UNMARKED : bn_gather_role(gathering, entity),
        .carved = carved,
        .box_footprint = footprint == BN_FOOTPRINT_AUTO ? carved : footprint == BN_FOOTPRINT_BOX};
    if (traits.role != BN_ROLE_UNMARKED) return traits;
    traits.contents = bn_entity_contents(gathering->input->game, entity, gathering->textures);
    if (traits.contents.is_unknown) note_guess(gathering, entity, &traits.contents);
    BnClass class = traits.contents.class;
    const BnEntityPose *pose = gathering->pose;
    if (pose && pose->kind == BN_POSE_SOLID && (class == BN_CLASS_DOOR || class == BN_CLASS_LIFT)) {
        class = traits.contents.class = BN_CLASS_OTHER;
        traits.box_footprint = false;
    }
    traits.is_removable = class == BN_CLASS_OTHER && (pose ? pose->kind == BN_POSE_REMOVABLE
                                                           : is_removable(gathering, entity));
    if (class == BN_CLASS_ROOM) traits.travel_cost = travel_cost_of(gathering, entity);
    traits.path = bn_gather_mover_path(gathering, entity, class);
    return traits;
}

static BnLiquid liquid_of(BnContents contents) {
    if (contents == BN_CONTENTS_LAVA) return BN_LIQUID_LAVA;
    return contents == BN_CONTENTS_SLIME ? BN_LIQUID_SLIME : BN_LIQUID_WATER;
}

static BnSource source_of_solid(const EntityTraits *traits, BnContents contents,
                                bool is_structural) {
    if (contents == BN_CONTENTS_SKY) return BN_SOURCE_NONE;
    if (!is_structural) return BN_SOURCE_DETAIL;
    if (!traits->carved) return BN_SOURCE_ROOM;
    return contents == BN_CONTENTS_CLIP ? BN_SOURCE_DETAIL : BN_SOURCE_NONE;
}

static bool describe_by_texture(const EntityTraits *traits, BnContentsInfo matter,
                                BnElement *element) {
    if (bn_contents_are_liquid(matter.contents)) {
        element->kind = BN_ELEMENT_LIQUID;
        element->liquid = liquid_of(matter.contents);
        return true;
    }
    bool is_structural = traits->contents.class == BN_CLASS_WORLD && !matter.detail;
    element->kind = BN_ELEMENT_SOLID;
    element->clip = matter.clip | (traits->is_removable ? BN_CLIP_REMOVABLE : 0);
    element->source = source_of_solid(traits, matter.contents, is_structural);
    element->box_footprint =
        traits->box_footprint && !is_structural && matter.contents != BN_CONTENTS_SKY;
    return matter.contents != BN_CONTENTS_NOTHING;
}

/* Sets the element's kind and properties. False if the brush is nothing to navigation. */
static bool describe(const EntityTraits *traits, BnContentsInfo matter, BnElement *element) {
    if (matter.contents == BN_CONTENTS_ORIGIN) return false;
    if (traits->role != BN_ROLE_UNMARKED) {
        element->box_footprint = traits->box_footprint && traits->role != BN_ROLE_WALKABLE_TOP;
        return bn_role_apply(traits->role, BN_SOURCE_DETAIL, element);
    }
    switch (traits->contents.class) {
    case BN_CLASS_NOTHING: return false;
    case BN_CLASS_ROOM:
        element->kind = BN_ELEMENT_ROOM;
        element->travel_cost = traits->travel_cost;
        return true;
    case BN_CLASS_DOOR:
    case BN_CLASS_LIFT:
        if (bn_contents_are_liquid(matter.contents))
            return describe_by_texture(traits, matter, element);
        return matter.contents != BN_CONTENTS_NOTHING &&
               bn_role_apply(BN_ROLE_WALKABLE_TOP, BN_SOURCE_DETAIL, element);
    default: return describe_by_texture(traits, matter, element);
    }
}

static bool is_first_visit(const BnVec3 *stops, unsigned index) {
    for (unsigned i = 0; i < index; i++)
        if (bn_length3(bn_sub3(stops[i], stops[index])) < BN_TOL_FLUSH) return false;
    return true;
}

/* A moving brush is ground at each of its stops, with a lift device from each stop to the next. */
static void gather_moving(BnGathering *gathering, const BnElement *drawn, BnMoverPath path,
                          BnElementOrigin origin) {
    const BnVec3 *stops = (void *)path.stops->data;
    for (unsigned i = 0; i < path.stops->len; i++) {
        g_autofree BnPlane *planes = bn_moved_planes(drawn, stops[i]);
        BnElement element = *drawn;
        element.planes = planes;
        gathering->is_away = bn_length3(stops[i]) >= BN_TOL_FLUSH;
        if (is_first_visit(stops, i)) bn_gather_element(gathering, &element, origin);
        gathering->is_away = false;
        if (i + 1 == path.stops->len) break;
        bn_scene_add_device(gathering->scene, &(BnDevice){.kind = BN_LINK_LIFT,
                                                          .planes = planes,
                                                          .n_planes = element.n_planes,
                                                          .to = bn_sub3(stops[i + 1], stops[i]),
                                                          .two_way = path.two_way});
    }
}

static bool has_stop_below(const GArray *stops, BnVec3 stop) {
    for (guint i = 0; i < stops->len; i++) {
        BnVec3 other = g_array_index(stops, BnVec3, i);
        if (other.z < stop.z - BN_TOL_FLUSH && bn_within2(bn_xy(other), bn_xy(stop), BN_TOL_LIMIT))
            return true;
    }
    return false;
}

static void gather_hatch(BnGathering *gathering, const BnEntity *entity, BnBox bounds, BnVec3 by) {
    BnPlane planes[6];
    bn_box_planes((BnBox){bn_add3(bounds.low, by), bn_add3(bounds.high, by)}, planes);
    uint64_t owner = gathering->pose ? (uint64_t)(entity - gathering->map->entities) + 1 : 0;
    bn_scene_add_device(gathering->scene, &(BnDevice){.kind = BN_LINK_DROP,
                                                      .planes = planes,
                                                      .n_planes = G_N_ELEMENTS(planes),
                                                      .fixture = owner});
}

/* What moves or goes away can be fallen through, but for a lift that is then under the body. */
static void gather_hatches(BnGathering *gathering, const EntityTraits *traits,
                           const BnEntity *entity) {
    BnClass class = traits->contents.class;
    if (traits->role != BN_ROLE_UNMARKED ||
        (!traits->is_removable && class != BN_CLASS_DOOR && class != BN_CLASS_LIFT))
        return;
    BnBox bounds = bn_entity_bounds(entity, gathering->textures);
    if (bn_box_is_empty(bounds)) return;
    const GArray *path = traits->path.stops;
    if (!path && class != BN_CLASS_LIFT) gather_hatch(gathering, entity, bounds, (BnVec3){0});
    for (guint i = 0; path && i < path->len; i++) {
        const BnVec3 *stops = (void *)path->data;
        if (is_first_visit(stops, i) && !has_stop_below(path, stops[i]))
            gather_hatch(gathering, entity, bounds, stops[i]);
    }
}

/* A sheet has no inside, so it can be neither a liquid nor a room. */
static void gather_sheets(BnGathering *gathering, const EntityTraits *traits,
                          BnElementOrigin origin) {
    for (int i = 0; i < origin.brush->n_sheets; i++) {
        const BnBrushSheet *sheet = &origin.brush->sheets[i];
        BnContentsInfo matter = bn_texture_contents_info(gathering->textures, sheet->texture);
        matter.detail |= traits->carved;
        bool is_there = traits->role != BN_ROLE_UNMARKED ||
                        (!sheet->passable && matter.contents != BN_CONTENTS_NOTHING &&
                         !bn_contents_are_liquid(matter.contents));
        BnElement element = {0};
        if (is_there &&
            describe(traits, bn_contents_in_entity(&traits->contents, matter), &element) &&
            element.kind != BN_ELEMENT_ROOM && element.kind != BN_ELEMENT_LIQUID)
            bn_gather_sheet(gathering, element, origin, i);
    }
}

static void gather_ladder(BnGathering *gathering, BnElementOrigin origin) {
    const BnGame *game = gathering->input->game;
    if (!bn_game_has_ladders(game) || bn_game_physics_switch(game, BN_PHYSICS_NO_LADDER_TEXTURES)) {
        bn_findings_add(&gathering->findings, BN_FINDING_UNUSED_DEVICE,
                        bn_place_of_brush(gathering->map, origin.entity, origin.brush),
                        "the ladder is not climbed: no texture makes one in the game \"%s\"",
                        bn_game_name(game));
        return;
    }
    unsigned device = bn_gathered_devices(gathering);
    bn_scene_add_device(gathering->scene, &(BnDevice){.kind = BN_LINK_LADDER,
                                                      .planes = origin.brush->planes,
                                                      .n_planes = origin.brush->n_planes});
    bn_gather_fixture(gathering, (BnFixture){.kind = BN_FIXTURE_LINK}, origin, device);
}

static void gather_brush(BnGathering *gathering, const EntityTraits *traits,
                         BnElementOrigin origin) {
    const BnBrush *brush = origin.brush;
    BnElement element = {.planes = brush->planes, .n_planes = brush->n_planes};
    BnContentsInfo matter = bn_contents_in_entity(
        &traits->contents, bn_brush_contents_info(brush, gathering->textures));
    if (!describe(traits, matter, &element)) return;
    if (brush->n_dropped)
        bn_findings_add(&gathering->findings, BN_FINDING_BAD_FACE,
                        bn_place_of_brush(gathering->map, origin.entity, brush),
                        "a face of the brush was left out: its points are in line");
    if (traits->path.stops && element.kind != BN_ELEMENT_LIQUID)
        gather_moving(gathering, &element, traits->path, origin);
    else
        bn_gather_element(gathering, &element, origin);
    if (element.clip & BN_CLIP_REMOVABLE) {
        /* An agent that passes through it can still stand on its top, as on a door's. */
        element = (BnElement){.kind = BN_ELEMENT_PLATFORM,
                              .planes = brush->planes,
                              .n_planes = brush->n_planes,
                              .source = element.source,
                              .clip = matter.clip};
        bn_gather_element(gathering, &element, origin);
    }
    if (matter.ladder) gather_ladder(gathering, origin);
}

/* Whether the entity is a room or a door, whose fixture keeps its shapes. A train may have a door's
 * class, but is no door if it never stops where it is drawn. */
static bool has_shapes(const EntityTraits *traits) {
    if (traits->role != BN_ROLE_UNMARKED) return false;
    if (traits->contents.class != BN_CLASS_DOOR) return traits->contents.class == BN_CLASS_ROOM;
    const GArray *stops = traits->path.stops;
    for (guint i = 0; stops && i < stops->len; i++)
        if (bn_length3(g_array_index(stops, BnVec3, i)) < BN_TOL_FLUSH) return true;
    return !stops;
}

static void gather_fixture_of_shapes(BnGathering *gathering, const EntityTraits *traits,
                                     const BnEntity *entity, unsigned first_device) {
    g_autoptr(GArray) shapes = g_steal_pointer(&gathering->shapes);
    BnFixture fixture = {.kind = traits->contents.class == BN_CLASS_ROOM ? BN_FIXTURE_ROOM
                                                                         : BN_FIXTURE_DOOR,
                         .travel_cost = traits->travel_cost,
                         .shapes = (void *)shapes->data,
                         .n_shapes = (int)shapes->len};
    bn_gather_fixture(gathering, fixture, (BnElementOrigin){entity, NULL}, first_device);
}

void bn_gather_brushes(BnGathering *gathering, const BnEntity *entity) {
    EntityTraits traits = traits_of(gathering, entity);
    unsigned first_device = bn_gathered_devices(gathering);
    if (!gathering->pose && has_shapes(&traits))
        gathering->shapes = g_array_new(FALSE, FALSE, sizeof(BnFixtureShape));
    for (const BnBrush *brush = entity->brushes; brush < entity->brushes + entity->n_brushes;
         brush++) {
        if (brush->omitted) continue;
        gathering->n_brushes++;
        if (brush->n_sheets)
            gather_sheets(gathering, &traits, (BnElementOrigin){entity, brush});
        else
            gather_brush(gathering, &traits, (BnElementOrigin){entity, brush});
    }
    if (gathering->shapes) gather_fixture_of_shapes(gathering, &traits, entity, first_device);
    gather_hatches(gathering, &traits, entity);
    g_clear_pointer(&traits.path.stops, g_array_unref);
}
