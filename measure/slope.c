/* Finds a floor's slope from the gradient of its height. */
#include "measure/slope.h"

#include "measure/element.h"

double bn_slope(BnField height) {
    return bn_degrees(atan(bn_length2(height.gradient)));
}

bool bn_is_too_steep(BnVec2 gradient) {
    const double steepest = tan(bn_radians(BN_STEEPEST_GROUND + BN_TOL_LIMIT));
    return bn_dot2(gradient, gradient) > steepest * steepest;
}
