/* Which of a block's cells or regions an update has kept, and where they went. */
#pragma once

#include <stdbool.h>

/* Zeroed, it says that all are where they were. */
typedef struct BnRenumbering {
    const int *earlier; /* for each that there is now: its index before, or -1 */
    const int *later;   /* for each that there was: its index now, or -1 */
    bool is_new;        /* none was kept, and there are no arrays */
} BnRenumbering;

static inline bool bn_is_renumbered(const BnRenumbering *renumbering) {
    return renumbering->earlier || renumbering->is_new;
}

static inline int bn_earlier_index(const BnRenumbering *renumbering, int index) {
    return renumbering->earlier ? renumbering->earlier[index] : renumbering->is_new ? -1 : index;
}

static inline int bn_later_index(const BnRenumbering *renumbering, int index) {
    return renumbering->later ? renumbering->later[index] : renumbering->is_new ? -1 : index;
}
