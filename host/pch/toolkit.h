/* Compiled once for each program with a window, under -Dprecompile=true. */
#include <adwaita.h>
