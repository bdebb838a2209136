/* A handler notes the signal, and it is raised again for the handler before ours once nothing holds
 * it. A signal mask would not do, since any other thread could take the signal. */
#include "base/signals.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>

static struct {
    int number;
    void (*previous)(int);
} caught[] = {
    {.number = SIGINT},
    {.number = SIGTERM},
#ifdef SIGHUP
    {.number = SIGHUP},
#endif
};

static atomic_int n_holds, pending;

static void raise_pending(void) {
    int number = atomic_exchange(&pending, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
        if (caught[i].number != number) continue;
        signal(number, caught[i].previous);
        raise(number);
    }
}

static void on_signal(int number) {
    signal(number, on_signal); /* ISO C lets the system reset it */
    pending = number;
    if (!n_holds) raise_pending();
}

void bn_signals_install(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++) {
        void (*previous)(int) = signal(caught[i].number, on_signal);
        if (previous != on_signal) caught[i].previous = previous;
        if (previous == SIG_IGN) signal(caught[i].number, SIG_IGN); /* as under nohup */
    }
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN);
#endif
}

void bn_signals_hold(void) {
    n_holds++;
}

void bn_signals_release(void) {
    if (--n_holds == 0) raise_pending();
}

bool bn_signal_is_pending(void) {
    return pending != 0;
}
