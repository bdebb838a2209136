/* Draws the point, or the link, that a click would make. */
#include "host/edit/hover.h"

#include "host/edit/clip_tool.h"
#include "host/edit/entity_commands.h"
#include "map/game/bounds.h"

/* Adds the point that a press would start at. Returns its coordinates, or NULL. */
static char *hover_location(const BnEditor *editor, const BnCursor *cursor, BnGuide *guide) {
    BnCursorLocation location;
    if (!bn_cursor_location(cursor, editor, &location)) return NULL;
    bn_guide_add_point(guide, &cursor->camera, location.at);
    bool has_no_ground = editor->draw_tool->mode == BN_MODE_SOLID && editor->map->carved;
    return g_strdup_printf(
        "%.7g  %.7g  %.7g%s", location.at.x, location.at.y, location.at.z,
        has_no_ground ? "\nA solid cannot be stood on here. For a ledge, use Detail (E)." : "");
}

static char *hover_link(const BnEditor *editor, const BnCursor *cursor, BnGuide *guide) {
    g_autoptr(GPtrArray) sources = bn_link_sources(editor);
    const BnEntity *end = bn_link_end_at(cursor, editor);
    BnCursorLocation location;
    if (end) location.exact = bn_entity_position(editor->map, end);
    for (guint i = 0; i < sources->len; i++)
        if (end || bn_cursor_location(cursor, editor, &location))
            bn_guide_add_line(guide, bn_entity_position(editor->map, sources->pdata[i]),
                              location.exact);
    if (!end) return g_strdup(sources->len ? "Click what it fires" : "Click the entity that fires");
    bn_guide_add_point(guide, &cursor->camera, location.exact);
    g_autofree char *classname = bn_text_to_utf8(end->classname);
    return g_strconcat(sources->len ? "Fire " : "Link from ", classname, NULL);
}

static char *hover_clip(const BnEditor *editor, const BnCursor *cursor, BnGuide *guide) {
    g_autofree char *place = hover_location(editor, cursor, guide);
    if (!place) return NULL;
    if (!bn_selection_has_brushes(editor)) return g_strdup("Select the brushes to cut");
    return g_strconcat(place,
                       bn_clip_is_ready(editor) ? "\nEnter cuts · Tab changes the side"
                                                : "\nClick two or three points",
                       NULL);
}

char *bn_hover(const BnEditor *editor, const BnCursor *cursor, BnGuide *guide) {
    BnDrawMode mode = editor->draw_tool->mode;
    if (mode == BN_MODE_LINK) return hover_link(editor, cursor, guide);
    return (mode == BN_MODE_CLIP ? hover_clip : hover_location)(editor, cursor, guide);
}
