#include "ui/model/view_state.h"

#define SURROUNDINGS 160.0 /* u shown around a place */

G_DEFINE_FINAL_TYPE(BnLens, bn_lens, G_TYPE_OBJECT)

static bool is_agent(const BnLens *self, int index) {
    return index >= 0 && index < bn_draft_count(&self->draft);
}

const BnAgent *bn_lens_agent(const BnLens *self) {
    return is_agent(self, self->agent) ? bn_draft_agent(&self->draft, self->agent) : NULL;
}

const BnGround *bn_lens_ground(const BnLens *self) {
    const BnBuildJob *latest = self->navigation->latest;
    const BnAgent *agent = bn_lens_agent(self);
    if (!latest || !agent) return NULL;
    return bn_ground_for(self->stand_in ? self->stand_in : latest->build->ground,
                         agent->profile.passes_clip);
}

BnColouring bn_lens_colouring(const BnLens *self) {
    return (BnColouring){self->colour_by, bn_lens_agent(self)->profile,
                         bn_draft_agent(&self->draft, self->rival)->profile};
}

static void refill(BnLens *self) {
    g_signal_emit_by_name(self, "recoloured");
    g_signal_emit_by_name(self, "changed");
}

static void refill_for(BnLens *self, const char *signal) {
    refill(self);
    g_signal_emit_by_name(self, signal);
}

/* ---- Agents ---- */

/* The draft's order may change, so the chosen agents are found again by name. */
typedef struct Chosen {
    char *agent, *rival;
} Chosen;

static Chosen remember_chosen(const BnLens *self) {
    if (!bn_lens_agent(self)) return (Chosen){0};
    return (Chosen){g_strdup(bn_lens_agent(self)->name),
                    g_strdup(bn_draft_agent(&self->draft, self->rival)->name)};
}

static int find_or(const BnLens *self, const char *name, int fallback) {
    int index = name ? bn_draft_find(&self->draft, name) : -1;
    return index >= 0 ? index : fallback;
}

static void choose_again(BnLens *self, Chosen chosen, const char *fallback) {
    self->agent = find_or(self, chosen.agent, find_or(self, fallback, 0));
    self->rival =
        find_or(self, chosen.rival, is_agent(self, self->agent + 1) ? self->agent + 1 : 0);
    g_free(chosen.agent);
    g_free(chosen.rival);
}

void bn_lens_choose_agent(BnLens *self, int index) {
    if (!is_agent(self, index) || index == self->agent) return;
    if (index == self->rival) self->rival = self->agent;
    self->agent = index;
    refill_for(self, "agent-chosen");
}

void bn_lens_choose_rival(BnLens *self, int index) {
    if (!is_agent(self, index) || index == self->rival) return;
    if (index == self->agent) self->agent = self->rival;
    self->rival = index;
    refill_for(self, "agent-chosen");
}

void bn_lens_set_profile(BnLens *self, BnProfile profile) {
    bn_draft_agent(&self->draft, self->agent)->profile = profile;
    refill_for(self, "renewed");
}

bool bn_lens_duplicate_agent(BnLens *self, const char *name, GError **error) {
    if (!bn_draft_add(&self->draft, name, bn_lens_agent(self)->profile, error)) return false;
    self->rival = self->agent;
    self->agent = bn_draft_count(&self->draft) - 1;
    refill_for(self, "renewed");
    return true;
}

void bn_lens_revert_profiles(BnLens *self) {
    Chosen chosen = remember_chosen(self);
    bn_draft_revert(&self->draft);
    choose_again(self, chosen, NULL);
    refill_for(self, "renewed");
}

bool bn_lens_save_profiles(BnLens *self, GError **error) {
    Chosen chosen = remember_chosen(self);
    bool saved = bn_draft_save(&self->draft, self->profiles_path, error);
    choose_again(self, chosen, NULL);
    refill_for(self, "renewed");
    return saved;
}

