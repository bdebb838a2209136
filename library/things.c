/* The calls that feed a world: they check elements and devices, collect them into things, and pass
 * those to the navigator. */
#include "library/level.h"

/* A BrushnavThing is a scene under another name. */
static BnScene *scene_of(BrushnavThing *thing) {
    return (BnScene *)thing;
}

BrushnavThing *brushnav_thing_new(void) {
    return (BrushnavThing *)bn_scene_new(BN_SCENE_BUILT);
}

void brushnav_thing_free(BrushnavThing *thing) {
    bn_scene_free(scene_of(thing));
}

static const BrushnavElement default_element = {.source = BRUSHNAV_SOURCE_ROOM,
                                                .liquid = BRUSHNAV_LIQUID_WATER};
static const BrushnavDevice default_device = {.kind = BRUSHNAV_LINK_CUSTOM, .gravity = 800};

void brushnav_element_init(BrushnavElement *element, size_t size) {
    bn_sized_fill(element, size, &default_element, sizeof default_element);
}

void brushnav_device_init(BrushnavDevice *device, size_t size) {
    bn_sized_fill(device, size, &default_device, sizeof default_device);
}

static bool check_box(BrushnavBox box, BrushnavError *error) {
    return bn_api_check_point("the box's low corner", box.low, error) &&
           bn_api_check_point("the box's high corner", box.high, error);
}

static bool take_plane(BrushnavPlane given, BnPlane *plane, BrushnavError *error) {
    BnVec3 n = bn_vec_in(given.normal);
    double length = bn_length3(n);
    if (!(length > 0 && isfinite(length) && isfinite(given.distance / length)))
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                           "a plane has no normal, or a number that is not finite");
    *plane = (BnPlane){{n.x / length, n.y / length, n.z / length}, given.distance / length};
    return true;
}

typedef struct HullCheck {
    const BnPlane *planes;
    int count;
    BnHullFault fault;
} HullCheck;

static void find_hull_fault(void *context) {
    HullCheck *check = context;
    check->fault = bn_hull_bounds(check->planes, check->count, &(BnBox){0});
}

static bool check_hull(const BnPlane *planes, int count, BrushnavError *error) {
    HullCheck check = {planes, count, BN_HULL_OK};
    if (!bn_arena_try(find_hull_fault, &check))
        return bn_api_fail(error, BRUSHNAV_ERROR_MEMORY, "out of memory");
    return !check.fault || bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the volume %s",
                                       bn_hull_fault_text(check.fault));
}

/* The normalised planes of a valid volume, which are those of `box` if `count` is 0. Free with
 * g_free. NULL and `error` otherwise. */
static BnPlane *take_volume(const BrushnavPlane *given, int *count, BrushnavBox box,
                            BrushnavError *error) {
    enum { BOX_PLANES = 6 };
    if (!bn_api_check_range("n_planes", *count, 0, given ? BN_HULL_MAX_PLANES : 0, error) ||
        (!*count && !check_box(box, error)))
        return NULL;
    BnPlane *planes = g_new(BnPlane, MAX(*count, BOX_PLANES));
    bool is_valid = true;
    for (int i = 0; given && is_valid && i < *count; i++)
        is_valid = take_plane(given[i], &planes[i], error);
    if (!*count) {
        bn_box_planes(bn_box_in(box), planes);
        *count = BOX_PLANES;
    }
    if (is_valid && check_hull(planes, *count, error)) return planes;
    g_free(planes);
    return NULL;
}

