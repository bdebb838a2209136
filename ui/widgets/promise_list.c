/* Lists the promises that the latest build checked, the broken ones first. */
#include "ui/widgets/promise_list.h"

#include "plugin/analysis/promises.h"
#include "ui/model/words.h"
#include "ui/widgets/common.h"
#include "ui/widgets/location_list.h"

struct _BnPromiseList {
    GtkBox parent;
    BnRouteTest *test;
    GtkLabel *title, *help;
    BnLocationList *list;
};

G_DEFINE_FINAL_TYPE(BnPromiseList, bn_promise_list, GTK_TYPE_BOX)

/* Lists the kept or the broken promises, and returns how many it listed. */
static guint list_promises(BnLocationList *list, const GArray *promises, bool kept) {
    guint count = 0;
    for (guint i = 0; i < promises->len; i++) {
        const BnPromise *promise = &g_array_index(promises, BnPromise, i);
        if (promise->kept != kept) continue;
        g_autofree char *claim = bn_rounded_text(promise->claim);
        g_autofree char *found = bn_rounded_text(promise->outcome);
        g_autofree char *outcome = g_strconcat(kept ? "Kept: " : "Broken: ", found, NULL);
        BnListedLocation location = bn_listed_point(
            promise->from, kept ? BN_SWATCH_GOOD : BN_SWATCH_BLOCKED, claim, outcome);
        location.bounds = BN_BOX_EMPTY;
        location.tag = (int)i;
        bn_location_list_add(list, location);
        count++;
    }
    return count;
}

static void on_built(BnPromiseList *self) {
    const BnBuildJob *latest = self->test->view_state->navigation->latest;
    const GArray *promises = latest ? latest->build->promises : &(GArray){0};
    bn_location_list_begin(self->list);
    list_promises(self->list, promises, false);
    guint n_kept = list_promises(self->list, promises, true);
    bn_location_list_end(self->list);
    g_autofree char *tally = g_strdup_printf("Promises kept: %u of %u", n_kept, promises->len);
    bn_label_show(self->title, promises->len ? tally : "Promises");
    if (latest && !bn_build_is_whole(latest->build))
        bn_label_show(self->help, "They are checked once the whole level is measured.");
    else
        bn_label_show(self->help,
                      promises->len
                          ? NULL
                          : "A promise says that an agent can, or cannot, get from one place to "
                            "another. Every build checks it.");
}

static BnBox bounds_of(const BnPromise *promise) {
    BnBox bounds = {promise->from, promise->from};
    if (!promise->route) return bounds;
    for (int i = 0; i < promise->route->n_points; i++)
        bounds = bn_box_with(bounds, promise->route->points[i].at);
    return bn_box_with(bounds, promise->to);
}

void bn_reveal_promise(BnRouteTest *test, const BnPromise *promise) {
    BnViewState *view_state = test->view_state;
    const BnHostConnection *editor = &view_state->navigation->editor;
    editor->edit->select(editor->host, view_state->navigation->latest->snapshot,
                         &(BnItem){promise->index, -1}, 1);
    bn_view_state_go_to(view_state, bounds_of(promise));
    if (!promise->route) return;
    bn_view_state_choose_agent(view_state, bn_draft_find(&view_state->draft, promise->agent));
    bn_route_test_set_ends(test, promise->from, promise->to);
}

static void on_chosen(BnPromiseList *self) {
    const GArray *promises = self->test->view_state->navigation->latest->build->promises;
    bn_reveal_promise(
        self->test, &g_array_index(promises, BnPromise, bn_location_list_chosen(self->list)->tag));
}

BnPromiseList *bn_promise_list_new(BnRouteTest *test) {
    BnPromiseList *self =
        g_object_new(BN_TYPE_PROMISE_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                     "margin-top", 8, NULL);
    self->test = test;
    self->title = GTK_LABEL(bn_label_new("", "heading"));
    self->help = GTK_LABEL(bn_wrapping_label_new("", "dim-label"));
    self->list = bn_location_list_new(test->view_state, "The map’s promises");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->title));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->help));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_signal_connect(test->view_state->navigation, "built", on_built, self);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    on_built(self);
    return self;
}

static void bn_promise_list_init(BnPromiseList *self G_GNUC_UNUSED) {}

static void bn_promise_list_class_init(BnPromiseListClass *klass G_GNUC_UNUSED) {}
