/* A whole build is the first update of an incremental build whose only thing is the scene. */
#include "navigator/build/measure.h"

#include "navigator/build/engine.h"

BnGround *bn_measure(const BnScene *scene, const BnMeasureOptions *options, GError **error) {
    if (!bn_check_measure_options(options, error)) return NULL;
    BnEngine *engine = bn_engine_new(options, bn_scene_contents(scene).kind);
    bn_things_put(&engine->things, 0, bn_scene_ref(scene), NULL);
    g_autoptr(BnGround) ground =
        bn_engine_update(engine, (BnFocus){0}, error) ? bn_ground_ref(engine->ground) : NULL;
    bn_engine_free(engine);
    return ground && bn_ground_finish(ground, error) ? g_steal_pointer(&ground) : NULL;
}
