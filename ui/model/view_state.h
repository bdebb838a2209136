/* What the user has chosen to see: the agent, the colouring, the storey, the layers and the debug
 * view. It also holds the profiles being edited. No choice here causes a build. Main thread only.
 *
 * Signals:
 *   "changed"        any member but `layers` has changed
 *   "recoloured"     the ground or its colouring has changed; comes just before "changed"
 *   "remeasured"     the ground or a profile has changed
 *   "renewed"        a build has been finished, or a profile has changed
 *   "agent-chosen"   `agent` or `other_agent` has changed
 *   "layers-chosen"  `layers` has changed
 *   "bands-chosen"   `bands_by` or the time's origin has changed */
#pragma once

#include "export/common/bands.h"
#include "play/questions/unreached.h"
#include "plugin/analysis/storeys.h"
#include "plugin/config/profile_draft.h"
#include "plugin/report/colouring.h"
#include "ui/model/navigation.h"

#define BN_TYPE_VIEW_STATE (bn_view_state_get_type())
G_DECLARE_FINAL_TYPE(BnViewState, bn_view_state, BN, VIEW_STATE, GObject)

enum { BN_ALL_STOREYS = -1 };

/* The optional layers over the fill. */
typedef enum BnNavLayer { BN_NAV_LAYER_NAVMESH, BN_NAV_LAYER_LINKS } BnNavLayer;

enum { BN_N_NAV_LAYERS = BN_NAV_LAYER_LINKS + 1 };

/* The colourings that need a playtest. They take the place of a BnColourBy. */
typedef enum BnBandsBy { BN_BANDS_NONE, BN_BANDS_BY_STAGE, BN_BANDS_BY_TIME } BnBandsBy;

typedef enum BnDebugView {
    BN_DEBUG_VIEW_NONE,
    BN_DEBUG_VIEW_INPUT,
    BN_DEBUG_VIEW_TILES,
    BN_DEBUG_VIEW_REBUILDS,
} BnDebugView;

/* Whether the debug view is drawn in place of the fill. */
static inline bool bn_debug_view_hides_fill(BnDebugView debug_view) {
    return debug_view == BN_DEBUG_VIEW_INPUT || debug_view == BN_DEBUG_VIEW_REBUILDS;
}

/* Public, read-only. */
struct _BnViewState {
    GObject parent;
    BnNavigation *navigation;
    BnAgents *agents;       /* that `draft` was last based on, or NULL */
    BnProfileDraft draft;   /* the profiles with unsaved edits; empty until the first build */
    int agent, other_agent; /* indices in `draft`: the chosen agent, and the one that it is compared
                               with */
    bool shows_all_agents;  /* their routes, so a drag must measure for all of them */
    BnColourBy colour_by;
    BnBandsBy bands_by;
    const BnBands *bands; /* borrowed; NULL until they are found. They lag behind a drag. */
    char *bands_status;   /* why they are missing or out of date, or NULL */
    bool has_time_origin; /* or else time counts from the player's start */
    BnVec3 time_origin;
    const BnUnreached *unreached; /* borrowed; NULL until it is found. It lags behind edits. */
    char *reached_by;             /* the agent that it is for, or NULL */
    unsigned reach_serial;        /* counts its changes */
    bool subdues_unreached;
    BnDebugView debug_view;
    bool shows_fill, layers[BN_N_NAV_LAYERS];
    BnGround *ground_override; /* shown in place of the build's ground; may be NULL */
    GArray *storeys;           /* BnStorey */
    int storey;
    char *problem;       /* why the agent that the settings name was not found, or NULL */
    char *profiles_path; /* where the draft is saved; NULL until the first build */
};

BnViewState *bn_view_state_new(BnNavigation *navigation);

/* NULL until the first build. */
const BnAgent *bn_view_state_agent(const BnViewState *self);

/* That agent's clip variant, with merged patches, or NULL. During a drag it lags behind the fill.
 */
const BnGround *bn_view_state_ground(const BnViewState *self);

/* The ground that the fill draws as out of reach, or NULL. */
const BnUnreached *bn_view_state_subdued(const BnViewState *self);

/* While all are shown, it holds every height. */
BnStorey bn_view_state_storey(const BnViewState *self);

/* Needs an agent. */
BnColouring bn_view_state_colouring(const BnViewState *self);

/* An index out of range is ignored. */
void bn_view_state_choose_agent(BnViewState *self, int index);
void bn_view_state_choose_other_agent(BnViewState *self, int index);
void bn_view_state_choose_storey(BnViewState *self, int index);
void bn_view_state_colour_by(BnViewState *self, BnColourBy by);
void bn_view_state_colour_by_bands(BnViewState *self, BnBandsBy by);
void bn_view_state_set_time_origin(BnViewState *self, BnVec3 origin);
void bn_view_state_show_bands(BnViewState *self, const BnBands *bands, const char *status);
void bn_view_state_set_unreached(BnViewState *self, const BnUnreached *unreached,
                                 const char *agent);
void bn_view_state_subdue_unreached(BnViewState *self, bool subdues);
void bn_view_state_set_debug_view(BnViewState *self, BnDebugView debug_view);
void bn_view_state_override_ground(BnViewState *self, BnGround *ground_override);
void bn_view_state_show_all_agents(BnViewState *self, bool all);
void bn_view_state_show_fill(BnViewState *self, bool shown);
void bn_view_state_show_layer(BnViewState *self, BnNavLayer layer, bool shown);

/* Points the camera at a box and its surroundings, changing storey if need be. */
void bn_view_state_go_to(BnViewState *self, BnBox box);

/* These edit the draft, and need an agent: call them only after the first build. */
void bn_view_state_set_profile(BnViewState *self, BnProfile profile);
bool bn_view_state_duplicate_agent(BnViewState *self, const char *name, GError **error);
void bn_view_state_revert_profiles(BnViewState *self);
bool bn_view_state_save_profiles(BnViewState *self, GError **error);
