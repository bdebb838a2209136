/* Shows the route test's outcome and itinerary, finds the largest body that fits, and adds promises
 * and off-mesh links to the map. The layout is in route_page.ui. */
#include "ui/pages/route_page.h"

#include "map/read/read.h"
#include "plugin/analysis/largest_body.h"
#include "plugin/entities/pairs.h"
#include "ui/model/words.h"
#include "ui/widgets/common.h"
#include "ui/widgets/crowd_controls.h"
#include "ui/widgets/itinerary.h"
#include "ui/widgets/promise_list.h"

#define COST_ALLOWANCE 1.1 /* so that a small edit does not break a promise of cost */

struct _BnRoutePage {
    GtkBox parent;
    BnRouteTest *test;
    BnBackgroundQuery *largest;
    GtkLabel *title, *outcome, *note;
    GtkCheckButton *all_agents, *wants_largest;
    GtkWidget *actions;
    GtkButton *promise_cost;
    BnLocationList *list;
};

G_DEFINE_FINAL_TYPE(BnRoutePage, bn_route_page, GTK_TYPE_BOX)

/* ---- The largest body ---- */

typedef struct LargestQuery {
    BnQuery query;
    BnVec3 from, to;
    BnLargestBody largest;
} LargestQuery;

static bool prepare_largest(void *data, void *owner) {
    LargestQuery *request = data;
    const BnRoutePage *self = owner;
    request->from = self->test->ends[BN_FROM];
    request->to = self->test->ends[BN_TO];
    return self->test->is_active && self->test->n_placed == 2 &&
           gtk_check_button_get_active(self->wants_largest);
}

static void find_largest(void *data) {
    LargestQuery *request = data;
    BnQuery *query = &request->query;
    bn_largest_body(query->job->build->ground, &query->agent->profile, &query->options,
                    request->from, request->to, &request->largest, &query->error);
}

static const BnQueryKind LARGEST = {.size = sizeof(LargestQuery),
                                    .prepare = prepare_largest,
                                    .work = find_largest,
                                    .cancel_when_stale = true};

static void list_limit(BnLocationList *list, const BnSizeLimit *limit, const char *adjective,
                       BnVec3 end) {
    g_autofree char *size = bn_limit_text(limit, adjective);
    g_autofree char *at = bn_place_text(limit->blocker.at);
    g_autofree char *detail =
        g_strconcat(limit->size > 0 ? "tightest at " : "stopped at ", at, NULL);
    bn_location_list_add(
        list, limit->is_capped ? bn_listed_point(end, BN_SWATCH_GOOD, size, NULL)
                               : bn_listed_point(limit->blocker.at, BN_SWATCH_TIGHT, size, detail));
}

static void list_largest(BnRoutePage *self) {
    const LargestQuery *answer = bn_background_query_answer(self->largest);
    const char *status = bn_background_query_status(self->largest);
    bn_location_list_add_heading(self->list, "The largest body");
    if (status) {
        bn_location_list_add(
            self->list, bn_listed_point(self->test->ends[BN_TO], BN_SWATCH_PLAIN, status, NULL));
    } else if (answer) {
        list_limit(self->list, &answer->largest.widest, "wide", answer->to);
        list_limit(self->list, &answer->largest.tallest, "tall", answer->to);
    }
}

/* ---- Showing ---- */

static double promised_cost(const BnRoute *route) {
    return ceil(route->cost * COST_ALLOWANCE - BN_TOL_LIMIT);
}

static void show_outcome(BnRoutePage *self, const BnRouteQuery *answer, const BnRoute *route) {
    const char *status = bn_background_query_status(self->test->background_query);
    g_autofree char *outcome = route ? bn_route_outcome(route, answer->query.agent) : NULL;
    if (route)
        bn_label_printf(self->title, route->found ? "Route for %s" : "No route for %s",
                        answer->query.agent->name);
    else
        bn_label_printf(self->title, "Test a route");
    if (!status) status = route ? outcome : "Click the ground at its start and end.";
    bn_label_show(self->outcome, status);
    gtk_widget_set_css_classes(
        GTK_WIDGET(self->title),
        (const char *[]){"heading", route && !route->found ? "error" : NULL, NULL});
}

