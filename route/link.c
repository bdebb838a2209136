/* The names of the kinds of off-mesh link. */
#include "route/link.h"

const char *bn_link_name(BnLinkKind kind) {
    static const char *const names[] = {"drop", "jump",   "climb_out", "teleport",
                                        "lift", "ladder", "push",      "custom"};
    return names[kind];
}
