/* Compares a changed thing with its earlier self element by element. Only the elements that
 * differ are turned into volumes, in parallel, and replaced in the quadtree. */
#include "navigator/build/things.h"

#include "base/work.h"
#include "navigator/entities.h"

enum { ELEMENTS_PER_JOB = 256 };

/* The memory of the volumes that one job made. It is freed with the last element that uses it. */
typedef struct Batch {
    BnArena arena;
    int n_users;
} Batch;

struct BnPreparedElement {
    Batch *batch;
    BnHash hash;
    BnHullFault fault;
    int n_repeated, count;
    BnQuadItem items[];
};

static void release_batch(Batch *batch) {
    if (!batch || --batch->n_users) return;
    bn_arena_free(&batch->arena);
    g_free(batch);
}

void bn_thing_forget_source(BnThing *thing) {
    g_clear_pointer(&thing->scene, bn_scene_free);
    if (thing->lazy.release) bn_call_outside_work(thing->lazy.release, thing->lazy.user);
    thing->lazy = (BnLazyScene){0};
}

static void free_volumes(BnThing *thing) {
    for (int i = 0; i < thing->n_prepared; i++) release_batch(thing->prepared[i]->batch);
    g_clear_pointer(&thing->prepared, g_free);
    g_clear_pointer(&thing->prepared_scene, bn_scene_free);
    thing->n_prepared = thing->n_faults = 0;
}

static void free_thing(void *data) {
    BnThing *thing = data;
    bn_thing_forget_source(thing);
    free_volumes(thing);
    g_free(thing->placeholder);
    g_free(thing);
}

int bn_compare_thing_ids(const void *first, const void *second, void *user G_GNUC_UNUSED) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

BnThings bn_things_new(void) {
    return (BnThings){g_tree_new_full(bn_compare_thing_ids, NULL, NULL, free_thing),
                      g_tree_new_with_data(bn_compare_thing_ids, NULL), bn_quadtree_new()};
}

void bn_things_clear(BnThings *things) {
    bn_quadtree_clear(&things->tree);
    g_tree_unref(things->dirty);
    g_tree_unref(things->all);
}

void bn_things_free_volumes(BnThings *things) {
    for (GTreeNode *node = g_tree_node_first(things->all); node; node = g_tree_node_next(node))
        free_volumes(g_tree_node_value(node));
}

void bn_things_put(BnThings *things, uint64_t id, BnScene *scene, const BnLazyScene *lazy) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing) {
        thing = g_new0(BnThing, 1);
        thing->id = id;
        g_tree_insert(things->all, &thing->id, thing);
    }
    bn_thing_forget_source(thing);
    thing->scene = scene;
    if (lazy) thing->lazy = *lazy;
    thing->pose = (BnPose){0};
    g_tree_insert(things->dirty, &thing->id, thing);
}

void bn_things_move(BnThings *things, uint64_t id, BnPose pose) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing) return;
    thing->pose = pose;
    g_tree_insert(things->dirty, &thing->id, thing);
}

typedef struct Gathering {
    const BnLazyScene *lazy;
    BnScene *scene;
} Gathering;

static void gather(void *context) {
    const Gathering *gathering = context;
    gathering->lazy->gather(gathering->scene, gathering->lazy->user);
}

void bn_thing_gather(BnThing *thing) {
    BnScene *scene = bn_scene_new(BN_SCENE_BUILT);
    bn_call_outside_work(gather, &(Gathering){&thing->lazy, scene});
    bn_thing_forget_source(thing);
    thing->scene = scene;
}

void bn_things_gather(BnThings *things, uint64_t id) {
    BnThing *thing = g_tree_lookup(things->all, &id);
    if (!thing || !thing->lazy.gather) return;
    bn_thing_gather(thing);
    g_tree_insert(things->dirty, &thing->id, thing);
}

static int n_elements(const BnThing *thing) {
    return thing->scene ? bn_scene_contents(thing->scene).n_elements : 0;
}

static const BnSceneElement *element_of(const BnThing *thing, int index) {
    return &bn_scene_contents(thing->scene).elements[index];
}

void bn_thing_list_items(const BnThing *thing, GPtrArray *items) {
    for (int i = 0; i < thing->n_prepared; i++)
        for (int k = 0; k < thing->prepared[i]->count; k++)
            g_ptr_array_add(items, &thing->prepared[i]->items[k]);
}

static bool is_faulty(const BnPreparedElement *prepared) {
    return prepared->fault || prepared->n_repeated;
}

