/* Packs and unpacks a scene. Most numbers of a plane are 0, 1 or small integers, so each takes only
 * the bytes that it needs to come back the same to the bit. */
#include "navigator/format/geometry.h"

#include "base/hash.h"
#include "base/work.h"
#include "geom/hull.h"
#include "navigator/error.h"
#include "navigator/task.h"

/* The least sizes of records, in bytes. */
enum { PLANE_SIZE = 2, ELEMENT_SIZE = 10, SEED_SIZE = 24, DEVICE_SIZE = 72, ENTITY_SIZE = 53 };

/* ---- Planes ---- */

/* The forms of a number: first the constants, in the order of `constants`. */
enum { AS_SHORT = 4, AS_DOUBLE, FORM_BITS = 4 };
static const double constants[AS_SHORT] = {0.0, -0.0, 1, -1};

static unsigned form_of(double value) {
    for (unsigned i = 0; i < AS_SHORT; i++)
        if (value == constants[i] && !signbit(value) == !signbit(constants[i])) return i;
    return fabs(value) <= INT16_MAX && value == (int)value ? AS_SHORT : AS_DOUBLE;
}

static unsigned code_u16(BnCodec *codec, unsigned value) {
    unsigned low = (unsigned)bn_code_choice(codec, (int)(value & UINT8_MAX), UINT8_MAX);
    return low | (unsigned)bn_code_choice(codec, (int)(value >> 8 & UINT8_MAX), UINT8_MAX) << 8;
}

static void code_number(BnCodec *codec, unsigned form, double *value) {
    bn_code_require(codec, form <= AS_DOUBLE, "a value is out of range");
    if (form < AS_SHORT)
        *value = constants[form];
    else if (form == AS_SHORT)
        *value = (int)(code_u16(codec, (unsigned)(int)*value) ^ 0x8000) - 0x8000;
    else
        bn_code_double(codec, value);
}

static bool is_sound(BnPlane plane) {
    return fabs(bn_dot3(plane.n, plane.n) - 1) <= 0.1 && isfinite(plane.d);
}

static void code_plane(BnCodec *codec, BnPlane *plane) {
    double *numbers[] = {&plane->n.x, &plane->n.y, &plane->n.z, &plane->d};
    unsigned forms = 0;
    for (int i = 0; codec->out && i < 4; i++) forms |= form_of(*numbers[i]) << i * FORM_BITS;
    forms = code_u16(codec, forms);
    for (int i = 0; i < 4; i++)
        code_number(codec, (forms >> i * FORM_BITS) % (1U << FORM_BITS), numbers[i]);
    bn_code_require(codec, is_sound(*plane), "a plane has no normal");
}

/* Planes that can close no volume are written as none, which close none either. */
static void code_planes(BnCodec *codec, const BnPlane **planes, int *count) {
    for (int i = 0; codec->out && i < *count; i++)
        if (!is_sound((*planes)[i])) *count = 0;
    bn_code_count(codec, count, PLANE_SIZE);
    BnPlane *read = codec->out ? NULL : BN_NEW0(codec->arena, BnPlane, *count);
    if (read) *planes = read;
    for (int i = 0; i < *count && !codec->fault; i++)
        code_plane(codec, read ? &read[i] : (BnPlane[]){(*planes)[i]});
}

/* ---- Records ---- */

static void code_point(BnCodec *codec, BnVec3 *point) {
    bn_code_double(codec, &point->x);
    bn_code_double(codec, &point->y);
    bn_code_double(codec, &point->z);
}

