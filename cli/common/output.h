/* Text output for a person: warnings in a compiler's format, and measurements in columns. Also the
 * check that an output file is safe to write. */
#pragma once

#include <stdio.h>

#include "measure/patch.h"
#include "plugin/config/agents.h"
#include "plugin/report/warnings.h"

/* The printf format of the labels in the first column of a summary. */
#define BN_HEADING "%-12s"

/* Prints "file:line: warning: message [code]". A `line` of 0 is left out. The message is
 * shortened as by bn_text_for_terminal. */
void bn_print_finding(FILE *to, const char *path, int line, const char *message, const char *code);

/* The same with any severity. */
void bn_print_placed(FILE *to, const char *path, int line, const char *severity,
                     const char *message, const char *code);

/* Prints each place of the notes likewise, as "file:line: note: message [code]". */
void bn_print_notes(FILE *to, const char *path, const BnWarning *notes, int count);

/* Prints the rest of a line that quotes a map's keys or values, likewise shortened. */
void bn_print_line(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Starts a row of the table with a position: "x,y,z", as --at takes it. */
void bn_print_point(BnVec3 point);

/* `where` heads the first column. `agent` may be NULL. */
void bn_print_sample_heading(const char *where, const BnAgent *agent);

/* Ends the row with the measurements, and a verdict if `agent` is not NULL. */
void bn_print_sample(const BnSample *sample, const BnAgent *agent);

/* Fails, before any work is done, if `output` cannot be written or must not be. */
bool bn_check_output(const char *output, const char *input, GError **error);
