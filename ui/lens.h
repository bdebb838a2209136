/* How the measured ground is looked at: for which agent, in which colours, on which storey.
 * Nothing here measures again. Main thread only.
 *
 * Signal: "changed", after any of the fields below has. */
#pragma once

#include "plugin/draft.h"
#include "plugin/storeys.h"
#include "ui/fill.h"
#include "ui/navigation.h"

#define BN_TYPE_LENS (bn_lens_get_type())
G_DECLARE_FINAL_TYPE(BnLens, bn_lens, BN, LENS, GObject)

enum { BN_ALL_STOREYS = -1 };

/* Anyone may read these. */
struct _BnLens {
    GObject parent;
    BnNavigation *navigation;
    BnDraft draft;    /* empty until the first build */
    int agent, rival; /* in the draft; the rival is who the agent is compared with */
    BnColourBy colour_by;
    bool shows_fill;
    BnFillMesh fill;
    GArray *storeys; /* BnStorey */
    int storey;
    char *problem;       /* why the agent is not the one that the settings ask for, or NULL */
    char *profiles_path; /* where the draft is saved; NULL until the first build */
};

BnLens *bn_lens_new(BnNavigation *navigation);

/* NULL until the first build. */
const BnAgent *bn_lens_agent(const BnLens *self);
BnColouring bn_lens_colouring(const BnLens *self);

/* An index out of range is ignored. */
void bn_lens_choose_agent(BnLens *self, int index);
void bn_lens_choose_rival(BnLens *self, int index);
void bn_lens_choose_storey(BnLens *self, int index);
void bn_lens_colour_by(BnLens *self, BnColourBy by);
void bn_lens_show_fill(BnLens *self, bool shown);

/* The rest change the draft, and need an agent. */
void bn_lens_set_profile(BnLens *self, BnProfile profile);
bool bn_lens_duplicate_agent(BnLens *self, const char *name, GError **error);
void bn_lens_revert_profiles(BnLens *self);
bool bn_lens_save_profiles(BnLens *self, GError **error);
