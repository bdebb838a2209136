#pragma once

#include "route/near_misses.h"
#include "route/reachable.h"
#include "route/traps.h"
