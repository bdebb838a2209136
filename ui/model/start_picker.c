/* Moves the click to where the player's box is clear of the walls, which needs a router and so a
 * background query, and then places the start. */
#include "ui/model/start_picker.h"

#include "ui/model/play_query.h"

#define ROUNDING_MARGIN 2.0 /* u of width, since the origin is rounded to whole units */

G_DEFINE_FINAL_TYPE(BnStartPicker, bn_start_picker, G_TYPE_OBJECT)

typedef struct FitQuery {
    BnQuery query;
    BnVec3 feet; /* the click, and then where the player fits */
    double slope;
    bool fits;
} FitQuery;

static bool prepare(void *data, void *owner) {
    FitQuery *request = data;
    const BnStartPicker *self = owner;
    request->feet = self->click;
    request->slope = self->slope;
    return self->has_click;
}

static void fit(void *data) {
    FitQuery *request = data;
    BnQuery *query = &request->query;
    BnProfile body = bn_query_player(query)->profile;
    body.shape = BN_SHAPE_BOX;
    body.width += ROUNDING_MARGIN;
    body.crouch_height = 0;
    body.ledge_margin = 1;
    g_autoptr(BnRouter) router =
        bn_router_new(query->job->build->ground, &body, &query->options, &query->error);
    g_autoptr(BnReach) reach =
        router ? bn_router_reach(router, request->feet, NULL, 0, &query->error) : NULL;
    request->fits = reach && bn_reach_summary(reach)->has_start;
    if (!request->fits) return;
    BnVec3 at = bn_reach_summary(reach)->start;
    /* On a slope the box rests on a corner. */
    double rise = tan(MIN(request->slope, body.max_slope) * G_PI / 180) * body.width / G_SQRT2;
    request->feet = (BnVec3){round(at.x), round(at.y), ceil(at.z + rise - BN_TOL_LIMIT)};
}

static bool place(const BnStartPicker *self, const FitQuery *answer, BnWhy *why) {
    BnNavigation *navigation = self->view_state->navigation;
    const BnHostConnection *editor = &navigation->editor;
    if (bn_host_is_read_only(editor)) {
        bn_navigation_choose_start(navigation, answer->feet);
        return true;
    }
    const BnGame *game = answer->query.job->game;
    BnVec3 at = bn_start_origin(game, answer->feet);
    BnNewEntity start = {.size = sizeof start,
                         .classname = bn_game_new_template(game, BN_NEW_START).classname,
                         .low = {at.x, at.y, at.z}};
    return editor->edit->add_entities(editor->host, "Place the start",
                                      (const BnNewEntity *[]){&start}, 1, why);
}

static void set_state(BnStartPicker *self, bool picking, const char *problem) {
    self->is_picking = picking;
    g_free(self->problem);
    self->problem = g_strdup(problem);
    g_signal_emit_by_name(self, "changed");
}

static void on_answered(BnStartPicker *self) {
    if (!self->has_click || bn_background_query_is_slow(self->background_query)) return;
    const FitQuery *answer = bn_background_query_answer(self->background_query);
    BnWhy why = {"The player has no room to stand there. Click somewhere else."};
    self->has_click = false;
    if (!answer)
        set_state(self, true, bn_background_query_status(self->background_query));
    else if (answer->fits && place(self, answer, &why))
        set_state(self, false, NULL);
    else
        set_state(self, true, why.text);
}

void bn_start_picker_click(BnStartPicker *self, BnVec3 at, double slope) {
    self->has_click = true;
    self->click = at;
    self->slope = slope;
    bn_background_query_refresh(self->background_query);
}

void bn_start_picker_set_picking(BnStartPicker *self, bool picking) {
    if (picking == self->is_picking) return;
    self->has_click = false;
    set_state(self, picking, NULL);
}

static void on_built(BnStartPicker *self) {
    const BnBuildJob *latest = self->view_state->navigation->latest;
    BnVec3 feet;
    self->is_needed =
        latest && (latest->uses_chosen_start || !bn_find_start(latest->map, latest->game, &feet));
    if (!self->is_needed) bn_start_picker_set_picking(self, false);
    g_signal_emit_by_name(self, "changed");
}

BnStartPicker *bn_start_picker_new(BnViewState *view_state) {
    static const BnQueryKind kind = {.size = sizeof(FitQuery),
                                     .prepare = prepare,
                                     .work = fit,
                                     .covers_all_agents = true,
                                     .cancel_when_stale = true};
    BnStartPicker *self = g_object_new(BN_TYPE_START_PICKER, NULL);
    self->view_state = view_state;
    self->background_query = bn_background_query_new(view_state, &kind, self);
    bn_signal_connect(self->background_query, "answered", on_answered, self);
    bn_signal_connect(view_state->navigation, "built", on_built, self);
    return self;
}

static void bn_start_picker_init(BnStartPicker *self G_GNUC_UNUSED) {}

static void bn_start_picker_finalize(GObject *object) {
    g_object_unref(BN_START_PICKER(object)->background_query);
    g_free(BN_START_PICKER(object)->problem);
    G_OBJECT_CLASS(bn_start_picker_parent_class)->finalize(object);
}

static void bn_start_picker_class_init(BnStartPickerClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = bn_start_picker_finalize;
    bn_add_signal(BN_TYPE_START_PICKER, "changed");
}
