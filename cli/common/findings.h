/* Prints a playtest's findings and steps, as text or as JSON. */
#pragma once

#include "cli/common/json.h"
#include "play/playtest.h"

/* Each warning as "file:line: warning: message [code]", with its id under it. Notes are only
 * counted, unless `with_notes`. `among` is the playtest's variants. */
void bn_print_findings(FILE *to, const char *path, const BnPlayFindings *findings, BnVariants among,
                       bool with_notes);

/* One of them, in the words of `text`. */
void bn_print_play_finding(FILE *to, const char *path, const BnPlayFinding *finding,
                           const char *text);

/* The line of a summary that counts them. */
void bn_print_finding_counts(const BnPlayFindings *findings, bool with_notes);

/* Numbered, each after `indent` spaces. */
void bn_print_steps(FILE *to, const BnPlaySteps *steps, int indent);

/* Each adds the member of its name to the open object. */
void bn_json_findings(BnJson *json, const BnPlayFindings *findings, BnVariants among,
                      const char *agent);
void bn_json_steps(BnJson *json, const BnPlaySteps *steps);

/* Adds "skills" and "modes", as lists of names. */
void bn_json_variants(BnJson *json, BnVariants variants);

/* Adds "price": a list of names, or null for none. */
void bn_json_price(BnJson *json, unsigned price);
