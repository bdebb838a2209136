/* A box from the origin to (64, 32, 16), as Doom 3 and Source write it. */
#pragma once

#include "tests/map/fixture.h"

#define MATRIX "( ( 1 0 0 ) ( 0 1 0 ) ) "
#define DOOM_FACE(plane) "( " plane " ) " MATRIX "\"textures/a\" 0 0 0\n"
#define DOOM_CUBE                                                                                  \
    "{\nbrushDef3\n{\n" DOOM_FACE("-1 0 0 0") DOOM_FACE("1 0 0 -64") DOOM_FACE("0 -1 0 0")         \
        DOOM_FACE("0 1 0 -32") DOOM_FACE("0 0 -1 0") DOOM_FACE("0 0 1 -16") "}\n}\n"

#define VMF_SIDE(plane, more) "side\n{\n" KEY("plane", plane) KEY("material", "BRICK") more "}\n"

/* `top` goes into its upper side. */
#define VMF_CUBE_WITH(top)                                                                         \
    "solid\n{\n" VMF_SIDE("(0 0 0) (0 1 0) (0 0 1)", "")                                           \
        VMF_SIDE("(64 0 0) (64 0 1) (64 1 0)", "") VMF_SIDE("(0 0 0) (0 0 1) (1 0 0)", "")         \
            VMF_SIDE("(0 32 0) (1 32 0) (0 32 1)", "") VMF_SIDE("(0 0 0) (1 0 0) (0 1 0)", "")     \
                VMF_SIDE("(0 0 16) (0 1 16) (1 0 16)", top) "}\n"
#define VMF_CUBE VMF_CUBE_WITH("")

#define VMF_WORLD(members) "world\n{\n" members "}\n"
#define VMF_ENTITY(classname, members) "entity\n{\n" KEY("classname", classname) members "}\n"
#define INSTANCE(file, keys) VMF_ENTITY("func_instance", KEY("file", file) keys "")
