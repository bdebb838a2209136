/* Stores the user's viewing choices and emits a signal for each change. After a build, it finds the
 * chosen agents and storey again in the new results. */
#include "ui/model/view_state.h"

#define SURROUNDINGS 160.0 /* u shown around a box that the camera goes to */

G_DEFINE_FINAL_TYPE(BnViewState, bn_view_state, G_TYPE_OBJECT)

static bool is_agent(const BnViewState *self, int index) {
    return index >= 0 && index < bn_draft_count(&self->draft);
}

const BnAgent *bn_view_state_agent(const BnViewState *self) {
    return is_agent(self, self->agent) ? bn_draft_agent(&self->draft, self->agent) : NULL;
}

const BnGround *bn_view_state_ground(const BnViewState *self) {
    const BnBuildJob *latest = self->navigation->latest;
    const BnAgent *agent = bn_view_state_agent(self);
    if (!latest || !agent) return NULL;
    return bn_ground_for(self->ground_override ? self->ground_override : latest->build->ground,
                         agent->profile.passes_clip);
}

BnColouring bn_view_state_colouring(const BnViewState *self) {
    return (BnColouring){self->colour_by, bn_view_state_agent(self)->profile,
                         bn_draft_agent(&self->draft, self->other_agent)->profile};
}

static void name_shown_agent(BnViewState *self) {
    const BnAgent *agent = self->shows_all_agents ? NULL : bn_view_state_agent(self);
    bn_navigation_show_agent(self->navigation, agent ? &agent->profile.passes_clip : NULL);
}

void bn_view_state_show_all_agents(BnViewState *self, bool all) {
    self->shows_all_agents = all;
    name_shown_agent(self);
}

static void recolour(BnViewState *self) {
    name_shown_agent(self);
    g_signal_emit_by_name(self, "recoloured");
    g_signal_emit_by_name(self, "changed");
}

static void recolour_and_emit(BnViewState *self, const char *signal) {
    recolour(self);
    g_signal_emit_by_name(self, signal);
}

/* ---- Agents ---- */

static void profiles_changed(BnViewState *self) {
    recolour_and_emit(self, "remeasured");
    g_signal_emit_by_name(self, "renewed");
}

/* The draft's order may change, so the chosen agents are found again by name. */
typedef struct Chosen {
    char *agent, *other_agent;
} Chosen;

static Chosen remember_chosen(const BnViewState *self) {
    if (!bn_view_state_agent(self)) return (Chosen){0};
    return (Chosen){g_strdup(bn_view_state_agent(self)->name),
                    g_strdup(bn_draft_agent(&self->draft, self->other_agent)->name)};
}

static int find_or(const BnViewState *self, const char *name, int fallback) {
    int index = name ? bn_draft_find(&self->draft, name) : -1;
    return index >= 0 ? index : fallback;
}

static void choose_again(BnViewState *self, Chosen chosen, const char *fallback) {
    self->agent = find_or(self, chosen.agent, find_or(self, fallback, 0));
    self->other_agent =
        find_or(self, chosen.other_agent, is_agent(self, self->agent + 1) ? self->agent + 1 : 0);
    g_free(chosen.agent);
    g_free(chosen.other_agent);
}

void bn_view_state_choose_agent(BnViewState *self, int index) {
    if (!is_agent(self, index) || index == self->agent) return;
    if (index == self->other_agent) self->other_agent = self->agent;
    self->agent = index;
    recolour_and_emit(self, "agent-chosen");
}

void bn_view_state_choose_other_agent(BnViewState *self, int index) {
    if (!is_agent(self, index) || index == self->other_agent) return;
    if (index == self->agent) self->agent = self->other_agent;
    self->other_agent = index;
    recolour_and_emit(self, "agent-chosen");
}

void bn_view_state_set_profile(BnViewState *self, BnProfile profile) {
    bn_draft_agent(&self->draft, self->agent)->profile = profile;
    profiles_changed(self);
}

bool bn_view_state_duplicate_agent(BnViewState *self, const char *name, GError **error) {
    if (!bn_draft_add(&self->draft, name, bn_view_state_agent(self)->profile, error)) return false;
    self->other_agent = self->agent;
    self->agent = bn_draft_count(&self->draft) - 1;
    profiles_changed(self);
    return true;
}

