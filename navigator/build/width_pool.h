/* What the width stage keeps for one clip variant: the floor with its walls, which all workers
 * share, and a width context for each worker. */
#pragma once

#include "measure/floor/floor.h"
#include "navigator/ground/ground.h"
#include "navigator/task.h"

typedef struct BnSurveyors BnSurveyors;

/* With `remember`, what was found out on one ground is used again on the next. */
BnSurveyors *bn_surveyors_new(int n_workers, bool remember);
void bn_surveyors_free(BnSurveyors *surveyors); /* may be NULL */

/* Moves the pool on to a new ground, which must have its portals, and keeps a reference to it. No
 * other job may run meanwhile. */
void bn_surveyors_turn_to(BnSurveyors *surveyors, BnGround *ground, BnWorker *worker);

/* This worker's width context, valid for the rest of the job. */
BnWidthContext *bn_surveyor_of(BnSurveyors *surveyors, BnWorker *worker);

/* The serial number of the pool's current floor, unique in the process. */
uint64_t bn_surveyors_serial(const BnSurveyors *surveyors);

/* Whether dependencies that were recorded on the floor with this serial number still exist, and
 * none of their cells has changed. */
bool bn_surveyors_vouch_for(const BnSurveyors *surveyors, BnDependencies *trace, uint64_t serial);
