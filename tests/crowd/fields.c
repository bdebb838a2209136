/* Distance fields and filters through the public header. Fields are held against Dijkstra's
 * algorithm on a visibility graph and against routes, and filters against switches. */
#include <math.h>

#include "library/brushnav_crowd.h"
#include "tests/suite.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrushnavRoute, brushnav_route_free)

/* The body is a box that reaches HALF to each side. */
enum { HALF = 16, SIDE = 800, DOOR = 1, ROOM = 2, LINK = 3, N_BOXES = 12, N_THINGS = 24 };

static BrushnavWorld *world;
static BrushnavThing *level; /* until start() */
static BrushnavAgent agent;
static BrushnavQuery *query;
static BrushnavField *field;
static GRand *dice;

static void add(BrushnavElementKind kind, uint64_t id, BrushnavBox box) {
    BrushnavElement element = brushnav_element_defaults();
    element.kind = kind;
    element.id = id;
    element.box = box;
    ck_assert(brushnav_thing_add(level, &element, NULL));
}

static void add_link(uint64_t id, BrushnavVec3 from, BrushnavVec3 to) {
    BrushnavDevice device = brushnav_device_defaults();
    device.kind = BRUSHNAV_LINK_CUSTOM;
    device.id = id;
    device.from = from;
    device.to = to;
    ck_assert(brushnav_thing_add_device(level, &device, NULL));
}

static void set_up(void) {
    BrushnavWorldOptions options = brushnav_world_defaults();
    options.threads = 1;
    options.disk_cache = BRUSHNAV_DISK_CACHE_OFF;
    world = brushnav_world_new(&options, NULL);
    level = brushnav_thing_new();
    query = brushnav_query_new(world, NULL);
    field = brushnav_field_new(world, NULL);
    dice = g_rand_new_with_seed(1);
    add(BRUSHNAV_SOLID, 0, (BrushnavBox){{0, 0, -16}, {SIDE, SIDE, 0}});
}

static void tear_down(void) {
    brushnav_field_free(field);
    brushnav_query_free(query);
    brushnav_world_free(world);
    g_rand_free(dice);
}

static void settle(void) {
    ck_assert(brushnav_wait(world, NULL));
}

static void start(void) {
    BrushnavProfile profile = brushnav_profile_defaults();
    profile.shape = BRUSHNAV_SHAPE_BOX;
    profile.width = 2 * HALF;
    profile.height = 56;
    profile.crouch_height = 32;
    profile.crouch_cost = 2;
    profile.step = 18;
    profile.drop = 100;
    profile.max_slope = 45;
    profile.link_cost = 32;
    ck_assert(brushnav_put(world, 1, level, NULL));
    agent = brushnav_add_agent(world, &profile, NULL);
    settle();
}

/* Across the level from x 384 to 416, with a door from y 100 to 200. */
static void add_wall_with_door(void) {
    add(BRUSHNAV_SOLID, 0, (BrushnavBox){{384, 0, 0}, {416, 100, 256}});
    add(BRUSHNAV_SOLID, 0, (BrushnavBox){{384, 200, 0}, {416, SIDE, 256}});
    add(BRUSHNAV_DOOR, DOOR, (BrushnavBox){{384, 100, 0}, {416, 200, 256}});
}

static BrushnavLocation place(BrushnavAgent own, double x, double y) {
    BrushnavLocation location;
    ck_assert(brushnav_locate(query, own, (BrushnavVec3){x, y, 0}, (BrushnavVec3){1, 1, 1},
                              &location, NULL));
    return location;
}

static BrushnavLocation random_place(BrushnavAgent own, double max_z) {
    for (BrushnavLocation location;;) {
        BrushnavVec3 at = {g_rand_double_range(dice, 0, SIDE), g_rand_double_range(dice, 0, SIDE),
                           0};
        at.z = g_rand_double(dice) * max_z;
        if (brushnav_locate(query, own, at, (BrushnavVec3){0, 0, 16}, &location, NULL))
            return location;
    }
}

