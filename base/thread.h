/* A thread for a few milliseconds of work. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* It must stay where it is until the thread that started it has joined it. */
typedef struct BnThread {
    void (*work)(void *user);
    void *user;
    pthread_t handle, starter;
    bool runs;
} BnThread;

/* False if the system has no thread to give. */
bool bn_thread_start(BnThread *thread, void (*work)(void *user), void *user);

/* Does nothing for a thread that does not run. */
void bn_thread_join(BnThread *thread);
