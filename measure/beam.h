/* A beam leaves a cell at right angles to one of its edges, and is followed from cell to cell. It
 * finds what lies across a crack, a bevel or a hairline. */
#pragma once

#include "measure/space.h"

/* One side of a beam. Between the two, every value runs evenly. */
typedef struct BnBeamSide {
    double share;   /* of the way along the edge that it left by */
    double depth;   /* u from that edge */
    double floor;   /* of the cell just entered */
    double behind;  /* the floor of the cell just left */
    double crest;   /* the highest floor met */
    double ceiling; /* the lowest met */
    double trough;  /* carried along for the caller */
    double gap;     /* likewise */
} BnBeamSide;

typedef struct BnBeam {
    BnSegment edge;
    BnVec2 heading;
    int cell; /* just entered */
    int n_crossed;
    BnBeamSide sides[2];
} BnBeam;

/* Through one of a cell's portals. */
BnBeam bn_beam_start(const BnSpace *space, int cell, const BnPortal *portal);

/* On through a portal of the beam's cell. False if none of the beam passes within `max_depth`.
 * `gap` grows by the distance covered if `over_gap`. */
bool bn_beam_advance(const BnSpace *space, const BnBeam *beam, const BnPortal *portal,
                     double max_depth, bool over_gap, BnBeam *next);

/* Narrows a beam to where a value, given at its two sides, is at most 0. False if none is left. */
bool bn_beam_keep(BnBeam *beam, double first, double second);

enum { BN_MOST_BEAMS = 512 };

/* The parts of one beam that have been followed. Set `count` to 0 first. */
typedef struct BnBeamLog {
    int count;
    int marks[BN_MOST_BEAMS];
    BnBeam beams[BN_MOST_BEAMS];
} BnBeamLog;

/* False if one with the same `mark` has entered its cell as freely, or if there are too many. Ways
 * part and meet again at slivers and platforms, and following each would double the work each time.
 */
bool bn_beam_log(BnBeamLog *log, const BnBeam *beam, bool mark);

/* Where a side has got to. */
static inline BnVec2 bn_beam_point(const BnBeam *beam, int side) {
    return bn_along2(bn_mix2(beam->edge.a, beam->edge.b, beam->sides[side].share), beam->heading,
                     beam->sides[side].depth);
}
