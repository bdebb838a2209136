/* Makes the strokes and captions as an addon would, in a BnDrawing. */
#include "host/viewport/annotations.h"

#include "host/entities/targets.h"
#include "map/game/bounds.h"

enum { MAX_NAMES = 32, MAX_LINES = 2000 };

static const uint8_t OUTGOING[4] = {255, 255, 255, 255}, INCOMING[4] = {255, 204, 128, 255},
                     CASING[4] = {12, 14, 20, 220};

typedef struct Notes {
    GArray *strokes, *captions;
} Notes;

static void clear_caption(gpointer caption) {
    g_free((char *)((BnCaption *)caption)->text);
}

static Notes notes_new(void) {
    Notes notes = {g_array_new(FALSE, FALSE, sizeof(BnStroke)),
                   g_array_new(FALSE, FALSE, sizeof(BnCaption))};
    g_array_set_clear_func(notes.captions, clear_caption);
    return notes;
}

static BnRenderMesh *notes_finish(Notes notes) {
    BnRenderMesh *mesh = bn_render_mesh_of_drawing(&(BnDrawing){
        .strokes = (const void *)notes.strokes->data,
        .n_strokes = notes.strokes->len,
        .captions = (const void *)notes.captions->data,
        .n_captions = notes.captions->len,
    });
    g_array_unref(notes.strokes);
    g_array_unref(notes.captions);
    return mesh;
}

/* Takes `text`. */
static void add_caption(Notes notes, BnVec3 at, const uint8_t colour[4], char *text) {
    BnCaption caption = {{(float)at.x, (float)at.y, (float)at.z}, .text = text};
    memcpy(caption.colour, colour, sizeof caption.colour);
    g_array_append_val(notes.captions, caption);
}

static char *name_of(const BnEntity *entity) {
    const char *name = bn_entity_value(entity, "targetname");
    if (!name) name = bn_entity_value(entity, "name");
    g_autofree char *text = g_strconcat(entity->classname, name && *name ? " " : NULL, name, NULL);
    return bn_text_to_utf8(text);
}

/* ---- The selection ---- */

static bool is_selected(const BnEntity *entity, const void *editor) {
    if (entity == ((const BnEditor *)editor)->expanded->world) return false;
    for (int b = 0; b < entity->n_brushes; b++)
        if (bn_editor_is_selected(editor, entity->brushes[b].id)) return true;
    return bn_editor_is_selected(editor, entity->id);
}

static BnVec3 middle_of(const BnEditor *editor, const BnEntity *entity) {
    BnBox box = entity->n_brushes ? BN_BOX_EMPTY
                                  : bn_box_moved(bn_game_box(editor->game, entity), entity->origin);
    for (int b = 0; b < entity->n_brushes; b++)
        box = bn_box_union(box, bn_brush_bounds(&entity->brushes[b]));
    return bn_box_is_empty(box) ? entity->origin : bn_box_centre(box);
}

static void add_stroke(Notes notes, BnVec3 from, BnVec3 to, const uint8_t colour[4], float width,
                       BnStrokeStyle style) {
    BnStroke stroke = {{(float)from.x, (float)from.y, (float)from.z},
                       {(float)to.x, (float)to.y, (float)to.z},
                       .width = width,
                       .style = style};
    memcpy(stroke.colour, colour, sizeof stroke.colour);
    g_array_append_val(notes.strokes, stroke);
}

/* The head is part of the way along, since an icon may cover the end. */
static void add_arrow(Notes notes, BnVec3 from, BnVec3 to, const uint8_t colour[4],
                      bool is_dotted) {
    BnVec3 head = bn_along3(from, bn_sub3(to, from), 0.6);
    BnStrokeStyle style = is_dotted ? BN_STROKE_DOTTED : BN_STROKE_SOLID;
    add_stroke(notes, from, to, CASING, is_dotted ? 6.5F : 4.5F, style);
    add_stroke(notes, from, head, CASING, 20, BN_STROKE_ARROWHEAD);
    add_stroke(notes, from, to, colour, is_dotted ? 4 : 2, style);
    add_stroke(notes, from, head, colour, 15, BN_STROKE_ARROWHEAD);
}

