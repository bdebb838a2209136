/* Moves the body along a route in small steps, against the brushes themselves. */
#pragma once

#include "route/results.h"
#include "tests/route/solids.h"

typedef struct SweepFault {
    const char *what;     /* completes "the body ..." */
    BnVec3 at;            /* its feet */
    const Volume *volume; /* NULL where the fault is that there is none */
    int point;            /* the waypoint that it had last passed */
} SweepFault;

/* True if the body gets through. Otherwise `fault` is the first. */
bool sweep_route(const GArray *volumes, const BnProfile *profile, const BnRoute *route,
                 SweepFault *fault);

/* Free with g_free. */
char *sweep_fault_text(const SweepFault *fault);