static bool check_element(const BrushnavElement *element, BrushnavError *error) {
    if (element->kind == BRUSHNAV_DOOR && !element->id)
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "a door needs an id");
    bool is_liquid = element->kind == BRUSHNAV_LIQUID;
    bool takes_clip = element->kind == BRUSHNAV_SOLID || element->kind == BRUSHNAV_PLATFORM;
    return bn_api_check_range("kind", element->kind, 0, BRUSHNAV_DOOR, error) &&
           bn_api_check_range("source", element->source, 0, BRUSHNAV_SOURCE_PROP, error) &&
           bn_api_check_range("liquid", element->liquid, is_liquid, BRUSHNAV_LIQUID_LAVA, error) &&
           bn_api_check_range("clip", element->clip, 0, takes_clip ? BN_N_CLIP_SETS - 1 : 0,
                              error) &&
           bn_api_check_cost(element->travel_cost, error);
}

static BnElement meaning_of(const BrushnavElement *given) {
    switch (given->kind) {
    case BRUSHNAV_DOOR: return (BnElement){BN_ELEMENT_PLATFORM, .source = BN_SOURCE_DETAIL};
    case BRUSHNAV_ROOM: return (BnElement){BN_ELEMENT_ROOM, .travel_cost = given->travel_cost};
    case BRUSHNAV_LIQUID: return (BnElement){BN_ELEMENT_LIQUID, .liquid = (BnLiquid)given->liquid};
    default:
        return (BnElement){(BnElementKind)given->kind, .source = (BnSource)given->source,
                           .box_footprint = given->box_footprint, .clip = given->clip};
    }
}

static BnFixture fixture_of(BnFixtureKind kind, uint64_t id, const char *name) {
    return (BnFixture){.id = id, .kind = kind, .name = name ? name : "", .classname = ""};
}

bool brushnav_thing_add(BrushnavThing *thing, const BrushnavElement *element,
                        BrushnavError *error) {
    BrushnavElement own = default_element;
    if (!bn_api_check_given("the thing", thing, error) ||
        !bn_sized_copy_in(BN_SIZED(BrushnavElement, name), &own, element, error) ||
        !check_element(&own, error))
        return false;
    g_autofree BnPlane *planes = take_volume(own.planes, &own.n_planes, own.box, error);
    if (!planes) return false;
    BnElement meaning = meaning_of(&own);
    meaning.planes = planes;
    meaning.n_planes = own.n_planes;
    bn_scene_add(scene_of(thing), &meaning, 0);
    if (own.kind != BRUSHNAV_DOOR && own.kind != BRUSHNAV_ROOM) return true;
    BnFixture fixture =
        fixture_of(own.kind == BRUSHNAV_DOOR ? BN_FIXTURE_DOOR : BN_FIXTURE_ROOM, own.id, own.name);
    fixture.travel_cost = meaning.travel_cost;
    fixture.shapes = &(BnFixtureShape){.planes = planes, .n_planes = own.n_planes};
    fixture.n_shapes = 1;
    bn_scene_add_fixture(scene_of(thing), &fixture);
    return true;
}

bool brushnav_thing_add_device(BrushnavThing *thing, const BrushnavDevice *device,
                               BrushnavError *error) {
    BrushnavDevice own = default_device;
    if (!bn_api_check_given("the thing", thing, error) ||
        !bn_sized_copy_in(BN_SIZED(BrushnavDevice, name), &own, device, error) ||
        !bn_api_check_range("kind", own.kind, BRUSHNAV_LINK_TELEPORT, BRUSHNAV_LINK_CUSTOM,
                            error) ||
        !bn_api_check_point("from", own.from, error) || !bn_api_check_point("to", own.to, error) ||
        !bn_api_check_range("gravity", own.gravity, 0, BN_MAX_COORDINATE, error))
        return false;
    bool has_volume = own.kind != BRUSHNAV_LINK_CUSTOM;
    g_autofree BnPlane *planes =
        has_volume ? take_volume(own.planes, &own.n_planes, own.box, error) : NULL;
    if (has_volume && !planes) return false;
    bn_scene_add_device(scene_of(thing), &(BnDevice){.kind = (BnLinkKind)(own.kind - 1),
                                                     .planes = planes,
                                                     .n_planes = has_volume ? own.n_planes : 0,
                                                     .from = bn_vec_in(own.from),
                                                     .to = bn_vec_in(own.to),
                                                     .two_way = own.two_way,
                                                     .gravity = own.gravity,
                                                     .fixture = own.id});
    BnFixture fixture = fixture_of(BN_FIXTURE_LINK, own.id, own.name);
    if (own.id) bn_scene_add_fixture(scene_of(thing), &fixture);
    return true;
}