static void code_element(BnCodec *codec, BnElement *element) {
    element->kind = bn_code_choice(codec, element->kind, BN_ELEMENT_LIQUID);
    element->source = bn_code_choice(codec, element->source, BN_SOURCE_PROP);
    element->liquid = bn_code_choice(codec, element->liquid, BN_LIQUID_LAVA);
    element->clip =
        (unsigned)bn_code_choice(codec, (int)(element->clip % BN_N_CLIP_SETS), BN_N_CLIP_SETS - 1);
    bn_code_flag(codec, &element->box_footprint);
    if (bn_code_choice(codec, element->travel_cost != 0, 1)) {
        bn_code_double(codec, &element->travel_cost);
        bn_code_require(codec,
                        element->travel_cost >= BN_MIN_TRAVEL_COST &&
                            element->travel_cost <= BN_MAX_TRAVEL_COST,
                        "a travel cost is out of range");
    }
    code_planes(codec, &element->planes, &element->n_planes);
}

static void code_device(BnCodec *codec, BnDevice *device) {
    double size = bn_length3(device->from) + bn_length3(device->to) + device->gravity;
    if (!isfinite(size)) *device = (BnDevice){.kind = BN_LINK_LADDER};
    device->kind = bn_code_choice(codec, device->kind, BN_LINK_CUSTOM);
    bn_code_require(codec, device->kind >= BN_LINK_TELEPORT || device->kind == BN_LINK_DROP,
                    "a device is of no known kind");
    code_planes(codec, &device->planes, &device->n_planes);
    code_point(codec, &device->from);
    code_point(codec, &device->to);
    bn_code_flag(codec, &device->two_way);
    bn_code_double(codec, &device->gravity);
    bn_code_u64(codec, &device->fixture);
    device->barred = (unsigned)bn_code_choice(codec, (int)device->barred, BN_USERS_ALL);
    device->push = bn_code_choice(codec, device->push, BN_PUSH_FIELD);
}

static void code_int(BnCodec *codec, int *value, int min, int max) {
    uint32_t bits = (uint32_t)*value;
    bn_code_u32(codec, &bits);
    bn_code_require(codec, bits >= (uint32_t)min && bits <= (uint32_t)max,
                    "an entity refers to a part that is not there");
    *value = codec->fault ? 0 : (int)bits;
}

static void code_mark(BnCodec *codec, BnSceneMark *mark, BnSceneMark min, BnSceneMark max) {
    code_int(codec, &mark->elements, min.elements, max.elements);
    code_int(codec, &mark->seeds, min.seeds, max.seeds);
    code_int(codec, &mark->devices, min.devices, max.devices);
    code_int(codec, &mark->fixtures, min.fixtures, max.fixtures);
}

/* It must lie between the two marks. */
static void code_entity(BnCodec *codec, BnSceneEntity *entity, BnSceneMark min, BnSceneMark max) {
    bn_code_u64(codec, &entity->id);
    bn_code_text(codec, &entity->name);
    bn_code_text(codec, &entity->classname);
    code_int(codec, &entity->line, 0, INT_MAX);
    if (bn_code_choice(codec, !bn_box_is_empty(entity->bounds), 1)) {
        code_point(codec, &entity->bounds.low);
        code_point(codec, &entity->bounds.high);
    } else {
        entity->bounds = BN_BOX_EMPTY;
    }
    code_mark(codec, &entity->start, min, max);
    code_mark(codec, &entity->end, entity->start, max);
}

static void code_factor(BnCodec *codec, double *factor) {
    bn_code_double(codec, factor);
    bn_code_require(codec, *factor >= 0 && *factor <= BN_MAX_COORDINATE,
                    "the level's gravity is out of range");
}

static void code_rules(BnCodec *codec, BnGeometry *geometry, BnJumpScale *scale) {
    bn_code_flag(codec, &geometry->carved);
    bn_code_double(codec, &geometry->min_island_area);
    bn_code_require(codec, geometry->min_island_area >= 0, "a rule is out of range");
    code_factor(codec, &scale->height);
    code_factor(codec, &scale->distance);
    code_factor(codec, &scale->drop);
}

/* ---- Writing ---- */

