/* A build's input and result as Wavefront OBJ, for any model viewer. Y is up: the map's (x, y, z)
 * becomes (x, z, -y). Any thread. Free each text with g_string_free. */
#pragma once

#include "navigator/ground/ground.h"
#include "navigator/scene.h"

/* The start of both texts. A version number follows. */
#define BN_OBJ_SIGNATURE "# brushnav dump "

/* The triangles of each valid element, in the groups solid, clip, platform, room and liquid. */
GString *bn_obj_of_scene(const BnScene *scene);

/* A polygon for each patch, in a group named for its source. */
GString *bn_obj_of_ground(const BnGround *ground);
