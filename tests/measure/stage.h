/* Small scenes for tests, which can be rotated and moved as a whole. */
#pragma once

#include "navigator/build/measure.h"
#include "tests/suite.h"

typedef struct Stage {
    BnScene *scene;
    BnGround *ground; /* measured when first needed */
    BnMeasureOptions options;
    double turn; /* radians */
    BnVec3 shift;
} Stage;

/* Loop tests run once for each placement. The first is where the scene is drawn. */
enum { N_PLACEMENTS = 4 };

Stage stage_new(BnSceneKind world, int placement);
void stage_clear(Stage *stage);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)

#define ROOM ((BnElement){.kind = BN_ELEMENT_ROOM})
#define WORLD ((BnElement){.kind = BN_ELEMENT_SOLID, .source = BN_SOURCE_ROOM})
#define DETAIL ((BnElement){.kind = BN_ELEMENT_SOLID, .source = BN_SOURCE_DETAIL})
#define OBSTACLE ((BnElement){.kind = BN_ELEMENT_SOLID})
#define PLATFORM ((BnElement){.kind = BN_ELEMENT_PLATFORM, .source = BN_SOURCE_PROP})
#define LIQUID(kind_) ((BnElement){.kind = BN_ELEMENT_LIQUID, .liquid = (kind_)})

BnVec3 stage_to_world(const Stage *stage, BnVec3 point);
BnVec3 stage_from_world(const Stage *stage, BnVec3 point);

void add_planes(Stage *stage, BnElement element, const BnPlane *planes, int n_planes);
void add_box(Stage *stage, BnElement element, double x0, double y0, double z0, double x1, double y1,
             double z1);

/* An outline, counter-clockwise, between two surfaces. */
void add_prism(Stage *stage, BnElement element, BnPolygon outline, BnField low, BnField high);

/* A box whose top rises from `first` at y0 to `last` at y1. */
void add_ramp(Stage *stage, BnElement element, BnRect rect, double bottom, double first,
              double last);

/* Six slabs, 16 thick, around a box of air. */
void add_shell(Stage *stage, BnBox air);
void add_seed(Stage *stage, double x, double y, double z);

BnGround *stage_ground(Stage *stage);
bool has_ground(Stage *stage, double x, double y, double z);

/* Fails the test where there is no ground. The sample's z is in the coordinates in which the scene
 * was drawn. */
BnSample sample_at(Stage *stage, double x, double y, double z);

#define assert_near(value, expected) ck_assert_double_eq_tol(value, expected, 0.01)

#define ADD_PLACED(tests, test) tcase_add_loop_test(tests, test, 0, N_PLACEMENTS)