static void follow_profiles(BnLens *self, const BnBuildJob *job) {
    Chosen chosen = remember_chosen(self);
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

static BnStorey shown_storey(const BnLens *self) {
    if (self->storey == BN_ALL_STOREYS) return (BnStorey){0, -INFINITY, INFINITY};
    return g_array_index(self->storeys, BnStorey, self->storey);
}

static void show_storey(const BnLens *self) {
    const BnEditorLink *editor = &self->navigation->editor;
    editor->view->show_heights(editor->host, shown_storey(self).low, shown_storey(self).high);
}

void bn_lens_choose_storey(BnLens *self, int index) {
    if (index < BN_ALL_STOREYS || index >= (int)self->storeys->len) return;
    self->storey = index;
    show_storey(self);
    g_signal_emit_by_name(self, "changed");
}

/* The height cut is the user's too, so it is moved only if the storey has. */
static void follow_storeys(BnLens *self, const BnBuildJob *job) {
    BnStorey before = shown_storey(self);
    g_array_unref(self->storeys);
    self->storeys =
        job ? bn_storeys_find(job->build->ground) : g_array_new(FALSE, FALSE, sizeof(BnStorey));
    if (self->storey != BN_ALL_STOREYS)
        self->storey = bn_storeys_holding(self->storeys, before.floor);
    BnStorey after = shown_storey(self);
    if (after.low != before.low || after.high != before.high) show_storey(self);
}

static void uncover(BnLens *self, BnBox box) {
    if (self->storey == BN_ALL_STOREYS) return;
    int lowest = bn_storeys_holding(self->storeys, box.low.z);
    bool on_one = lowest == bn_storeys_holding(self->storeys, box.high.z);
    bn_lens_choose_storey(self, on_one ? lowest : BN_ALL_STOREYS);
}

void bn_lens_go_to(BnLens *self, BnBox box) {
    const BnEditorLink *editor = &self->navigation->editor;
    double low[3] = {box.low.x - SURROUNDINGS, box.low.y - SURROUNDINGS, box.low.z};
    double high[3] = {box.high.x + SURROUNDINGS, box.high.y + SURROUNDINGS,
                      box.high.z + SURROUNDINGS / 2};
    uncover(self, box);
    editor->view->frame(editor->host, low, high);
}

/* ---- The rest ---- */

void bn_lens_colour_by(BnLens *self, BnColourBy by) {
    if (by == self->colour_by) return;
    self->colour_by = by;
    refill(self);
}

void bn_lens_see_inside(BnLens *self, BnInside inside) {
    if (inside == self->inside) return;
    self->inside = inside;
    g_signal_emit_by_name(self, "changed");
}

void bn_lens_show_ground(BnLens *self, BnGround *stand_in) {
    if (stand_in == self->stand_in) return;
    bn_ground_unref(self->stand_in);
    self->stand_in = stand_in ? bn_ground_ref(stand_in) : NULL;
    refill(self);
}

void bn_lens_show_fill(BnLens *self, bool shown) {
    if (shown == self->shows_fill) return;
    self->shows_fill = shown;
    g_signal_emit_by_name(self, "changed");
}

void bn_lens_show_layer(BnLens *self, BnNavLayer layer, bool shown) {
    self->layers[layer] = shown;
    g_signal_emit_by_name(self, "layers-chosen");
}

static void on_built(BnLens *self) {
    const BnBuildJob *latest = self->navigation->latest;
    if (latest) follow_profiles(self, latest);
    follow_storeys(self, latest);
    refill_for(self, "renewed");
}

BnLens *bn_lens_new(BnNavigation *navigation) {
    BnLens *self = g_object_new(BN_TYPE_LENS, NULL);
    self->navigation = g_object_ref(navigation);
    bn_follow(navigation, "built", on_built, self);
    return self;
}

static void bn_lens_init(BnLens *self) {
    self->shows_fill = true;
    self->storeys = g_array_new(FALSE, FALSE, sizeof(BnStorey));
    self->storey = BN_ALL_STOREYS;
}

static void bn_lens_finalize(GObject *object) {
    BnLens *self = BN_LENS(object);
    bn_draft_clear(&self->draft);
    bn_ground_unref(self->stand_in);
    g_array_unref(self->storeys);
    g_free(self->problem);
    g_free(self->profiles_path);
    g_object_unref(self->navigation);
    G_OBJECT_CLASS(bn_lens_parent_class)->finalize(object);
}

static void bn_lens_class_init(BnLensClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_lens_finalize;
    static const char *const signals[] = {"changed", "recoloured", "renewed", "agent-chosen",
                                          "layers-chosen"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) bn_add_signal(BN_TYPE_LENS, signals[i]);
}