void bn_view_state_revert_profiles(BnViewState *self) {
    Chosen chosen = remember_chosen(self);
    bn_draft_revert(&self->draft);
    choose_again(self, chosen, NULL);
    profiles_changed(self);
}

bool bn_view_state_save_profiles(BnViewState *self, GError **error) {
    Chosen chosen = remember_chosen(self);
    bool saved = bn_draft_save(&self->draft, self->profiles_path, error);
    choose_again(self, chosen, NULL);
    profiles_changed(self);
    return saved;
}

static void follow_profiles(BnViewState *self, const BnBuildJob *job) {
    Chosen chosen = remember_chosen(self);
    g_clear_pointer(&self->agents, bn_agents_unref);
    self->agents = bn_agents_ref(job->agents);
    bn_draft_rebase(&self->draft, job->agents);
    choose_again(self, chosen, job->settings->agent);
    g_free(self->profiles_path);
    self->profiles_path = bn_agents_own_path(job->settings, job->game);
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&self->problem, g_free);
    if (!bn_agents_find(job->agents, job->settings->agent, &error))
        self->problem = g_strdup(error->message);
}

/* ---- Storeys ---- */

BnStorey bn_view_state_storey(const BnViewState *self) {
    if (self->storey == BN_ALL_STOREYS) return (BnStorey){0, -INFINITY, INFINITY};
    return g_array_index(self->storeys, BnStorey, self->storey);
}

static void show_storey(const BnViewState *self) {
    const BnHostConnection *editor = &self->navigation->editor;
    editor->view->show_heights(editor->host, bn_view_state_storey(self).low,
                               bn_view_state_storey(self).high);
}

void bn_view_state_choose_storey(BnViewState *self, int index) {
    if (index < BN_ALL_STOREYS || index >= (int)self->storeys->len) return;
    self->storey = index;
    show_storey(self);
    g_signal_emit_by_name(self, "changed");
}

/* The user can move the editor's height cut too, so it is set only if the storey's range has
 * changed. */
static void follow_storeys(BnViewState *self, const BnBuildJob *job) {
    BnStorey before = bn_view_state_storey(self);
    g_array_unref(self->storeys);
    self->storeys = job ? g_array_ref(job->storeys) : g_array_new(FALSE, FALSE, sizeof(BnStorey));
    if (self->storey != BN_ALL_STOREYS)
        self->storey = bn_storeys_holding(self->storeys, before.floor);
    BnStorey after = bn_view_state_storey(self);
    if (after.low != before.low || after.high != before.high) show_storey(self);
}

static void show_storey_of(BnViewState *self, BnBox box) {
    if (self->storey == BN_ALL_STOREYS) return;
    int lowest = bn_storeys_holding(self->storeys, box.low.z);
    bool on_one = lowest == bn_storeys_holding(self->storeys, box.high.z);
    bn_view_state_choose_storey(self, on_one ? lowest : BN_ALL_STOREYS);
}

void bn_view_state_go_to(BnViewState *self, BnBox box) {
    const BnHostConnection *editor = &self->navigation->editor;
    double low[3] = {box.low.x - SURROUNDINGS, box.low.y - SURROUNDINGS, box.low.z};
    double high[3] = {box.high.x + SURROUNDINGS, box.high.y + SURROUNDINGS,
                      box.high.z + SURROUNDINGS / 2};
    show_storey_of(self, box);
    editor->view->frame(editor->host, low, high);
}

/* ---- The rest ---- */

void bn_view_state_colour_by(BnViewState *self, BnColourBy by) {
    if (by == self->colour_by && !self->bands_by) return;
    self->colour_by = by;
    bn_view_state_colour_by_bands(self, BN_BANDS_NONE);
}

void bn_view_state_colour_by_bands(BnViewState *self, BnBandsBy by) {
    if (by) self->colour_by = BN_COLOUR_BY_VERDICT; /* until they are found */
    self->bands_by = by;
    self->bands = NULL;
    recolour_and_emit(self, "bands-chosen");
}

