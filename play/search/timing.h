/* How long a route takes. */
#pragma once

#include "play/search/player.h"

/* Seconds, at the profile's `speed`, and slower where it crouches, wades or swims. A jump or a fall
 * takes at least as long as gravity says, a lift goes at its own speed, and a teleport takes no
 * time. Travel cost and waiting do not count. */
double bn_route_seconds(const BnLevel *level, const BnProfile *profile, const BnRoute *route);

double bn_link_seconds(const BnLevel *level, const BnProfile *profile, const BnLink *link);

/* For each unit of distance at that gait. */
double bn_pace(const BnProfile *profile, bool is_crouched, BnWater water);

/* From rest, by the level's gravity. */
double bn_falling_seconds(const BnLevel *level, double height);
