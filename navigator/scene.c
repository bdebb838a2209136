/* Keeps a scene's contents in growing arrays, with their planes and names in one arena. */
#include "navigator/scene.h"

#include "navigator/task.h"

struct BnScene {
    BnSceneKind kind;
    GArray *elements;  /* BnSceneElement */
    GArray *seeds;     /* BnVec3 */
    GArray *seed_tags; /* uint64_t */
    GArray *devices;   /* BnDevice */
    GArray *fixtures;  /* BnFixture */
    BnJumpScale jump_scale;
    BnArena planes;
    void *owner; /* of borrowed planes, or NULL */
    void (*release)(void *owner);
    bool out_of_memory;
};

BnScene *bn_scene_new(BnSceneKind kind) {
    BnScene *scene = g_atomic_rc_box_new(BnScene);
    *scene = (BnScene){.kind = kind,
                       .elements = g_array_new(FALSE, FALSE, sizeof(BnSceneElement)),
                       .devices = g_array_new(FALSE, FALSE, sizeof(BnDevice)),
                       .fixtures = g_array_new(FALSE, FALSE, sizeof(BnFixture)),
                       .seeds = g_array_new(FALSE, FALSE, sizeof(BnVec3)),
                       .seed_tags = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    return scene;
}

BnScene *bn_scene_ref(const BnScene *scene) {
    return g_atomic_rc_box_acquire((BnScene *)scene);
}

static void clear(void *data) {
    BnScene *scene = data;
    g_array_unref(scene->elements);
    g_array_unref(scene->seeds);
    g_array_unref(scene->seed_tags);
    g_array_unref(scene->devices);
    g_array_unref(scene->fixtures);
    bn_arena_free(&scene->planes);
    if (scene->owner) scene->release(scene->owner);
}

void bn_scene_free(BnScene *scene) {
    if (scene) g_atomic_rc_box_release_full(scene, clear);
}

typedef struct Planes {
    BnScene *scene;
    const BnPlane *at;
    int count;
} Planes;

static void copy_planes(void *context) {
    Planes *planes = context;
    planes->at = BN_COPY(&planes->scene->planes, planes->at, planes->count);
}

/* NULL if memory ran out, which the scene remembers for whoever measures it. */
static const BnPlane *keep_planes(BnScene *scene, const BnPlane *at, int count) {
    Planes planes = {scene, at, count};
    if (bn_arena_try(copy_planes, &planes)) return planes.at;
    scene->out_of_memory = true;
    return NULL;
}

void bn_scene_add(BnScene *scene, const BnElement *element, uint64_t tag) {
    BnSceneElement copy = {*element, tag};
    copy.element.planes = keep_planes(scene, element->planes, element->n_planes);
    if (copy.element.planes) g_array_append_val(scene->elements, copy);
}

void bn_scene_add_borrowed(BnScene *scene, const BnElement *element, uint64_t tag) {
    g_array_append_vals(scene->elements, &(BnSceneElement){*element, tag}, 1);
}

void bn_scene_hold(BnScene *scene, void *owner, void (*release)(void *owner)) {
    scene->owner = owner;
    scene->release = release;
}

void bn_scene_add_seed(BnScene *scene, BnVec3 at, uint64_t tag) {
    g_array_append_val(scene->seeds, at);
    g_array_append_val(scene->seed_tags, tag);
}

void bn_scene_add_device(BnScene *scene, const BnDevice *device) {
    BnDevice copy = *device;
    copy.planes = keep_planes(scene, device->planes, device->n_planes);
    if (copy.planes) g_array_append_val(scene->devices, copy);
}

void bn_scene_set_jump_scale(BnScene *scene, BnJumpScale scale) {
    scene->jump_scale = scale;
}

static void copy_fixture(void *fixture, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    *(BnFixture *)fixture = bn_fixture_with_bounds(fixture, arena);
}

static void copy_bounded_fixture(void *fixture, BnArena *arena, BnArena *scratch G_GNUC_UNUSED) {
    *(BnFixture *)fixture = bn_fixture_copy(fixture, (BnPose){0}, arena);
}

static void add_fixture(BnScene *scene, BnFixture copy, BnTask *make_copy) {
    if (bn_run_task(make_copy, &copy, &scene->planes, NULL))
        g_array_append_val(scene->fixtures, copy);
    else
        scene->out_of_memory = true;
}

void bn_scene_add_fixture(BnScene *scene, const BnFixture *fixture) {
    add_fixture(scene, *fixture, copy_fixture);
}

void bn_scene_add_bounded_fixture(BnScene *scene, const BnFixture *fixture) {
    add_fixture(scene, *fixture, copy_bounded_fixture);
}

bool bn_scene_assign_devices(BnScene *scene, int first, uint64_t fixture) {
    bool assigned = false;
    for (int i = first; i < (int)scene->devices->len; i++) {
        BnDevice *device = &g_array_index(scene->devices, BnDevice, i);
        if (device->fixture || device->kind == BN_LINK_DROP) continue;
        device->fixture = fixture;
        assigned = true;
    }
    return assigned;
}

void bn_scene_replace_fixture_ids(BnScene *scene, uint64_t (*new_id)(uint64_t id, void *user),
                                  void *user) {
    for (guint i = 0; i < scene->fixtures->len; i++) {
        BnFixture *fixture = &g_array_index(scene->fixtures, BnFixture, i);
        fixture->id = new_id(fixture->id, user);
    }
    for (guint i = 0; i < scene->devices->len; i++) {
        BnDevice *device = &g_array_index(scene->devices, BnDevice, i);
        if (device->fixture) device->fixture = new_id(device->fixture, user);
    }
}

BnSceneContents bn_scene_contents(const BnScene *scene) {
    return (BnSceneContents){.kind = scene->kind,
                             .elements = (const void *)scene->elements->data,
                             .seeds = (const void *)scene->seeds->data,
                             .seed_tags = (const void *)scene->seed_tags->data,
                             .devices = (const void *)scene->devices->data,
                             .fixtures = (const void *)scene->fixtures->data,
                             .n_elements = (int)scene->elements->len,
                             .n_seeds = (int)scene->seeds->len,
                             .n_devices = (int)scene->devices->len,
                             .n_fixtures = (int)scene->fixtures->len,
                             .jump_scale = scene->jump_scale,
                             .out_of_memory = scene->out_of_memory};
}
