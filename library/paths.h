/* The caller's buffer of corners. */
#pragma once

#include "crowd/corners.h"
#include "library/brushnav_crowd.h"

/* Empties it. It may be NULL. */
bool bn_api_check_path(BrushnavPath *path, BrushnavError *error);

void bn_path_out(BrushnavPath *path, const BnCorner *corners, int count, bool has_more);
