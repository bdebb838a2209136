/* Runs code that allocates from arenas, and catches its running out of memory. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/parallel.h"

/* Work that allocates from `arena`, which is kept, and from `scratch`, which is not. */
typedef void BnTask(void *context, BnArena *arena, BnArena *scratch);

/* False and `error` if memory ran out. */
bool bn_run_task(BnTask *task, void *context, BnArena *arena, GError **error);

/* Likewise, with the caller's scratch, which is left as the task leaves it. */
bool bn_run_task_in(BnTask *task, void *context, BnArena *arena, BnArena *scratch, GError **error);

/* False, with the cause, if its loops were cancelled or ran out of memory. */
bool bn_check_measuring(const BnParallel *parallel, GError **error);
