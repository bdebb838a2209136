/* Times a piece of work within a process, and prints it for bench/process.py. */
#pragma once

/* Milliseconds by the wall clock, and of processor time on all threads. */
typedef struct Stopwatch {
    double wall, cpu;
} Stopwatch;

Stopwatch stopwatch_start(void);

/* Prints a line of the name and the two times since `start`. */
void stopwatch_print(Stopwatch start, const char *name);

/* Milliseconds of processor time on the calling thread alone. */
double stopwatch_thread_cpu(void);
