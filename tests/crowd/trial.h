/* Runs a crowd on a stage, and checks every step of every body against the brushes. */
#pragma once

#include "crowd/crowd.h"
#include "tests/measure/stage.h"

enum { MAX_AGENTS = 3, MAX_BODIES = 100 };

#define FRAME (1 / 60.0)
#define SPEED 200.0

typedef struct Trial {
    Stage *stage; /* borrowed */
    GArray *volumes;
    BnCrowd *crowd;
    BnProfile profiles[MAX_AGENTS];
    int n_agents, n_bodies; /* agents count from 0, and body i has the id i + 1 */
    int agents[MAX_BODIES];
    BnBodyState states[MAX_BODIES];
    double seconds;
    double overlap;    /* u: the deepest of two bodies so far */
    unsigned statuses; /* a bit for each that has been seen */
} Trial;

/* `options` may be NULL. */
Trial trial_new(Stage *stage, const BnCrowdOptions *options);
void trial_clear(Trial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

int trial_add_agent(Trial *trial, BnProfile profile);

/* Moves the crowd on to another stage. `switches` may be NULL. */
void trial_change(Trial *trial, Stage *stage, const BnSwitches *switches);

/* Points are as the stage was drawn. */
int trial_add(Trial *trial, int agent, BnVec3 at);
void trial_go(Trial *trial, int body, BnVec3 target, double radius);
BnVec3 trial_at(const Trial *trial, int body);

void trial_step(Trial *trial);
void trial_run(Trial *trial, double seconds);
int trial_count(const Trial *trial, BnBodyStatus status);

/* Fails unless all have this status within so many more seconds. */
void trial_run_until(Trial *trial, BnBodyStatus status, double seconds);

/* From crowd_calls.c. */
void add_call_tests(TCase *tests);
