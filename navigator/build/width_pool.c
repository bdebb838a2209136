/* Carries the floor over from one ground to the next, so that widths are measured again only where
 * their dependencies changed. It starts afresh once stale results take too much memory. */
#include "navigator/build/width_pool.h"

#include "measure/floor/update.h"
#include "navigator/ground/storage.h"

/* Stale results are not freed one by one. Everything is freed once the arenas have grown to GROWTH
 * times their first size, plus SPARE_BYTES. */
enum { GROWTH = 2, SPARE_BYTES = 8 << 20 };

typedef struct Slot {
    BnWidthContext width_context;
    BnArena arena;
} Slot;

struct BnWidthPool {
    bool is_incremental;
    BnGround *ground; /* NULL until there is a floor */
    BnFloor floor;
    uint64_t serial;
    size_t first_size; /* bytes in the arenas after the floor's first round; 0 until its second */
    int n_slots;
    Slot slots[];
};

BnWidthPool *bn_width_pool_new(int n_workers, bool is_incremental) {
    BnWidthPool *width_pool = g_malloc0(sizeof *width_pool + (size_t)n_workers * sizeof(Slot));
    width_pool->is_incremental = is_incremental;
    width_pool->n_slots = n_workers;
    return width_pool;
}

static void forget(BnWidthPool *width_pool) {
    for (Slot *slot = width_pool->slots; slot < width_pool->slots + width_pool->n_slots; slot++) {
        bn_arena_free(&slot->arena);
        slot->width_context = (BnWidthContext){0};
    }
    g_clear_pointer(&width_pool->ground, bn_ground_unref);
    width_pool->first_size = 0;
}

void bn_width_pool_free(BnWidthPool *width_pool) {
    if (width_pool) forget(width_pool);
    g_free(width_pool);
}

static BnArena *arena_of(BnWidthPool *width_pool, BnWorker *worker) {
    return &width_pool->slots[worker->index].arena;
}

BnWidthContext *bn_width_pool_context(BnWidthPool *width_pool, BnWorker *worker) {
    BnWidthContext *width_context = &width_pool->slots[worker->index].width_context;
    BnArena *arena = arena_of(width_pool, worker);
    if (!width_context->floor)
        *width_context = (BnWidthContext){
            .floor = &width_pool->floor,
            .arena = arena,
            .scratch = &worker->scratch,
            .visits = BN_NEW0(arena, BnVisit, bn_floor_capacity(&width_pool->floor))};
    return width_context;
}

static bool has_grown_too_much(BnWidthPool *width_pool) {
    size_t size = 0;
    for (int i = 0; i < width_pool->n_slots; i++)
        size += bn_arena_size(&width_pool->slots[i].arena);
    if (!width_pool->first_size) width_pool->first_size = size;
    return size > GROWTH * width_pool->first_size + SPARE_BYTES;
}

void bn_width_pool_set_ground(BnWidthPool *width_pool, BnGround *ground, BnWorker *worker) {
    if (!width_pool->ground || !width_pool->is_incremental || has_grown_too_much(width_pool) ||
        !bn_floor_update(&width_pool->floor, &ground->space,
                         bn_width_pool_context(width_pool, worker))) {
        static atomic_uint_fast64_t last_serial;
        forget(width_pool);
        width_pool->serial = ++last_serial;
        width_pool->floor = bn_floor_new(&ground->space, ground->summary.rules,
                                         width_pool->is_incremental, arena_of(width_pool, worker));
    }
    bn_ground_unref(width_pool->ground);
    width_pool->ground = bn_ground_ref(ground);
}

uint64_t bn_width_pool_serial(const BnWidthPool *width_pool) {
    return width_pool->serial;
}

bool bn_width_pool_validate(const BnWidthPool *width_pool, BnDependencies *dependencies,
                            uint64_t serial) {
    return serial == width_pool->serial &&
           bn_dependencies_are_valid(dependencies, width_pool->floor.memo);
}