void bn_view_state_set_time_origin(BnViewState *self, BnVec3 origin) {
    self->has_time_origin = true;
    self->time_origin = origin;
    g_signal_emit_by_name(self, "changed");
    g_signal_emit_by_name(self, "bands-chosen");
}

void bn_view_state_show_bands(BnViewState *self, const BnBands *bands, const char *status) {
    if (bands == self->bands && g_strcmp0(status, self->bands_status) == 0) return;
    self->bands = bands;
    g_free(self->bands_status);
    self->bands_status = g_strdup(status);
    recolour(self);
}

/* A comparison is of two agents, and reach is one's. */
const BnUnreached *bn_view_state_subdued(const BnViewState *self) {
    return self->subdues_unreached && self->colour_by != BN_COLOUR_BY_COMPARISON ? self->unreached
                                                                                 : NULL;
}

void bn_view_state_set_unreached(BnViewState *self, const BnUnreached *unreached,
                                 const char *agent) {
    if (!unreached && !self->unreached) return;
    self->unreached = unreached;
    g_free(self->reached_by);
    self->reached_by = g_strdup(agent);
    self->reach_serial++;
    recolour(self);
}

void bn_view_state_subdue_unreached(BnViewState *self, bool subdues) {
    self->subdues_unreached = subdues;
    self->reach_serial++;
    recolour(self);
}

void bn_view_state_set_debug_view(BnViewState *self, BnDebugView debug_view) {
    if (debug_view == self->debug_view) return;
    self->debug_view = debug_view;
    g_signal_emit_by_name(self, "changed");
}

void bn_view_state_override_ground(BnViewState *self, BnGround *ground_override) {
    if (ground_override == self->ground_override) return;
    bn_ground_unref(self->ground_override);
    self->ground_override = ground_override ? bn_ground_ref(ground_override) : NULL;
    recolour(self);
}

void bn_view_state_show_fill(BnViewState *self, bool shown) {
    if (shown == self->shows_fill) return;
    self->shows_fill = shown;
    g_signal_emit_by_name(self, "changed");
}

void bn_view_state_show_layer(BnViewState *self, BnNavLayer layer, bool shown) {
    self->layers[layer] = shown;
    g_signal_emit_by_name(self, "layers-chosen");
}

static void on_measured(BnViewState *self) {
    const BnBuildJob *measured = self->navigation->measured;
    if (!measured) self->has_time_origin = false; /* another map is being opened */
    if (measured && measured->agents != self->agents) {
        follow_profiles(self, measured);
        profiles_changed(self);
        return;
    }
    recolour_and_emit(self, "remeasured");
}

static void on_built(BnViewState *self) {
    follow_storeys(self, self->navigation->latest);
    g_signal_emit_by_name(self, "changed");
    g_signal_emit_by_name(self, "renewed");
}

BnViewState *bn_view_state_new(BnNavigation *navigation) {
    BnViewState *self = g_object_new(BN_TYPE_VIEW_STATE, NULL);
    self->navigation = g_object_ref(navigation);
    bn_signal_connect(navigation, "measured", on_measured, self);
    bn_signal_connect(navigation, "built", on_built, self);
    return self;
}

static void bn_view_state_init(BnViewState *self) {
    self->shows_fill = self->subdues_unreached = true;
    self->storeys = g_array_new(FALSE, FALSE, sizeof(BnStorey));
    self->storey = BN_ALL_STOREYS;
}

static void bn_view_state_finalize(GObject *object) {
    BnViewState *self = BN_VIEW_STATE(object);
    g_free(self->reached_by);
    g_clear_pointer(&self->agents, bn_agents_unref);
    bn_draft_clear(&self->draft);
    bn_ground_unref(self->ground_override);
    g_array_unref(self->storeys);
    g_free(self->bands_status);
    g_free(self->problem);
    g_free(self->profiles_path);
    g_object_unref(self->navigation);
    G_OBJECT_CLASS(bn_view_state_parent_class)->finalize(object);
}

static void bn_view_state_class_init(BnViewStateClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_view_state_finalize;
    static const char *const signals[] = {"changed",      "recoloured",    "remeasured",  "renewed",
                                          "agent-chosen", "layers-chosen", "bands-chosen"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        bn_add_signal(BN_TYPE_VIEW_STATE, signals[i]);
}