static void write_scene(BnCodec *codec, BnSceneContents scene) {
    bn_code_count(codec, &scene.n_elements, ELEMENT_SIZE);
    for (int i = 0; i < scene.n_elements; i++)
        code_element(codec, (BnElement[]){scene.elements[i].element});
    bn_code_count(codec, &scene.n_seeds, SEED_SIZE);
    for (int i = 0; i < scene.n_seeds; i++) code_point(codec, (BnVec3[]){scene.seeds[i]});
    bn_code_count(codec, &scene.n_devices, DEVICE_SIZE);
    for (int i = 0; i < scene.n_devices; i++) code_device(codec, (BnDevice[]){scene.devices[i]});
    bn_code_fixtures(codec, &scene.fixtures, &scene.n_fixtures);
}

/* False if memory ran out. */
static bool write_entities(BnCodec *codec, const BnScene *scene, const GArray *entities) {
    int count = entities ? (int)entities->len : 0;
    bn_code_count(codec, &(int){count}, ENTITY_SIZE);
    for (int i = 0; i < count; i++) {
        BnSceneEntity entity = g_array_index(entities, BnSceneEntity, i);
        if (!bn_scene_entity_is_empty(&entity))
            entity.bounds = bn_scene_bounds(scene, entity.start, entity.end, (BnPose){0});
        if (entity.bounds.high.x == INFINITY) return false;
        code_entity(codec, &entity, (BnSceneMark){0}, bn_scene_end(scene));
    }
    return true;
}

/* ---- Reading ---- */

/* Adds to `scene`, or only checks if that is NULL. Returns the lengths of its lists. */
static BnSceneMark read_scene(BnCodec *codec, BnScene *scene, unsigned *clips) {
    BnSceneMark end = {0};
    BnArenaMark mark = bn_arena_mark(codec->arena);
    bn_code_count(codec, &end.elements, ELEMENT_SIZE);
    for (int i = 0; i < end.elements && !codec->fault; i++) {
        BnElement element = {0};
        code_element(codec, &element);
        *clips |= 1U << element.clip;
        if (scene) bn_scene_add(scene, &element, 0);
        bn_arena_rewind(codec->arena, mark);
        bn_spend(1);
    }
    bn_code_count(codec, &end.seeds, SEED_SIZE);
    for (int i = 0; i < end.seeds && !codec->fault; i++) {
        BnVec3 seed = {0};
        code_point(codec, &seed);
        if (scene) bn_scene_add_seed(scene, seed, 0);
    }
    bn_code_count(codec, &end.devices, DEVICE_SIZE);
    for (int i = 0; i < end.devices && !codec->fault; i++) {
        BnDevice device = {0};
        code_device(codec, &device);
        if (scene) bn_scene_add_device(scene, &device);
    }
    const BnFixture *fixtures = NULL;
    bn_code_fixtures(codec, &fixtures, &end.fixtures);
    for (int i = 0; scene && i < end.fixtures; i++)
        bn_scene_add_bounded_fixture(scene, &fixtures[i]);
    return end;
}

static BnCodec codec_of(const BnGeometry *geometry, BnArena *arena) {
    return (BnCodec){
        .at = geometry->bytes, .end = geometry->bytes + geometry->size, .arena = arena};
}

/* Copies and checks the bytes, and fills in the rest. Returns what is wrong with them, or NULL. */
static const char *take_bytes(BnGeometry *geometry, const void *bytes, size_t size,
                              BnArena *scratch) {
    geometry->bytes = bn_arena_copy(&geometry->arena, bytes, size);
    geometry->size = size;
    geometry->checksum = bn_checksum(bytes, size);
    BnCodec codec = codec_of(geometry, scratch);
    code_rules(&codec, geometry, &(BnJumpScale){0});
    BnSceneMark end = read_scene(&codec, NULL, &geometry->clips);
    codec.arena = &geometry->arena;
    bn_code_count(&codec, &geometry->n_entities, ENTITY_SIZE);
    BnSceneEntity *entities = BN_NEW0(codec.arena, BnSceneEntity, geometry->n_entities);
    geometry->entities = entities;
    for (int i = 0; i < geometry->n_entities && !codec.fault; i++)
        code_entity(&codec, &entities[i], i ? entities[i - 1].end : (BnSceneMark){0}, end);
    return codec.fault;
}

