/* One view's floor, and each worker's hold on it. */
#pragma once

#include "measure/floor.h"
#include "navigator/crew.h"

typedef struct BnSurveyors BnSurveyors;

/* If they `remember`, what they found out on one ground is used again on the next. */
BnSurveyors *bn_surveyors_new(int n_workers, bool remember);
void bn_surveyors_free(BnSurveyors *surveyors); /* may be NULL */

/* In a job that runs alone, once the ground has its portals. They keep a reference to it. */
void bn_surveyors_turn_to(BnSurveyors *surveyors, BnGround *ground, BnWorker *worker);

/* For the rest of the job. */
BnSurveyor *bn_surveyor_of(BnSurveyors *surveyors, BnWorker *worker);

/* Names the floor that they have now, among all that there have ever been. */
uint64_t bn_surveyors_serial(const BnSurveyors *surveyors);

/* Whether a trace, from the floor with this serial, is still there and still holds. */
bool bn_surveyors_vouch_for(const BnSurveyors *surveyors, BnTrace *trace, uint64_t serial);
