/* Places icons greedily, in the order of their kinds. Starts, exits and keys are always placed, and
 * the rest give way to earlier ones. Those that do not stand out also give way to walls, and the
 * least of them appear only as one zooms in. */
#include "host/render/icon_layout.h"

#define NOMINAL_SIZE 24.0   /* u that an icon spans, between its least and greatest size */
#define LARGEST 24.0        /* pixels */
#define NEAR_PIXEL_SIZE 0.6 /* u: an entity is named from this scale on */

enum { MAX_ICONS = 600 }; /* of the kinds that do not stand out */

static const struct {
    double least;    /* pixels */
    double farthest; /* the most units to a pixel at which it shows */
} SIZES[BN_N_KINDS] = {
    [BN_KIND_START] = {26, INFINITY},
    [BN_KIND_EXIT] = {26, INFINITY},
    [BN_KIND_KEY] = {22, INFINITY},
    [BN_KIND_MONSTER] = {15, INFINITY},
    [BN_KIND_SPARE_START] = {15, INFINITY},
    [BN_KIND_TELEPORTER] = {14, 16},
    [BN_KIND_LIFT] = {14, 16},
    [BN_KIND_DOOR] = {14, 16},
    [BN_KIND_BUTTON] = {12, 4},
    [BN_KIND_ITEM] = {10, 16},
    [BN_KIND_LIGHT] = {10, INFINITY},
    [BN_KIND_OTHER] = {10, 2},
    [BN_KIND_PROP] = {10, 2},
};

/* Whether it is nearer to a placed icon than this fraction of the distance at which they touch. */
static bool overlaps(const GArray *icons, const BnIcon *icon, double fraction) {
    for (guint i = 0; i < icons->len; i++) {
        const BnIcon *placed = &g_array_index(icons, BnIcon, i);
        if (bn_distance2(placed->pixel, icon->pixel) < fraction * (placed->size + icon->size) / 2)
            return true;
    }
    return false;
}

/* A door's middle lies within the door, so what lies within the box hides nothing. */
static bool is_behind_wall(const BnLevel *level, const BnCamera *camera, BnPickFilter filter,
                           const BnIcon *icon) {
    BnBox box = icon->marker->box;
    BnRay ray = bn_camera_ray(camera, icon->pixel);
    filter.last_style = BN_LAST_OPAQUE_SURFACE;
    BnHit hit = bn_level_pick(level, ray, filter);
    return hit.distance < bn_dot3(bn_sub3(bn_box_centre(box), ray.from), ray.direction) &&
           !bn_boxes_meet(bn_box_grown(box, 1), (BnBox){hit.at, hit.at});
}

static bool place(const BnLevel *level, const BnCamera *camera, BnPickFilter filter,
                  const GArray *placed, BnIcon *icon) {
    BnKind kind = icon->marker->surface.kind;
    BnBox box = icon->marker->box;
    double pixel_size = bn_camera_pixel_size(camera, bn_box_centre(box));
    if (pixel_size <= 0 || pixel_size > SIZES[kind].farthest) return false;
    icon->pixel = bn_camera_project(camera, bn_box_centre(box));
    icon->size = round(bn_max(bn_min(NOMINAL_SIZE / pixel_size, LARGEST), SIZES[kind].least));
    icon->radius = icon->size / 2 * pixel_size;
    BnRect covered = bn_rect_grown((BnRect){icon->pixel, icon->pixel}, icon->size / 2);
    if (!bn_rects_meet(covered, (BnRect){{0, 0}, camera->screen})) return false;
    bool is_cut = box.low.z > filter.heights.high || box.high.z <= filter.heights.low;
    if (pixel_size <= NEAR_PIXEL_SIZE) icon->label = BN_LABEL_NAME;
    if (!bn_kind_stands_out(kind)) {
        return !is_cut && placed->len < MAX_ICONS && !overlaps(placed, icon, 0.8) &&
               !is_behind_wall(level, camera, filter, icon);
    }
    icon->is_faint =
        is_cut || (camera->view == BN_VIEW_FLY && is_behind_wall(level, camera, filter, icon));
    bool stands_in =
        kind == BN_KIND_SPARE_START && level->markers.at[0].surface.kind != BN_KIND_START;
    if (!icon->label || icon->is_faint)
        icon->label = kind <= BN_KIND_KEY || stands_in ? BN_LABEL_KIND : BN_LABEL_NONE;
    return kind <= BN_KIND_KEY || !overlaps(placed, icon, 0.6);
}

void bn_icons_lay_out(const BnLevel *level, const BnCamera *camera, BnPickFilter filter,
                      GArray *icons) {
    unsigned hidden_kinds = filter.visibility ? filter.visibility->hidden_kinds : 0;
    g_array_set_size(icons, 0);
    for (int m = 0; m < level->markers.count; m++) {
        BnIcon icon = {.marker = &level->markers.at[m]};
        if (!(hidden_kinds & 1U << icon.marker->surface.kind) &&
            place(level, camera, filter, icons, &icon))
            g_array_append_val(icons, icon);
    }
}
