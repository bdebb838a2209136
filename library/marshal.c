/* Checks arguments, fills BrushnavError, and copies structs whose size depends on the header that
 * the caller was built with. Also has the calls that only return a name or the version. */
#include "library/marshal.h"

#include "navigator/build/measure.h"
#include "route/verdict.h"

/* The public enums are cast to and from ours. */
#define SAME(public, own) _Static_assert((int)(public) == (int)(own), #public)
SAME(BRUSHNAV_LIQUID, BN_ELEMENT_LIQUID);
SAME(BRUSHNAV_SOURCE_PROP, BN_SOURCE_PROP);
SAME(BRUSHNAV_LIQUID_LAVA, BN_LIQUID_LAVA);
SAME(BRUSHNAV_CLIP_REMOVABLE, BN_CLIP_REMOVABLE);
SAME(BRUSHNAV_LINK_CUSTOM, BN_LINK_CUSTOM + 1);
SAME(BRUSHNAV_SHAPE_BOX, BN_SHAPE_BOX);
SAME(BRUSHNAV_USES_PUSH, BN_USES_PUSH);
SAME(BRUSHNAV_FIXTURE_LINK, BN_FIXTURE_LINK);
SAME(BRUSHNAV_REASON_LENGTH_LIMIT, BN_REASON_LENGTH_LIMIT);
SAME(BRUSHNAV_SWIM, BN_SWIM);

const char *brushnav_version(void) {
    return BN_VERSION;
}

const char *brushnav_reason_name(BrushnavReason reason) {
    if (reason == BRUSHNAV_REASON_DOOR_CLOSED) return "door-closed";
    if (reason == BRUSHNAV_REASON_LINK_OFF) return "link-off";
    if (reason == BRUSHNAV_REASON_BARRED) return "barred";
    bool is_known = reason > BRUSHNAV_REASON_NONE && reason <= BRUSHNAV_REASON_LENGTH_LIMIT;
    return is_known ? bn_reason_name((BnReason)reason) : "none";
}

const char *brushnav_link_name(BrushnavLinkKind kind) {
    bool is_known = kind > BRUSHNAV_LINK_NONE && kind <= BRUSHNAV_LINK_CUSTOM;
    return is_known ? bn_link_name((BnLinkKind)(kind - 1)) : "none";
}

bool bn_api_fail(BrushnavError *error, BrushnavErrorCode code, const char *format, ...) {
    if (!error) return false;
    va_list values;
    va_start(values, format);
    g_autofree char *whole = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *cause = g_utf8_make_valid(whole, -1);
    /* A message that is too long loses its start, since a path comes first and the cause last. */
    const char *start = cause;
    for (size_t length = strlen(cause); length - (size_t)(start - cause) >= sizeof error->cause;)
        start = g_utf8_next_char(start);
    error->code = code;
    g_strlcpy(error->cause, start, sizeof error->cause);
    return false;
}

static BrushnavErrorCode code_of(const GError *cause) {
    if (cause->domain == G_FILE_ERROR) return BRUSHNAV_ERROR_FILE;
    if (cause->domain != BN_NAVIGATOR_ERROR) return BRUSHNAV_ERROR_MEMORY;
    switch (cause->code) {
    case BN_NAVIGATOR_ERROR_STOPPED: return BRUSHNAV_ERROR_STOPPED;
    case BN_NAVIGATOR_ERROR_MEMORY: return BRUSHNAV_ERROR_MEMORY;
    case BN_NAVIGATOR_ERROR_FORMAT: return BRUSHNAV_ERROR_FORMAT;
    case BN_NAVIGATOR_ERROR_SECTORS: return BRUSHNAV_ERROR_SECTORS;
    default: return BRUSHNAV_ERROR_ARGUMENT;
    }
}

bool bn_api_propagate_error(BrushnavError *error, const GError *cause) {
    return bn_api_fail(error, code_of(cause), "%s", cause->message);
}

bool bn_api_check_given(const char *name, const void *pointer, BrushnavError *error) {
    return pointer || bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "%s is missing", name);
}

bool bn_api_check_range(const char *name, double value, double low, double high,
                        BrushnavError *error) {
    return (value >= low && value <= high) ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT, "%s is %g, and must be from %g to %g", name,
                       value, low, high);
}

bool bn_api_check_point(const char *name, BrushnavVec3 point, BrushnavError *error) {
    const double most = BN_MAX_COORDINATE;
    return (fabs(point.x) <= most && fabs(point.y) <= most && fabs(point.z) <= most) ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                       "%s is %g %g %g, and each must be from %g to %g", name, point.x, point.y,
                       point.z, -most, most);
}

bool bn_api_check_cost(double cost, BrushnavError *error) {
    return cost == 0 || bn_api_check_range("the travel cost", cost, BN_MIN_TRAVEL_COST,
                                           BN_MAX_TRAVEL_COST, error);
}

void bn_sized_fill(void *theirs, size_t size, const void *own, size_t own_size) {
    if (size < sizeof size) return;
    memset(theirs, 0, size);
    memcpy(theirs, own, MIN(size, own_size));
    memcpy(theirs, &size, sizeof size);
}

static size_t size_of(const void *theirs) {
    return theirs ? *(const size_t *)theirs : 0;
}

static bool check_size(BnSized type, const void *theirs, BrushnavError *error) {
    if (size_of(theirs) < type.first_size)
        return bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                           "the %s is missing, or its size is not set", type.name);
    return size_of(theirs) <= type.size ||
           bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                       "the %s has a size of %zu, so it is from a later brushnav than this %s",
                       type.name, size_of(theirs), BN_VERSION);
}

bool bn_sized_copy_in(BnSized type, void *own, const void *theirs, BrushnavError *error) {
    if (!check_size(type, theirs, error)) return false;
    memcpy(own, theirs, size_of(theirs));
    return true;
}

bool bn_sized_copy_out(BnSized type, void *theirs, const void *own, BrushnavError *error) {
    if (!check_size(type, theirs, error)) return false;
    bn_sized_fill(theirs, size_of(theirs), own, type.size);
    return true;
}
