/* The game loop of bench/crowd.py, which is the same for our crowd and for DetourCrowd. Monsters
 * chase a player. One that catches him is put back at the next start in turn, so the crowd never
 * thins out. */
#pragma once

#include <stdbool.h>

enum { FRAMES_A_SECOND = 30, MONSTER_SPEED = 240, MONSTER_WIDTH = 32, MONSTER_HEIGHT = 56 };

typedef struct Place {
    double x, y, z; /* +Z is up */
} Place;

typedef struct Chase {
    Place *starts, *track; /* of each monster; of the player in each frame */
    int n_monsters, n_frames;
    bool is_paced; /* it waits out each frame, as a game does */
} Chase;

typedef struct Side {
    void (*place)(void *state, int monster, Place at); /* adds it the first time */
    void (*aim)(void *state, int first, int count, Place target);
    void (*step)(void *state, int frame);
    Place (*where)(void *state, int monster);
} Side;

/* From standard input: the two counts, whether it is paced, and then the points. */
Chase chase_read(void);

/* Prints each frame's milliseconds on this thread and by the wall clock, the second at which each
 * monster first caught the player, how many end up half inside another, and the process's peak
 * memory. Frees the chase. */
void chase_run(Chase *chase, const Side *side, void *state);
