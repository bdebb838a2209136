/* How the measured ground is looked at: for which agent, in which colours, on which storey.
 * Nothing here measures again. Main thread only.
 *
 * Signals: "changed", after any of the fields below has. For those who work from a few of them,
 * there are also "renewed" (the build or a profile), "agent-chosen" and "layers-chosen". */
#pragma once

#include "plugin/colouring.h"
#include "plugin/draft.h"
#include "plugin/storeys.h"
#include "ui/model/navigation.h"

#define BN_TYPE_LENS (bn_lens_get_type())
G_DECLARE_FINAL_TYPE(BnLens, bn_lens, BN, LENS, GObject)

enum { BN_ALL_STOREYS = -1 };

/* What may be drawn over the fill. */
typedef enum BnNavLayer { BN_NAV_LAYER_LANES, BN_NAV_LAYER_LINKS, BN_NAV_LAYER_CUT_OFF } BnNavLayer;

enum { BN_N_NAV_LAYERS = BN_NAV_LAYER_CUT_OFF + 1 };

typedef enum BnInside {
    BN_INSIDE_NOTHING,
    BN_INSIDE_INPUT,
    BN_INSIDE_TILES,
    BN_INSIDE_REBUILDS,
} BnInside;

/* Whether it is drawn in place of the fill. */
static inline bool bn_inside_hides_fill(BnInside inside) {
    return inside == BN_INSIDE_INPUT || inside == BN_INSIDE_REBUILDS;
}

/* Anyone may read these. */
struct _BnLens {
    GObject parent;
    BnNavigation *navigation;
    BnProfileDraft draft; /* empty until the first build */
    int agent, rival;     /* in the draft; the rival is who the agent is compared with */
    BnColourBy colour_by;
    BnInside inside;
    bool shows_fill, layers[BN_N_NAV_LAYERS];
    BnGround *stand_in; /* shown in place of the build's ground; may be NULL */
    GArray *storeys;    /* BnStorey */
    int storey;
    char *problem;       /* why the agent is not the one that the settings ask for, or NULL */
    char *profiles_path; /* where the draft is saved; NULL until the first build */
};

BnLens *bn_lens_new(BnNavigation *navigation);

/* NULL until the first build. */
const BnAgent *bn_lens_agent(const BnLens *self);
const BnGround *bn_lens_ground(const BnLens *self); /* as that agent finds it */

/* Needs an agent. */
BnColouring bn_lens_colouring(const BnLens *self);

/* An index out of range is ignored. */
void bn_lens_choose_agent(BnLens *self, int index);
void bn_lens_choose_rival(BnLens *self, int index);
void bn_lens_choose_storey(BnLens *self, int index);
void bn_lens_colour_by(BnLens *self, BnColourBy by);
void bn_lens_see_inside(BnLens *self, BnInside inside);
void bn_lens_show_ground(BnLens *self, BnGround *stand_in);
void bn_lens_show_fill(BnLens *self, bool shown);
void bn_lens_show_layer(BnLens *self, BnNavLayer layer, bool shown);

/* Brings a box and its surroundings into view, on another storey if need be. */
void bn_lens_go_to(BnLens *self, BnBox box);

/* The rest change the draft, and need an agent. */
void bn_lens_set_profile(BnLens *self, BnProfile profile);
bool bn_lens_duplicate_agent(BnLens *self, const char *name, GError **error);
void bn_lens_revert_profiles(BnLens *self);
bool bn_lens_save_profiles(BnLens *self, GError **error);
