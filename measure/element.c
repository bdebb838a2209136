/* The names of sources and liquids, as reports print them. */
#include "measure/element.h"

const char *bn_source_name(BnSource source) {
    static const char *const names[] = {"none", "room", "detail", "prop"};
    return names[source];
}

const char *bn_liquid_name(BnLiquid liquid) {
    static const char *const names[] = {"none", "water", "slime", "lava"};
    return names[liquid];
}
