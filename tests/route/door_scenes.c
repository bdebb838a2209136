/* Puts doors in a wall across the square room, on its floor, over its pits and in its water. */
#include "tests/route/door_scenes.h"

#include "tests/route/route_checks.h"

#define HEIGHT 256.0
#define WALL_LOW 144.0
#define WALL_HIGH 176.0

/* u between free doors, unless the scene is cluttered. */
#define APART 48.0

enum { N_FREE_DOORS = 4 };

typedef struct Maker {
    Stage stage;
    GRand *random;
    BnSwitches *switches;
    DoorPlan plan;
    uint64_t id; /* of the fixture in hand */
    BnRect taken[N_FREE_DOORS + 1];
    int n_taken;
} Maker;

Outline outline_of(double x0, double y0, double x1, double y1) {
    return (Outline){{{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}};
}

static void add_fixture(Stage *stage, BnFixture fixture, bool is_away) {
    BnSceneContents contents = bn_scene_contents(stage->scene);
    const BnElement *last = &contents.elements[contents.n_elements - 1].element;
    fixture.name = fixture.classname = "";
    fixture.shapes = &(BnFixtureShape){last->planes, last->n_planes, .is_away = is_away};
    fixture.n_shapes = 1;
    bn_scene_add_fixture(stage->scene, &fixture);
}

void add_door_brush(Stage *stage, uint64_t id, Outline outline, BnRange heights, BnVec3 travel) {
    BnElement platform = {BN_ELEMENT_PLATFORM, .source = BN_SOURCE_DETAIL};
    BnFixture door = {id, .kind = BN_FIXTURE_DOOR};
    add_outline(stage, platform, outline, heights.low, heights.high);
    add_fixture(stage, door, false);
    if (bn_length3(travel) == 0) return;
    for (int i = 0; i < N_CORNERS; i++) outline.at[i] = bn_add2(outline.at[i], bn_xy(travel));
    add_outline(stage, platform, outline, heights.low + travel.z, heights.high + travel.z);
    add_fixture(stage, door, true);
}

BnRouter *switched_router_on(Stage *stage, BnProfile profile, BnSwitch state) {
    g_autoptr(BnRouter) plain = router_on(stage, profile);
    g_autoptr(BnSwitches) switches = bn_switches_new();
    bn_switches_set(switches, state);
    return bn_router_switched(plain, switches, NULL);
}

/* A multiple of `step`, from `least` to `most`. */
static double pick(Maker *maker, int least, int most, int step) {
    return step * g_rand_int_range(maker->random, least / step, most / step + 1);
}

static void start_door(Maker *maker) {
    bool is_closed = pick(maker, 0, 3, 1) > 0 || !maker->id;
    bn_switches_set(maker->switches, (BnSwitch){++maker->id, .is_closed = is_closed});
}

static void add_brush(Maker *maker, Outline outline, double low, double high, BnVec3 travel) {
    if (maker->plan.is_switched && bn_switch_of(maker->switches, maker->id).is_closed)
        add_outline(&maker->stage, DETAIL, outline, low, high);
    else
        add_door_brush(&maker->stage, maker->id, outline, (BnRange){low, high}, travel);
}

static void add_leaves(Maker *maker, BnRect door, double height) {
    double width = door.high.x - door.low.x, middle = door.low.x + width / 2;
    if (maker->id % 2) {
        add_brush(maker, outline_of(door.low.x, door.low.y, middle, door.high.y), 0, height,
                  (BnVec3){8 - width / 2, 0, 0});
        add_brush(maker, outline_of(middle, door.low.y, door.high.x, door.high.y), 0, height,
                  (BnVec3){width / 2 - 8, 0, 0});
        return;
    }
    int spacing = (int)pick(maker, 16, 44, 4);
    for (int x = (int)door.low.x + 4; x + 4 < door.high.x; x += spacing)
        add_brush(maker, outline_of(x, door.low.y, x + 4, door.high.y), 0, height,
                  (BnVec3){0, 0, height - 8});
}

static void fill_doorway(Maker *maker, DoorTheme theme, BnRange span, double height) {
    double y = WALL_LOW + pick(maker, 0, 16, 8), thickness = pick(maker, 4, 16, 4);
    Outline outline = outline_of(span.low, y, span.high, y + thickness);
    BnVec3 aside = {bn_range_size(span) - 8, 0, 0};
    start_door(maker);
    if (theme == DOORS_DOUBLE_AND_BARS)
        add_leaves(maker, (BnRect){outline.at[0], outline.at[2]}, height);
    if (theme == DOORS_SLIDING) add_brush(maker, outline, 0, height, aside);
    if (theme == DOORS_RISING)
        add_brush(maker, outline, 0, height,
                  (BnVec3){0, 0, maker->id % 2 ? height - 8 : 8 - height});
    if (theme == DOORS_HANGING) add_brush(maker, outline, pick(maker, 24, 64, 8), height, aside);
    if (theme == DOORS_LOW) add_brush(maker, outline, 0, pick(maker, 6, 42, 6), aside);
    if (theme == DOORS_UNDER_WATER) {
        double low = pick(maker, 0, 1, 1) * pick(maker, 16, 80, 16);
        add_brush(maker, outline, low, bn_min(low + pick(maker, 32, 160, 32), height), aside);
    }
}

/* A wall across the room, with two doorways. */
static void add_doorways(Maker *maker, DoorTheme theme) {
    maker->taken[maker->n_taken++] = (BnRect){{0, WALL_LOW}, {SIDE, WALL_HIGH}};
    double x = 0;
    for (int i = 0; i < 2; i++) {
        double left = 160 * i + pick(maker, 16, 48, 16), right = left + pick(maker, 32, 96, 16);
        double height =
            theme == DOORS_UNDER_WATER ? pick(maker, 96, 192, 32) : pick(maker, 72, 96, 8);
        add_box(&maker->stage, OBSTACLE, x, WALL_LOW, 0, left, WALL_HIGH, HEIGHT);
        add_box(&maker->stage, OBSTACLE, left, WALL_LOW, height, right, WALL_HIGH, HEIGHT);
        fill_doorway(maker, theme, (BnRange){left, right}, height);
        x = right;
    }
    add_box(&maker->stage, OBSTACLE, x, WALL_LOW, 0, SIDE, WALL_HIGH, HEIGHT);
}

static bool is_apart(const Maker *maker, BnRect rect) {
    for (int i = 0; i < maker->n_taken; i++)
        if (bn_rects_meet(bn_rect_grown(rect, APART), maker->taken[i])) return false;
    return true;
}

static void add_free_doors(Maker *maker, DoorTheme theme) {
    for (int tries = 0, count = 0; tries < 32 && count < N_FREE_DOORS; tries++) {
        Outline outline = random_outline(maker->random, theme != DOORS_TURNED && count % 2, 96);
        BnRect rect = bn_polygon_rect((BnPolygon){outline.at, N_CORNERS});
        if (!maker->plan.is_cluttered && !is_apart(maker, rect)) continue;
        maker->taken[maker->n_taken++] = rect;
        count++;
        double low = theme == DOORS_LOW || theme == DOORS_TURNED ? 0 : pick(maker, 0, 96, 8);
        double high = low + (theme == DOORS_LOW ? pick(maker, 6, 42, 6) : pick(maker, 8, 96, 8));
        start_door(maker);
        add_brush(maker, outline, low, high, (BnVec3){0, 0, -HEIGHT});
    }
}

/* A trench across the room. A hatch covers some of it when it is closed, and a bridge when it is
 * open. Each slides into the bank. */
static void add_trench(Maker *maker, DoorTheme theme) {
    double near = pick(maker, 96, 128, 16), length = pick(maker, 48, 96, 16);
    add_box(&maker->stage, ROOM, 0, near, -pick(maker, 32, 96, 32), SIDE, near + length, 0);
    for (int i = 0; i < 2; i++) {
        double left = 160 * i + pick(maker, 0, 48, 16), right = left + pick(maker, 48, 112, 16);
        double top = pick(maker, 0, 1, 1) * 8, travel = length - pick(maker, 0, 1, 1) * 8;
        double y = theme == DOORS_BRIDGES ? near - travel : near;
        start_door(maker);
        add_brush(maker, outline_of(left, y, right, y + length + (length - travel)), top - 16, top,
                  (BnVec3){0, travel, 0});
    }
}

/* A flooded shaft in the middle, with a hatch across it. Tunnels lead from it to the north and the
 * south, over the hatch and under it. */
static void add_flooded_shaft(Maker *maker) {
    Stage *stage = &maker->stage;
    add_box(stage, ROOM, 112, 112, -256, 208, 208, 0);
    add_box(stage, LIQUID(BN_LIQUID_WATER), 0, 0, -256, SIDE, SIDE, -pick(maker, 0, 8, 8));
    for (int i = 0; i < 4; i++) {
        double y = i % 2 ? 208 : 0, z = i / 2 ? -256 : -104;
        if (pick(maker, 0, 3, 1) > 0) add_box(stage, ROOM, 128, y, z, 192, y + 112, z + 72);
    }
    double top = -pick(maker, 112, 160, 16), split = pick(maker, 144, 176, 16);
    start_door(maker);
    add_brush(maker, outline_of(112, 112, split, 208), top - 16, top, (BnVec3){112 - split, 0, 0});
    add_brush(maker, outline_of(split, 112, 208, 208), top - 16, top, (BnVec3){208 - split, 0, 0});
}

/* Some set no cost of their own, and some cannot be switched. */
static void add_rooms(Maker *maker) {
    for (int i = 0; i < 6; i++) {
        Outline outline = random_outline(maker->random, i % 2, 176);
        double own = pick(maker, 0, 2, 1) * 1.5, switched = pick(maker, 0, 3, 1) * 0.75;
        uint64_t id = i == 3 ? 0 : ++maker->id;
        bn_switches_set(maker->switches, (BnSwitch){id, .travel_cost = switched});
        add_outline(&maker->stage, (BnElement){BN_ELEMENT_ROOM, .travel_cost = own}, outline, 0,
                    HEIGHT);
        add_fixture(&maker->stage, (BnFixture){id, BN_FIXTURE_ROOM, .travel_cost = own}, false);
    }
}

Stage door_scene_new(DoorPlan plan, BnSwitches *switches) {
    DoorTheme theme = plan.theme;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)plan.seed);
    Maker maker = {square_room_new(0), random, switches, .plan = plan};
    if (theme == DOORS_UNDER_WATER)
        add_box(&maker.stage, LIQUID(BN_LIQUID_WATER), 0, 0, 0, SIDE, SIDE,
                pick(&maker, 64, 192, 32));
    if (theme == DOORS_BY_STAIRS)
        furnish(&maker.stage, plan.is_cluttered ? THEME_RAMP : THEME_STAIRS, random);
    if (theme == DOORS_TURNED || theme == DOORS_ROOMS) furnish(&maker.stage, THEME_PITS, random);
    if (theme <= DOORS_LOW || theme == DOORS_DOUBLE_AND_BARS || theme == DOORS_UNDER_WATER)
        add_doorways(&maker, theme);
    if (theme == DOORS_HANGING || theme == DOORS_LOW || theme == DOORS_TURNED ||
        theme == DOORS_BY_STAIRS || theme == DOORS_UNDER_WATER)
        add_free_doors(&maker, theme);
    if (theme == DOORS_HATCHES || theme == DOORS_BRIDGES) add_trench(&maker, theme);
    if (theme == DOORS_HATCH_UNDER_WATER) add_flooded_shaft(&maker);
    if (theme == DOORS_ROOMS) add_rooms(&maker);
    return maker.stage;
}
