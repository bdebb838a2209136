/* Finds the adjacency of the export mesh's faces. Every agent's portal edges, and the cuts that the
 * overlay made within its polygons, become contacts between two faces. Longest first, each contact
 * then becomes a shared edge, a bridging face over a crack, or else walk links. */
#include "base/int_map.h"
#include "base/sort.h"
#include "export/mesh/mesh.h"
#include "geom/ranges.h"
#include "route/polygons/overlap.h"

/* A segment across which agents can go between two faces. The first face has the lower index. */
typedef struct Contact {
    int faces[2];
    BnSegment sides[2];  /* on each outline; both run as the first does, and differ at a crack */
    unsigned leaving[2]; /* the agents that can leave each face here */
} Contact;

typedef BN_LIST(BnSegment) Segments;

typedef struct Joiner {
    BnExportMesh *mesh;
    BN_LIST(Contact) contacts;
    BnIntMap pairs;  /* from two faces to their contact */
    Segments *taken; /* for each face, the parts of its outline that have a shared edge */
    BnRanges left;
    BnArena *arena, *scratch;
} Joiner;

/* ---- Contacts ---- */

/* The range of `segment`, in fractions of its length, that `other` runs along in the same
 * direction. It may reach beyond 0 and 1. */
static BnRange fractions_along(BnSegment segment, BnSegment other) {
    BnLine line = bn_line_left_of(segment.a, segment.b);
    BnRange fractions = {bn_segment_fraction(segment, other.a),
                         bn_segment_fraction(segment, other.b)};
    double aside =
        bn_max(fabs(bn_line_distance(line, other.a)), fabs(bn_line_distance(line, other.b)));
    return aside <= 2 * BN_EXPORT_SNAP ? fractions : BN_RANGE_EMPTY;
}

/* Across a crack, two contacts of one pair of faces may lie on different edges of either. */
static void extend_contact(Contact *whole, const Contact *part) {
    BnRange fractions[2];
    for (int side = 0; side < 2; side++) {
        whole->leaving[side] |= part->leaving[side];
        fractions[side] = fractions_along(whole->sides[side], part->sides[side]);
    }
    if (bn_range_is_empty(fractions[0]) || bn_range_is_empty(fractions[1])) return;
    for (int side = 0; side < 2; side++) {
        if (fractions[side].low < 0) whole->sides[side].a = part->sides[side].a;
        if (fractions[side].high > 1) whole->sides[side].b = part->sides[side].b;
    }
}

/* One contact between two faces is enough, so the longer takes in the other. */
static void add_contact(Joiner *joiner, int from, int to, BnSegment near, BnSegment far,
                        unsigned agents) {
    if (from == to || bn_within2(near.a, near.b, BN_TOL_SHARED)) return;
    Contact onward = {{from, to}, {near, far}, {agents, 0}};
    Contact back = {{to, from}, {bn_segment_reversed(far), bn_segment_reversed(near)}, {0, agents}};
    Contact added = from < to ? onward : back;
    uint64_t key =
        (uint64_t)added.faces[0] * (uint64_t)joiner->mesh->faces.count + (uint64_t)added.faces[1];
    int index = bn_int_map_number(&joiner->pairs, key, joiner->scratch);
    if (index == joiner->contacts.count) {
        BN_PUSH(joiner->scratch, joiner->contacts, added);
        return;
    }
    Contact *kept = &joiner->contacts.at[index], known = *kept;
    bool is_longer = bn_segment_length(added.sides[0]) > bn_segment_length(known.sides[0]);
    if (is_longer) *kept = added;
    extend_contact(kept, is_longer ? &known : &added);
}

static BnRange along(const Joiner *joiner, BnInts parts, int index, BnSegment segment, bool same) {
    return parts.count == 1 ? (BnRange){0, 1}
                            : bn_edge_overlap_within(joiner->mesh->faces.at[parts.at[index]].shape,
                                                     segment, same, BN_PORTAL_TOLERANCE);
}

/* For a portal edge that runs along no pair of the faces that the overlay cut its polygons into, as
 * when it leads across a crack or from a sliver. */