static void add_name(Notes notes, const BnEditor *editor, const BnEntity *entity,
                     const uint8_t colour[4], GArray *named) {
    if (named->len >= MAX_NAMES || bn_ids_contain(named, entity->id)) return;
    g_array_append_val(named, entity->id);
    bn_ids_sort_unique(named);
    add_caption(notes, middle_of(editor, entity), colour, name_of(entity));
}

/* Brushes of the world's own kinds, such as rooms and detail, would only be covered by a name. */
static bool is_worth_naming(const BnEditor *editor, const BnEntity *entity) {
    BnClass class = bn_game_class(editor->game, entity);
    return !entity->omitted && entity->inserted_by < 0 && class != BN_CLASS_WORLD &&
           class != BN_CLASS_DETAIL && class != BN_CLASS_ROOM;
}

BnRenderMesh *bn_annotate_selection(const BnEditor *editor, GArray *named) {
    Notes notes = notes_new();
    const BnMap *map = editor->expanded;
    g_array_set_size(named, 0);
    if (!editor->selection->len) return notes_finish(notes);
    for (const BnEntity *entity = map->entities; entity < map->entities + map->n_entities; entity++)
        if (is_selected(entity, editor) && is_worth_naming(editor, entity))
            add_name(notes, editor, entity, OUTGOING, named);
    g_autoptr(GArray) targets = bn_targets_of(map, editor->level->rules, is_selected, editor);
    for (guint i = 0; i < MIN(targets->len, MAX_LINES); i++) {
        const BnTarget *target = &g_array_index(targets, BnTarget, i);
        bool leaves = is_selected(target->from, editor);
        const uint8_t *colour = leaves ? OUTGOING : INCOMING;
        add_arrow(notes, middle_of(editor, target->from), middle_of(editor, target->to), colour,
                  target->removes);
        add_name(notes, editor, leaves ? target->to : target->from, colour, named);
    }
    return notes_finish(notes);
}

/* ---- Icons ---- */

/* "Start" and "Silver key" say more from afar than their classes do. */
static char *label_of(const BnLevel *level, const BnIcon *icon) {
    const BnEntity *entity = icon->marker->entity;
    if (icon->label == BN_LABEL_NAME) return name_of(entity);
    const char *noun = bn_entity_rule(level->rules, BN_ENTITY_NOUN, entity);
    const char *team = bn_entity_rule(level->rules, BN_ENTITY_TEAM, entity);
    BnKind kind = icon->marker->surface.kind;
    if (!noun) noun = bn_kind_style(kind == BN_KIND_SPARE_START ? BN_KIND_START : kind)->singular;
    char *label = g_strconcat(noun, team ? ": " : NULL, team, NULL);
    label[0] = g_ascii_toupper(label[0]);
    return label;
}

static bool has_caption(Notes notes, const char *text) {
    for (guint i = 0; i < notes.captions->len; i++)
        if (g_str_equal(g_array_index(notes.captions, BnCaption, i).text, text)) return true;
    return false;
}

BnRenderMesh *bn_annotate_icons(const BnLevel *level, const GArray *icons, const GArray *named) {
    static const uint8_t colour[4] = {226, 230, 240, 255};
    Notes notes = notes_new();
    for (guint i = 0; i < icons->len && notes.captions->len < MAX_NAMES; i++) {
        const BnIcon *icon = &g_array_index(icons, BnIcon, i);
        if (!icon->label || bn_ids_contain(named, icon->marker->surface.id)) continue;
        g_autofree char *label = label_of(level, icon);
        BnKind kind = icon->marker->surface.kind;
        bool is_start = kind == BN_KIND_START || kind == BN_KIND_SPARE_START;
        /* A team has many starts, side by side. */
        if (icon->label == BN_LABEL_KIND && is_start && has_caption(notes, label)) continue;
        add_caption(notes, bn_box_centre(icon->marker->box), colour, g_steal_pointer(&label));
    }
    return notes_finish(notes);
}
