/* Searches for the largest body by bisection, with a new router for each size. A failed route's
 * blocker says how wide or high the gap is, which usually gives the answer in a few tries. */
#include "plugin/analysis/largest_body.h"

#include "plugin/report/wording.h"

/* Sizes are searched in hundredths of a unit. */
enum {
    PER_UNIT = 100,
    MIN_SIZE = PER_UNIT,
    SIZE_MARGIN = PER_UNIT / 4, /* more than the tolerance by which a body may overlap a wall */
};

typedef struct Search {
    BnGround *ground;
    const BnProfile *profile;
    const BnRouterOptions *options;
    BnVec3 from, to;
    BnReason reason; /* narrow to vary the width, low to vary the height */
    long passes;     /* the largest size known to pass; 0 if none is */
    long fails;      /* the smallest known to fail; above `cap` if none is */
    long cap;
    BnBlocker blocker; /* of the size `fails` */
} Search;

static BnProfile resized(const Search *search, double size) {
    BnProfile body = *search->profile;
    if (search->reason == BN_REASON_NARROW) {
        body.width = size;
        return body;
    }
    /* Keeps the depth to which it wades, or else a taller body could get where a shorter cannot. */
    body.wade_share *= body.height / size;
    body.height = size;
    body.crouch_height = 0;
    return body;
}

static bool try_size(Search *search, long size, GError **error) {
    BnProfile body = resized(search, (double)size / PER_UNIT);
    g_autoptr(BnRouter) router = bn_router_new(search->ground, &body, search->options, error);
    g_autoptr(BnRoute) route =
        router ? bn_router_route(router, search->from, search->to, error) : NULL;
    if (!route) return false;
    if (route->found) {
        search->passes = size;
    } else {
        search->fails = size;
        search->blocker = route->blocker;
    }
    return true;
}

/* The next size to try, or 0 once the answer is known. A blocker's measurement is exact and is
 * usually the answer, so it is tried before bisecting. */
static long next_size(const Search *search) {
    long passes = search->passes, fails = search->fails;
    if (fails - passes <= 1 || fails <= MIN_SIZE) return 0;
    if (fails > search->cap) return search->cap;
    if (search->blocker.reason == search->reason) {
        long measured = lround(search->blocker.measured * PER_UNIT);
        if (measured > passes && measured < fails) return MAX(measured, MIN_SIZE);
        if (passes && measured == passes)
            return fails - passes > SIZE_MARGIN ? passes + SIZE_MARGIN : 0;
    }
    return passes ? (passes + fails) / 2 : MIN_SIZE;
}

static bool find_limit(Search search, double own_size, double cap, BnSizeLimit *limit,
                       GError **error) {
    search.cap = lround(cap * PER_UNIT);
    search.fails = search.cap + 1;
    long size = lround(bn_clamp(own_size * PER_UNIT, MIN_SIZE, (double)search.cap));
    for (; size; size = next_size(&search))
        if (!try_size(&search, size, error)) return false;
    *limit = (BnSizeLimit){(double)search.passes / PER_UNIT, search.passes == search.cap,
                           search.blocker};
    return true;
}

bool bn_largest_body(BnGround *ground, const BnProfile *profile, const BnRouterOptions *options,
                     BnVec3 from, BnVec3 to, BnLargestBody *largest, GError **error) {
    Search by_width = {ground, profile, options, from, to, .reason = BN_REASON_NARROW};
    Search by_height = {ground, profile, options, from, to, .reason = BN_REASON_LOW};
    double max_width = bn_ground_summary(ground)->rules.max_width;
    return find_limit(by_width, profile->width, max_width, &largest->widest, error) &&
           find_limit(by_height, profile->height, BN_TALLEST_BODY, &largest->tallest, error);
}

char *bn_limit_text(const BnSizeLimit *limit, const char *adjective) {
    if (limit->size == 0) return g_strdup("none");
    return g_strdup_printf("%s %s%s", bn_number_text(limit->size).text, adjective,
                           limit->is_capped ? " or more" : "");
}
