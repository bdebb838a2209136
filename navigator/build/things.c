/* Compares a changed thing with its earlier self by a hash of each element. Only the elements that
 * differ are turned into volumes, in parallel, and replaced in the quadtree. */
#include "navigator/build/things.h"

enum { ELEMENTS_A_JOB = 256 };

/* The memory of the volumes that one job made. It is freed with the last element that uses it. */
typedef struct Batch {
    BnArena arena;
    int n_users;
} Batch;

struct BnShaped {
    Batch *batch;
    BnHash hash;
    BnHullFault fault;
    int n_repeated, count;
    BnTenant tenants[];
};

static void release_batch(Batch *batch) {
    if (!batch || --batch->n_users) return;
    bn_arena_free(&batch->arena);
    g_free(batch);
}

static void forget_source(BnThing *thing) {
    g_clear_pointer(&thing->scene, bn_scene_free);
    if (thing->lazy.release) thing->lazy.release(thing->lazy.user);
    thing->lazy = (BnLazyScene){0};
}

static void free_thing(void *data) {
    BnThing *thing = data;
    forget_source(thing);
    for (int i = 0; i < thing->n_shaped; i++) release_batch(thing->shaped[i]->batch);
    g_free(thing->shaped);
    g_free(thing->stand_in);
    g_free(thing);
}

static int compare_ids(const void *first, const void *second, void *user G_GNUC_UNUSED) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

BnThings bn_things_new(void) {
    return (BnThings){g_tree_new_full(compare_ids, NULL, NULL, free_thing),
                      g_tree_new_with_data(compare_ids, NULL), bn_atlas_new()};
}

void bn_things_clear(BnThings *things) {
    bn_atlas_clear(&things->atlas);
    g_tree_unref(things->unsettled);
    g_tree_unref(things->all);
}

void bn_things_put(BnThings *things, uint64_t id, BnScene *scene, const BnLazyScene *lazy) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing) {
        thing = g_new0(BnThing, 1);
        thing->id = id;
        g_tree_insert(things->all, &thing->id, thing);
    }
    forget_source(thing);
    thing->scene = scene;
    if (lazy) thing->lazy = *lazy;
    thing->pose = (BnPose){0};
    g_tree_insert(things->unsettled, &thing->id, thing);
}

void bn_things_move(BnThings *things, uint64_t id, BnPose pose) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing) return;
    thing->pose = pose;
    g_tree_insert(things->unsettled, &thing->id, thing);
}

void bn_things_gather(BnThings *things, uint64_t id) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing || !thing->lazy.gather) return;
    BnScene *scene = bn_scene_new(BN_WORLD_BUILT);
    thing->lazy.gather(scene, thing->lazy.user);
    forget_source(thing);
    thing->scene = scene;
    g_tree_insert(things->unsettled, &thing->id, thing);
}

static int n_elements(const BnThing *thing) {
    return thing->scene ? bn_scene_contents(thing->scene).n_elements : 0;
}

static const BnSceneElement *element_of(const BnThing *thing, int index) {
    return &bn_scene_contents(thing->scene).elements[index];
}

void bn_thing_list_tenants(const BnThing *thing, GPtrArray *tenants) {
    for (int i = 0; i < thing->n_shaped; i++)
        for (int k = 0; k < thing->shaped[i]->count; k++)
            g_ptr_array_add(tenants, &thing->shaped[i]->tenants[k]);
}

void bn_thing_list_faults(const BnThing *thing, BnElementFaults *faults, BnArena *arena) {
    for (int i = 0, left = thing->n_faults; left; i++) {
        const BnShaped *shaped = thing->shaped[i];
        if (!shaped->fault && !shaped->n_repeated) continue;
        BnElementFault fault = {element_of(thing, i)->tag, shaped->fault, shaped->n_repeated};
        BN_PUSH(arena, *faults, fault);
        left--;
    }
}

/* A copy in `arena`, unless the pose moves nothing. */
static const BnPlane *posed_planes(BnPose pose, const BnPlane *planes, int count, BnArena *arena) {
    if (bn_pose_is_identity(pose)) return planes;
    BnPlane *posed = BN_NEW(arena, BnPlane, count);
    for (int i = 0; i < count; i++) posed[i] = bn_pose_plane(pose, planes[i]);
    return posed;
}

