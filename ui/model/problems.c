/* Gathers the problems after each build and each playtest, words them, and sorts them. */
#include "ui/model/problems.h"

#include "map/read/instances.h"
#include "ui/model/words.h"

G_DEFINE_FINAL_TYPE(BnProblems, bn_problems, G_TYPE_OBJECT)

/* The worst first. */
static const struct {
    const char *code, *title;
    bool is_grave;
} KINDS[] = {
    {"nothing-solid", "Nothing to stand on", true},
    {"buried-entities", "Every entity is buried", true},
    {"cannot-finish", "The level cannot be finished", true},
    {"missing-instance", "Missing instance", true},
    {"leak", "Leak", true},
    {"no-key", "Locked door with no key", true},
    {"softlock", "Softlock", true},
    {BN_BROKEN_PROMISE_CODE, "Broken promise", true},
    {"never-triggered", "Never triggered", false},
    {"in-solid", "Stuck or falling", false},
    {"broken-brush", "Broken brush", false},
    {"dangling-target", "Target not found", false},
    {"too-far", "Shuts too soon", false},
    {"unreachable", "Out of reach", false},
    {"trap", "No way out", false},
    {"near-miss", "Almost passable", false},
    {"missing-model", "Missing model", false},
    {"bad-nav-role", "Unknown role", false},
    {"bad-travel-cost", "Bad travel cost", false},
    {"bad-value", "Bad value", false},
    {"bad-definitions", "Faulty entity definitions", false},
    {BN_UNMARKED_PROPS_CODE, "Props with no role", false},
    {"wide-profile", "Agent too wide", false},
    {"bad-face", "Bad face", false},
    {"unfollowed", "Not played to the end", false},
    {"confined", "Confined monster", false},
    {"unknown-class", "Unknown class", false},
    {"unused-device", "Takes nobody", false},
};

/* Takes `key` and `detail`. The result lasts until the next is added. */
static BnProblem *add(BnProblems *self, const char *code, bool is_note, char *key, char *detail) {
    int rank = 0, count = (int)G_N_ELEMENTS(KINDS);
    while (rank < count && !g_str_equal(KINDS[rank].code, code)) rank++;
    BnProblem problem = {.key = key, .code = code, .rank = rank, .detail = detail};
    problem.title = g_strdup(rank < count ? KINDS[rank].title : code);
    problem.severity = is_note                                ? BN_SEVERITY_NOTE
                       : rank < count && KINDS[rank].is_grave ? BN_SEVERITY_GRAVE
                                                              : BN_SEVERITY_WARNING;
    self->n_warnings += !is_note;
    g_array_append_val(self->all, problem);
    return &g_array_index(self->all, BnProblem, self->all->len - 1);
}

static char *warning_detail(const BnWarning *warning) {
    if (!g_str_equal(warning->code, BN_UNMARKED_PROPS_CODE)) return g_strdup(warning->message);
    return g_strdup_printf("agents pass through %d %s until told otherwise", warning->count,
                           warning->count == 1 ? "prop" : "props");
}

static void add_warning(BnProblems *self, const BnWarningNode *node) {
    const BnWarning *warning = node->warning;
    if (g_str_equal(warning->code, BN_BROKEN_PROMISE_CODE)) return; /* each is listed by itself */
    BnProblem *problem =
        add(self, warning->code, warning->is_note, g_strdup(node->key), warning_detail(warning));
    problem->warning = node;
    problem->has_place = !bn_box_is_empty(bn_warning_node_bounds(node));
    for (int i = warning->n_places; i-- > 0;) {
        if (warning->places[i].entity) problem->at = warning->places[i].at;
    }
    if (warning->is_trail) problem->at = warning->places[warning->n_places - 1].at;
}

static void add_promise(BnProblems *self, const BnPromise *promise) {
    g_autofree char *text = bn_promise_text(promise);
    BnProblem *problem = add(self, BN_BROKEN_PROMISE_CODE, false,
                             g_strdup_printf("promise %d", promise->index), bn_rounded_text(text));
    problem->promise = promise;
    problem->has_place = true;
    problem->at = promise->from;
}

static void add_build(BnProblems *self, const BnBuild *build) {
    g_ptr_array_extend_and_steal(self->nodes,
                                 bn_warning_tree_new(build->warnings, build->n_warnings));
    g_ptr_array_extend_and_steal(self->nodes, bn_warning_tree_new(build->notes, build->n_notes));
    for (guint i = 0; i < self->nodes->len; i++) add_warning(self, self->nodes->pdata[i]);
    for (guint i = 0; build->promises && i < build->promises->len; i++) {
        const BnPromise *promise = &g_array_index(build->promises, BnPromise, i);
        if (!promise->kept) add_promise(self, promise);
    }
}

