/* Lists the promises that the latest build checked, the broken ones first. */
#include "ui/pages/promise_page.h"

#include "plugin/analysis/promises.h"
#include "ui/widgets/common.h"
#include "ui/widgets/location_list.h"

struct _BnPromisePage {
    GtkBox parent;
    BnRouteTest *test;
    GtkLabel *summary;
    BnLocationList *list;
};

G_DEFINE_FINAL_TYPE(BnPromisePage, bn_promise_page, GTK_TYPE_BOX)

static BnListedLocation location_of(const BnPromise *promise) {
    BnListedLocation location =
        bn_listed_point(promise->from, promise->kept ? BN_SWATCH_GOOD : BN_SWATCH_BLOCKED,
                        promise->claim, promise->outcome);
    if (!promise->route) return location;
    location.bounds = bn_box_with(location.bounds, promise->to);
    for (int i = 0; i < promise->route->n_points; i++)
        location.bounds = bn_box_with(location.bounds, promise->route->points[i].at);
    return location;
}

/* Lists the kept or the broken promises, and returns how many it listed. */
static guint list_promises(BnLocationList *list, const GArray *promises, bool kept) {
    guint count = 0;
    bn_location_list_add_heading(list, kept ? "Kept" : "Broken");
    for (guint i = 0; i < promises->len; i++) {
        const BnPromise *promise = &g_array_index(promises, BnPromise, i);
        if (promise->kept != kept) continue;
        BnListedLocation location = location_of(promise);
        location.tag = (int)i;
        bn_location_list_add(list, location);
        count++;
    }
    return count;
}

static void on_built(BnPromisePage *self) {
    const BnBuildJob *latest = self->test->view_state->navigation->latest;
    const GArray *promises = latest ? latest->build->promises : &(GArray){0};
    bn_location_list_begin(self->list);
    list_promises(self->list, promises, false);
    guint n_kept = list_promises(self->list, promises, true);
    bn_location_list_end(self->list);
    if (latest && !bn_build_is_whole(latest->build))
        bn_label_printf(self->summary, "Promises are checked once the whole level is measured.");
    else if (promises->len > 0)
        bn_label_printf(self->summary, "Promises kept: %u of %u.", n_kept, promises->len);
    else
        bn_label_printf(self->summary,
                        "A promise says that an agent can, or cannot, get from one place to "
                        "another. Every build checks it. Make one on the Route page.");
}

static void on_chosen(BnPromisePage *self) {
    BnViewState *view_state = self->test->view_state;
    const BnHostConnection *editor = &view_state->navigation->editor;
    const BnBuildJob *latest = view_state->navigation->latest;
    const BnPromise *promise = &g_array_index(latest->build->promises, BnPromise,
                                              bn_location_list_chosen(self->list)->tag);
    editor->edit->select(editor->host, latest->snapshot, &(BnItem){promise->index, -1}, 1);
    if (!promise->route) return;
    bn_view_state_choose_agent(view_state, bn_draft_find(&view_state->draft, promise->agent));
    bn_route_test_set_ends(self->test, promise->from, promise->to);
}

BnPromisePage *bn_promise_page_new(BnRouteTest *test) {
    BnPromisePage *self = g_object_new(BN_TYPE_PROMISE_PAGE, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->test = test;
    self->summary = GTK_LABEL(bn_wrapping_label_new("", NULL));
    self->list = bn_location_list_new(test->view_state, "The map’s promises");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->summary));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    bn_signal_connect(test->view_state->navigation, "built", on_built, self);
    bn_signal_connect(self->list, "chosen", on_chosen, self);
    on_built(self);
    return self;
}

static void bn_promise_page_init(BnPromisePage *self G_GNUC_UNUSED) {}

static void bn_promise_page_class_init(BnPromisePageClass *klass G_GNUC_UNUSED) {}