static void link_nearest_faces(Joiner *joiner, BnSegment segment, BnInts from, BnInts to,
                               unsigned agents) {
    BnVec2 middle = bn_segment_at(segment, 0.5);
    BnSharedEdge across = {{bn_export_mesh_nearest_face(joiner->mesh, from, middle),
                            bn_export_mesh_nearest_face(joiner->mesh, to, middle)},
                           segment};
    if (from.count && to.count)
        bn_export_mesh_add_walk(joiner->mesh, &across, agents, false, joiner->arena);
}

static void add_portal_contacts(Joiner *joiner, const BnPortalEdge *portal, BnInts from, BnInts to,
                                unsigned agents) {
    BnSegment far = bn_portal_edge_far(portal);
    bool has_contact = false;
    for (int i = 0; i < from.count; i++) {
        BnRange own = along(joiner, from, i, portal->segment, true);
        for (int k = 0; !bn_range_is_empty(own) && k < to.count; k++) {
            BnRange both = bn_range_common(own, along(joiner, to, k, far, false));
            if (bn_range_is_empty(both)) continue;
            BnSegment near = bn_segment_part(portal->segment, both);
            add_contact(joiner, from.at[i], to.at[k], near, bn_segment_part(far, both), agents);
            has_contact |= !bn_within2(near.a, near.b, BN_TOL_SHARED);
        }
    }
    if (!has_contact) link_nearest_faces(joiner, portal->segment, from, to, agents);
}

static void add_inner_contacts(Joiner *joiner, BnInts parts, unsigned agents) {
    const BnExportFace *faces = joiner->mesh->faces.at;
    for (int i = 0; i < parts.count; i++) {
        BnPolygon shape = faces[parts.at[i]].shape;
        BnRect rect = bn_rect_grown(bn_polygon_rect(shape), BN_EXPORT_SNAP);
        for (int k = 0; k < i; k++) {
            BnPolygon other = faces[parts.at[k]].shape;
            if (!bn_rects_meet(rect, bn_polygon_rect(other))) continue;
            for (int e = 0; e < shape.count; e++) {
                BnSegment edge = bn_polygon_edge(shape, e);
                BnRange common = bn_edge_overlap(other, edge, false);
                if (bn_range_is_empty(common)) continue;
                edge = bn_segment_part(edge, common);
                add_contact(joiner, parts.at[i], parts.at[k], edge, edge, agents);
                edge = bn_segment_reversed(edge);
                add_contact(joiner, parts.at[k], parts.at[i], edge, edge, agents);
            }
        }
    }
}

/* ---- Shared edges ---- */

/* The longest part of a contact that is not yet in a shared edge on either outline. Contacts come
 * longest first, so the edges made before are no shorter. */
static BnRange free_part(Joiner *joiner, const Contact *contact) {
    bn_ranges_start(&joiner->left, (BnRange){0, 1}, joiner->scratch);
    for (int side = 0; side < 2; side++) {
        const Segments *taken = &joiner->taken[contact->faces[side]];
        BnSegment own = contact->sides[side];
        for (int i = 0; i < taken->count; i++) {
            BnSegment other = side ? bn_segment_reversed(taken->at[i]) : taken->at[i];
            BnRange fractions = fractions_along(other, own);
            if (bn_range_size(bn_range_common(fractions, (BnRange){0, 1})) *
                    bn_segment_length(other) >
                BN_EXPORT_SNAP)
                bn_ranges_remove(
                    &joiner->left,
                    (BnRange){bn_segment_fraction(own, other.a), bn_segment_fraction(own, other.b)},
                    joiner->scratch);
        }
    }
    BnRange best = {0, 0};
    for (int i = 0; i < joiner->left.count; i++)
        if (bn_range_size(joiner->left.at[i]) > bn_range_size(best)) best = joiner->left.at[i];
    return best;
}

static void add_shared_edge(Joiner *joiner, int first, int second, BnSegment segment) {
    BN_PUSH(joiner->arena, joiner->mesh->shared_edges, (BnSharedEdge){{first, second}, segment});
}

/* Fills a crack with a face. It is level with the higher side, on which a body over the crack
 * rests. */