void bn_code_geometry(BnCodec *codec, BnGeometry **geometry, BnArena *scratch) {
    const BnGeometry *given = codec->out ? *geometry : NULL;
    int size = given ? (int)given->size : 0;
    bn_code_count(codec, &size, 1);
    if (given) g_string_append_len(codec->out, (const char *)given->bytes, size);
    if (codec->out || !size) return;
    *geometry = g_atomic_rc_box_new0(BnGeometry);
    codec->fault = take_bytes(*geometry, codec->at, (size_t)size, scratch);
    codec->at += size;
}

typedef struct Packing {
    BnGeometry *geometry;
    const GString *bytes;
    const char *fault;
} Packing;

static void take_packed(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    Packing *packing = context;
    packing->fault =
        take_bytes(packing->geometry, packing->bytes->str, packing->bytes->len, scratch);
}

static bool check_memory(bool has_run_out, GError **error) {
    if (has_run_out)
        g_set_error_literal(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_MEMORY,
                            "out of memory for the level's geometry");
    return !has_run_out;
}

BnGeometry *bn_geometry_new(const BnScene *scene, const GArray *entities, double min_island_area,
                            GError **error) {
    BnSceneContents contents = bn_scene_contents(scene);
    if (!check_memory(contents.out_of_memory, error)) return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    BnCodec codec = {.out = bytes};
    code_rules(&codec,
               &(BnGeometry){.carved = contents.kind == BN_SCENE_CARVED,
                             .min_island_area = min_island_area},
               &contents.jump_scale);
    write_scene(&codec, contents);
    if (!check_memory(!write_entities(&codec, scene, entities), error)) return NULL;
    g_autoptr(BnGeometry) geometry = g_atomic_rc_box_new0(BnGeometry);
    Packing packing = {geometry, bytes, NULL};
    if (!bn_run_task(take_packed, &packing, NULL, error)) return NULL;
    if (!packing.fault) return g_steal_pointer(&geometry);
    g_set_error(error, BN_NAVIGATOR_ERROR, BN_NAVIGATOR_ERROR_FORMAT,
                "the geometry cannot be stored: %s", packing.fault);
    return NULL;
}

typedef struct Unpacking {
    const BnGeometry *geometry;
    BnScene *scene;
} Unpacking;

static void unpack(void *context, BnArena *arena G_GNUC_UNUSED, BnArena *scratch) {
    const Unpacking *unpacking = context;
    BnCodec codec = codec_of(unpacking->geometry, scratch);
    BnJumpScale scale = {0};
    code_rules(&codec, &(BnGeometry){0}, &scale);
    bn_scene_set_jump_scale(unpacking->scene, scale);
    read_scene(&codec, unpacking->scene, &(unsigned){0});
}

BnScene *bn_geometry_unpack(const BnGeometry *geometry, GError **error) {
    BnScene *scene = bn_scene_new(geometry->carved ? BN_SCENE_CARVED : BN_SCENE_BUILT);
    if (bn_run_task(unpack, &(Unpacking){geometry, scene}, NULL, error) &&
        check_memory(bn_scene_contents(scene).out_of_memory, error))
        return scene;
    bn_scene_free(scene);
    return NULL;
}

const BnSceneEntity *bn_geometry_entity(const BnGeometry *geometry, uint64_t id) {
    for (int i = 0; i < geometry->n_entities; i++)
        if (geometry->entities[i].id == id) return &geometry->entities[i];
    return NULL;
}

BnGeometry *bn_geometry_ref(const BnGeometry *geometry) {
    return g_atomic_rc_box_acquire((BnGeometry *)geometry);
}

static void clear(void *geometry) {
    bn_arena_free(&((BnGeometry *)geometry)->arena);
}

void bn_geometry_unref(BnGeometry *geometry) {
    if (geometry) g_atomic_rc_box_release_full(geometry, clear);
}
