/* The editor without its window: the open map with its history, the selection, and all that addons
 * have added. Main thread only.
 *
 * Signals:
 *   "map-changed"        after every change to `map`, during a drag too
 *   "history-changed"    after a step, an undo, a redo, a save or another map; never during a drag
 *   "saved"              after a save
 *   "level-changed"      when the picture of the map, made in the background, has caught up
 *   "selection-changed", "tool-changed", "overlays-changed"
 *   "hint-changed"       (const char *text), which may be NULL
 *   "problem"            (const char *text): why an edit was refused, or a map cannot be drawn
 *   "frame-requested"    (const BnBox *box)
 *   "heights-requested"  (const BnRange *heights) */
#pragma once

#include "host/id_set.h"
#include "host/model/draw_tool.h"
#include "host/picture.h"
#include "map/history.h"

#define BN_TYPE_EDITOR (bn_editor_get_type())
G_DECLARE_FINAL_TYPE(BnEditor, bn_editor, BN, EDITOR, GObject)

typedef struct BnAddedField {
    char *classname; /* a pattern, in lower case */
    bool of_brush_entity;
    BnKeyField field;
} BnAddedField;

typedef struct BnAddedReader {
    BnModelReader *read;
    void *user;
} BnAddedReader;

typedef struct BnOverlay {
    char *name;
    BnRenderMesh *mesh; /* may be NULL */
} BnOverlay;

/* Anyone may read these. host/addons/host_api.c adds to the arrays; the rest change through
 * functions. */
struct _BnEditor {
    GObject parent;
    char *game_name, *game_dir; /* NULL to guess */
    char **options;
    BnPen *pen;
    bool is_read_only; /* set before the addons start: no map is then changed or written */

    BnMap *map;       /* this, its game and its history are NULL until one has been opened */
    BnMap *expanded;  /* `map` with the contents of its instances, to draw */
    BnMap *saved_map; /* as it was last opened or saved */
    BnGame *game;
    BnHistory *history;
    unsigned n_opened; /* ids mean the same only while this stays the same */

    GArray *selection;  /* a set of ids: brushes and entities that are in the map */
    GArray *steps;      /* the selection before and after each step of the history */
    guint n_steps_done; /* the rest can be redone */

    const BnLevel *level; /* that of `picture` */
    BnPicture *picture;   /* NULL until the map has been drawn, and may lag behind it */
    GHashTable *shapes;   /* from bn_shapes_of_map; NULL until the map has been shown */
    GCancellable *drawing;
    BnVec3 focus; /* the camera's */
    bool has_focus;

    int tool;               /* an index into `tools`, or -1 */
    GArray *tools, *panels; /* of BnTool and BnPanel */
    GArray *fields, *actions, *readers, *overlays, *documents;
};

/* `options` ends with NULL. Any argument may be NULL. */
BnEditor *bn_editor_new(const char *game_name, const char *game_dir, char **options);

/* Emits "focus-moved" if it has. */
void bn_editor_set_focus(BnEditor *self, BnVec3 focus);

/* ---- Opening and saving ---- */

/* Opens a map with no history and nothing selected, and tells no one yet. A new or recovered map is
 * not `saved`. On failure, the map that was open stays so. */
bool bn_editor_open(BnEditor *self, BnMap *map, bool saved, GError **error);

/* bn_editor_open, for the map in a file. */
bool bn_editor_read(BnEditor *self, const char *path, GError **error);

/* Tells everyone of the map that was opened, and starts to draw it. */
void bn_editor_show(BnEditor *self);

/* The map without the drag in progress: what is to be saved. */
BnMap *bn_editor_settled_map(const BnEditor *self);

/* The settled map has been written to `path`, which from now on is its path. */
bool bn_editor_mark_saved(BnEditor *self, const char *path, GError **error);
bool bn_editor_is_modified(const BnEditor *self);

/* ---- Editing ---- */

/* Fails if the editor is read-only. */
bool bn_editor_may_edit(const BnEditor *self, GError **error);

/* An edit of the settled map. There must be one. */
BnEdit *bn_editor_begin(const BnEditor *self);

/* Makes it one step to undo, unless it changes nothing. Then selects `ids`, unless that is NULL.
 * A read-only editor only complains. */
void bn_editor_commit(BnEditor *self, const char *label, const BnEdit *edit, const BnIds *ids);

/* Shows an edit while it is being dragged. NULL goes back to the settled map. */
void bn_editor_preview(BnEditor *self, const BnEdit *edit);

/* Emits "problem". */
void bn_editor_complain(BnEditor *self, const GError *error);

/* The label of the step that would be undone or redone, or NULL if there is none. */
const char *bn_editor_undo_label(const BnEditor *self);
const char *bn_editor_redo_label(const BnEditor *self);
void bn_editor_undo(BnEditor *self);
void bn_editor_redo(BnEditor *self);

/* ---- Selecting ---- */

/* Replaces the selection. Ids that the map lacks are passed over. */
void bn_editor_select(BnEditor *self, BnIds ids);
void bn_editor_toggle(BnEditor *self, BnId id);
bool bn_editor_is_selected(const BnEditor *self, BnId id);

/* The selection whole, straight from the map. NULL if there is none. The caller frees it. */
BnLevel *bn_editor_sketch_selection(const BnEditor *self);

/* Empty if nothing is selected. */
BnBox bn_editor_selection_bounds(const BnEditor *self);

/* Asks the viewport to bring the selection into view. */
void bn_editor_frame_selection(BnEditor *self);

/* Each BnEntity of `map` that is selected, or has a brush that is. */
GPtrArray *bn_editor_selected_entities(const BnEditor *self);

/* ---- Addons ---- */

/* An `id` of NULL turns the tool off. */
bool bn_editor_use_tool(BnEditor *self, const char *id, GError **error);
const BnTool *bn_editor_tool(const BnEditor *self);

/* As in BnPointerEvent. */
typedef struct BnPointing {
    BnRay ray;
    double reach;
    BnRange heights;
    double pixel_size;
} BnPointing;

/* Hands the pointer to the tool. Whether the tool kept it. */
bool bn_editor_point(BnEditor *self, BnPointerAction action, BnPointing pointing);

/* Takes `mesh`, which may be NULL. */
void bn_editor_set_overlay(BnEditor *self, const char *name, BnRenderMesh *mesh);

/* The fields that addons have given to an entity's type, as BnKeyField. They last until another
 * field is added. */
GPtrArray *bn_editor_fields_of(const BnEditor *self, const BnEntity *entity);

/* Asks the addons for every model again, and draws the map anew. */
void bn_editor_reread_models(BnEditor *self);

/* Calls `handler` with `follower` first, for as long as that object lives. */
#define bn_follow(source, signal, handler, follower)                                               \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), follower, G_CONNECT_SWAPPED)