static double apart(BrushnavVec3 a, BrushnavVec3 b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static void assert_at(BrushnavVec3 at, double x, double y) {
    ck_assert_msg(apart(at, (BrushnavVec3){x, y, 0}) < 0.1, "at %g,%g, and not %g,%g", at.x, at.y,
                  x, y);
}

typedef struct Way {
    BrushnavPathStatus status;
    double cost;
    int count;
    BrushnavCorner corners[32];
} Way;

static Way way_from(BrushnavLocation *from) {
    Way way;
    BrushnavPath path = {.corners = way.corners, .room = G_N_ELEMENTS(way.corners)};
    way.status = brushnav_field_way(query, field, from, &way.cost, &path, NULL);
    way.count = path.count;
    return way;
}

static Way way_at(double x, double y) {
    BrushnavLocation from = place(agent, x, y);
    return way_from(&from);
}

static void aim_at(BrushnavLocation goal) {
    ck_assert_int_eq(brushnav_field_update(field, &goal, 0, NULL), BRUSHNAV_PATH_WHOLE);
}

/* INFINITY if there is none. */
static double route_cost(BrushnavAgent own, BrushnavVec3 from, BrushnavVec3 to) {
    g_autoptr(BrushnavRoute) route = brushnav_route(world, own, from, to, NULL);
    ck_assert_ptr_nonnull(route);
    return route->blocker ? INFINITY : route->cost;
}

/* Steps towards the next corner, and asks anew each time. Returns where it ends. */
static BrushnavVec3 follow(BrushnavLocation body) {
    double earlier = INFINITY;
    for (int i = 0; i < 1000; i++) {
        Way way = way_from(&body);
        if (!way.count || way.cost > earlier + 0.1) ck_abort_msg("the cost rose to %g", way.cost);
        earlier = way.cost;
        BrushnavVec3 to = way.corners[0].at;
        double distance = apart(body.at, to), share = fmin(1, 24 / distance);
        if (distance < 0.02 && way.count == 1) return body.at;
        if (distance < 0.02 && way.corners[0].link) {
            ck_assert(brushnav_locate(query, body.agent, way.corners[1].at,
                                      (BrushnavVec3){0.1, 0.1, 1}, &body, NULL));
            continue;
        }
        to.x = body.at.x + share * (to.x - body.at.x);
        to.y = body.at.y + share * (to.y - body.at.y);
        brushnav_slide(query, &body, to, NULL);
    }
    ck_abort_msg("it never arrives, and is at %g,%g,%g", body.at.x, body.at.y, body.at.z);
    return body.at;
}

/* ---- Fields ---- */

START_TEST(a_way_turns_at_the_door_posts) {
    add_wall_with_door();
    start();
    aim_at(place(agent, 732, 584));
    Way way = way_at(68, 584);
    ck_assert_int_eq(way.status, BRUSHNAV_PATH_WHOLE);
    ck_assert_double_eq_tol(way.cost, 500 + 64 + 500, 0.1);
    ck_assert_int_eq(way.count, 3);
    assert_at(way.corners[0].at, 368, 184);
    assert_at(way.corners[1].at, 432, 184);
    assert_at(way.corners[2].at, 732, 584);

    BrushnavLocation from = place(agent, 68, 584);
    BrushnavPath path = {.corners = way.corners, .room = 2};
    brushnav_field_way(query, field, &from, NULL, &path, NULL);
    ck_assert(path.count == 2 && path.has_more);
    ck_assert_int_eq(brushnav_field_way(query, field, &from, NULL, NULL, NULL),
                     BRUSHNAV_PATH_WHOLE);
}
END_TEST

START_TEST(a_link_leads_one_way_and_the_cut_off_get_near) {
    add_wall_with_door();
    add_link(LINK, (BrushnavVec3){300, 600, 0}, (BrushnavVec3){500, 600, 0});
    brushnav_set_door_closed(world, DOOR, true);
    start();
    aim_at(place(agent, 700, 600));
    Way way = way_at(100, 600);
    ck_assert_double_eq_tol(way.cost, 600 + 32, 0.1);
    ck_assert(way.corners[0].link == BRUSHNAV_LINK_CUSTOM && way.corners[0].fixture == LINK);
    assert_at(way.corners[1].at, 500, 600);

    /* Before the field has caught up, the way ends at the link that has gone. */
    brushnav_set_link_off(world, LINK, true);
    settle();
    way = way_at(100, 600);
    ck_assert(way.count == 1 && !way.corners[0].link);
    brushnav_set_link_off(world, LINK, false);
    settle();

    aim_at(place(agent, 100, 600));
    way = way_at(700, 300);
    ck_assert(way.status == BRUSHNAV_PATH_PARTIAL && isinf(way.cost));
    assert_at(follow(place(agent, 700, 300)), 432, 600);
}
END_TEST

START_TEST(a_body_comes_out_from_under_a_platform_to_get_on_it) {
    add(BRUSHNAV_PLATFORM, 0, (BrushnavBox){{300, 300, 0}, {500, 500, 8}});
    start();
    BrushnavLocation goal;
    ck_assert(brushnav_locate(query, agent, (BrushnavVec3){400, 400, 8}, (BrushnavVec3){1, 1, 1},
                              &goal, NULL));
    aim_at(goal);
    for (int x = 320; x < 500; x += 40)
        for (int y = 320; y < 500; y += 40) ck_assert_double_eq(follow(place(agent, x, y)).z, 8);
}
END_TEST

static BrushnavBox random_box(double height) {
    BrushnavVec3 low = {8 * g_rand_int_range(dice, 8, 72), 8 * g_rand_int_range(dice, 8, 72), 0};
    BrushnavBox box = {low, {low.x, low.y, height}};
    box.high.x += 8 * g_rand_int_range(dice, 2, 20) + 1;
    box.high.y += 8 * g_rand_int_range(dice, 2, 20) + 1;
    return box;
}

/* By the slabs of each box, grown by the body. */
static bool is_in_sight(const BrushnavBox *boxes, BrushnavVec3 a, BrushnavVec3 b) {
    for (const BrushnavBox *box = boxes; box < boxes + N_BOXES; box++) {
        double reach = HALF - 0.05;
        double x0 = (box->low.x - reach - a.x) / (b.x - a.x + 1e-9),
               x1 = (box->high.x + reach - a.x) / (b.x - a.x + 1e-9),
               y0 = (box->low.y - reach - a.y) / (b.y - a.y + 1e-9),
               y1 = (box->high.y + reach - a.y) / (b.y - a.y + 1e-9);
        if (fmax(fmax(fmin(x0, x1), fmin(y0, y1)), 0) < fmin(fmin(fmax(x0, x1), fmax(y0, y1)), 1))
            return false;
    }
    return true;
}

static double dijkstra(const BrushnavBox *boxes, BrushnavVec3 from, BrushnavVec3 to) {
    enum { COUNT = 2 + 4 * N_BOXES };
    BrushnavVec3 nodes[COUNT] = {from, to};
    double costs[COUNT] = {0, INFINITY};
    bool is_done[COUNT] = {false};
    for (int i = 0; i < 4 * N_BOXES; i++) {
        BrushnavBox box = boxes[i / 4];
        nodes[2 + i] = (BrushnavVec3){i & 1 ? box.low.x - HALF : box.high.x + HALF,
                                      i & 2 ? box.low.y - HALF : box.high.y + HALF, 0};
        costs[2 + i] = INFINITY;
    }
    for (int own = 0; own != 1;) {
        is_done[own] = true;
        int next = 1;
        for (int i = 1; i < COUNT; i++) {
            if (is_done[i]) continue;
            if (is_in_sight(boxes, nodes[own], nodes[i]))
                costs[i] = fmin(costs[i], costs[own] + apart(nodes[own], nodes[i]));
            if (costs[i] < costs[next]) next = i;
        }
        own = next;
    }
    return costs[1];
}

START_TEST(costs_are_those_of_a_visibility_graph) {
    g_rand_set_seed(dice, (guint32)_i);
    BrushnavBox boxes[N_BOXES];
    for (int i = 0; i < N_BOXES; i++) add(BRUSHNAV_SOLID, 0, boxes[i] = random_box(256));
    start();
    BrushnavLocation goal = random_place(agent, 0);
    aim_at(goal);
    double excess = 0;
    for (int i = 0; i < 30; i++) {
        BrushnavLocation from = random_place(agent, 0);
        double least = dijkstra(boxes, from.at, goal.at), cost = way_from(&from).cost;
        ck_assert_msg(cost >= least - 0.5 && cost <= least * 1.1 + 4, "%g for %g", cost, least);
        if (isfinite(least)) excess += cost / least - 1;
    }
    ck_assert_double_lt(excess / 30, 0.01);
}
END_TEST

/* Steps, ledges, doors, rooms and links. A thing has the id of its index plus 1. */
static void start_random_level(int seed) {
    g_rand_set_seed(dice, (guint32)seed);
    for (int i = 0; i < N_THINGS; i++) {
        static const BrushnavElementKind kinds[] = {BRUSHNAV_DOOR, BRUSHNAV_ROOM, BRUSHNAV_SOLID,
                                                    BRUSHNAV_SOLID};
        BrushnavBox box = random_box(i % 4 < 2 ? 256 : 16 * g_rand_int_range(dice, 1, 5));
        add(kinds[i % 4], (uint64_t)i + 1, box);
    }
    add_link(N_THINGS + 1, (BrushnavVec3){30, 30, 0}, (BrushnavVec3){770, 770, 0});
    start();
}

START_TEST(following_arrives_wherever_a_route_does) {
    start_random_level(_i);
    for (uint64_t id = 1; id <= N_THINGS; id += 4) {
        brushnav_set_door_closed(world, id, g_rand_boolean(dice));
        ck_assert(brushnav_set_room_cost(world, id + 1, g_rand_int_range(dice, 1, 7) / 2.0, NULL));
    }
    settle();
    BrushnavLocation goal = random_place(agent, 16);
    while (brushnav_field_update(field, &goal, 7, NULL) == BRUSHNAV_PATH_SEARCHING) continue;
    double costs = 0, least_costs = 0;
    for (int i = 0; i < 25; i++) {
        BrushnavLocation from = random_place(agent, 64);
        double cost = way_from(&from).cost, least = route_cost(agent, from.at, goal.at);
        BrushnavVec3 end = follow(from);
        ck_assert(isinf(cost) == isinf(least));
        if (isinf(least)) continue;
        assert_at(end, goal.at.x, goal.at.y);
        costs += cost;
        least_costs += least;
    }
    ck_assert_double_eq_tol(costs, least_costs, 0.03 * least_costs + 1);
}
END_TEST

START_TEST(it_keeps_up_with_a_goal_that_never_rests) {
    add_wall_with_door();
    for (int i = 0; i < 8; i++)
        add(BRUSHNAV_SOLID, 0, (BrushnavBox){{150, 60 + 80 * i, 0}, {160, 70 + 80 * i, 256}});
    start();
    ck_assert_int_eq(way_at(50, 50).status, BRUSHNAV_PATH_SEARCHING);
    BrushnavPathStatus status = BRUSHNAV_PATH_FAILED;
    for (int frame = 0; frame < 300; frame++) {
        BrushnavLocation goal = place(agent, 700, 400 + frame);
        status = brushnav_field_update(field, &goal, 6, NULL);
        if (!frame) ck_assert_int_eq(status, BRUSHNAV_PATH_SEARCHING);
        Way near = way_at(690, 400 + frame);
        assert_at(near.corners[0].at, 700, 400 + frame);
    }
    ck_assert_int_eq(status, BRUSHNAV_PATH_PARTIAL);
    Way far = way_at(50, 50);
    ck_assert_double_gt(far.corners[far.count - 1].at.y, 600);
}
END_TEST

START_TEST(it_answers_on_a_newer_navmesh) {
    add_wall_with_door();
    brushnav_set_door_closed(world, DOOR, true);
    start();
    BrushnavLocation goal = place(agent, 700, 150);
    aim_at(goal);
    level = brushnav_thing_new();
    add(BRUSHNAV_SOLID, 0, (BrushnavBox){{500, 600, 0}, {540, 640, 256}});
    ck_assert(brushnav_put(world, 2, level, NULL));
    brushnav_set_door_closed(world, DOOR, false);
    settle();
    ck_assert_double_eq_tol(way_at(700, 650).cost, 500, 0.1);
    ck_assert_double_eq_tol(way_at(420, 150).cost, 280, 0.1);
    ck_assert_int_eq(way_at(100, 150).status, BRUSHNAV_PATH_PARTIAL);
    while (brushnav_field_update(field, &goal, 1, NULL) == BRUSHNAV_PATH_PARTIAL) continue;
    ck_assert_double_eq_tol(way_at(100, 150).cost, 600, 0.1);
}
END_TEST

/* ---- Filters ---- */

static const BrushnavVec3 WEST = {100, 150, 0}, EAST = {700, 150, 0};

static BrushnavAgent filter(BrushnavAgent base, BrushnavRuleSubject on, uint64_t which,
                            double cost) {
    BrushnavRule rule = {on, false, which, cost};
    BrushnavAgent own = brushnav_add_filter(world, base, &rule, 1, NULL);
    ck_assert_uint_ne(own, 0);
    return own;
}

static void assert_barred(BrushnavAgent own, uint64_t fixture, double x) {
    g_autoptr(BrushnavRoute) route = brushnav_route(world, own, WEST, EAST, NULL);
    const BrushnavBlocker *blocker = route->blocker;
    ck_assert_str_eq(brushnav_reason_name(blocker->reason), "barred");
    ck_assert_uint_eq(blocker->fixture ? blocker->fixture->id : 0, fixture);
    ck_assert_double_eq_tol(brushnav_route_point(route, route->n_points - 1)->at.x, x, 2.5);
}

START_TEST(rules_weight_and_bar_the_ground) {
    add_wall_with_door();
    add(BRUSHNAV_ROOM, ROOM, (BrushnavBox){{200, 0, 0}, {300, SIDE, 256}});
    add(BRUSHNAV_SOLID, 0, (BrushnavBox){{500, -64, 40}, {600, SIDE + 64, 256}});
    start();
    /* It crouches for 100 u, at twice the cost, and is within the door for 64. */
    ck_assert_double_eq_tol(route_cost(agent, WEST, EAST), 700, 1);
    BrushnavAgent shy = filter(agent, BRUSHNAV_RULE_FIXTURE, ROOM, 3);
    ck_assert_double_eq_tol(route_cost(shy, WEST, EAST), 900, 1);
    ck_assert_double_eq_tol(route_cost(filter(shy, BRUSHNAV_RULE_FIXTURE, DOOR, 2), WEST, EAST),
                            964, 1);
    ck_assert_double_eq_tol(route_cost(filter(shy, BRUSHNAV_RULE_FIXTURE, ROOM, 0.5), WEST, EAST),
                            650, 1);
    ck_assert_double_eq_tol(route_cost(filter(agent, BRUSHNAV_RULE_CROUCH, 0, 4), WEST, EAST), 1300,
                            1);
    assert_barred(filter(agent, BRUSHNAV_RULE_FIXTURE, ROOM, INFINITY), ROOM, 200);
    assert_barred(filter(agent, BRUSHNAV_RULE_FIXTURE, DOOR, INFINITY), DOOR, 368);
    assert_barred(filter(agent, BRUSHNAV_RULE_CROUCH, 0, INFINITY), 0, 500);

    ck_assert(brushnav_set_room_cost(world, ROOM, 2, NULL));
    settle();
    aim_at(place(shy, EAST.x, EAST.y));
    BrushnavLocation from = place(shy, WEST.x, WEST.y);
    ck_assert_double_eq_tol(way_from(&from).cost, 1200, 24);
    ck_assert_double_eq_tol(route_cost(agent, WEST, EAST), 800, 1);
}
END_TEST

START_TEST(rules_weight_bar_and_open_links_and_doors) {
    add_wall_with_door();
    add_link(LINK, (BrushnavVec3){300, 150, 0}, (BrushnavVec3){500, 150, 0});
    brushnav_set_door_closed(world, DOOR, true);
    start();
    BrushnavAgent slow = filter(agent, BRUSHNAV_RULE_LINK_KIND, BRUSHNAV_LINK_CUSTOM, 2);
    ck_assert_double_eq_tol(route_cost(slow, WEST, EAST), 400 + 2 * 232, 0.1);
    ck_assert_double_eq_tol(route_cost(filter(slow, BRUSHNAV_RULE_FIXTURE, LINK, 3), WEST, EAST),
                            400 + 6 * 232, 0.1);
    BrushnavAgent walker = filter(agent, BRUSHNAV_RULE_FIXTURE, LINK, INFINITY);
    assert_barred(walker, LINK, 300);
    BrushnavRule key = {.on = BRUSHNAV_RULE_FIXTURE, .which = DOOR, .opens = true};
    BrushnavAgent keeper = brushnav_add_filter(world, walker, &key, 1, NULL);
    ck_assert_double_eq_tol(route_cost(keeper, WEST, EAST), 600, 0.1);
    BrushnavLocation west = place(walker, WEST.x, WEST.y), east = place(walker, EAST.x, EAST.y);
    ck_assert(!brushnav_reachable(query, &west, &east));
    brushnav_set_door_closed(world, DOOR, false);
    settle();
    ck_assert(brushnav_reachable(query, &west, &east));
}
END_TEST

START_TEST(a_filter_gives_the_routes_that_switches_do) {
    enum { N_PAIRS = 15 };
    start_random_level(100 + _i);
    BrushnavRule rules[N_THINGS / 2];
    for (int i = 0; i < N_THINGS / 2; i++)
        rules[i] = (BrushnavRule){BRUSHNAV_RULE_FIXTURE, false, (uint64_t)(i / 2 * 4 + i % 2 + 1),
                                  i % 2 ? 1 : INFINITY};
    /* Where rooms overlap, rules multiply and switches do not. */
    rules[1].cost = _i % 2 ? 0.25 : 4;
    BrushnavAgent own = brushnav_add_filter(world, agent, rules, G_N_ELEMENTS(rules), NULL);
    BrushnavVec3 ends[N_PAIRS + 1];
    double costs[N_PAIRS];
    for (int i = 0; i <= N_PAIRS; i++) ends[i] = random_place(own, 32).at;
    for (int i = 0; i < N_PAIRS; i++) costs[i] = route_cost(own, ends[i], ends[i + 1]);
    for (uint64_t id = 1; id <= N_THINGS; id += 4) brushnav_set_door_closed(world, id, true);
    ck_assert(brushnav_set_room_cost(world, rules[1].which, rules[1].cost, NULL));
    settle();
    for (int i = 0; i < N_PAIRS; i++) {
        double cost = route_cost(agent, ends[i], ends[i + 1]);
        ck_assert_msg(cost == costs[i] || fabs(cost - costs[i]) < 0.01, "%g and %g", cost,
                      costs[i]);
    }
}
END_TEST

START_TEST(a_filter_goes_with_its_agent) {
    start();
    BrushnavAgent first = filter(agent, BRUSHNAV_RULE_SWIM, 0, 2),
                  second = filter(first, BRUSHNAV_RULE_WADE, 0, 2);
    brushnav_remove_agent(world, first);
    settle();
    ck_assert_ptr_null(brushnav_route(world, first, WEST, EAST, NULL));
    ck_assert_double_eq_tol(route_cost(second, WEST, EAST), 600, 0.1);
    brushnav_remove_agent(world, agent);
    ck_assert_uint_eq(brushnav_add_filter(world, agent, NULL, 0, NULL), 0);
    settle();
    ck_assert_ptr_null(brushnav_route(world, second, WEST, EAST, NULL));
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    static const BrushnavRule bad[] = {
        {BRUSHNAV_RULE_FIXTURE, false, 0, 2},
        {BRUSHNAV_RULE_FIXTURE, false, DOOR, NAN},
        {BRUSHNAV_RULE_FIXTURE, false, DOOR, -INFINITY},
        {BRUSHNAV_RULE_LINK_KIND, false, BRUSHNAV_LINK_NONE, 2},
        {BRUSHNAV_RULE_LINK_KIND, false, BRUSHNAV_LINK_JUMP, 0.5},
        {BRUSHNAV_RULE_SWIM, true, 0, 2},
    };
    start();
    BrushnavError error;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        ck_assert_uint_eq(brushnav_add_filter(world, agent, &bad[i], 1, &error), 0);
        ck_assert(g_str_has_prefix(error.cause, "rule 0: "));
    }
    ck_assert_uint_eq(brushnav_add_filter(world, agent, NULL, 1, NULL), 0);
    ck_assert_uint_eq(brushnav_add_filter(NULL, agent, NULL, 0, NULL), 0);
    BrushnavLocation goal = place(agent, 100, 100),
                     other = place(filter(agent, BRUSHNAV_RULE_SWIM, 0, 2), 100, 100);
    ck_assert_int_eq(brushnav_field_update(field, &goal, -1, NULL), BRUSHNAV_PATH_FAILED);
    ck_assert_int_eq(brushnav_field_update(field, NULL, 0, NULL), BRUSHNAV_PATH_FAILED);
    aim_at(goal);
    ck_assert_int_eq(way_from(&other).status, BRUSHNAV_PATH_FAILED);
    ck_assert_int_eq(brushnav_field_way(query, NULL, &goal, NULL, NULL, NULL),
                     BRUSHNAV_PATH_FAILED);
}
END_TEST

Suite *test_suite(void) {
    TCase *tests = tcase_create("fields");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_way_turns_at_the_door_posts);
    tcase_add_test(tests, a_link_leads_one_way_and_the_cut_off_get_near);
    tcase_add_test(tests, a_body_comes_out_from_under_a_platform_to_get_on_it);
    tcase_add_loop_test(tests, costs_are_those_of_a_visibility_graph, 0, n_seeds(4));
    tcase_add_loop_test(tests, following_arrives_wherever_a_route_does, 0, n_seeds(4));
    tcase_add_test(tests, it_keeps_up_with_a_goal_that_never_rests);
    tcase_add_test(tests, it_answers_on_a_newer_navmesh);
    tcase_add_test(tests, rules_weight_and_bar_the_ground);
    tcase_add_test(tests, rules_weight_bar_and_open_links_and_doors);
    tcase_add_loop_test(tests, a_filter_gives_the_routes_that_switches_do, 0, n_seeds(4));
    tcase_add_test(tests, a_filter_goes_with_its_agent);
    tcase_add_test(tests, bad_arguments_are_refused);
    return suite_of(tests);
}
