/* What the files of BnViewport share. */
#pragma once

#include "host/render/renderer.h"
#include "host/viewport/overhead_tracker.h"
#include "host/viewport/viewport.h"

struct _BnViewport {
    GtkGLArea parent;
    BnEditor *editor;
    BnRenderer *renderer;
    BnRenderMesh *selection, *targets, *guide;
    GArray *named; /* the ids of the entities that `targets` has captions for */
    bool selection_is_stale;
    BnCamera camera;
    BnRange heights;
    BnRange asked_heights; /* by an addon, to which Home returns */
    double first_cut;      /* takes the roof off a level that leaks, unless that is seen through */
    bool chooses_cut;      /* neither the user nor an addon has set one */
    BnOverheadTracker *tracker;
    const BnOverhead *overhead; /* borrowed from `tracker`; NULL if nothing is seen through */
    BnVisibility visibility;
    GHashTable *icon_textures;
    bool frames_level, shows_volumes, sees_through;
    guint idle_timer; /* runs while the camera, or what is dragged, is moving */
};

static inline BnPickFilter bn_viewport_opaque_filter(const BnViewport *self) {
    return (BnPickFilter){self->heights, BN_LAST_OPAQUE_SURFACE, &self->visibility};
}

/* Needs the viewport's OpenGL context. */
void bn_viewport_draw_level(BnViewport *self);

/* Lays the icons out, and draws them and the captions. */
void bn_viewport_draw_labels(BnViewport *self, GtkSnapshot *snapshot);