bool bn_posed_ride(BnPose pose, BnDevice device, BnEntityLink *ride, BnArena *arena,
                   BnArena *scratch) {
    bool to_is_place = device.kind == BN_LINK_TELEPORT || device.kind == BN_LINK_CUSTOM;
    device.planes = posed_planes(pose, device.planes, device.n_planes, scratch);
    if (device.kind == BN_LINK_CUSTOM) device.from = bn_pose_point(pose, device.from);
    device.to = to_is_place ? bn_pose_point(pose, device.to) : bn_pose_rotate(pose, device.to);
    return bn_entity_link_of(&device, ride, arena, scratch);
}

/* ---- Updating the quadtree ---- */

typedef struct Order {
    const BnThing *thing;
    int index;
    BnShaped *shaped; /* the result: the thing's existing one if the element has not changed */
} Order;

typedef struct Settling {
    const BnRules *rules;
    GPtrArray *things;
    GArray *orders;  /* Order */
    Batch **batches; /* for each job; NULL until it needs one */
} Settling;

static BnHash hash_of(const BnElement *element) {
    const double meaning[] = {element->kind,   element->source,      element->box_footprint,
                              element->liquid, element->travel_cost, element->clip};
    return bn_hash_both(bn_hash(meaning, sizeof meaning),
                        bn_hash(element->planes, (size_t)element->n_planes * sizeof(BnPlane)));
}

static BnShaped *shape(const Order *order, const BnElement *element, BnHash hash,
                       const BnRules *rules, Batch *batch, BnArena *scratch) {
    BnElementVolumes shapes = bn_element_volumes(element, rules, &batch->arena, scratch);
    BnShaped *shaped =
        bn_arena_alloc(&batch->arena, sizeof *shaped + (size_t)shapes.count * sizeof(BnTenant));
    *shaped = (BnShaped){batch, hash, shapes.fault, shapes.n_repeated, shapes.count};
    for (int i = 0; i < shapes.count; i++)
        shaped->tenants[i] = (BnTenant){.volume = shapes.volumes[i],
                                        .hash = {hash.low + (uint64_t)i, hash.high},
                                        .thing = order->thing->id,
                                        .index = 2 * (uint32_t)order->index + (uint32_t)i,
                                        .clip = (uint8_t)(element->clip % BN_N_CLIP_SETS)};
    return shaped;
}

static void shape_elements(void *context, int job, BnWorker *worker) {
    Settling *settling = context;
    Batch **batch = &settling->batches[job];
    int end = MIN((job + 1) * ELEMENTS_A_JOB, (int)settling->orders->len);
    for (int i = job * ELEMENTS_A_JOB; i < end; i++) {
        Order *order = &g_array_index(settling->orders, Order, i);
        const BnThing *thing = order->thing;
        BnElement element = element_of(thing, order->index)->element;
        element.planes =
            posed_planes(thing->pose, element.planes, element.n_planes, &worker->scratch);
        BnHash hash = hash_of(&element);
        order->shaped = order->index < thing->n_shaped ? thing->shaped[order->index] : NULL;
        if (order->shaped && bn_hashes_equal(order->shaped->hash, hash)) continue;
        if (!*batch) {
            *batch = g_new(Batch, 1);
            **batch = (Batch){{0}, 1};
        }
        order->shaped = shape(order, &element, hash, settling->rules, *batch, &worker->scratch);
    }
}

static gboolean order_thing(void *id G_GNUC_UNUSED, void *thing, void *data) {
    Settling *settling = data;
    guint first = settling->orders->len;
    g_ptr_array_add(settling->things, thing);
    g_array_set_size(settling->orders, first + (guint)n_elements(thing));
    for (int i = 0; i < n_elements(thing); i++)
        g_array_index(settling->orders, Order, first + (guint)i) = (Order){thing, i, NULL};
    return FALSE;
}

/* The items to insert and remove, and the memory to free once they have been removed. */
typedef struct Moving {
    GPtrArray *changes, *batches, *stand_ins;
} Moving;

