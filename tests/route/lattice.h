/* A reference for route costs: a brute-force search over a fine grid on the square room of
 * random_scenes.h. */
#pragma once

#include "tests/route/floor_sample.h"
#include "tests/route/random_scenes.h"

/* A grid blurs every edge, so one search errs each way, and the true cost lies between the two. */
typedef enum Bias {
    BIAS_OPTIMISTIC,  /* a smaller body on the cheapest ground nearby: finds every route that exists
                       */
    BIAS_PESSIMISTIC, /* a larger body on the costliest: every route that it finds can be walked */
} Bias;

/* How much longer a way may be for having only the grid's directions. */
#define LATTICE_STRETCH 1.008

typedef struct Lattice Lattice;

/* A box needs a stage that is turned by a multiple of 90 degrees. */
Lattice *lattice_new(const Stage *stage, const GArray *volumes, const BnProfile *profile,
                     Bias bias);
void lattice_free(Lattice *lattice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lattice, lattice_free)

/* A node where the body fits. Both biases number their nodes alike. */
int lattice_random_node(const Lattice *lattice, GRand *random);
BnVec3 lattice_point(const Lattice *lattice, int node); /* in the world */

/* The least cost to each node, or infinity. Free with g_free. */
double *lattice_costs_from(const Lattice *lattice, int start);