void bn_thing_list_faults(const BnThing *thing, BnElementFaults *faults, BnArena *arena) {
    for (int i = 0, left = thing->n_faults; left; i++) {
        const BnPreparedElement *prepared = thing->prepared[i];
        if (!is_faulty(prepared)) continue;
        BnElementFault fault = {element_of(thing, i)->tag, prepared->fault, prepared->n_repeated};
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

bool bn_posed_entity_link(BnPose pose, BnDevice device, BnEntityLink *link, BnArena *arena,
                          BnArena *scratch) {
    device.planes = posed_planes(pose, device.planes, device.n_planes, scratch);
    bn_device_move_points(&device, pose);
    return bn_entity_link_of(&device, link, arena, scratch);
}

/* ---- Updating the quadtree ---- */

typedef struct ElementTask {
    const BnThing *thing;
    int index;
    BnPreparedElement *prepared; /* the thing's existing one, or NULL; then the result */
} ElementTask;

typedef struct Update {
    const BnRules *rules;
    GPtrArray *things;
    GArray *tasks;   /* ElementTask */
    Batch **batches; /* for each job; NULL until it needs one */
} Update;

BnHash bn_element_hash(const BnElement *element) {
    const double attributes[] = {element->kind,   element->source,      element->box_footprint,
                                 element->liquid, element->travel_cost, element->clip};
    return bn_hash_both(bn_hash(attributes, sizeof attributes),
                        bn_hash(element->planes, (size_t)element->n_planes * sizeof(BnPlane)));
}

static BnPreparedElement *prepare(const ElementTask *task, const BnElement *element, BnHash hash,
                                  const BnRules *rules, Batch *batch, BnArena *scratch) {
    BnElementVolumes shapes = bn_element_volumes(element, rules, &batch->arena, scratch);
    BnPreparedElement *prepared =
        bn_arena_alloc(&batch->arena, sizeof *prepared + (size_t)shapes.count * sizeof(BnQuadItem));
    *prepared = (BnPreparedElement){batch, hash, shapes.fault, shapes.n_repeated, shapes.count};
    for (int i = 0; i < shapes.count; i++)
        prepared->items[i] = (BnQuadItem){.volume = shapes.volumes[i],
                                          .hash = {hash.low + (uint64_t)i, hash.high},
                                          .thing = task->thing->id,
                                          .index = 2 * (uint32_t)task->index + (uint32_t)i,
                                          .clip = (uint8_t)(element->clip % BN_N_CLIP_SETS)};
    return prepared;
}

static bool is_same_element(const BnElement *a, const BnElement *b) {
    return a->kind == b->kind && a->source == b->source && a->box_footprint == b->box_footprint &&
           a->liquid == b->liquid && a->travel_cost == b->travel_cost && a->clip == b->clip &&
           a->n_planes == b->n_planes &&
           (a->planes == b->planes ||
            memcmp(a->planes, b->planes, (size_t)a->n_planes * sizeof *a->planes) == 0);
}

static bool has_moved(const BnThing *thing) {
    BnPose now = thing->pose, before = thing->prepared_pose;
    return now.degrees != before.degrees || now.offset.x != before.offset.x ||
           now.offset.y != before.offset.y || now.offset.z != before.offset.z;
}

static void prepare_elements(void *context, int job, BnWorker *worker) {
    Update *update = context;
    Batch **batch = &update->batches[job];
    int end = MIN((job + 1) * ELEMENTS_PER_JOB, (int)update->tasks->len);
    for (int i = job * ELEMENTS_PER_JOB; i < end; i++) {
        ElementTask *task = &g_array_index(update->tasks, ElementTask, i);
        const BnThing *thing = task->thing;
        BnElement element = element_of(thing, task->index)->element;
        element.planes =
            posed_planes(thing->pose, element.planes, element.n_planes, &worker->scratch);
        BnHash hash = bn_element_hash(&element);
        if (task->prepared && bn_hashes_equal(task->prepared->hash, hash)) continue;
        if (!*batch) {
            *batch = g_new(Batch, 1);
            **batch = (Batch){{0}, 1};
        }
        task->prepared = prepare(task, &element, hash, update->rules, *batch, &worker->scratch);
    }
}

/* There is a task for each element that may have changed, in order. */
static gboolean add_tasks(void *id G_GNUC_UNUSED, void *value, void *data) {
    Update *update = data;
    const BnThing *thing = value;
    g_ptr_array_add(update->things, value);
    if (!thing->scene) return FALSE;
    BnSceneContents now = bn_scene_contents(thing->scene);
    int n_comparable = has_moved(thing) ? 0 : thing->n_prepared;
    const BnSceneElement *before =
        n_comparable ? bn_scene_contents(thing->prepared_scene).elements : NULL;
    for (int i = 0; i < now.n_elements; i++) {
        if (i < n_comparable && is_same_element(&before[i].element, &now.elements[i].element))
            continue;
        ElementTask task = {thing, i, i < thing->n_prepared ? thing->prepared[i] : NULL};
        g_array_append_val(update->tasks, task);
    }
    return FALSE;
}

/* The items to insert and remove, and the memory to free once they have been removed. */
typedef struct TreeEdit {
    GPtrArray *changes, *batches, *placeholders;
} TreeEdit;

static void note_items(TreeEdit *edit, BnPreparedElement *prepared, bool is_removed) {
    for (int i = 0; i < prepared->count; i++) {
        prepared->items[i].is_removed = is_removed;
        g_ptr_array_add(edit->changes, &prepared->items[i]);
    }
    if (is_removed)
        g_ptr_array_add(edit->batches, prepared->batch);
    else
        prepared->batch->n_users++;
}

BnBox bn_thing_lazy_bounds(const BnThing *thing) {
    BnBox flat = thing->lazy.bounds;
    flat.low.z = flat.high.z = 0;
    return bn_posed_box(flat, thing->pose);
}

static void replace_placeholder(TreeEdit *edit, BnThing *thing) {
    if (thing->placeholder) {
        thing->placeholder->is_removed = true;
        g_ptr_array_add(edit->changes, thing->placeholder);
        g_ptr_array_add(edit->placeholders, g_steal_pointer(&thing->placeholder));
    }
    if (!thing->lazy.gather) return;
    BnQuadItem placeholder = {
        .volume.bounds = bn_thing_lazy_bounds(thing), .thing = thing->id, .is_placeholder = true};
    thing->placeholder = g_memdup2(&placeholder, sizeof placeholder);
    g_ptr_array_add(edit->changes, thing->placeholder);
}

/* Either may be NULL. */
static void replace_element(TreeEdit *edit, BnThing *thing, BnPreparedElement *old,
                            BnPreparedElement *fresh) {
    if (old == fresh) return;
    if (old) note_items(edit, old, true);
    if (fresh) note_items(edit, fresh, false);
    thing->n_faults += (fresh && is_faulty(fresh)) - (old && is_faulty(old));
}

/* Takes the thing's tasks, which start at `next`. Returns where those of later things do. */
static guint replace_elements(TreeEdit *edit, BnThing *thing, const GArray *tasks, guint next) {
    int count = n_elements(thing), n_before = thing->n_prepared;
    if (count > 0 && count > n_before)
        thing->prepared = g_renew(BnPreparedElement *, thing->prepared, count);
    for (; next < tasks->len && g_array_index(tasks, ElementTask, next).thing == thing; next++) {
        ElementTask task = g_array_index(tasks, ElementTask, next);
        replace_element(edit, thing, task.index < n_before ? thing->prepared[task.index] : NULL,
                        task.prepared);
        thing->prepared[task.index] = task.prepared;
    }
    for (int i = count; i < n_before; i++) replace_element(edit, thing, thing->prepared[i], NULL);
    thing->n_prepared = count;
    bn_scene_free(thing->prepared_scene);
    thing->prepared_scene = thing->scene ? bn_scene_ref(thing->scene) : NULL;
    thing->prepared_pose = thing->pose;
    return next;
}

static void apply_to_tree(BnThings *things, const Update *update) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    g_autoptr(GPtrArray) batches = g_ptr_array_new_with_free_func((GDestroyNotify)release_batch);
    g_autoptr(GPtrArray) placeholders = g_ptr_array_new_with_free_func(g_free);
    TreeEdit edit = {changes, batches, placeholders};
    for (guint i = 0, next = 0; i < update->things->len; i++) {
        BnThing *thing = update->things->pdata[i];
        replace_placeholder(&edit, thing);
        next = replace_elements(&edit, thing, update->tasks, next);
        g_tree_remove(things->dirty, &thing->id);
        if (!thing->scene && !thing->placeholder) g_tree_remove(things->all, &thing->id);
    }
    if (changes->len) bn_quadtree_update(&things->tree, (void *)changes->pdata, (int)changes->len);
}

void bn_things_update(BnThings *things, const BnRules *rules, BnParallel *parallel,
                      double fraction) {
    g_autoptr(GPtrArray) dirty = g_ptr_array_new();
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(ElementTask));
    Update update = {rules, dirty, tasks, NULL};
    g_tree_foreach(things->dirty, add_tasks, &update);
    for (guint i = 0; i < dirty->len; i++) {
        const BnScene *scene = ((const BnThing *)dirty->pdata[i])->scene;
        if (scene && bn_scene_contents(scene).out_of_memory) parallel->out_of_memory = true;
    }
    int n_jobs = ((int)tasks->len + ELEMENTS_PER_JOB - 1) / ELEMENTS_PER_JOB;
    g_autofree Batch **batches = update.batches = g_new0(Batch *, n_jobs);
    bn_parallel_for(parallel, prepare_elements, &update, n_jobs, fraction);
    if (!bn_parallel_failed(parallel)) apply_to_tree(things, &update);
    for (int i = 0; i < n_jobs; i++) release_batch(batches[i]);
}