static void show_actions(BnRoutePage *self, const BnRoute *route) {
    bool has_cost = route && route->found;
    g_autofree char *label =
        g_strconcat("Cost ≤ ", has_cost ? bn_number_text(promised_cost(route)).text : "…", NULL);
    gtk_button_set_label(self->promise_cost, label);
    bn_widget_set_accessible_name(self->promise_cost, "Promise the cost");
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "route.promise-cost", has_cost);
    gtk_widget_set_sensitive(self->actions, self->test->n_placed == 2);
}

static void show(BnRoutePage *self) {
    const BnRouteQuery *answer = bn_background_query_answer(self->test->background_query);
    const BnRoute *route = bn_route_test_route(self->test);
    show_outcome(self, answer, route);
    show_actions(self, route);
    bn_location_list_begin(self->list);
    list_largest(self);
    if (answer && answer->for_all_agents)
        bn_list_routes(self->list, answer);
    else if (answer)
        bn_list_itinerary(self->list, route, &answer->query);
    bn_location_list_end(self->list);
}

static void on_moved(BnRoutePage *self) {
    bn_label_show(self->note, NULL);
    bn_background_query_refresh(self->largest);
}

/* ---- Adding to the map ---- */

/* `words` alternate keys and values, classname first, as in BnNewPair. `keys` receives all but the
 * classname, and must outlast the result. */
static BnNewEntity entity_of(char **words, BnVec3 at, GArray *keys) {
    for (char **word = words + 2; *word; word += 2)
        g_array_append_vals(keys, &(BnEntityKey){word[0], word[1]}, 1);
    return (BnNewEntity){.size = sizeof(BnNewEntity),
                         .classname = words[1],
                         .low = {at.x, at.y, at.z},
                         .keys = (const void *)keys->data,
                         .n_keys = keys->len};
}

/* Parses the map as it is now. New entity names must be unique in it, and the latest build may be
 * older. */
static BnMap *read_map(const BnHostConnection *editor) {
    BnSnapshot *snapshot = editor->map->snapshot(editor->host);
    BnMap *map = bn_map_parse(snapshot->text, snapshot->length, snapshot->path, NULL);
    snapshot->release(snapshot);
    return map;
}

static void add_pair(BnRoutePage *self, const BnEntityPair *pair, const char *label,
                     const char *done) {
    const BnHostConnection *editor = &self->test->view_state->navigation->editor;
    g_autoptr(GArray) start_keys = g_array_new(FALSE, FALSE, sizeof(BnEntityKey));
    g_autoptr(GArray) end_keys = g_array_new(FALSE, FALSE, sizeof(BnEntityKey));
    BnNewEntity start = entity_of(pair->start, self->test->ends[BN_FROM], start_keys);
    BnNewEntity end = entity_of(pair->end, self->test->ends[BN_TO], end_keys);
    BnWhy why;
    bool added = editor->edit->add_entities(editor->host, label,
                                            (const BnNewEntity *[]){&start, &end}, 2, &why);
    bn_label_show(self->note, added ? done : why.text);
}

static void add_promise(BnRoutePage *self, bool can, double max_cost) {
    const BnRouteTest *test = self->test;
    g_autoptr(BnMap) map = read_map(&test->view_state->navigation->editor);
    if (!map) return;
    g_auto(BnEntityPair) pair =
        bn_new_promise(map, test->ends[BN_FROM], test->ends[BN_TO],
                       bn_view_state_agent(test->view_state)->name, can, max_cost);
    add_pair(self, &pair, "Add a promise", "The promise is now in the map.");
}

static void promise(GtkWidget *page, const char *action G_GNUC_UNUSED, GVariant *can) {
    add_promise(BN_ROUTE_PAGE(page), g_variant_get_boolean(can), INFINITY);
}

static void promise_cost(GtkWidget *page, const char *action G_GNUC_UNUSED,
                         GVariant *argument G_GNUC_UNUSED) {
    BnRoutePage *self = BN_ROUTE_PAGE(page);
    add_promise(self, true, promised_cost(bn_route_test_route(self->test)));
}

