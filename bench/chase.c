/* A frame's time takes in all that the game asks of its crowd: new targets, the step, each
 * monster's position, and putting back those that have arrived. */
#include "bench/chase.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "bench/stopwatch.h"

#define CATCH_DISTANCE 64.0
enum { FRAMES_BETWEEN_AIMS = FRAMES_A_SECOND / 2 };

static double read_number(void) {
    char word[64];
    if (scanf("%63s", word) == 1) return strtod(word, NULL);
    fputs("the chase's input ends early\n", stderr);
    exit(2);
}

static Place *read_places(int count) {
    Place *places = calloc((size_t)count, sizeof *places);
    for (int i = 0; places && i < count; i++) {
        places[i].x = read_number();
        places[i].y = read_number();
        places[i].z = read_number();
    }
    return places;
}

Chase chase_read(void) {
    Chase chase = {.n_monsters = (int)read_number()};
    chase.n_frames = (int)read_number();
    chase.is_paced = read_number() != 0;
    chase.starts = read_places(chase.n_monsters);
    chase.track = read_places(chase.n_frames);
    return chase;
}

static double distance(Place a, Place b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/* getrusage would count the memory of the Python that started this. */
static void print_peak_memory(void) {
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0)
            printf("memory %.2f\n", strtod(line + 6, NULL) * 1024 / 1e6);
    if (status) fclose(status);
}

/* Bodies that pass through each other arrive sooner, so this is told beside the arrivals. */
static void print_overlapping(const Chase *chase, const Side *side, void *state) {
    int count = 0;
    for (int i = 0; i < chase->n_monsters; i++) {
        Place at = side->where(state, i);
        int other = 0;
        while (other < chase->n_monsters &&
               (other == i || distance(at, side->where(state, other)) >= MONSTER_WIDTH / 2.0))
            other++;
        count += other < chase->n_monsters;
    }
    printf("overlapping %d\n", count);
}

static void wait_until(double due) {
    double left = due - stopwatch_start().wall;
    if (left > 0) nanosleep(&(struct timespec){0, (long)(left * 1e6)}, NULL);
}

void chase_run(Chase *chase, const Side *side, void *state) {
    int *arrivals = calloc((size_t)chase->n_monsters, sizeof *arrivals); /* frames, from 1 */
    Place target = {NAN, NAN, NAN};
    int n_catches = 0;
    for (int i = 0; i < chase->n_monsters; i++) side->place(state, i, chase->starts[i]);
    for (int frame = 0; frame < chase->n_frames; frame++) {
        double wall = stopwatch_start().wall, own = stopwatch_thread_cpu();
        Place player = chase->track[frame];
        if (frame % FRAMES_BETWEEN_AIMS == 0 && distance(player, target) != 0) {
            target = player;
            side->aim(state, 0, chase->n_monsters, target);
        }
        side->step(state, frame);
        for (int i = 0; i < chase->n_monsters; i++) {
            if (distance(side->where(state, i), player) > CATCH_DISTANCE) continue;
            if (!arrivals[i]) arrivals[i] = frame + 1;
            side->place(state, i, chase->starts[n_catches++ % chase->n_monsters]);
            side->aim(state, i, 1, target);
        }
        own = stopwatch_thread_cpu() - own;
        printf("frame %.4f %.4f\n", own, stopwatch_start().wall - wall);
        if (chase->is_paced) wait_until(wall + 1e3 / FRAMES_A_SECOND);
    }
    for (int i = 0; i < chase->n_monsters; i++)
        if (arrivals[i]) printf("arrival %.2f\n", (double)arrivals[i] / FRAMES_A_SECOND);
    print_overlapping(chase, side, state);
    print_peak_memory();
    free(arrivals);
    free(chase->starts);
    free(chase->track);
}
