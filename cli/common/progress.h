/* The line on a terminal that says what a slow command is doing. It is drawn on standard error, if
 * that is a terminal, once the command has run for a second. Only the main thread starts phases. */
#pragma once

#include <glib.h>
#include <stdio.h>

#include "base/cancel.h"

typedef struct BnPhase {
    const char *name; /* NULL if no line is to be shown */
    int percent;      /* -1 if unknown */
} BnPhase;

/* Shows `name` until the end of the block. Nothing in the block may print, except after
 * BN_PRINTING_TO. The name is short and ASCII, so that the line does not wrap. */
#define BN_PHASE(name) G_GNUC_UNUSED g_auto(BnPhase) outer_phase = bn_phase_begin(name)

/* Clears the line until the end of the block, unless `stream` goes to a file. */
#define BN_PRINTING_TO(stream) G_GNUC_UNUSED g_auto(BnPhase) paused_phase = bn_phase_pause(stream)

/* Each returns the phase that it interrupts. */
BnPhase bn_phase_begin(const char *name);
BnPhase bn_phase_pause(FILE *stream);
void bn_phase_resume(const BnPhase *phase);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BnPhase, bn_phase_resume)

/* False for a terminal, and for a pipe, whose other end may be using the terminal. */
bool bn_stream_is_file(FILE *stream);

/* Says that `done` of the phase's `count` parts are done. Any thread. */
void bn_phase_count(size_t done, size_t count);

/* For work that reports the phase's progress itself. */
BnProgress bn_phase_progress(void);

/* Starts the clock: once for a command, and again for each build of `watch`. */
void bn_progress_start(void);

/* Clears the line for good, before a fatal error is printed. Any thread. */
void bn_progress_stop(void);
