/* The editor's state, without its window: the open map with its undo history, the selection, and
 * all that addons have registered. Main thread only.
 *
 * Signals:
 *   "map-changed"        after every change to `map`, during a drag too
 *   "history-changed"    after a commit, an undo, a redo, a save or an open; never during a drag
 *   "saved"              after a save
 *   "level-changed"      when the render data, which is built in the background, has caught up
 *   "selection-changed", "hidden-changed", "tool-changed", "focus-moved"
 *   "fields-changed"     what holds for an absent key may have changed
 *   "announced"          (const char *text): how something went, to be shown in passing
 *   "overlays-changed"   (const char *name)
 *   "hint-changed"       (const char *text), which may be NULL
 *   "problem"            (const char *text): why an edit was refused, or a map cannot be drawn
 *   "frame-requested"    (const BnBox *box): the viewport should bring it into view
 *   "heights-requested"  (const BnRange *heights): the viewport should draw only these */
#pragma once

#include "host/id_set.h"
#include "host/model/draw_tool.h"
#include "host/render/render_data.h"
#include "map/edit/history.h"
#include "map/game/catalogue.h"

#define BN_TYPE_EDITOR (bn_editor_get_type())
G_DECLARE_FINAL_TYPE(BnEditor, bn_editor, BN, EDITOR, GObject)

typedef struct BnAddonField {
    char *classname; /* a pattern, in lower case */
    bool for_brush_entity;
    BnKeyField field;
} BnAddonField;

typedef struct BnAddonModelReader {
    BnModelReader *read;
    void *user;
} BnAddonModelReader;

typedef struct BnOverlayPart {
    uint64_t key;
    BnRenderMesh *mesh;
} BnOverlayPart;

typedef struct BnOverlay {
    char *name;
    GArray *parts; /* BnOverlayPart */
} BnOverlay;

/* Anyone may read these members. host/addons/host_api.c appends to the arrays of what addons
 * register; everything else changes only through the functions below. */
struct _BnEditor {
    GObject parent;
    char *game_name, *game_dir; /* NULL to guess them from the map */
    char **options;
    BnDrawTool *draw_tool;
    bool is_read_only; /* set before the addons start: no map is then changed or written */

    BnMap *map;       /* `map`, `game` and `history` are NULL until a map is opened */
    BnMap *expanded;  /* `map` with the contents of its instances, to draw */
    BnMap *saved_map; /* as it was last opened or saved */
    BnGame *game;
    BnCatalogue *catalogue; /* of `game` */
    BnHistory *history;
    unsigned map_generation; /* counts the maps opened; an id is valid only within one */

    GArray *selection;  /* a set of ids: brushes and entities that are in the map */
    GArray *hidden;     /* likewise: those that are neither drawn nor picked */
    GArray *steps;      /* the selection before and after each step of the history */
    guint n_steps_done; /* the steps after these can be redone */

    const BnLevel *level;      /* borrowed from `render_data` */
    BnRenderData *render_data; /* NULL until first built; may lag behind `map` */
    GHashTable *shapes;        /* from bn_shapes_of_map; NULL until the map has been shown */
    GCancellable *build_cancel;
    gint64 build_start, build_duration; /* µs, of the render data; the second as of the last done */
    guint build_timer;                  /* runs while a build waits for a drag to pause */
    BnVec3 focus;                       /* the camera's target, or its eye while flying */
    bool has_focus;

    int tool;               /* the active addon tool: an index into `tools`, or -1 */
    GArray *tools, *panels; /* of BnTool and BnPanel */
    GArray *fields, *actions, *readers, *overlays, *documents, *commands;
};

/* `options` ends with NULL. Any argument may be NULL. */
BnEditor *bn_editor_new(const char *game_name, const char *game_dir, char **options);

/* Emits "focus-moved" if the focus has changed. */
void bn_editor_set_focus(BnEditor *self, BnVec3 focus);

/* ---- Opening and saving ---- */

/* Opens a map with no history and nothing selected. Emits no signal: call bn_editor_show next.
 * `saved` is false for a map that differs from its file, such as a recovered one. On failure, the
 * map that was open stays open. */
