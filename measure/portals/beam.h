/* Beam tracing through cells. A beam is a band of parallel rays, as seen from above, that leaves a
 * cell at right angles to one of its edges. Each portal that it passes narrows it. It finds what
 * lies across a crack, a bevel or a hairline cell. */
#pragma once

#include "measure/portals/space.h"

/* One of a beam's two bounding rays. Every value is interpolated linearly between the two. */
typedef struct BnBeamSide {
    double fraction;  /* where it starts along the beam's edge, from 0 to 1 */
    double depth;     /* u from that edge */
    double floor;     /* of the cell just entered */
    double behind;    /* the floor of the cell just left */
    double max_floor; /* the highest floor met */
    double ceiling;   /* the lowest met */
    double min_floor; /* the lowest floor on steep faces; the caller updates it */
    double gap;       /* u of the depth that was over open crack */
} BnBeamSide;

typedef struct BnBeam {
    BnSegment edge; /* that it started from */
    double length;  /* of that edge */
    BnVec2 heading;
    int cell;      /* just entered */
    int n_crossed; /* cells that it has passed right through */
    BnBeamSide sides[2];
} BnBeam;

/* A beam that has just left a cell through one of its portals. */
BnBeam bn_beam_start(const BnSpace *space, int cell, const BnPortal *portal);

/* The portals of a beam's current cell that have not been tried yet. */
typedef struct BnBeamExits {
    const BnSpace *space;
    const BnBeam *beam;
    double max_depth;
    bool over_gap;
    const BnCell *cell;
    const BnPortal *portal, *end;
    BnVec2 corners[BN_POLYGON_MAX_POINTS + 1]; /* of the cell: a fraction, and a depth */
} BnBeamExits;

/* Borrows the beam. If `over_gap`, the distance that it goes on is added to `gap`. */
void bn_beam_find_exits(const BnSpace *space, const BnBeam *beam, double max_depth, bool over_gap,
                        BnBeamExits *exits);

/* Continues the beam through the next portal that some of it gets to within `max_depth`. False if
 * there is none. */
bool bn_beam_next(BnBeamExits *exits, BnBeam *next);

/* Narrows a beam to where a value, given at its two sides, is at most 0. False if none is left. */
bool bn_beam_clip(BnBeam *beam, double first, double second);

enum { BN_MAX_BEAMS = 512, BN_BEAM_BUCKETS = 127 };

/* The visited set of one search: the parts of a beam that have been followed. Set `count` to 0
 * first. Beams are chained by a hash of their cell and mark, each as its index plus 1. */
typedef struct BnBeamLog {
    int count;
    uint16_t buckets[BN_BEAM_BUCKETS], earlier[BN_MAX_BEAMS];
    int keys[BN_MAX_BEAMS];
    BnBeam beams[BN_MAX_BEAMS];
} BnBeamLog;

/* Records a beam, and returns whether to follow it. False if the log is full, or if one with the
 * same `mark` has entered its cell at least as freely. Beams split and meet again at slivers and
 * platforms, and following each would double the work every time. */
bool bn_beam_log(BnBeamLog *log, const BnBeam *beam, bool mark);

/* The point that one side has reached. */
static inline BnVec2 bn_beam_point(const BnBeam *beam, int side) {
    return bn_along2(bn_mix2(beam->edge.a, beam->edge.b, beam->sides[side].fraction), beam->heading,
                     beam->sides[side].depth);
}
