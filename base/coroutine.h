/* A coroutine: a function with a stack of its own, which can be suspended and resumed. It runs on
 * the thread that resumes it, which may be another each time. */
#pragma once

typedef struct BnCoroutine BnCoroutine;

/* `run` starts at the first resumption, and must never return. NULL if memory ran out. */
BnCoroutine *bn_coroutine_new(void (*run)(void *context), void *context);

/* Runs no cleanup on its stack. May be NULL. */
void bn_coroutine_free(BnCoroutine *coroutine);

/* Returns when it suspends itself. */
void bn_coroutine_resume(BnCoroutine *coroutine);

/* From inside it. */
void bn_coroutine_suspend(BnCoroutine *coroutine);
