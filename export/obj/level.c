/* Writes the level's floors, walls and ceilings as OBJ, for RecastDemo to show beside the navmesh.
 * They are made from the cells and not from the brushes, so a carved map has walls, no face is
 * buried, and a .bnav serves as well as a map. Every face's front is towards the air. */
#include "export/obj/obj.h"
#include "export/obj/text_private.h"

typedef struct Writer {
    BnObjText obj;
    const BnAgentSpace *walker;
    int index;
    const BnCell *cell;
} Writer;

/* False for the heights that stand for open sky and for the bottom of the void. */
static bool is_real(BnField height) {
    return !bn_field_is_constant(height) || fabs(height.base) < BN_VOID_HEIGHT;
}

static void add_floor_or_ceiling(Writer *writer, BnField height, bool looks_up) {
    BnPolygon shape = writer->cell->shape;
    BnVec3 points[BN_POLYGON_MAX_POINTS];
    if (!is_real(height)) return;
    for (int i = 0; i < shape.count; i++) {
        BnVec2 at = shape.points[looks_up ? i : shape.count - 1 - i];
        points[i] = bn_with_z(at, bn_field_at(height, at));
    }
    bn_obj_add_face(&writer->obj, points, shape.count);
}

static void add_wall(Writer *writer, BnSegment base_line, BnField low, BnField high) {
    if (!is_real(low) || !is_real(high)) return;
    BnVec3 points[4];
    int count = 0;
    for (int end = 0; end < 2; end++) {
        BnVec2 at = end ? base_line.b : base_line.a;
        double bottom = bn_field_at(low, at), top = bn_field_at(high, at);
        bool rises = !bn_at_most(top, bottom);
        if (rises && end) points[count++] = bn_with_z(at, top);
        points[count++] = bn_with_z(at, bottom);
        if (rises && !end) points[count++] = bn_with_z(at, top);
    }
    if (count > 2) bn_obj_add_face(&writer->obj, points, count);
}

/* Of the neighbouring cells at a point on an edge, the lowest whose ceiling is above `height`, or
 * NULL. */
static const BnCell *opening_above(const Writer *writer, int edge, double fraction, BnVec2 at,
                                   double height) {
    const BnSpace *space = writer->walker->space;
    BnCellPortals portals = bn_space_portals(space, writer->index);
    const BnCell *lowest = NULL;
    for (int i = 0; i < portals.count; i++) {
        const BnPortal *portal = &portals.at[i];
        if (portal->edge != edge || fraction < portal->fractions.low ||
            fraction > portal->fractions.high)
            continue;
        const BnCell *cell = bn_space_cell(space, bn_space_beyond(space, writer->index, portal));
        double top = bn_field_at(cell->ceiling, at);
        if (top > height && (!lowest || top < bn_field_at(lowest->ceiling, at))) lowest = cell;
    }
    return lowest;
}

/* Adds the solid strips between the openings on part of an edge. The same cells must lie beyond all
 * of that part. */
static void add_walls(Writer *writer, int edge, BnRange fractions) {
    BnSegment base_line = bn_segment_part(bn_polygon_edge(writer->cell->shape, edge), fractions);
    if (bn_segment_length(base_line) <= BN_TOL_EDGE) return;
    BnVec2 at = bn_segment_at(base_line, 0.5);
    BnField low = writer->cell->floor, ceiling = writer->cell->ceiling;
    while (bn_field_at(low, at) < bn_field_at(ceiling, at)) {
        const BnCell *beyond =
            opening_above(writer, edge, bn_range_middle(fractions), at, bn_field_at(low, at));
        add_wall(writer, base_line, low, beyond ? beyond->floor : ceiling);
        low = beyond ? beyond->ceiling : ceiling;
    }
}

static void add_side(Writer *writer, int edge) {
    BnCellPortals portals = bn_space_portals(writer->walker->space, writer->index);
    double from = 0;
    while (from < 1) {
        double to = 1;
        for (int i = 0; i < 2 * portals.count; i++) {
            const BnPortal *portal = &portals.at[i / 2];
            double fraction = i % 2 ? portal->fractions.high : portal->fractions.low;
            if (portal->edge == edge && fraction > from) to = bn_min(to, fraction);
        }
        add_walls(writer, edge, (BnRange){from, to});
        from = to;
    }
}

void bn_write_level_obj(GString *text, const BnAgentSpace *walker, const BnAxes *axes) {
    Writer writer = {bn_obj_start(text, axes), .walker = walker};
    g_string_append(text, "g level\n");
    for (; writer.index < walker->space->n_cells; writer.index++) {
        writer.cell = bn_space_cell(walker->space, writer.index);
        if (!walker->inside[writer.index]) continue;
        add_floor_or_ceiling(&writer, writer.cell->floor, true);
        add_floor_or_ceiling(&writer, writer.cell->ceiling, false);
        for (int edge = 0; edge < writer.cell->shape.count; edge++) add_side(&writer, edge);
    }
}
