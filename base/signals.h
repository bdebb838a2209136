/* Puts off the signals that end a program while it has temporary files to clear away. */
#pragma once

#include <stdbool.h>

/* Only a program or its addon calls this, once: a library leaves its host's signals alone. It also
 * makes a write past the limit on a file's size fail, where it would kill the program. */
void bn_signals_install(void);

/* A signal that comes between these two takes effect at the last release. Any thread. */
void bn_signals_hold(void);
void bn_signals_release(void);

/* Whether one is waiting, so that the work should be given up. */
bool bn_signal_is_pending(void);
