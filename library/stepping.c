/* The call by which a game does the work of a world that has no thread. */
#include "library/world.h"

_Static_assert((int)BRUSHNAV_STEP_CURRENT == (int)BN_STEP_CURRENT, "it is cast from ours");

BrushnavStepStatus brushnav_world_step(BrushnavWorld *world, double seconds, int budget,
                                       BrushnavError *error) {
    enum { DAY = 24 * 3600 };
    if (!bn_api_check_given("the world", world, error) ||
        !bn_api_check_range("the time", seconds, 0, DAY, error) ||
        !bn_api_check_range("the budget", budget, 0, INT_MAX, error))
        return BRUSHNAV_STEP_FAILED;
    if (!world->options.stepped) {
        bn_api_fail(error, BRUSHNAV_ERROR_ARGUMENT,
                    "only a world with the option \"stepped\" can be stepped");
        return BRUSHNAV_STEP_FAILED;
    }
    g_autoptr(GError) cause = NULL;
    BnStepResult result = bn_navigator_step(world->navigator, seconds, budget, &cause);
    if (cause) bn_api_propagate_error(error, cause);
    return (BrushnavStepStatus)result;
}
