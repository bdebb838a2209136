/* A depth-first search that takes whole spheres, and branches only on lossy events and on one-way
 * moves. Once a branch has failed, a relaxed run may rule out all its siblings. */
#include "play/search/solve.h"

#include "base/sort.h"
#include "play/search/relaxed.h"

enum { MAX_DEPTH = 400, MAX_POSITIONS = 20000 };

/* An event, or else a move to another component. */
typedef struct Choice {
    int node;
    BnLocation to;
    const BnComponent *component; /* that it is taken in */
} Choice;

typedef BN_LIST(Choice) Choices;

typedef struct Search {
    BnSolver *solver;
    BnPosition root;
    bool has_tried_root, is_ruled_out, gave_up;
    BnIntMap visited;
} Search;

BnSolver bn_solver_new(const BnPlayer *player, int64_t more_work) {
    return (BnSolver){player, player->worlds->work + more_work, .positions_left = MAX_POSITIONS};
}

static void add_choice(Choices *choices, Choice choice, BnArena *arena) {
    for (Choice *own = choices->at; own < choices->at + choices->count; own++) {
        if (own->node != choice.node || (choice.node < 0 && own->component != choice.component))
            continue;
        if (choice.component->n_ahead > own->component->n_ahead) *own = choice;
        return;
    }
    BN_PUSH(arena, *choices, choice);
}

/* A safe event that is taken standing is left to the sphere at that place. */
static Choices choices_at(const BnPlayer *player, const BnPosition *position) {
    BnPlayContext *context = player->context;
    const BnInts *events = &player->level->events;
    Choices choices = {0};
    for (const int *node = events->at; node < events->at + events->count; node++) {
        if (!bn_effect_of(player, position->state, *node, BN_EXACT)) continue;
        BnArenaMark mark = bn_arena_mark(&context->scratch);
        BnSpots spots = bn_find_spots(
            player,
            &(BnSpotQuery){*node, position->state, position->view, position->component, true},
            &context->scratch);
        for (const BnSpot *spot = spots.at; spot < spots.at + spots.count; spot++) {
            if (spot->touch.to.polygon < 0) continue;
            const BnComponent *component = bn_component_at(position->view, spot->touch.to);
            bool is_move = !player->is_lossy[*node] &&
                           bn_is_within(position->view, component, spot->touch.from);
            add_choice(&choices, (Choice){is_move ? -1 : *node, spot->touch.to, component},
                       &context->arena);
        }
        bn_arena_rewind(&context->scratch, mark);
    }
    return choices;
}

/* Those that leave the most ahead come first. */
static const int *order_of(const Choices *choices, BnArena *arena) {
    double *keys = BN_NEW(arena, double, choices->count);
    for (int i = 0; i < choices->count; i++) keys[i] = -choices->at[i].component->n_ahead;
    return bn_sort_indices(keys, choices->count, arena);
}

static bool is_hopeless(const BnPlayer *player, const BnPosition *position) {
    return !bn_run_relaxed(player, position->state, position->at.at, false).is_won;
}

static bool visit(Search *search, BnPosition position, int depth);

static bool try_choice(Search *search, const BnPosition *position, Choice choice, int depth) {
    const BnPlayer *player = search->solver->player;
    if (choice.node < 0)
        return visit(search, bn_position_at(player, position, choice.to), depth + 1);
    BnPositions next = {0};
    bn_add_positions_after(player, position, choice.node, &next);
    for (int i = 0; i < next.count && !search->is_ruled_out; i++)
        if (visit(search, next.at[i], depth + 1)) return true;
    return false;
}

static bool branch(Search *search, const BnPosition *position, int depth) {
    const BnPlayer *player = search->solver->player;
    Choices choices = choices_at(player, position);
    const int *order = order_of(&choices, &player->context->arena);
    for (int i = 0; i < choices.count && !search->is_ruled_out && !search->gave_up; i++) {
        if (i == 1 && !search->has_tried_root) {
            search->has_tried_root = true;
            search->is_ruled_out = is_hopeless(player, &search->root);
        }
        if (search->is_ruled_out || (i == 1 && is_hopeless(player, position))) return false;
        if (try_choice(search, position, choices.at[order[i]], depth)) return true;
    }
    return false;
}

static bool visit(Search *search, BnPosition position, int depth) {
    BnSolver *solver = search->solver;
    const BnPlayer *player = solver->player;
    bn_unwind_if_cancelled(player->context->input.cancel);
    search->gave_up |= depth > MAX_DEPTH || bn_solver_is_spent(solver);
    if (search->gave_up) return false;
    solver->positions_left--;
    do {
        if (solver->plan && position.component && !position.is_won &&
            bn_rejoins_plan(player, solver->plan, &position))
            return true;
    } while (bn_take_sphere(player, &position));
    if (position.is_won) solver->won = position;
    if (position.is_won || !position.component) return position.is_won;
    uint64_t key = bn_position_key(player, &position);
    const BnIntMapEntry *known = bn_int_map_find(&solver->outcomes, key);
    if (known && (known->value == BN_OUTCOME_LOST || solver->plan))
        return known->value == BN_OUTCOME_WON;
    if (bn_int_map_find(&search->visited, key)) return false;
    bn_int_map_add(&search->visited, key, 0, &player->context->arena);
    bool wins = branch(search, &position, depth);
    if (wins) bn_int_map_add(&solver->outcomes, key, BN_OUTCOME_WON, &player->context->arena);
    return wins;
}

BnOutcome bn_solve(BnSolver *solver, BnPosition from) {
    if (!from.component) return from.is_won ? BN_OUTCOME_WON : BN_OUTCOME_LOST;
    Search search = {solver, from, .visited = {0}};
    if (visit(&search, from, 0)) return BN_OUTCOME_WON;
    if (search.gave_up && (search.has_tried_root || !is_hopeless(solver->player, &from)))
        return BN_OUTCOME_GAVE_UP;
    for (int i = 0; i < search.visited.count; i++)
        bn_int_map_add(&solver->outcomes, search.visited.entries[i].key, BN_OUTCOME_LOST,
                       &solver->player->context->arena);
    return BN_OUTCOME_LOST;
}