bool brushnav_thing_add_seed(BrushnavThing *thing, BrushnavVec3 at, BrushnavError *error) {
    if (!bn_api_check_given("the thing", thing, error) ||
        !bn_api_check_point("the seed", at, error))
        return false;
    bn_scene_add_seed(scene_of(thing), bn_vec_in(at), 0);
    return true;
}

/* If it fails, the caller keeps the change's scene. */
static bool submit(BrushnavWorld *world, BnThingChange change, BrushnavError *error) {
    if (!bn_api_check_given("the world", world, error)) return false;
    bn_world_enter(world);
    bool done = bn_world_change(world, change, error);
    bn_world_leave(world);
    return done;
}

bool brushnav_put(BrushnavWorld *world, uint64_t id, BrushnavThing *thing, BrushnavError *error) {
    if (bn_api_check_given("the thing", thing, error) &&
        submit(world, (BnThingChange){id, BN_CHANGE_PUT, .scene = scene_of(thing)}, error))
        return true;
    brushnav_thing_free(thing);
    return false;
}

typedef struct Lazy {
    void (*gather)(BrushnavThing *thing, void *user);
    void (*release)(void *user);
    void *user;
} Lazy;

static void gather_lazy(BnScene *scene, void *data) {
    const Lazy *lazy = data;
    lazy->gather((BrushnavThing *)scene, lazy->user);
}

static void release_lazy(void *data) {
    Lazy *lazy = data;
    if (lazy->release) lazy->release(lazy->user);
    g_free(lazy);
}

static bool check_lazy(const Lazy *lazy, BrushnavBox bounds, BrushnavError *error) {
    if (!lazy->gather) return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "gather is missing");
    return check_box(bounds, error) &&
           ((bounds.low.x <= bounds.high.x && bounds.low.y <= bounds.high.y) ||
            bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "the bounds are inside out"));
}

bool brushnav_put_lazy(BrushnavWorld *world, uint64_t id, BrushnavBox bounds,
                       void (*gather)(BrushnavThing *thing, void *user),
                       void (*release)(void *user), void *user, BrushnavError *error) {
    Lazy *lazy = g_memdup2(&(Lazy){gather, release, user}, sizeof *lazy);
    BnLazyScene scene = {bn_box_in(bounds), gather_lazy, release_lazy, lazy};
    if (check_lazy(lazy, bounds, error) &&
        submit(world, (BnThingChange){id, BN_CHANGE_PUT, .lazy = scene}, error))
        return true;
    release_lazy(lazy);
    return false;
}

bool brushnav_move(BrushnavWorld *world, uint64_t id, double degrees, BrushnavVec3 offset,
                   BrushnavError *error) {
    BnPose pose = {degrees, bn_vec_in(offset)};
    return bn_api_check_range("the turn", degrees, -G_MAXDOUBLE, G_MAXDOUBLE, error) &&
           bn_api_check_point("the offset", offset, error) &&
           submit(world, (BnThingChange){id, BN_CHANGE_MOVE, .pose = pose}, error);
}

bool brushnav_remove(BrushnavWorld *world, uint64_t id, BrushnavError *error) {
    return submit(world, (BnThingChange){.id = id, .kind = BN_CHANGE_REMOVE}, error);
}

void brushnav_set_focus(BrushnavWorld *world, BrushnavVec3 focus) {
    if (world->is_fed) bn_navigator_set_focus(world->navigator, bn_vec_in(focus));
}

void brushnav_set_measuring(BrushnavWorld *world, bool on) {
    if (world->is_fed) bn_navigator_set_enabled(world->navigator, on);
}