static void note_tenants(Moving *moving, BnShaped *shaped, bool leave) {
    for (int i = 0; i < shaped->count; i++) {
        shaped->tenants[i].leaves = leave;
        g_ptr_array_add(moving->changes, &shaped->tenants[i]);
    }
    if (leave)
        g_ptr_array_add(moving->batches, shaped->batch);
    else
        shaped->batch->n_users++;
}

static BnBox posed_bounds(const BnThing *thing) {
    BnBox own = thing->lazy.bounds, posed = BN_BOX_EMPTY;
    for (int i = 0; i < 4; i++)
        posed = bn_box_with(
            posed, bn_pose_point(thing->pose, (BnVec3){i & 1 ? own.low.x : own.high.x,
                                                       i & 2 ? own.low.y : own.high.y, 0}));
    return posed;
}

static void replace_stand_in(Moving *moving, BnThing *thing) {
    if (thing->stand_in) {
        thing->stand_in->leaves = true;
        g_ptr_array_add(moving->changes, thing->stand_in);
        g_ptr_array_add(moving->stand_ins, g_steal_pointer(&thing->stand_in));
    }
    if (!thing->lazy.gather) return;
    BnTenant stand_in = {
        .volume.bounds = posed_bounds(thing), .thing = thing->id, .stands_in = true};
    thing->stand_in = g_memdup2(&stand_in, sizeof stand_in);
    g_ptr_array_add(moving->changes, thing->stand_in);
}

static void replace_shapes(Moving *moving, BnThing *thing, const Order *orders, guint first) {
    int count = n_elements(thing);
    BnShaped **all = g_new(BnShaped *, count);
    thing->n_faults = 0;
    for (int i = 0; i < MAX(count, thing->n_shaped); i++) {
        BnShaped *old = i < thing->n_shaped ? thing->shaped[i] : NULL;
        BnShaped *new = i < count ? (all[i] = orders[first + (guint)i].shaped) : NULL;
        if (old && old != new) note_tenants(moving, old, true);
        if (new &&old != new) note_tenants(moving, new, false);
        thing->n_faults += new && (new->fault || new->n_repeated);
    }
    g_free(thing->shaped);
    thing->shaped = all;
    thing->n_shaped = count;
}

static void move_in(BnThings *things, const Settling *settling) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)release_batch);
    g_autoptr(GPtrArray) stand_ins = g_ptr_array_new_with_free_func(g_free);
    Moving moving = {changes, batches, stand_ins};
    for (guint i = 0, first = 0; i < settling->things->len; i++) {
        BnThing *thing = settling->things->pdata[i];
        replace_stand_in(&moving, thing);
        replace_shapes(&moving, thing, (const void *)settling->orders->data, first);
        first += (guint)thing->n_shaped;
        g_tree_remove(things->unsettled, &thing->id);
        if (!thing->scene && !thing->stand_in) g_tree_remove(things->all, &thing->id);
    }
    if (changes->len) bn_atlas_change(&things->atlas, (void *)changes->pdata, (int)changes->len);
}

void bn_things_settle(BnThings *things, const BnRules *rules, BnParallel *parallel, double share) {
    g_autoptr(GPtrArray) unsettled = g_ptr_array_new();
    g_autoptr(GArray) orders = g_array_new(FALSE, FALSE, sizeof(Order));
    Settling settling = {rules, unsettled, orders, NULL};
    g_tree_foreach(things->unsettled, order_thing, &settling);
    for (guint i = 0; i < unsettled->len; i++) {
        const BnScene *scene = ((const BnThing *)unsettled->pdata[i])->scene;
        if (scene && bn_scene_contents(scene).out_of_memory) parallel->out_of_memory = true;
    }
    int n_jobs = ((int)orders->len + ELEMENTS_A_JOB - 1) / ELEMENTS_A_JOB;
    g_autofree Batch **batches = settling.batches = g_new0(Batch *, n_jobs);
    bn_parallel_for(parallel, shape_elements, &settling, n_jobs, share);
    if (!bn_parallel_failed(parallel)) move_in(things, &settling);
    for (int i = 0; i < n_jobs; i++) release_batch(batches[i]);
}
