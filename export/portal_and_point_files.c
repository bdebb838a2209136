/* Writes portal files (.prt) and point files (.pts). Map compilers make these for portals and
 * leaks, and brush editors draw them over the map, so they can show our ground and routes too. */
#include "export/common/writing.h"
#include "export/export.h"

/* u. Portals and routes are raised, so that the floor does not hide them. */
#define PORTAL_RAISE 1.0
#define ROUTE_RAISE 8.0
enum { MAX_PORTALS = 65535 };

typedef struct Portals {
    const char *shown;
    GString *lines;
    int count;
} Portals;

static void add_portal(const BnPatch *part, const BnVerdict *verdict, void *user) {
    Portals *portals = user;
    if (!g_str_equal(portals->shown, bn_use_name(verdict->use)) &&
        g_strcmp0(portals->shown, verdict->use == BN_UNUSABLE ? bn_reason_name(verdict->reason)
                                                              : bn_water_name(verdict->water)) != 0)
        return;
    g_string_append_printf(portals->lines, "%d 0 1", part->shape.count);
    for (int i = 0; i < part->shape.count; i++) {
        g_string_append(portals->lines, " (");
        bn_append_point(portals->lines,
                        bn_add3(bn_patch_point(part, i), (BnVec3){0, 0, PORTAL_RAISE}), " ");
        g_string_append_c(portals->lines, ')');
    }
    g_string_append_c(portals->lines, '\n');
    portals->count++;
}

BnExport *bn_export_portals(const char *path, const BnGround *ground, const BnProfile *profile,
                            const char *shown, GError **error) {
    static const char *const choices[] = {"unusable", "open", "crouch", "hazard", "low",  "narrow",
                                          "steep",    "deep", "dry",    "wade",   "swim", NULL};
    if (!g_strv_contains(choices, shown)) {
        g_autofree char *all = g_strjoinv(", ", (char **)choices);
        bn_export_fail(error, BN_EXPORT_ERROR_OPTION,
                       "a portal file cannot show \"%s\", only one of %s", shown, all);
        return NULL;
    }
    g_autoptr(GString) lines = g_string_new(NULL);
    Portals portals = {shown, lines, 0};
    const BnGround *variant = bn_ground_for(ground, profile->passes_clip);
    for (size_t i = 0; i < bn_ground_summary(variant)->n_patches; i++)
        bn_fill_patch(bn_ground_patch(variant, i), profile, add_portal, &portals);
    BnExport *export = bn_export_new();
    /* TrenchBroom reads a fourth line whatever the count, and fails without (PortalFile.cpp). */
    g_string_printf(bn_export_add_file(export, path), "PRT1\n2\n%d\n%s", portals.count,
                    portals.count ? lines->str : "\n");
    export->n_polygons = portals.count;
    if (!portals.count)
        bn_export_warn(export, "portal-count",
                       "no ground is \"%s\", so the file is empty: NetRadiant refuses it, and "
                       "TrenchBroom has nothing to show",
                       shown);
    if (portals.count > MAX_PORTALS)
        bn_export_warn(export, "portal-count",
                       "%d polygons are %s, and NetRadiant loads only 1 to %d", portals.count,
                       shown, MAX_PORTALS);
    return export;
}

BnExport *bn_export_points(const char *path, const BnVec3 *points, int count, GError **error) {
    g_autoptr(BnExport) export = bn_export_new();
    GString *text = bn_export_add_file(export, path);
    for (int i = 0, last = 0; i < count; i++) {
        if (i && bn_length3(bn_sub3(points[i], points[last])) <= BN_TOL_LIMIT) continue;
        last = i;
        bn_append_point(text, points[i], " ");
        g_string_append_c(text, '\n');
        export->n_points++;
    }
    if (export->n_points >= 2) return g_steal_pointer(&export);
    bn_export_fail(error, BN_EXPORT_ERROR_EMPTY, "a point file needs two different points");
    return NULL;
}

GArray *bn_trail_of_route(const BnRoute *route) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    for (int i = 0; i < route->n_points; i++) {
        BnVec3 at = bn_add3(route->points[i].at, (BnVec3){0, 0, ROUTE_RAISE});
        g_array_append_val(points, at);
    }
    return points;
}

static double distance_to_segment(BnVec3 point, BnVec3 from, BnVec3 to) {
    BnVec3 along = bn_sub3(to, from);
    double length_squared = bn_dot3(along, along);
    double fraction = length_squared > 0
                          ? bn_clamp(bn_dot3(bn_sub3(point, from), along) / length_squared, 0, 1)
                          : 0;
    return bn_length3(bn_sub3(point, bn_along3(from, along, fraction)));
}

/* How many of the trail's points come before the hole. The rest run on through the void, and would
 * only mislead a mapper. */
static int points_before_hole(const BnLeak *leak) {
    int count = MIN(leak->n_points, 1);
    double least = INFINITY;
    for (int i = 1; i < leak->n_points; i++) {
        double distance = distance_to_segment(leak->hole, leak->trail[i - 1], leak->trail[i]);
        if (bn_at_least(distance, least)) continue;
        least = distance;
        count = i;
    }
    return count;
}

GArray *bn_trail_of_leak(const BnLeak *leak) {
    GArray *points = g_array_new(FALSE, FALSE, sizeof(BnVec3));
    g_array_append_vals(points, leak->trail, (guint)points_before_hole(leak));
    return g_array_append_vals(points, &leak->hole, 1);
}

/* For an entity under open sky the hole is at the entity, which leaves only one point. Then the
 * whole trail is written instead. */
BnExport *bn_export_leak(const char *path, const BnLeak *leak, GError **error) {
    g_autoptr(GArray) trail = bn_trail_of_leak(leak);
    BnExport *export = bn_export_points(path, (void *)trail->data, (int)trail->len, NULL);
    return export ? export : bn_export_points(path, leak->trail, leak->n_points, error);
}