static void add_bridge(Joiner *joiner, const Contact *contact, BnSegment near, BnSegment far) {
    BnExportMesh *mesh = joiner->mesh;
    BnVec2 *points = BN_NEW(joiner->arena, BnVec2, 4), middle = bn_segment_at(near, 0.5);
    int count = 0;
    points[count++] = near.b;
    points[count++] = near.a;
    if (!bn_within2(far.a, near.a, BN_TOL_SHARED)) points[count++] = far.a;
    if (!bn_within2(far.b, near.b, BN_TOL_SHARED)) points[count++] = far.b;
    BnExportFace first = mesh->faces.at[contact->faces[0]],
                 second = mesh->faces.at[contact->faces[1]];
    bool rises = bn_field_at(bn_field_sub(second.height, first.height), middle) > 0;
    BnFaceKind kind = mesh->kinds.at[rises ? second.kind : first.kind];
    kind.agents = contact->leaving[0];
    int bridge = bn_export_mesh_add_face(mesh, (BnPolygon){points, count},
                                         rises ? second.height : first.height, kind, joiner->arena);
    add_shared_edge(joiner, contact->faces[0], bridge, near);
    add_shared_edge(joiner, bridge, contact->faces[1], far);
}

/* Whether each side lies beyond the other, so that the face between them is convex. */
static bool can_bridge(BnSegment near, BnSegment far) {
    BnLine near_line = bn_line_left_of(near.b, near.a), far_line = bn_line_left_of(far.a, far.b);
    return bn_max(bn_max(bn_line_distance(near_line, far.a), bn_line_distance(near_line, far.b)),
                  bn_max(bn_line_distance(far_line, near.a), bn_line_distance(far_line, near.b))) <=
           BN_EXPORT_SNAP;
}

static bool add_as_shared_edge(Joiner *joiner, const Contact *contact) {
    BnRange part = free_part(joiner, contact);
    BnSegment near = bn_segment_part(contact->sides[0], part);
    BnSegment far = bn_segment_part(contact->sides[1], part);
    if (bn_range_size(part) < 1 && bn_segment_length(near) <= BN_TOL_CORNER) return false;
    bool touches =
        bn_within2(near.a, far.a, BN_EXPORT_SNAP) && bn_within2(near.b, far.b, BN_EXPORT_SNAP);
    if (!touches && !can_bridge(near, far)) return false;
    BN_PUSH(joiner->scratch, joiner->taken[contact->faces[0]], near);
    BN_PUSH(joiner->scratch, joiner->taken[contact->faces[1]], bn_segment_reversed(far));
    if (touches)
        add_shared_edge(joiner, contact->faces[0], contact->faces[1], near);
    else
        add_bridge(joiner, contact, near, far);
    return true;
}

static void connect_faces(Joiner *joiner, const Contact *contact) {
    BnExportMesh *mesh = joiner->mesh;
    const int *faces = contact->faces;
    unsigned users = bn_export_face_agents(mesh, faces[0]) & bn_export_face_agents(mesh, faces[1]);
    unsigned mutual = contact->leaving[0] & contact->leaving[1];
    if (mutual == users && add_as_shared_edge(joiner, contact)) return;
    BnSharedEdge onward = {{faces[0], faces[1]}, contact->sides[0]};
    BnSharedEdge back = {{faces[1], faces[0]}, bn_segment_reversed(contact->sides[1])};
    bn_export_mesh_add_walk(mesh, &onward, mutual, true, joiner->arena);
    bn_export_mesh_add_walk(mesh, &onward, contact->leaving[0] & ~mutual, false, joiner->arena);
    bn_export_mesh_add_walk(mesh, &back, contact->leaving[1] & ~mutual, false, joiner->arena);
}

/* Connects bridges that lie side by side, so that a route may cross a crack diagonally. The bridges
 * are the faces from `first` on. A four-sided one has its shared edges at 0 and 2, so only its
 * edges 1 and 3 are free. */
