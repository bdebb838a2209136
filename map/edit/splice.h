/* Splices: replacements of spans in a map's text. Every edit is a set of them. */
#pragma once

#include "map/document.h"

typedef struct BnSplices BnSplices;

BnSplices *bn_splices_new(void);
BnSplices *bn_splices_ref(BnSplices *splices);
void bn_splices_unref(BnSplices *splices);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BnSplices, bn_splices_unref)

bool bn_splices_are_empty(const BnSplices *splices);

/* The offset before which they change nothing; UINT32_MAX if they are empty. */
uint32_t bn_splices_start(const BnSplices *splices);

/* Removes `span`, and returns the buffer to which its replacement is appended. Spans may come in
 * any order but must not overlap; insertions at one offset keep their order. */
GString *bn_splices_replace(BnSplices *splices, BnSpan span);

/* Gives an id to the next entity or brush that starts in the latest replacement. */
void bn_splices_add_id(BnSplices *splices, BnId id);

/* Appends `span` of the text as it would be with the splices, which must all lie within it. */
void bn_splices_copy(const BnSplices *splices, const BnText *text, BnSpan span, GString *copy);

/* A new map with the splices applied, named `path`, or NULL if it does not parse. `inverse`
 * receives the splices that undo them. */
BnMap *bn_splices_apply(const BnSplices *splices, const BnMap *map, const char *path,
                        BnSplices **inverse, GError **error);

static inline BnSpan bn_span_at(uint32_t offset) {
    return (BnSpan){offset, offset};
}
