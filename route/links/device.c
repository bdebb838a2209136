/* Turns a device's planes into an upright prism: its bounding box, clipped by its upright sides. */
#include "route/links/device.h"

#include "geom/hull.h"
#include "measure/cells/cell.h"

bool bn_entity_link_of(const BnDevice *device, BnEntityLink *entity_link, BnArena *arena,
                       BnArena *scratch) {
    *entity_link = (BnEntityLink){.kind = device->kind,
                                  .from = device->from,
                                  .to = device->to,
                                  .two_way = device->two_way,
                                  .gravity = device->gravity,
                                  .fixture = device->fixture,
                                  .barred = device->barred,
                                  .push = device->push};
    double size = bn_max(bn_length3(device->from), bn_length3(device->to));
    if (!(size <= BN_VOID_HEIGHT) || !isfinite(device->gravity)) return false;
    if (device->kind == BN_LINK_CUSTOM) return true;
    BnHull hull;
    if (bn_hull_build_caps(device->planes, device->n_planes, scratch, &hull)) return false;
    BnPolygon outline = bn_polygon_of_rect(bn_box_rect(hull.bounds), BN_NEW(arena, BnVec2, 4));
    for (int i = 0; i < device->n_planes && outline.count < BN_POLYGON_MAX_POINTS; i++) {
        BnPlane plane = device->planes[i];
        if (fabs(plane.n.z) < BN_TOL_PARALLEL)
            outline = bn_polygon_carve(outline, &(BnLine){bn_xy(plane.n), plane.d}, 1, BN_TOL_CUT,
                                       arena, NULL);
    }
    entity_link->zone = (BnZone){outline, {hull.bounds.low.z, hull.bounds.high.z}};
    return outline.count;
}