static void add_link(GtkWidget *page, const char *action G_GNUC_UNUSED, GVariant *two_way) {
    BnRoutePage *self = BN_ROUTE_PAGE(page);
    const BnRouteTest *test = self->test;
    g_autoptr(BnMap) map = read_map(&test->view_state->navigation->editor);
    if (!map) return;
    g_auto(BnEntityPair) pair =
        bn_new_link(map, test->ends[BN_FROM], test->ends[BN_TO], g_variant_get_boolean(two_way));
    add_pair(self, &pair, "Add a link", "The link is now in the map.");
}

/* ---- The widget ---- */

static void on_swap(BnRoutePage *self) {
    bn_route_test_set_ends(self->test, self->test->ends[BN_TO], self->test->ends[BN_FROM]);
}

static void on_clear(BnRoutePage *self) {
    bn_route_test_clear(self->test);
}

static void on_all_agents(BnRoutePage *self) {
    bn_route_test_set_all_agents(self->test, gtk_check_button_get_active(self->all_agents));
}

static void on_shown_or_hidden(BnRoutePage *self) {
    bn_route_test_set_active(self->test, gtk_widget_get_mapped(GTK_WIDGET(self)));
    bn_background_query_refresh(self->largest);
}

/* For a read-only editor: hides all rows of buttons but the first, since they add entities to the
 * map. */
static void hide_additions(BnRoutePage *self) {
    for (GtkWidget *cell = gtk_widget_get_first_child(self->actions); cell;
         cell = gtk_widget_get_next_sibling(cell)) {
        int row;
        gtk_grid_query_child(GTK_GRID(self->actions), cell, NULL, &row, NULL, NULL);
        gtk_widget_set_visible(cell, row == 0);
    }
}

BnRoutePage *bn_route_page_new(BnCrowdTest *crowd) {
    BnRouteTest *test = crowd->route;
    BnRoutePage *self = g_object_new(BN_TYPE_ROUTE_PAGE, NULL);
    self->test = test;
    self->largest = bn_background_query_new(test->view_state, &LARGEST, self);
    self->list = bn_location_list_new(test->view_state, "Along the route");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    gtk_box_append(GTK_BOX(self), bn_crowd_controls_new(crowd));
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(bn_promise_list_new(test)));
    if (bn_host_is_read_only(&test->view_state->navigation->editor)) hide_additions(self);
    bn_signal_connect(test, "changed", show, self);
    bn_signal_connect(test, "moved", on_moved, self);
    bn_signal_connect(self->largest, "answered", show, self);
    bn_signal_connect(self->wants_largest, "toggled", bn_background_query_refresh, self->largest);
    bn_widget_connect_mapped(self, G_CALLBACK(on_shown_or_hidden), self);
    show(self);
    return self;
}

static void bn_route_page_init(BnRoutePage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void bn_route_page_finalize(GObject *object) {
    g_object_unref(BN_ROUTE_PAGE(object)->largest);
    G_OBJECT_CLASS(bn_route_page_parent_class)->finalize(object);
}

static void bn_route_page_class_init(BnRoutePageClass *klass) {
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = bn_route_page_finalize;
    gtk_widget_class_install_action(widget, "route.promise", "b", promise);
    gtk_widget_class_install_action(widget, "route.promise-cost", NULL, promise_cost);
    gtk_widget_class_install_action(widget, "route.link", "b", add_link);
    gtk_widget_class_set_template_from_resource(widget, "/brushnav/ui/pages/route_page.ui");
    gtk_widget_class_bind_template_child(widget, BnRoutePage, title);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, outcome);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, note);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, all_agents);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, wants_largest);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, actions);
    gtk_widget_class_bind_template_child(widget, BnRoutePage, promise_cost);
    gtk_widget_class_bind_template_callback(widget, on_swap);
    gtk_widget_class_bind_template_callback(widget, on_clear);
    gtk_widget_class_bind_template_callback(widget, on_all_agents);
}
