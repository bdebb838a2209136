/* A cancellation token for GIO's GCancellable. It is apart so that only windows need link GIO. */
#pragma once

#include <gio/gio.h>

#include "base/cancel.h"

static inline bool bn_poll_cancellable(void *cancellable) {
    return g_cancellable_is_cancelled(cancellable);
}

/* Borrows `cancellable`, which may be NULL. */
static inline BnCancelToken bn_cancel_token_of(GCancellable *cancellable) {
    return (BnCancelToken){bn_poll_cancellable, cancellable};
}