bool bn_editor_open(BnEditor *self, BnMap *map, bool saved, GError **error);

/* bn_editor_open, for the map in a file. */
bool bn_editor_read(BnEditor *self, const char *path, GError **error);

/* Emits the signals for the map that was opened, and starts to build its render data. */
void bn_editor_show(BnEditor *self);

/* The map without the drag in progress, which is what a save writes. NULL if no map is open. */
BnMap *bn_editor_committed_map(const BnEditor *self);

/* Records that the committed map has been written to `path`, which becomes its path. */
bool bn_editor_mark_saved(BnEditor *self, const char *path, GError **error);
bool bn_editor_is_modified(const BnEditor *self);

/* ---- Editing ---- */

/* Fails if the editor is read-only. */
bool bn_editor_may_edit(const BnEditor *self, GError **error);

/* Starts an edit of the committed map. A map must be open. */
BnEdit *bn_editor_begin(const BnEditor *self);

/* Applies the edit as one undo step, unless it changes nothing. Then selects `ids`, unless that is
 * NULL. A read-only editor emits "problem" instead. */
void bn_editor_commit(BnEditor *self, const char *label, const BnEdit *edit, const BnIds *ids);

/* Shows an edit without committing it, as during a drag. NULL goes back to the committed map. */
void bn_editor_preview(BnEditor *self, const BnEdit *edit);

/* Emits "problem". */
void bn_editor_report_error(BnEditor *self, const GError *error);

/* The label of the step that would be undone or redone, or NULL if there is none. */
const char *bn_editor_undo_label(const BnEditor *self);
const char *bn_editor_redo_label(const BnEditor *self);
void bn_editor_undo(BnEditor *self);
void bn_editor_redo(BnEditor *self);

/* ---- Selecting ---- */

/* Replaces the selection. Ids that the map lacks are ignored. */
void bn_editor_select(BnEditor *self, BnIds ids);
void bn_editor_toggle(BnEditor *self, BnId id);
bool bn_editor_is_selected(const BnEditor *self, BnId id);

/* Replaces the set of what is hidden. That is no edit, and changes nothing that addons see. */
void bn_editor_set_hidden(BnEditor *self, BnIds ids);

/* A level of just the selection, unclipped, built now from the current map. NULL if nothing is
 * selected. The caller frees it. */
BnLevel *bn_editor_selection_level(const BnEditor *self);

/* Empty if nothing is selected. */
BnBox bn_editor_selection_bounds(const BnEditor *self);

/* Asks the viewport to bring the selection into view. */
void bn_editor_frame_selection(BnEditor *self);

/* Each BnEntity of `map` that is selected or has a selected brush. The caller frees the array. */
GPtrArray *bn_editor_selected_entities(const BnEditor *self);

/* ---- Addons ---- */

/* Activates the addon tool with this id, or none if `id` is NULL. */
bool bn_editor_use_tool(BnEditor *self, const char *id, GError **error);
const BnTool *bn_editor_tool(const BnEditor *self);

/* The geometry of a BnPointerEvent. `distance` is its `distance`. */
typedef struct BnPointerRay {
    BnRay ray;
    double distance;
    BnRange heights;
    double pixel_size;
} BnPointerRay;

/* Sends a pointer event to the active tool. Returns whether the tool consumed it. */
bool bn_editor_send_pointer_event(BnEditor *self, BnPointerAction action, BnPointerRay pointer);

/* Replaces the overlay of this name. Takes the parts' meshes. A part without one keeps the mesh
 * that the overlay has under its key, or else is left out. */
void bn_editor_set_overlay(BnEditor *self, const char *name, const BnOverlayPart *parts,
                           size_t n_parts);

/* The fields that addons have given to an entity's type, as BnKeyField. They last until another
 * field is added. */
GPtrArray *bn_editor_fields_of(const BnEditor *self, const BnEntity *entity);

/* Asks the addons for every model again, and rebuilds the render data. */
void bn_editor_reread_models(BnEditor *self);

/* Connects `handler`, which gets `receiver` as its first argument, for as long as that GObject
 * lives. */
#define bn_signal_connect(source, signal, handler, receiver)                                       \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), receiver, G_CONNECT_SWAPPED)