/* Both the build and the playtest notice a teleporter whose target is missing. */
static bool build_tells_of(const BnBuildJob *job, const BnPlayFinding *finding) {
    if (!finding->entities.count) return false;
    int entity = bn_entity_index_in_file(job->map, finding->entities.at[0]);
    for (int w = 0; w < job->build->n_warnings; w++) {
        const BnWarning *warning = &job->build->warnings[w];
        if (!g_str_equal(warning->code, bn_play_code_name(finding->code))) continue;
        for (int i = 0; i < warning->n_places; i++)
            if (warning->places[i].entity && warning->places[i].item.entity == entity) return true;
    }
    return false;
}

/* A blockout has no exit at first, and no one place is at fault for that. */
static bool is_for_want_of_exit(const BnProblems *self, const BnPlayFinding *finding) {
    return finding->code == BN_CODE_CANNOT_FINISH && finding->is_warning &&
           !finding->entities.count && !bn_survey_tally(self->played->survey, BN_GOAL_EXIT).all;
}

static void add_finding(BnProblems *self, const BnPlayFinding *finding, BnVariants among) {
    BnProblem *problem = add(self, bn_play_code_name(finding->code), !finding->is_warning,
                             g_strdup(finding->id), bn_rounded_text(finding->message));
    g_autofree char *title = problem->title;
    g_autofree char *where = bn_variants_text(finding->variants, among);
    problem->title = g_strconcat(title, where ? " " : "", where ? where : "",
                                 finding->is_intended ? " (intended)" : "", NULL);
    problem->finding = finding;
    problem->has_place = true;
    problem->at = finding->at;
    if (!is_for_want_of_exit(self, finding)) return;
    g_free(problem->title);
    problem->title = g_strdup("No exit yet");
    problem->severity = BN_SEVERITY_WARNING;
    problem->has_place = false;
}

static void add_findings(BnProblems *self, const BnPlayQuery *answer) {
    const BnPlayFindings *findings = &answer->verdict->findings;
    for (int i = 0; i < findings->count; i++)
        if (!build_tells_of(answer->query.job, findings->at[i]))
            add_finding(self, findings->at[i], bn_playtest_variants(answer->playtest));
}

static int compare_problems(const void *first, const void *second) {
    const BnProblem *a = first, *b = second;
    return a->severity != b->severity ? (int)a->severity - (int)b->severity : a->rank - b->rank;
}

static void gather(BnProblems *self) {
    const BnBuildJob *latest = self->view_state->navigation->latest;
    const BnPlayQuery *answer = bn_background_query_answer(self->play);
    /* Rows borrow the old nodes until they have been given the new ones. */
    g_autoptr(GPtrArray) before G_GNUC_UNUSED = self->nodes;
    self->nodes = bn_warning_tree_new(NULL, 0);
    g_array_set_size(self->all, 0);
    self->n_warnings = 0;
    self->chosen = NULL;
    self->played = answer;
    if (latest) add_build(self, latest->build);
    if (answer && answer->verdict) add_findings(self, answer);
    g_array_sort(self->all, compare_problems); /* which is stable */
    g_signal_emit_by_name(self, "changed");
}

void bn_problems_choose(BnProblems *self, int index) {
    self->chosen = index < 0 ? NULL : bn_problem_at(self, index);
    g_signal_emit_by_name(self, "chosen");
}

bool bn_problems_are_pending(const BnProblems *self) {
    const BnNavigation *navigation = self->view_state->navigation;
    if (!navigation->latest) return bn_navigation_is_building(navigation);
    return bn_background_query_is_slow(self->play) ||
           (!self->played && !bn_background_query_is_current(self->play));
}

BnProblems *bn_problems_new(BnViewState *view_state, BnBackgroundQuery *play) {
    BnProblems *self = g_object_new(BN_TYPE_PROBLEMS, NULL);
    self->view_state = view_state;
    self->play = g_object_ref(play);
    bn_signal_connect(view_state->navigation, "built", gather, self);
    bn_signal_connect(play, "answered", gather, self);
    return self;
}

static void clear_problem(gpointer data) {
    BnProblem *problem = data;
    g_free(problem->key);
    g_free(problem->title);
    g_free(problem->detail);
}

static void bn_problems_init(BnProblems *self) {
    self->all = g_array_new(FALSE, FALSE, sizeof(BnProblem));
    g_array_set_clear_func(self->all, clear_problem);
    self->nodes = bn_warning_tree_new(NULL, 0);
}

static void bn_problems_finalize(GObject *object) {
    BnProblems *self = BN_PROBLEMS(object);
    g_array_unref(self->all);
    g_ptr_array_unref(self->nodes);
    g_object_unref(self->play);
    G_OBJECT_CLASS(bn_problems_parent_class)->finalize(object);
}

static void bn_problems_class_init(BnProblemsClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_problems_finalize;
    bn_add_signal(BN_TYPE_PROBLEMS, "changed");
    bn_add_signal(BN_TYPE_PROBLEMS, "chosen");
}
