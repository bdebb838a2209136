/* Printing for a person: findings, and measurements in columns. */
#pragma once

#include <stdio.h>

#include "measure/patch.h"
#include "plugin/agents.h"

/* The format of the first column of a report. */
#define BN_HEADING "%-12s"

/* "file:line: warning: message [code]" */
void bn_print_finding(FILE *to, const char *path, int line, const char *message, const char *code);

/* Starts a line with the column that says where: "x,y,z", as --at takes it. */
void bn_print_point(BnVec3 point);

/* `where` heads the first column. `agent` may be NULL. */
void bn_print_sample_heading(const char *where, const BnAgent *agent);

/* Ends a line with the other columns. */
void bn_print_sample(const BnSample *sample, const BnAgent *agent);

/* Fails, before any work is done, if `output` cannot be written or must not be. */
bool bn_check_output(const char *output, const char *input, GError **error);
