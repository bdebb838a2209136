/* Finds the widest and the tallest body that can get from one point to another. */
#pragma once

#include "navigator/router/router.h"

typedef struct BnSizeLimit {
    double size;       /* u, to 0.01; 0 if no size gets through */
    bool is_capped;    /* the largest size that is tried gets through, and is `size` */
    BnBlocker blocker; /* unless capped: what stops a larger body, or every body */
} BnSizeLimit;

/* Each limit is for a body that is like the profile in every other way. The tallest does not
 * crouch. */
typedef struct BnLargestBody {
    BnSizeLimit widest, tallest;
} BnLargestBody;

/* u. The tallest that is tried. The widest is the ground's max_width. */
#define BN_TALLEST_BODY 1024.0

/* Any thread. Makes several routers, so it takes as long as several builds. False and `error` if
 * one is stopped or runs out of memory. */
bool bn_largest_body(BnGround *ground, const BnProfile *profile, const BnRouterOptions *options,
                     BnVec3 from, BnVec3 to, BnLargestBody *largest, GError **error);

/* "64 wide", "256 tall or more", or "none", where `adjective` is "wide" or "tall". Free with
 * g_free. */
char *bn_limit_text(const BnSizeLimit *limit, const char *adjective);
