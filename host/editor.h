/* The editor without its window: the open map, and all that addons have added. Main thread only.
 *
 * Signals: "map-changed", then "level-changed"; "selection-changed", "tool-changed",
 * "overlays-changed", "hint-changed" (const char *text), and "frame-requested" (const BnBox *box).
 */
#pragma once

#include <glib-object.h>

#include "host/mesh.h"

#define BN_TYPE_EDITOR (bn_editor_get_type())
G_DECLARE_FINAL_TYPE(BnEditor, bn_editor, BN, EDITOR, GObject)

typedef struct BnAddedField {
    char *classname; /* a pattern, in lower case */
    bool of_brush_entity;
    const BnKeyField *field;
} BnAddedField;

typedef struct BnAddedReader {
    BnModelReader *read;
    void *user;
} BnAddedReader;

typedef struct BnOverlay {
    char *name;
    BnMesh *mesh; /* may be NULL */
} BnOverlay;

/* Anyone may read these. host/tables.c adds to the arrays; the rest change through functions. */
struct _BnEditor {
    GObject parent;
    char *game_name, *game_dir; /* NULL to guess */
    char **options;
    BnMap *map; /* this and its game are NULL until one has been read */
    BnGame *game;
    BnLevel *level;            /* NULL until a map has been shown */
    const BnEntity *selection; /* may be NULL */
    int tool;                  /* an index into `tools`, or -1 */
    GArray *tools, *panels;    /* of BnTool and BnPanel */
    GArray *fields, *readers, *overlays;
};

/* `options` ends with NULL. Any argument may be NULL. */
BnEditor *bn_editor_new(const char *game_name, const char *game_dir, char **options);

/* Reads a map, but does not show it yet. On failure, the map that was open stays so. */
bool bn_editor_read(BnEditor *self, const char *path, GError **error);

/* Tells the addons of the map that was read, and builds its level with their models. */
bool bn_editor_show(BnEditor *self, GError **error);

void bn_editor_select(BnEditor *self, const BnEntity *entity);

/* An `id` of NULL turns the tool off. */
bool bn_editor_use_tool(BnEditor *self, const char *id, GError **error);
const BnTool *bn_editor_tool(const BnEditor *self);

/* Hands the pointer to the tool. Whether the tool kept it. */
bool bn_editor_point(BnEditor *self, BnPointerAction action, BnRay ray, double reach,
                     double cut_height);

/* Takes `mesh`, which may be NULL. */
void bn_editor_set_overlay(BnEditor *self, const char *name, BnMesh *mesh);

/* The fields that addons have given to an entity's type, as BnKeyField. */
GPtrArray *bn_editor_fields_of(const BnEditor *self, const BnEntity *entity);

/* Calls `handler` with `follower` first, for as long as that object lives. */
#define bn_follow(source, signal, handler, follower)                                               \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), follower, G_CONNECT_SWAPPED)
