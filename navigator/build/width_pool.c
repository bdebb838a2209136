/* Carries the floor over from one ground to the next, so that widths are measured again only where
 * their dependencies changed. It starts afresh once stale results take too much memory. */
#include "navigator/build/width_pool.h"

#include "measure/floor/update.h"
#include "navigator/ground/storage.h"

/* Stale results are not freed one by one. Everything is freed once the arenas have grown to GROWTH
 * times their first size, plus SPARE_BYTES. */
enum { GROWTH = 2, SPARE_BYTES = 8 << 20 };

typedef struct Post {
    BnWidthContext surveyor;
    BnArena arena;
} Post;

struct BnSurveyors {
    bool remember;
    BnGround *ground; /* NULL until there is a floor */
    BnFloor floor;
    uint64_t serial;
    size_t first_size; /* bytes in the arenas after the floor's first round; 0 until its second */
    int n_posts;
    Post posts[];
};

BnSurveyors *bn_surveyors_new(int n_workers, bool remember) {
    BnSurveyors *surveyors = g_malloc0(sizeof *surveyors + (size_t)n_workers * sizeof(Post));
    surveyors->remember = remember;
    surveyors->n_posts = n_workers;
    return surveyors;
}

static void forget(BnSurveyors *surveyors) {
    for (Post *post = surveyors->posts; post < surveyors->posts + surveyors->n_posts; post++) {
        bn_arena_free(&post->arena);
        post->surveyor = (BnWidthContext){0};
    }
    g_clear_pointer(&surveyors->ground, bn_ground_unref);
    surveyors->first_size = 0;
}

void bn_surveyors_free(BnSurveyors *surveyors) {
    if (surveyors) forget(surveyors);
    g_free(surveyors);
}

static BnArena *arena_of(BnSurveyors *surveyors, BnWorker *worker) {
    return &surveyors->posts[worker->index].arena;
}

BnWidthContext *bn_surveyor_of(BnSurveyors *surveyors, BnWorker *worker) {
    BnWidthContext *surveyor = &surveyors->posts[worker->index].surveyor;
    BnArena *arena = arena_of(surveyors, worker);
    if (!surveyor->floor)
        *surveyor = (BnWidthContext){
            .floor = &surveyors->floor,
            .arena = arena,
            .scratch = &worker->scratch,
            .visits = BN_NEW0(arena, BnVisit, bn_floor_capacity(&surveyors->floor))};
    return surveyor;
}

static bool has_grown_too_much(BnSurveyors *surveyors) {
    size_t size = 0;
    for (int i = 0; i < surveyors->n_posts; i++) size += bn_arena_size(&surveyors->posts[i].arena);
    if (!surveyors->first_size) surveyors->first_size = size;
    return size > GROWTH * surveyors->first_size + SPARE_BYTES;
}

void bn_surveyors_turn_to(BnSurveyors *surveyors, BnGround *ground, BnWorker *worker) {
    if (!surveyors->ground || !surveyors->remember || has_grown_too_much(surveyors) ||
        !bn_floor_update(&surveyors->floor, &ground->space, bn_surveyor_of(surveyors, worker))) {
        static atomic_uint_fast64_t last_serial;
        forget(surveyors);
        surveyors->serial = ++last_serial;
        surveyors->floor = bn_floor_new(&ground->space, ground->summary.rules, surveyors->remember,
                                        arena_of(surveyors, worker));
    }
    bn_ground_unref(surveyors->ground);
    surveyors->ground = bn_ground_ref(ground);
}

uint64_t bn_surveyors_serial(const BnSurveyors *surveyors) {
    return surveyors->serial;
}

bool bn_surveyors_vouch_for(const BnSurveyors *surveyors, BnDependencies *trace, uint64_t serial) {
    return serial == surveyors->serial && bn_dependencies_are_valid(trace, surveyors->floor.memo);
}