static void join_bridges(Joiner *joiner, int first) {
    const BnExportFace *faces = joiner->mesh->faces.at + first;
    int count = joiner->mesh->faces.count - first;
    BnRect *rects = BN_NEW(joiner->scratch, BnRect, count);
    for (int i = 0; i < count; i++) rects[i] = bn_polygon_rect(faces[i].shape);
    BnIndex index = bn_index_build(rects, count, joiner->scratch);
    bool *is_joined = BN_NEW0(joiner->scratch, bool, 2 * count);
    for (int side = 0; side < 2 * count; side++) {
        const BnExportFace *own = &faces[side / 2];
        if (own->shape.count != 4) continue;
        BnSegment edge = bn_polygon_edge(own->shape, 1 + 2 * (side % 2));
        BN_INDEX_EACH (i, &index, bn_rect_grown(bn_segment_rect(edge), BN_EXPORT_SNAP)) {
            for (int end = 0; i != side / 2 && faces[i].shape.count == 4 && end < 2; end++) {
                BnSegment other = bn_polygon_edge(faces[i].shape, 1 + 2 * end);
                if (is_joined[side] || is_joined[2 * i + end] ||
                    !bn_within2(edge.a, other.b, BN_TOL_SHARED) ||
                    !bn_within2(edge.b, other.a, BN_TOL_SHARED) ||
                    !bn_polygon_fields_agree(own->shape, own->height, faces[i].height,
                                             BN_TOL_LIMIT))
                    continue;
                is_joined[side] = is_joined[2 * i + end] = true;
                add_shared_edge(joiner, first + side / 2, first + i, edge);
            }
        }
    }
}

static void add_contacts(Joiner *joiner, const BnNavmesh *navmesh, const BnInts *faces,
                         unsigned agents) {
    for (int i = 0; i < navmesh->counts.polygons; i++) {
        add_inner_contacts(joiner, faces[i], agents);
        BnPortalEdges portals = bn_navmesh_portals(navmesh, bn_navmesh_ref(navmesh, i));
        for (const BnPortalEdge *portal = portals.at; portal < portals.end; portal++)
            add_portal_contacts(joiner, portal, faces[i],
                                faces[bn_navmesh_index(navmesh, portal->to)], agents);
    }
}

static void connect_longest_first(Joiner *joiner) {
    int count = joiner->contacts.count;
    double *keys = BN_NEW(joiner->scratch, double, count);
    for (int i = 0; i < count; i++) keys[i] = -bn_segment_length(joiner->contacts.at[i].sides[0]);
    const int *order = bn_sort_indices(keys, count, joiner->scratch);
    BN_RESERVE(joiner->arena, joiner->mesh->shared_edges, count + count / 8 + 1); /* with bridges */
    for (int i = 0; i < count; i++) connect_faces(joiner, &joiner->contacts.at[order[i]]);
}

void bn_export_mesh_connect(BnExportMesh *mesh, const BnAgentSet *agent_set,
                            const BnFacesByPolygon *faces_by_polygon, BnArena *arena,
                            BnArena *scratch) {
    BnArenaMark mark = bn_arena_mark(scratch);
    int n_faces = mesh->faces.count;
    Joiner joiner = {mesh, .taken = BN_NEW0(scratch, Segments, n_faces), .arena = arena,
                     .scratch = scratch};
    BN_RESERVE(scratch, joiner.contacts, 2 * n_faces + 1);
    bn_int_map_reserve(&joiner.pairs, joiner.contacts.capacity, scratch);
    for (int agent = 0; agent < agent_set->count; agent++)
        add_contacts(&joiner, agent_set->navmeshes[agent], faces_by_polygon->of[agent],
                     1U << agent);
    connect_longest_first(&joiner);
    join_bridges(&joiner, n_faces);
    bn_arena_rewind(scratch, mark);
}

BnInts *bn_export_mesh_sides(const BnExportMesh *mesh, BnArena *arena) {
    BnInts *sides = BN_NEW0(arena, BnInts, mesh->faces.count);
    for (int i = 0; i < 2 * mesh->shared_edges.count; i++)
        sides[mesh->shared_edges.at[i / 2].faces[i % 2]].capacity++;
    for (int i = 0; i < mesh->faces.count; i++) sides[i].at = BN_NEW(arena, int, sides[i].capacity);
    for (int i = 0; i < 2 * mesh->shared_edges.count; i++)
        BN_PUSH(arena, sides[mesh->shared_edges.at[i / 2].faces[i % 2]], i);
    return sides;
}
