/* Disturbs a scene as rounding in a saved map does, and compares the answers before and after. */
#pragma once

#include "navigator/build/measure.h"

/* A copy of its elements and seeds, in which three corners of each face have moved by up to
 * `error`. */
BnScene *disturbed_scene(const BnScene *scene, double error, GRand *random);

typedef struct Disturbance {
    double error; /* u by which each of the three points of every face may move */
    int n_points, n_routes;
    uint32_t seed;
} Disturbance;

typedef struct Differences {
    bool leaks;                  /* only after the disturbance */
    double area;                 /* as a fraction of that before */
    int heights, widths, routes; /* how many differ */
    char first[160];             /* describes one of those */
} Differences;

/* Measures the scene twice. The agent's limits and the rules' are off any grid that a mapper uses,
 * since a measurement that is at a limit may rightly fall on either side of it. */
Differences disturb_and_compare(const BnScene *scene, Disturbance disturbance);
