/* Reads the two clocks. GLib's is not used, so that Recast's side needs no GLib. */
#include "bench/stopwatch.h"

#include <stdio.h>
#include <time.h>

static double milliseconds(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

Stopwatch stopwatch_start(void) {
    return (Stopwatch){milliseconds(CLOCK_MONOTONIC), milliseconds(CLOCK_PROCESS_CPUTIME_ID)};
}

void stopwatch_print(Stopwatch start, const char *name) {
    Stopwatch now = stopwatch_start();
    printf("%s %.4f %.4f\n", name, now.wall - start.wall, now.cpu - start.cpu);
}

double stopwatch_thread_cpu(void) {
    return milliseconds(CLOCK_THREAD_CPUTIME_ID);
}
