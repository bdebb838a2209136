/* Converts between the public header's types and the internal ones, checks arguments, and reports
 * errors. */
#pragma once

#include <glib.h>

#include "geom/vec.h"
#include "library/brushnav.h"

static inline BnVec3 bn_vec_in(BrushnavVec3 vec) {
    return (BnVec3){vec.x, vec.y, vec.z};
}

static inline BrushnavVec3 bn_vec_out(BnVec3 vec) {
    return (BrushnavVec3){vec.x, vec.y, vec.z};
}

static inline BnBox bn_box_in(BrushnavBox box) {
    return (BnBox){bn_vec_in(box.low), bn_vec_in(box.high)};
}

static inline BrushnavBox bn_box_out(BnBox box) {
    return (BrushnavBox){bn_vec_out(box.low), bn_vec_out(box.high)};
}

/* Fill `error`, which may be NULL, and return false. The second converts a GError. */
bool bn_api_fail(BrushnavError *error, BrushnavErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
bool bn_api_propagate_error(BrushnavError *error, const GError *cause);

/* Each check returns true, or fills `error` with a message that has `name` and returns false. */
bool bn_api_check_given(const char *name, const void *pointer, BrushnavError *error);
bool bn_api_check_range(const char *name, double value, double low, double high,
                        BrushnavError *error);
bool bn_api_check_point(const char *name, BrushnavVec3 point, BrushnavError *error);

/* A travel cost, or 0. */
bool bn_api_check_cost(double cost, BrushnavError *error);

/* Describes a public struct that starts with its `size`, so that it can grow. A caller built with
 * an older header passes a shorter one. */
typedef struct BnSized {
    const char *name;
    size_t first_size; /* in the first release that had it */
    size_t size;
} BnSized;

/* `last` is the struct's last member in the first release that had it. Do not change it when the
 * struct grows. */
#define BN_SIZED(Type, last)                                                                       \
    ((BnSized){#Type, offsetof(Type, last) + sizeof(((Type *)0)->last), sizeof(Type)})

/* Fills the caller's struct of `size` bytes from ours, and the rest of it with zeroes. */
void bn_sized_fill(void *theirs, size_t size, const void *own, size_t own_size);

/* Copies the caller's struct over ours, which holds the defaults. */
bool bn_sized_copy_in(BnSized type, void *own, const void *theirs, BrushnavError *error);

/* Copies ours into the caller's, whose `size` is set. */
bool bn_sized_copy_out(BnSized type, void *theirs, const void *own, BrushnavError *error);
